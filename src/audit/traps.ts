import { isInTrigger, listTriggers } from "../index.ts";
import type { Draft } from "./finding.ts";
import { measureArea, type Place, splitAreas } from "./graph.ts";
import type { Start } from "./marks.ts";
import { legTo, startMove } from "./move.ts";
import { findCentral } from "./points.ts";
import type { Search } from "./search.ts";

/** Square metres from which an area with no way back is taken for the next part of the level. */
const LARGE_AREA = 100;
/** Unless it is as large as this, and as all the rest of the level. */
const MODEST_AREA = 40;

/** A trigger may be a goal, a teleporter or a kill zone: the game has a plan for whoever gets there. */
function hasTrigger({ bot }: Search, area: Place[]): boolean {
  const triggers = listTriggers(bot.world);
  return (
    triggers.length > 0 &&
    area.some(({ position }) => {
      startMove(bot, { from: position, legs: [] });
      return triggers.some((trigger) => isInTrigger(bot.character, trigger));
    })
  );
}

/** The small areas that no known move leaves, not even by falling out of the world. */
export function listDeadEnds(search: Search, starts: readonly Start[]): Place[][] {
  const { places, expanded } = search;
  return splitAreas(places).filter((area) => {
    const members = new Set(area);
    const isClosed = area.every(
      ({ id, leaks, next }) => id < expanded && !leaks && next.every((it) => members.has(it)),
    );
    if (!isClosed || starts.some(({ place }) => place && members.has(place))) return false;
    const size = measureArea(search, area);
    const isLarge = size >= LARGE_AREA || (size >= MODEST_AREA && 2 * area.length >= places.length);
    return !isLarge && !hasTrigger(search, area);
  });
}

export function findTraps(search: Search, starts: readonly Start[]): Draft[] {
  const confirmed = listDeadEnds(search, starts).filter((area) => area.every((place) => search.searched.has(place)));
  return confirmed.map((area) => {
    const { position } = findCentral(area);
    const first = area.reduce((a, b) => (a.id < b.id ? a : b));
    const { entry } = first;
    const settle = legTo(search.bot, first.position, position, { gait: "stop" });
    const struggle = { ...settle, jump: "start" } as const;
    return {
      kind: "trap",
      severity: "error",
      position,
      message: `A player can get into this place of about ${Math.ceil(measureArea(search, area))} m², and never out.`,
      extent: area.map((place) => place.position),
      move: entry && { ...entry, legs: [...entry.legs, settle, struggle] },
    };
  });
}
