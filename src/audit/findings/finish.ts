// Turns drafts into findings: named, ranked, recorded and in world space.

import { vec3 } from "../../base/vector.ts";
import { findMeshPart, overlapSphere, type Vec3 } from "../../index.ts";
import { fromUpright } from "../../npc/upright/frame.ts";
import type { Bot } from "../bots/bot.ts";
import { setTick } from "../bots/platforms.ts";
import { thin, toPlaced } from "../points.ts";
import { recordMove } from "./capture.ts";
import { type Draft, type Finding, KIND_RANKS, SEVERITIES } from "./finding.ts";

/** Metres. */
const NAME_RADII = [0.1, 0.5, 2, 8];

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

function compare(a: Draft, b: Draft): number {
  return (
    SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
    KIND_RANKS[a.kind] - KIND_RANKS[b.kind] ||
    (b.extent?.length ?? 0) - (a.extent?.length ?? 0)
  );
}

export function finishFindings(bot: Bot, drafts: Draft[]): Finding[] {
  return drafts.sort(compare).map((draft) => {
    const { kind, severity, position: upright, node, message, extent = [], move, ...details } = draft;
    const position = fromUpright(bot.world, upright);
    setTick(bot.world, 0);
    return {
      kind,
      severity,
      position: toMillimetres(position),
      node: node ?? findNode(bot, position),
      message,
      ...details,
      accepted: false,
      extent: thin(toPlaced(extent), bot.spacing).map((it) => toMillimetres(fromUpright(bot.world, it.position))),
      ...(move && { capture: recordMove(bot, move) }),
    };
  });
}
