// When a peer is to show each sample of a remote. One whose samples are rare is shown later than the rest, so that its
// next is always there to move towards. The host sets the times, and so knows what to rewind to.
import { clamp } from "../../base/vector.ts";
import { isSameFrame } from "../wire/frame.ts";
import { findSampleIndex, isSameSample, type Sample, UNITS } from "../wire/sample.ts";

export interface TimedSample {
  readonly sample: Sample;
  /** When it is to be shown. */
  readonly tick: number;
  /** The snapshot whose entry it ends, or -1. Only such a sample can be a baseline. */
  readonly snapshot: number;
  /** The remote stands still until this one, which is repeated as a key is. */
  readonly isPause: boolean;
}

export interface Timeline {
  /** What has been sent, in order of tick. */
  readonly sent: TimedSample[];
  /** The newest sample that was like the last sent, while the remote is left out for being still. */
  still: Sample | null;
}

/** How late a remote should be shown, in ticks. */
export interface Delay {
  readonly interval: number;
  readonly wanted: number;
}

/** Ticks by which a delay may change in a tick. Unless the remote has come near, it is in less of a hurry to shrink. */
const WARP = 1 / 3;
const GENTLE_WARP = 1 / 5;
/** The share by which a delay may be off before it is changed, or every flicker of the load would show. */
const SLACK = 1 / 4;
/** The newest keys that one entry brings. */
const MAX_KEYS = 24;
/** Units by which a straight line between two samples may miss the path, before one between them is sent too. */
const MAX_SAG = 0.25 * UNITS;

function time(sample: Sample, delay: number, snapshot = -1, isPause = false): TimedSample {
  return { sample, tick: sample.tick + delay, snapshot, isPause };
}

/** Whether the snapshot `heard` showed the remote at rest, and nothing has happened to it since. */
export function isAtRest({ sent, still }: Timeline, samples: readonly Sample[], heard: number): boolean {
  if (sent.length < 2) return false;
  const { sample: last } = sent[sent.length - 1];
  for (let i = samples.length - 1; i >= 0 && samples[i].tick > (still ?? last).tick; i--)
    if (samples[i].isKey || !isSameSample(samples[i], last)) return false;
  // It takes two that are alike to tell a client that the speed is zero.
  for (let i = sent.length - 2; i >= 0 && isSameSample(sent[i].sample, last); i--)
    if (sent[i + 1].snapshot === heard) return true;
  return false;
}

/** The sample half way between two, if a straight line misses it, as it does the top of a jump. */
function findBend(samples: readonly Sample[], from: Sample, to: Sample): Sample | null {
  const middle = samples[findSampleIndex(samples, (from.tick + to.tick + 1) / 2)];
  if (!middle || middle.tick <= from.tick || middle.tick >= to.tick || !isSameFrame(from, to)) return null;
  const share = (middle.tick - from.tick) / (to.tick - from.tick);
  const x = from.x + (to.x - from.x) * share - middle.x;
  const y = from.y + (to.y - from.y) * share - middle.y;
  const z = from.z + (to.z - from.z) * share - middle.z;
  return x * x + y * y + z * z > MAX_SAG * MAX_SAG ? middle : null;
}

/** The keys after `from`, the bends between them, and the newest sample. */
function listPath(samples: readonly Sample[], from: Sample): Sample[] {
  const path: Sample[] = [];
  const last = samples.length - 1;
  for (let i = findSampleIndex(samples, from.tick) + 1, before = from; i <= last; i++) {
    if (i < last && !samples[i].isKey) continue;
    const bend = findBend(samples, before, samples[i]);
    if (bend) path.push(bend);
    before = samples[i];
    path.push(before);
  }
  return path.length > MAX_KEYS ? path.slice(-MAX_KEYS) : path;
}

/** The delay after `ticks` more of play. */
function warp(delay: number, { wanted, interval }: Delay, ticks: number): number {
  if (wanted > 0 && Math.abs(wanted - delay) <= Math.max(interval / 2, SLACK * wanted)) return delay;
  return delay + Math.trunc(clamp(wanted - delay, -(wanted > 0 ? GENTLE_WARP : WARP) * ticks, WARP * ticks));
}

/** Whether so few ticks have passed that a delay could not shrink, as it is a whole number of them. */
export function isTooSoon({ sent }: Timeline, now: number): boolean {
  const last = sent.at(-1);
  return last !== undefined && last.tick > last.sample.tick && WARP * (now - last.sample.tick) < 1;
}

/** What to add to a timeline in the snapshot of the newest of `samples`. It changes nothing. */
export function planSamples({ sent, still }: Timeline, samples: readonly Sample[], goal: Delay): TimedSample[] {
  const newest = samples[samples.length - 1];
  const now = newest.tick;
  const last = sent.at(-1);
  if (!last) return [time(newest, goal.wanted, now)];
  const from = still ?? last.sample;
  const planned: TimedSample[] = [];
  const least = last.tick - from.tick;
  // After a rest any delay will do.
  let delay = Math.max(least, still ? goal.wanted : 0);
  if (delay > least) planned.push(time(from, delay, -1, true));
  const path = listPath(samples, from);
  for (let i = 0; i < path.length - 1; i++) planned.push(time(path[i], delay));
  delay = warp(delay, goal, now - (path.at(-2) ?? from).tick);
  planned.push(time(newest, delay, now));
  return planned;
}

/** Keeps what was planned, and forgets what was shown before `oldest`. */
export function extendTimeline(timeline: Timeline, planned: readonly TimedSample[], oldest: number): void {
  const { sent } = timeline;
  for (const it of planned) sent.push(it);
  while (sent.length > 2 && sent[1].tick < oldest) sent.shift();
  timeline.still = null;
}
