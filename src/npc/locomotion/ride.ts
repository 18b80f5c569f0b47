// Paths know nothing of platforms. An NPC that finds itself on one rides it until it can step off on to the mesh.
import type { Character } from "../../character/character.ts";
import { copyVec3, distance, type Vec3, vec3 } from "../../math/vector.ts";
import { findFloor } from "../../world/queries.ts";
import type { World } from "../../world/world.ts";
import { locate } from "../navigation/locate.ts";
import { flatDistance, mix } from "../navigation/mesh.ts";
import type { Navigation } from "../navigation/navigation.ts";
import type { Npc } from "../npc.ts";

/** Heights across a platform within which a floor to step on to is looked for. */
const EXIT_RANGE = 5;

const spot = vec3();
const exit = vec3();

/** Whether a body stands on something that moves, with no mesh at its feet. */
export function isRiding({ world, mesh }: Navigation, { state, settings }: Character): boolean {
  if (state.support === "air" || !world.meshes.get(state.groundMesh)?.motion) return false;
  const step = Math.max(settings.stepHeight, settings.radius / 2);
  return !locate(spot, mesh, state.position, { across: settings.radius, up: step, down: step });
}

/** Whether there is floor, within a step of the feet, all the way to a point. */
function isBridged(world: World, { state: { position }, settings }: Character, to: Vec3): boolean {
  const { radius, stepHeight, collidesWith: layers } = settings;
  const samples = Math.ceil(flatDistance(position, to) / radius);
  let misses = 0;
  // One miss is a crack that the body steps over.
  for (let i = 1; i <= samples && misses < 2; i++) {
    mix(spot, position, to, i / samples).y += radius;
    misses = findFloor(world, spot, { layers, maxDistance: radius + stepHeight }) ? 0 : misses + 1;
  }
  return misses < 2;
}

/** A rider makes for the nearest floor while that is level with it, and otherwise stands still. */
export function ride({ world, mesh }: Navigation, { character, state }: Npc): void {
  const { leg, progress, corridor } = state;
  const { position } = character.state;
  const { height, radius, stepHeight } = character.settings;
  const step = Math.max(stepHeight, radius / 2);
  const isLevel = locate(exit, mesh, position, { across: EXIT_RANGE * height, up: step, down: step });
  const canLeave = isLevel !== null && isBridged(world, character, exit);
  if (canLeave && !leg.isStray) progress.best = distance(position, exit);
  if (canLeave) copyVec3(progress.waypoint, exit);
  leg.isStray = canLeave;
  leg.rideTicks ||= 1;
  corridor.status = "idle";
}
