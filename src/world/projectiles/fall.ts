// Which way a projectile falls, and how hard.

import { aimFrame, createUpFrame, type UpFrame } from "../../base/up.ts";
import { copyVec3, dot, isSameVec3, type Vec3, vec3 } from "../../base/vector.ts";
import { isUnderFallLimit } from "../../character/fall-limit.ts";
import { createPull } from "../../character/pull.ts";
import type { Stage } from "../../character/stage.ts";
import type { Projectile } from "./projectile.ts";

/** Gravity at one point of a projectile's path. */
export interface Fall {
  /** Against the pull, whatever the projectile's `gravityScale`. */
  readonly up: Vec3;
  /** Metres per second squared, with its `gravityScale`. */
  readonly acceleration: Vec3;
  /** The length of that. */
  strength: number;
}

const pull = /* @__PURE__ */ createPull();
const fall: Fall = { up: pull.up, acceleration: vec3(), strength: 0 };
const frame = /* @__PURE__ */ createUpFrame();

/** The answer is overwritten by the next call. */
export function findFall(world: Stage, { settings }: Projectile, point: Readonly<Vec3>): Readonly<Fall> {
  const { up, acceleration } = fall;
  copyVec3(up, world.up);
  pull.gravity = -1;
  if (world.findPull !== null) {
    copyVec3(pull.point, point);
    pull.calm = settings.radius;
    world.findPull(pull);
  }
  const gravity = (pull.gravity < 0 ? world.gravity : pull.gravity) * settings.gravityScale;
  // Taking from zero leaves no -0 across the pull.
  acceleration.x = 0 - up.x * gravity;
  acceleration.y = -up.y * gravity;
  acceleration.z = 0 - up.z * gravity;
  fall.strength = Math.abs(gravity);
  return fall;
}

/** Null for +y. The answer is overwritten by the next call. */
export function findFallFrame(up: Readonly<Vec3>): UpFrame | null {
  return up.y === 1 ? null : aimFrame(frame, up);
}

/** One that a field pulls another way may yet come round, so only a game's own limit holds for it. */
export function isFallingOut(world: Stage, projectile: Projectile): boolean {
  const { position, velocity } = projectile.state;
  if (!(dot(velocity, world.up) < 0)) return false;
  const mayComeRound = world.findPull !== null && world.fixedFallLimit === null;
  if (mayComeRound && !isSameVec3(findFall(world, projectile, position).up, world.up)) return false;
  return isUnderFallLimit(world, findFallFrame(world.up), position, position);
}
