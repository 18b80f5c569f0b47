import { readFileSync } from "node:fs";
import {
  addLevel,
  addMesh,
  createWorld,
  findFloor,
  findMesh,
  findMeshPart,
  removeLevel,
  removeMesh,
  spawnCharacter,
  stepWorld,
} from "surefoot";
import { loadLevel } from "surefoot/level";
import { extractLevel, extractTriangles } from "surefoot/three";
import {
  BatchedMesh,
  BoxGeometry,
  Euler,
  Group,
  InstancedMesh,
  Matrix4,
  Mesh,
  PlaneGeometry,
  SphereGeometry,
  Vector3,
} from "three";
import { expect, test } from "vitest";
import { has, sharedPath } from "../../../testing/needs.ts";
import { createRandom } from "../../../testing/random.ts";

const floorAt = (world, x, z = 0.1) => findFloor(world, { x, y: 50, z });
const heights = (world, ...xs) => xs.map((x) => floorAt(world, x)).map((it) => it && +it.point.y.toFixed(6));
const place = (x, y = 0, z = 0) => new Matrix4().makeTranslation(x, y, z);
const countShapes = (meshes) => new Set(meshes.map(({ shape }) => shape)).size;

function build(level, add = addLevel) {
  const world = createWorld();
  return { world, added: add(world, level) };
}

function createRocks(count, userData = {}, geometry = new BoxGeometry(1, 2, 1)) {
  const rocks = Object.assign(new InstancedMesh(geometry, undefined, count), { name: "Rocks", userData });
  for (let i = 0; i < count; i++) rocks.setMatrixAt(i, place(2 * i));
  return rocks;
}

function createSlab(name, x, size) {
  const slab = Object.assign(new Mesh(new BoxGeometry(size, 1, size)), { name });
  slab.position.x = x;
  return slab;
}

const createYard = () =>
  new Group().add(createSlab("West", -9, 2), createRocks(3, { key: "rock" }), createSlab("East_ice", 9, 3));

test.each([(level) => level, structuredClone, (level) => ({ ...level })])(
  "each instance is a mesh that can be found and removed (%#)",
  (copy) => {
    const { world, added } = build(copy(extractLevel(createYard())));
    expect(added.meshes.slice(1).map(({ key }) => key)).toEqual(["rock[0]", "rock[1]", "rock[2]"]);
    expect(countShapes(added.meshes.slice(1))).toBe(1);
    expect(floorAt(world, 4).mesh.userData).toEqual({ instanceId: 2 });

    removeMesh(world, findMesh(world, "rock[1]"));
    expect(heights(world, -9, 0, 2, 4, 9)).toEqual([0.5, 1, null, 1, 0.5]);
    removeLevel(world, added);
    expect(world.meshes.size).toBe(0);
  },
);

test.each([addLevel, addMesh])("parts keep their names and surfaces, and no instance is lost (%#)", (add) => {
  const level = extractLevel(createYard());
  level.parts[1].surface = { bounce: 3 };
  const { world } = build(level, add);
  const parts = [-9, 0, 4, 9].map((x) => floorAt(world, x)).map(({ mesh, triangle }) => findMeshPart(mesh, triangle));
  expect(parts.map(({ name, surface }) => [name, surface.bounce, surface.friction])).toEqual([
    ["West", 0, 1],
    ["Rocks", 3, 1],
    ["Rocks", 3, 1],
    ["East_ice", 0, 0.05],
  ]);
});

test("the whole mesh is as the scene stood, though it is read after the scene has changed", () => {
  const yard = createYard();
  const [level, { positions, indices }] = [extractLevel(yard), extractTriangles(yard)];
  yard.children[1].setMatrixAt(0, place(99));
  expect([level.positions, level.indices]).toEqual([positions, indices]);
});

test("vertices that the game has changed count, in place of the instances", () => {
  const [edited, assigned, spread] = [0, 1, 2].map(() => extractLevel(createYard()));
  const raise = ({ positions }) => positions.map((value, at) => (at % 3 === 1 ? value + 5 : value));
  edited.positions.set(raise(edited));
  assigned.positions = raise(assigned);
  for (const level of [edited, assigned, { ...spread, positions: raise(spread) }]) {
    expect(heights(build(level).world, -9, 2)).toEqual([5.5, 6]);
  }
});

test("a level whose triangles the game has taken away adds none", () => {
  const level = { ...extractLevel(createYard()), positions: undefined, indices: undefined };
  expect(build(level).world.meshes.size).toBe(0);
});

test("a node with a key is a mesh of its own, though nothing repeats it", () => {
  const door = Object.assign(createSlab("Door", 0, 1), { userData: { key: "door" } });
  const { world } = build(extractLevel(new Group().add(createSlab("Floor", 9, 3), door)));
  removeMesh(world, findMesh(world, "door"));
  expect(heights(world, 0, 9)).toEqual([null, 0.5]);
});

test.each([{}, { one_way: true }])("a turned copy of a conveyor runs the way that its node says (%o)", (marks) => {
  const belts = [0, 1].map((i) => createSlab("Belt", 9 * i, 4));
  for (const belt of belts) belt.userData = { conveyor: 2, ...marks };
  belts[1].rotation.y = Math.PI / 2;
  const { world } = build(extractLevel(new Group().add(...belts)));
  const riders = [0, 9].map((x) => spawnCharacter(world, { position: { x, y: 0.5, z: 0 } }));
  for (let tick = 0; tick < 9; tick++) stepWorld(world);
  const speeds = riders.flatMap(({ state: { groundVelocity } }) => [groundVelocity.x, groundVelocity.z]);
  expect(speeds).toEqual([0, 2, 2, 0].map((it) => expect.closeTo(it)));
});

