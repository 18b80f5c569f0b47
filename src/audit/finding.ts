import type { Vec3 } from "../index.ts";
import type { Move } from "./move.ts";

/** Every kind of finding, the gravest first. */
export const FINDING_KINDS = [
  "leak",
  "trap",
  "unreachable",
  "units",
  "upAxis",
  "buriedSpawn",
  "missingPortal",
  "flicker",
  "nearMiss",
] as const;

export type FindingKind = (typeof FINDING_KINDS)[number];

/** Only an error fails a check. */
export type Severity = "error" | "warning" | "note";

/** What a near miss measures, in metres. */
export interface Measurement {
  of: "step" | "doorway" | "ceiling" | "gap" | "ledge";
  size: number;
  /** How much it would have to change for the character to pass. */
  missedBy: number;
}

export interface Finding {
  kind: FindingKind;
  severity: Severity;
  /** The fault itself, in metres. */
  position: Vec3;
  /** The nearest named node, or null if there is none near. */
  node: string | null;
  message: string;
  /** Points spread over a fault that is larger than one spot, such as a stretch of edge. */
  extent: Vec3[];
  /** Whether the baseline lists it. */
  accepted: boolean;
  measurement?: Measurement;
  /** The command-line flag that would mend it. */
  flag?: string;
  /** A bot showing it, for `surefoot/replay`. Replaying it needs the level. */
  capture?: string;
}

/** A finding before it is named, ranked and recorded. */
export interface Draft extends Omit<Finding, "node" | "extent" | "accepted" | "capture"> {
  node?: string;
  extent?: Vec3[];
  move?: Move;
}

/** Whether a finding fails the check. */
export function isFailure({ severity, accepted }: Finding): boolean {
  return severity === "error" && !accepted;
}
