import {
  addMesh,
  addMovingMesh,
  addPlatform,
  addTrigger,
  addWater,
  applyCrateImpulse,
  type Crate,
  type CrateOptions,
  castRay,
  createWorld,
  findCrate,
  getCrateDrawPose,
  hashWorld,
  isInTrigger,
  listCrates,
  moveMesh,
  removeCrate,
  removeMesh,
  removeTrigger,
  restoreWorld,
  saveWorld,
  spawnCharacter,
  spawnCrate,
  spawnProjectile,
  stepWorld,
  teleportCrate,
  type World,
} from "surefoot";
import { ledgeHang, pull } from "surefoot/features";
import { fingerprintLevel, saveCapture, startRecording, verifyCapture } from "surefoot/replay";
import { describe, expect, test } from "vitest";
import { at, block, createYard, runYard } from "../../../testing/crates.ts";
import { nextRandom } from "../../base/random.ts";

const put = (world: World, x: number, y = 0, z = 0, options: Partial<CrateOptions> = {}): Crate =>
  spawnCrate(world, { position: at(x, y, z), ...options });

function expectAt(
  { state: { position } }: Pick<Crate, "state"> | { state: { position: Crate["size"] } },
  x: number,
  y: number,
  z = 0,
  within = 0.01,
): void {
  expect(Math.hypot(position.x - x, position.y - y, position.z - z), JSON.stringify(position)).toBeLessThan(within);
}

function addWalker(world: World, x: number, move = 1) {
  const hero = spawnCharacter(world, { position: at(x), features: [pull] });
  hero.input.move.x = move;
  return hero;
}

/** A strip across z, through points of x and y. */
function strip(...points: [number, number][]) {
  const positions = points.flatMap(([x, y]) => [x, y, -5, x, y, 5]);
  return { positions, indices: points.slice(1).flatMap((_, i) => [0, 1, 2, 1, 3, 2].map((it) => 2 * i + it)) };
}

describe("pushing", () => {
  test.each([10, 60, 240])("a row with a stack on it goes to the wall, and sleeps there, at %i Hz", (tickRate) => {
    const world = createYard({ tickRate });
    const crates = [put(world, 2), put(world, 3.5), put(world, 2, 1), put(world, 3.5, 1), put(world, 3.5, 2)];
    const hero = addWalker(world, 0);
    runYard(world, 3.5);
    hero.input.move.x = 0;
    runYard(world, 0.5);
    for (const [i, [x, y]] of [
      [6.5, 0],
      [7.5, 0],
      [6.5, 1],
      [7.5, 1],
      [7.5, 2],
    ].entries())
      expectAt(crates[i], x, y);
    expect(crates.every(({ state }) => state.isAsleep && state.movedBy === hero.id)).toBe(true);
  });

  test("a crate goes at a steady speed, with its pusher against it", () => {
    const world = createYard();
    const crate = put(world, -10);
    const hero = addWalker(world, -12);
    runYard(world, 1);
    runYard(world, 2, () => {
      expect(crate.state.velocity.x).toBeCloseTo(2.5);
      expect(crate.state.position.x - hero.state.position.x).toBeCloseTo(0.85, 2);
    });
  });

  test("it goes up a ramp, over seams and down again with no time in the air", () => {
    const world = createWorld();
    addMesh(world, strip([-5, 0], [3, 0], [6, 1.5], [9, 1.5], [9, 1.54], [12, 1.54], [15, 0], [40, 0]));
    const [crate, top] = [put(world, 1), put(world, 1, 1, 0, { size: 0.6 })];
    addWalker(world, 0);
    runYard(world, 0.2);
    runYard(world, 8, () => expect([crate.state.support, top.state.support]).toEqual(["ground", "ground"]));
    expect(crate.state.position.x).toBeGreaterThan(18);
    expectAt(top, crate.state.position.x, 1);
  });

  test("a kerb and a steep face stop it, and it slides along a slanted wall", () => {
    for (const obstacle of [block([3, 0, -5], [9, 0.2, 5]), strip([3, 0], [4, 2])]) {
      const world = createYard();
      addMesh(world, obstacle);
      const crate = put(world, 1);
      addWalker(world, 0);
      runYard(world, 2);
      expectAt(crate, 2.5, 0);
    }
    const world = createYard();
    addMesh(world, { positions: [2, -1, -2, 2, 5, -2, 8, 0, 4] });
    const crate = put(world, 1);
    applyCrateImpulse(world, crate, at(16));
    runYard(world, 1);
    expect(crate.state.position.z).toBeGreaterThan(0.3);
    expect(crate.state.position.x - crate.state.position.z).toBeLessThanOrEqual(3);
  });

  test("opposed pushers cancel, a bystander blocks, and a pushSpeed of 0 stays", () => {
    const world = createYard();
    const [between, blocked, fixed] = [put(world, 0), put(world, -10), put(world, -20, 0, 0, { pushSpeed: 0 })];
    for (const [x, move] of [
      [-2, 1],
      [2, -1],
      [-12, 1],
      [-8, 0],
      [-22, 1],
    ])
      addWalker(world, x, move);
    runYard(world, 2);
    expectAt(between, 0, 0);
    expectAt(blocked, -8.85, 0);
    expectAt(fixed, -20, 0);
  });

  test("one who stands on a pushed crate goes along, and cannot drive its own", () => {
    const world = createYard();
    const crate = put(world, 2);
    const rider = spawnCharacter(world, { position: at(2, 1) });
    addWalker(world, 0);
    runYard(world, 3.5);
    expectAt(crate, 7.5, 0);
    expectAt(rider, 7.5, 1);

    const [low, tall] = [put(world, -10, 0, 0, { size: at(3, 0.5, 1) }), put(world, -8, 0, 0, { size: at(1, 2, 1) })];
    const puller = spawnCharacter(world, { position: at(-9, 0.5), features: [pull] });
    puller.input.pull = true;
    runYard(world, 0.1);
    puller.input.move.x = -0.3;
    runYard(world, 1);
    expectAt(low, -10, 0);
    expectAt(tall, -8, 0);
  });

  test("a crate is pulled while the button is held, and slips away when it is held back", () => {
    const world = createYard();
    const crate = put(world, 7.5);
    const hero = addWalker(world, 6.5, -1);
    hero.input.pull = true;
    runYard(world, 2);
    expect(hero.state.mode).toBe("pull");
    expect(hero.state.position.x).toBeLessThan(3);
    expectAt(crate, hero.state.position.x + 1, 0, 0, 0.05);
    addMesh(world, block([-3, 0, -5], [0, 0.2, 5]));
    runYard(world, 3);
    expect(hero.state.mode).toBe("walk");
    expectAt(crate, 0.5, 0);
  });

  test("under another up", () => {
    const world = createWorld({ up: at(0, 0, 1) });
    addMesh(world, block([-9, -9, -1], [9, 9, 0]));
    addMesh(world, block([5, -9, 0], [6, 9, 3]));
    const crate = put(world, 2, 0, 3, { size: at(1, 2, 1) });
    const hero = addWalker(world, 0, 0);
    runYard(world, 1);
    hero.input.move.x = 1;
    runYard(world, 2);
    expectAt(crate, 4.5, 0);
    expect(castRay(world, at(4.5, 0, 5), at(0, 0, -1))?.point.z).toBeCloseTo(2, 2);
  });
});

