// The "depot" samples were stored in format 1, when the copies in its level file were parts of two meshes.
import { readFileSync } from "node:fs";
import {
  addLevel,
  addMesh,
  addMovingMesh,
  createWorld,
  findFloor,
  getSurface,
  removeMesh,
  restoreWorld,
  stepWorld,
} from "surefoot";
import { loadLevel } from "surefoot/level";
import { findPath, loadNavigation, saveNavigation } from "surefoot/npc";
import { createReplay, loadCapture } from "surefoot/replay";
import { extractTriangles } from "surefoot/three";
import { BoxGeometry, InstancedMesh, Matrix4 } from "three";
import { expect, test } from "vitest";
import { at } from "../../../testing/moving.ts";
import { fingerprintNumberedLevel } from "./format-1.ts";
import { findFormerMesh } from "./former.ts";

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url));

function addWhole(world, level) {
  for (const { positions, indices, parts, oneWay } of [level, ...level.meshes]) {
    addMesh(world, { positions, indices, parts, oneWay });
  }
}

async function buildDepot(options, add = addLevel) {
  const [world, level] = [createWorld(), await loadLevel(read("level/samples/depot.glb"), options)];
  add(world, level);
  addMovingMesh(world, { positions: [-1, 0, -1, 0, 0, 1, 1, 0, -1], name: "lift", position: at(-4, 0.2, 4) });
  return world;
}

test("a snapshot's characters stand on the meshes and triangles that they stood on", async () => {
  const world = await buildDepot();
  expect(restoreWorld(world, read("world/samples/depot-1.snapshot"))).toEqual([]);
  for (const { state } of world.characters) {
    const { mesh, triangle, point } = findFloor(world, { ...state.position, y: state.position.y + 0.1 });
    // Each stands in the middle of a face, or on the lift, so either half of the face will do.
    expect([state.groundMesh, state.groundTriangle >> 1]).toEqual([mesh.id, triangle >> 1]);
    expect(point.y).toBeCloseTo(state.position.y);
  }
  const surfaces = () => world.characters.map((it) => getSurface(world, it));
  const restored = surfaces();
  expect([restored[0].friction, restored[3].material]).toEqual([0.05, "wood"]);
  stepWorld(world);
  expect(surfaces()).toEqual(restored);
});

test("navigation that ignored a mesh ignores the instances that were in it", async () => {
  const world = await buildDepot();
  const navigation = loadNavigation(world, read("npc/navigation/samples/depot-1.nav"));
  const walk = (x, from, to) => findPath(navigation, at(x, 0, from), at(x, 0, to)).length;
  expect(walk(3.5, 2, 4)).toBeCloseTo(2);
  expect(walk(0, -0.5, 2.5)).toBeGreaterThan(3.3);
});

test("navigation keeps its tiles, unless an instance has gone", async () => {
  const bytes = read("npc/navigation/samples/depot-1.nav");
  const readTiles = (saved) => JSON.parse(String(Buffer.from(saved)).split("\n")[1]).tiles;
  const world = await buildDepot();
  expect(readTiles(saveNavigation(loadNavigation(world, bytes)))).toMatchObject(readTiles(bytes));

  removeMesh(world, findFloor(world, at(0, 9, 1)).mesh);
  expect(findPath(loadNavigation(world, bytes), at(0, 0, -0.5), at(0, 0, 2.5)).length).toBeCloseTo(3);
});

test.each([addLevel, addWhole])("a capture with no triangles finds them in its own level only (%#)", async (add) => {
  const capture = loadCapture(read("replay/samples/depot-1.jsonl"));
  const [world, larger] = await Promise.all([buildDepot(undefined, add), buildDepot({ scale: 2 }, add)]);
  const replay = createReplay(capture, { level: world });
  for (const { state } of replay.world.characters) {
    const above = { ...state.position, y: 9 };
    expect(findFloor(replay.world, above).point.y).toBeCloseTo(findFloor(world, above).point.y);
  }
  expect(replay.world.characters.length).toBeGreaterThan(3);
  expect(() => createReplay(capture, { level: larger })).toThrow(/another level/);
});

test("the level has the fingerprint that a packed player knows it by", async () => {
  expect(fingerprintNumberedLevel(await buildDepot())).toBe("3f50e9717e1f5173");
});

test("a mesh from extractTriangles had the instances that are scaled to nothing", () => {
  const pool = new InstancedMesh(new BoxGeometry(), undefined, 3);
  pool.setMatrixAt(1, new Matrix4().makeScale(0, 0, 0));
  const mesh = addMesh(createWorld(), extractTriangles(pool));
  const { positions, indices } = findFormerMesh(mesh).listTriangles(mesh);
  expect([mesh.source.triangleCount, indices.length / 3]).toEqual([24, 36]);
  expect([24, 48].map((vertex) => Math.abs(positions[3 * vertex]))).toEqual([0, 0.5]);
});
