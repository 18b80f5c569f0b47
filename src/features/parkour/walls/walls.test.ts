import { addPlatform, removeMesh } from "surefoot";
import { dash, doubleJump, mantle, wallJump, wallRun } from "surefoot/features";
import { expect } from "vitest";
import { createRandom } from "../../../../testing/random.ts";
import { arc, box, cylinder, floor, type Point, type Point2, quad, wall } from "../../../../testing/shapes.ts";
import {
  hasLanded,
  listEvents,
  listModes,
  type Moment,
  type TurnedGame,
  turnedTest,
} from "../../../../testing/turned-game.ts";

const GROUND = floor({ x: [-60, 60], z: [-60, 60] });
const WALL = box([-50, 0, 0.5], [50, 60, 1]);
const TALL = { y: [0, 60] } as const;
const ALONG = { move: [1, 0, 0.3] } as const;
const AT = { move: [0, 0, 1] } as const;
const features = [wallRun, wallJump, doubleJump];

const topOf = (path: Moment[]): number => Math.max(...path.map(({ y }) => y));
const countKicks = (path: Moment[]): number => listEvents(path, "jumpOffWall").length;

function runAndJump(game: TurnedGame, seconds: number, own: readonly object[] = features): Moment[] {
  game.spawn([0, 0, 0], { features: own as typeof features });
  return [game.hold(0.3, ALONG).at(-1), ...game.hold(seconds, { ...ALONG, jump: true }, hasLanded)];
}

/** Steers round the origin, and `inward` towards it. */
function circle({ x, z }: Moment, inward: number): Point {
  const radius = Math.hypot(x, z);
  return [(-z - x * inward) / radius, 0, (x - z * inward) / radius];
}

turnedTest("a run goes thrice as far as a jump, no higher, and lands softly", (game) => {
  game.add(GROUND, WALL);
  const path = runAndJump(game, 4);
  expect([listModes(path), listEvents(path, "startWallRun").length]).toEqual([["walk", "wallRun", "walk"], 1]);
  expect(game.now.x - path[0].x).toBeGreaterThan(10.5);
  expect(topOf(path)).toBeLessThan(1.26);
  expect(listEvents(path, "land")[0].fallHeight).toBeLessThan(0.5);
});

turnedTest("the fall after a run counts from where the run ended", (game) => {
  game.add(GROUND, WALL);
  game.spawn([0, 12, 0], { features });
  const path = game.hold(6, ALONG, hasLanded);
  expect(listModes(path)).toEqual(["walk", "wallRun", "walk"]);
  expect(listEvents(path, "land")[0].fallHeight).toBeCloseTo(path.findLast(({ mode }) => mode === "wallRun").y, 0.7);
});

for (const [name, shape, held] of [
  ["head on", WALL, { move: [0.3, 0, 1] }],
  ["beside a wall that it does not touch", WALL, { move: [1, 0, 0] }],
  ["along a parapet", box([-50, 0, 0.5], [50, 1.4, 1]), ALONG],
  ["on a post", box([2.2, 0, 0.5], [2.6, 9, 1]), { move: [1, 0, 0.1] }],
] as const) {
  turnedTest(`there is no run ${name}`, (game) => {
    game.add(GROUND, shape);
    game.spawn([0, 0, 0], { features });
    expect(listModes([...game.hold(0.3, held), ...game.hold(1, { ...held, jump: true })])).toEqual(["walk"]);
  });
}

for (const [name, radius, sides, inward] of [
  ["outside a round tower", 5, 48, 0.3],
  ["outside an octagon", 5, 8, 0.6],
  ["inside a round tower", 5, 48, -0.3],
  ["inside a tower of twelve sides", 5, 12, -0.5],
] as const) {
  turnedTest(`a run follows the wall ${name}`, (game) => {
    game.add(GROUND, wall(arc([0, 0], radius, [0, 360], sides), TALL));
    game.spawn([radius + Math.sign(inward) * 0.4, 30, 0], { features });
    const path = Array.from({ length: 50 }, () => game.hold(0.05, { move: circle(game.now, inward) })).flat();
    expect(listModes(path)).toEqual(["walk", "wallRun", "walk"]);
    expect(path.filter(({ mode }) => mode === "wallRun").length / game.world.tickRate).toBeCloseTo(1.5, 0.8);
  });
}

turnedTest("it flies straight on from the wall's end, where a late jump still pushes off", (game) => {
  game.add(GROUND, box([-5, 0, 0.5], [5, 9, 9]));
  runAndJump(game, 0.3, [wallRun]);
  game.hold(2, ALONG, ({ mode }) => mode === "walk");
  expect(game.now).toMatchObject({ x: expect.closeTo(5.3, -0.1), z: expect.closeTo(0.15, 1) });
  expect(countKicks(game.hold(0, { jump: true }))).toBe(1);
});

turnedTest("an inner corner, steering away and the loss of the mesh each end a run", (game) => {
  game.add(GROUND, WALL, box([5, 0, -9], [6, 9, 1]));
  expect(listModes(runAndJump(game, 1))).toEqual(["walk", "wallRun", "walk"]);
  const mesh = game.add(box([-50, 0, -21], [50, 60, -20]));
  for (const isRemoved of [false, true]) {
    game.spawn([0, 20, -19.6], { features, blocksCharacters: false });
    expect(game.hold(0.4, { move: [1, 0, -0.3] }).at(-1).mode).toBe("wallRun");
    if (isRemoved) removeMesh(game.world, mesh);
    expect(game.hold(0, isRemoved ? { move: [1, 0, 0] } : AT)[0].mode).toBe("walk");
  }
});