describe("falling", () => {
  test("a crate that is pushed off an edge rests on a head until that goes", () => {
    const world = createYard();
    addMesh(world, block([-5, 0, -2], [0, 3, 2]));
    const crate = put(world, -1, 3);
    const below = spawnCharacter(world, { position: at(1.2) });
    const pusher = spawnCharacter(world, { position: at(-2, 3) });
    runYard(world, 2, () => {
      pusher.input.move.x = crate.state.position.x < 0.45 ? 1 : 0;
    });
    expect(crate.state.position.y).toBeCloseTo(1.8, 1);
    below.input.move.z = 1;
    const events = runYard(world, 1.5);
    expect(crate.state.position.y).toBeCloseTo(0, 2);
    expect(events.filter(({ type }) => type === "crateLand")).toHaveLength(1);
  });

  test("a stack comes down when its base goes, and out of the world when the floor does", () => {
    const world = createWorld({ fallLimit: -10 });
    const floor = addMesh(world, block([-5, -1, -5], [5, 0, 5]));
    const [base, middle, top] = [put(world, 0), put(world, 0), put(world, 0, 1.7)];
    runYard(world, 0.2);
    expectAt(top, 0, 2);
    removeCrate(world, base);
    runYard(world, 1);
    expectAt(middle, 0, 0);
    expectAt(top, 0, 1);
    removeMesh(world, floor);
    expect(runYard(world, 2).filter(({ type }) => type === "crateFellOut")).toHaveLength(2);
    expect(listCrates(world)).toEqual([]);
  });

  test("one that is put in a wall, a floor or a character takes the nearest clear place", () => {
    const world = createYard();
    spawnCharacter(world, { position: at(-5) });
    const [walled, sunk, buried] = [put(world, 7.8), put(world, 0, -0.3), put(world, -5.2), put(world, 3)].toSpliced(
      2,
      1,
    );
    addMesh(world, block([1, 0, -2], [5, 1.5, 2]));
    runYard(world, 0.5);
    expectAt(walled, 7.5, 0);
    expectAt(sunk, 0, 0);
    expectAt(buried, 3, 1.5);
  });

  test("a light one floats and sleeps, a dense one sinks, and a current carries", () => {
    const world = createYard();
    addWater(world, { min: at(-9, 0, -9), max: at(0, 4, 9) });
    addWater(world, { min: at(1, 0, -9), max: at(8, 4, 9), current: at(1) });
    const [light, dense, adrift] = [put(world, -2), put(world, -5, 6, 0, { density: 2 }), put(world, 3, 6)];
    runYard(world, 6);
    expectAt(light, -2, 3.5);
    expectAt(dense, -5, 0);
    expectAt(adrift, 7.5, 3.5);
    expect(light.state.isAsleep).toBe(true);
  });
});

