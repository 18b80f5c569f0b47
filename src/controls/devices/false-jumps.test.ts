import { expect, test } from "vitest";
import { createJumpFilter } from "./false-jumps.ts";

const PAUSE = Array(10).fill(null);

/** One report a frame along a direction, or none for null. Returns the pixels that got through. */
function filter(reports, [x, y], frameLengths = []) {
  const out = { x: 0, y: 0 };
  const jumps = createJumpFilter(out);
  let timeStamp = 0;
  for (const [frame, size] of [...reports, ...PAUSE].entries()) {
    const seconds = frameLengths[frame] ?? 1 / 60;
    timeStamp += 1000 * seconds;
    if (size !== null) jumps.add({ movementX: size * x, movementY: size * y, timeStamp });
    jumps.advance(seconds);
  }
  return out.x * x + out.y * y;
}

test.each([
  ["a flick", [20, 60, 130, 190, 190, 130, 60, 20], 800],
  ["a flick from rest", [500, 700, 150], 1350],
  ["a flick that stops dead", [90, 250, 600, 0], 940],
  ["a flick there and back", [150, 300, 100, -250, -300, -40], -40],
  ["a jump against the hand", [5, 5, -620, 5], 15],
  ["a jump with the hand", [5, 5, 300, 5], 15],
  ["a jump and its return", [5, -620, 620, 5], 10],
  ["a jump in a flick", [60, 130, 190, -620, 190, 60], 630],
  ["a jump as the pointer is captured", [400, 3, 3], 6],
  ["a jump as the hand stops", [5, 5, 400], 10],
  ["two jumps with a rest between", [400, ...PAUSE, 400], 0],
])("of %s, what the hand did gets through", (_, reports, pixels) => {
  expect(filter(reports, [1, 0])).toBeCloseTo(pixels);
  expect(filter(reports, [0.6, -0.8])).toBeCloseTo(pixels);
});

test("what the hand did during a long frame is no jump", () => {
  expect(filter([20, 360, 20], [1, 0], [1 / 60, 0.3, 1 / 60])).toBe(400);
  expect(filter([null, 500], [1, 0], [0.2, 0.2])).toBe(500);
});
