// Runs one view's VRM after the body has been posed: its expressions, gaze, constraints and spring bones.
import { Euler, MathUtils, type Object3D, Quaternion, Vector3 } from "three";
import { isZeroVec3 } from "../../../base/vector.ts";
import { findFrame } from "../../../character/frame.ts";
import type { Frame } from "../../../pose/frame.ts";
import type { LookTarget } from "../../../pose/spine.ts";
import { copyVrm } from "./copy.ts";
import type { VrmSource } from "./source.ts";
import type { Expression, LookAt, Vrm } from "./types.ts";

/** The parts of three-vrm's `VRM` that games use most. It is one, and may be cast to it. */
export interface ViewVrm {
  /** Its face. */
  readonly expressionManager?: {
    setValue(name: string, weight: number): void;
    getValue(name: string): number | null;
  };
  /** Its eyes, in degrees. */
  readonly lookAt?: { target?: Object3D | null; yaw: number; pitch: number };
}

/** An expression takes each change of the loader's own, and of its key in the clips. In between, a game may set it. */
interface LiveExpression {
  readonly own: Expression;
  readonly shared: Expression;
  readonly key: Vector3;
  lastShared: number;
  lastKey: number;
}

/** The same for the eyes. */
interface Gaze {
  readonly key: Quaternion;
  readonly lastKey: Quaternion;
  readonly lastShared: Pick<LookAt, "target" | "yaw" | "pitch">;
  isLooking: boolean;
}

export interface LiveVrm {
  readonly vrm: Vrm;
  readonly shared: Vrm;
  readonly expressions: readonly LiveExpression[];
  readonly gaze: Gaze;
  /** Seconds, by the clock of the shared materials. */
  time: number;
}

/** Metres along the aim to the point that the eyes look at. */
const AIM_DISTANCE = 100;

/** How far each VRM's shared materials have been advanced, so that many views do not hurry a scrolling texture. */
const clocks = new WeakMap<Vrm, { time: number }>();
const point = /* @__PURE__ */ new Vector3();
const tilt = /* @__PURE__ */ new Quaternion();
const angles = /* @__PURE__ */ new Euler();

/** `nodes` are a fresh copy of the model's, with no parent yet. */
export function createLiveVrm(source: VrmSource, nodes: readonly Object3D[], scale: number): LiveVrm {
  const [vrm, shared] = [copyVrm(source, nodes, scale), source.vrm];
  const expressions = [...source.expressions].map(([name, node]) => {
    const [own, original] = [vrm, shared].map((it) => it.expressionManager?.getExpression(name) as Expression);
    return { own, shared: original, key: nodes[node].position, lastShared: 0, lastKey: 0 };
  });
  const lastShared = { target: null, yaw: 0, pitch: 0 };
  const gaze = { key: nodes[source.gaze].quaternion, lastKey: new Quaternion(), lastShared, isLooking: false };
  const clock = clocks.get(shared) ?? { time: 0 };
  clocks.set(shared, clock);
  return { vrm, shared, expressions, gaze, time: clock.time };
}

function followExpression(expression: LiveExpression): void {
  const { own, shared, key } = expression;
  if (shared.weight !== expression.lastShared) own.weight = expression.lastShared = shared.weight;
  if (key.x !== expression.lastKey) own.weight = MathUtils.clamp(key.x, 0, 1);
  expression.lastKey = key.x;
}

function followGaze(own: LookAt, shared: LookAt, { key, lastKey, lastShared }: Gaze): void {
  if (shared.target !== lastShared.target) own.target = lastShared.target = shared.target;
  if (shared.yaw !== lastShared.yaw) own.yaw = lastShared.yaw = shared.yaw;
  if (shared.pitch !== lastShared.pitch) own.pitch = lastShared.pitch = shared.pitch;
  if (key.equals(lastKey)) return;
  angles.setFromQuaternion(lastKey.copy(key), "YXZ");
  own.yaw = MathUtils.radToDeg(angles.y);
  own.pitch = MathUtils.radToDeg(angles.x);
}

/** The eyes make up what the neck leaves. */
function turnEyes(own: LookAt, gaze: Gaze, { character: { input } }: Frame, target: LookTarget): void {
  const wasLooking = gaze.isLooking;
  gaze.isLooking = target !== null && (target !== "aim" || !isZeroVec3(input.aim));
  if (target === null || !gaze.isLooking) {
    if (wasLooking) own.reset();
  } else if (target === "aim") own.lookAt(own.getLookAtWorldPosition(point).addScaledVector(input.aim, AIM_DISTANCE));
  else own.lookAt(point.copy(target));
}

function advanceSharedMaterials(live: LiveVrm, { seconds }: Frame): void {
  const clock = clocks.get(live.shared) as { time: number };
  // A view that has not been updated for a while catches up.
  live.time = Math.max(live.time + seconds, clock.time);
  const step = live.time - clock.time;
  clock.time = live.time;
  for (const material of live.shared.materials ?? []) {
    material.update?.(step);
  }
}

function turnGravity({ springBoneManager }: Vrm, turn: Quaternion): void {
  for (const { settings } of springBoneManager?.joints ?? []) settings.gravityDir.applyQuaternion(turn);
}

/** three-vrm pulls springs in world space, so their gravity is turned to the character's up while it runs. */
function updateVrm(vrm: Vrm, { character, isBreak, seconds }: Frame): void {
  const own = findFrame(character);
  if (own) turnGravity(vrm, tilt.copy(own.rotation));
  vrm.update(isBreak ? 0 : seconds);
  if (own) turnGravity(vrm, tilt.invert());
}

/** Call it once the view's nodes are posed and in place. */
export function updateLiveVrm(live: LiveVrm, frame: Frame, target: LookTarget): void {
  const { vrm, shared, expressions, gaze } = live;
  if (frame.isBreak) {
    // Or hair would whip round after a teleport.
    vrm.scene.updateWorldMatrix(true, true);
    vrm.springBoneManager?.reset();
  }
  for (const expression of expressions) followExpression(expression);
  if (vrm.lookAt && shared.lookAt) {
    vrm.humanoid.getRawBoneNode("head")?.updateWorldMatrix(true, false);
    followGaze(vrm.lookAt, shared.lookAt, gaze);
    turnEyes(vrm.lookAt, gaze, frame, target);
  }
  updateVrm(vrm, frame);
  advanceSharedMaterials(live, frame);
}

export function disposeLiveVrm({ vrm }: LiveVrm): void {
  for (const material of vrm.materials ?? []) material.dispose();
}
