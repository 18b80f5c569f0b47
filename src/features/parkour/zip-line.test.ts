import { addPlatform, addZipLine, createWorld, removeZipLine, teleportCharacter, type ZipLine } from "surefoot";
import { doubleJump, zipLine } from "surefoot/features";
import { sendNpcTo, spawnNpc } from "surefoot/npc";
import { expect, test } from "vitest";
import { crowdOn, gapTo, ofType, runCrowd } from "../../../testing/crowds.ts";
import { box, floor, type Point } from "../../../testing/shapes.ts";
import {
  hasLanded,
  listEvents,
  listModes,
  type Moment,
  type TurnedGame,
  turnedTest,
} from "../../../testing/turned-game.ts";

const GROUND = floor({ x: [-90, 90], z: [-20, 20] });
const TOWER = box([-4, 0, -2], [1, 10, 2]);
const features = [zipLine, doubleJump];
const AHEAD = { move: [1, 0, 0] as Point };

const isOff = ({ mode }: Moment): boolean => mode !== "zip";
const string = (game: TurnedGame, from: Point, to: Point): ZipLine =>
  addZipLine(game.world, { from: game.at(from), to: game.at(to) });

/** Walks off a tower, half a metre to the side of a cable that drops 1 m in 5. */
function board(game: TurnedGame): { line: ZipLine; path: Moment[] } {
  game.add(GROUND, TOWER);
  const line = string(game, [30, 6, 0], [0, 12, 0]);
  game.spawn([-2, 10, 0.5], { features });
  return { line, path: game.hold(2, AHEAD, (it) => !isOff(it)) };
}

turnedTest("it rides a cable to the end, flies on at that speed, and falls from there", (game) => {
  const { line, path } = board(game);
  expect(listEvents(path, "zip").map((it) => it.zipLine)).toEqual([line]);
  expect(game.now.x).toBeGreaterThan(1);
  const ride = game.hold(6, AHEAD, isOff);
  for (const { x, y, z } of ride.slice(game.world.tickRate / 2))
    expect(Math.hypot(y + 1.98 - 12 + x / 5, z)).toBeLessThan(0.01);
  expect(Math.abs(game.now.x - 30.3)).toBeLessThan(0.4);
  const flight = game.hold(3, AHEAD, hasLanded);
  expect(listModes(flight)).toEqual(["walk"]);
  expect(flight.at(-2)?.velocity.x).toBeCloseTo(60 / Math.sqrt(26));
  expect(listEvents(flight, "land")[0].fallHeight).toBeCloseTo(4, 0);
});

turnedTest("a jump leaves it for good with the speed kept, and leaves the double jump", (game) => {
  board(game);
  game.hold(0.8);
  const { x } = game.now.velocity;
  const path = [true, false, true, false, true].flatMap((jump) => game.hold(0.1, { ...AHEAD, jump }));
  expect(listEvents(path, "jump")).toHaveLength(2);
  expect(game.now.velocity.x).toBeCloseTo(x);
  expect(listModes([...path, ...game.hold(3, {}, hasLanded)])).toEqual(["walk"]);
});

turnedTest("a level cable is ridden the way that the player goes, and only after a jump", (game) => {
  game.add(GROUND);
  string(game, [-20, 2.4, 0], [20, 2.4, 0]);
  for (const way of [1, -1]) {
    game.spawn([0, 0, 0], { features });
    expect(listModes(game.hold(0.5, { move: [way, 0, 0] }))).toEqual(["walk"]);
    const path = [...game.hold(0.2, { move: [way, 0, 0], jump: true }), ...game.hold(4, {}, hasLanded)];
    expect(listModes(path).slice(-2)).toEqual(["zip", "walk"]);
    expect(way * game.now.x).toBeGreaterThan(20);
  }
});

turnedTest("it catches a cable in a fast fall, but not through a ceiling nor at its foot", (game) => {
  game.add(GROUND, box([9, 2.2, -2], [11, 2.3, 2]));
  string(game, [0, 3.5, 0], [16, 2, 0]);
  game.spawn([1, 60, 0.6], { features });
  expect(game.hold(4, {}, (it) => !isOff(it) || hasLanded(it)).at(-1)?.mode).toBe("zip");
  for (const x of [10, 15.8]) {
    game.spawn([x, 0, 0], { features });
    expect(listModes(game.hold(1, { jump: true }))).toEqual(["walk"]);
  }
});

turnedTest("something in the way drops the rider", (game) => {
  board(game);
  game.add(box([12, 0, -3], [13, 20, 3]));
  expect(listModes(game.hold(4, AHEAD, hasLanded))).toEqual(["zip", "walk"]);
  expect(game.now).toMatchObject({ support: "ground", x: expect.closeTo(11.65, 1), y: expect.closeTo(0, 1) });
});

turnedTest("ground that comes up to the cable ends the ride on its feet", (game) => {
  game.add(GROUND);
  string(game, [0, 5, 0], [30, -1, 0]);
  game.spawn([1, 3, 0], { features });
  const path = game.hold(5);
  expect(listModes(path)).toEqual(["zip", "walk"]);
  expect(listEvents(path, "land").map(({ fallHeight }) => fallHeight)).toEqual([0]);
});

turnedTest("a cable rides a moving mesh", (game) => {
  const keyframes = [0, 10].map((time) => ({ time, position: game.at([0, time, 3 * time]) }));
  const mesh = addPlatform(game.world, { ...game.turn(box([-2, 0, -1], [-1, 12, 1])), keyframes });
  addZipLine(game.world, { mesh, from: game.at([0, 12, 0]), to: game.at([20, 8, 0]) });
  game.spawn([1, 10, 0], { features });
  const seconds = game.hold(5, {}, isOff).length / game.world.tickRate;
  expect(game.now.x).toBeGreaterThan(19.9);
  expect(game.now.z).toBeCloseTo(3 * seconds, 1);
  expect(game.hold(0.2).at(-1)?.velocity.z).toBeCloseTo(3);
});

turnedTest(
  "a teleport, or removing the line, ends the ride",
  (game) => {
    const { line } = board(game);
    teleportCharacter(game.world, game.hero, game.at([10, 8, 0]));
    expect(game.hero.state.mode).toBe("walk");
    expect(listModes(game.hold(0.2))).toEqual(["zip"]);
    removeZipLine(game.world, line);
    expect(listModes(game.hold(0.2))).toEqual(["walk"]);
  },
  [60],
);

test("a cable needs two ends that are apart", () => {
  const from = { x: 0, y: 1, z: 0 };
  expect(() => addZipLine(createWorld(), { from, to: from })).toThrow(/distance between from and to/);
  expect(() => addZipLine(createWorld(), { start: from, to: from } as never)).toThrow(/from/);
});

test("an NPC whose path jumps under a cable passes it by", () => {
  const crowd = crowdOn([box([-5, -1, -2], [0, 0, 2]), box([1.5, -1, -2], [6, 0, 2])]);
  const goal = { x: 4, y: 0, z: 0 };
  addZipLine(crowd.world, { from: { x: 0.7, y: 4, z: -10 }, to: { x: 0.7, y: 2, z: 10 } });
  const npc = spawnNpc(crowd, { position: { x: -3, y: 0, z: 0 }, features: [zipLine] });
  sendNpcTo(crowd, npc, goal);
  const events = runCrowd(crowd, 8);
  expect([ofType(events, "jump").length, ofType(events, "zip"), gapTo(npc, goal) < 0.5]).toEqual([1, [], true]);
  expect(npc.character.input).toMatchObject({ passBy: false });
});
