// Finds a ledge that a body can get on to, for mantling, climbing out of water and leaving the top of a ladder.
import { type CastHit, castCapsule, castRay, cos, overlapCapsule, type Step, type Vec3 } from "../index.ts";

/** Where to look. Heights are metres over the soles. */
export interface LedgeSearch {
  /** Horizontal, of any length but zero. */
  readonly direction: Vec3;
  lowest: number;
  highest: number;
  /** Metres from the body's side to the wall. */
  reach: number;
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
function findWall(step: Step, { direction, lowest, highest, reach }: LedgeSearch): CastHit | null {
  const { state, settings } = step.character;
  probe.radius = settings.radius / 4;
  probe.height = highest - lowest + 2 * probe.radius;
  probe.maxDistance = settings.radius - probe.radius + reach;
  probe.layers = settings.collidesWith;
  from.x = state.position.x;
  from.y = state.position.y + lowest - probe.radius;
  from.z = state.position.z;
  const wall = castCapsule(step.world, from, direction, probe);
  if (!wall || isWalkable(step, wall)) return null;

  const { x, z } = wall.normal;
  const length = Math.sqrt(x * x + z * z);
  const facing = -(x * direction.x + z * direction.z);
  if (facing <= MIN_FACING * length * Math.sqrt(direction.x * direction.x + direction.z * direction.z)) return null;
  wall.normal = { x: x / length, y: 0, z: z / length };
  return wall;
}

function findTop(step: Step, { lowest, highest }: LedgeSearch, wall: CastHit, inset: number): CastHit | null {
  const { state, settings } = step.character;
  from.x = wall.point.x - wall.normal.x * inset * settings.radius;
  from.y = state.position.y + highest;
  from.z = wall.point.z - wall.normal.z * inset * settings.radius;
  probe.maxDistance = highest - lowest;
  const top = castRay(step.world, from, DOWN, probe);
  return top && isWalkable(step, top) ? top : null;
}

/** Whether the whole body can go straight up, then straight across, and fits where it ends. */
function isWayClear({ world, character: { state, settings } }: Step, target: Vec3): boolean {
  const { position } = state;
  probe.radius = settings.radius;
  probe.height = state.height;
  probe.maxDistance = Math.max(0, target.y - position.y);
  if (overlapCapsule(world, target, probe) || castCapsule(world, position, UP, probe)) return false;

  from.x = position.x;
  from.y = target.y;
  from.z = position.z;
  across.x = target.x - position.x;
  across.z = target.z - position.z;
  probe.maxDistance = Math.sqrt(across.x * across.x + across.z * across.z);
  return probe.maxDistance === 0 || !castCapsule(world, from, across, probe);
}

/** A place for the soles just over a ledge, with a clear way to it, or null. */
export function findLedge(step: Step, search: LedgeSearch): Vec3 | null {
  const { direction, lowest, highest } = search;
  const wall = highest > lowest && (direction.x !== 0 || direction.z !== 0) && findWall(step, search);
  if (!wall) return null;
  for (const inset of INSETS) {
    const top = findTop(step, search, wall, inset);
    if (!top) continue;
    const { x, y, z } = top.point;
    // On a slope a sphere rests with its lowest point above the surface.
    const rest = y + step.character.settings.radius * (1 / top.normal.y - 1);
    for (const lift of LIFTS) {
      const target = { x, y: rest + lift, z };
      if (isWayClear(step, target)) return target;
    }
  }
  return null;
}
