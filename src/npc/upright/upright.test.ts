// Navigation and NPCs in a world with another up, and among gravity fields.

import * as s from "surefoot";
import * as n from "surefoot/npc";
import { describe, expect, test, vi } from "vitest";
import { ofType, runCrowd, sendAcross, twoRooms } from "../../../testing/crowds.ts";
import { createPlanetWorld, TILT } from "../../../testing/planets.ts";
import { box, floor, toMesh } from "../../../testing/shapes.ts";
import { bakeAsWorker } from "../../../testing/worker-job.ts";
import { rotateVec3 } from "../../base/pose.ts";
import { addVec3, distance, dot, readVec3, subtractVec3, vec3 } from "../../base/vector.ts";

const Z_UP = { x: Math.SQRT1_2, y: 0, z: 0, w: Math.SQRT1_2 };
const YARD = floor({ x: [-10, 10], z: [-10, 10] });

describe.each(Object.entries({ "z-up": Z_UP, tilted: TILT }))("in a %s world", (_, rotation) => {
  const at = (x, y, z) => rotateVec3(vec3(), vec3(x, y, z), rotation);
  const back = (point) => rotateVec3(vec3(), point, rotation, -1);
  const volume = (middle, half) => ({
    min: subtractVec3(vec3(), at(...middle), vec3(...half)),
    max: addVec3(vec3(), at(...middle), vec3(...half)),
    rotation,
  });
  function build(...shapes) {
    const world = s.createWorld({ up: at(0, 1, 0) });
    s.addMesh(world, { ...toMesh(...shapes), rotation });
    return world;
  }
  function buildTower() {
    const world = build(YARD, box([2, 0, -2], [6, 4, 2]), box([-6, 0, -2], [-2, 0.9, 2]));
    s.addLadder(world, { ...volume([1.9, 2, 0], [0.1, 2, 0.4]), facing: at(1, 0, 0) });
    return world;
  }

  test("an NPC jumps and climbs, and paths, links and the overlay are in world space", () => {
    const navigation = n.bakeNavigation(buildTower());
    for (const [to, kind] of [
      [at(4, 4, 0), "ladder"],
      [at(-4, 0.9, 0), "jump"],
    ] as const) {
      const { status, points, links } = n.findPath(navigation, at(0, 0, 6), to);
      expect([status, links.map((it) => it.kind)]).toEqual(["complete", [kind]]);
      expect(navigation.links).toContain(links[0]);
      expect(distance(points.at(-1), to) + Math.abs(back(links[0].start).y)).toBeLessThan(0.05);
      const { result, track } = sendAcross(navigation, at(0, 0, 6), to);
      expect([result, distance(track.at(-1), to) < 0.1]).toEqual(["arrived", true]);
    }
    expect(distance(n.findNearestPoint(navigation, at(8, 1, 8)), at(8, 0, 8))).toBeLessThan(0.01);
    expect(back(n.findRandomPoint(navigation, at(4, 4, 0), { seed: 1 })).y).toBeCloseTo(4);
    const { outline } = n.createNavigationOverlay(navigation);
    for (let i = 0; i < outline.length; i += 3)
      expect(Math.abs(back(readVec3(vec3(), outline, i)).y - 2)).toBeLessThan(2.2);
  });

  test("a worker's job and a save give the same navigation, which a world with another up refuses", () => {
    const world = buildTower();
    const navigation = n.bakeNavigation(world);
    const bytes = n.saveNavigation(navigation);
    expect(n.loadNavigation(buildTower(), bytes).version).toBe(navigation.version);
    expect(bakeAsWorker(navigation)).toEqual({ tiles: navigation.tiles });
    expect(() => n.loadNavigation(s.createWorld(), bytes)).toThrow(/baked with up .* but this world has \(0, 1, 0\)/);
  });

  test("paths keep out of water and a platform's way, and follow a door", () => {
    const world = build(YARD);
    s.addWater(world, volume([0, 1, -5], [1, 1, 2]));
    const keyframes = [0, 2].map((time) => ({ time, position: at(0, 1, 4 + time), rotation }));
    s.addPlatform(world, { shape: s.createShape({ box: vec3(2, 2, 2) }), keyframes });
    const navigation = n.bakeNavigation(world);
    const measure = (z) => n.findPath(navigation, at(-4, 0, z), at(4, 0, z)).length;
    expect([-5, 0, 5].map((z) => measure(z) > 8.3)).toEqual([true, false, true]);
    const door = s.addMovingMesh(world, { ...toMesh(box([-1, 0, -1], [1, 3, 1])), rotation });
    n.updateNavigation(navigation);
    expect(measure(0)).toBeGreaterThan(8.3);
    s.removeMesh(world, door);
    n.updateNavigation(navigation);
    expect(measure(0)).toBeCloseTo(8);
  });

  test("two streams pass in a door, and a save plays on the same", () => {
    const world = build(...twoRooms(1.6));
    const crowd = n.createCrowd(world, n.bakeNavigation(world));
    for (const x of [-5, 5]) {
      for (const z of [-2, 0, 2]) n.sendNpcTo(crowd, n.spawnNpc(crowd, { position: at(x, 0, z) }), at(-x, 0, z));
    }
    runCrowd(crowd, 1);
    expect(distance(n.listPathPoints(crowd, crowd.npcs[0]).at(-1), at(5, 0, -2))).toBeLessThan(0.01);
    const saved = n.saveCrowd(crowd);
    const [first, second] = [0, 1].map(() => {
      n.restoreCrowd(crowd, saved);
      runCrowd(crowd, 30, () => crowd.npcs.every(({ state }) => state.result));
      return s.hashWorld(world);
    });
    expect([second, crowd.npcs.map(({ state }) => state.result)]).toEqual([first, Array(6).fill("arrived")]);
  });

  test("a tick turns each body once, however many NPCs fall, walk or wait for a region", () => {
    const world = build(YARD);
    const crowd = n.createCrowd(world, n.bakeNavigation(world));
    const { velocity } = s.spawnCharacter(world, { position: at(-9, 0, 9) }).state;
    for (let z = -8; z < 8; z += 2) n.sendNpcTo(crowd, n.spawnNpc(crowd, { position: at(-8, 0, z) }), at(8, 0, z));
    s.markUnloaded(world, { min: { x: 500 } });
    for (const { character } of crowd.npcs) s.teleportCharacter(world, character, at(-8, 3, character.id * 2 - 12));
    let [x, writes] = [velocity.x, 0];
    function set(value) {
      x = value;
      writes++;
    }
    Object.defineProperty(velocity, "x", { get: () => x, set });
    const counts = Array.from({ length: 90 }, () => {
      s.stepWorld(world);
      writes = 0;
      n.stepCrowd(crowd);
      return writes;
    });
    expect(Math.max(...counts)).toBeLessThanOrEqual(3);
  });

  test("an NPC that has sunk is put back, and one that a region holds up says so", () => {
    const world = build(YARD);
    const crowd = n.createCrowd(world, n.bakeNavigation(world));
    const npc = n.spawnNpc(crowd, { position: at(-8, 0, 0) });
    s.teleportCharacter(world, npc.character, at(-8, -3, 0));
    expect(ofType(runCrowd(crowd, 1), "npcRescued").map(({ reason }) => reason)).toEqual(["sunk"]);
    expect(distance(npc.character.state.position, at(-8, 0, 0))).toBeLessThan(0.01);
    n.sendNpcTo(crowd, npc, at(8, 0, 0));
    runCrowd(crowd, 1);
    s.markUnloaded(world, { min: vec3(-2, -2, -2), max: vec3(2, 2, 2) });
    runCrowd(crowd, 15);
    expect([npc.state.result, n.explainNpc(crowd, npc)]).toEqual([null, expect.stringMatching(/waiting for ground/)]);
  });

  test("NPCs are grounded, patrol, wander, see and chase, and nobody else's state is touched", () => {
    const world = build(YARD, box([-1, 0, 3], [1, 3, 4]));
    const crowd = n.createCrowd(world, n.bakeNavigation(world));
    const hero = s.spawnCharacter(world, { position: at(0, 0, 6) });
    const before = structuredClone(hero.state.position);
    const patrol = [at(8, 0, -8), at(4, 0, -8)];
    const guard = n.spawnNpc(crowd, { position: at(8, -0.6, -4), patrol });
    const idler = n.spawnNpc(crowd, { position: at(-6, 3, -6), wanderWhenIdle: true, wanderRadius: 2 });
    const zombie = n.spawnNpc(crowd, { position: at(0, 0, 0), behaviour: "aggressive", sightDegrees: 360 });
    expect(n.getSight(crowd, zombie, hero)).toBe("blocked");
    n.provokeNpc(crowd, zombie, hero);
    const events = runCrowd(crowd, 10);
    expect(ofType(events, "npcMisplaced").map(({ position }) => distance(position, at(8, -0.6, -4)) < 1e-9)).toEqual([
      true,
    ]);
    expect(ofType(events, "npcCaught")).toHaveLength(1);
    expect(distance(zombie.state.lastSeen, hero.state.position)).toBeLessThan(1e-9);
    expect([guard.patrol, guard.state.patrolIndex > 0, hero.state.position]).toEqual([patrol, true, before]);
    expect(distance(idler.state.home, at(-6, 0, -6))).toBeLessThan(0.01);
    expect(distance(idler.character.state.position, idler.state.home)).toBeLessThan(2.1);
    expect(dot(zombie.character.input.face, world.up)).toBeCloseTo(0);
  });
});

