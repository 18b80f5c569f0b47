// Clock sync without a clock. The client counts its own steps, and measures how the host's ticks lie against them.
import { JITTER_MEMORY, MAX_JITTER } from "../wire/limits.ts";

/** How late messages are, in ticks, counted from an arbitrary origin. */
export interface Lateness {
  /** The latest measurements, newest last. */
  readonly seen: number[];
  /** The least of late. */
  best: number;
  /** What to allow for: the most of late, leaving out stalls. */
  usual: number;
}

export interface Timing {
  /** Steps that the client has run, and those that it missed while it was stalled. */
  steps: number;
  /** The host's tick less the step of the newest input that it had then. */
  readonly up: Lateness;
  /** The step at which a snapshot came less its tick. */
  readonly down: Lateness;
  /** The newest step that the host has echoed. */
  echo: number;
  /** The step at which the newest snapshot came. */
  heardAt: number;
  /** The step at which a snapshot was last found to be missing. */
  lostAt: number;
}

/** What a snapshot says of time. */
export interface Beat {
  readonly tick: number;
  /** The newest of the client's steps that the host had heard of, and the ticks for which it then held that. */
  readonly echo: number;
  readonly held: number;
}

/** Measurements after which a lasting rise is believed. */
const RECENT = 8;
/** Seconds. A snapshot that is this much earlier than others shows that the client itself stood still. */
const MIN_STALL = 0.1;

export function createTiming(steps: number): Timing {
  return {
    steps,
    up: { seen: [], best: 0, usual: 0 },
    down: { seen: [], best: 0, usual: 0 },
    echo: -1,
    heardAt: steps,
    lostAt: -Infinity,
  };
}

function measure(lateness: Lateness, ticks: number, tickRate: number): void {
  const { seen } = lateness;
  if (seen.push(ticks) > JITTER_MEMORY) seen.shift();
  let best = ticks;
  for (let i = Math.max(0, seen.length - RECENT); i < seen.length; i++) best = Math.min(best, seen[i]);
  let usual = best;
  for (let i = 0; i < seen.length; i++) if (seen[i] <= best + MAX_JITTER * tickRate) usual = Math.max(usual, seen[i]);
  lateness.best = best;
  lateness.usual = usual;
}

/** The mean of the latest measurements, leaving out stalls. */
function findTypical({ seen, usual }: Lateness): number {
  let sum = 0;
  let count = 0;
  for (let i = Math.max(0, seen.length - RECENT); i < seen.length; i++) {
    if (seen[i] > usual) continue;
    sum += seen[i];
    count++;
  }
  return sum / count;
}

/** Ticks that a message and its answer take, once a snapshot has been noted. */
export function findRoundTrip({ up, down }: Timing): number {
  return Math.max(0, Math.round(findTypical(up) + findTypical(down)) - 1);
}

/** Learns from the newest snapshot of a step. */
export function noteSnapshot(timing: Timing, { tick, echo, held }: Beat, tickRate: number): void {
  const { up, down } = timing;
  const missed = down.seen.length > 0 ? down.best - (timing.steps - tick) : 0;
  const hasStalled = missed > Math.max(1, MIN_STALL * tickRate);
  if (hasStalled) timing.steps += missed;
  measure(down, timing.steps - tick, tickRate);
  // An echo that has not moved tells only of a silence.
  if (up.seen.length === 0 || (echo > timing.echo && !hasStalled)) measure(up, tick - echo - held, tickRate);
  timing.echo = Math.max(timing.echo, echo);
  timing.heardAt = timing.steps;
}

/** How many ticks to run in this step, to bring a timeline at `tick` towards `target`. */
export function findPace({ steps }: Timing, tick: number, target: number, tickRate: number): number {
  const behind = target - tick - 1;
  const far = Math.ceil(MIN_STALL * tickRate);
  if (behind > far) return behind + 1;
  if (behind > 0) return steps % 2 === 0 ? 2 : 1;
  if (behind < -far) return 0;
  // A tick of slack saves a change of pace at every flicker of the jitter.
  return behind < -1 && steps % 8 === 0 ? 0 : 1;
}
