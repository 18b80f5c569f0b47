// Finds the surface that a buried body belongs on. It works in world space, along the body's own up.

import { checkRange } from "../../base/check.ts";
import { createNameCheck, NO_OPTIONS, type OptionTable } from "../../base/options.ts";
import { addScaled, copyVec3, dot, type Vec3, vec3 } from "../../base/vector.ts";
import type { Character } from "../../character/character.ts";
import { teleportCharacter } from "../../world/characters.ts";
import { castRay, findFloor, overlapCapsule } from "../../world/queries/first.ts";
import type { CastHit } from "../../world/queries/results.ts";
import { checkInWorld, type World } from "../../world/world.ts";

/** How deep a body must be for `unburyCharacter` to lift it. */
export interface UnburyOptions {
  /** Metres above the feet within which a surface is looked for. Default 50. */
  probeHeight?: number;
  /** A body that is no more than this many metres under the surface is left to the step. Default 1. */
  sinkLimit?: number;
}

const PROBE_HEIGHT = 50;
const SINK_LIMIT = 1;
/** Metres past one surface at which the look for the next begins. */
const PAST = 0.002;

const from = vec3();

function isFloor({ normal }: CastHit, { state, slope }: Character): boolean {
  return Math.abs(dot(normal, state.up)) >= slope.walkableY;
}

/** Whether a body can stand at a point. What is lower than a step does not count, as the ground may slope. */
function fits(world: World, { state: { up }, settings }: Character, point: Readonly<Vec3>): boolean {
  const { radius, height, stepHeight, collidesWith: layers } = settings;
  const lift = Math.min(stepHeight, height - 2 * radius) + PAST;
  const size = { radius: radius / 2, height: height - lift, layers, up };
  return !overlapCapsule(world, addScaled(vec3(), point, up, lift), size);
}

/**
 * If a body at `feet` would be buried, the lowest walkable surface above them where it fits. It is buried if a floor
 * passes through it, or if it has none beneath it and one above.
 */
export function findSurfaceAbove(
  world: World,
  character: Character,
  feet: Readonly<Vec3>,
  probeHeight = PROBE_HEIGHT,
): Vec3 | null {
  const layers = character.settings.collidesWith;
  const { up, height } = character.state;
  const level = dot(feet, up);
  let isBuried = !findFloor(world, feet, { layers, up });
  addScaled(from, feet, up, PAST);
  for (let reach = isBuried ? probeHeight : height; dot(from, up) < level + reach; addScaled(from, from, up, PAST)) {
    const hit = castRay(world, from, up, { layers, up, maxDistance: level + reach - dot(from, up) });
    if (!hit) break;
    isBuried ||= isFloor(hit, character);
    if (isBuried) reach = probeHeight;
    if (isFloor(hit, character) && fits(world, character, hit.point)) return hit.point;
    copyVec3(from, hit.point);
  }
  return null;
}

/** Where a body at `feet` belongs, if it has sunk through the ground. */
export function findSurfaceIfSunk(
  world: World,
  character: Character,
  feet: Readonly<Vec3>,
  probeHeight = PROBE_HEIGHT,
  sinkLimit = SINK_LIMIT,
): Vec3 | null {
  const { up, hold, isJumping } = character.state;
  // A jump over a chasm, under a roof, also has no floor beneath it and one above.
  if (hold !== "free" || isJumping) return null;
  const surface = findSurfaceAbove(world, character, feet, probeHeight);
  return surface && dot(surface, up) - dot(feet, up) > sinkLimit ? surface : null;
}

const checkUnburyNames = /* @__PURE__ */ createNameCheck({
  probeHeight: { aka: "max(Distance|Height)", hint: "It is in metres." },
  sinkLimit: { aka: "tolerance|threshold", hint: "It is in metres." },
} satisfies OptionTable<UnburyOptions>);

/** Puts a character that has sunk through the ground back on it, and returns whether it did. It serves players too. */
export function unburyCharacter(world: World, character: Character, options: UnburyOptions = NO_OPTIONS): boolean {
  checkUnburyNames("unburyCharacter", options);
  const { probeHeight = PROBE_HEIGHT, sinkLimit = SINK_LIMIT } = options;
  checkInWorld("unburyCharacter", world, character);
  checkRange("unburyCharacter: probeHeight", probeHeight, 0, Infinity, "It is in metres.");
  checkRange("unburyCharacter: sinkLimit", sinkLimit, 0, Infinity, "It is in metres.");
  const surface = findSurfaceIfSunk(world, character, character.state.position, probeHeight, sinkLimit);
  if (surface) teleportCharacter(world, character, surface);
  return surface !== null;
}
