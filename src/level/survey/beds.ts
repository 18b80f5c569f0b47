// Finds how deep the water is under a flat surface, by dropping vertical lines through it.

import { type Box, emptyBox, vec3 } from "../../base/vector.ts";
import { addToIndex, createBoxIndex, findInIndex } from "../../collision/box-index.ts";
import type { Soup } from "../scene/flatten.ts";
import { type Crossing, crossTriangle, HEADROOM } from "./floors.ts";
import { type Grid, highest, layGridOver, lowest } from "./grid.ts";

interface Survey {
  readonly id: number;
  /** All that is over and under the surface. */
  readonly reach: Box;
  readonly surface: Soup;
  readonly grid: Grid;
  /** Where each line meets the level. */
  readonly columns: Crossing[][];
}

/** What one line through the surface meets. */
interface Sounding {
  /** The highest thing under the surface. */
  bed: Crossing | undefined;
  /** The height of the lowest floor under the surface. */
  lowestFloor: number;
  /** Metres to the ground above, where the surface runs on into a bank or under a deck. */
  cover: number;
}

/** Lines for one surface, and for all of a level's. */
const MAX_LINES = 16_000;
const MIN_LINES = 64;
const MAX_ALL_LINES = 500_000;
/** Metres. A floor this near to a surface is its bed, and the water reaches this far into a bed. */
const MARGIN = 0.02;
/** Metres. With no room in the way the water goes at least this far past its bed, for dips between the lines. */
const SLACK = 1;
/** A floor this many metres under the deepest bed belongs to a room. */
const MIN_ROOM = 0.5;
/** The steepest slope of a bed that is taken to go on between lines. */
const MAX_SLOPE = 1;

function startSurvey(surface: Soup, id: number, lines: number): Survey {
  const { min, max } = surface.bounds;
  const grid = layGridOver(surface.bounds, lines);
  const reach = { min: vec3(min.x, -1e30, min.z), max: vec3(max.x, 1e30, max.z) };
  return { id, reach, surface, grid, columns: Array.from({ length: grid.width * grid.depth }, () => []) };
}

/** One pass over the level serves every surface. */
function crossLevel(surveys: Survey[], level: Soup): void {
  const index = createBoxIndex<Survey>();
  for (const survey of surveys) addToIndex(index, survey);
  const box = emptyBox();
  box.min.y = box.max.y = 0;
  for (let at = 0; at < level.indices.length; at += 3) {
    box.min.x = lowest(level, at, 0);
    box.max.x = highest(level, at, 0);
    box.min.z = lowest(level, at, 2);
    box.max.z = highest(level, at, 2);
    for (let i = 0, count = findInIndex(index, box); i < count; i++) {
      crossTriangle(index.near[i].columns, index.near[i].grid, level, at);
    }
  }
}

function sound(crossings: Crossing[], height: number): Sounding {
  const sorted = crossings.toSorted((a, b) => a.y - b.y);
  const below = sorted.filter(({ y }) => y <= height + MARGIN);
  const above = sorted[below.length];
  return {
    bed: below.at(-1),
    lowestFloor: below.find(({ up }) => up > 0)?.y ?? Infinity,
    cover: above?.up > 0 ? above.y - height : Infinity,
  };
}

/** The lines that pass through the surface. Those at its rim are left out, as it often overhangs its basin a little. */
function listSoundings({ surface, grid, columns }: Survey): Sounding[] {
  const tops: Crossing[][] = columns.map(() => []);
  for (let at = 0; at < surface.indices.length; at += 3) crossTriangle(tops, grid, surface, at);
  const isWet = (column: number): boolean => tops[column]?.length > 0;
  const isInner = (column: number): boolean =>
    column % grid.width > 0 &&
    (column + 1) % grid.width > 0 &&
    [-1, 1, -grid.width, grid.width].every((step) => isWet(column + step));
  const wet = [...columns.keys()].filter(isWet);
  const inner = wet.filter(isInner);
  return (inner.length > 0 ? inner : wet).map((at) => sound(columns[at], Math.max(...tops[at].map(({ y }) => y))));
}

/** The lowest that a bed may be near the lines that met it. */
function findDeepest(soundings: Sounding[], { spacing }: Grid): number {
  const heightNear = ({ y, up }: Crossing): number =>
    y - 2 * spacing * Math.min(MAX_SLOPE, Math.sqrt(Math.max(0, 1 - up * up)) / Math.abs(up));
  return soundings.reduce((least, { bed }) => (bed ? Math.min(least, heightNear(bed)) : least), Infinity);
}

function findBottom(survey: Survey): number {
  const all = listSoundings(survey);
  // A storey that is one sheet of triangles covers the whole pool, as a bank would.
  const tiers = [Infinity, HEADROOM, 0].map((room) => all.filter(({ cover }) => cover >= room));
  const open = tiers.find((tier) => tier.length > 0);
  if (!open?.every(({ bed }) => bed)) return -Infinity;
  const bed = findDeepest(open, survey.grid);
  if (open.some(({ lowestFloor }) => lowestFloor < bed - MIN_ROOM)) return bed - MARGIN;
  return findDeepest(all, survey.grid) - Math.max(SLACK, 2 * survey.grid.spacing);
}

/** For each surface, the height that its water must reach down to. It is -Infinity if some of it has no bed. */
export function findBottoms(surfaces: Soup[], level: Soup): number[] {
  if (surfaces.length === 0) return [];
  const lines = Math.max(MIN_LINES, Math.min(MAX_LINES, MAX_ALL_LINES / surfaces.length));
  const surveys = surfaces.map((surface, id) => startSurvey(surface, id, lines));
  crossLevel(surveys, level);
  return surveys.map(findBottom);
}
