import { expect, test } from "vitest";
import { checkOptions } from "./check.ts";

const NAMES = ["height", "speed", "stepHeight", "maxSlopeDegrees", "radius", "yaw"];

test.each([
  ["stepheight", "stepHeight"],
  ["step_height", "stepHeight"],
  ["heigth", "height"],
  ["raduis", "radius"],
  ["speeed", "speed"],
  ["maxSlope", "maxSlopeDegrees"],
  ["Yaw", "yaw"],
])("%s is refused as a slip for %s", (typed, meant) => {
  expect(() => checkOptions("spawn", { [typed]: 1 }, NAMES)).toThrow(
    `spawn: there is no option "${typed}". Did you mean ${meant}?`,
  );
});

test("keys of a game's own pass", () => {
  const record = { name: "orc", weight: 90, seed: 1, health: 5, speed: 2, speeds: [1, 2] };
  expect(() => checkOptions("spawn", record, NAMES)).not.toThrow();
});
