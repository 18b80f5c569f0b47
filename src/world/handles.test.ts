import { expect, test } from "vitest";
import { floor, toMesh } from "../../testing/shapes.ts";
import * as s from "../index.ts";

const ORIGIN = { x: 0, y: 0, z: 0 };
const DOWN = { x: 0, y: -1, z: 0 };
const BOX = { min: { x: -1, y: 0, z: -1 }, max: { x: 1, y: 2, z: 1 } };

/** Sound arguments after the world, of which the first is a handle. */
function listCalls(world) {
  const hero = s.spawnCharacter(world);
  const water = s.addWater(world, BOX);
  const arrow = s.spawnProjectile(world, { position: ORIGIN, velocity: DOWN });
  return {
    getDrawPose: [hero],
    listHits: [hero],
    findCameraCell: [hero, ORIGIN],
    getMeshPose: [s.addMovingMesh(world, toMesh(floor()))],
    getWaterLevel: [water, ORIGIN],
    getProjectileDrawPosition: [arrow],
    removeProjectile: [arrow],
    removeWater: [water],
    removeLadder: [s.addLadder(world, BOX)],
    removeTrigger: [s.addTrigger(world, BOX)],
    removeCells: [s.addCells(world, { cells: [{ name: "hall", boxes: [BOX] }] })],
    removeLevel: [s.addLevel(world, toMesh(floor()))],
  };
}

test.each(Object.keys(listCalls(s.createWorld())))(
  "%s names a missing world, and a handle of the wrong kind",
  (name) => {
    const world = s.createWorld();
    const [handle, ...rest] = listCalls(world)[name];
    const call = new Map(Object.entries(s)).get(name);
    expect(() => call(handle, ...rest)).toThrow(`${name}: the first argument must be a world`);
    for (const wrong of [undefined, "gate", { character: handle }, Promise.resolve(handle)]) {
      expect(() => call(world, wrong, ...rest)).toThrow(`${name}: expected`);
    }
    expect(() => call(world, handle, ...rest)).not.toThrow();
  },
);

test("lists and queries name a missing world, and do not answer that it is empty", () => {
  const lists = [s.listTriggers, s.listWater, s.listLadders, s.listProjectiles, s.getCells, s.getPortals, s.readProbes];
  const finds = [s.findWater, s.findLadder, s.findCell, s.findFloor, s.overlapSphere, s.overlapCapsule];
  for (const call of [...lists, ...finds, s.castRay, s.castSphere, s.castCapsule]) {
    expect(() => call(undefined, ORIGIN, DOWN)).toThrow(`${call.name}: the first argument must be a world`);
  }
});

test("a character is not taken for a point", () => {
  const world = s.createWorld();
  const hero = s.spawnCharacter(world);
  expect(() => s.findWater(world, hero)).toThrow(/findWater: point.x must be/);
  expect(() => s.findLadder(world, hero)).toThrow(/findLadder: feet.x must be/);
  expect(() => s.getWaterLevel(world, s.addWater(world, BOX), hero)).toThrow(/getWaterLevel: point.x must be/);
});

test("a list or a promise is not taken for options", () => {
  for (const call of [s.addCells, s.addTrigger, s.addWater, s.addLadder, s.addPlatform, s.addMovingMesh]) {
    for (const wrong of [undefined, [BOX], Promise.resolve(BOX)]) {
      expect(() => call(s.createWorld(), wrong)).toThrow(`${call.name}: expected options such as`);
    }
  }
});

test("removeLevel refuses the level that was loaded, in place of what was added", () => {
  const world = s.createWorld();
  const level = { ...toMesh(floor()), meshes: [], platforms: [], triggers: [], water: [], ladders: [], cells: [] };
  s.addLevel(world, level);
  expect(() => s.removeLevel(world, level)).toThrow(/pass what addLevel returned/);
});

test("a character that was removed can still be drawn", () => {
  const world = s.createWorld();
  const hero = s.spawnCharacter(world, { position: { x: 3, y: 0, z: 0 } });
  s.removeCharacter(world, hero);
  expect(s.getDrawPose(world, hero).position.x).toBe(3);
});