turnedTest("a run keeps to a wall that draws away, and a jump takes its speed", (game) => {
  const keyframes = [
    { time: 0, position: game.at([0, 0, 0]) },
    { time: 100, position: game.at([0, 0, 100]) },
  ];
  addPlatform(game.world, { ...game.turn(WALL), keyframes });
  game.spawn([0, 30, 0.14], { features });
  game.hold(0.5, { move: [1, 0, 0.6] });
  expect(listModes(game.hold(0.8, { move: [1, 0, 0] }))).toEqual(["wallRun"]);
  expect(game.hold(0.2, { jump: true }).at(-1).velocity.z).toBeCloseTo(-5);
});

turnedTest("a jump off a run keeps its speed and the double jump", (game) => {
  game.add(GROUND, WALL);
  runAndJump(game, 0.5);
  game.hold(0, ALONG);
  const path = game.hold(0.2, { move: [1, 0, 0], jump: true });
  expect([countKicks(path), listEvents(path, "jump").length]).toEqual([1, 1]);
  expect(path[0].velocity.x).toBeGreaterThan(6.99);
  game.hold(0);
  expect(listEvents(game.hold(0, { jump: true }), "jump")).toHaveLength(1);
});

turnedTest("a wall jump forgives a late press, but not one far from the wall or on the ground", (game) => {
  game.add(GROUND, WALL);
  game.spawn([0, 0, 0], { features: [wallJump] });
  expect(countKicks([...game.hold(0.2, AT), ...game.hold(0.2, { ...AT, jump: true })])).toBe(0);
  game.hold(0.15, { move: [0, 0, -1] });
  const path = game.hold(0.2, { jump: true });
  expect([countKicks(path), game.now.velocity.z]).toEqual([1, expect.closeTo(-6)]);
  game.hold(0);
  expect(listEvents(game.hold(0.2, { jump: true }), "jump")).toEqual([]);
});

turnedTest("a ledge within reach is mantled, not run along", (game) => {
  game.add(GROUND, box([-50, 0, 0.5], [50, 2.4, 9]));
  game.spawn([0, 0, -1], { features: [wallRun, mantle] });
  game.hold(0.2, { move: [1, 0, 1] });
  game.hold(1.5, { move: [1, 0, 1], jump: true });
  expect(game.now.y).toBeCloseTo(2.4);
});

turnedTest("jumping between two walls climbs", (game) => {
  game.add(GROUND, WALL, box([-50, 0, -3], [50, 60, -2.5]));
  game.spawn([0, 0, 0], { features: [wallJump] });
  game.hold(0.2, { ...AT, jump: true });
  for (let jump = 0; jump < 8; jump++) {
    const move: Point = [0, 0, jump % 2 === 0 ? -1 : 1];
    game.hold(0, { move: [0, 0, -move[2]] });
    game.hold(0.4, { move, jump: true });
  }
  expect(game.now.y).toBeGreaterThan(9);
});

turnedTest("keeping to the inside of a tower does not climb it", (game) => {
  game.add(GROUND, wall(arc([0, 0], 3, [0, 360], 32), TALL));
  game.spawn([2, 0, 0], { features });
  const path = Array.from({ length: 100 }, (_, beat) =>
    game.hold(0.1, { move: circle(game.now, -1), jump: beat % 4 === 0 }),
  ).flat();
  expect(countKicks(path)).toBeGreaterThan(2);
  expect(topOf(path)).toBeLessThan(6.2);
});

turnedTest("a wall that overhangs a little is run along for the whole time", (game) => {
  game.add(GROUND, quad([-9, 0, 0.8], [50, 0, 0.8], [50, 9, -0.8], [-9, 9, -0.8]));
  expect(runAndJump(game, 1.2).at(-1).mode).toBe("wallRun");
});

const ZIGZAG = Array.from({ length: 41 }, (_, i): Point2 => [2 * i - 40, 2 * (i % 2)]);

for (const [name, shape] of [
  ["a wall", box([-50, 0, 0], [50, 60, 1])],
  ["a square pillar", box([-0.3, 0, -0.3], [0.3, 60, 0.3])],
  ["a round pillar", cylinder({ radius: 1.5, height: 60 })],
  ["a zigzag", wall(ZIGZAG, TALL)],
] as const) {
  turnedTest(
    `no mix of moves climbs ${name}`,
    (game) => {
      game.add(GROUND, shape);
      // It steers well enough to be back at the wall while it still rises.
      game.spawn([0, 0, -2], { features: [...features, dash], airAcceleration: 80 });
      const random = createRandom(name);
      const path = Array.from({ length: 120 }, (_, beat) => {
        const move: Point = name.endsWith("pillar") ? circle(game.now, random(0.5, 3)) : [random(-1, 1), 0, 1];
        return game.hold(0.1, { move, jump: beat % 2 === 0, dash: random(0, 1) < 0.1 });
      }).flat();
      expect(countKicks(path)).toBeGreaterThan(2);
      expect(topOf(path)).toBeLessThan(6.2);
    },
    [20, 60],
  );
}
