// Finds a ledge that a body can get on to, as for mantling, climbing out of water and leaving the top of a ladder.

import { createNameCheck, type OptionTable } from "../base/options.ts";
import { cos } from "../base/trig.ts";
import { dropRounding } from "../base/up.ts";
import {
  addScaled,
  clamp,
  copyVec3,
  dot,
  flatten,
  isZeroVec3,
  lengthOf,
  scaleVec3,
  subtractVec3,
  type Vec3,
  vec3,
} from "../base/vector.ts";
import type { Character } from "../character/character.ts";
import { collideByLayers } from "../character/crowd/grid.ts";
import type { Step } from "../character/features/feature.ts";
import type { Mesh } from "../collision/mesh.ts";
import { castCapsule, castRay, overlapCapsule } from "../world/queries/first.ts";
import type { CastHit } from "../world/queries/results.ts";
import { findFeet } from "./hold.ts";

/** Where to look for a ledge. Heights are metres over the soles, along the character's up. */
export interface LedgeSearch {
  /** The way to look. It is laid flat, and may be of any length. */
  readonly direction: Readonly<Vec3>;
  /** The lowest top that counts. */
  lowest: number;
  /** The highest top that counts. */
  highest: number;
  /** Metres from the body's side to the wall. */
  reach: number;
}

/** A ledge with room on top, and a clear way there. */
export interface Ledge {
  /** A place for the soles, just over its top. */
  readonly target: Vec3;
  /** Metres from the soles up to `target`. */
  readonly height: number;
  /** The point of its edge that is straight ahead. */
  readonly edge: Vec3;
  /** Out of its wall: level, and of length 1. */
  readonly normal: Vec3;
  /** What its top belongs to. */
  readonly mesh: Mesh | null;
}

/** The cosine of 60 degrees: a wall that is met more aslant than that is being walked along. */
const MIN_FACING = 0.5;
/** How far past the edge to try standing, in radii: clear of it, on top of a thin wall, and beyond a leaning face. */
const INSETS = [1.1, 0.25, 2];
/** Metres over the ledge at which to try crossing: just clear of it, then clear of a lip or a rounded top. */
const LIFTS = [0.02, 0.2];

const checkSearchNames = /* @__PURE__ */ createNameCheck({
  direction: { aka: "forward|facing" },
  lowest: { aka: "minHeight" },
  highest: { aka: "maxHeight" },
  reach: { aka: "far|(max)?Distance" },
} satisfies OptionTable<LedgeSearch>);

/** Where the search starts, and the level way that it looks. They hold for one call of `findLedge`. */
const feet = vec3();
const ahead = vec3();
const from = vec3();
const down = vec3();
const way = vec3();
const levelWay = vec3();
const probe = { radius: 0, height: 0, maxDistance: 0, layers: 0, up: vec3() };

function isWalkable({ character, up }: Step, { normal }: CastHit): boolean {
  return dot(normal, up) >= cos((character.settings.maxSlopeDegrees * Math.PI) / 180);
}

/** Sweeps a thin pole, as tall as the search, so that a slab with nothing under it is found too. */
function findWall(step: Step, { lowest, highest, reach }: LedgeSearch, extra = 0): CastHit | null {
  const { settings } = step.character;
  probe.radius = settings.radius / 4;
  probe.height = highest - lowest + 2 * probe.radius;
  probe.maxDistance = settings.radius - probe.radius + reach + extra;
  probe.layers = settings.collidesWith;
  const wall = castCapsule(step.world, addScaled(from, feet, step.up, lowest - probe.radius), ahead, probe);
  if (!wall || isWalkable(step, wall)) return null;

  const normal = flatten(wall.normal, wall.normal, step.up);
  const length = lengthOf(normal);
  if (-dot(normal, ahead) <= MIN_FACING * length * lengthOf(ahead)) return null;
  scaleVec3(normal, normal, 1 / length);
  return wall;
}

