import { expect, test } from "vitest";
import { createRandom } from "../../../testing/random.ts";
import { faceNormal, findCrossing, length } from "../../../testing/referee-geometry.ts";
import {
  addTriangles,
  along,
  axisDistance,
  createSoup,
  findFirstTouch,
  pointNear,
  randomDirection,
  randomPose,
  SOUP_SIZE,
  visitSoups,
} from "../../../testing/soups.ts";
import { toWorld } from "../../base/pose.ts";
import { distance, dot, subtractVec3, vec3 } from "../../base/vector.ts";
import { createContact } from "../closest.ts";
import { overlapScene } from "../overlap.ts";
import { castAtCapsule } from "./capsule.ts";
import { castAtScene } from "./cast.ts";
import { aimCast, createCast, createImpact } from "./path.ts";

const SLACK = 1e-6;

function makeCast(centre, heading, more = {}) {
  const cast = { ...createCast(), centre, ...more };
  aimCast(cast, heading);
  return cast;
}

function run(soup, cast) {
  const impact = createImpact();
  return castAtScene(impact, soup.scene, cast) ? impact : null;
}

function randomCast(random, soup, size) {
  const options = { ...size, maxDistance: random(0, 15), layers: random() < 0.7 ? 3 : 1 };
  return makeCast(pointNear(random, soup.middle, SOUP_SIZE + 2), randomDirection(random), options);
}

function trianglesFor(soup, cast) {
  return soup.triangles.filter(({ mesh }) => mesh.layers & cast.layers);
}

function cornersHit(soup, hit) {
  return soup.triangles.find(({ mesh, triangle }) => mesh.id === hit.mesh && triangle === hit.triangle).corners;
}

function slowSweep(triangles, { centre, direction, span, maxDistance }, radius) {
  let first = Infinity;
  for (const { corners } of triangles) {
    const distanceAt = (t) => axisDistance(along(centre, direction, t), span, corners);
    first = Math.min(first, findFirstTouch(distanceAt, radius, Math.min(first, maxDistance)));
  }
  return first;
}

function sheet(cells, place) {
  return Array.from({ length: cells * cells }, (_, cell) => {
    const [i, j] = [cell % cells, Math.floor(cell / cells)];
    return [
      [place(i, j), place(i + 1, j), place(i + 1, j + 1)],
      [place(i, j), place(i + 1, j + 1), place(i, j + 1)],
    ];
  }).flat();
}

test("rays agree with testing every triangle", () => {
  const random = createRandom("rays");
  let hits = 0;
  visitSoups(random, 400, (soup) => {
    const cast = randomCast(random, soup, {});
    const ahead = along(cast.centre, cast.direction, 1);
    const crossings = trianglesFor(soup, cast).map(({ corners }) => findCrossing(cast.centre, ahead, corners));
    const expected = Math.min(...crossings.filter((t) => t >= 0 && t <= cast.maxDistance));
    const hit = run(soup, cast);
    expect(hit?.distance ?? Infinity).toBeCloseTo(expected, 6);
    if (!hit) return;
    hits++;
    const face = faceNormal(cornersHit(soup, hit));
    expect(distance(hit.point, along(cast.centre, cast.direction, expected))).toBeLessThan(SLACK);
    expect(Math.abs(dot(hit.normal, face)) / length(face)).toBeCloseTo(1, 6);
    expect(dot(hit.normal, cast.direction)).toBeLessThan(0);
  });
  expect(hits).toBeGreaterThan(200);
});

test.each([
  ["spheres", 0],
  ["capsules", 1.5],
])("%s agree with a search along their path", (name, maxSpan) => {
  const random = createRandom(name);
  let hits = 0;
  visitSoups(random, 200, (soup) => {
    const cast = randomCast(random, soup, { radius: random(0.01, 0.6), span: random(0, maxSpan) });
    const triangles = trianglesFor(soup, cast);
    const soonest = slowSweep(triangles, cast, cast.radius + SLACK);
    if (soonest === 0) return;
    const hit = run(soup, cast);
    expect(hit?.distance ?? Infinity).toBeGreaterThanOrEqual(soonest);
    expect(hit?.distance ?? Infinity).toBeLessThanOrEqual(slowSweep(triangles, cast, cast.radius - SLACK));
    if (!hit) return;
    hits++;
    const corners = cornersHit(soup, hit);
    const stop = along(cast.centre, cast.direction, hit.distance);
    expect(axisDistance(hit.point, 0, corners)).toBeLessThan(SLACK);
    expect(axisDistance(along(stop, hit.normal, 1), cast.span, corners)).toBeCloseTo(cast.radius + 1, 5);
  });
  expect(hits).toBeGreaterThan(120);
});