describe("among gravity fields", () => {
  const WALL_ROOM = { min: vec3(-2, -1, -3), max: vec3(2, 5, 3), down: vec3(1, 0, 0) };
  function build(...shapes) {
    const world = s.createWorld();
    s.addMesh(world, toMesh(floor({ x: [-30, 30], z: [-15, 15] }), ...shapes));
    return world;
  }

  test("a planet cannot be baked, and takes no NPC", () => {
    const world = createPlanetWorld();
    expect(() => n.bakeNavigation(world)).toThrow(/only where up is the world's.*gravity fields/);
    const crowd = n.createCrowd(world, null);
    expect(() => n.spawnNpc(crowd, { position: vec3(8, 0, 0) })).toThrow(/in a gravity field that changes/);
    expect(() => n.spawnNpc(crowd, { position: vec3(80, 0, 0), up: vec3(0, 0, 1) })).toThrow(/an up of its own/);
    expect(world.characters).toEqual([]);
  });

  test("NPCs walk round one that changes the up, while it is there", () => {
    const world = build();
    const navigation = n.bakeNavigation(world);
    const field = s.addGravityField(world, WALL_ROOM);
    s.addGravityField(world, { position: vec3(0, 90, 0), axis: vec3(1, 0, 0), radius: 9 });
    n.updateNavigation(navigation);
    const { result, track } = sendAcross(navigation, vec3(-6, 0, 0), vec3(6, 0, 0));
    expect([result, track.some(({ z }) => Math.abs(z) > 3)]).toEqual(["arrived", true]);
    s.removeGravityField(world, field);
    n.updateNavigation(navigation);
    expect(n.findPath(navigation, vec3(-6, 0, 0), vec3(6, 0, 0)).length).toBeCloseTo(12);
  });

  test.each([
    [20, "arrived"],
    [60, "nearest"],
  ])("a jump in one of strength %i is proved there", (strength, result) => {
    const world = build(box([2, 0, -2], [6, 0.9, 2]));
    s.addGravityField(world, { min: vec3(-1e5, -1e5, -1e5), max: vec3(1e5, 1e5, 1e5), strength });
    expect(sendAcross(n.bakeNavigation(world), vec3(-4, 0, 0), vec3(4, 0.9, 0)).result).toBe(result);
  });

  test("an NPC that is tilted gives up and says why, and walks again once it is upright", () => {
    const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
    const world = build();
    const crowd = n.createCrowd(world, n.bakeNavigation(world));
    const npc = n.spawnNpc(crowd);
    n.sendNpcTo(crowd, npc, vec3(9, 0, 0));
    s.setCharacterUp(world, npc.character, vec3(0, 1, 0.1));
    expect(ofType(runCrowd(crowd, 1), "npcGaveUp")).toMatchObject([{ reason: "offMesh" }]);
    expect([n.explainNpc(crowd, npc), ...warn.mock.calls.flat()]).toEqual(
      Array(2).fill(expect.stringMatching(/another up/)),
    );
    warn.mockRestore();
    s.setCharacterUp(world, npc.character, world.up);
    runCrowd(crowd, 0.5);
    n.sendNpcTo(crowd, npc, vec3(3, 0, 0));
    runCrowd(crowd, 5);
    expect(npc.state.result).toBe("arrived");
  });
});
