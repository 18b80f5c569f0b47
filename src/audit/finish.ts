// Turns drafts into findings: named, ranked, recorded and compared with the baseline.
import { findMeshPart, overlapSphere, type Vec3 } from "../index.ts";
import { distance, vec3 } from "../math/vector.ts";
import type { Bot } from "./bot.ts";
import { recordMove } from "./capture.ts";
import { type Draft, type Finding, KIND_RANKS } from "./finding.ts";
import { setTick } from "./platforms.ts";
import { thin } from "./points.ts";

/** A finding that has been accepted. */
type Accepted = Pick<Finding, "kind" | "position">;

const SEVERITIES = ["error", "warning", "note"];
/** Metres. */
const NAME_RADII = [0.1, 0.5, 2, 8];
const SAME_FINDING = 2;
const MAX_EXTENT = 400;

function findNode({ world }: Bot, position: Vec3): string | null {
  for (const radius of NAME_RADII) {
    const { mesh, triangle = 0 } = overlapSphere(world, position, { radius }) ?? {};
    const name = mesh && (findMeshPart(mesh, triangle)?.name || mesh.name);
    if (name) return name;
  }
  return null;
}

function toMillimetres({ x, y, z }: Vec3): Vec3 {
  const round = (metres: number): number => Math.round(metres * 1000) / 1000 + 0;
  return vec3(round(x), round(y), round(z));
}

function thinExtent(points: Vec3[], size: number): Vec3[] {
  const kept = thin(
    points.map((position) => ({ position })),
    size,
  ).map(({ position }) => position);
  return kept.length > MAX_EXTENT ? thinExtent(kept, size * Math.SQRT2) : kept;
}

function compare(a: Draft, b: Draft): number {
  return (
    SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
    KIND_RANKS[a.kind] - KIND_RANKS[b.kind] ||
    (b.extent?.length ?? 0) - (a.extent?.length ?? 0)
  );
}

/** Anywhere on its extent will do, since the pin of a long edge moves when the level is edited. */
function isAccepted({ kind, position, extent = [] }: Draft, baseline: readonly Accepted[]): boolean {
  const points = [position, ...extent];
  return baseline.some(
    (it) => it.kind === kind && points.some((point) => distance(point, it.position) <= SAME_FINDING),
  );
}

export function finishFindings(bot: Bot, drafts: Draft[], baseline: readonly Accepted[]): Finding[] {
  return drafts.sort(compare).map((draft) => {
    const { kind, severity, position, node, message, extent = [], move, ...details } = draft;
    setTick(bot.world, 0);
    return {
      kind,
      severity,
      position: toMillimetres(position),
      node: node ?? findNode(bot, position),
      message,
      ...details,
      accepted: isAccepted(draft, baseline),
      extent: thinExtent(extent, bot.spacing).map(toMillimetres),
      ...(move && { capture: recordMove(bot, move) }),
    };
  });
}
