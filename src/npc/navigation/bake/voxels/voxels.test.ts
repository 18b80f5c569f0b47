// The quick ways of making voxels and floors, against navcat's own.
import * as navcat from "navcat";
import { expect, test } from "vitest";
import { createRandom } from "../../../../../testing/random.ts";
import { box, floor, place, ramp, repeat } from "../../../../../testing/shapes.ts";
import { findUpness } from "../tile/plane.ts";
import { finishWork } from "../work.ts";
import { AREA, MAX, MIN, NEXT, NO_SPAN } from "./field.ts";
import { addDistances, buildRoom, erodeRoom } from "./room.ts";
import { keepAllLines, squeezeLines, stretchRoom } from "./squeeze.ts";
import { findStandingRoom, voxelize } from "./voxels.ts";

const PLAN = { origin: { x: 0, y: 0, z: 0 }, cells: 60, erosion: 2, border: 5, cellSize: 0.143 };
const GRID = { ...PLAN, ...keepAllLines(PLAN), cellHeight: 0.025, bottom: -0.04975, top: 8 };
const BODY = { height: 1.8, stepHeight: 0.3, maxSlopeDegrees: 45 };
const SEEDS = Array.from({ length: 12 }, (_, seed) => seed);

function makeSoup(seed: number, count: number, maxYaw: number) {
  const random = createRandom("voxels", seed);
  const things = repeat(count, (i) => {
    const block = box([0, i % 2 ? random(0, 3) : 0, 0], [random(0.05, 6), random(0.1, 3), random(0.05, 3)]);
    const shape = (seed + i) % 3 ? block : ramp({ degrees: random(10, 60), length: 1.5, landing: 1, width: 2 });
    return place(shape, { at: [random(-1, 8), 0, random(-1, 8)], yawDegrees: random(0, maxYaw) });
  });
  const triangles = [...floor({ x: [-3, random(7, 12)], z: [-3, 12], cell: 4.1 }), ...things];
  const points = triangles.flat(2);
  const areas = triangles.map((_, i) => Number(findUpness(points, i) > 0.7));
  return { points, areas, isOneWay: areas.map(() => false) };
}

function linkSpans(spans, at) {
  if (at === NO_SPAN) return null;
  return {
    min: spans[at + MIN],
    max: spans[at + MAX],
    area: spans[at + AREA],
    next: linkSpans(spans, spans[at + NEXT]),
  };
}

function listFloors({ cells, spans, areas }): string[] {
  const describe = (at) => `${spans[at].y} ${spans[at].h} ${areas[at]}`;
  return cells.map(({ index, count }) => Array.from({ length: count }, (_, i) => describe(index + i)).join());
}

test.each(SEEDS)("spans, floors, erosion and distances are navcat's (%i)", (seed) => {
  const soup = makeSoup(seed, 6, 90);
  const context = navcat.BuildContext.create();
  const ours = finishWork(voxelize(GRID, soup));
  const theirs = navcat.createHeightfield(
    60,
    60,
    [0, GRID.bottom, 0, 60 * GRID.cellSize, GRID.top, 60 * GRID.cellSize],
    GRID.cellSize,
    GRID.cellHeight,
  );
  for (const area of [1, 0]) {
    const indices = soup.areas.flatMap((it, i) => (it === area ? [3 * i, 3 * i + 1, 3 * i + 2] : []));
    navcat.rasterizeTriangles(context, theirs, soup.points, indices, Array(indices.length / 3).fill(area), 1);
  }
  expect(JSON.stringify(Array.from(ours.heads, (head) => linkSpans(ours.spans, head)))).toBe(
    JSON.stringify(theirs.spans),
  );

  // navcat knows nothing of bevels, so every top is made walkable. With this stride, no tread is too narrow.
  for (let at = AREA; at < ours.length; at += NEXT + 1) ours.spans[at] = 1;
  for (const head of theirs.spans) for (let span = head; span; span = span.next) span.area = 1;
  const room = buildRoom(ours, GRID, { headroom: 72, step: 12, slopeRise: 12, climb: 12 });
  navcat.filterWalkableLowHeightSpans(theirs, 72);
  const reference = navcat.buildCompactHeightfield(context, 72, 12, theirs);
  erodeRoom(room, 2);
  addDistances(room);
  navcat.erodeWalkableArea(2, reference);
  navcat.buildDistanceField(reference);
  for (const key of ["spans", "areas", "distances", "maxDistance"]) {
    expect(JSON.stringify(room[key]), key).toBe(JSON.stringify(reference[key]));
  }
});

test.each(SEEDS)("leaving out plain stretches changes no floor (%i)", (seed) => {
  const soup = makeSoup(seed, 1 + (seed % 2), 0);
  const grid = { ...GRID, ...squeezeLines(soup, PLAN) };
  const [few, all] = [grid, GRID].map((it) => finishWork(findStandingRoom(it, soup, BODY)));
  expect(few.spanCount).toBeLessThan(all.spanCount);
  expect(listFloors(stretchRoom(few, grid))).toEqual(listFloors(all));
});
