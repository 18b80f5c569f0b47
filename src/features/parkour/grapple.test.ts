import {
  addMesh,
  addMovingMesh,
  addPlatform,
  applyImpulse,
  getFeatureState,
  moveMesh,
  removeMesh,
  teleportCharacter,
} from "surefoot";
import { doubleJump, grapple } from "surefoot/features";
import { expect } from "vitest";
import { box, floor, type Point } from "../../../testing/shapes.ts";
import {
  hasLanded,
  listEvents,
  listModes,
  type Moment,
  type TurnedGame,
  turnedTest,
} from "../../../testing/turned-game.ts";

const HEAD = 1.45;
const GROUND = floor({ x: [-60, 60], z: [-60, 60] });
const CEILING = box([-40, 20, -40], [40, 21, 40]);
const features = [grapple, doubleJump];
const HOLD = { grapple: true };

const speedOf = ({ velocity: { x, y, z } }: Moment): number => Math.hypot(x, y, z);
const reachOf = ({ x, y, z }: Moment, [ax, ay, az]: Point): number => Math.hypot(x - ax, y + HEAD - ay, z - az);
/** The height at which all its energy would be spent. */
const energyOf = (game: TurnedGame, it: Moment): number => it.y + speedOf(it) ** 2 / (2 * game.world.gravity);

/** Hooks (0, 20, 0) from rest, with a rope of 10 m. */
function startSwing(game: TurnedGame): Moment[] {
  game.spawn([-8, 14 - HEAD, 0], { features });
  return game.hold(0, { ...HOLD, aim: [8, 6, 0] });
}

turnedTest(
  "a swing keeps its length, gains no energy, and loses under a centimetre in 20 s",
  (game) => {
    game.add(CEILING);
    const first = startSwing(game);
    expect(listEvents(first, "grapple")).toHaveLength(1);
    const path = game.hold(20, HOLD);
    expect(Math.max(...path.map((it) => Math.abs(reachOf(it, [0, 20, 0]) - 10)))).toBeLessThan(1e-3);
    const energies = path.map((it) => energyOf(game, it));
    expect(Math.max(...energies)).toBeLessThan(14 - HEAD + 1e-5);
    expect(Math.min(...energies)).toBeGreaterThan(14 - HEAD - 0.01);
    expect(Math.max(...path.map(({ x }) => x))).toBeCloseTo(8, 1);
  },
  [20, 60, 144, 240],
);

turnedTest("steering starts a small swing, and adds nothing to a big one", (game) => {
  game.add(CEILING);
  startSwing(game);
  const pump = (): Moment[] => game.hold(0.1, { ...HOLD, move: [Math.sign(game.now.velocity.x) || 1, 0, 0] });
  const big = Array.from({ length: 40 }, pump).flat();
  expect(Math.max(...big.map((it) => energyOf(game, it)))).toBeLessThan(14 - HEAD + 1e-5);

  teleportCharacter(game.world, game.hero, game.at([0, 10 - HEAD, 0]));
  expect(game.hero.state.mode).toBe("walk");
  game.hold(0);
  game.hold(0, { ...HOLD, aim: [0, 1, 0] });
  const top = Math.max(...Array.from({ length: 60 }, pump).flat().map(speedOf));
  expect(top).toBeGreaterThan(4);
  expect(top).toBeLessThan(5.1);
});

turnedTest("letting go keeps the velocity, though the player steers on, and the fall counts from there", (game) => {
  game.add(CEILING, GROUND);
  startSwing(game);
  const last = game.hold(5, HOLD, ({ x }) => x > 2).at(-1) as Moment;
  const flight = game.hold(5, { move: [1, 0, 0] }, hasLanded);
  expect(flight[0].mode).toBe("walk");
  expect(flight[0].velocity.y).toBeCloseTo(last.velocity.y - game.world.gravity / game.world.tickRate, 5);
  expect(flight.at(-2)?.velocity.x).toBeCloseTo(last.velocity.x, 5);
  expect(listEvents(flight, "land")[0].fallHeight).toBeCloseTo(Math.max(...flight.map(({ y }) => y)), 0);
});

turnedTest("a jump lets go, and leaves the double jump", (game) => {
  game.add(CEILING);
  startSwing(game);
  game.hold(1, HOLD);
  const path = [true, false, true, false, true].flatMap((jump) => game.hold(0.1, { ...HOLD, jump }));
  expect(listModes(path)).toEqual(["walk"]);
  expect(listEvents(path, "jump")).toHaveLength(2);
});

turnedTest("a slack rope lets the body fly, and then catches it with no bounce", (game) => {
  game.add(CEILING);
  game.spawn([0, 10 - HEAD, 0], { features });
  game.hold(0.2, { ...HOLD, aim: [0, 1, 0] });
  applyImpulse(game.world, game.hero, game.at([0, 10, 0]));
  const path = game.hold(3, HOLD);
  expect(Math.max(...path.map(({ y }) => y))).toBeCloseTo(10 - HEAD + 50 / game.world.gravity, 1);
  expect(game.now).toMatchObject({ mode: "grapple", y: expect.closeTo(10 - HEAD, 3) });
  expect(speedOf(game.now)).toBeLessThan(0.01);
});

