// Turns a pose that is a function of time into the span of one tick.

import { measureTurn } from "../../character/movers.ts";
import { copyPose, createPose, type Pose } from "../../math/pose.ts";
import { distance } from "../../math/vector.ts";
import type { Span } from "./motion.ts";

export interface Timeline {
  /** Writes the whole pose. */
  sample(seconds: number, out: Pose): void;
  readonly tickRate: number;
  /** Metres from the mesh's origin to its farthest corner. */
  readonly radius: number;
}

/** Metres per second. A slower change of pose is always taken to be travel. */
const SUSPECT_SPEED = 10;
const HALVINGS = 8;
/** The share of a tick's change that must come within an instant for it to be a jump. */
const JUMP_SHARE = 0.75;

const early = createPose();
const middle = createPose();
const late = createPose();

function measureChange(from: Pose, to: Pose, { radius }: Timeline): number {
  return distance(from.position, to.position) + measureTurn(from, to, radius);
}

/** Tells a path that wraps round from one that is merely fast: travel shrinks as its time is halved, and a jump does not. */
function isJump(timeline: Timeline, { from, to, tick }: Span): boolean {
  const whole = measureChange(from, to, timeline);
  if (whole * timeline.tickRate < SUSPECT_SPEED) return false;
  copyPose(early, from);
  copyPose(late, to);
  for (let halving = 1, start = tick - 1; halving <= HALVINGS; halving++) {
    const half = start + 1 / (1 << halving);
    timeline.sample(half / timeline.tickRate, middle);
    const first = measureChange(early, middle, timeline);
    const second = measureChange(middle, late, timeline);
    if (Math.max(first, second) < JUMP_SHARE * whole) return false;
    copyPose(first > second ? late : early, middle);
    if (first <= second) start = half;
  }
  return true;
}

/** Fills `out` for a tick. `earlier`, which may be `out`, saves a sample if it is the span of the tick before. */
export function sampleSpan(out: Span, timeline: Timeline, tick: number, earlier: Span): void {
  if (tick > 0 && earlier.tick === tick - 1) copyPose(out.from, earlier.to);
  else timeline.sample(Math.max(0, tick - 1) / timeline.tickRate, out.from);
  timeline.sample(tick / timeline.tickRate, out.to);
  out.tick = tick;
  // Sweeping across a jump would plough through everyone in between.
  if (isJump(timeline, out)) copyPose(out.from, out.to);
}
