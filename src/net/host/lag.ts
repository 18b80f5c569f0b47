// How far in the past a peer can be showing remotes, judged by the snapshots that it confirms and not by its word.
import { clamp } from "../../base/vector.ts";
import { JITTER_MEMORY, MAX_JITTER, REMOTE_DELAY } from "../wire/limits.ts";
import type { Host } from "./host.ts";
import type { Peer } from "./peer.ts";

/** The least and most ticks by which a peer's confirmations were behind the host, over one period. */
interface Ages {
  least: number;
  most: number;
}

/** The present period and the one before, which together cover all the jitter that the client allows for. */
export interface LagMeter {
  present: Ages;
  former: Ages;
}

/** A player acts on the picture of the step before, and its client lets remotes fall a tick behind before it hurries. */
const SLACK = 2;

const createAges = (): Ages => ({ least: Infinity, most: -Infinity });

export function createLagMeter(): LagMeter {
  return { present: createAges(), former: createAges() };
}

/** Call it on every tick. */
export function measureLag({ world, cadence }: Host, { lag, confirmed }: Peer): void {
  if (confirmed < 0) return;
  if (world.tick % (JITTER_MEMORY * cadence.interval) === 0) {
    lag.former = lag.present;
    lag.present = createAges();
  }
  const { present } = lag;
  present.least = Math.min(present.least, world.tick - confirmed);
  present.most = Math.max(present.most, world.tick - confirmed);
}

/** The oldest tick at which a client that has the snapshot of tick `newest` can be showing remotes. */
export function findOldestView({ world, cadence }: Host, { lag: { present, former } }: Peer, newest: number): number {
  const spread = Math.max(present.most, former.most) - Math.min(present.least, former.least);
  // Even on a steady link, a confirmation ages until the next snapshot's comes.
  const jitter = clamp(spread - (cadence.interval - 1), 0, MAX_JITTER * world.tickRate) + cadence.batch - 1;
  return newest - REMOTE_DELAY * cadence.interval - jitter - SLACK;
}