turnedTest("it misses what is out of range, and with no aim throws ahead and upward", (game) => {
  game.add(CEILING, GROUND);
  game.spawn([0, 0, 0], { features });
  const path = game.hold(1, { ...HOLD, aim: [1, 0.5, 0] });
  expect([listModes(path), listEvents(path, "grappleMiss").length]).toEqual([["walk"], 1]);
  game.hold(0);
  expect(listModes(game.hold(0.2, HOLD))).toEqual(["grapple"]);
  expect(getFeatureState(game.hero, grapple).rope.length).toBeCloseTo((20 - HEAD) * Math.SQRT2, 1);
});

turnedTest("on the ground it walks as far as the rope lets it, and reeling lifts it to the hook", (game) => {
  game.add(CEILING, GROUND);
  game.spawn([-8, 0, 0], { features });
  game.hold(0.2);
  game.hold(0, { ...HOLD, aim: [8, 20 - HEAD, 0] });
  const away = game.hold(1, { ...HOLD, move: [-1, 0, 0] });
  expect(away.every(hasLanded)).toBe(true);
  expect(game.now.x).toBeCloseTo(-8, 1);
  game.hold(1, { ...HOLD, move: [1, 0, 0] });
  expect(game.now.x).toBeGreaterThan(-4);
  const before = reachOf(game.now, [0, 20, 0]);
  game.hold(1, { ...HOLD, reel: true });
  expect(before - reachOf(game.now, [0, 20, 0])).toBeCloseTo(6, 0);
  game.hold(4, { ...HOLD, reel: true });
  expect(reachOf(game.now, [0, 20, 0])).toBeLessThan(0.81);
  expect(game.now.mode).toBe("grapple");
});

turnedTest("a wall in the way stops the swing, and the body rests against it", (game) => {
  game.add(CEILING, box([-7, 0, -9], [-6.5, 19, 9]));
  game.spawn([-8, 14 - HEAD, 0], { features });
  game.hold(0, { ...HOLD, aim: [0.9, 6, 0] });
  const first = energyOf(game, game.now);
  const path = game.hold(4, HOLD);
  expect(Math.max(...path.map((it) => energyOf(game, it)))).toBeLessThan(first + 0.01);
  expect(game.now).toMatchObject({ mode: "grapple", x: expect.closeTo(-7.35, 1) });
  expect(speedOf(game.now)).toBeLessThan(0.05);
});

turnedTest("a wall that holds it far out from under the hook does not stretch the rope", (game) => {
  game.add(CEILING, box([-7, 0, -9], [-6.5, 14.5, 9]));
  startSwing(game);
  const path = game.hold(3, HOLD);
  expect(Math.max(...path.map((it) => energyOf(game, it)))).toBeLessThan(14 - HEAD + 0.01);
  expect(reachOf(game.now, [0, 20, 0])).toBeCloseTo(10, 2);
  expect(speedOf(game.now)).toBeLessThan(0.05);
});

turnedTest("it goes with a moving mesh, and keeps that speed", (game) => {
  const keyframes = [0, 10].map((time) => ({ time, position: game.at([4 * time, 0, 0]) }));
  addPlatform(game.world, { ...game.turn(box([-2, 20, -2], [2, 21, 2])), keyframes });
  game.spawn([0, 15 - HEAD, 0], { features });
  applyImpulse(game.world, game.hero, game.at([4, 0, 0]));
  game.hold(4, { ...HOLD, aim: [0, 1, 0] });
  expect(Math.abs(game.now.x - 16)).toBeLessThan(0.3);
  expect(game.now.y).toBeCloseTo(15 - HEAD, 1);
  game.hold(0.2);
  expect(Math.abs(game.now.velocity.x - 4)).toBeLessThan(0.5);
});

turnedTest(
  "the rope parts when its mesh is removed or leaps away, and at a stun",
  (game) => {
    const { world } = game;
    const hero = game.spawn([0, 10, 0], { features });
    const far = { position: game.at([50, 0, 0]) };
    const cuts = [
      (mesh) => removeMesh(world, mesh),
      (mesh) => moveMesh(world, mesh, far, { teleport: true }),
      (mesh) => moveMesh(world, mesh, far),
      () => applyImpulse(world, hero, game.at([0, 0, 0]), { stunTime: 0.05 }),
    ];
    for (const [i, cut] of cuts.entries()) {
      const mesh = (i === 0 ? addMesh : addMovingMesh)(world, game.turn(box([-2, 20, -2], [2, 21, 2])));
      expect(game.hold(0.2, { ...HOLD, aim: [0, 1, 0] }).at(-1)?.mode).toBe("grapple");
      cut(mesh);
      expect(listModes(game.hold(0.1, HOLD))).toEqual(["walk"]);
      expect(Math.abs(game.now.x)).toBeLessThan(0.01);
      removeMesh(world, mesh);
      game.hold(0);
    }
  },
  [60],
);
