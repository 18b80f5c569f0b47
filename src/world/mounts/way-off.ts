// Where one who gets off a mount or a seat can stand.

import { TURN } from "../../base/trig.ts";
import { addScaled, copyVec3, dot, lengthOf, scaleVec3, subtractVec3, type Vec3, vec3 } from "../../base/vector.ts";
import type { Character } from "../../character/character.ts";
import { fromOwnFrame } from "../../character/frame.ts";
import { turnByYaw } from "../../character/mounts/saddle.ts";
import type { Stage } from "../../character/stage.ts";
import { castRay, castSphere, overlapCapsule } from "../queries/first.ts";

/** What is being left. */
export interface WayOffStart {
  /** Its foot, in world space. */
  readonly position: Readonly<Vec3>;
  /** Radians about the character's up. The first place that is tried is to its left. */
  readonly yaw: number;
  /** Metres. The way out is looked for at half of this, so that it is never through a wall. */
  readonly height: number;
  /** Metres to keep from it. With 0, its own place is tried first. */
  readonly clearance: number;
}

/** In turns from straight ahead: the sides, then behind, and only then in its way. */
const BEARINGS = [1 / 4, -1 / 4, 3 / 8, -3 / 8, 1 / 2, 1 / 8, -1 / 8, 0];
const RINGS = 4;
/** Metres that are left round the body. */
const GAP = 0.05;
/** Metres over the ground at which the body is tried, and left for its next tick to settle. */
const LIFT = 0.002;
/** Metres below the start that the ground may be. */
const MAX_DROP = 1.5;

function findRise({ height }: WayOffStart, radius: number): number {
  return Math.max(height / 2, radius + GAP);
}

function isBehindWall(world: Stage, { state, settings }: Character, eye: Vec3, spot: Vec3): boolean {
  const way = subtractVec3(vec3(), spot, eye);
  const maxDistance = lengthOf(way);
  return (
    maxDistance > 0 && castRay(world, eye, way, { layers: settings.collidesWith, up: state.up, maxDistance }) !== null
  );
}

/** Whether a rider may be let go of where it is. Its saddle may have passed into a wall or a roof, or through one. */
export function canStayPut(world: Stage, character: Character, start: WayOffStart): boolean {
  const { position, up, height } = character.state;
  const { radius, collidesWith: layers } = character.settings;
  const eye = addScaled(vec3(), start.position, up, findRise(start, radius));
  if (isBehindWall(world, character, eye, addScaled(vec3(), position, up, height / 2))) return false;
  return !overlapCapsule(world, position, { layers, up, radius, height });
}

/** `spot` is level with `eye`. Lowers it to the ground, and returns whether the body can get there and stand. */
function tryPlace(spot: Vec3, world: Stage, character: Character, eye: Vec3, drop: number, isAlone: boolean): boolean {
  const { state, settings, slope } = character;
  const { up, height } = state;
  const { radius, collidesWith: layers, blocksCharacters } = settings;
  if (isBehindWall(world, character, eye, spot)) return false;
  const down = scaleVec3(vec3(), up, -1);
  const ground = castSphere(world, spot, down, { layers, up, radius, maxDistance: drop });
  if (!ground || dot(ground.normal, up) < slope.walkableY) return false;
  // Nor is the very rim of a drop.
  if (!castRay(world, spot, down, { layers, up, maxDistance: ground.distance + 2 * radius })) return false;
  addScaled(spot, spot, up, LIFT - radius - ground.distance);
  // The top of a table is no place to get off.
  if (drop - ground.distance - MAX_DROP > settings.stepHeight) return false;
  const characters = isAlone && blocksCharacters;
  return !overlapCapsule(world, spot, { layers, up, radius, height, characters, ignore: character });
}

/**
 * `out` becomes the nearest soles' place round `start` that has ground, room and no wall on the way, and if possible
 * nobody in it. Returns null if there is none.
 */
export function findWayOff(out: Vec3, world: Stage, character: Character, start: WayOffStart): Vec3 | null {
  const { position, yaw, clearance } = start;
  const { radius } = character.settings;
  const rise = findRise(start, radius);
  const eye = addScaled(vec3(), position, character.state.up, rise);
  const drop = rise - radius + MAX_DROP;
  const way = vec3();
  for (const isAlone of [true, false]) {
    if (clearance === 0 && tryPlace(copyVec3(out, eye), world, character, eye, drop, isAlone)) return out;
    for (let ring = 0; ring < RINGS; ring++) {
      const ahead = vec3(0, 0, clearance + (ring + 1) * (radius + GAP));
      for (const bearing of BEARINGS) {
        fromOwnFrame(way, turnByYaw(way, ahead, yaw + bearing * TURN), character);
        if (tryPlace(addScaled(out, eye, way, 1), world, character, eye, drop, isAlone)) return out;
      }
    }
  }
  return null;
}
