// Spawns and triggers: where the bots start, and what they ought to reach.

import { UP } from "../../base/up.ts";
import { distance } from "../../base/vector.ts";
import { listTriggers, type Vec3 } from "../../index.ts";
import { toUpright } from "../../npc/upright/frame.ts";
import { facesUp, lookDown } from "../bots/bot.ts";
import { type Move, runMove } from "../bots/move.ts";
import { setTick } from "../bots/platforms.ts";
import { castRay, overlapBody } from "../bots/upright.ts";
import { explainWayIn, explainWayOut, groupPoints } from "../causes/barrier.ts";
import { formatMetres, toSize } from "../causes/measures.ts";
import { arrive, follow, listFootholds, measureArea, type Place } from "../graph.ts";
import { listNear, type Placed, raise } from "../points.ts";
import type { Search } from "../search.ts";
import type { Draft, Explanation } from "./finding.ts";
import { SIZEABLE, type Survey } from "./floors.ts";

/** A place from which bots start. A level's `Spawn` is one. */
export interface AuditSpawn {
  /** What findings call it. Default: the nearest named node. */
  name?: string;
  /** Where the feet go, in metres. */
  position: Vec3;
  /** False if it is only a guess, as the summary then says. Default true. */
  marked?: boolean;
}

export interface Start extends AuditSpawn {
  /** Where a character spawned there comes to rest, or null if it falls out of the world. */
  place: Place | null;
}

/** The first spawn is not the main one if it leads to less than this share of what another does. */
const MIN_HOME_SHARE = 0.25;
/** Metres of overlap that are more than sloppy placing. */
const BURIED_DEPTH = 0.1;
/** Square metres. A closed shape that is larger inside may be a room with its faces turned outwards. */
const MAX_SOLID_AREA = 30;
/** Square metres. A larger room may be the whole level, and the floor outside it scenery. */
const MAX_CLOSET_AREA = 15;
/** Metres from a closet's floor within which other floors may be its roof, or the tops of its walls. */
const EAVES = 2;
const CUT_SHORT = {
  reason: "budget",
  cause: "The bots had not finished exploring.",
  remedy: "Raise --budget.",
} as const;

export function dropSpawn(search: Search, spawn: AuditSpawn): Start {
  const move: Move = { from: spawn.position, legs: [{ gait: "wait", target: spawn.position, seconds: 0 }] };
  const { end, position, triggers } = runMove(search.bot, move);
  for (const id of triggers) search.triggers.add(id);
  if (end === "fell") search.falls.push({ position: spawn.position, move });
  return { ...spawn, place: end === "fell" ? null : arrive(search, { position }) };
}

/** All the places that the main spawn leads to. */
export function findHome(starts: readonly Start[]): Set<Place> {
  let home = new Set<Place>();
  for (const { place } of starts) {
    if (!place || home.has(place)) continue;
    const reached = follow([place], "next");
    if (home.size < reached.size * MIN_HOME_SHARE) home = reached;
  }
  return home;
}

/** If the bots did not finish, a mark that they missed may yet be reachable. */
export function findUnreachableMarks(search: Search, starts: readonly Start[], isComplete: boolean): Draft[] {
  const home = findHome(starts);
  const spawns = starts.filter(({ place }) => place && !home.has(place)).map((start) => ({ ...start, noun: "spawn" }));
  const { world } = search.bot;
  const triggers = listTriggers(world)
    .filter(({ id }) => !search.triggers.has(id))
    .map(({ name, position }) => ({ name, position: toUpright(world, position), noun: "trigger" }));
  const reached = groupPoints(listFootholds(home));
  return [...spawns, ...triggers].map(({ name, position, noun }): Draft => {
    const { bot } = search;
    const feet = lookDown(bot, position, bot.settings.height)?.point ?? position;
    const barrier = explainWayIn(bot, reached, [{ position: feet }], noun);
    const size = toSize("distance", barrier.sides ? distance(barrier.sides.from, feet) : 0);
    const mark = { kind: "unreachable", position, node: name || undefined, size } as const;
    if (!isComplete)
      return {
        ...mark,
        ...CUT_SHORT,
        severity: "warning",
        message: `This ${noun} was not reached before the budget ran out.`,
      };
    return {
      ...mark,
      ...barrier,
      severity: "error",
      message: `This ${noun} cannot be reached.`,
      remedy: `${barrier.remedy} Or move the ${noun}.`,
    };
  });
}

/** Whether it is shut in a small space, under the back of a face. */
function isInSolid(search: Search, { position, place }: Start): boolean {
  const { world, settings } = search.bot;
  const above = castRay(world, raise(position, settings.radius), UP, { layers: settings.collidesWith });
  if (!place || !above || !facesUp(world, above)) return false;
  const reached = follow([place], "next");
  return measureArea(search, [...reached]) < MAX_SOLID_AREA;
}

function explainBurial(search: Search, { place }: Start, depth: number): Explanation {
  if (depth > BURIED_DEPTH) {
    const remedy = `Move the spawn at least ${formatMetres(depth)} clear. It marks the soles of the feet.`;
    return {
      cause: "The character's body overlaps a floor, wall or ceiling there.",
      size: toSize("depth", depth),
      remedy,
    };
  }
  return {
    cause: "The faces round the spawn are turned away from it, as those of a rock or a crate are.",
    size: toSize("area", measureArea(search, [...follow(place ? [place] : [], "next")])),
    remedy: "Move the spawn out of the solid. If it is a room, turn its faces inwards.",
  };
}

function listSpotsOutside({ squares }: Search, { spots }: Survey): Placed[] {
  return spots.filter(({ position }) => listNear(squares, position, EAVES, Infinity).length === 0);
}

/** Whether the bots were kept within `maxArea` square metres, with more floor than that outside. */
function isShutIn(search: Search, survey: Survey, maxArea: number): boolean {
  const { places, expanded, falls } = search;
  const area = measureArea(search, places);
  if (area >= maxArea || falls.length > 0 || expanded < places.length) return false;
  return listSpotsOutside(search, survey).length * survey.spacing * survey.spacing >= Math.max(SIZEABLE, area);
}

/** Spawns that are buried or shut in. It is an error if that kept the bots from the level, which is then unchecked. */
export function findBadSpawns(search: Search, starts: readonly Start[], survey: Survey): Draft[] {
  setTick(search.bot.world, 0);
  return starts.flatMap((start): Draft[] => {
    const { position, name: node } = start;
    const depth = overlapBody(search.bot, position)?.depth ?? 0;
    if (depth > BURIED_DEPTH || isInSolid(search, start)) {
      const where = depth > BURIED_DEPTH ? `${depth.toFixed(2)} m deep in the level` : "inside a closed solid";
      const severity = isShutIn(search, survey, MAX_SOLID_AREA) ? "error" : "warning";
      const message = `A character spawned here is ${where}.`;
      return [{ kind: "buriedSpawn", severity, position, node, message, ...explainBurial(search, start, depth) }];
    }
    if (start !== starts[0] || !isShutIn(search, survey, MAX_CLOSET_AREA)) return [];
    const message = "A character spawned here is shut in, and cannot reach the rest of the level.";
    const barrier = explainWayOut(search.bot, search.places, listSpotsOutside(search, survey));
    const [size, remedy] = [toSize("area", measureArea(search, search.places)), `${barrier.remedy} Or move the spawn.`];
    return [{ kind: "unreachable", severity: "error", position, node, message, ...barrier, size, remedy }];
  });
}
