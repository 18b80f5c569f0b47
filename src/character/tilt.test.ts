import * as s from "surefoot";
import { wallWalk } from "surefoot/features";
import { describe, expect, test } from "vitest";
import { createPlanetWorld, ORIGIN, planet, walkAhead } from "../../testing/planets.ts";
import { box, floor, quad, toMesh } from "../../testing/shapes.ts";
import { dotQuat, rotateVec3 } from "../base/pose.ts";
import { addScaled, distance, dot, lengthOf, vec3 } from "../base/vector.ts";
import { findFacing } from "./facing.ts";

const [X, Y, Z, DOWN] = [vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1), vec3(0, -1, 0)];

const centreOf = ({ state, settings }) => addScaled(vec3(), state.position, state.up, settings.radius);

function run(world, seconds, each = () => {}) {
  const events = [];
  for (let tick = 0; tick < seconds * world.tickRate; tick++) {
    each(tick);
    s.stepWorld(world);
    events.push(...world.events.map(({ type }) => type));
  }
  return events;
}

function worldOf(...shapes) {
  const world = s.createWorld();
  s.addMesh(world, toMesh(...shapes));
  return world;
}

describe("setCharacterUp", () => {
  test("turns it at its tiltSpeed, about its lower sphere, and takes its facing along", () => {
    const world = s.createWorld({ gravity: 0 });
    const hero = s.spawnCharacter(world, { tiltSpeed: Math.PI / 2 });
    s.setCharacterUp(world, hero, Z);
    run(world, 0.5);
    expect(hero.state.up.z).toBeCloseTo(Math.SQRT1_2);
    run(world, 0.6);
    expect(hero.state.up).toEqual(Z);
    expect(distance(centreOf(hero), vec3(0, 0.35, 0))).toBeLessThan(1e-9);
    expect(distance(findFacing(vec3(), hero), DOWN)).toBeLessThan(1e-9);
  });

  test.each([6, Infinity])(
    "at a tiltSpeed of %d, takes it from a floor to a ceiling, with one edge at each",
    (tiltSpeed) => {
      const world = worldOf(floor(), floor({ y: 5 }));
      const hero = s.spawnCharacter(world, { tiltSpeed });
      run(world, 0.1);
      s.setCharacterUp(world, hero, DOWN);
      expect(run(world, 3)).toEqual(["leaveGround", "land"]);
      expect(hero.state).toMatchObject({ up: DOWN, position: { y: expect.closeTo(5) } });
      expect(findFacing(vec3(), hero).z).toBeCloseTo(1);
    },
  );

  test("waits in a passage that is too narrow, and turns once it is out", () => {
    const world = worldOf(floor(), box([-2, 0, -3], [-0.4, 4, 3]), box([0.4, 0, -3], [2, 4, 3]));
    const hero = s.spawnCharacter(world);
    s.setCharacterUp(world, hero, X);
    run(world, 1);
    const { position, up } = hero.state;
    expect(position.x + up.x * 1.45).toBeLessThan(0.05);
    hero.input.move.z = 1;
    run(world, 1.5);
    expect(up).toEqual(X);
  });
});

