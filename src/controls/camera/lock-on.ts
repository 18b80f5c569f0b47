// Swings the camera round behind the character until it faces the target, and tips it to put that in the middle.
import { createPose, rotateVec3 } from "../../base/pose.ts";
import { wrapAngle } from "../../base/trig.ts";
import { clamp, subtractVec3, type Vec3, vec3 } from "../../base/vector.ts";
import { getDrawPose } from "../../index.ts";
import type { Controls } from "../controls.ts";
import { damp } from "./framing.ts";
import type { Shot } from "./mount.ts";
import { findMark, getLocked, isCharacter } from "./targets.ts";

/** Radians that a lock adds to the pitch. Both ease back to 0 when it ends. */
export interface Lock {
  /** To that of the boom, which sinks for a target above. */
  swing: number;
  /** To that of the lens alone, which looks over the head. */
  tip: number;
}

/** Per second. */
const LOCK_RATE = 10;
/** Radians per second, so that a target behind does not whip the view round. */
const MAX_TURN_SPEED = 5;
/** Metres in plan. Nearer than this, as under a jump, the way to a target changes too fast to follow at the full rate. */
const NEAR_TARGET = 1;
/** The share of a target's elevation by which the boom swings. With it all, the boom would soon meet the floor. */
const SWING_SHARE = 0.7;
/** Radians up or down, short of the pole at which the boom would pass over the head. */
const MAX_PITCH = 1.45;
/** Radians from the middle of the picture at which the character's head is still well inside it. */
const MAX_TIP = 0.25;

const mark = /* @__PURE__ */ vec3();
const drawn = { yaw: 0, .../* @__PURE__ */ createPose() };

/** From a shot at the head to where the target is drawn, in the shot's frame. */
function findDrawnMark(controls: Controls, { position, frame }: Shot): Vec3 | null {
  const target = getLocked(controls);
  if (!target) return null;
  findMark(mark, target, isCharacter(target) ? getDrawPose(controls.world, target, drawn).position : undefined);
  return rotateVec3(mark, subtractVec3(mark, mark, position), frame, -1);
}

/** A target far above cannot be in the middle with the character in view, so then they share the picture. */
function limitTip(radians: number): number {
  const most = Math.max(MAX_TIP, Math.abs(radians) / 2);
  return clamp(radians, -most, most);
}

/** Turns the controls and a shot at the head towards the target. */
export function trackTarget(controls: Controls, shot: Shot, seconds: number): void {
  const { lock, reach } = controls;
  const to = findDrawnMark(controls, shot);
  let [swing, tip] = [0, 0];
  if (to) {
    const flat = Math.hypot(to.x, to.z);
    const rate = LOCK_RATE * Math.min(flat / NEAR_TARGET, 1);
    const most = MAX_TURN_SPEED * seconds;
    const turn = clamp(damp(0, wrapAngle(Math.atan2(to.x, to.z) - controls.yaw), rate, seconds), -most, most);
    controls.yaw += turn;
    shot.yaw += turn;
    const elevation = Math.atan2(to.y, Math.max(flat, NEAR_TARGET));
    const pitch = clamp(shot.pitch - elevation * SWING_SHARE, -MAX_PITCH, MAX_PITCH);
    swing = pitch - shot.pitch;
    tip = limitTip(Math.atan2(reach * Math.sin(pitch) - to.y, flat + reach * Math.cos(pitch)) - pitch);
  }
  lock.swing = damp(lock.swing, swing, LOCK_RATE, seconds);
  lock.tip = damp(lock.tip, tip, LOCK_RATE, seconds);
  shot.pitch += lock.swing;
}
