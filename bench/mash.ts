// Bots with every move press buttons at random in the shared levels. Prints their faults, and how often they met each mode.

import { mashThrough } from "../testing/mash.ts";
import { EVERY_MODE } from "../testing/masher.ts";
import { loadSharedLevel, SHARED_LEVELS } from "../testing/roam-levels.ts";
import { readSoakCommand } from "./soak.ts";

const { levels, show, options } = readSoakCommand("mash", SHARED_LEVELS);

const table: Record<string, Record<string, number>> = {};
for (const level of levels) {
  const { steps, faults, modes } = mashThrough(await loadSharedLevel(level), options);
  for (const fault of faults.slice(0, show)) console.log(level.file, fault);
  table[level.file] = {
    steps,
    faults: faults.length,
    ...Object.fromEntries(EVERY_MODE.map((mode) => [mode, modes[mode] ?? 0])),
  };
  if (faults.length > 0 || EVERY_MODE.some((mode) => !modes[mode])) process.exitCode = 1;
}
console.table(table);
