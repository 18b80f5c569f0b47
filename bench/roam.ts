// Roams the shared levels, a planet and a ring with bots and prints each kind of fault with the ticks that led to it.

import { describeFault, roam } from "../testing/roam.ts";
import { FAULT_KINDS } from "../testing/roam-faults.ts";
import { loadSharedLevel, SHARED_LEVELS } from "../testing/roam-levels.ts";
import { ROUND_LEVELS } from "../testing/round-levels.ts";
import { readSoakCommand } from "./soak.ts";

const all = [
  ...SHARED_LEVELS.map((level) => ({ file: level.file, load: () => loadSharedLevel(level) })),
  ...Object.entries(ROUND_LEVELS).map(([file, load]) => ({ file, load })),
];
const { levels, show, options } = readSoakCommand("roam", all);

const table: Record<string, Record<string, number>> = {};
for (const level of levels) {
  const start = performance.now();
  const report = roam(await level.load(), options);
  const row: Record<string, number> = {
    steps: report.steps,
    seconds: Math.round((performance.now() - start) / 1000),
    km: Math.round(report.metres / 1000),
    "% grounded": Math.round((100 * report.groundedSteps) / report.steps),
    pits: report.pits,
    falls: report.falls,
  };
  for (const kind of FAULT_KINDS) {
    const faults = report.faults.filter((fault) => fault.kind === kind);
    for (const fault of faults.slice(0, show)) console.log(`${level.file}: ${describeFault(fault)}`);
    row[kind] = faults.length;
  }
  table[level.file] = row;
  if (report.faults.length > 0) process.exitCode = 1;
}
console.table(table);
