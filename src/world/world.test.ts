import { describe, expect, test, vi } from "vitest";
import {
  addMesh,
  advanceWorld,
  applyImpulse,
  configureCharacter,
  createWorld,
  defineFeature,
  getDrawPose,
  getFeatureState,
  getSurface,
  hashWorld,
  listHits,
  onBeforeTick,
  removeCharacter,
  removeMesh,
  restoreCharacter,
  restoreWorld,
  saveCharacter,
  saveWorld,
  setMode,
  spawnCharacter,
  stepCharacter,
  stepWorld,
  teleportCharacter,
  wasPressed,
} from "../index.ts";

const FLOOR = [-9, 0, -9, 9, 0, -9, 9, 0, 9, -9, 0, -9, 9, 0, 9, -9, 0, 9];
const quad = (a, b, c, d) => [a, b, c, a, c, d].flat();

function setUp(options = {}) {
  const world = createWorld();
  addMesh(world, { positions: FLOOR, surface: { material: "grass" } });
  const hero = spawnCharacter(world, options);
  stepWorld(world);
  return { world, hero };
}

function run(world, ticks) {
  return Array.from({ length: ticks }, () => {
    stepWorld(world);
    return world.events;
  }).flat();
}

const counter = defineFeature({
  name: "counter",
  version: 1,
  state: { presses: 0, ticks: [] },
  input: { poke: false },
  settings: { pokeSize: 1 },
  finish(step, state) {
    if (!wasPressed(step, "poke")) return;
    state.presses += step.character.settings.pokeSize;
    state.ticks.push(step.tick);
  },
});

