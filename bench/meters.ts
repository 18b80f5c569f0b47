import { setTimeout } from "node:timers/promises";
import { getHeapStatistics } from "node:v8";
import type { Options } from "./suite.ts";

export const MEGABYTE = 1024 * 1024;
const SPELL_MICROS = 25_000;
const SPELLS = { quick: 5, full: 25 };

/** Microseconds of CPU that `work` takes, on all threads. Other programs disturb this less than they do a clock. */
export function measureCpu(work: () => void): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return user + system;
}

/** Microseconds of CPU for one call of each of `works`. They take turns, so that the machine's load falls on all. */
export function measureInTurns(works: (() => void)[], { quick }: Pick<Options, "quick">): number[] {
  const measureSpell = (work: () => void): number => {
    let [calls, spent] = [0, 0];
    for (let batch = 1; spent < SPELL_MICROS; calls += batch, batch *= 2) {
      spent += measureCpu(() => {
        for (let call = 0; call < batch; call++) work();
      });
    }
    return spent / calls;
  };
  const count = SPELLS[quick ? "quick" : "full"];
  // The first half warms the compiler up.
  const rounds = Array.from({ length: 2 * count }, () => works.map(measureSpell)).slice(count);
  return works.map((_, i) => median(rounds.map((round) => round[i])));
}

/** Bytes alive on the JavaScript heap, in array buffers and in WebAssembly memory. */
export async function measureLiveBytes(): Promise<number> {
  if (!globalThis.gc) throw new Error("measureLiveBytes needs the collector: call it through measureFresh.");
  // Array buffers are released some time after the collection that finds them dead.
  for (let round = 0; round < 3; round++) {
    globalThis.gc();
    await setTimeout(5);
  }
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

/** Bytes that one short call of `work` puts on the heap, or undefined if a collection spoiled the reading. */
export function measureAllocation(work: () => void): number | undefined {
  // Reading the heap's size allocates too. Two like readings around the real one tell how much.
  // They share one call, or the compiler might inline some and not others.
  const [before, growth, after] = [doNothing, work, doNothing].map(measureGrowth);
  return before === after && growth >= before ? growth - before : undefined;
}

function measureGrowth(work: () => void): number {
  const before = getHeapStatistics().used_heap_size;
  work();
  return getHeapStatistics().used_heap_size - before;
}

function doNothing(): void {}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

export function geometricMean(values: number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}
