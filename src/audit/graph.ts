// Standing places, joined by the moves that bots have made between them.

import { distance, subtractVec3, vec3 } from "../base/vector.ts";
import type { Vec3 } from "../index.ts";
import { flood } from "../level/survey/flood.ts";
import type { Arrival } from "./bots/attempt.ts";
import { type Bot, lookDown } from "./bots/bot.ts";
import type { Move } from "./bots/move.ts";
import { castCapsule } from "./bots/upright.ts";
import {
  DIAGONAL,
  findSquare,
  type Heading,
  hasRoom,
  listBusyBoxes,
  measurePatch,
  type Patch,
  STRAIGHT,
  TILE,
  UNEVENNESS,
} from "./patches/patch.ts";
import { chooseProbes } from "./patches/probes.ts";
import { createSquares, listNear, listSquare, raise, type Squares, snapToSquare, thin } from "./points.ts";

export interface Place {
  /** Counts from 0 in the order of discovery. */
  readonly id: number;
  readonly position: Vec3;
  /** The move that first came here, unless that was a plain walk. */
  readonly entry?: Move;
  readonly next: Place[];
  readonly previous: Place[];
  /** Whether a move from here falls out of the world. */
  leaks: boolean;
  /** The open floor that it stands for. */
  patch?: Patch;
  /** On a patch, the only ways in which moves are made from it. */
  headings?: readonly Heading[];
}

/** Somewhere to start a move that counts as made from the place `id`. */
export type Foothold = Pick<Place, "id" | "position">;

export interface Graph {
  readonly bot: Bot;
  readonly places: Place[];
  readonly squares: Squares<Place>;
  /** The places that have patches, by tile. Null if the level is small enough to walk all over. */
  readonly tiles: Squares<Place> | null;
  /** The ids of those that a bot has entered. */
  readonly triggers: Set<number>;
}

/** A little thinner than the body, so that the walls that it stands against do not count. */
const SLIMNESS = 0.97;
/** A square and its neighbours, the nearest first. */
const AROUND: readonly Heading[] = [[0, 0], ...STRAIGHT, ...DIAGONAL];

/** Squares of floor from which a level is explored by patches: 10,000 m² for a body of the usual size. */
const LARGE_LEVEL = 20_000;

/** `floorArea` is in square metres. */
export function createGraph(bot: Bot, floorArea: number): Graph {
  const { spacing } = bot;
  const tiles = floorArea > LARGE_LEVEL * spacing * spacing ? createSquares<Place>(TILE * spacing) : null;
  return { bot, places: [], squares: createSquares(spacing), tiles, triggers: new Set() };
}

/** Whether two points in one square are the same place: no more than a step apart in height, with no wall between. */
function isSamePlace({ world, settings }: Bot, a: Vec3, b: Vec3): boolean {
  const step = Math.min(Math.max(settings.stepHeight, settings.radius / 2), settings.radius);
  if (Math.abs(a.y - b.y) > step) return false;
  const maxDistance = distance(a, b);
  if (maxDistance < settings.radius / 2) return true;
  const radius = settings.radius * SLIMNESS;
  const height = Math.max(2 * radius, settings.height * SLIMNESS - step);
  const options = { radius, height, maxDistance, layers: settings.collidesWith };
  return !castCapsule(world, raise(a, step), subtractVec3(vec3(), b, a), options);
}

function addPlace({ places, squares }: Graph, position: Vec3, details: Partial<Place>): Place {
  const place: Place = { id: places.length, position, next: [], previous: [], leaks: false, ...details };
  places.push(place);
  listSquare(squares, position).push(place);
  return place;
}

/** The place whose patch has the square that holds a point, within `rise` metres up or down. */
function findPatch({ bot, tiles }: Graph, point: Vec3, rise: number): Place | undefined {
  const holds = ({ patch }: Place): boolean =>
    !!patch && Math.abs(patch.heights[findSquare(patch, point, bot.spacing)] - point.y) <= rise;
  return tiles ? listSquare(tiles, point).find(holds) : undefined;
}

