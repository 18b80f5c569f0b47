import { between, oneOf, optional } from "../../base/kinds.ts";
import { createNameCheck, NO_OPTIONS, type OptionTable, readOptions } from "../../base/options.ts";
import { copyPose, createPose, dotQuat, type Pose } from "../../base/pose.ts";
import { isSameVec3 } from "../../base/vector.ts";
import type { Mesh } from "../../collision/mesh.ts";
import { findPart } from "../part.ts";
import { checkBetweenTicks, type World } from "../world.ts";
import { mergePose, POSE } from "./motion.ts";
import { findMovable, findMovedPose, planTweens } from "./moved.ts";
import { HOST_PART } from "./notice.ts";
import { entryOfAge } from "./pose-log.ts";
import { EASINGS, type Easing, listTweensFrom } from "./tween.ts";

declare module "../../character/events.ts" {
  interface EventTypes {
    /** A mesh has reached the pose that `tweenMesh` sent it to. It is about no character. */
    meshArrive: { mesh: Mesh; character?: undefined };
  }
}

/** What `tweenMesh` takes. */
export interface TweenOptions {
  /** How long the move takes, rounded to whole ticks. */
  seconds: number;
  /** How it speeds up and slows down. Default "smooth", which does both. */
  easing?: Easing;
  /** Seconds before it sets off. By default none or, on a host, long enough for clients to hear of it first. */
  delay?: number;
}

const MAX_SECONDS = 1e6;
/** Seconds for which past tweens are kept, which covers the longest round trip. */
const HISTORY = 8;
/** Two rotations whose product is this near 1 differ only by rounding. */
const ROUNDING = 1e-15;

const TWEEN_OPTIONS = {
  seconds: { aka: "duration|time" },
  easing: { default: "smooth", check: oneOf(...EASINGS), aka: "ease|curve|transition" },
  delay: { check: optional(between(0, MAX_SECONDS, "It is in seconds.")), aka: "wait|startDelay" },
} satisfies OptionTable<TweenOptions>;

const checkPoseNames = /* @__PURE__ */ createNameCheck(POSE);
const checkSeconds = /* @__PURE__ */ between(0, MAX_SECONDS, "It is how long the move takes.");

const target = createPose();

function isSameTarget(a: Pose, b: Pose): boolean {
  return isSameVec3(a.position, b.position) && 1 - Math.abs(dotQuat(a.rotation, b.rotation)) < ROUNDING;
}

/**
 * Sends a mesh from `addMovingMesh` to a pose over a time, and raises `meshArrive` when it gets there. What is left out
 * of the pose stays as last given. If the mesh is there already, or on its way there, nothing happens.
 */
export function tweenMesh(world: World, mesh: Mesh, pose: Partial<Pose>, options: TweenOptions): void {
  checkBetweenTicks("tweenMesh", world);
  const { tick, tickRate } = world;
  const moved = findMovable("tweenMesh", world, mesh);
  checkPoseNames("tweenMesh: pose", pose);
  const { seconds, easing, delay } = readOptions("tweenMesh", options ?? NO_OPTIONS, TWEEN_OPTIONS);
  checkSeconds("tweenMesh: seconds", seconds);
  const last = findMovedPose(moved, Infinity);
  mergePose("tweenMesh: pose", copyPose(target, last), pose);
  if (isSameTarget(target, last)) return;

  const wait = delay === undefined ? (findPart(world, HOST_PART)?.findNotice() ?? 0) : Math.round(delay * tickRate);
  // A pose that `moveMesh` has given for the coming tick is reached first.
  const start = Math.max(tick + wait, entryOfAge(moved.log, 0).tick);
  const end = start + Math.max(1, Math.round(seconds * tickRate));
  const from = copyPose(createPose(), findMovedPose(moved, start));
  const kept = listTweensFrom(moved.tweens, tick - HISTORY * tickRate).filter((it) => it.start < start);
  planTweens(world, moved, [...kept, { start, end, easing, from, to: copyPose(createPose(), target) }]);
}
