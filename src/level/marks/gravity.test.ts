import { extractLevel } from "surefoot/three";
import { BoxGeometry, CylinderGeometry, Group, Mesh, Object3D, SphereGeometry, TorusGeometry } from "three";
import { expect, test } from "vitest";
import { boxGltf, bytesOf, dataUri } from "../../../testing/level-files.ts";
import { dot, lengthOf, vec3 } from "../../base/vector.ts";
import { findFacing } from "../../character/facing.ts";
import { describeLevel } from "../../cli/info/level.ts";
import { addLevel, createWorld, findGravity, spawnCharacter, stepWorld } from "../../index.ts";
import { loadLevel } from "../index.ts";

const FLOOR = { name: "Floor", mesh: 0, translation: [0, -1, 0], scale: [40, 1, 40] };
/** Takes -y to +x. */
const ROLL = [0, 0, Math.SQRT1_2, Math.SQRT1_2];
const load = (nodes, options?) => loadLevel(bytesOf(boxGltf([...nodes, FLOOR])), options);
const near = (x, y, z) => ({ x: expect.closeTo(x), y: expect.closeTo(y), z: expect.closeTo(z) });

function node(name, geometry?, userData = {}, ...children) {
  const object = Object.assign(geometry ? new Mesh(geometry) : new Object3D(), { name, userData });
  return children.length > 0 ? object.add(...children) : object;
}

function enter(level) {
  const world = createWorld();
  addLevel(world, level);
  const { position, yaw } = level.spawns[0];
  const hero = spawnCharacter(world, { position, yaw });
  for (let tick = 0; tick < 30; tick++) stepWorld(world);
  return { world, hero };
}

test.each([
  ["Moon_gravity_field", {}, { radius: 3 }],
  ["GravityField.001", { radius: "20", Strength: 6, priority: -1 }, { radius: 20, strength: 6, priority: -1 }],
  [
    "Ring",
    { gravity_field: true, shape: "Cylinder", repels: 1 },
    { radius: 3, length: 6, repels: true, axis: near(-1, 0, 0) },
  ],
  ["Wall_gravity_field_box", {}, { min: near(-2, -1, 0), down: near(1, 0, 0) }],
  ["Fan", { type: "gravity field", shape: "box", down: [0, 0, 2] }, { down: near(0, 0, 1) }],
])("the empty %s with %j is a field", async (name, extras, expected) => {
  const level = await load([{ name, extras, translation: [1, 2, 3], scale: [3, 3, 3], rotation: ROLL }]);
  const [{ axis, ...field }] = level.gravityFields;
  const turned = axis && (axis.x > 0 ? vec3(-axis.x, axis.y, axis.z) : axis);
  expect({ ...field, axis: turned }).toMatchObject({ name, userData: extras, ...expected });
  expect([level.warnings, enter(level).world.tick]).toEqual([[], 30]);
  expect(describeLevel("level.gltf", level)).toMatch(new RegExp(`Gravity +${name} \\((ball|cylinder|box)`));
});

test("scenery and triggers with the word in their names stay as they are", async () => {
  const nodes = [
    { name: "Gravity gun" },
    { name: "Room_ZeroGravity" },
    { name: "Trigger_low_gravity" },
    { name: "Crate", extras: { gravity: true } },
  ];
  const level = await load(nodes.map((it) => ({ ...it, mesh: 0 })));
  expect([level.gravityFields, level.passable]).toEqual([[], ["Trigger_low_gravity"]]);
});

test("a box pulls towards its own bottom in a z-up file too", async () => {
  const level = await load([{ name: "Low_gravity_field", mesh: 0, extras: { strength: 5 } }], { up: "z" });
  expect(level.gravityFields).toMatchObject([{ down: near(0, -1, 0), strength: 5 }]);
});

test.each([
  [{ extras: { strength: -9.8 } }, /strength "-9.8" of "Gravity field" was left out/, 1],
  [{ extras: { radius: 0 } }, /radius "0" .* must be a number from 0.001/, 1],
  [{ extras: { shape: "cone" } }, /must be ball, cylinder or box/, 1],
  [{ extras: { repels: "a bit" } }, /must be true or false/, 1],
  [{ extras: { down: [0, 0, 0] } }, /three numbers that are not all zero/, 1],
  [{ mesh: 0, extras: { repels: true } }, /repels .* because that gravity field is a box/, 1],
  [{ scale: [9, 2, 9] }, /is stretched, but a ball is round/, 1],
  [{ mesh: 0, scale: [9, 0, 9] }, /left out, because it is flat/, 0],
])("%j is warned of, and the level still plays", async (fields, warning, count) => {
  const level = await load([{ name: "Gravity field", translation: [0, 30, 0], ...fields }]);
  expect([level.warnings, level.gravityFields.length]).toEqual([[expect.stringMatching(warning)], count]);
  expect(enter(level).hero.state.support).toBe("ground");
});