/** A moving wall is a tick ahead of a body in the air. So the wall is found first, then measured from in step with it. */
function findWallInStep(step: Step, search: LedgeSearch): CastHit | null {
  const { support, groundVelocity } = step.character.state;
  const lag = support === "ground" ? 0 : lengthOf(groundVelocity) * step.seconds;
  findFeet(feet, step);
  const wall = findWall(step, search, lag);
  if (wall?.mesh?.motion) findFeet(feet, step, wall.mesh);
  return wall && (wall.mesh?.motion || lag > 0) ? findWall(step, search) : wall;
}

/** Metres from the soles up to a point. */
function measureHeight({ up }: Step, point: Vec3): number {
  return dot(subtractVec3(way, point, feet), up);
}

function findTop(step: Step, { lowest, highest }: LedgeSearch, wall: CastHit, inset: number): CastHit | null {
  addScaled(from, wall.point, wall.normal, -inset * step.character.settings.radius);
  addScaled(from, from, step.up, highest - measureHeight(step, from));
  probe.maxDistance = highest - lowest;
  const top = castRay(step.world, from, scaleVec3(down, step.up, -1), probe);
  return top && isWalkable(step, top) ? top : null;
}

/** Whether the whole body can go straight up, then straight across, and fits where it ends. */
function isWayClear(step: Step, target: Vec3, across: Vec3): boolean {
  const { world, up, character } = step;
  const height = measureHeight(step, target);
  probe.radius = character.settings.radius;
  probe.height = character.state.height;
  probe.maxDistance = Math.max(0, height);
  if (overlapCapsule(world, target, probe) || castCapsule(world, feet, up, probe)) return false;
  probe.maxDistance = lengthOf(across);
  return probe.maxDistance === 0 || !castCapsule(world, addScaled(from, feet, up, height), across, probe);
}

function isBlocker({ settings, state }: Character): boolean {
  return settings.blocksCharacters && !settings.pushesSoftly && state.hold !== "unplaced";
}

/** Whether someone is in the way `across` to `target`. Others count where they began the tick, as in any collision. */
function isTaken({ world: { characters }, character, up }: Step, target: Vec3, across: Vec3): boolean {
  const { settings, state } = character;
  if (!settings.blocksCharacters || settings.pushesSoftly) return false;
  return characters.some((other) => {
    if (other === character || !isBlocker(other) || !collideByLayers(character, other)) return false;
    const { position, height } = other.presence;
    const width = settings.radius + other.settings.radius;
    const above = dot(subtractVec3(way, position, target), up);
    // Between their axes: `gap` is the height, and `way` becomes the level part where the crossing comes nearest.
    const gap = Math.max(0, width + above - state.height, width - above - height);
    flatten(way, way, up);
    addScaled(way, way, across, clamp(-dot(way, across) / dot(across, across) || 0, 0, 1));
    return dot(way, way) + gap * gap < width * width;
  });
}

/** A ledge that the body can get on to from where it is, or null. */
export function findLedge(step: Step, search: LedgeSearch): Ledge | null {
  checkSearchNames("findLedge", search);
  const { up, character } = step;
  if (search.highest <= search.lowest || isZeroVec3(dropRounding(flatten(ahead, search.direction, up)))) return null;
  copyVec3(probe.up, up);
  const wall = findWallInStep(step, search);
  if (!wall) return null;
  for (const inset of INSETS) {
    const top = findTop(step, search, wall, inset);
    if (!top) continue;
    // On a slope a sphere rests with its lowest point above the surface.
    const perch = character.settings.radius * (1 / dot(top.normal, up) - 1);
    for (const lift of LIFTS) {
      const target = addScaled(vec3(), top.point, up, perch + lift);
      flatten(levelWay, subtractVec3(levelWay, target, feet), up);
      if (!isWayClear(step, target, levelWay) || isTaken(step, target, levelWay)) continue;
      const edge = addScaled(vec3(), top.point, wall.normal, inset * character.settings.radius);
      return { target, height: measureHeight(step, target), edge, normal: wall.normal, mesh: top.mesh };
    }
  }
  return null;
}
