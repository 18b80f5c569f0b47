import { describe, expect, test } from "vitest";
import { oneOf } from "./kinds.ts";
import { checkNames, createNameCheck, type OptionTable, readOptions } from "./options.ts";

const TABLE: OptionTable = {
  speed: { default: 5, range: [0, 10] },
  height: {},
  stepHeight: {},
  maxSlopeDegrees: {},
  radius: {},
  yaw: {},
  layers: {},
  jumpSpeed: { range: [0, 10], aka: "jump(Height|Force)", hint: "It is in m/s." },
  rescue: { default: true },
  gait: { check: oneOf("walk", "run") },
};
const checkOften = createNameCheck(TABLE);

describe.each([
  ["once", (options) => checkNames("spawn", options, TABLE)],
  ["on every tick", (options) => checkOften("spawn", options)],
])("names that are checked %s", (_, check: (options: object) => void) => {
  test.each([
    ["stepheight", "stepHeight"],
    ["step_height", "stepHeight"],
    ["heigth", "height"],
    ["raduis", "radius"],
    ["speeed", "speed"],
    ["sped", "speed"],
    ["maxSlope", "maxSlopeDegrees"],
    ["Yaw", "yaw"],
    ["layer", "layers"],
    ["jumpHeight", "jumpSpeed"],
    ["jump_force", "jumpSpeed"],
  ])("%s is refused with %s, unless that is given too", (typed, meant) => {
    const message = `spawn: there is no option "${typed}". Did you mean ${meant}?`;
    expect(() => check({ [typed]: 1 })).toThrow(message);
    expect(() => check({ [typed]: 1, [meant]: 1 })).not.toThrow();
    expect(() => check({ [typed]: 1 })).toThrow(message);
  });

  test("a name is not excused by the call before", () => {
    check({ jumpHeight: 1, jumpSpeed: 1 });
    check({ jumpHeight: null });
    expect(() => check({ jumpHeight: 1 })).toThrow("Did you mean jumpSpeed?");
  });

  test("the error says how to convert", () => {
    expect(() => check({ jumpHeight: 2 })).toThrow("Did you mean jumpSpeed? It is in m/s.");
  });

  test("keys of a game's own pass", () => {
    const record = { name: "orc", weight: 90, seed: 1, health: 5, spell: "", players: 2, gain: 1, jaw: 1, jumps: 2 };
    expect(() => check(record)).not.toThrow();
  });

  test.each([null, 5, "fast", [], Promise.resolve({})])("%s is no record of options", (value) => {
    expect(() => check(value as object)).toThrow("spawn: expected options such as { speed: … }");
  });
});

test("what is left out takes its default, or keeps its value, and unrelated keys are dropped", () => {
  expect(readOptions("spawn", { speed: undefined, yaw: 1, hp: 3 }, TABLE)).toEqual({ speed: 5, yaw: 1, rescue: true });
  expect(readOptions("spawn", { rescue: false }, TABLE, { speed: 2 })).toEqual({ speed: 2, rescue: false });
});

test.each([
  [{ speed: Number.NaN }, "spawn: speed must be a number from 0 to 10, got NaN. Leave it out to keep 5."],
  [{ jumpSpeed: "7" }, 'spawn: jumpSpeed must be a number from 0 to 10, got "7". It is in m/s.'],
  [{ rescue: 1 }, "spawn: rescue must be true or false, got 1."],
  [{ gait: "trot" }, 'spawn: gait must be "walk" or "run", got "trot".'],
])("the value in %o is refused", (options, message) => {
  expect(() => readOptions("spawn", options, TABLE)).toThrow(message);
});