test("a cast that starts in overlap never ends deeper in anything than it began", () => {
  const random = createRandom("overlapping");
  const outcomes = { blocked: 0, moved: 0 };
  visitSoups(random, 300, (soup) => {
    const cast = randomCast(random, soup, { radius: random(0.2, 0.8), span: random(0, 1) });
    const triangles = trianglesFor(soup, cast);
    const gapAt = (t) =>
      Math.min(
        ...triangles.map(({ corners }) => axisDistance(along(cast.centre, cast.direction, t), cast.span, corners)),
      );
    const gap = gapAt(0);
    if (gap > cast.radius || gap < SLACK) return;
    const hit = run(soup, cast);
    outcomes[hit?.distance === 0 ? "blocked" : "moved"]++;
    if (hit?.distance === 0) {
      const corners = cornersHit(soup, hit);
      const nudged = along(cast.centre, cast.direction, 1e-6);
      expect(axisDistance(nudged, cast.span, corners)).toBeLessThan(axisDistance(cast.centre, cast.span, corners));
    } else {
      const path = { ...cast, maxDistance: hit?.distance ?? cast.maxDistance };
      expect(slowSweep(triangles, path, gap - 1e-4)).toBe(Infinity);
    }
  });
  expect(Math.min(outcomes.blocked, outcomes.moved)).toBeGreaterThan(40);
});

test("overlaps agree with measuring every triangle", () => {
  const random = createRandom("overlaps");
  const contact = createContact();
  let overlaps = 0;
  visitSoups(random, 200, (soup) => {
    const cast = randomCast(random, soup, { radius: random(0.05, 1), span: random() < 0.3 ? 0 : random(0, 1.5) });
    const gap = Math.min(
      ...trianglesFor(soup, cast).map(({ corners }) => axisDistance(cast.centre, cast.span, corners)),
    );
    expect(overlapScene(contact, soup.scene, cast, cast.layers)).toBe(gap < cast.radius - 1e-5);
    if (gap >= cast.radius - 1e-5) return;
    overlaps++;
    if (gap > SLACK) expect(contact.depth).toBeCloseTo(cast.radius - gap, 6);
    else expect(contact.depth).toBeGreaterThan(cast.radius - SLACK);
  });
  expect(overlaps).toBeGreaterThan(100);
});

test.each([0, 10_000])("no ray slips through a shared edge or corner, %i m out", (offset) => {
  const random = createRandom("watertight", offset);
  const soup = createSoup();
  const pose = randomPose(random, vec3(offset, 0, offset));
  const place = (i, j) => vec3(i * 0.37, 0.05 * Math.sin(i * 7 + j * 3), j * 0.41);
  addTriangles(soup, sheet(8, place), {}, pose);
  let leaks = 0;
  for (let ray = 0; ray < 20_000; ray++) {
    const [i, j, di, dj] = [random(1, 7), random(1, 7), random(0, 2), random(0, 2)].map(Math.floor);
    const local = along(place(i, j), subtractVec3(vec3(), place(i + di, j + dj), place(i, j)), random());
    const target = toWorld(vec3(), local, pose);
    const origin = toWorld(vec3(), pointNear(random, { ...local, y: ray % 2 ? 9 : -9 }, 4), pose);
    if (!run(soup, makeCast(origin, subtractVec3(vec3(), target, origin)))) leaks++;
  }
  expect(leaks).toBe(0);
});

