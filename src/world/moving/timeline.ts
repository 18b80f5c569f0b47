// Turns a pose that is a function of time into the span of one tick.

import { copyPose, createPose, dotQuat, type Pose } from "../../base/pose.ts";
import type { Span } from "./motion.ts";

export interface Timeline {
  /** Writes the whole pose. The time comes in a record, since V8 would allocate for a fraction that crosses a call. */
  sample(moment: Moment, out: Pose): void;
  readonly tickRate: number;
  /** Metres from the mesh's origin to its farthest corner. */
  readonly radius: number;
}

export interface Moment {
  seconds: number;
}

/** Metres per second. A slower change of pose is always taken to be travel. */
const SUSPECT_SPEED = 10;
const HALVINGS = 8;
/** The share of a tick's change that must come within an instant for it to be a jump. */
const JUMP_SHARE = 0.75;

const early = createPose();
const middle = createPose();
const late = createPose();
const moment: Moment = { seconds: 0 };
const change = { metres: 0 };

/** Sets `change` to the most that any corner can move between two poses. */
function measureChange(from: Pose, to: Pose, { radius }: Timeline): void {
  const x = to.position.x - from.position.x;
  const y = to.position.y - from.position.y;
  const z = to.position.z - from.position.z;
  const cosine = dotQuat(from.rotation, to.rotation);
  change.metres = Math.sqrt(x * x + y * y + z * z) + 2 * radius * Math.sqrt(Math.max(0, 1 - cosine * cosine));
}

/** Tells a path that wraps round from one that is merely fast: travel shrinks as its time is halved, and a jump does not. */
function isJump(timeline: Timeline, { from, to, tick }: Span): boolean {
  measureChange(from, to, timeline);
  const whole = change.metres;
  if (whole * timeline.tickRate < SUSPECT_SPEED) return false;
  copyPose(early, from);
  copyPose(late, to);
  for (let halving = 1, start = tick - 1; halving <= HALVINGS; halving++) {
    const half = start + 1 / (1 << halving);
    moment.seconds = half / timeline.tickRate;
    timeline.sample(moment, middle);
    measureChange(early, middle, timeline);
    const first = change.metres;
    measureChange(middle, late, timeline);
    const second = change.metres;
    if (Math.max(first, second) < JUMP_SHARE * whole) return false;
    copyPose(first > second ? late : early, middle);
    if (first <= second) start = half;
  }
  return true;
}

/** Fills `out` for a tick. `earlier`, which may be `out`, saves a sample if it is the span of the tick before. */
export function sampleSpan(out: Span, timeline: Timeline, tick: number, earlier: Span): void {
  moment.seconds = Math.max(0, tick - 1) / timeline.tickRate;
  if (tick > 0 && earlier.tick === tick - 1) copyPose(out.from, earlier.to);
  else timeline.sample(moment, out.from);
  moment.seconds = tick / timeline.tickRate;
  timeline.sample(moment, out.to);
  out.tick = tick;
  // Sweeping across a jump would plough through everyone in between.
  if (isJump(timeline, out)) copyPose(out.from, out.to);
}