describe("on a planet", () => {
  test.each([20, 60, 240])("a lap through both poles at %i Hz never leaves the ground, or spins", (tickRate) => {
    const world = createPlanetWorld({ tickRate });
    const hero = s.spawnCharacter(world, { position: vec3(0, 8, 0) });
    run(world, 0.1);
    let before = s.getDrawPose(world, hero).rotation;
    let lowest = 1;
    const events = run(world, 10, () => {
      walkAhead(hero);
      const { rotation } = s.getDrawPose(world, hero);
      expect(2 * Math.acos(Math.min(1, Math.abs(dotQuat(before, rotation)))) * tickRate).toBeLessThan(0.9);
      before = rotation;
      lowest = Math.min(lowest, hero.state.up.y);
    });
    expect([events, lowest]).toEqual([[], expect.closeTo(-1, 3)]);
    expect(distance(hero.state.position, vec3(0, 8, 0))).toBeLessThan(3);
  });

  test("a spawn has its up at once, keeps the yaw that it was given, and comes to rest", () => {
    const world = createPlanetWorld();
    const hero = s.spawnCharacter(world, { position: vec3(0, -6, 6), yaw: 1 });
    expect(hero.state).toMatchObject({ yaw: 1, up: { z: expect.closeTo(Math.SQRT1_2) } });
    run(world, 1);
    expect(hero.cache.stillTicks).toBe(2);
    expect(dot(hero.state.up, centreOf(hero))).toBeCloseTo(lengthOf(centreOf(hero)), 9);
  });

  test("it is drawn between its two ups", () => {
    const world = createPlanetWorld();
    const hero = s.spawnCharacter(world, { position: vec3(0, -8, -2) });
    const ups = Array.from({ length: 300 }, () => {
      hero.input.move.z = 1;
      s.advanceWorld(world, 1 / 300);
      return rotateVec3(vec3(), Y, s.getDrawPose(world, hero).rotation);
    });
    expect(Math.max(...ups.slice(1).map((up, i) => distance(up, ups[i])))).toBeLessThan(0.7 / 300);
  });

  test("a jump crosses to another, and lands feet first", () => {
    const world = createPlanetWorld();
    const position = vec3(0, 22, 0);
    s.addMesh(world, { ...toMesh(planet(8)), position });
    s.addGravityField(world, { position, radius: 20 });
    const hero = s.spawnCharacter(world, { position: vec3(0, 8, 0), jumpSpeed: 12 });
    run(world, 0.1);
    hero.input.jump = true;
    expect(run(world, 3)).toEqual(["jump", "leaveGround", "land"]);
    expect(hero.state).toMatchObject({ position: { y: expect.closeTo(14, 0) }, up: { y: expect.closeTo(-1) } });
  });

  test("a jump is as high as on the flat, on any side", () => {
    const world = createPlanetWorld();
    const hero = s.spawnCharacter(world, { position: vec3(5, -5, 4) });
    run(world, 1);
    hero.input.jump = true;
    run(world, 0.1, () => walkAhead(hero));
    while (hero.state.support === "air") run(world, 1 / 60, () => walkAhead(hero));
    expect(world.events.find(({ type }) => type === "land").fallHeight).toBeCloseTo(1.3, 0);
  });

  test("a save in the middle of a hop goes on with the same bits", () => {
    const [world, other] = [createPlanetWorld(), createPlanetWorld()];
    const hop = (it) =>
      run(it, 1.3, (tick) => {
        walkAhead(it.characters[0]);
        it.characters[0].input.jump = tick % 20 < 9;
      });
    s.spawnCharacter(world, { position: vec3(0, -6, 6) });
    hop(world);
    s.restoreWorld(other, s.saveWorld(world));
    expect(hop(other)).toEqual(hop(world));
    expect(s.hashWorld(other)).toBe(s.hashWorld(world));
  });

  test("two who meet block each other", () => {
    const world = createPlanetWorld();
    const pair = [3, -3].map((x) => s.spawnCharacter(world, { position: vec3(x, -7.5, 0) }));
    run(world, 2, () => {
      for (const [i, { input }] of pair.entries()) input.move.x = i ? 1 : -1;
      expect(distance(centreOf(pair[0]), centreOf(pair[1]))).toBeGreaterThan(0.69);
    });
  });

  test("that moves and spins, it stays where it stands", () => {
    const world = s.createWorld();
    const poseAt = (time) => ({
      position: vec3(3 * time, 2 * time, 0),
      rotation: { x: 0, y: 0, z: Math.sin(time / 4), w: Math.cos(time / 4) },
    });
    const mesh = s.addPlatform(world, { ...toMesh(planet(8)), poseAt });
    s.addGravityField(world, { mesh, position: ORIGIN, radius: 20 });
    const { state } = s.spawnCharacter(world, { position: vec3(0, 8, 0) });
    run(world, 0.1);
    expect(run(world, 6.9)).toEqual([]);
    const { position, rotation } = poseAt(7);
    const up = rotateVec3(vec3(), Y, rotation);
    expect(distance(state.position, addScaled(vec3(), position, up, 8))).toBeLessThan(0.02);
    expect(distance(state.up, up)).toBeLessThan(0.005);
  });
});

test.each([false, true])("at the very centre of a field, with repels %s, it keeps its up", (repels) => {
  const world = s.createWorld();
  s.addGravityField(world, { position: ORIGIN, radius: 9, repels });
  const hero = s.spawnCharacter(world, { up: X });
  run(world, 1);
  expect(hero.state.up).toEqual(X);
});

test("in a room with a field on each wall, it walks right round, either way", () => {
  for (const yaw of [Math.PI / 2, -Math.PI / 2]) {
    const world = worldOf(box([-5, -5, -5], [5, 5, 5]));
    for (const axis of ["x", "y"]) {
      for (const sign of [1, -1]) {
        const [min, max] = [vec3(-5, -5, -5), vec3(5, 5, 5)];
        (sign > 0 ? min : max)[axis] = 3.5 * sign;
        s.addGravityField(world, { min, max, down: { ...ORIGIN, [axis]: sign } });
      }
    }
    const hero = s.spawnCharacter(world, { position: vec3(0, -5, 0), yaw });
    const walls = new Set();
    run(world, 9, () => {
      walkAhead(hero);
      const { support, up, groundNormal } = hero.state;
      if (support === "ground" && distance(up, groundNormal) < 1e-9) walls.add(`${up.x} ${up.y}`);
    });
    expect(walls.size).toBe(4);
  }
});

