import { isInTrigger, listTriggers } from "../../index.ts";
import { legTo, startMove } from "../bots/move.ts";
import { explainWayOut } from "../causes/barrier.ts";
import { toSize } from "../causes/measures.ts";
import { listFootholds, measureArea, type Place, splitAreas } from "../graph.ts";
import { findCentral } from "../points.ts";
import type { Search } from "../search.ts";
import type { Draft, Severity } from "./finding.ts";
import type { Start } from "./marks.ts";

/** Square metres from which an area with no way back may be the next part of the level. */
const LARGE_AREA = 100;
/** Or from which it is the level itself, if it is as large as all the rest. */
const MODEST_AREA = 40;

/**
 * A trigger may be a goal, a teleporter or a kill zone: the game has a plan for whoever gets there.
 * One that also holds every way in, such as a zone for music, does not tell the game that anyone has.
 */
function hasTrigger({ bot }: Search, area: Set<Place>): boolean {
  const triggers = listTriggers(bot.world);
  if (triggers.length === 0) return false;
  const listHolders = ({ position }: Place): typeof triggers => {
    startMove(bot, { from: position, legs: [] });
    return triggers.filter((trigger) => isInTrigger(bot.character, trigger));
  };
  const inside = new Set([...area].flatMap(listHolders));
  const entrances = new Set([...area].flatMap(({ previous }) => previous.filter((place) => !area.has(place))));
  return [...entrances].map(listHolders).some((holders) => [...inside].some((it) => !holders.includes(it)));
}

/** The areas with no spawn or trigger that no known move leaves, not even by falling out of the world. */
export function listDeadEnds(search: Search, starts: readonly Start[]): Place[][] {
  const { places, expanded } = search;
  return splitAreas(places).filter((area) => {
    const members = new Set(area);
    const isClosed = area.every(
      ({ id, leaks, next }) => id < expanded && !leaks && next.every((it) => members.has(it)),
    );
    return isClosed && !starts.some(({ place }) => place && members.has(place)) && !hasTrigger(search, members);
  });
}

/** `size` is in square metres. */
function judge(search: Search, area: Place[], size: number): Severity {
  const { places, tiles } = search;
  const isHalf = tiles ? 2 * size >= measureArea(search, places) : 2 * area.length >= places.length;
  if (size >= MODEST_AREA && isHalf) return "note";
  return size >= LARGE_AREA ? "warning" : "error";
}

export function findTraps(search: Search, starts: readonly Start[]): Draft[] {
  const confirmed = listDeadEnds(search, starts).filter((area) => area.every((place) => search.searched.has(place)));
  return confirmed.map((area) => {
    const { position } = findCentral(area);
    const first = area.reduce((a, b) => (a.id < b.id ? a : b));
    const { entry } = first;
    const settle = legTo(search.bot, first.position, position, { gait: "stop" });
    const struggle = { ...settle, jump: "start" } as const;
    const size = measureArea(search, area);
    const severity = judge(search, area, size);
    const advice = severity === "error" ? "" : " If that is meant, mark a spawn or a trigger there.";
    const inside = new Set(area);
    const barrier = explainWayOut(
      search.bot,
      listFootholds(area),
      listFootholds(search.places.filter((place) => !inside.has(place))),
    );
    return {
      kind: "trap",
      severity,
      position,
      message: `A player can get into this place of about ${Math.ceil(size)} m², and never out.${advice}`,
      ...barrier,
      size: toSize("area", Math.ceil(size)),
      remedy: `${barrier.remedy} Or keep players out, or put a trigger there that takes them away.`,
      extent: area.map((place) => place.position),
      move: entry && { ...entry, legs: [...entry.legs, settle, struggle] },
    };
  });
}
