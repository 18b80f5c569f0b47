// How far in the past a peer can be showing remotes, and how far ahead it predicts, judged by the snapshots that it confirms and not by its word.
import { clamp } from "../../base/vector.ts";
import { catchUp } from "../wire/catch-up.ts";
import { JITTER_MEMORY, MAX_JITTER, MAX_SILENCE, REMOTE_DELAY } from "../wire/limits.ts";
import type { Host } from "./host.ts";
import type { Peer } from "./peer.ts";

/** The least and most ticks by which a peer's confirmations were behind the host, over one period. */
interface Ages {
  least: number;
  most: number;
  /** The least and most ticks by which its newest command was ahead of that confirmation. */
  leastLead: number;
  mostLead: number;
}

/** The present period and the one before, which together cover all the jitter that the client allows for. */
export interface LagMeter {
  present: Ages;
  former: Ages;
  /** The most ticks by which a stall can have left the drawing of its remotes behind. */
  arrears: number;
}

/** A player acts on the picture of the step before, and its client lets remotes fall a tick behind before it hurries. */
const SLACK = 2;

/** Seconds, a little over the longest round trip. */
const MAX_NOTICE = 6;
/** Seconds. One player's slow link makes the others wait no longer than this for a door. */
const MAX_SHARED_NOTICE = 0.5;

const createAges = (): Ages => ({ least: Infinity, most: -Infinity, leastLead: Infinity, mostLead: -Infinity });

export function createLagMeter(): LagMeter {
  return { present: createAges(), former: createAges(), arrears: 0 };
}

/** Call it on every tick. */
export function measureLag({ world, cadence }: Host, { lag, confirmed, commands }: Peer): void {
  if (confirmed < 0) return;
  if (world.tick % (JITTER_MEMORY * cadence.interval) === 0) {
    lag.former = lag.present;
    lag.present = createAges();
  }
  const { present, former } = lag;
  present.least = Math.min(present.least, world.tick - confirmed);
  present.most = Math.max(present.most, world.tick - confirmed);
  const overdue = world.tick - confirmed - Math.min(present.least, former.least) - REMOTE_DELAY * cadence.interval;
  lag.arrears = Math.max(overdue, lag.arrears > 0 ? catchUp(lag.arrears, world.tickRate) : 0);
  if (commands.newestTick < confirmed) return;
  present.leastLead = Math.min(present.leastLead, commands.newestTick - confirmed);
  present.mostLead = Math.max(present.mostLead, commands.newestTick - confirmed);
}

/** The oldest tick at which a client that has the snapshot of tick `newest` can be showing remotes. */
export function findOldestView(
  { world, cadence }: Host,
  { lag: { present, former, arrears } }: Peer,
  newest: number,
): number {
  const spread = Math.max(present.most, former.most) - Math.min(present.least, former.least);
  // Even on a steady link, a confirmation ages until the next snapshot's comes.
  const jitter = clamp(spread - (cadence.interval - 1), 0, MAX_JITTER * world.tickRate) + cadence.batch - 1;
  return newest - REMOTE_DELAY * cadence.interval - jitter - Math.floor(arrears) - SLACK;
}

/** The most ticks by which a peer predicts past its newest snapshot, leaving out stalls. */
function findLead({ world, cadence: { interval } }: Host, { lag: { present, former }, firstSent }: Peer): number {
  const least = Math.min(present.leastLead, former.leastLead);
  // It has yet to answer, so its round trip is this long at least.
  if (least === Infinity) return world.tick - firstSent + interval + SLACK;
  return Math.min(Math.max(present.mostLead, former.mostLead), least + interval + MAX_JITTER * world.tickRate);
}

/** The ticks from now that clients will have predicted by the time that the next snapshot reaches them. */
export function findNotice(host: Host): number {
  const { tick, tickRate } = host.world;
  const { interval, batch } = host.cadence;
  let [quickest, slowest] = [Infinity, -Infinity];
  for (const peer of host.peers) {
    if (!peer.isJoined || peer.firstSent < 0 || tick - peer.heardAt > MAX_SILENCE * tickRate) continue;
    const lead = Math.min(findLead(host, peer), MAX_NOTICE * tickRate);
    quickest = Math.min(quickest, lead);
    slowest = Math.max(slowest, lead);
  }
  if (slowest < 0) return 0;
  const lead = Math.max(quickest, Math.min(slowest, MAX_SHARED_NOTICE * tickRate));
  // A client is furthest ahead of a snapshot just before it has the next.
  return Math.ceil(lead) - (tick % interval) + batch - 1 + SLACK;
}
