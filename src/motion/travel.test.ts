// Gait, stride and root motion follow what the body really did.
import fc from "fast-check";
import { expect, test } from "vitest";
import { createActor, createTable, mirror } from "../../testing/motion.ts";
import { box, floor, wall } from "../../testing/shapes.ts";
import { invalidateCache } from "../character/cache.ts";
import { climb, crouch, fly, mantle, swim } from "../features/index.ts";
import {
  advanceWorld,
  applyImpulse,
  configureCharacter,
  hashWorld,
  restoreWorld,
  saveWorld,
  setMode,
} from "../index.ts";
import { addLadder } from "../world/volumes/ladders.ts";
import { addWater } from "../world/volumes/water.ts";
import { createMotion, getMotionPose, playAction } from "./index.ts";

const WALLED = [
  ...floor(),
  ...wall([
    [-20, 2],
    [20, 2],
  ]),
];

/** The table with no links, and with a clip for each of `commands`. */
function plainTable(...commands) {
  const table = createTable();
  const { relaxed } = table.stances;
  relaxed.links = [];
  table.clips.push(...commands.map((name) => ({ name, duration: 1 })));
  for (const clip of commands) relaxed.cycles[clip] = { clip };
  return table;
}

test("M14 nobody runs on the spot", () => {
  const [owner, remote] = [createActor({ level: WALLED }), createActor()];
  owner.character.input.move.z = 1;
  for (let tick = 0; tick < 45; tick++) {
    owner.run(1);
    mirror(owner, remote, tick < 10);
  }
  for (const { state } of [owner, remote]) expect([state.playing, state.command]).toEqual(["ready", "run"]);
  owner.character.input.move.z = -1;
  expect(owner.run(30).at(-1)).toBe("run");
});

test("a quick start, a doubling back and a stop show no walk", () => {
  const { character, run } = createActor({ speed: 5 });
  const shown = [1, -1, 0].flatMap((z) => {
    character.input.move.z = z;
    return run(40);
  });
  expect(shown.filter((command, i) => command !== shown[i - 1])).toEqual(["ready", "run", "ready"]);
});

test("a runner who is slowed by a wall walks along it, at the speed that is left", () => {
  const { world, character, run } = createActor({ level: WALLED, table: plainTable() });
  Object.assign(character.input.move, { x: 0.3, z: 0.95 });
  run(120);
  expect(getMotionPose(world, character)).toMatchObject({
    command: "walk",
    rate: expect.closeTo(character.state.speed / 1.5),
  });
});

test("a body that is shoved with no command strides, and stops when it does", () => {
  const { world, character, run } = createActor({ acceleration: 4 });
  applyImpulse(world, character, { x: 0, y: 0, z: 4 });
  expect(run(70)).toEqual(["run", "walk", "ready"]);
});

test("footsteps come once a step, and take turns through a change of gait", () => {
  const { world, character, events, run } = createActor({ table: plainTable(), speed: 1.5, acceleration: Infinity });
  character.input.move.z = 1;
  run(602);
  expect(events.filter(({ type }) => type === "marker")).toHaveLength(20);
  for (const speed of [4, 1, 5, 2, 4]) {
    configureCharacter(world, character, { speed });
    run(47);
  }
  const steps = events.filter(({ type }) => type === "marker").map(({ name }) => name);
  expect(steps.filter((name, i) => name === steps[i - 1])).toEqual([]);
});

test.each([
  [{ x: 1, z: 0 }, "combat walk", 1, 0],
  [{ x: -1, z: 0.1 }, "walk", 1, -1.47],
  [{ x: 0, z: -1 }, "walk", -1, 0],
  [{ x: 0.6, z: 0.8 }, "walk", 1, 0.64],
])("facing +z and moving %o plays %s at rate %i", (move, name, rate, twist) => {
  const table = plainTable();
  table.stances.relaxed.cycles.walk.left = { clip: "combat walk" };
  const [owner, remote] = [createActor({ table, speed: 1.5 }), createActor({ table })];
  owner.character.input.face.z = 1;
  Object.assign(owner.character.input.move, move);
  for (let tick = 0; tick < 30; tick++) {
    owner.run(1);
    mirror(owner, remote);
  }
  for (const { world, character } of [owner, remote]) {
    const pose = getMotionPose(world, character);
    expect(pose).toMatchObject({ clip: { name }, rate: expect.closeTo(rate), twist: expect.closeTo(twist) });
  }
});

