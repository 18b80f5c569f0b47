// The ground plan of each storey, as data for the report.

import type { Box, Quat } from "../../index.ts";
import { cutWalls } from "../../level/survey/section.ts";
import { findWorldFrame } from "../../npc/upright/frame.ts";
import type { Survey } from "../findings/floors.ts";
import type { Placed } from "../points.ts";
import type { Search } from "../search.ts";

export interface Storey {
  /** Of its main floor, in metres. */
  height: number;
  /** x and z of the middle of each square that bots stood in. */
  reached: number[];
  /** x and z of each surveyed spot of floor that they did not reach. */
  missed: number[];
  /** x and z of both ends of each wall, cut at waist height. */
  walls: number[];
}

/** It is in the upright frame of its world. */
export interface Plan {
  /** From that frame to the world's, or null if they are the same. */
  rotation: Quat | null;
  bounds: Box;
  /** Metres across a square of `reached`, and of `missed`. */
  reachedSize: number;
  missedSize: number;
  /** The lowest first. There is at least one. */
  storeys: Storey[];
}

const MAX_STOREYS = 8;
const MIN_STOREY_SHARE = 0.015;
const BANDS_PER_METRE = 2;
/** In heights of the character. */
const STOREY_HEIGHT = 1.4;
const WAIST = 0.55;

/** The heights at which most places are, a storey apart. */
function findStoreyHeights({ places, bot }: Search): number[] {
  const counts = new Map<number, number>();
  for (const { position } of places) {
    const height = Math.round(position.y * BANDS_PER_METRE) / BANDS_PER_METRE;
    counts.set(height, (counts.get(height) ?? 0) + 1);
  }
  const heights: number[] = [];
  for (const [height, count] of [...counts].sort((a, b) => b[1] - a[1])) {
    if (heights.length === MAX_STOREYS || (heights.length > 0 && count < places.length * MIN_STOREY_SHARE)) break;
    if (heights.every((other) => Math.abs(other - height) >= STOREY_HEIGHT * bot.settings.height)) heights.push(height);
  }
  return heights.length > 0 ? heights.sort((a, b) => a - b) : [bot.bounds.min.y];
}

/** The storey whose floor is nearest to a height. */
export function findStorey(storeys: readonly Storey[], y: number): Storey {
  return storeys.reduce((best, storey) => (Math.abs(storey.height - y) < Math.abs(best.height - y) ? storey : best));
}

export function drawPlan(search: Search, survey: Survey, missed: readonly Placed[]): Plan {
  const { bounds, spacing, settings } = search.bot;
  const storeys = findStoreyHeights(search).map(
    (height): Storey => ({
      height,
      reached: [],
      missed: [],
      walls: cutWalls(survey.soup, height + WAIST * settings.height),
    }),
  );
  const middle = (metres: number): number => (Math.floor(metres / spacing) + 0.5) * spacing;
  for (const { position: at } of search.places) findStorey(storeys, at.y).reached.push(middle(at.x), middle(at.z));
  for (const { position: at } of missed) findStorey(storeys, at.y).missed.push(at.x, at.z);
  const rotation = findWorldFrame(search.bot.world)?.rotation ?? null;
  return { rotation, bounds, reachedSize: spacing, missedSize: survey.spacing, storeys };
}