describe("bad input", () => {
  test.each([
    [{ radius: Number.NaN }, /radius must be a number from 0.01 to 100, got NaN/],
    [{ speed: Infinity }, /speed .* got Infinity/],
    [{ jumpSpeed: "7" }, /jumpSpeed .* got "7"/],
    [{ height: 0.5 }, /twice the radius/],
    [{ rescue: 1 }, /rescue must be true or false/],
    [{ position: { x: 0, y: Number.NaN, z: 0 } }, /position\.y/],
    [{ position: [0, 0, 0] }, /\{ x, y, z \}/],
    [{ yaw: Infinity }, /yaw/],
    [{ jumpspeed: 9 }, /Did you mean jumpSpeed/],
    [{ coyoteTime: 100 }, /coyoteTime must be a number from 0 to 10/],
    [{ features: counter }, /features must be an array/],
    [{ features: [counter, counter] }, /twice/],
    [{ features: [undefined] }, /features must be an array/],
  ])("spawning with %j is refused and adds nobody", (options, message) => {
    const { world } = setUp();
    const before = hashWorld(world);
    expect(() => spawnCharacter(world, options)).toThrow(message);
    expect(hashWorld(world)).toBe(before);
  });

  test("one character's NaN input stops the tick before anyone moves", () => {
    const { world, hero } = setUp();
    const other = spawnCharacter(world, { position: { x: 3, y: 0, z: 0 } });
    hero.input.move.x = 1;
    other.input.move.z = Number.NaN;
    const before = hashWorld(world);
    expect(() => stepWorld(world)).toThrow(/character 2's input\.move\.z/);
    expect(hashWorld(world)).toBe(before);
  });

  test("a faulty change of settings, impulse, teleport or mode changes nothing", () => {
    const { world, hero } = setUp();
    const before = hashWorld(world);
    expect(() => configureCharacter(world, hero, { speed: 9, radius: -1 })).toThrow(/radius/);
    expect(() => configureCharacter(world, hero, { sped: 9 })).toThrow(/no option "sped". Did you mean speed/);
    expect(() => applyImpulse(world, hero, { x: 1, y: Infinity, z: 0 })).toThrow(/change\.y/);
    expect(() => teleportCharacter(world, hero, { x: 1, y: 1 }, { yaw: 1 })).toThrow(/position\.z/);
    expect(() => setMode(world, hero, "burrow")).toThrow(/no mode "burrow"/);
    expect(hashWorld(world)).toBe(before);
  });

  test("leaving out the world, or passing something else for a character, says so", () => {
    const { world, hero } = setUp();
    expect(() => spawnCharacter({ speed: 1 })).toThrow(/first argument must be a world/);
    expect(() => teleportCharacter(hero, { x: 0, y: 0, z: 0 })).toThrow(/first argument must be a world/);
    expect(() => stepWorld()).toThrow(/first argument must be a world/);
    const npc = { character: hero, settings: {}, state: {} };
    expect(() => removeCharacter(world, npc)).toThrow(/pass npc.character/);
    expect(() => getDrawPose(world, npc)).toThrow(/pass npc.character/);
    expect(() => getFeatureState(npc, counter)).toThrow(/pass npc.character/);
    expect(() => setMode(hero, "fly")).toThrow(/expected a character, got "fly"/);
    expect(() => removeMesh(world, "door")).toThrow(/expected a mesh/);
    expect(() => onBeforeTick(world)).toThrow(/expected a function/);
    expect(() => configureCharacter(world, hero)).toThrow(/expected options/);
  });

  test("a first frame that is stamped a little early takes no time", () => {
    const { world } = setUp();
    expect([advanceWorld(world, -0.06), advanceWorld(world, 1 / 60)]).toEqual([0, 1]);
    expect(() => advanceWorld(world, -1)).toThrow(/0 or more, got -1/);
  });

  test("a feature's slips are named", () => {
    expect(() => defineFeature({ name: "a", version: 1, stear() {} })).toThrow(/Did you mean steer/);
    expect(() => defineFeature({ name: "a", version: 1, shared: ["b"] })).toThrow(/shares "b"/);
    const stepWith = (steer) => () =>
      setUp({ features: [defineFeature({ name: "a", version: 1, input: { dash: false }, steer })] });
    expect(stepWith((step) => wasPressed(step, "dsah"))).toThrow(/no button "dsah", only jump, dash/);
    expect(stepWith((_, own) => Object.assign(own, { undeclared: 1 }))).toThrow(/undeclared/);
  });

  test("a world's options say what they count", () => {
    expect(() => createWorld({ tickRate: 1 / 60 })).toThrow(/pass 60/);
    expect(() => createWorld({ tickrate: 30 })).toThrow(/Did you mean tickRate/);
    expect(() => createWorld({ gravity: -9.81 })).toThrow(/pass 9.81/);
  });
});

test("with instant air control, letting go stops a jump's travel but not an impulse", () => {
  const { world, hero } = setUp({ acceleration: Infinity, airAcceleration: Infinity });
  Object.assign(hero.input, { jump: true }).move.x = 1;
  run(world, 5);
  hero.input.move.x = 0;
  run(world, 1);
  expect(hero.state.velocity.x).toBe(0);
  applyImpulse(world, hero, { x: 3, y: 0, z: 0 });
  run(world, 5);
  expect(hero.state).toMatchObject({ velocity: { x: 3 }, support: "air" });
});

test("a body that falls for ever stays in range", () => {
  const { world, hero } = setUp();
  teleportCharacter(world, hero, { x: 0, y: -99_999_990, z: 0 });
  run(world, 120);
  expect(hero.state.position.y).toBeGreaterThan(-1e8);
});

describe("the clock", () => {
  test("a tap between two ticks jumps, and leaves the input as the game set it", () => {
    const { world, hero } = setUp();
    hero.input.jump = true;
    expect(advanceWorld(world, 1 / 240)).toBe(0);
    hero.input.jump = false;
    advanceWorld(world, 1 / 60);
    expect(world.events.map(({ type }) => type)).toEqual(["jump", "leaveGround"]);
    expect(hero.input.jump).toBe(false);
  });

  test("hooks run before every tick until they are stopped", () => {
    const { world } = setUp();
    const seen = [];
    const stop = onBeforeTick(world, () => seen.push(world.tick));
    advanceWorld(world, 3 / 60);
    stop();
    stepWorld(world);
    expect(seen).toEqual([1, 2, 3]);
  });

  test("a hook sees the last tick, whatever the frame rate", () => {
    const { world, hero } = setUp();
    hero.input.move.x = 1;
    const lags = new Set();
    onBeforeTick(world, () => lags.add(getDrawPose(world, hero).position.x - hero.state.position.x));
    for (let frame = 0; frame < 20; frame++) advanceWorld(world, 1 / 144);
    expect([...lags]).toEqual([0]);
  });

  test("milliseconds are pointed out once", () => {
    const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
    const world = createWorld();
    for (let frame = 0; frame < 30; frame++) advanceWorld(world, 1000 / 60);
    expect(warn.mock.calls).toEqual([[expect.stringContaining("milliseconds")]]);
    warn.mockRestore();
  });

  test("the drawn body moves evenly at any frame rate, and is not blended across a teleport", () => {
    const { world, hero } = setUp({ acceleration: Infinity });
    hero.input.move.x = 1;
    advanceWorld(world, 0.1);
    for (let frame = 0; frame < 50; frame++) {
      const { x } = getDrawPose(world, hero).position;
      advanceWorld(world, 1 / 144);
      expect(getDrawPose(world, hero).position.x - x).toBeCloseTo(5 / 144, 6);
    }
    teleportCharacter(world, hero, { x: -5, y: 0, z: 0 });
    expect(getDrawPose(world, hero).position.x).toBe(-5);
  });

  test("the drawn body takes a step more gently than the real one", () => {
    const { world, hero } = setUp();
    addMesh(world, { positions: quad([1, 0.3, -9], [9, 0.3, -9], [9, 0.3, 9], [1, 0.3, 9]) });
    hero.input.move.x = 1;
    const heights = Array.from({ length: 80 }, () => {
      stepWorld(world);
      return [hero.state.position.y, getDrawPose(world, hero).position.y];
    });
    const jolt = (k) => Math.max(...heights.slice(1).map((it, i) => it[k] - heights[i][k]));
    expect(jolt(1)).toBeLessThan(jolt(0) / 2);
    expect(heights.at(-1)[1]).toBeCloseTo(0.301, 3);
  });
});

describe("what a character reports", () => {
  test("the wall that it hit and the surface underfoot", () => {
    const { world, hero } = setUp();
    const wall = addMesh(world, { positions: quad([1, 0, -9], [1, 3, -9], [1, 3, 9], [1, 0, 9]) });
    hero.input.move.x = 1;
    run(world, 30);
    const [hit] = listHits(world, hero);
    expect(hit.mesh).toBe(wall);
    expect([hit.point.x, hit.normal.x]).toEqual([expect.closeTo(1), expect.closeTo(-1)]);
    expect(getSurface(world, hero).material).toBe("grass");
    expect(hero.state.speed).toBe(0);
    expect(hero.state.yaw).toBeCloseTo(Math.PI / 2);
  });

  test.each([false, true])("falling out of the world, once (rescue: %s)", (rescue) => {
    const { world, hero } = setUp({ rescue });
    teleportCharacter(world, hero, { x: 4, y: 0, z: 0 });
    stepWorld(world);
    teleportCharacter(world, hero, { x: 20, y: 0, z: 0 });
    expect(run(world, 200).filter(({ type }) => type === "fellOut")).toMatchObject([{ rescued: rescue }]);
    expect(hero.state).toMatchObject(rescue ? { position: { x: 4 }, support: "ground" } : { support: "air" });
  });
});

describe("snapshots", () => {
  test("handles stay valid across spawns and removals", () => {
    const { world, hero } = setUp({ features: [counter], pokeSize: 2, acceleration: Infinity });
    hero.input.poke = true;
    run(world, 3);
    const snapshot = saveWorld(world);
    const before = structuredClone(hero.state);
    removeCharacter(world, hero);
    const later = spawnCharacter(world);
    restoreWorld(world, snapshot);
    expect(world.characters).toHaveLength(1);
    expect(world.characters[0]).toBe(hero);
    expect(hero.state).toEqual(before);
    expect(hero.settings.acceleration).toBe(Infinity);
    expect(getFeatureState(hero, counter)).toEqual({ presses: 2, ticks: [2] });
    expect(() => teleportCharacter(world, later, { x: 0, y: 0, z: 0 })).toThrow(/not in this world/);
  });

  test("a vector of the game's own in the input is saved by its x, y and z", () => {
    const { world, hero } = setUp();
    const other = spawnCharacter(world, { position: { x: 3, y: 0, z: 0 } });
    hero.input.move = { isVector: true, z: 1, y: 0, x: 0.5 };
    other.input.move.x = -1;
    const snapshot = saveWorld(world);
    hero.input.move.z = 0;
    restoreWorld(world, snapshot);
    expect([hero.input.move.x, hero.input.move.z, other.input.move.x]).toEqual([0.5, 1, -1]);
  });

  test("any damaged byte, any cut and a missing feature are refused, and change nothing", () => {
    const { world } = setUp({ features: [counter] });
    const snapshot = saveWorld(world);
    run(world, 5);
    const before = hashWorld(world);
    for (let at = 0; at < snapshot.length; at += 7) {
      expect(() => restoreWorld(world, snapshot.with(at, snapshot[at] ^ 4))).toThrow(/^restoreWorld: /);
      expect(() => restoreWorld(world, snapshot.subarray(0, at))).toThrow(/^restoreWorld: /);
    }
    expect(hashWorld(world)).toBe(before);
    expect(() => restoreWorld(createWorld(), snapshot)).toThrow(/needs the feature "counter"/);
  });

  test("a newer version of a feature takes over the state of the older one", () => {
    const { world, hero } = setUp({ features: [counter] });
    hero.input.poke = true;
    stepWorld(world);
    const migrate = (state) => Object.assign(state, { presses: 10 * state.presses });
    const newer = defineFeature({ ...counter, version: 2, state: { added: true, presses: 0 }, migrate });
    const other = createWorld({ features: [newer] });
    restoreWorld(other, saveWorld(world));
    expect(getFeatureState(other.characters[0], newer)).toEqual({ added: true, presses: 10 });
  });

  test("one character is rewound alone, and gives the same state and events", () => {
    const { world, hero } = setUp();
    const saved = saveCharacter(world, hero);
    Object.assign(hero.input, { jump: true }).move.z = 1;
    const events = run(world, 50);
    const end = structuredClone(hero.state);
    restoreCharacter(world, hero, saved);
    const replayed = Array.from({ length: 50 }, (_, i) => stepCharacter(world, hero, i + 2)).flat();
    expect(hero.state).toEqual(end);
    expect(replayed).toEqual(events);
    expect(world.tick).toBe(51);
  });
});
