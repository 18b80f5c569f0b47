import { addLevel, addMesh, createWorld, findFloor, spawnCharacter } from "surefoot";
import { createCharacterView, createMannequin, extractLevel, extractTriangles } from "surefoot/three";
import * as THREE from "three";
import { expect, test } from "vitest";
import { loadGltf } from "../../../testing/characters.ts";
import { rootPath } from "../../../testing/needs.ts";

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

test("what is scaled to nothing, or nearly, is left out", () => {
  const rocks = new THREE.InstancedMesh(new THREE.BoxGeometry(), undefined, 3);
  for (const [i, size] of [0, 1, 0.001].entries())
    rocks.setMatrixAt(i, lift(i, 0).scale(new THREE.Vector3(size, size, size)));
  const batch = new THREE.BatchedMesh(1, 100, 100);
  batch.setMatrixAt(
    batch.addInstance(batch.addGeometry(new THREE.BoxGeometry())),
    new THREE.Matrix4().makeScale(0, 0, 0),
  );
  const gone = new THREE.Group().add(box());
  gone.scale.setScalar(0);

  expect(boundsOf(extractTriangles(new THREE.Group().add(rocks, batch, gone)))).toEqual([
    0.5, -0.5, -0.5, 1.5, 0.5, 0.5,
  ]);
});

test("a mesh that is squashed flat keeps its shape in its own frame", () => {
  const sheet = box("", 5);
  sheet.scale.set(4, 0, 4);
  expect(boundsOf(extractTriangles(sheet, { frame: "local" }))).toEqual(near([-2, 0, -2, 2, 0, 2]));
});

test("each instance has its own morph", () => {
  const geometry = new THREE.BoxGeometry();
  geometry.morphAttributes.position = [new THREE.BoxGeometry(1, 5, 1).attributes.position];
  const [mesh, single] = [new THREE.InstancedMesh(geometry, undefined, 2), new THREE.Mesh(geometry)];
  for (const i of [0, 1]) {
    single.morphTargetInfluences[0] = i;
    mesh.setMorphAt(i, single);
    mesh.setMatrixAt(i, lift(2 * i, 0));
  }
  expect(floorsOf(mesh, 0, 2)).toEqual(near([0.5, 2.5]));
});

test("markers are not among the solid triangles, unless one is asked for itself", () => {
  const ship = new THREE.Group().add(box("Deck"), box("Pool water"), box("Trigger_helm"), box("Spawn"));
  expect(extractTriangles(ship).parts.map(({ name }) => name)).toEqual(["Deck"]);
  expect(ship.children.map(({ layers }) => layers.mask)).toEqual([1, 1, 0, 0]);
  expect(extractTriangles(box("Ladder")).indices).toHaveLength(36);
});

test("a group's unnamed meshes are each a volume, under the group's name", () => {
  const ponds = [0, 9].map((x) => new THREE.Mesh(new THREE.BoxGeometry().translate(x, 0, 0)));
  const { water } = extractLevel(
    new THREE.Scene().add(box(), Object.assign(new THREE.Group(), { name: "Water" }).add(...ponds)),
  );
  expect(water).toMatchObject([
    { name: "Water", max: { x: 0.5 } },
    { name: "Water", min: { x: 8.5 } },
  ]);
});

test("the game can mark what it has loaded, by name or by property", async () => {
  const load = async () => (await loadGltf(rootPath("src/level/samples/blender.glb"))).scene;
  const [renamed, named, flagged] = [await load(), await load(), await load()];
  renamed.getObjectByName("Ground").name = "Ground-nocol";
  named.name = "Scenery-nocol";
  flagged.userData.collision = false;

  expect(extractLevel(renamed).passable).toContain("Ground-nocol");
  for (const prop of [named, flagged]) {
    const { parts } = extractTriangles(new THREE.Scene().add(box("Floor"), prop));
    expect(parts.map(({ name }) => name)).toEqual(["Floor", "Stone Wall-colonly"]);
  }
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
