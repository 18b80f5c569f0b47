// Takes the camera out from the head, as far as the walls allow. A ball round the lens is kept out of them.
import { rotateVec3 } from "../../base/pose.ts";
import { addScaled, scaleVec3, type Vec3, vec3 } from "../../base/vector.ts";
import { castSphere, overlapSphere } from "../../index.ts";
import type { Controls } from "../controls.ts";
import { damp } from "./framing.ts";
import { findRightSign, findSight, type Shot } from "./mount.ts";
import { RIGS } from "./rigs.ts";

export interface Boom {
  /** Metres by which a camera in the open would be beside the head, towards +x at a yaw of 0. */
  offset: number;
  /** The same where the camera is, which is less on a boom that a wall has shortened. */
  side: number;
  /** Seconds for which scenery has stood between the camera and the head. */
  hiddenTime: number;
  /** Seconds for which it would have, had the camera not risen. */
  blockedTime: number;
  /** Radians by which a top-down camera has risen to see over a wall. */
  rise: number;
}

/** Per second. */
const SHOULDER_RATE = 8;
const RISE_RATE = 5;
/** The share of the room beside the head that the camera takes. With it all, any turn would swing it into the wall. */
const SHOULDER_ROOM = 0.5;
/** Metres. A shorter way has no direction to speak of. */
export const MIN_CAST = 1e-6;

const way = /* @__PURE__ */ vec3();
const sideways = /* @__PURE__ */ vec3();
const lens = /* @__PURE__ */ vec3();
const inward = /* @__PURE__ */ vec3();

export function createBoom(): Boom {
  return { offset: 0, side: 0, hiddenTime: 0, blockedTime: 0, rise: 0 };
}

/** Metres that the camera's ball can go, or undefined if nothing stops it. */
export function findFreeDistance(
  { world, character, glide }: Controls,
  from: Readonly<Vec3>,
  direction: Readonly<Vec3>,
  maxDistance: number,
): number | undefined {
  const options = { radius: glide.shown.radius, maxDistance, layers: character.settings.collidesWith };
  return castSphere(world, from, direction, options)?.distance;
}

/** The level direction in which a boom's `offset` and `side` are measured. */
export function findSideways(out: Vec3, { yaw, frame }: Pick<Shot, "yaw" | "frame">): Vec3 {
  return rotateVec3(out, findSight(out, yaw + Math.PI / 2, 0), frame);
}

/** Metres that the boom can have from the shot's position. It leaves `way` as the step that each of them takes. */
export function measureBoom(controls: Controls, shot: Shot): number {
  const { distance } = controls.glide.shown;
  const slant = findSlant(controls);
  const stretch = Math.hypot(1, slant);
  rotateVec3(way, scaleVec3(way, findSight(way, shot.yaw, shot.pitch), -1), shot.frame);
  addScaled(way, way, findSideways(sideways, shot), slant);
  const free = findFreeDistance(controls, shot.position, way, distance * stretch);
  return free === undefined ? distance : free / stretch;
}

/** Metres aside for each metre back. The boom runs straight from the head, so nothing can come between it and the lens. */
function findSlant({ boom, glide }: Controls): number {
  return boom.offset / Math.max(glide.shown.distance, Math.abs(boom.offset), MIN_CAST);
}

function leanOverShoulder(controls: Controls, shot: Shot, seconds: number): void {
  const { boom, perspective, shoulder } = controls;
  let offset = perspective === "overShoulder" ? shoulder * findRightSign(controls) : 0;
  if (offset !== 0) {
    scaleVec3(sideways, findSideways(sideways, shot), Math.sign(offset));
    const room = findFreeDistance(controls, shot.position, sideways, Math.abs(offset) / SHOULDER_ROOM);
    if (room !== undefined) offset = Math.sign(offset) * room * SHOULDER_ROOM;
  }
  boom.offset = damp(boom.offset, offset, SHOULDER_RATE, seconds);
}

/** Behind a wall, a top-down camera goes straight overhead if it sees more from there. Coming in would leave it no view. */
function riseOverWall(controls: Controls, shot: Shot, seconds: number): void {
  const { boom, glide, perspective, occlusionTime } = controls;
  const { distance } = glide.shown;
  const room = perspective === "topDown" && occlusionTime < Infinity ? measureBoom(controls, shot) : distance;
  const above = room < distance ? measureBoom(controls, { ...shot, pitch: Math.PI / 2 }) : room;
  boom.blockedTime = above > room ? boom.blockedTime + seconds : 0;
  if (above > room && above === distance) boom.hiddenTime = 0;
  boom.rise = damp(boom.rise, boom.blockedTime > occlusionTime ? Math.PI / 2 - shot.pitch : 0, RISE_RATE, seconds);
  shot.pitch += boom.rise;
}

/**
 * The reach of a camera that stands off, while scenery is in front of it. It waits, since a pillar soon passes, and
 * then draws in. It skips to the near side of whatever it would touch.
 */
function outwait(controls: Controls, { position, radius }: Shot, free: number, seconds: number): number {
  const { world, character, boom, glide, occlusionTime, recovery, reach } = controls;
  boom.hiddenTime += seconds;
  const held = Math.min(reach, glide.shown.distance);
  const next = boom.hiddenTime > occlusionTime ? damp(held, free, recovery, seconds) : held;
  addScaled(lens, position, way, reach);
  const isTouching =
    overlapSphere(world, lens, { radius, layers: character.settings.collidesWith }) !== null ||
    findFreeDistance(controls, lens, scaleVec3(inward, way, -1), reach - next) !== undefined;
  return isTouching ? free : next;
}

/** Moves a shot from the head to the end of the boom. After a cut, the last frame's lens says nothing of this one's. */
export function extendBoom(controls: Controls, shot: Shot, seconds: number, isCut: boolean): void {
  const { boom, glide, reach, recovery, perspective, occlusionTime } = controls;
  const { standsOff } = RIGS[perspective];
  leanOverShoulder(controls, shot, isCut ? Infinity : seconds);
  riseOverWall(controls, shot, isCut ? Infinity : seconds);
  const room = measureBoom(controls, shot);
  const free = standsOff && occlusionTime === Infinity ? glide.shown.distance : room;
  const isHidden = free < Math.min(reach, glide.shown.distance);
  if (standsOff && isHidden && !isCut) controls.reach = outwait(controls, shot, free, seconds);
  else {
    boom.hiddenTime = 0;
    // In at once and out gently: easing inward would show the inside of the wall.
    controls.reach = Math.min(free, damp(reach, free, recovery, seconds));
  }
  boom.side = findSlant(controls) * controls.reach;
  addScaled(shot.position, shot.position, way, controls.reach);
}