describe("moving meshes", () => {
  test.each([at(6, 3, 0), at(-6, -3, 2)])("a platform carries rows, stacks and those beside them, by %o", (way) => {
    const world = createWorld();
    const keyframes = [
      { time: 0.5, position: at() },
      { time: 1.5, position: way },
    ];
    addPlatform(world, {
      ...strip([-5, 0], [5, 0]),
      keyframes: [{ time: 0, position: at() }, ...keyframes],
      loop: false,
    });
    const crates = [put(world, 0), put(world, 1), put(world, 0, 1), put(world, 1, 1)];
    const bodies = [
      ...crates,
      ...[at(1.86), at(-0.86), at(0, 2)].map((position) => spawnCharacter(world, { position })),
    ];
    const starts = bodies.map(({ state }) => ({ ...state.position }));
    runYard(world, 2);
    for (const [i, { x, y, z }] of starts.entries()) expectAt(bodies[i], x + way.x, y + way.y, z + way.z);
  });

  test("a turntable turns a crate, and a conveyor takes one to its end", () => {
    const world = createYard();
    addPlatform(world, {
      ...strip([-4, 1], [4, 1]),
      poseAt(seconds, { rotation }) {
        Object.assign(rotation, { y: Math.sin((seconds * Math.PI) / 8), w: Math.cos((seconds * Math.PI) / 8) });
      },
    });
    addMesh(world, { ...strip([-20, 0.01], [-17, 0.01]), surface: { conveyor: at(2) } });
    const [turned, conveyed] = [put(world, 2, 1), put(world, -19, 0.01)];
    runYard(world, 2);
    expectAt(turned, 0, 1, -2, 0.05);
    expect(getCrateDrawPose(world, turned).yaw).toBeCloseTo(Math.PI / 2, 1);
    expectAt(conveyed, -16.5, 0, 0, 0.1);
  });

  test("a ram shoves a sleeping row to the wall, and then crushes it there", () => {
    const world = createYard();
    const ram = addMovingMesh(world, block([0, 0, -1], [2, 2, 1]));
    const [near, far] = [put(world, 4), put(world, 6)];
    const events = runYard(world, 3, () => moveMesh(world, ram, { position: at(1 + world.tick / 30, 1) }));
    expectAt(near, 6.5, 0);
    expectAt(far, 7.5, 0);
    expect(events).toContainEqual(expect.objectContaining({ type: "crateCrushed", crate: near, mesh: ram }));
    runYard(world, 2, () => moveMesh(world, ram, { position: at(13 - world.tick / 30, 1) }));
    expectAt(near, 6.5, 0);
    expect(near.state).toMatchObject({ crushedBy: 0, isAsleep: true });
  });

  test("a lift does not press a stack through a ceiling", () => {
    const world = createYard();
    addMesh(world, strip([-3, 3], [3, 3]));
    addPlatform(world, {
      ...strip([-2, 0.1], [2, 0.1]),
      keyframes: [
        { time: 0, position: at() },
        { time: 1, position: at(0, 1.3) },
      ],
      loop: false,
    });
    const [, top] = [put(world, 0, 0.1), put(world, 0, 1.1)];
    runYard(world, 1.5, () => expect(top.state.position.y).toBeLessThan(2.001));
  });
});

test("a crate presses a flush plate until it is moved off, or either is removed", () => {
  const world = createYard();
  const crate = put(world, 0, 2);
  runYard(world, 1);
  const plate = addTrigger(world, { min: at(-1, -0.1, -1), max: at(1, 0, 1) });
  const types = (): string[] => runYard(world, 0.1).map(({ type }) => type);
  expect(types()).toEqual(["crateEnterTrigger"]);
  expect(isInTrigger(crate, plate)).toBe(true);
  teleportCrate(world, crate, at(4));
  expect(types()).toEqual(["crateExitTrigger"]);
  const ball = addTrigger(world, { position: at(4.9, 0.5), radius: 0.5 });
  expect(types()).toEqual(["crateEnterTrigger"]);
  removeTrigger(world, ball);
  expect(types()).toEqual(["crateExitTrigger"]);
});

