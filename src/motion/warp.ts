// Fits a clip to a mantle or a vault. The body goes the way that the move has proved clear, in place of the root's own,
// and the clip's time is bent so that its root gets to the top, and to the end, just as the body does.

import { type Node, TIME_ROUNDING } from "../animation/node.ts";
import type { Queue } from "../animation/queue.ts";
import { sampleRoot } from "../animation/root.ts";
import type { Timing } from "../character/features/timing.ts";

/** The timing of all the parts that play in a row with a node. With no rise in them, `crest` is 0. */
export interface Warp extends Timing {
  /** The seconds of those parts that come before this one. */
  readonly offset: number;
}

/** Metres. A root that moves up or down by less than this is level. */
const MIN_RISE = 0.05;
/** The share of its rise at which a root is on top. The rest is often a slow straightening up. */
const CREST_SHARE = 0.95;

/** Seconds of play from a node's start to a time of its clip. */
function measureSeconds({ from, to, rate }: Node, time: number): number {
  return rate === 0 ? 0 : (time - (rate < 0 ? to : from)) / rate;
}

/** A node's root at its ends and at each key between, in the order of play. Both numbers count from its start. */
function listHeights(node: Node): { seconds: number; height: number }[] {
  const { clip, from, to, rate } = node;
  const between = (clip.root ?? []).map(({ time }) => time).filter((time) => time > from && time < to);
  const times = [from, ...between, to];
  if (rate < 0) times.reverse();
  const base = sampleRoot(clip, times[0]).y;
  return times.map((time) => ({ seconds: measureSeconds(node, time), height: sampleRoot(clip, time).y - base }));
}

/** Whether a node's root goes up or down. */
export function isVertical(node: Node): boolean {
  return listHeights(node).some(({ height }) => Math.abs(height) > MIN_RISE);
}

/** A warp for each of some nodes that play in a row, or none. Unless it is `asked`, they get them if their root rises. */
export function planWarps(nodes: readonly Node[], asked?: boolean): Warp[] {
  const keys = [{ seconds: 0, height: 0 }];
  const offsets = nodes.map((node) => {
    const start = keys[keys.length - 1];
    for (const { seconds, height } of listHeights(node)) {
      keys.push({ seconds: start.seconds + seconds, height: start.height + height });
    }
    return start.seconds;
  });
  const duration = keys[keys.length - 1].seconds;
  const top = keys.reduce((most, { height }) => Math.max(most, height), 0);
  if (duration === 0 || !(asked ?? top > MIN_RISE)) return [];
  const crest = top > MIN_RISE ? (keys.find(({ height }) => height >= CREST_SHARE * top)?.seconds ?? 0) : 0;
  return offsets.map((offset) => ({ offset, crest, duration }));
}

function hasCrest({ crest, duration }: Timing): boolean {
  return crest > 0 && crest < duration;
}

/** The moment of one timing that matches some seconds of another. */
function match(seconds: number, from: Timing, to: Timing): number {
  if (!hasCrest(from) || !hasCrest(to)) return (seconds * to.duration) / from.duration;
  if (seconds < from.crest) return (seconds * to.crest) / from.crest;
  return to.crest + ((seconds - from.crest) * (to.duration - to.crest)) / (from.duration - from.crest);
}

/** The seconds by which to advance a queue that is playing `node`, for it to keep up with `seconds` of a move. */
export function warpSeconds(seconds: number, queue: Queue<number>, node: Node, warp: Warp, move: Timing): number {
  const isCycle = queue.links === 0;
  if (move.duration === 0 || (isCycle && queue.tailRate <= 0)) return seconds;
  const played = warp.offset + measureSeconds(node, queue.time);
  const wanted = match(match(played, warp, move) + seconds, move, warp);
  if (!isCycle) return wanted - played;
  // A cycle waits at its end, or the body would be shown setting off again.
  const last = warp.duration - (2 * TIME_ROUNDING) / Math.abs(node.rate);
  return Math.max(0, Math.min(wanted, last) - played) / queue.tailRate;
}
