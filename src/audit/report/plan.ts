// What the report draws, as data: the ground plan of each storey, and a close-up of each finding.

import type { Quat, Vec3 } from "../../index.ts";
import { cutWalls } from "../../level/survey/section.ts";
import { findWorldFrame } from "../../npc/upright/frame.ts";
import type { Sighting } from "../findings/finish.ts";
import type { Survey } from "../findings/floors.ts";
import type { AuditSpawn } from "../findings/marks.ts";
import { TILE } from "../patches/patch.ts";
import { type Placed, snapToSquare } from "../points.ts";
import type { Search } from "../search.ts";
import { type CloseUp, takeCloseUp } from "./close-up.ts";

/** A row of squares along x. Its point is the middle of the first. */
export interface Strip extends Vec3 {
  /** Metres from there to the middle of the last. */
  length: number;
}

export interface Floor {
  /** Metres across a square. */
  size: number;
  strips: Strip[];
}

export interface Storey {
  /** Of its main floor, in metres. */
  height: number;
  /** x and z of both ends of each wall, cut at waist height. */
  walls: number[];
}

/** It is in the upright frame of its world. */
export interface Plan {
  /** From that frame to the world's, or null if they are the same. */
  rotation: Quat | null;
  /** The character's, in metres. */
  body: { radius: number; height: number };
  spawns: Vec3[];
  reached: Floor;
  missed: Floor;
  /** The lowest first. There is at least one. */
  storeys: Storey[];
  /** By the id of the finding. */
  closeUps: Record<string, CloseUp>;
}

/** Storeys that are drawn for their floor alone, and in all before notes get none of their own. */
const MAX_MAIN_STOREYS = 8;
const MAX_STOREYS = 24;
const MIN_STOREY_SHARE = 0.015;
const BANDS_PER_METRE = 2;
/** In heights of the character. */
const STOREY_HEIGHT = 1.4;
const WAIST = 0.55;

function toBand(y: number): number {
  return Math.round(y * BANDS_PER_METRE) / BANDS_PER_METRE + 0;
}

/** Joins squares that are next to each other. Those of one row must come in the order of x. */
function joinSquares(middles: Iterable<Vec3>, size: number): Floor {
  const open = new Map<string, Strip>();
  const strips: Strip[] = [];
  for (const { x, y, z } of middles) {
    const key = `${z},${toBand(y)}`;
    const last = open.get(key);
    if (last && Math.abs(x - last.x - last.length - size) < size / 2) last.length += size;
    else open.set(key, strips[strips.push({ x, y, z, length: 0 }) - 1]);
  }
  return { size, strips };
}

function* listReachedSquares({ places, bot: { spacing } }: Search): Iterable<Vec3> {
  const walked = places.filter(({ headings }) => !headings).map(({ position }) => snapToSquare(position, spacing));
  yield* walked.sort((a, b) => a.x - b.x);
  for (const { column, row, heights } of places.flatMap(({ patch }) => patch ?? [])) {
    for (let i = 0; i < heights.length; i++) {
      if (Number.isNaN(heights[i])) continue;
      yield {
        x: (column + (i % TILE) + 0.5) * spacing,
        y: heights[i],
        z: (row + Math.floor(i / TILE) + 0.5) * spacing,
      };
    }
  }
}

/** The storey that a height is on, if any is drawn for it. */
export function findStorey({ storeys, body }: Pick<Plan, "storeys" | "body">, y: number): Storey | undefined {
  const nearest = findNearestStorey(storeys, y);
  return Math.abs(nearest.height - y) <= (STOREY_HEIGHT * body.height) / 2 ? nearest : undefined;
}

export function findNearestStorey(storeys: readonly Storey[], y: number): Storey {
  return storeys.reduce((best, storey) => (Math.abs(storey.height - y) < Math.abs(best.height - y) ? storey : best));
}

/** The heights at which most floor was reached, a storey apart, and those of the spawns and the findings. */
function findStoreyHeights(reached: Floor, spawns: Vec3[], sightings: readonly Sighting[], tall: number): number[] {
  const counts = new Map<number, number>();
  for (const { y, length } of reached.strips)
    counts.set(toBand(y), (counts.get(toBand(y)) ?? 0) + length + reached.size);
  const total = [...counts.values()].reduce((sum, count) => sum + count, 0);
  const heights: number[] = [];
  const add = (y: number, apart: number): void => {
    if (heights.every((other) => Math.abs(other - y) > apart * tall)) heights.push(toBand(y));
  };
  for (const [height, count] of [...counts].sort((a, b) => b[1] - a[1])) {
    if (heights.length < MAX_MAIN_STOREYS && count >= total * MIN_STOREY_SHARE) add(height, STOREY_HEIGHT);
  }
  for (const { y } of spawns) add(y, STOREY_HEIGHT / 2);
  for (const { position, finding } of sightings) {
    if (!finding.flag && (finding.severity !== "note" || heights.length < MAX_STOREYS))
      add(position.y, STOREY_HEIGHT / 2);
  }
  return heights.sort((a, b) => a - b);
}

export function drawPlan(
  search: Search,
  survey: Survey,
  missed: readonly Placed[],
  starts: readonly AuditSpawn[],
  sightings: readonly Sighting[],
): Plan {
  const { world, spacing, settings } = search.bot;
  const { radius, height } = settings;
  const reached = joinSquares(listReachedSquares(search), spacing);
  const spawns = starts.map(({ position }) => position);
  return {
    rotation: findWorldFrame(world)?.rotation ?? null,
    body: { radius, height },
    spawns,
    reached,
    missed: joinSquares(
      missed.map(({ position }) => position).sort((a, b) => a.x - b.x),
      survey.spacing,
    ),
    storeys: findStoreyHeights(reached, spawns, sightings, height).map((y) => ({
      height: y,
      walls: cutWalls(survey.soup, y + WAIST * height),
    })),
    closeUps: Object.fromEntries(sightings.map((it) => [it.finding.id, takeCloseUp(survey.soup, it, WAIST * height)])),
  };
}
