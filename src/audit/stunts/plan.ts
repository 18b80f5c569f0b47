// Chooses the few places from which stunts are tried at a goal. Each try costs as much as exploring a room.

import { distance, flatDistance, vec3 } from "../../base/vector.ts";
import { listWinds, listZipLines, type Vec3 } from "../../index.ts";
import { boxToUpright, toUpright } from "../../npc/upright/frame.ts";
import { findNearestOnCable } from "../../world/volumes/zip-lines.ts";
import type { Bot } from "../bots/bot.ts";
import type { Task } from "../bots/task.ts";
import type { Foothold } from "../graph.ts";
import { boxRound, findNearest, isInBox, middleOf, type Placed, raise, thin, towards } from "../points.ts";

/** Lower is better. `gap` is metres on the level, and `rise` metres up. */
type Cost = (gap: number, rise: number) => number;

/** Metres. */
const MAX_REACH = 80;
const APART = 2.5;
/** A goal is thinned to about this many points. */
const MAX_POINTS = 32;
/** Metres on the level that a metre of height is worth to a glider. */
const GLIDE_RATIO = 3;

/** The nearest, which suits climbing; the nearest that is not below, for crossing; and the highest for its distance. */
const COSTS: readonly Cost[] = [
  (gap, rise) => gap + Math.abs(rise),
  (gap, rise) => gap + 20 * Math.max(0, rise),
  (gap, rise) => gap + GLIDE_RATIO * rise,
];

function findLeast<Item>(items: readonly Item[], cost: (item: Item) => number): Item | undefined {
  const costs = items.map(cost);
  return items[costs.indexOf(costs.reduce((a, b) => Math.min(a, b), Infinity))];
}

function thinOut<Item extends Placed>(items: readonly Item[], size: number): readonly Item[] {
  return items.length <= MAX_POINTS ? items : thinOut(thin(items, size), 1.5 * size);
}

/** The point of a goal that is a little way in from its edge, as seen from `from`. A flight at the very edge may fall short. */
function findInland(goal: readonly Placed[], from: Vec3): Vec3 {
  const edge = findNearest(goal, from).position;
  return findNearest(goal, towards(edge, from, -APART)).position;
}

/** From the best places to reach each wind, and each cable that passes over the goal. */
function planAided({ world, settings }: Bot, places: readonly Foothold[], goal: readonly Placed[]): Task[] {
  const toTask = (place: Foothold | undefined, target: Vec3, via: (from: Vec3) => Vec3): Task[] =>
    place ? [{ type: "stunt", place: place.id, from: place.position, target, via: via(place.position) }] : [];
  const winds = listWinds(world).flatMap(({ reach }) => {
    const box = boxToUpright(world, reach);
    const middle = middleOf(box);
    const target = findInland(goal, middle);
    if (!isInBox(box, target, MAX_REACH)) return [];
    const cost = ({ position }: Foothold): number =>
      flatDistance(position, middle) + 20 * Math.max(0, box.min.y - position.y - settings.height);
    return toTask(findLeast(places, cost), target, () => middle);
  });
  const cables = listZipLines(world).flatMap((line) => {
    const ends = { from: toUpright(world, line.from), to: toUpright(world, line.to) };
    const onCable = (point: Vec3): Vec3 => findNearestOnCable(vec3(), ends, point);
    const target = findLeast(goal, ({ position }) => flatDistance(position, onCable(position)))?.position;
    if (!target || flatDistance(target, onCable(target)) > 2 * APART) return [];
    const upstream = places.filter(({ position }) => onCable(position).y >= onCable(target).y);
    const cost = ({ position }: Foothold): number => distance(raise(position, settings.height), onCable(position));
    return toTask(findLeast(upstream, cost), target, onCable);
  });
  return [...winds, ...cables];
}

/** Tasks that try to get from some of `places` to any point of a goal, `count` for each way of ranking them. */
export function planStunts(bot: Bot, places: readonly Foothold[], goal: readonly Placed[], count: number): Task[] {
  if (goal.length === 0) return [];
  const bounds = boxRound(goal);
  const near = places.filter(({ position }) => isInBox(bounds, position, MAX_REACH));
  const points = thinOut(goal, bot.spacing);
  const tasks: Task[] = [];
  for (const cost of COSTS) {
    const measure = (from: Vec3, { position: to }: Placed): number => cost(flatDistance(from, to), to.y - from.y);
    let ranked = near.map((place) => ({
      place,
      cost: points.reduce((least, point) => Math.min(least, measure(place.position, point)), Infinity),
    }));
    for (let i = 0; i < count; i++) {
      const best = findLeast(ranked, (it) => it.cost)?.place;
      const target = best && findLeast(goal, (point) => measure(best.position, point))?.position;
      if (!best || !target) break;
      tasks.push({ type: "stunt", place: best.id, from: best.position, target });
      ranked = ranked.filter(({ place }) => distance(place.position, best.position) > APART);
    }
  }
  return [...tasks, ...planAided(bot, near, points)];
}
