import * as s from "surefoot";
import {
  bakeNavigation,
  findPath,
  loadNavigation,
  saveNavigation,
  sendNpcTo,
  spawnNpc,
  updateNavigation,
} from "surefoot/npc";
import { expect, test, vi } from "vitest";
import { at, crowdOn, gapTo, runCrowd } from "../../../../../testing/crowds.ts";
import { worldOf } from "../../../../../testing/navigation.ts";
import { createRandom } from "../../../../../testing/random.ts";
import { box, floor, toMesh } from "../../../../../testing/shapes.ts";

const YARD = [floor({ x: [-8, 8], z: [-8, 8] })];
const WALL = toMesh(box([-0.5, 0, -8], [0.5, 4, 5]));
const measureCrossing = (navigation) => findPath(navigation, at(-6, 0, 0), at(6, 0, 0)).length;

test("a path goes round a wall as soon as it is added, and straight once it has gone", () => {
  const navigation = bakeNavigation(worldOf(YARD));
  const { world, version } = navigation;
  const wall = s.addMesh(world, WALL);
  expect(measureCrossing(navigation)).toBeGreaterThan(15);
  s.removeMesh(world, wall);
  expect(measureCrossing(navigation)).toBeCloseTo(12);
  expect(navigation.version).toBe(version);

  navigation.follows = false;
  s.addMesh(world, WALL);
  expect(measureCrossing(navigation)).toBeCloseTo(12);
});

test("an NPC goes round a wall that is built in its way, alike on every run", () => {
  const [first, second] = [0, 1].map(() => {
    const crowd = crowdOn(YARD);
    const npc = spawnNpc(crowd, { position: at(-6, 0, 0) });
    sendNpcTo(crowd, npc, at(6, 0, 0), { gait: "run" });
    runCrowd(crowd, 0.2);
    s.addMesh(crowd.world, WALL);
    runCrowd(crowd, 15, () => npc.state.result);
    return [npc.state.result, s.hashWorld(crowd.world)];
  });
  expect(first[0]).toBe("arrived");
  expect(second).toEqual(first);
});

test("NPCs that are spawned on a new chunk, or sent to it, wait until it is baked", () => {
  const crowd = crowdOn(YARD);
  s.addMesh(crowd.world, toMesh(floor({ x: [8, 30], z: [-8, 8] })));
  const [goes, comes] = [at(0, 0, 0), at(11, 0, 4)].map((position) => spawnNpc(crowd, { position }));
  sendNpcTo(crowd, goes, at(25, 0, 0), { gait: "run" });
  const events = runCrowd(crowd, 15, () => goes.state.result);
  expect(events.map(({ type }) => type)).not.toContain("npcMisplaced");
  expect(goes.state.result).toBe("arrived");
  expect(gapTo(comes, at(11, 0, 4))).toBeLessThan(0.1);
});

test("a door is baked where it comes to rest, and not on its way", () => {
  const crowd = crowdOn(YARD);
  const { world, navigation } = crowd;
  const door = s.addMovingMesh(world, WALL);
  updateNavigation(navigation);
  const { version } = navigation;
  runCrowd(crowd, 2, () => s.moveMesh(world, door, { position: at(0, -world.tick / 20, 0) }));
  expect([navigation.version, navigation.rebuild]).toEqual([version, null]);
  runCrowd(crowd, 2);
  expect(measureCrossing(navigation)).toBeCloseTo(12);
});

test("a door that is sent away is baked once it has arrived", () => {
  const crowd = crowdOn(YARD);
  const { world, navigation } = crowd;
  const door = s.addMovingMesh(world, WALL);
  updateNavigation(navigation);
  const { version } = navigation;
  s.tweenMesh(world, door, { position: at(0, -6, 0) }, { seconds: 2 });
  runCrowd(crowd, 1.9);
  expect([navigation.version, navigation.rebuild]).toEqual([version, null]);
  runCrowd(crowd, 2);
  expect(measureCrossing(navigation)).toBeCloseTo(12);
});

test("after random edits it is what a fresh bake gives", () => {
  const random = createRandom("follow");
  const options = { links: false, tileSize: 6 };
  const world = worldOf(YARD);
  const navigation = bakeNavigation(world, options);
  const shape = s.createShape({ box: at(1, 2, 1) });
  const keyframes = (position) => [0, 2].map((time) => ({ time, position: { ...position, y: time } }));
  const adders = [
    (position) => s.removeMesh.bind(null, world, s.addMesh(world, { shape, position })),
    (position) => s.removeMesh.bind(null, world, s.addMovingMesh(world, { shape, position })),
    (position) => s.removeMesh.bind(null, world, s.addPlatform(world, { shape, keyframes: keyframes(position) })),
    (position) =>
      s.removeWater.bind(null, world, s.addWater(world, { min: at(position.x, -1, 0), max: at(position.x + 2, 2, 2) })),
  ];
  const removers = [];
  for (let edit = 0; edit < 40; edit++) {
    // Few places, so that some items are just alike.
    const position = at(4 * Math.floor(random(-1, 2)), 1, 0);
    if (removers.length > random(0, 8)) removers.splice(random(0, removers.length), 1)[0]();
    else removers.push(adders[Math.floor(random(0, adders.length))](position));
    for (let pieces = random(-10, 20); pieces > 0; pieces--) updateNavigation(navigation, { maxSeconds: 0 });
  }
  updateNavigation(navigation);
  const fresh = bakeNavigation(world, options);
  expect(navigation.stock).toEqual(fresh.stock);
  expect(navigation.tiles).toEqual(fresh.tiles);
});

test("a level that grows too large leaves the old mesh in use, with one warning", () => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  const crowd = crowdOn(YARD);
  const baked = structuredClone([crowd.navigation.tiles, crowd.navigation.stock]);
  s.addMesh(crowd.world, toMesh(floor({ x: [-9e4, 9e4], z: [-9e4, 9e4], y: -9 })));
  runCrowd(crowd, 0.1);
  expect(warn.mock.calls).toEqual([[expect.stringContaining("too large")]]);
  expect([crowd.navigation.tiles, crowd.navigation.stock]).toEqual(baked);
  warn.mockRestore();
});

test.each([0, 0.6])("a heightfield that is added, turned by %f, can be crossed", (angle) => {
  const navigation = bakeNavigation(worldOf(YARD), { links: false });
  const heights = Array.from({ length: 81 }, (_, i) => 0.2 * Math.sin(i));
  const shape = s.createShape({ heightfield: { heights, columns: 9, rows: 9, spacing: 2 } });
  const rotation = { x: 0, y: Math.sin(angle / 2), z: 0, w: Math.cos(angle / 2) };
  s.addMesh(navigation.world, { shape, position: at(40, 5, 0), rotation });
  const [from, to] = [2, 14].map((along) =>
    at(40 + along * (Math.cos(angle) + Math.sin(angle)), 5, along * (Math.cos(angle) - Math.sin(angle))),
  );
  expect(findPath(navigation, from, to).status).toBe("complete");
});

test("a save made before an edit is baked opens in the level as it was, and as it is", () => {
  const navigation = bakeNavigation(worldOf(YARD));
  s.addMesh(navigation.world, WALL);
  const bytes = saveNavigation(navigation);
  expect(measureCrossing(loadNavigation(worldOf(YARD), bytes))).toBeCloseTo(12);
  expect(measureCrossing(loadNavigation(navigation.world, bytes))).toBe(measureCrossing(navigation));
  expect(measureCrossing(navigation)).toBeGreaterThan(15);
});
