import { addPlatform, addWater, addWind, findWind, listWinds, removeMesh } from "surefoot";
import { glide, mantle, swim } from "surefoot/features";
import { expect, test } from "vitest";
import { box, floor, type Point } from "../../../testing/shapes.ts";
import { hasLanded, listEvents, listModes, TurnedGame, turnedTest } from "../../../testing/turned-game.ts";

const GROUND = floor({ x: [-200, 200], z: [-60, 60] });
const features = [glide];
const HOLD = { glide: true };

function blow(game: TurnedGame, [x, y, z]: Point, [dx, dy, dz]: Point, velocity: Point): void {
  const middle = game.at([x, y, z]);
  const [min, max] = [-1, 1].map((sign) => ({
    x: middle.x + sign * dx,
    y: middle.y + sign * dy,
    z: middle.z + sign * dz,
  }));
  addWind(game.world, { min, max, rotation: game.rotation, velocity: game.at(velocity) });
}

turnedTest("a glide sinks at 2 m/s, flies at 8, and lands softly", (game) => {
  game.add(GROUND);
  game.spawn([0, 10, 0], { features });
  const path = game.hold(9, { ...HOLD, move: [1, 0, 0] }, hasLanded);
  expect(listModes(path)).toEqual(["glide", "walk"]);
  expect(path.at(-2)?.velocity).toMatchObject({ x: expect.closeTo(8), y: expect.closeTo(-2) });
  expect(Math.abs(game.now.x - 37.2)).toBeLessThan(0.5);
  expect(listEvents(path, "glide")).toHaveLength(1);
  expect(listEvents(path, "land")[0].fallHeight).toBeLessThan(0.2);
});

turnedTest("it does not open on the ground, nor cut a jump short", (game) => {
  game.add(GROUND);
  game.spawn([0, 0, 0], { features });
  expect(listModes(game.hold(0.3, HOLD))).toEqual(["walk"]);
  const path = game.hold(3, { ...HOLD, jump: true }, hasLanded);
  expect(listModes(path)).toEqual(["walk", "glide", "walk"]);
  expect(Math.max(...path.map(({ y }) => y))).toBeCloseTo(49 / (2 * game.world.gravity), 1);
});

turnedTest("a fall after a glide counts, and so does one that it opened too late for", (game) => {
  game.add(GROUND);
  game.spawn([0, 12, 0], { features });
  game.hold(9, HOLD, ({ y }) => y < 6);
  expect(Math.abs(listEvents(game.hold(3, {}, hasLanded), "land")[0].fallHeight - 6)).toBeLessThan(0.3);
  game.spawn([5, 40, 0], { features });
  game.hold(9, {}, ({ y }) => y < 3);
  expect(listEvents(game.hold(3, HOLD, hasLanded), "land")[0].fallHeight).toBeGreaterThan(15);
});

turnedTest("an updraught lifts a glider to its top, and nobody else", (game) => {
  game.add(GROUND);
  blow(game, [0, 10, 0], [3, 10, 3], [0, 8, 0]);
  game.spawn([0, 0, 0], { features });
  expect(Math.max(...game.hold(1, { jump: true }).map(({ y }) => y))).toBeLessThan(1.3);
  game.hold(0);
  game.hold(1, { ...HOLD, jump: true });
  expect(game.now.velocity.y).toBeCloseTo(6);
  const heights = game
    .hold(6, HOLD)
    .slice(-2 * game.world.tickRate)
    .map(({ y }) => y);
  expect(Math.min(...heights)).toBeGreaterThan(18);
  expect(Math.max(...heights)).toBeLessThan(21);
});

turnedTest("winds carry it, and add up where they overlap", (game) => {
  blow(game, [0, 0, 0], [90, 90, 90], [3, 0, 0]);
  blow(game, [0, 0, 0], [90, 90, 90], [0, 0, 4]);
  game.spawn([0, 0, 0], { features });
  game.hold(2, HOLD);
  expect(game.now.velocity).toMatchObject({ x: expect.closeTo(3), z: expect.closeTo(4) });
  game.hold(2, { ...HOLD, move: [-1, 0, 0] });
  expect(game.now.velocity.x).toBeCloseTo(-5);
});

test("water ends a glide", () => {
  const game = new TurnedGame(60, { x: 0, y: 0, z: 0, w: 1 });
  addWater(game.world, { min: game.at([-9, -9, -9]), max: game.at([9, 0, 9]) });
  game.spawn([0, 2, 0], { features: [glide, swim] });
  expect(listModes(game.hold(4, HOLD))).toEqual(["glide", "swim"]);
});

test("a wind turns with the mesh that it rides, and goes with it", () => {
  const game = new TurnedGame(60, { x: 0, y: 0, z: 0, w: 1 });
  const { world } = game;
  const keyframes = [{ time: 0 }, { time: 1, rotation: { x: 0, y: Math.SQRT1_2, z: 0, w: Math.SQRT1_2 } }];
  const mesh = addPlatform(world, { ...game.turn(box([-1, 0, -1], [1, 1, 1])), keyframes, loop: false });
  addWind(world, { mesh, min: game.at([-1, 0, 1]), max: game.at([1, 2, 9]), velocity: game.at([0, 0, 5]) });
  game.spawn([0, 1, 0], {});
  game.hold(1.5);
  expect(findWind(world, game.at([5, 1, 0])).x).toBeCloseTo(5);
  expect(findWind(world, game.at([0, 1, 5]))).toMatchObject({ x: 0, y: 0, z: 0 });
  removeMesh(world, mesh);
  expect(listWinds(world)).toEqual([]);
  expect(() => addWind(world, { min: game.at([0, 0, 0]), max: game.at([1, 1, 1]), speed: 3 } as never)).toThrow(
    /velocity/,
  );
});

turnedTest("a glider that comes to a ledge mantles it", (game) => {
  game.add(box([3, 0, -5], [9, 6, 5]));
  game.spawn([0, 6, 0], { features: [glide, mantle] });
  const path = game.hold(3, { move: [1, 0, 0], glide: true }, ({ mode, x }) => mode === "walk" && x > 3);
  expect([listModes(path), game.now.y]).toEqual([["glide", "mantle", "walk"], expect.closeTo(6, 1)]);
});