test("casts and projectiles name the crate, which is no part of the level", () => {
  const world = createYard();
  const level = fingerprintLevel(world);
  const crate = put(world, 3, 0, 0, { key: "box" });
  spawnProjectile(world, { position: at(0, 0.8), velocity: at(20) });
  const hit = runYard(world, 0.3).find((event) => event.type === "projectileHit");
  expect(hit?.mesh?.crate).toBe(crate);
  expect(castRay(world, at(0, 0.5), at(1))?.mesh?.crate).toBe(findCrate(world, "box"));
  expect(fingerprintLevel(world)).toBe(level);
});

test("a conveyor that is added while a crate is awake still acts once that sleeps", () => {
  const world = createYard();
  put(world, 5, 0.2);
  addMesh(world, { ...strip([-9, 0.01], [3, 0.01]), surface: { conveyor: at(1) } });
  const hero = addWalker(world, -5, 0);
  runYard(world, 2);
  expect(hero.state.position.x).toBeCloseTo(-3, 1);
});

test("bad input is refused, and changes nothing", () => {
  const world = createYard();
  const crate = put(world, 0, 0, 0, { key: "box" });
  const hash = hashWorld(world);
  expect(() => put(world, 3, 0, 0, { key: "box" })).toThrow(/key "box" is taken/);
  expect(() => put(world, Number.NaN)).toThrow(/position.x/);
  expect(() => put(world, 3, 0, 0, { size: at(1, 0, 1) })).toThrow(/size.y/);
  expect(() => put(world, 3, 0, 0, { mass: 3 } as object)).toThrow(/pushSpeed/);
  expect(() => removeMesh(world, crate.mesh)).toThrow(/removeCrate/);
  expect(() => addTrigger(world, { mesh: crate.mesh, position: at(), radius: 1 })).toThrow(/cannot ride a crate/);
  expect(() => teleportCrate(createYard(), crate, at())).toThrow(/not in this world/);
  expect(hashWorld(world)).toBe(hash);
});

test.each([1, 2, 3])(
  "a melee among crates keeps them apart, and is restored and replayed exactly (seed %i)",
  async (seed) => {
    const source = { seed };
    const random = (): number => nextRandom(source) * 2 - 1;
    const build = (): World => {
      const made = createYard({ features: [pull] });
      addMesh(made, strip([-8, 2], [-2, 0]));
      addPlatform(made, {
        ...strip([2, 0.03], [4, 0.03]),
        keyframes: [
          { time: 0, position: at() },
          { time: 2, position: at(0, 0, 3) },
        ],
        loop: "pingPong",
      });
      addTrigger(made, { min: at(-1, 0, -1), max: at(1, 1, 1) });
      return made;
    };
    const world = build();
    for (let i = 0; i < 14; i++) put(world, 4 * random(), 3 + 2 * random(), 3 * random(), { size: 1 + random() / 3 });
    const heroes = [-3, -1, 1, 3].map((z) => spawnCharacter(world, { position: at(6, 0, z), features: [pull] }));
    const recorder = startRecording(world, { keyframeTicks: 70 });
    const steer = (): void => {
      if (world.tick % 40 !== 0) return;
      for (const { input, state } of heroes) {
        Object.assign(input.move, { x: random() - state.position.x / 4, z: random() - state.position.z / 4 });
        Object.assign(input, { jump: random() > 0.6, pull: random() > 0.5 });
      }
    };
    runYard(world, 3, steer);
    removeCrate(world, listCrates(world)[0]);
    applyCrateImpulse(world, put(world, 0, 5), at(3, 2));
    runYard(world, 2, steer);
    expect(await verifyCapture(saveCapture(recorder), { features: [pull] })).toMatchObject({
      verified: true,
      mismatch: null,
    });

    const crates = listCrates(world);
    const saved = saveWorld(world);
    const copy = build();
    restoreWorld(copy, saved);
    for (const it of [world, copy]) for (let tick = 0; tick < 40; tick++) stepWorld(it);
    expect(hashWorld(copy)).toBe(hashWorld(world));
    removeCrate(world, crates[0]);
    restoreWorld(world, saved);
    expect(listCrates(world).every((crate, i) => crate === crates[i])).toBe(true);
  },
);

test("one who hangs from a crate drops where it is when that is teleported", () => {
  const world = createYard();
  const crate = put(world, 2, 0, 0, { size: 3 });
  const { input, state } = spawnCharacter(world, { features: [ledgeHang] });
  input.jump = true;
  runYard(world, 1.5, () => {
    input.move.x = state.support === "air" && state.mode === "walk" ? 1 : 0;
  });
  expect(state.mode).toBe("hang");
  const { x } = state.position;
  teleportCrate(world, crate, at(-20));
  runYard(world, 1);
  expectAt({ state }, x, 0);
});
