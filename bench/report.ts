import { geometricMean } from "./meters.ts";
import type { Report, Target } from "./suite.ts";

const FIGURE = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

/** Whether a figure is within its target. NaN, from a broken measurement, is not. */
export function isMet({ value, atMost }: Target): boolean {
  return value <= atMost;
}

/** One row for each driver: its microseconds a step in each scene, their geometric mean, and that over Jolt's. */
export function compareWithJolt(runs: { driver: string; scene: string; micros: number }[]): Report["rows"] {
  const runsOf = (driver: string): typeof runs => runs.filter((run) => run.driver === driver);
  const meanOf = (driver: string): number => geometricMean(runsOf(driver).map(({ micros }) => micros));
  return [...new Set(runs.map(({ driver }) => driver))].map((driver) => ({
    driver,
    ...Object.fromEntries(runsOf(driver).map(({ scene, micros }) => [scene, micros])),
    "mean µs": meanOf(driver),
    "× Jolt": meanOf(driver) / meanOf("jolt"),
  }));
}

/** A Markdown table whose headings are the rows' keys. */
export function formatTable(rows: Report["rows"]): string {
  const headings = [...new Set(rows.flatMap(Object.keys))];
  const cells = rows.map((row) => headings.map((heading) => formatCell(row[heading] ?? "")));
  const widths = headings.map((heading, column) => Math.max(heading.length, ...cells.map((row) => row[column].length)));
  return [headings, widths.map((width) => "-".repeat(width)), ...cells]
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`)
    .join("\n");
}

export function formatTargets(targets: Target[]): string {
  return formatTable(
    targets.map((target) => ({
      figure: target.name,
      measured: `${formatCell(target.value)} ${target.unit}`,
      "at most": `${formatCell(target.atMost)} ${target.unit}`,
      target: isMet(target) ? "met" : "MISSED",
    })),
  );
}

export function formatCell(cell: string | number): string {
  if (typeof cell === "string") return cell;
  return Number.isInteger(cell) ? cell.toLocaleString("en") : FIGURE.format(cell);
}
