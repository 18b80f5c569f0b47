// A projectile that gravity does not bring down would otherwise be stepped, saved and sent for ever.

import { AXES, type Box, boxesTouch, copyVec3, dot, emptyBox, padBox, type Vec3 } from "../../base/vector.ts";
import { findInIndex } from "../../collision/box-index.ts";
import { poseMesh } from "../../collision/scene.ts";
import { type GravityField, listGravityFields } from "../volumes/gravity-fields.ts";
import type { World } from "../world.ts";
import { findFall } from "./fall.ts";
import type { Projectile } from "./projectile.ts";

/** Metres. */
const FAR = 1000;

/** Everywhere that the projectile could yet come within `FAR` of. */
const ahead = emptyBox();
const around = emptyBox();

function boxAround(out: Box, centre: Vec3, radius: number): Box {
  copyVec3(out.min, centre);
  copyVec3(out.max, centre);
  return padBox(out, out, radius);
}

function openTowards(way: Readonly<Vec3>): void {
  for (const axis of AXES) {
    if (way[axis] > 0) ahead.max[axis] = Infinity;
    if (way[axis] < 0) ahead.min[axis] = -Infinity;
  }
}

/** Only a ball that attracts can keep a projectile in orbit, or send it back. */
function isPlanetAhead({ radius, halfSize, repels, down, strength, reach }: GravityField): boolean {
  return radius > 0 && halfSize.y === 0 && !repels && !down && strength !== 0 && boxesTouch(reach, ahead);
}

function isAnythingAhead({ scene, characters }: World): boolean {
  if (findInIndex(scene.still, ahead) > 0) return true;
  for (const { state } of characters) if (boxesTouch(boxAround(around, state.position, 0), ahead)) return true;
  for (const mesh of scene.moving.items) {
    poseMesh(scene, mesh);
    const { motion } = mesh;
    if (motion && boxesTouch(boxAround(around, motion.to.position, motion.radius), ahead)) return true;
  }
  return false;
}

/** Whether a projectile with no lifetime has flown far, and left every mesh, character and planet far behind. */
export function hasLeftLevel(world: World, projectile: Projectile): boolean {
  const { state, settings } = projectile;
  const { position, velocity, ticks } = state;
  // Once a second is soon enough, and keeps the search of a large level cheap.
  if (settings.lifetime < Infinity || ticks % Math.ceil(world.tickRate) !== 0) return false;
  if (Math.sqrt(dot(velocity, velocity)) * ticks < FAR * world.tickRate) return false;
  boxAround(ahead, position, FAR);
  openTowards(velocity);
  openTowards(findFall(world, projectile, position).acceleration);
  if (isAnythingAhead(world)) return false;
  return !(settings.gravityScale > 0 && listGravityFields(world).some(isPlanetAhead));
}
