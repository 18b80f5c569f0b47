import { afterEach, expect, test, vi } from "vitest";
import { at, play, slab, turn } from "../../../testing/moving.ts";
import { addPlatform, createWorld, getMeshPose, restoreWorld, saveWorld, spawnCharacter } from "../../index.ts";

const RADIANS = Math.PI / 180;
const single = (radians) => Math.fround(radians);
afterEach(() => vi.restoreAllMocks());

/** Keys four seconds apart. Gives the degrees turned by the last one, and the warnings. */
function follow(rotations, { axis = "y", gap = 4 } = {}) {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  const world = createWorld();
  const keyframes = rotations.map((rotation, key) => ({ time: gap * key, rotation }));
  const table = addPlatform(world, { ...slab(), name: "table", keyframes, loop: false });
  const heading = ({ rotation } = getMeshPose(world, table)) => (2 * Math.atan2(rotation[axis], rotation.w)) / RADIANS;
  let [before, degrees] = [heading(), 0];
  play(world, keyframes.at(-1).time, () => {
    degrees += ((heading() - before + 900) % 360) - 180;
    before = heading();
  });
  return { degrees: Math.round(degrees) || 0, warnings: warn.mock.calls.flat() };
}

test.each([
  [[0, 360], 360],
  [[0, -360], -360],
  [[360, 0], -360],
  [[-180, 180], 360],
  [[0, 359], 359],
  [[0, 720], 720],
  [[0, 360, 720], 720],
  [[0, 360, 450], 450],
  [[0, 180, 360], 360],
  [[90, 270, 450], 360],
  [[0, 120, 240, 360], 360],
  [[0, 120, 240, 360, 0], 360],
  [[0, 270], -90],
  [[0, 0], 0],
  [[90, 180, -180, -90], 180],
  [[170, 179.5, -179.5, -170], 20],
])("keys at %j degrees turn by %i, about any axis and in either precision", (keys, degrees) => {
  for (const axis of ["x", "y", "z"]) {
    for (const round of [Number, single]) {
      const rotations = keys.map((key) => turn(axis, round(key * RADIANS)));
      expect(follow(rotations, { axis })).toEqual({ degrees, warnings: [] });
    }
  }
});

test("a full turn whose axis is lost stays still, and says so", () => {
  const rotations = [1, -1].map((w) => ({ x: 0, y: 0, z: 0, w }));
  expect(follow(rotations)).toEqual({ degrees: 0, warnings: [expect.stringMatching(/"table".*full turn.*quarter/)] });
});

test("a change of sign between close samples is no turn", () => {
  const rotations = [0, 0, 360, 360].map((key) => turn("y", key * RADIANS));
  expect(follow(rotations, { gap: 1 / 30 })).toEqual({ degrees: 0, warnings: [] });
});

test("a rider goes round evenly, and again after a rewind", () => {
  const world = createWorld();
  const keyframes = [0, 1].map((key) => ({ time: 4 * key, rotation: turn("y", 2 * Math.PI * key) }));
  addPlatform(world, { ...slab(), keyframes });
  const hero = spawnCharacter(world, { position: at(1, 0, 0) });
  const saved = saveWorld(world);
  for (const _ of [1, 2]) {
    play(world, 5);
    expect(hero.state.position).toMatchObject({ x: expect.closeTo(0), z: expect.closeTo(-1) });
    restoreWorld(world, saved);
  }
});
