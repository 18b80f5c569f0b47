import { AnimationMixer, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { expect, test, vi } from "vitest";
import { boxGltf, bytesOf, dataUri } from "../../../testing/level-files.ts";
import { addLevel, createWorld, findWater, getMeshPose, listWater, spawnCharacter, stepWorld } from "../../index.ts";
import { loadLevel } from "../index.ts";

/** Each clip is a list of [node, path, interpolation, times, values]. */
function animatedGltf(nodes, ...clips) {
  const gltf = boxGltf(nodes);
  Object.assign(gltf.accessors[0], { min: [-0.5, 0, -0.5], max: [0.5, 1, 0.5] });
  function store(numbers, type, width) {
    const byteLength = numbers.length * 4;
    const buffer = gltf.buffers.push({ byteLength, uri: dataUri(new Float32Array(numbers)) }) - 1;
    const bufferView = gltf.bufferViews.push({ buffer, byteLength }) - 1;
    return gltf.accessors.push({ bufferView, componentType: 5126, type, count: numbers.length / width }) - 1;
  }
  gltf.animations = clips.map((channels) => ({
    channels: channels.map(([node, path], sampler) => ({ sampler, target: { node, path } })),
    samplers: channels.map(([, , interpolation, times, values]) => ({
      interpolation,
      input: store(times, "SCALAR", 1),
      output: store(values.flat(), `VEC${values[0].length}`, values[0].length),
    })),
  }));
  return gltf;
}

const turn = (angle) => [0, Math.sin(angle / 2), 0, Math.cos(angle / 2)];
const ZERO = [0, 0, 0];
const LIFT = [0, "translation", "LINEAR", [0, 1, 2], [ZERO, [0, 3, 0], ZERO]];
const SPIN = [0, "rotation", "LINEAR", [0, 1, 2, 3], [0, 1, 2, 3].map((i) => turn((i * 2 * Math.PI) / 3))];
const DECK = { name: "Deck", mesh: 0, scale: [3, 0.2, 2] };
const ARM = [
  { name: "Arm", children: [1], scale: [2, 2, 2] },
  { ...DECK, translation: [4, 0, 0] },
];

test.each([
  ["linear", [DECK], [[LIFT, [0, "rotation", "LINEAR", [0.5, 1.5], [turn(0), turn(2)]]]]],
  ["step", [DECK], [[[0, "translation", "STEP", [0, 0.71, 1.31, 2], [ZERO, [1, 0, 0], [1, 2, 0], ZERO]]]]],
  ["cubic", [DECK], [[[0, "translation", "CUBICSPLINE", [0, 2], [ZERO, ZERO, [0, 4, 0], [0, 0, 1], [5, 0, 0], ZERO]]]]],
  ["parent's", ARM, [[SPIN]]],
  ["parent's and its own, of other lengths,", ARM, [[SPIN], [LIFT.with(0, 1)]]],
  ["mirrored", [ARM[0], { ...ARM[1], scale: [3, 0.2, -2] }], [[SPIN], [LIFT.with(0, 1)]]],
])("a platform follows %s animation as three.js plays it", async (_, nodes, clips) => {
  const gltf = animatedGltf(nodes, ...clips);
  const level = await loadLevel(bytesOf(gltf));
  const world = createWorld({ tickRate: 7.3 });
  const [platform] = addLevel(world, structuredClone(level)).platforms;
  expect([level.indices.length, level.source.triangles, level.platforms.length]).toEqual([0, 12, 1]);

  vi.stubGlobal("ProgressEvent", class {});
  const { scene, animations } = await new GLTFLoader().parseAsync(JSON.stringify(gltf), "");
  const mixer = new AnimationMixer(scene);
  for (const clip of animations) mixer.clipAction(clip).play();
  const deck = scene.getObjectByName("Deck");
  for (let tick = 1; tick <= 60; tick++) {
    stepWorld(world);
    mixer.setTime(tick / world.tickRate);
    const { position, rotation } = getMeshPose(world, platform);
    const ours = new Vector3().fromArray(level.platforms[0].positions).applyQuaternion(rotation).add(position);
    expect(ours.distanceTo(deck.localToWorld(new Vector3(-0.5, 0, -0.5)))).toBeLessThan(0.003);
  }
});

test("an animated lift carries a rider, in a scaled file too, and a straight path gains no keyframes", async () => {
  const level = await loadLevel(bytesOf(animatedGltf([{ ...DECK, extras: { loop: "Ping-Pong" } }], [LIFT])), {
    scale: 2,
  });
  expect(level.platforms).toMatchObject([{ name: "Deck", loop: "pingPong", keyframes: { length: 3 } }]);
  const world = createWorld();
  addLevel(world, level);
  const hero = spawnCharacter(world, level.spawns[0]);
  for (let tick = 0; tick < 60; tick++) stepWorld(world);
  expect(hero.state.position.y).toBeCloseTo(6.4, 1);
});

test.each(["y", "z"])("volumes ride the node that they are under, with %s up", async (up) => {
  const nodes = [
    { name: "Ship", mesh: 0, rotation: turn(1), children: [1, 2, 3] },
    { name: "Ladder", mesh: 0, translation: [2, 0, 0], scale: [0.1, 3, 0.6] },
    { name: "Trigger_bell", translation: [0, 1, 2], extras: { radius: 1 } },
    { name: "Water", mesh: 0, translation: [-3, 0, 1], extras: { current: 2 } },
  ];
  async function placeVolumes(gltf) {
    const world = createWorld();
    const { ladders, triggers, water } = addLevel(world, await loadLevel(bytesOf(gltf), { up }));
    for (let tick = 0; tick < 60; tick++) stepWorld(world);
    const vectors = [...ladders, ...triggers, ...water].flatMap(({ position, halfSize }) => [position, halfSize]);
    return [...vectors, water[0].current, ladders[0].through].flatMap(({ x, y, z }) => [x, y, z]);
  }
  const raised = await placeVolumes(boxGltf(nodes.with(0, { ...nodes[0], translation: [0, 3, 0] })));
  expect(await placeVolumes(animatedGltf(nodes, [LIFT]))).toEqual(raised.map((value) => expect.closeTo(value, 3)));
});

// Blender writes a full turn as (0, 8.7e-8, 0, 1), unless it samples the animation.
const FULL = [ZERO.concat(1), turn(Math.fround(2 * Math.PI)).map((part) => -part)];
const NO_TANGENT = [0, 0, 0, 0];

test.each([
  ["LINEAR", [turn(0), turn(2 * Math.PI)], 90],
  ["LINEAR", [turn(0), turn(-2 * Math.PI)], -90],
  ["LINEAR", FULL, 90],
  ["CUBICSPLINE", FULL.flatMap((key) => [NO_TANGENT, key, NO_TANGENT]), 56.25],
])("a turntable with two %s keys makes a full turn (%#)", async (interpolation, keys, degrees) => {
  const level = await loadLevel(bytesOf(animatedGltf([DECK], [[0, "rotation", interpolation, [0, 4], keys]])));
  const world = createWorld();
  const [table] = addLevel(world, level).platforms;
  for (let tick = 0; tick < 60; tick++) stepWorld(world);
  const { y, w } = getMeshPose(world, table).rotation;
  expect([(Math.atan(y / w) * 360) / Math.PI, level.warnings]).toEqual([expect.closeTo(degrees, 0), []]);
});

test("a full turn whose axis is lost gets a warning", async () => {
  const keys = [ZERO.concat(1), ZERO.concat(-1)];
  const level = await loadLevel(bytesOf(animatedGltf([DECK], [[0, "rotation", "LINEAR", [0, 4], keys]])));
  expect(level).toMatchObject({ platforms: [], warnings: [expect.stringMatching(/"Deck" seems keyed for a full/)] });
});

test("water that is animated by itself is a tide", async () => {
  const world = createWorld();
  addLevel(world, await loadLevel(bytesOf(animatedGltf([{ name: "Water", mesh: 0 }, DECK], [LIFT]))));
  for (let tick = 0; tick < 60; tick++) stepWorld(world);
  expect(listWater(world)[0].position.y).toBeCloseTo(3.5);
});

test("a tide that is only a surface still reaches its bed when it is in", async () => {
  const surface = { name: "Water", mesh: 0, translation: [0, 0, 0], scale: [2, 0, 2] };
  const world = createWorld();
  addLevel(world, await loadLevel(bytesOf(animatedGltf([surface, { ...DECK, translation: [0, -1, 0] }], [LIFT]))));
  for (let tick = 0; tick < 60; tick++) stepWorld(world);
  expect([-0.7, 2.9, 3.1].map((y) => findWater(world, { x: 0, y, z: 0 }) !== null)).toEqual([true, true, false]);
});

test("an empty that is a trigger follows its animation", async () => {
  const world = createWorld();
  const { triggers } = addLevel(
    world,
    await loadLevel(bytesOf(animatedGltf([{ name: "Trigger_beam" }, DECK], [LIFT]))),
  );
  for (let tick = 0; tick < 60; tick++) stepWorld(world);
  expect(triggers[0].position.y).toBeCloseTo(3);
});

test("a door with several clips rides the ship that it is on", async () => {
  const nodes = [
    { ...DECK, children: [1] },
    { name: "Door", mesh: 0 },
  ];
  const level = await loadLevel(bytesOf(animatedGltf(nodes, [LIFT], [LIFT.with(0, 1)], [SPIN.with(0, 1)])));
  expect(level.platforms).toMatchObject([{ name: "Deck", parts: [{ name: "Deck" }, { name: "Door" }] }]);
});

test.each([
  ["a parent whose platform is false", animatedGltf([DECK, { children: [0], extras: { platform: false } }], [LIFT])],
  ["several clips", animatedGltf([DECK], [LIFT], [SPIN])],
  ["a bone's clip", { ...animatedGltf(ARM, [SPIN]), skins: [{ joints: [0] }] }],
  ["keys that are all alike", animatedGltf([DECK], [LIFT.with(4, [ZERO, ZERO, ZERO])])],
  ["platform set to false", animatedGltf([{ ...DECK, extras: { platform: false } }], [LIFT])],
])("a node with %s stays still", async (_, gltf) => {
  const level = await loadLevel(bytesOf(gltf));
  expect([level.indices.length / 3, level.platforms]).toEqual([12, []]);
});

test.each([
  [LIFT.with(3, [0, 2, 1]), /times that are not finite and rising/],
  [LIFT.with(3, [0, 1]), /9 numbers for 2 times/],
  [LIFT.with(4, [ZERO, [0, Number.NaN, 0], ZERO]), /translation of "Deck" has a value that is not finite/],
  [LIFT.with(0, 7), /refers to node 7/],
])("a damaged channel is refused (%#)", async (channel, message) => {
  await expect(loadLevel(bytesOf(animatedGltf([DECK], [channel])))).rejects.toThrow(message);
});

test("a clip that would repeat a million times within another is left still, with a warning", async () => {
  const level = await loadLevel(bytesOf(animatedGltf(ARM, [SPIN], [LIFT.with(0, 1).with(3, [0, 1e-6, 2e-6])])));
  expect([level.platforms, level.warnings]).toEqual([[], [expect.stringMatching(/too much animation/)]]);
});
