// The sentences that the terminal and the report share.
import type { Vec3 } from "../../index.ts";
import type { AuditResult, Coverage } from "../audit.ts";
import { DEFAULT_BUDGET } from "../explore.ts";
import type { Finding } from "../findings/finding.ts";

const MIN_SHARE = 0.001;

export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString("en")} ${noun}${amount === 1 ? "" : "s"}`;
}

export function formatPosition({ x, y, z }: Vec3): string {
  return `(${[x, y, z].map((metres) => Number(metres.toFixed(2))).join(", ")})`;
}

export function describePosition({ position, tile }: Finding): string {
  return tile
    ? `(${tile.x}, ${tile.y})${position.z > 0 ? ` on ${tile.layer} of ${tile.map}` : ""}`
    : formatPosition(position);
}

const KINDS: Record<Finding["kind"], string> = {
  leak: "Leak",
  trap: "Trap",
  unreachable: "Unreachable",
  units: "Units",
  upAxis: "Up axis",
  buriedSpawn: "Buried spawn",
  missingPortal: "Missing portal",
  flicker: "Flicker",
  nearMiss: "Near miss",
};
const REASONS: Record<NonNullable<Finding["reason"]>, string> = {
  hole: "hole",
  gap: "gap",
  missingWall: "missing wall",
  lowWall: "low wall",
  noFloor: "no floor",
  height: "too high",
  wall: "walled off",
  tight: "tight way",
  budget: "not explored",
  ledge: "ledge",
  ice: "ice",
  conveyor: "conveyor",
  loop: "endless loop",
  fence: "closed side",
  warp: "warp",
  layer: "other layer",
  inWall: "in a wall",
  offMap: "off the map",
};

export function describeKind({ kind, reason, measurement }: Finding): string {
  const detail = reason ? REASONS[reason] : measurement?.of;
  return detail ? `${KINDS[kind]}: ${detail}` : KINDS[kind];
}

export function describeSize({ size: { of, value, unit } }: Finding): string {
  return `${of} ${unit === "tiles" ? count(value, "tile") : `${value.toLocaleString("en")} ${unit}`}`;
}

export function describePlace({ node, place }: Finding): string {
  return node ? `near ${node}, ${place}` : place;
}

export function describeCoverage({
  coverage: { complete, steps, seconds, area, share, skippedStunts },
  spawns: [spawn],
}: AuditResult): string {
  const start = spawn.marked ? "" : `No spawn is marked, so one was chosen at ${formatPosition(spawn.position)}. `;
  const time = seconds >= 7200 ? count(Math.round(seconds / 3600), "hour") : count(Math.round(seconds / 60), "minute");
  const rest =
    skippedStunts > 0
      ? `To save steps, ${count(skippedStunts, "stunt")} at unreached floors went untried.`
      : "Nothing was left to try.";
  const end = complete ? rest : "The budget ran out first.";
  const covered = `${area.toLocaleString("en")} m², ${Math.floor(100 * share)}% of the floor`;
  return `${start}Bots covered ${covered}, in ${count(steps, "step")} (${time} of play). ${end}`;
}

/** A guess, with room to spare, from the share of the floor that the steps so far have covered. */
function suggestBudget({ steps, share }: Coverage): number {
  return Math.max(DEFAULT_BUDGET, Number(((2 * steps) / Math.max(share, MIN_SHARE)).toPrecision(2)));
}

export function describeVerdict({ passed, findings, coverage }: AuditResult): string {
  const open = findings.filter(({ accepted }) => !accepted);
  const counts = ["error", "warning", "note"].map((noun) =>
    count(open.filter((it) => it.severity === noun).length, noun),
  );
  const accepted = findings.length > open.length ? `, and ${findings.length - open.length} accepted` : "";
  const tally = `${counts.join(", ")}${accepted}`;
  const flag = open.find((it) => it.flag)?.flag;
  const doubt = flag ? ` The level seems to need ${flag}, and the other findings may come from that.` : "";
  if (coverage.complete) return `${passed ? "Passed" : "Failed"}: ${tally}.${doubt}`;
  const remedy = `${flag ? `Try ${flag} first, or raise` : "Raise"} it, for example with --budget ${suggestBudget(coverage)}.`;
  return `Failed: the budget ran out before the level was covered. ${remedy} So far: ${tally}.`;
}