test("a field rides the platform that it is under, and turns with it", async () => {
  const ship = { name: "Ship", mesh: 0, translation: [0, 9, 0], rotation: ROLL, children: [1] };
  const gltf = boxGltf([ship, { name: "Deck_gravity_field", mesh: 0, scale: [4, 4, 4] }, FLOOR]);
  const data = [Float32Array.of(0, 1), Float32Array.of(0, 9, 0, 0, 9, 20)];
  const [buffer, view, accessor] = [gltf.buffers.length, gltf.bufferViews.length, gltf.accessors.length];
  gltf.buffers.push({ uri: dataUri(...data), byteLength: 32 });
  gltf.bufferViews.push({ buffer, byteLength: 8 }, { buffer, byteOffset: 8, byteLength: 24 });
  gltf.accessors.push(
    ...["SCALAR", "VEC3"].map((type, i) => ({ bufferView: view + i, componentType: 5126, count: 2, type })),
  );
  const channels = [{ sampler: 0, target: { node: 0, path: "translation" } }];
  const level = await loadLevel(
    bytesOf({ ...gltf, animations: [{ channels, samplers: [{ input: accessor, output: accessor + 1 }] }] }),
  );
  const { world } = enter(level);
  expect([0, 10].map((z) => findGravity(world, vec3(-2, 9, z)))).toEqual([near(0, -20, 0), near(20, 0, 0)]);
});

test("a mesh is the shape that it looks like, and a folder of fields is none", () => {
  const shapes = [
    new SphereGeometry(5, 8, 6),
    new CylinderGeometry(5, 5, 2, 12).rotateX(Math.PI / 2),
    new BoxGeometry(4, 6, 8),
  ];
  const folder = node("Gravity field", null, {}, ...shapes.map((it, i) => node(`Gravity_field_${i}`, it)));
  const level = extractLevel(new Group().add(folder, node("Floor", new BoxGeometry(90, 1, 90))));
  const [ball, cylinder, box] = level.gravityFields;
  expect([ball.radius, ball.axis, cylinder.length, Math.abs(cylinder.axis.z), box.max]).toEqual([
    5,
    undefined,
    expect.closeTo(2),
    expect.closeTo(1),
    near(2, 3, 4),
  ]);
  expect([level.gravityFields.length, level.hidden.length, level.warnings]).toEqual([3, 3, []]);
});

test.each([
  ["a small planet", new SphereGeometry(3), { radius: 9 }],
  ["a huge planet", new SphereGeometry(900, 64, 32), { radius: 2000 }],
  [
    "a ring",
    new TorusGeometry(30, 3, 12, 64).rotateX(Math.PI / 2),
    { shape: "cylinder", radius: 40, length: 9, repels: true },
  ],
])("a spawn is found on %s, with no advice on units or axes", (_, geometry, properties) => {
  const level = extractLevel(new Group().add(node("Gravity field", null, properties, node("Ground", geometry))));
  const { state } = enter(level).hero;
  expect([level.warnings, state.support, state.speed]).toEqual([[], "ground", 0]);
  const { x, y, z } = level.spawns[0].position;
  expect(lengthOf(vec3(state.position.x - x, state.position.y - y, state.position.z - z))).toBeLessThan(0.1);
});

test("a spawn under a planet faces its node's front, and a marker mesh stands on its foot", () => {
  const spawn = node("Spawn");
  spawn.position.set(0, -8 * 0.8, 8 * 0.6);
  spawn.up.copy(spawn.position).normalize();
  spawn.lookAt(9, -8 * 0.8, 8 * 0.6);
  const baked = node("Spawn_red", new BoxGeometry(2, 0.5, 0.5).translate(9, 0, 0));
  const level = extractLevel(
    new Group().add(node("Gravity field", null, { radius: 20 }), node("Moon", new SphereGeometry(8)), spawn, baked),
  );
  expect(dot(findFacing(vec3(), enter(level).hero), vec3(1, 0, 0))).toBeCloseTo(1);
  expect(level.spawns[1].position).toEqual(near(8, 0, 0));
});

test("water with a radius is the round sea of a planet", async () => {
  const { water } = await load([{ name: "Water", mesh: 0, translation: [0, 29.5, 0], extras: { radius: 9 } }]);
  expect(water).toMatchObject([{ position: near(0, 30, 0), radius: 9 }]);
});
