// Searches among outlines. One may cut a polygon in two, so this goes from point to point, not from polygon to
// polygon: corners of outlines, and a point on each stretch into which they divide a portal. Polygons are convex, so
// two points in one are joined unless an outline is between them.

import { createHeap, type Heap, popHeap, pushHeap } from "../../../base/heap.ts";
import { clamp, copyVec3, distance, flatDistance, lerpVec3, type Vec3, vec3 } from "../../../base/vector.ts";
import { clampToPolygon, setHeight } from "../locate.ts";
import { isBrink, type Polygon, type Portal } from "../mesh.ts";
import type { Navigation } from "../navigation.ts";
import { findCost } from "../paths/belts.ts";
import type { PathOptions } from "../paths/search.ts";
import { findCrossing, HASTE, mayPass, priceLink } from "../paths/visit.ts";
import { findOutlines, isLinkShut, type Layer } from "./layer.ts";
import {
  clipLine,
  isClear,
  isCovered,
  listCorners,
  listNearest,
  MARGIN,
  measureDepth,
  type Outline,
  type Span,
} from "./outline.ts";

/** A point that has been reached. */
export interface Stop {
  readonly point: Vec3;
  /** The one that the way goes on in. */
  readonly polygon: Polygon;
  /** By which that was entered here, if it was. */
  readonly portal: Portal | null;
  readonly before: Stop | null;
  readonly cost: number;
}

/** What to look for. */
export interface Quest {
  readonly navigation: Navigation;
  readonly layer: Layer;
  readonly options: PathOptions;
  readonly goal: Vec3;
  readonly last: Polygon;
  /** Waiting is better than a way through deep water or another hazard. */
  readonly shunsHazards: boolean;
  /** How many stops may yet be taken. The search counts it down. */
  budget: number;
}

interface Exploration {
  readonly quest: Quest;
  readonly heap: Heap;
  /** Each offer, and the key of the place that it is for. */
  readonly offers: [key: Key, stop: Stop][];
  /** The least cost offered for each place. It is below zero once the place has been taken. */
  readonly costs: Map<Key, number>;
  readonly corners: Map<Polygon | Outline, Vec3[]>;
  readonly stretches: Map<Portal, Span[]>;
  nearest: Stop;
}

/** A corner, the goal, a polygon with no outline, or a number for a stretch of a portal. */
type Key = Vec3 | Polygon | number;

/** More than a portal is ever cut into. */
const MAX_STRETCHES = 1 << 16;
const TAKEN = -1;

const spot = vec3();

function offer({ quest, heap, offers, costs }: Exploration, key: Key, stop: Stop): void {
  if (stop.cost >= (costs.get(key) ?? Infinity)) return;
  costs.set(key, stop.cost);
  heap.key = stop.cost + HASTE * distance(stop.point, quest.goal);
  pushHeap(heap, offers.push([key, stop]) - 1);
}

function walkTo({ navigation, options }: Quest, before: Stop, point: Vec3, portal: Portal | null = null): Stop {
  const { polygon } = before;
  const body = options.character?.settings ?? navigation.settings;
  const cost = before.cost + distance(before.point, point) * findCost(polygon, before.point, point, body);
  return { point, polygon: portal?.to ?? polygon, portal, before, cost };
}

/** Those of some points that are on a polygon, or all but, and in no outline. */
function keepOn(polygon: Polygon, outlines: readonly Outline[], points: Vec3[]): Vec3[] {
  return points.flatMap((point) => {
    const inside = clampToPolygon(vec3(), polygon, point);
    return flatDistance(inside, point) < 2 * MARGIN && !isCovered(outlines, inside) ? setHeight(inside, polygon) : [];
  });
}

/** The stretches into which outlines cut a portal, each drawn in from its ends. */
function listStretches({ left, right }: Portal, outlines: readonly Outline[]): Span[] {
  const cuts = [0, 1];
  for (const outline of outlines) {
    const inside = clipLine(outline, left, right);
    if (inside) cuts.push(inside.first, inside.last);
  }
  cuts.sort((a, b) => a - b);
  return cuts.slice(1).flatMap((last, i) => {
    const margin = Math.min(MARGIN / flatDistance(left, right), (last - cuts[i]) / 2);
    return last === cuts[i] ? [] : { first: cuts[i] + margin, last: last - margin };
  });
}