test.each([0, 0.05])("a capsule sunk %f m in a tiled floor slides over the seams to a wall", (depth) => {
  const random = createRandom("seams");
  const soup = createSoup();
  addTriangles(
    soup,
    sheet(30, (i, j) => vec3(i / 3, 0.3, j / 3)),
  );
  const wall = addTriangles(
    soup,
    sheet(4, (i, j) => vec3(9, i, j * 3)),
  );
  for (let trial = 0; trial < 100; trial++) {
    const start = vec3(random(0, 8), 0.3 + 0.35 - depth, random(4, 6));
    const hit = run(soup, makeCast(start, vec3(1, 0, random(-0.3, 0.3)), { radius: 0.35, span: 1.1 }));
    expect(hit.mesh).toBe(wall.id);
    expect(run(soup, makeCast(start, vec3(1, -0.01, 0), { radius: 0.35 })).distance).toBe(0);
    expect(run(soup, makeCast(start, vec3(0, 1, 0), { radius: 0.35 }))).toBeNull();
  }
});

test("a long cast among thousands of meshes poses only those on its way, up to its hit", () => {
  const soup = createSoup();
  const posed = new Set();
  for (let cell = 0; cell < 3600; cell++) {
    const pose = {
      position: vec3((cell % 60) * 4, 0, Math.floor(cell / 60) * 4),
      rotation: { x: 0, y: 0, z: 0, w: 1 },
    };
    const mesh = addTriangles(soup, [[vec3(-1, 0, 1), vec3(1, 0, -1), vec3(0, cell === 1830 ? 9 : 1, 0)]], {}, pose);
    mesh.motion = { ...mesh.motion, tick: -1, catchUp: () => posed.add(cell) };
  }
  const cast = makeCast(vec3(-5, 0.95, -4.8), vec3(1, 0, 1));
  const beforeTree = run(soup, cast);
  for (let warm = 0; warm < 40; warm++) run(soup, cast);
  posed.clear();
  expect(soup.scene.moving.tree).not.toBeNull();
  expect(run(soup, cast)).toEqual(beforeTree);
  expect(beforeTree.mesh).toBe([...soup.scene.byId.keys()][1830]);
  expect(posed.size).toBeLessThan(40);
});

test("of several triangles in one place, the first of the mesh with the lowest id is the one hit", () => {
  const soup = createSoup();
  const triangle = [vec3(-1, 0, -1), vec3(2, 0, -1), vec3(-1, 0, 2)];
  for (let copy = 0; copy < 40; copy++) addTriangles(soup, Array(20).fill(triangle));
  for (let trial = 0; trial < 80; trial++) {
    const hit = run(soup, makeCast(vec3(0, 2, 0), vec3(0, -1, 0), { radius: trial % 2 }));
    expect(hit).toMatchObject({ mesh: Math.min(...soup.scene.byId.keys()), triangle: 0 });
  }
});

test("casts at an upright capsule agree with a search along their path", () => {
  const random = createRandom("at capsules");
  let hits = 0;
  for (let trial = 0; trial < 4000; trial++) {
    const target = {
      up: { x: 0, y: 1, z: 0 },
      centre: pointNear(random, vec3(), 0.5),
      radius: random(0.2, 1),
      span: random(0, 1.5),
    };
    const size = [{}, { radius: random(0.1, 0.5) }, { radius: 0.3, span: random(0, 1) }][trial % 3];
    const cast = makeCast(pointNear(random, vec3(), 2), randomDirection(random), size);
    const axis = [target.centre, target.centre, along(target.centre, vec3(0, 1, 0), target.span)];
    const distanceAt = (t) => axisDistance(along(cast.centre, cast.direction, t), cast.span, axis);
    let expected = findFirstTouch(distanceAt, cast.radius + target.radius, 100);
    if (expected === 0 && distanceAt(1e-6) >= distanceAt(0) - 1e-12) expected = Infinity;

    const impact = { ...createImpact(), distance: Infinity };
    expect(castAtCapsule(impact, cast, target)).toBe(expected < Infinity);
    expect(impact.distance).toBeCloseTo(expected, 5);
    if (expected === Infinity) continue;
    hits++;
    expect(axisDistance(impact.point, 0, axis)).toBeCloseTo(target.radius, 6);
  }
  expect(hits).toBeGreaterThan(400);
});
