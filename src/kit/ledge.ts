// Finds a ledge that a body can get on to, for mantling, climbing out of water and leaving the top of a ladder.
import {
  type CastHit,
  type Character,
  castCapsule,
  castRay,
  cos,
  overlapCapsule,
  type Step,
  type Vec3,
} from "../index.ts";
import { clamp } from "../math/vector.ts";
import { feet, foreseeFeet, getHeldId } from "./hold.ts";

/** Where to look. Heights are metres over the soles. */
export interface LedgeSearch {
  /** Horizontal, of any length but zero. */
  readonly direction: Vec3;
  lowest: number;
  highest: number;
  /** Metres from the body's side to the wall. */
  reach: number;
}

/** A place for the soles, just over a ledge. */
export interface Ledge {
  readonly target: Vec3;
  /** The id of its mesh if that moves, or 0. */
  readonly mesh: number;
}

/** The cosine of 60 degrees: a wall that is met more aslant than that is being walked along. */
const MIN_FACING = 0.5;
/** How far past the edge to try standing, in radii: clear of it, on top of a thin wall, and beyond a leaning face. */
const INSETS = [1.1, 0.25, 2];
/** Metres over the ledge at which to try crossing: just clear of it, then clear of a lip or a rounded top. */
const LIFTS = [0.02, 0.2];
const UP = { x: 0, y: 1, z: 0 };
const DOWN = { x: 0, y: -1, z: 0 };

const from = { x: 0, y: 0, z: 0 };
const across = { x: 0, y: 0, z: 0 };
const probe = { radius: 0, height: 0, maxDistance: 0, layers: 0 };

export function createLedgeSearch(): LedgeSearch {
  return { direction: { x: 0, y: 0, z: 0 }, lowest: 0, highest: 0, reach: 0 };
}

function isWalkable({ character }: Step, { normal }: CastHit): boolean {
  return normal.y >= cos((character.settings.maxSlopeDegrees * Math.PI) / 180);
}

/** Sweeps a thin pole, as tall as the search, so that a slab with nothing under it is found too. */
function findWall(step: Step, { direction, lowest, highest, reach }: LedgeSearch, extra = 0): CastHit | null {
  const { settings } = step.character;
  probe.radius = settings.radius / 4;
  probe.height = highest - lowest + 2 * probe.radius;
  probe.maxDistance = settings.radius - probe.radius + reach + extra;
  probe.layers = settings.collidesWith;
  from.x = feet.x;
  from.y = feet.y + lowest - probe.radius;
  from.z = feet.z;
  const wall = castCapsule(step.world, from, direction, probe);
  if (!wall || isWalkable(step, wall)) return null;

  const { x, z } = wall.normal;
  const length = Math.sqrt(x * x + z * z);
  const facing = -(x * direction.x + z * direction.z);
  if (facing <= MIN_FACING * length * Math.sqrt(direction.x * direction.x + direction.z * direction.z)) return null;
  wall.normal = { x: x / length, y: 0, z: z / length };
  return wall;
}

/** A moving wall is a tick ahead of a body in the air. So the wall is found first, then measured from in step with it. */
function findWallInStep(step: Step, search: LedgeSearch): CastHit | null {
  const { support, groundVelocity } = step.character.state;
  const lag = support === "ground" ? 0 : (Math.abs(groundVelocity.x) + Math.abs(groundVelocity.z)) * step.seconds;
  const wall = findWall(step, search, lag);
  const held = getHeldId(wall?.mesh ?? null);
  if (held !== 0) foreseeFeet(step, held);
  return wall && (held !== 0 || lag > 0) ? findWall(step, search) : wall;
}

function findTop(step: Step, { lowest, highest }: LedgeSearch, wall: CastHit, inset: number): CastHit | null {
  const { settings } = step.character;
  from.x = wall.point.x - wall.normal.x * inset * settings.radius;
  from.y = feet.y + highest;
  from.z = wall.point.z - wall.normal.z * inset * settings.radius;
  probe.maxDistance = highest - lowest;
  const top = castRay(step.world, from, DOWN, probe);
  return top && isWalkable(step, top) ? top : null;
}

/** Whether the whole body can go straight up, then straight across, and fits where it ends. */
function isWayClear({ world, character: { state, settings } }: Step, target: Vec3): boolean {
  probe.radius = settings.radius;
  probe.height = state.height;
  probe.maxDistance = Math.max(0, target.y - feet.y);
  if (overlapCapsule(world, target, probe) || castCapsule(world, feet, UP, probe)) return false;

  from.x = feet.x;
  from.y = target.y;
  from.z = feet.z;
  across.x = target.x - feet.x;
  across.z = target.z - feet.z;
  probe.maxDistance = Math.sqrt(across.x * across.x + across.z * across.z);
  return probe.maxDistance === 0 || !castCapsule(world, from, across, probe);
}

function blocks({ settings: own }: Character, { settings, state }: Character): boolean {
  const isMet = (settings.layers & own.collidesWith) !== 0 && (settings.collidesWith & own.layers) !== 0;
  return isMet && settings.blocksCharacters && !settings.pushesSoftly && state.hold !== "unplaced";
}

/** Whether someone is in the way across to `target`. Others count where they began the tick, as in any collision. */
function isTaken({ world: { characters }, character }: Step, target: Vec3): boolean {
  const { settings, state } = character;
  if (!settings.blocksCharacters || settings.pushesSoftly) return false;
  const x = target.x - feet.x;
  const z = target.z - feet.z;
  return characters.some((other) => {
    if (other === character || !blocks(character, other)) return false;
    const { position, height } = other.presence;
    const width = settings.radius + other.settings.radius;
    const share = clamp(((position.x - feet.x) * x + (position.z - feet.z) * z) / (x * x + z * z) || 0, 0, 1);
    const gapX = feet.x + x * share - position.x;
    const gapY = Math.max(0, width + position.y - target.y - state.height, width + target.y - position.y - height);
    const gapZ = feet.z + z * share - position.z;
    return gapX * gapX + gapY * gapY + gapZ * gapZ < width * width;
  });
}

/** A ledge with a clear way to it from `feet`, or null. */
export function findLedge(step: Step, search: LedgeSearch): Ledge | null {
  const { direction, lowest, highest } = search;
  const wall = highest > lowest && (direction.x !== 0 || direction.z !== 0) && findWallInStep(step, search);
  if (!wall) return null;
  for (const inset of INSETS) {
    const top = findTop(step, search, wall, inset);
    if (!top) continue;
    const { x, y, z } = top.point;
    // On a slope a sphere rests with its lowest point above the surface.
    const rest = y + step.character.settings.radius * (1 / top.normal.y - 1);
    for (const lift of LIFTS) {
      const target = { x, y: rest + lift, z };
      if (isWayClear(step, target) && !isTaken(step, target)) return { target, mesh: getHeldId(top.mesh) };
    }
  }
  return null;
}
