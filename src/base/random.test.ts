import { expect, test } from "vitest";
import { nextRandom } from "./random.ts";

const draw = (random, count) => Array.from({ length: count }, () => nextRandom(random));

test("a copy of the state continues the same sequence", () => {
  const random = { seed: 7 };
  draw(random, 100);
  expect(draw({ ...random }, 20)).toEqual(draw(random, 20));
  expect(draw({ seed: 8 }, 20)).not.toEqual(draw({ seed: 7 }, 20));
});

test.each([
  ["one sequence", draw({ seed: 0 }, 40_000)],
  ["the first numbers of neighbouring seeds", Array.from({ length: 40_000 }, (_, seed) => nextRandom({ seed }))],
])("pairs from %s fill the unit square evenly", (_, values) => {
  const cells = Array(100).fill(0);
  for (let i = 0; i < values.length; i += 2) cells[10 * Math.floor(10 * values[i]) + Math.floor(10 * values[i + 1])]++;
  const chiSquared = cells.reduce((sum, count) => sum + (count - 200) ** 2 / 200, 0);
  expect(values.every((value) => value >= 0 && value < 1)).toBe(true);
  expect(chiSquared).toBeLessThan(150); // Chance passes this 999 times in 1000.
});
