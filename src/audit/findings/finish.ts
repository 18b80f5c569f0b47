// Turns drafts into findings: named, ranked, recorded and in world space.

import { vec3 } from "../../base/vector.ts";
import type { Vec3 } from "../../index.ts";
import { fromUpright } from "../../npc/upright/frame.ts";
import type { Bot } from "../bots/bot.ts";
import { trailPoint } from "../bots/move.ts";
import { setTick } from "../bots/platforms.ts";
import { describeBearing, findNode } from "../causes/names.ts";
import { thin, toPlaced } from "../points.ts";
import { recordMove } from "./capture.ts";
import { compareKinds, type Draft, type Finding, makeId } from "./finding.ts";

/** A finding, with what its pictures show, in the upright frame. */
export interface Sighting extends Pick<Draft, "position" | "sides"> {
  finding: Finding;
  extent: Vec3[];
  /** Where the bot went. */
  trail: Vec3[];
}

/** Ticks between the points of a trail. */
const TRAIL_STRIDE = 3;

function toMillimetres({ x, y, z }: Vec3): Vec3 {
  const round = (metres: number): number => Math.round(metres * 1000) / 1000 + 0;
  return vec3(round(x), round(y), round(z));
}

function compare(a: Draft, b: Draft): number {
  return compareKinds(a, b) || (b.extent?.length ?? 0) - (a.extent?.length ?? 0);
}

/** `spawn` is the first, from which places are told. */
export function finishFindings(bot: Bot, drafts: Draft[], spawn: Vec3): Sighting[] {
  const toWorld = (point: Vec3): Vec3 => toMillimetres(fromUpright(bot.world, point));
  return drafts.sort(compare).map((draft) => {
    const { kind, severity, position, node, message, extent: points = [], move, sides, ...details } = draft;
    const extent = thin(toPlaced(points), bot.spacing).map((it) => it.position);
    setTick(bot.world, 0);
    const finding: Finding = {
      id: makeId(kind, position),
      kind,
      severity,
      position: toWorld(position),
      node: node ?? findNode(bot.world, fromUpright(bot.world, position)),
      place: details.flag ? "the whole level" : describeBearing(position, spawn),
      message,
      ...details,
      accepted: false,
      extent: extent.map(toWorld),
      ...(move && { capture: recordMove(bot, move) }),
    };
    const length = move ? Math.ceil(bot.trail.length / 3 / TRAIL_STRIDE) : 0;
    return {
      finding,
      position,
      sides,
      extent,
      trail: Array.from({ length }, (_, i) => trailPoint(bot, i * TRAIL_STRIDE)),
    };
  });
}
