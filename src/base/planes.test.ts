import { expect, test } from "vitest";
import { createRandom } from "../../testing/random.ts";
import { along, pointNear, randomDirection } from "../../testing/soups.ts";
import { projectOnPlanes } from "./planes.ts";
import { distance, dot, vec3 } from "./vector.ts";

function project(from, items) {
  const out = vec3();
  return projectOnPlanes(out, from, { items, count: items.length }) ? out : null;
}

/** Hildreth's method: each plane in turn pushes, or takes back its own push, until all agree. */
function slowProject(from, planes) {
  const pushes = planes.map(() => 0);
  let point = from;
  for (let round = 0; round < 20_000; round++) {
    let moved = 0;
    for (const [i, { normal, offset }] of planes.entries()) {
      const push = Math.max(-pushes[i], offset - dot(normal, point));
      pushes[i] += push;
      point = along(point, normal, push);
      moved += Math.abs(push);
    }
    if (moved < 1e-12) break;
  }
  return point;
}

test("the nearest allowed point agrees with a slow iteration, with repeated and opposed planes too", () => {
  const random = createRandom("planes");
  for (let trial = 0; trial < 1500; trial++) {
    const inside = pointNear(random, vec3(), 1);
    const planes = Array.from({ length: 1 + (trial % 7) }, () => {
      const normal = randomDirection(random);
      return { normal, offset: dot(normal, inside) - random(0, 0.5) };
    });
    if (trial % 3 === 0) planes.push(planes[0]);
    const from = pointNear(random, vec3(), 3);
    expect(distance(project(from, planes), slowProject(from, planes))).toBeLessThan(1e-5);
  }
});

test("planes through one point always allow that point", () => {
  const random = createRandom("cones");
  for (let trial = 0; trial < 3000; trial++) {
    const planes = Array.from({ length: 2 + (trial % 5) }, () => ({ normal: randomDirection(random), offset: 0 }));
    const point = project(pointNear(random, vec3(), 20), planes);
    expect(Math.min(...planes.map(({ normal }) => dot(normal, point)))).toBeGreaterThan(-1e-6);
  }
});

test("planes that leave no room are reported", () => {
  const wall = (angle) => ({ normal: vec3(Math.cos(angle), 0, Math.sin(angle)), offset: 0.1 });
  expect(project(vec3(), [0, Math.PI].map(wall))).toBeNull();
  expect(project(vec3(), [0, 2, 4].map(wall))).toBeNull();
});