function offerStretches(exploration: Exploration, stop: Stop, portal: Portal, outlines: readonly Outline[]): void {
  const { quest, costs } = exploration;
  const { left, right, to, id } = portal;
  const stretches = recall(exploration.stretches, portal, () => listStretches(portal, outlines));
  const best = findCrossing(portal, stop.point, quest.goal);
  const isPlain = findOutlines(quest.layer, to.id).length === 0;
  for (let i = 0; i < stretches.length; i++) {
    const key = isPlain ? to : MAX_STRETCHES * id + i;
    if (stop.cost >= (costs.get(key) ?? Infinity)) continue;
    const { first, last } = stretches[i];
    const isOpenAt = (share: number): boolean => isClear(outlines, stop.point, lerpVec3(spot, left, right, share));
    if (isOpenAt(clamp(best, first, last)) || isOpenAt(first) || isOpenAt(last)) {
      offer(exploration, key, walkTo(quest, stop, copyVec3(vec3(), spot), portal));
    }
  }
}

function offerPortal(exploration: Exploration, stop: Stop, portal: Portal, outlines: readonly Outline[]): void {
  const { quest } = exploration;
  const { navigation, options, layer } = quest;
  const { link, to, id } = portal;
  if (exploration.costs.get(to) === TAKEN || !mayPass(portal, options, navigation)) return;
  if (quest.shunsHazards && isBrink(portal)) return;
  if (!link) offerStretches(exploration, stop, portal, outlines);
  else if (isClear(outlines, stop.point, link.start) && !isLinkShut(layer, link)) {
    const cost = walkTo(quest, stop, link.start).cost + priceLink(portal, link, navigation.settings);
    offer(exploration, MAX_STRETCHES * id, { point: link.end, polygon: to, portal, before: stop, cost });
  }
}

function noteNearest(exploration: Exploration, stop: Stop, outlines: readonly Outline[], corners: Vec3[]): void {
  const { quest } = exploration;
  const { goal } = quest;
  const inside = setHeight(clampToPolygon(vec3(), stop.polygon, goal), stop.polygon);
  for (const point of [inside, stop.point, ...corners]) {
    // A hair nearer is not worth walking round to the far side for.
    if (distance(point, goal) > distance(exploration.nearest.point, goal) - MARGIN / 2) continue;
    if (isCovered(outlines, point) || !isClear(outlines, stop.point, point)) continue;
    exploration.nearest = walkTo(quest, stop, point);
  }
}

/** What `list` gives for a key, which is worked out only once in a search. */
function recall<Owner, Value>(known: Map<Owner, Value[]>, key: Owner, list: () => Value[]): Value[] {
  const values = known.get(key) ?? list();
  known.set(key, values);
  return values;
}

function expand(exploration: Exploration, stop: Stop): void {
  const { quest, corners: known } = exploration;
  const { polygon } = stop;
  const outlines = findOutlines(quest.layer, polygon.id);
  const listPoints = (it: Outline): Vec3[] =>
    recall(known, it, () => [...listCorners(it), ...listNearest(it, quest.goal)]);
  const corners = recall(known, polygon, () => keepOn(polygon, outlines, outlines.flatMap(listPoints)));
  noteNearest(exploration, stop, outlines, corners);
  for (const point of polygon === quest.last ? [quest.goal, ...corners] : corners) {
    const isBetter = stop.cost + distance(stop.point, point) < (exploration.costs.get(point) ?? Infinity);
    if (isBetter && isClear(outlines, stop.point, point)) offer(exploration, point, walkTo(quest, stop, point));
  }
  for (const portal of polygon.portals) offerPortal(exploration, stop, portal, outlines);
}

/** The end of the cheapest way to the goal. If there is none, that of the way that comes nearest. */
export function explore(quest: Quest, start: Vec3, first: Polygon): Stop {
  const { goal, layer, last } = quest;
  const nearest: Stop = { point: start, polygon: first, portal: null, before: null, cost: 0 };
  const exploration: Exploration = {
    quest,
    heap: createHeap(),
    offers: [],
    costs: new Map(),
    corners: new Map(),
    stretches: new Map(),
    nearest,
  };
  const { heap, offers, costs } = exploration;
  // A goal in an outline cannot be reached, and the whole level need not be searched to learn it.
  const depth = Math.max(0, ...findOutlines(layer, last.id).map((outline) => measureDepth(outline, goal)));
  offer(exploration, start, nearest);
  while (heap.size > 0 && quest.budget > 0) {
    const [key, stop] = offers[popHeap(heap)];
    if (key === goal) return stop;
    if (costs.get(key) === TAKEN) continue;
    costs.set(key, TAKEN);
    quest.budget--;
    expand(exploration, stop);
    if (depth > 0 && distance(exploration.nearest.point, goal) < depth + 2 * MARGIN) break;
  }
  return exploration.nearest;
}
