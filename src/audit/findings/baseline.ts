// Which findings a baseline accepts: those that were there, and have not grown, moved or multiplied.
import { checkVec3 } from "../../base/check.ts";
import { distance, type Vec3 } from "../../base/vector.ts";
import { createSquares, listNear, measureSpan, type Placed, thin, toPlaced } from "../points.ts";
import { type Finding, SEVERITIES } from "./finding.ts";
import { MAX_HOLE } from "./leaks.ts";

/** A finding to accept. The more of its fields are given, the more exactly it is told from a new one. */
export interface BaselineEntry
  extends Pick<Finding, "kind" | "position">,
    Partial<Pick<Finding, "severity" | "node" | "message" | "extent">> {}

/** An entry, ready to be compared. */
interface Known extends BaselineEntry {
  extent: Vec3[];
  /** Whether a point is where the entry is. */
  covers(point: Vec3): boolean;
}

/** With another seed, or an edit elsewhere in the level, a fault's point may be anywhere in the same square. */
const DRIFT = Math.SQRT2;
/** The share by which the size in a message may change for the same reasons, besides its rounding. */
const SIZE_DRIFT = 0.05;
/** An extent of more points than this may be stored thinned, to keep it short. */
const LONG_EXTENT = 200;
/** Rounding to millimetres moves a few points into the next cube. */
const UNMERGED_SHARE = 0.95;

/** Metres across the cubes in each of which an extent has one point. */
function measureGrain(points: readonly Placed[], size: number): number {
  const coarser = size * Math.SQRT2;
  const isCoarser = points.length > LONG_EXTENT && thin(points, coarser).length > UNMERGED_SHARE * points.length;
  return isCoarser ? measureGrain(points, coarser) : size;
}

function prepare(entry: BaselineEntry, spacing: number): Known {
  const { position, extent = [] } = entry;
  const reach = DRIFT * measureGrain(toPlaced(extent), spacing);
  const squares = createSquares(reach, toPlaced([position, ...extent]));
  return { ...entry, extent, covers: (point) => listNear(squares, point, reach, reach).length > 0 };
}

/** The span of a leak or the area of a trap or floor, which is all the size that an entry with no extent gives. */
function readSize(message = ""): number | undefined {
  if (message.endsWith("out of the world here.")) return MAX_HOLE;
  const size = message.match(/(?:spans|about) (\d+) m/)?.[1];
  return size === undefined ? undefined : Number(size);
}

function isAsGrave({ kind, severity = "error", message }: Known, finding: Finding): boolean {
  if (kind !== finding.kind) return false;
  // A stored baseline may have any buried spawn as a warning. Its message tells whether it is buried as it was.
  if (kind === "buriedSpawn" && message === finding.message) return true;
  return SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(finding.severity);
}

/** For an entry with no extent. The pin of a long edge may move along it when the level is edited. */
function matchesPin(entry: Known, { position, extent, message }: Finding): boolean {
  const [before, size = Infinity] = [entry.message, message].map(readSize);
  if (before === undefined && entry.covers(position)) return true;
  return size <= Math.ceil((before ?? MAX_HOLE) * (1 + SIZE_DRIFT)) && [position, ...extent].some(entry.covers);
}

/** Whether a finding lies within the entries' extents, and is no wider than those that it lies on. */
function liesWithin(entries: readonly Known[], { position, extent }: Finding, spacing: number): boolean {
  const points = extent.length > 0 ? extent : [position];
  const under = entries.filter((entry) => points.some(entry.covers));
  if (!points.every((point) => under.some((entry) => entry.covers(point)))) return false;
  const before = under.flatMap((entry) => entry.extent);
  return before.length > LONG_EXTENT || measureSpan(toPlaced(points)) <= measureSpan(toPlaced(before)) + spacing;
}

/** Throws unless it is a list of findings. */
export function checkBaseline(baseline: readonly BaselineEntry[], caller = "auditLevel"): void {
  if (!Array.isArray(baseline))
    throw new TypeError(`${caller}: baseline must be a list. Pass an audit's \`findings\`.`);
  for (const [i, entry] of baseline.entries()) checkVec3(`${caller}: baseline[${i}].position`, entry?.position);
}

/** Sets `accepted` on the findings that the baseline has. `spacing` is the bots'. */
export function markAccepted(findings: readonly Finding[], baseline: readonly BaselineEntry[], spacing: number): void {
  const entries = baseline.map((entry) => prepare(entry, spacing));
  // Mending part of an edge leaves shorter ones, so a leak's extent may accept several findings.
  const edges = entries.filter(({ kind, extent }) => kind === "leak" && extent.length > 0);
  for (const finding of findings) finding.accepted = finding.kind === "leak" && liesWithin(edges, finding, spacing);

  // Any other entry accepts one. The nearest pairs go first, so that a new finding cannot take an old one's entry.
  const unused = new Set(entries.filter((entry) => !edges.includes(entry)));
  const matches = (entry: Known, finding: Finding): boolean =>
    isAsGrave(entry, finding) &&
    (entry.extent.length > 0 ? liesWithin([entry], finding, spacing) : matchesPin(entry, finding));
  const pairs = [...unused].flatMap((entry) =>
    findings
      .filter((finding) => matches(entry, finding))
      .map((finding) => ({ entry, finding, apart: distance(entry.position, finding.position) })),
  );
  for (const { entry, finding } of pairs.sort((a, b) => a.apart - b.apart)) finding.accepted ||= unused.delete(entry);
}
