import { expect, test } from "vitest";
import { createRandom } from "../../testing/random.ts";
import { axisDistance, findFirstTouch, pointNear, SOUP_SIZE, visitSoups } from "../../testing/soups.ts";
import { UP } from "../base/up.ts";
import { distance, vec3 } from "../base/vector.ts";
import { beginCandidates, createCandidates, createTriangleCache } from "./candidates.ts";
import { createDrop, createDropHit, dropSphere } from "./drop.ts";

const FALL = 30;

function slowRest(triangles, start, radius) {
  let fall = Infinity;
  for (const { corners } of triangles) {
    const distanceAt = (t) => axisDistance(vec3(start.x, start.y - t, start.z), 0, corners);
    fall = Math.min(fall, findFirstTouch(distanceAt, radius, Math.min(fall, FALL)));
  }
  return start.y - fall;
}

function dropAt(soup, start, changes) {
  const limits = { lowest: start.y - FALL, overhead: start.y, base: start, step: Infinity, cap: Infinity };
  const drop = { ...createDrop(), x: start.x, z: start.z, walkableY: Math.SQRT1_2, ...limits, ...changes };
  const rest = createDropHit();
  const candidates = createCandidates(soup.scene);
  beginCandidates(candidates, createTriangleCache(), 3, UP);
  return dropSphere(candidates, rest, drop) ? rest : null;
}

test("with no step limit, a sphere rests where a search down its line first touches", () => {
  const random = createRandom("drop");
  let rests = 0;
  visitSoups(random, 200, (soup) => {
    const start = { ...pointNear(random, soup.middle, SOUP_SIZE), y: soup.middle.y + 25 };
    const radius = random(0.1, 0.8);
    const rest = dropAt(soup, start, { radius });
    expect(rest?.y ?? -Infinity).toBeLessThanOrEqual(slowRest(soup.triangles, start, radius + 1e-5));
    expect(rest?.y ?? -Infinity).toBeGreaterThanOrEqual(slowRest(soup.triangles, start, radius - 1e-5));
    if (!rest) return;
    rests++;
    const { corners } = soup.triangles.find(
      ({ mesh, triangle }) => mesh.id === rest.mesh && triangle === rest.triangle,
    );
    expect(axisDistance(rest.point, 0, corners)).toBeLessThan(1e-6);
    expect(distance(rest.point, { ...start, y: rest.y })).toBeCloseTo(radius, 6);
    expect(rest.isClear).toBe(true);
  });
  expect(rests).toBeGreaterThan(300);
});

test("contacts above the cap are passed over, and a rest called clear has nothing above it", () => {
  const random = createRandom("capped drop");
  const counts = { clear: 0, covered: 0 };
  visitSoups(random, 150, (soup) => {
    const start = { ...pointNear(random, soup.middle, SOUP_SIZE), y: soup.middle.y + 25 };
    const cap = soup.middle.y + random(0, 8);
    const rest = dropAt(soup, start, { radius: 0.35, cap });
    if (!rest) return;
    counts[rest.isClear ? "clear" : "covered"]++;
    expect(rest.point.y).toBeLessThanOrEqual(cap);
    expect(rest.isClear).toBe(slowRest(soup.triangles, start, 0.35) < rest.y + 1e-5);
  });
  expect(Math.min(counts.clear, counts.covered)).toBeGreaterThan(40);
});