/** Adds the patch that has the square at `middle`, with the places on its rim that are worth moving from. */
function addPatch(graph: Graph, middle: Vec3, { position, move }: Arrival): Place | undefined {
  const { bot, tiles, triggers } = graph;
  const found = measurePatch(bot, middle, listBusyBoxes(bot, triggers));
  if (!found || !tiles) return undefined;
  const place = addPlace(graph, position, { entry: move, patch: found.patch, headings: [] });
  listSquare(tiles, middle).push(place);
  for (const { position, headings } of chooseProbes(bot, found.sides)) {
    const probe = addPlace(graph, position, { headings });
    link(place, probe);
    link(probe, place);
  }
  return place;
}

/** The patch that an arrival is on. A body at a wall or an edge may be in a square that is too tight to be part of one. */
function arriveOnPatch(graph: Graph, arrival: Arrival): Place | undefined {
  const { bot } = graph;
  const { position } = arrival;
  const own = lookDown(bot, snapToSquare(position, bot.spacing), bot.spacing);
  const isStep = ({ y }: Vec3): boolean => Math.abs(y - position.y) > UNEVENNESS;
  for (const [i, [x, z]] of AROUND.entries()) {
    if (i === 1 && own && hasRoom(bot, own.point, own.normal)) break;
    const middle = snapToSquare(position, bot.spacing, x, z);
    const floor = lookDown(bot, middle, bot.settings.radius)?.point;
    if (!floor || (i > 0 && isStep(floor)) || !isSamePlace(bot, position, floor)) continue;
    const place = findPatch(graph, floor, UNEVENNESS) ?? addPatch(graph, floor, arrival);
    if (place) return place;
  }
  return undefined;
}

/** The place that an arrival is at. It is added if it is new. */
export function arrive(graph: Graph, arrival: Arrival): Place {
  const { position, move } = arrival;
  return (
    listSquare(graph.squares, position).find((place) => isSamePlace(graph.bot, position, place.position)) ??
    (graph.tiles && arriveOnPatch(graph, arrival)) ??
    addPlace(graph, position, { entry: move })
  );
}

/** Whether any of `places` is within a square of a point. By default all places count. */
export function isReached(graph: Graph, point: Vec3, places?: ReadonlySet<Place>): boolean {
  const { spacing } = graph.bot;
  const counts = (place?: Place): boolean => !!place && (!places || places.has(place));
  const hasPatch = ([x, z]: Heading): boolean => counts(findPatch(graph, snapToSquare(point, spacing, x, z), spacing));
  return listNear(graph.squares, point, spacing, spacing).some(counts) || (!!graph.tiles && AROUND.some(hasPatch));
}

/** The places themselves, and the rims of their patches. */
export function listFootholds(places: Iterable<Place>): Foothold[] {
  return [...places].flatMap((place) => [
    place,
    ...(place.patch?.rim ?? []).map((position) => ({ id: place.id, position })),
  ]);
}

export function link(from: Place, to: Place): void {
  if (from === to || from.next.includes(to)) return;
  from.next.push(to);
  to.previous.push(from);
}

/** The places that can be reached from the starts, or with "previous", that can reach them. */
export function follow(starts: Iterable<Place>, way: "next" | "previous"): Set<Place> {
  const found = new Set(starts);
  for (const place of found) for (const other of place[way]) found.add(other);
  return found;
}

/** Splits places into areas, in each of which every place can reach every other (Kosaraju's method). */
export function splitAreas(places: readonly Place[]): Place[][] {
  const unseen = new Set(places);
  const finished: Place[] = [];
  for (const first of places) {
    const path = unseen.delete(first) ? [first] : [];
    while (path.length > 0) {
      const next = path[path.length - 1].next.find((place) => unseen.delete(place));
      if (next) path.push(next);
      else finished.push(path.pop() as Place);
    }
  }
  return flood(finished.reverse(), (place) => place.previous);
}

/** Square metres. */
export function measureArea({ bot: { spacing } }: Graph, places: readonly Place[]): number {
  const walked = places.filter(({ headings }) => !headings);
  return places.reduce((sum, { patch }) => sum + (patch?.size ?? 0), thin(walked, spacing).length) * spacing * spacing;
}
