import { wrapAngle } from "../base/trig.ts";
import { copyVec3, type Vec3, vec3 } from "../base/vector.ts";
import type { Character } from "./character.ts";

/** What drawing needs besides the state. Nothing in the step reads it. */
export interface View {
  /** Where it was, and how it faced, a tick ago. */
  readonly position: Vec3;
  yaw: number;
  /** Metres added to the drawn height, now and a tick ago, to spread a step over time. */
  lift: number;
  liftBefore: number;
  /** Metres and radians added to the drawn pose at the end of the tick, while a network correction fades. */
  readonly shift: Vec3;
  turn: number;
}

/** Where to draw a character. */
export interface DrawPose {
  /** The soles of the feet, in metres. */
  position: Vec3;
  /** Radians about y. 0 faces +z. */
  yaw: number;
}

/** Seconds over which the drawn height catches up with a step. */
const STEP_SMOOTHING = 0.08;
/** Metres of travel within which it does, so that a runner is not drawn far above or below a flight. */
const STEP_TRAIL = 0.2;
const NO_LIFT = 1e-4;

export function createView(): View {
  return { position: vec3(), yaw: 0, lift: 0, liftBefore: 0, shift: vec3(), turn: 0 };
}

export function rememberView({ view, state }: Character): void {
  copyVec3(view.position, state.position);
  view.yaw = state.yaw;
  view.liftBefore = view.lift;
}

/** Makes the next frame show the character where it is, with no blend from where it was. */
export function cutView(character: Character): void {
  character.view.lift = 0;
  rememberView(character);
}

/** Hides the height gained in walking by `moved` that the slope underfoot does not explain. */
export function smoothSteps(
  { view, state, settings }: Character,
  moved: Vec3,
  walked: boolean,
  tickRate: number,
): void {
  const { groundNormal: n } = state;
  const jolt = walked ? moved.y + (moved.x * n.x + moved.z * n.z) / n.y : 0;
  if (jolt === 0 && view.lift === 0) return;
  const ticks = Math.min(STEP_SMOOTHING, STEP_TRAIL / state.speed) * tickRate;
  const lift = ((view.lift - jolt) * ticks) / (ticks + 1);
  view.lift = Math.abs(lift) < NO_LIFT ? 0 : Math.max(-settings.stepHeight, Math.min(lift, settings.stepHeight));
}

/** `blend` runs from 0, a tick ago, to 1, now. */
export function blendView(out: DrawPose, { view, state }: Character, { blend: share }: { blend: number }): DrawPose {
  const from = view.position;
  const to = state.position;
  const lift = view.liftBefore + (view.lift - view.liftBefore) * share;
  out.position.x = from.x + (to.x + view.shift.x - from.x) * share;
  out.position.y = from.y + (to.y + view.shift.y - from.y) * share + lift;
  out.position.z = from.z + (to.z + view.shift.z - from.z) * share;
  out.yaw = view.yaw + wrapAngle(state.yaw + view.turn - view.yaw) * share;
  return out;
}