test("no ray slips between tiles that are copies of one", () => {
  const tiles = new InstancedMesh(new PlaneGeometry(1, 1).rotateX(-Math.PI / 2), undefined, 16);
  const quarter = (i) => new Matrix4().makeRotationY((i * Math.PI) / 2).scale(new Vector3(2, 2, 2));
  for (let i = 0; i < 16; i++) tiles.setMatrixAt(i, place(2 * (i % 4), 0, 2 * (i >> 2)).multiply(quarter(i)));
  const { world } = build(extractLevel(tiles));
  for (let at = 0; at < 49; at++) expect(floorAt(world, at % 7, Math.floor(at / 7))?.point.y).toBeCloseTo(0);
});

test("a level far from the origin has the same whole triangles, in double precision", () => {
  const yard = createYard();
  yard.children[0].position.x = -9.123456789;
  yard.children[1].position.x = 20_000.1;
  expect(extractLevel(yard).positions).toEqual(extractTriangles(yard).positions);
});

test("adding a level does not expand its instances", () => {
  const level = extractLevel(createRocks(50, { one_way: true }, new SphereGeometry()).add(createRocks(50)));
  const { added } = build(level);
  expect(added.meshes.filter(({ oneWay }) => oneWay)).toHaveLength(101);
  expect(level.meshes[0].instancing.checksum).toBeUndefined();
  const plain = extractLevel(createYard());
  build(plain);
  expect(plain.instancing.checksum).toBeUndefined();
});

test("a level can be added twice, and keys without a property do not depend on the order", () => {
  const { world } = build(extractLevel(createYard()));
  addLevel(world, extractLevel(createYard()));
  expect(world.meshes.size).toBe(8);

  const keysOf = (...xs) => {
    const { world } = build(extractLevel(new Group().add(...xs.map((x) => createSlab("Crate", x, 1)))));
    return [0, 2, 4].map((x) => floorAt(world, x).mesh.key);
  };
  expect(new Set(keysOf(0, 2, 4)).size).toBe(3);
  expect(keysOf(4, 0, 2)).toEqual(keysOf(0, 2, 4));
});

test("a batch shares a shape for each geometry, and numbers its instances as three.js does", () => {
  const batch = Object.assign(new BatchedMesh(5, 100, 100), { userData: { key: "prop" } });
  const shapes = [2, 4].map((height) => batch.addGeometry(new BoxGeometry(1, height, 1)));
  for (const i of [0, 1, 2, 3, 4]) batch.setMatrixAt(batch.addInstance(shapes[i % 2]), place(2 * i));
  batch.deleteInstance(2);
  const { world, added } = build(extractLevel(batch));
  expect(added.meshes.slice(1).map(({ key }) => key)).toEqual(["prop[0]", "prop[1]", "prop[3]", "prop[4]"]);
  expect(countShapes(added.meshes.slice(1))).toBe(2);
  expect(heights(world, 0, 2, 4, 6, 8)).toEqual([1, 2, null, 2, 1]);
});

test("turned, stretched, mirrored, sheared and flattened instances are where their triangles are", () => {
  const random = createRandom("instances");
  const rocks = createRocks(40, {}, new BoxGeometry(1, 2, 3).translate(0.3, 0.2, 0.1));
  for (let i = 0; i < rocks.count; i++) {
    const turn = new Matrix4().makeRotationFromEuler(new Euler(random(-3, 3), random(-3, 3), random(-3, 3)));
    const matrix = place(10 * i).multiply(turn);
    matrix.scale(new Vector3(random(0.5, 2), i % 8 === 1 ? 0 : random(0.5, 2), i % 3 ? 1 : -1));
    rocks.setMatrixAt(i, i % 8 === 0 ? matrix.multiply(new Matrix4().makeShear(0.5, 0, 0, 0, 0, 0)) : matrix);
  }
  const [shared, whole] = [addLevel, addMesh].map((add) => build(extractLevel(rocks), add));
  expect(countShapes(shared.added.meshes.slice(1))).toBe(11);
  for (let ray = 0; ray < 400; ray++) {
    const [x, z] = [10 * (ray % 40) + random(-1, 1), random(-1, 1)];
    const [ours, theirs] = [shared, whole].map(({ world }) => floorAt(world, x, z)?.point.y ?? -99);
    expect(ours).toBeCloseTo(theirs, 2);
  }
});

test.skipIf(!has("shared"))("a file's GPU instances share one shape", async () => {
  const level = await loadLevel(sharedPath("assets", "gltf-variants/gpu-instancing/SimpleInstancing.glb"));
  const instances = build(level).added.meshes.slice(1);
  expect([instances.length, countShapes(instances), level.indices.length]).toEqual([125, 1, 125 * 36]);
});

test("a streamed level's meshes, instances and platforms are all streamed, and it stays unexpanded", async () => {
  const level = await loadLevel(readFileSync(new URL("../samples/depot.glb", import.meta.url)));
  level.streamed = true;
  level.platforms = [{ ...level.instancing.instances[0].shape, keyframes: [{ time: 0 }, { time: 1 }] }];
  const world = createWorld();
  const { meshes, platforms } = addLevel(world, level);
  expect([meshes.length > 2, platforms.length]).toEqual([true, 1]);
  expect([...world.meshes.values()].filter(({ streamed }) => !streamed)).toEqual([]);
  expect(level.instancing.checksum).toBeUndefined();
  expect(() => addLevel(world, { positions: [], streamed: "yes" })).toThrow("addLevel: streamed must be true or false");
});