test("a feature's wantedUp outranks its own, for as long as it is set", () => {
  const start = ({ character, wantedUp }) => character.input.lies && Object.assign(wantedUp, X);
  const world = s.createWorld({ gravity: 0 });
  const hero = s.spawnCharacter(world, {
    features: [s.defineFeature({ name: "lie", version: 1, input: { lies: false }, start })],
  });
  for (const lies of [true, false]) {
    hero.input.lies = lies;
    run(world, 0.5);
    expect(hero.state.up).toEqual(lies ? X : Y);
  }
});

test.each([true, false])("a rider of a seat that loops, with tilts %s", (tilts) => {
  const world = s.createWorld();
  const poseAt = (time) => ({
    position: ORIGIN,
    rotation: { x: Math.sin(time / 2), y: 0, z: 0, w: Math.cos(time / 2) },
  });
  const seat = s.addPlatform(world, { ...toMesh(box([-1, -1, -1], [1, 0, 1])), poseAt });
  const hero = s.spawnCharacter(world);
  s.attachCharacter(world, hero, seat, { position: Y, yaw: 0, tilts });
  run(world, 4);
  const { rotation } = tilts ? poseAt(4) : poseAt(0);
  expect(Math.abs(dotQuat(s.getDrawPose(world, hero).rotation, rotation))).toBeCloseTo(1, 9);
  s.detachCharacter(world, hero);
  expect(hero.state.up).toEqual(Y);
});

describe("a rescue", () => {
  const BLOCK = box([-3, -6, -3], [3, 0, 3]);

  test("of one who was turned over is to the underside of its block, and not into it", () => {
    const world = worldOf(BLOCK);
    const hero = s.spawnCharacter(world, { rescue: true });
    s.setCharacterUp(world, hero, DOWN);
    expect(run(world, 3)).toContain("fellOut");
    expect(hero.state).toMatchObject({ support: "ground", position: { y: expect.closeTo(-6) } });
  });

  test("of one who let go of the underside is to the top", () => {
    const world = worldOf(BLOCK);
    const hero = s.spawnCharacter(world, { rescue: true, features: [wallWalk] });
    run(world, 2.5, () => walkAhead(hero));
    expect(hero.state.up.y).toBeCloseTo(-1);
    Object.assign(hero.input, { letGo: true, move: vec3() });
    expect(run(world, 3)).toContain("fellOut");
    expect(hero.state).toMatchObject({ support: "ground", position: { y: expect.closeTo(0) } });
  });

  test("is back to a wall whose field begins just off it", () => {
    const world = worldOf(box([5, -3, -3], [6, 3, 3]));
    s.addGravityField(world, { min: vec3(2, -3, -3), max: vec3(4.95, 3, 3), down: X });
    const hero = s.spawnCharacter(world, { rescue: true, position: vec3(4, 0, 0) });
    run(world, 1);
    expect(run(world, 4, (tick) => Object.assign(hero.input.move, { z: tick < 60 ? 1 : 0 }))).toContain("fellOut");
    expect(hero.state).toMatchObject({ support: "ground", up: { x: -1 }, position: { x: expect.closeTo(5) } });
  });
});

test("a field that is elsewhere, or has gone, allows no steeper slope", () => {
  const [under, over] = [-0.5, 0.5].map((more) =>
    Math.tan(((s.DEFAULT_SETTINGS.maxSlopeDegrees + more) * Math.PI) / 180),
  );
  const face = (x, z, toX, toZ) => quad([x, -5, z], [toX, -5, toZ], [toX, 5, toZ], [x, 5, z]);
  const hill = [face(-5, 0, 0, 0), face(0, 0, 2, 2 * under), face(2, 2 * under, 8, 2 * under + 6 * over)];
  const [without, beside] = [[], [{ position: vec3(900, 0, 0), radius: 1 }]].map((gravityFields) => {
    const world = s.createWorld({ up: Z });
    s.addLevel(world, { meshes: [toMesh(...hill)], gravityFields });
    const hero = s.spawnCharacter(world, { position: vec3(-1, 0, 0) });
    hero.input.move.x = 1;
    run(world, 2);
    return hero.state;
  });
  expect(beside).toEqual(without);
});