test("crouching, swimming and flying have a still cycle and a moving one", () => {
  for (const feature of [crouch, swim, fly]) {
    const { name } = feature;
    const table = plainTable(name, `${name}Move`);
    const { world, character, run } = createActor({ table, features: [feature] });
    if (feature === swim) addWater(world, { min: { x: -50, y: -1, z: -50 }, max: { x: 50, y: 3, z: 50 } });
    if (feature === fly) setMode(world, character, "fly");
    if (feature === crouch) character.input.crouch = true;
    expect(run(300).at(-1)).toBe(name);
    character.input.move.z = 1;
    const shown = run(60);
    expect(shown.at(-1)).toBe(`${name}Move`);
    expect(shown).not.toContain("fall");
  }
});

test("a climber's cycle stops with it, and reverses on the way down", () => {
  const table = plainTable("climb", "climbMove");
  const { world, character, run } = createActor({ table, level: WALLED, features: [climb] });
  addLadder(world, { min: { x: -0.4, y: 0, z: 1.9 }, max: { x: 0.4, y: 4, z: 2 } });
  const shown = [
    [1, 70],
    [0, 30],
    [-1, 15],
  ].map(([z, ticks]) => {
    character.input.move.z = z;
    run(ticks);
    const { command, rate } = getMotionPose(world, character);
    return [command, rate];
  });
  expect(shown).toEqual([
    ["climbMove", 1],
    ["climb", 1],
    ["climbMove", -1],
  ]);
});

test("a mantle is shown from the ledge to the top", () => {
  const level = [...floor(), ...box([-5, 0, 1], [5, 2, 20])];
  const { character, run } = createActor({ table: plainTable("mantle"), level, features: [mantle] });
  character.input.move.z = 1;
  run(20);
  character.input.jump = true;
  expect(run(100)).toContain("mantle");
  expect([character.state.position.y, run(1)]).toEqual([expect.closeTo(2, 1), ["run"]]);
});

test("root motion moves the body the way that it faces, whatever the input, and leaves it standing", () => {
  const { world, character, run } = createActor({ yaw: Math.PI / 2 });
  playAction(world, character, "roll");
  character.input.move.z = 1;
  run(50);
  character.input.move.z = 0;
  expect(run(60)).toEqual(["ready"]);
  expect(character.state.position).toMatchObject({ x: expect.closeTo(3, 9), z: expect.closeTo(0, 9) });
  playAction(world, character, "about turn");
  playAction(world, character, "roll");
  run(120);
  expect([character.state.position.x, character.state.yaw]).toEqual([expect.closeTo(0), expect.closeTo(-Math.PI / 2)]);
});

test("the drawn time runs on evenly between ticks, and through a rest", () => {
  const { world, character, motion, state } = createActor();
  const pose = getMotionPose(world, character);
  const times = Array.from({ length: 400 }, () => {
    advanceWorld(world, 1 / 144);
    return getMotionPose(world, character, pose).time;
  });
  expect(motion.isIdle(character, state)).toBe(true);
  for (let i = 1; i < times.length; i++) expect((times[i] - times[i - 1] + 1) % 1).toBeCloseTo(1 / 144, 6);
});

test("saving, restoring and skipping idle ticks never change what comes next", () => {
  const motion = createMotion(JSON.parse(JSON.stringify(createTable())), { buttons: { roll: "roll", punch: "punch" } });
  const axis = fc.constantFrom(0, 0, 0.3, -1);
  const leg = fc.record({
    x: axis,
    z: axis,
    face: axis,
    ticks: fc.integer({ min: 1, max: 120 }),
    button: fc.constantFrom("", "jump", "roll", "punch"),
  });
  const property = fc.property(fc.array(leg, { minLength: 4, maxLength: 8 }), (legs) => {
    const [plain, restored] = [0, 1].map(() => createActor({ motion, level: WALLED }));
    for (const { x, z, face, ticks, button } of legs) {
      restoreWorld(restored.world, saveWorld(plain.world));
      for (const { character, run } of [plain, restored]) {
        Object.assign(character.input.move, { x, z });
        character.input.face.x = face;
        for (const name of ["jump", "roll", "punch"]) character.input[name] = name === button;
        for (let tick = 0; tick < ticks; tick++) {
          if (character === restored.character) invalidateCache(character);
          run(1);
        }
      }
      expect(hashWorld(restored.world)).toBe(hashWorld(plain.world));
    }
  });
  fc.assert(property, { seed: 3, numRuns: 20 });
});
