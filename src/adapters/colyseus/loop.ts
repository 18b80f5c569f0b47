// A room's own timer. Colyseus's timestep is left for the game, and its clock counts only whole milliseconds.

import type { Host } from "../../net/index.ts";
import { MAX_FRAME } from "../../world/clock.ts";

export interface Loop {
  /** Tells the host how many ticks are waiting for the rest of their batch, so that it can time a message. */
  noteOverdue(): void;
  stop(): void;
}

/** Milliseconds. */
const MAX_STALL = 1000 * MAX_FRAME;
/** Milliseconds by which Node may fire a timer early. */
const EARLY = 1;

/**
 * Calls `runTick` in step with real time. Waking costs more than stepping, so the ticks of one batch of inputs all run
 * when the last is due. Where snapshots fall at the end of a batch that delays nothing, as nobody sees the ticks between.
 */
export function startLoop(host: Host, runTick: () => void): Loop {
  const { world, cadence } = host;
  const burst = cadence.interval % cadence.batch === 0 ? cadence.batch : 1;
  if (burst > 1) cadence.headStart = 0;
  const tickLength = 1000 / world.tickRate;
  /** When the last tick that ran was due. */
  let reached = performance.now();
  let isStopped = false;
  let timer: NodeJS.Timeout;

  const findDueTime = (): number => reached + (burst - (world.tick % burst)) * tickLength;

  function run(): void {
    const now = performance.now();
    reached += Math.max(0, now - findDueTime() - MAX_STALL);
    try {
      while (!isStopped && findDueTime() <= now + EARLY) {
        reached += tickLength;
        runTick();
      }
    } finally {
      if (!isStopped) sleep();
    }
  }

  function wake(): void {
    // Timers come before sockets, where the inputs that arrived during a stall are waiting.
    if (performance.now() - findDueTime() > tickLength) setImmediate(run);
    else run();
  }

  function sleep(): void {
    timer = setTimeout(wake, Math.max(1, Math.ceil(findDueTime() - performance.now())));
  }

  sleep();
  return {
    noteOverdue(): void {
      host.overdue = Math.max(0, Math.floor((performance.now() - reached) / tickLength));
    },
    stop(): void {
      isStopped = true;
      clearTimeout(timer);
    },
  };
}
