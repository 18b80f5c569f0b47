// Keeps the capture of the best run in the browser. The run's time is the capture's length.
import { gunzipSync, gzipSync, strFromU8, strToU8 } from "fflate";
import { addLevel, createWorld, type LevelContents } from "surefoot";
import { type Capture, createReplay, fingerprintLevel, loadCapture } from "surefoot/replay";

const KEY = "surefoot best run";

export function measureRun({ firstTick, lastTick, tickRate }: Capture): number {
  return (lastTick - firstTick) / tickRate;
}

/** Returns false if the browser has no room for it, or forbids storage. */
export function storeBest(text: string): boolean {
  try {
    localStorage.setItem(KEY, strFromU8(gzipSync(strToU8(text)), true));
    return true;
  } catch {
    return false;
  }
}

export function forgetBest(): void {
  localStorage.removeItem(KEY);
}

/** Null if there is none that can be read, or if it was run on a course that has changed since. */
export function loadBest(level: LevelContents): Capture | null {
  const course = createWorld();
  addLevel(course, level);
  try {
    const stored = localStorage.getItem(KEY);
    const capture = stored === null ? null : loadCapture(gunzipSync(strToU8(stored, true)));
    return capture && fingerprintLevel(createReplay(capture).world) === fingerprintLevel(course) ? capture : null;
  } catch {
    return null;
  }
}
