// Asks the garbage collector what is still held.
import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

setFlagsFromString("--expose-gc");
const gc: () => void = runInNewContext("gc");

/** Collects garbage, and returns the megabytes that are still held, typed arrays included. */
export async function collectGarbage(): Promise<number> {
  // A weak reference holds its target until the task that used it ends, and buffers are freed a collection late.
  for (let round = 0; round < 3; round++) {
    await setImmediate();
    gc();
  }
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 2 ** 20;
}

/** Calls `make`, drops what it returns, and lists the keys of the objects that something still holds. */
export async function listSurvivors(make: () => Record<string, object>): Promise<string[]> {
  const watch = (): [string, WeakRef<object>][] => Object.entries(make()).map(([key, it]) => [key, new WeakRef(it)]);
  const watched = watch();
  await collectGarbage();
  return watched.filter(([, reference]) => reference.deref()).map(([key]) => key);
}
