import { multiplyQuat, type Quat } from "../base/pose.ts";
import { wrapAngle } from "../base/trig.ts";
import { copyUp } from "../base/up.ts";
import { copyVec3, type Vec3, vec3 } from "../base/vector.ts";
import type { Character } from "./character.ts";
import { findFrame } from "./frame.ts";
import type { Resolve } from "./solver/resolve.ts";
import type { Stage } from "./stage.ts";

/** What drawing needs besides the state. No tick's result depends on what an earlier one left here. */
export interface View {
  /** Where it was, and how it stood and faced, a tick ago. The yaw is in the frame that it has now. */
  readonly position: Vec3;
  readonly up: Vec3;
  yaw: number;
  /** Metres added to the drawn height, now and a tick ago, to spread a step over time. */
  lift: number;
  liftBefore: number;
  /** Metres and radians added to the drawn pose at the end of the tick, while a network correction fades. */
  readonly shift: Vec3;
  turn: number;
  /** Likewise, the turn from its up to the one that is drawn. Only a client gives it one. */
  lean?: Quat | null;
}

/** Where to draw a character. */
export interface DrawPose {
  /** The soles of the feet, in metres. */
  position: Vec3;
  /** Radians about its up. Where that is +y, 0 faces +z. */
  yaw: number;
  /** Takes a model that faces +z, with +y up, to the character's facing and up. An `out` may go without. */
  rotation?: Quat;
}

/** Seconds over which the drawn height catches up with a step. */
const STEP_SMOOTHING = 0.08;
/** Metres of travel within which it does, so that a runner is not drawn far above or below a flight. */
const STEP_TRAIL = 0.2;
const NO_LIFT = 1e-4;

export function createView(): View {
  return { position: vec3(), up: vec3(0, 1, 0), yaw: 0, lift: 0, liftBefore: 0, shift: vec3(), turn: 0 };
}

export function rememberView({ view, state }: Character): void {
  copyVec3(view.position, state.position);
  copyUp(view.up, state.up);
  view.yaw = state.yaw;
  view.liftBefore = view.lift;
}

/** Makes the next frame show the character where it is, with no blend from where it was. */
export function cutView(character: Character): void {
  character.view.lift = 0;
  rememberView(character);
}

/** Hides the height gained in walking that the slope underfoot does not explain. */
export function smoothSteps(
  { view, state, settings }: Character,
  { moved, ground: { normal: n } }: Pick<Resolve, "moved" | "ground">,
  walked: boolean,
  tickRate: number,
): void {
  const jolt = walked ? moved.y + (moved.x * n.x + moved.z * n.z) / n.y : 0;
  if (jolt === 0 && view.lift === 0) return;
  const ticks = Math.min(STEP_SMOOTHING, STEP_TRAIL / state.speed) * tickRate;
  const lift = ((view.lift - jolt) * ticks) / (ticks + 1);
  view.lift = Math.abs(lift) < NO_LIFT ? 0 : Math.max(-settings.stepHeight, Math.min(lift, settings.stepHeight));
}

/** `blend` runs from 0, a tick ago, to 1, now. */
export function blendView(stage: Stage, out: DrawPose, character: Character, clock: { blend: number }): void {
  const { view, state } = character;
  const { position, rotation } = out;
  const { blend: share } = clock;
  const from = view.position;
  const to = state.position;
  const { up } = state;
  const lift = view.liftBefore + (view.lift - view.liftBefore) * share;
  position.x = from.x + (to.x + view.shift.x - from.x) * share + up.x * lift;
  position.y = from.y + (to.y + view.shift.y - from.y) * share + up.y * lift;
  position.z = from.z + (to.z + view.shift.z - from.z) * share + up.z * lift;
  out.yaw = view.yaw + wrapAngle(state.yaw + view.turn - view.yaw) * share;
  // A three.js object's `rotation` is not a quaternion. Reading `w` to find out would allocate.
  if (rotation && "w" in rotation) {
    rotation.x = rotation.z = 0;
    // Ours would allocate, and what is only drawn need not have the same bits everywhere.
    rotation.y = Math.sin(out.yaw / 2);
    rotation.w = Math.cos(out.yaw / 2);
    const frame = findFrame(character);
    if (frame) multiplyQuat(rotation, frame.rotation, rotation);
  }
  stage.conditions?.amendPose(stage, out, character, clock);
}
