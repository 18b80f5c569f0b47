// What a collision does to velocity. It never touches support, or support could change without an edge.
import { projectOnPlanes } from "../../base/planes.ts";
import { copyVec3, vec3 } from "../../base/vector.ts";
import type { Character } from "../character.ts";
import { createWalls, MAX_WALLS, type Resolve, type Wall } from "../solver/resolve.ts";
import { MIN_SLOPE_Y, stopClimb } from "../solver/slide.ts";
import type { Stage } from "../stage.ts";

const planes = createWalls(MAX_WALLS);
const clipped = vec3();

/** Adds a wall to `planes` as a limit on velocity, and returns that. */
function addPlane(stage: Stage, character: Character, wall: Wall): Wall {
  const plane = planes.items[planes.count++];
  copyVec3(plane.normal, wall.normal);
  plane.offset = 0;
  stage.riding?.allowRetreat(stage, character, wall, plane);
  return plane;
}

function respondOnGround(stage: Stage, character: Character, { walls, isStuck }: Resolve, wasSupported: boolean): void {
  const { state, settings } = character;
  const { velocity, groundNormal: g } = state;
  const impact = wasSupported ? 0 : velocity.x * g.x + velocity.y * g.y + velocity.z * g.z;
  if (impact < 0 && settings.restitution > 0) {
    const push = -(1 + settings.restitution) * impact;
    velocity.x += g.x * push;
    velocity.y += g.y * push;
    velocity.z += g.z * push;
    return;
  }

  planes.count = 0;
  for (let i = 0; i < walls.count; i++) {
    // As in stand.ts, each wall acts as the upright plane that meets the ground along the same line.
    const n = walls.items[i].normal;
    const x = n.x - (n.y * g.x) / g.y;
    const z = n.z - (n.y * g.z) / g.y;
    const length = Math.sqrt(x * x + z * z);
    if (length < MIN_SLOPE_Y) continue;
    const { normal } = addPlane(stage, character, walls.items[i]);
    normal.x = x / length;
    normal.y = 0;
    normal.z = z / length;
  }
  if (isStuck || (planes.count > 0 && !projectOnPlanes(clipped, velocity, planes))) {
    velocity.x = 0;
    velocity.z = 0;
  } else if (planes.count > 0) copyVec3(velocity, clipped);
  // Feet grip: projecting a fall along a ramp would skid the body downhill on every landing. `0 -` never gives -0.
  velocity.y = 0 - (velocity.x * g.x + velocity.z * g.z) / g.y;
}

function respondInAir(stage: Stage, character: Character, resolve: Resolve): void {
  const { state, settings, slope } = character;
  const { velocity } = state;
  const { walls } = resolve;
  // Walking off the top of a ramp is not a jump.
  if (resolve.hasStood) velocity.y = Math.min(0, Math.max(velocity.y, -state.speed * slope.grade));
  if (resolve.isStuck) {
    velocity.x = 0;
    velocity.z = 0;
  }
  if (walls.count === 0) return;

  const bounces = settings.restitution > 0;
  const rising = Math.max(0, velocity.y);
  planes.count = 0;
  for (let i = 0; i < walls.count; i++) {
    const plane = addPlane(stage, character, walls.items[i]);
    const { y } = plane.normal;
    if (!bounces && y > MIN_SLOPE_Y && y < slope.walkableY) stopClimb(velocity, plane);
  }
  if (!projectOnPlanes(clipped, velocity, planes)) return;
  velocity.x = clipped.x + settings.restitution * (clipped.x - velocity.x);
  velocity.y = clipped.y + settings.restitution * (clipped.y - velocity.y);
  velocity.z = clipped.z + settings.restitution * (clipped.z - velocity.z);
  if (!bounces) velocity.y = Math.min(velocity.y, rising);
}

export function respond(stage: Stage, character: Character, resolve: Resolve, wasSupported: boolean): void {
  if (character.state.support === "ground") respondOnGround(stage, character, resolve, wasSupported);
  else respondInAir(stage, character, resolve);
}
