import { expect, test } from "vitest";
import { createRandom } from "../../testing/random.ts";
import { atan2, cos, sin, wrapAngle } from "./trig.ts";

function worstOf(measure) {
  const random = createRandom("trig");
  let worst = 0;
  for (let trial = 0; trial < 50_000; trial++) worst = Math.max(worst, Math.abs(measure(random)));
  return worst;
}

test.each([
  [Math.PI, 1e-15],
  [1000, 2e-13],
])("sine and cosine match Math's for angles up to %f", (range, tolerance) => {
  for (const [ours, theirs] of [
    [sin, Math.sin],
    [cos, Math.cos],
  ]) {
    const worst = worstOf((random) => {
      const angle = random(-range, range);
      return ours(angle) - theirs(angle);
    });
    expect(worst).toBeLessThan(tolerance);
  }
});

test("atan2 matches Math's in every quadrant and at every scale", () => {
  const worst = worstOf((random) => {
    const [y, x] = [0, 1].map(() => random(-1, 1) * 10 ** random(-6, 6));
    return atan2(y, x) - Math.atan2(y, x);
  });
  expect(worst).toBeLessThan(2e-15);
});

test("right angles are exact", () => {
  expect([sin(0), cos(0), sin(Math.PI), cos(Math.PI / 2)]).toEqual([0, 1, 0, 0]);
  expect([atan2(0, 0), atan2(0, 1), atan2(1, 0), atan2(0, -1)]).toEqual([0, 0, Math.PI / 2, Math.PI]);
});

test("a wrapped angle points the same way, within half a turn of zero", () => {
  expect(worstOf((random) => wrapAngle(random(-1000, 1000)))).toBeLessThanOrEqual(Math.PI);
  expect(wrapAngle(0.5 - 6 * Math.PI)).toBeCloseTo(0.5, 12);
});
