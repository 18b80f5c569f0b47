import { scramble } from "../../base/random.ts";
import type { Vec3 } from "../../index.ts";
import type { Move } from "../bots/move.ts";

/** What is wrong. docs/check.md describes each kind. Later versions may add some. */
export type FindingKind =
  "leak" | "trap" | "unreachable" | "units" | "upAxis" | "buriedSpawn" | "missingPortal" | "flicker" | "nearMiss";

/** Findings of one severity are listed in this order. */
export const KIND_RANKS: Record<FindingKind, number> = {
  leak: 0,
  trap: 1,
  unreachable: 2,
  units: 3,
  upAxis: 4,
  buriedSpawn: 5,
  missingPortal: 6,
  flicker: 7,
  nearMiss: 8,
};

/** Only an error fails a check. */
export type Severity = "error" | "warning" | "note";

/** The gravest first. */
export const SEVERITIES: readonly Severity[] = ["error", "warning", "note"];

/** What a near miss measures, in metres. */
export interface Measurement {
  /** What is in the way. A gap and a ledge stop a jump, and the others a walk. */
  of: "step" | "doorway" | "ceiling" | "gap" | "ledge";
  /** The height of a step, ceiling or ledge, or the width of a doorway or gap. */
  size: number;
  /** How much it would have to change for the character to pass. */
  missedBy: number;
}

/** How large a fault is. */
export interface Size {
  /** What is measured. A span is from one end of an edge to the other, and a distance from the nearest place reached. */
  of: "width" | "height" | "depth" | "span" | "distance" | "area";
  /** In `unit`. */
  value: number;
  /** Square metres for an area. On a tile map, everything is counted in tiles. */
  unit: "m" | "m²" | "tiles";
}

/** The causes that only a tile map has. */
export type TileReason = "ledge" | "ice" | "conveyor" | "loop" | "fence" | "warp" | "layer" | "inWall" | "offMap";

/** A fault in a level or a tile map. */
export interface Finding {
  /** Names it in `--accept` and `--watch`. It lasts as long as its kind and position do. */
  id: string;
  /** What is wrong. */
  kind: FindingKind;
  /** How much it matters. */
  severity: Severity;
  /** The fault itself, in metres. On a tile map: its column, its row and the number of its layer. */
  position: Vec3;
  /** Only on a tile map: the same place, as the grid's functions take it. */
  tile?: { x: number; y: number; layer: string; map: string };
  /** The nearest named node, or null if there is none near. */
  node: string | null;
  /** For people. Its wording may change. */
  message: string;
  /** The way there from the first spawn, for people. */
  place: string;
  /** For a leak, a trap or what cannot be reached: the cause in one word. docs/check.md lists them. */
  reason?: "hole" | "gap" | "missingWall" | "lowWall" | "noFloor" | "height" | "wall" | "tight" | "budget" | TileReason;
  /** What in the level makes it so, for people. */
  cause: string;
  /** How large it is. */
  size: Size;
  /** What to change, for people. */
  remedy: string;
  /** Points spread over a fault that is larger than one spot, such as a stretch of edge. */
  extent: Vec3[];
  /** Whether the baseline lists it. */
  accepted: boolean;
  /** Only for a near miss. */
  measurement?: Measurement;
  /** Only for `units` and `upAxis`: the command-line flag that would mend it. */
  flag?: string;
  /** A bot showing it, for `surefoot/replay`. Replaying it needs the level. */
  capture?: string;
}

export interface Explanation extends Pick<Finding, "reason" | "cause" | "size" | "remedy"> {
  /** The nearest points on the two sides of a barrier. */
  sides?: { from: Vec3; to: Vec3 };
}

/** A finding before it is named, ranked and recorded. */
export interface Draft
  extends Explanation,
    Pick<Finding, "kind" | "severity" | "position" | "message" | "measurement" | "flag"> {
  node?: string;
  extent?: Vec3[];
  move?: Move;
}

/** Whether a finding fails the check. */
export function isFailure({ severity, accepted }: Finding): boolean {
  return severity === "error" && !accepted;
}

export function makeId(kind: string, { x, y, z }: Vec3): string {
  const hash = [x, y, z].reduce((sum, metres) => scramble(sum + Math.round(metres * 1000)), 0);
  return `${kind}-${(hash >>> 0).toString(16).padStart(8, "0")}`;
}

/** The gravest first, and then by kind. */
export function compareKinds(a: Pick<Finding, "kind" | "severity">, b: Pick<Finding, "kind" | "severity">): number {
  return SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) || KIND_RANKS[a.kind] - KIND_RANKS[b.kind];
}
