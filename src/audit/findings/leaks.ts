import { distance } from "../../base/vector.ts";
import { lookDown } from "../bots/bot.ts";
import { explainLeak } from "../causes/leak.ts";
import { boxRound, cluster, findNearest, measureSpan, middleOf, thin } from "../points.ts";
import type { Search } from "../search.ts";
import type { Draft } from "./finding.ts";
import type { Survey } from "./floors.ts";

/** In spacings: how far apart two falls may be on one stretch of edge. */
const SAME_EDGE = 2.3;
/** Metres up or down, so that an edge runs on over a wall or down a flight of stairs. */
const SAME_EDGE_RISE = 2.5;
/** Metres across the widest hole that is pinned at its middle. */
export const MAX_HOLE = 10;

/** One finding for each hole, gap or unbroken stretch of edge. */
export function findLeaks({ bot, falls }: Search, survey: Survey): Draft[] {
  return cluster(thin(falls, bot.spacing / 2), SAME_EDGE * bot.spacing, SAME_EDGE_RISE).map((group) => {
    const middle = middleOf(boxRound(group));
    const central = findNearest(group, middle);
    const span = measureSpan(group);
    middle.y = central.position.y;
    const isHole = span <= MAX_HOLE && !lookDown(bot, middle);
    const isStraight = distance(central.position, middle) <= bot.spacing;
    // An edge that runs round the level is pinned where bots first came to it, which is by the way out if there is one.
    const { position, move } = isHole || isStraight ? central : group[0];
    const where = span <= MAX_HOLE ? "here" : `along an edge that spans ${Math.round(span)} m`;
    return {
      kind: "leak",
      severity: "error",
      position: isHole ? middle : position,
      message: `A player can fall out of the world ${where}.`,
      ...explainLeak(bot, survey, group),
      extent: group.map((fall) => fall.position),
      move,
    };
  });
}
