// The sentences that the terminal and the report share.
import type { Vec3 } from "../../index.ts";
import type { Audit, Coverage } from "../audit.ts";
import { DEFAULT_BUDGET } from "../explore.ts";

const MIN_SHARE = 0.001;

function count(amount: number, noun: string): string {
  return `${amount.toLocaleString("en")} ${noun}${amount === 1 ? "" : "s"}`;
}

export function formatPosition({ x, y, z }: Vec3): string {
  return `(${[x, y, z].map((metres) => Number(metres.toFixed(2))).join(", ")})`;
}

export function describeCoverage({
  coverage: { complete, steps, seconds, area, share },
  spawns: [spawn],
}: Audit): string {
  const start = spawn.marked ? "" : `No spawn is marked, so one was chosen at ${formatPosition(spawn.position)}. `;
  const time = seconds >= 7200 ? count(Math.round(seconds / 3600), "hour") : count(Math.round(seconds / 60), "minute");
  const end = complete ? "Nothing was left to try." : "The budget ran out first.";
  const covered = `${area.toLocaleString("en")} m², ${Math.floor(100 * share)}% of the floor`;
  return `${start}Bots covered ${covered}, in ${count(steps, "step")} (${time} of play). ${end}`;
}

/** A guess, with room to spare, from the share of the floor that the steps so far have covered. */
function suggestBudget({ steps, share }: Coverage): number {
  return Math.max(DEFAULT_BUDGET, Number(((2 * steps) / Math.max(share, MIN_SHARE)).toPrecision(2)));
}

export function describeVerdict({ passed, findings, coverage }: Audit): string {
  const open = findings.filter(({ accepted }) => !accepted);
  const counts = ["error", "warning", "note"].map((noun) =>
    count(open.filter((it) => it.severity === noun).length, noun),
  );
  const accepted = findings.length > open.length ? `, and ${findings.length - open.length} accepted` : "";
  const tally = `${counts.join(", ")}${accepted}`;
  if (coverage.complete) return `${passed ? "Passed" : "Failed"}: ${tally}.`;
  const remedy = `Raise it, for example with --budget ${suggestBudget(coverage)}.`;
  return `Failed: the budget ran out before the level was covered. ${remedy} So far: ${tally}.`;
}
