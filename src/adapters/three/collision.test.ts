import { addLevel, addMesh, createWorld, findFloor, spawnCharacter } from "surefoot";
import { loadLevel } from "surefoot/level";
import { createCharacterView, createMannequin, extractLevel, extractTriangles } from "surefoot/three";
import * as THREE from "three";
import { expect, test } from "vitest";
import { loadGltf } from "../../../testing/characters.ts";
import { has, sharedPath } from "../../../testing/needs.ts";

const lift = (x, y) => new THREE.Matrix4().makeTranslation(x, y, 0);
const boundsOf = ({ positions }) =>
  Object.values(new THREE.Box3().setFromArray(positions)).flatMap((it) => it.toArray?.() ?? []);
const near = (values, digits = 4) => values.map((value) => expect.closeTo(value, digits));

function box(name = "", x = 0, y = 0) {
  const mesh = Object.assign(new THREE.Mesh(new THREE.BoxGeometry()), { name });
  mesh.position.set(x, y, 0);
  return mesh;
}

function floorsOf(object, ...xs) {
  const world = createWorld();
  addMesh(world, extractTriangles(object));
  return xs.map((x) => findFloor(world, { x, y: 50, z: 0.1 })?.point.y ?? -99);
}

test("a mesh in a scaled, mirrored parent is solid where it is drawn, before any render", () => {
  const mesh = box("", 2, 1);
  new THREE.Group().add(mesh).scale.set(-2, 3, 1);

  expect(floorsOf(mesh, -4, 4)).toEqual(near([4.5, -99]));
});

test("instances count, up to the number drawn", () => {
  const mesh = new THREE.InstancedMesh(new THREE.BoxGeometry(), undefined, 3);
  for (const i of [0, 1, 2]) mesh.setMatrixAt(i, lift(2 * i, i));
  mesh.count = 2;
  mesh.position.y = 10;

  expect(floorsOf(mesh, 0, 2, 4)).toEqual(near([10.5, 11.5, -99]));
});

test("a batch counts, without what was deleted from it", () => {
  const batch = new THREE.BatchedMesh(5, 100, 100);
  const shapes = [1, 3].map((height) => batch.addGeometry(new THREE.BoxGeometry(1, height, 1)));
  for (const i of [0, 1, 2]) batch.setMatrixAt(batch.addInstance(shapes[i >> 1]), lift(2 * i, 0));
  batch.deleteInstance(1);

  expect(floorsOf(batch, 0, 2, 4)).toEqual(near([0.5, -99, 1.5]));
});

test("interleaved, quantised vertices with no index are read, within the draw range", () => {
  const corners = [
    [-1, 1, -1],
    [1, 1, -1],
    [0, 1, 1],
    [0, -1, 0],
    [1, -1, 0],
    [0, -1, 1],
  ];
  const buffer = new THREE.InterleavedBuffer(
    Int8Array.from(corners.flatMap((it) => [9, ...it.map((n) => n * 127)])),
    4,
  );
  const geometry = new THREE.BufferGeometry().setAttribute(
    "position",
    new THREE.InterleavedBufferAttribute(buffer, 3, 1, true),
  );
  geometry.setDrawRange(0, 4);

  expect([...extractTriangles(new THREE.Mesh(geometry)).positions]).toEqual(corners.slice(0, 3).flat());
});

test("the local frame keeps scale and mirroring, and drops place and turn", () => {
  const group = new THREE.Group().add(box("", 1));
  group.position.set(5, 5, 5);
  group.rotation.y = 1;
  group.scale.set(-2, 1, 4);

  expect(boundsOf(extractTriangles(group, { frame: "local" }))).toEqual(near([-3, -0.5, -2, -1, 0.5, 2]));
});

test("lines, coarser levels of detail, characters and what the filter refuses are left out", () => {
  const world = createWorld();
  const model = createMannequin();
  const { object } = createCharacterView(world, spawnCharacter(world, { features: [model.motion] }), model);
  const lod = new THREE.LOD().addLevel(box("near"), 0).addLevel(box("far"), 9);
  const scene = new THREE.Scene().add(lod, object, box("sky").add(box("sun")), new THREE.Line(new THREE.BoxGeometry()));

  expect(extractTriangles(scene, { filter: ({ name }) => name !== "sky" }).parts.map(({ name }) => name)).toEqual([
    "near",
  ]);
});

test("names and properties mark a scene as they do a file", () => {
  const [floor, wall, bush] = [box(), box("", 2), box("bush", 4)];
  bush.userData.collision = false;
  const colliders = Object.assign(new THREE.Group(), { name: "Colliders" }).add(wall);
  const scene = new THREE.Scene().add(floor, colliders, bush, box("Pond water", 6), box("PlayerSpawn", 0, 1));

  const level = extractLevel(scene);

  expect(level.indices.length / 3).toBe(24);
  expect(level.spawns).toMatchObject([{ position: { x: 0, y: 1, z: 0 }, marked: true }]);
  expect(addLevel(createWorld(), level).water).toHaveLength(1);
  expect([floor, wall, bush].map(({ layers }) => layers.isEnabled(0))).toEqual([true, false, true]);
});

test
  .skipIf(!has("shared"))
  .each([
    "gltf-variants/interleaved/BoxInterleaved.glb",
    "gltf-variants/gpu-instancing/SimpleInstancing.glb",
    "gltf-variants/negative-scale/NegativeScaleTest.glb",
    "levels/navcat-bridges.glb",
  ])("%s gives the same level through three.js as through loadLevel", async (file) => {
  const path = sharedPath("assets", file);
  const [read, drawn] = [await loadLevel(path), extractLevel((await loadGltf(path)).scene)];

  expect(drawn.indices.length).toBe(read.indices.length);
  expect(boundsOf(drawn)).toEqual(near(boundsOf(read)));
  expect(Object.values(drawn.spawns[0].position)).toEqual(near(Object.values(read.spawns[0].position)));
});

test("mistakes are named", () => {
  expect(() => extractLevel({ scene: box() })).toThrow("pass gltf.scene");
  expect(() => extractLevel(new THREE.Group())).toThrow(/^extractLevel: .*no meshes/);
  expect(() => extractTriangles(box("rock", Number.NaN))).toThrow(/"rock" has a coordinate of NaN/);
  expect(() => extractTriangles(box(), { frame: "parent" })).toThrow(/frame must be "world" or "local"/);
});

test("a lamp is not a spawn, whatever it is called", () => {
  const lamp = Object.assign(new THREE.PointLight(), { name: "Spawn light" });
  const scene = new THREE.Group().add(new THREE.Mesh(new THREE.BoxGeometry(9, 1, 9)), lamp);
  expect(extractLevel(scene).spawns.map(({ marked }) => marked)).toEqual([false]);
});
