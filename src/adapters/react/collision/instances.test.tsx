import { readFileSync } from "node:fs";
import { StrictMode } from "react";
import {
  addLevel,
  addMovingMesh,
  createShape,
  createWorld,
  findFloor,
  findLevelItem,
  findMesh,
  restoreWorld,
} from "surefoot";
import { loadLevel } from "surefoot/level";
import { Level, Platform, Shape, ShapeInstances, World } from "surefoot/react";
import { fingerprintLevel } from "surefoot/replay";
import { BatchedMesh, Box3, BoxGeometry, InstancedMesh, Matrix4, Mesh } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { expect, test, vi } from "vitest";
import { at } from "../../../../testing/moving.ts";
import { mountTree } from "../../../../testing/react.ts";

/** `show` and `run` give the keys of the meshes that they added. */
async function mount() {
  const world = createWorld();
  const wrap = (inner) => (
    <StrictMode>
      <World world={world}>{inner}</World>
    </StrictMode>
  );
  const tree = await mountTree(wrap(null));
  async function listNew(change) {
    const before = new Set(world.meshes.values());
    await change?.();
    await tree.run(2 / 60);
    return [...world.meshes.values()].filter((mesh) => !before.has(mesh)).map(({ key }) => key);
  }
  const heights = (...xs) => xs.map((x) => findFloor(world, at(x, 50, 0.1))).map((it) => it && +it.point.y.toFixed(6));
  return { world, heights, run: listNew, show: (inner) => listNew(() => tree.render(wrap(inner))) };
}

const place = (x, y = 0) => new Matrix4().makeTranslation(x, y, 0);
const CUBE = { box: { x: 2, y: 2, z: 2 } };

function createBatch() {
  const batch = new BatchedMesh(3, 24, 36);
  const box = batch.addGeometry(new BoxGeometry(2, 2, 2));
  for (let i = 0; i < 3; i++) batch.addInstance(box);
  return batch;
}

test.each([
  ["an InstancedMesh", () => new InstancedMesh(new BoxGeometry(2, 2, 2), undefined, 3)],
  ["a BatchedMesh", createBatch],
])("<Level> replaces only the instance of %s that changes, however often", async (_, create) => {
  const rocks = Object.assign(create(), { userData: { key: "rock" } });
  function set(i, matrix) {
    rocks.setMatrixAt(i, matrix);
    if (rocks.instanceMatrix) rocks.instanceMatrix.needsUpdate = true;
  }
  for (const i of [0, 1, 2]) set(i, place(4 * i));
  const [{ world, heights, run, show }, onReady] = [await mount(), vi.fn()];
  await show(
    <Level onReady={onReady}>
      <primitive object={rocks} />
      <mesh geometry={new BoxGeometry(3, 1, 3)} position-x={-9} />
    </Level>,
  );
  const { shape } = findMesh(world, "rock[0]");

  for (const y of [1, 2, 3]) expect(await run(() => set(1, place(4, y)))).toEqual(["rock[1]"]);
  expect(findMesh(world, "rock[1]").shape).toBe(shape);
  expect(await run(() => set(0, new Matrix4().makeScale(0, 0, 0)))).toEqual([]);
  expect(heights(-9, 0, 4, 8)).toEqual([0.5, null, 4, 1]);
  expect(new Set(onReady.mock.lastCall[0].meshes)).toEqual(new Set(world.meshes.values()));
  await show(null);
  expect(world.meshes.size).toBe(0);
});

test("<Level> keeps the rest when one of several equal meshes moves or goes", async () => {
  const { world, heights, show } = await mount();
  const level = (...ys) => (
    <Level>
      {ys.map((y, i) => (
        <mesh key={String(i)} position={[4 * i, y, 0]} userData={{ key: `crate ${i}` }}>
          <boxGeometry args={[2, 2, 2]} />
        </mesh>
      ))}
    </Level>
  );
  await show(level(0, 0, 0, 0));
  expect(await show(level(0, 5, 0, 0))).toEqual(["crate 1"]);
  expect(await show(level(0, 5, 0))).toEqual([]);
  expect(heights(0, 4, 8, 12)).toEqual([1, 6, 1, null]);
  expect(findMesh(world, "crate 0").shape).toBe(findMesh(world, "crate 1").shape);
});

test("<Level> keeps named meshes and volumes, and their keys, when it grows and when a part is split off", async () => {
  const { world, show } = await mount();
  const box = (name, x, size) => (
    <mesh key={name} name={name} position-x={x} geometry={new BoxGeometry(size, 1, size)} />
  );
  const level = (far, x = 4) => (
    <Level>{[box("A", 0, 2), box("B", x, 2), box("Trigger_goal", 0, 1), box("Far", far, 3)]}</Level>
  );
  const find = () => [findMesh(world, "A"), findLevelItem(world, "trigger", "Trigger_goal")];
  await show(level(-9));
  const first = find();
  expect(first).not.toContain(null);
  for (const far of [-20, -21, -22]) await show(level(far));
  for (const [i, item] of find().entries()) expect(item).toBe(first[i]);
  expect(await show(level(-22, 6))).toEqual(["B"]);
});

test("<Level> has the instances of its file, and opens a snapshot in format 1 on them", async () => {
  const read = (path) => new Uint8Array(readFileSync(new URL(`../../../${path}`, import.meta.url)));
  const file = read("level/samples/depot.glb");
  const [{ world, show }, { scene }] = await Promise.all([mount(), new GLTFLoader().parseAsync(file.buffer, "")]);
  await show(
    <Level>
      <primitive object={scene} />
    </Level>,
  );
  const server = createWorld();
  addLevel(server, await loadLevel(file));
  expect(fingerprintLevel(world)).toBe(fingerprintLevel(server));

  const [own, expected] = [world, server].map((it) => {
    addMovingMesh(it, { positions: [-1, 0, -1, 0, 0, 1, 1, 0, -1] });
    expect(restoreWorld(it, read("world/samples/depot-1.snapshot"))).toEqual([]);
    return it.characters.map(({ state }) => [state.groundMesh, state.groundTriangle]);
  });
  expect(own).toEqual(expected);
});

test("<Shape> follows its props and the groups round it, and its children are only drawn", async () => {
  const { world, heights, show } = await mount();
  const crate = (y, size) => (
    <Level>
      <group position-y={y}>
        <Shape shape={{ box: { x: 2, y: size, z: 2 } }} position={[4, 0, 0]} meshKey="crate" surface={{ bounce: 2 }}>
          <mesh geometry={new BoxGeometry(9, 9, 9)} />
        </Shape>
      </group>
    </Level>
  );
  expect(await show(crate(0, 2))).toEqual(["crate"]);
  expect(await show(crate(0, 2))).toEqual([]);
  expect(await show(crate(3, 4))).toEqual(["crate"]);
  expect(heights(0, 4)).toEqual([null, 5]);
  expect(findMesh(world, "crate").surface.bounce).toBe(2);
  await show(null);
  expect(world.meshes.size).toBe(0);
});

test("<ShapeInstances> replaces only what a render changes", async () => {
  const { world, heights, show } = await mount();
  const shape = createShape(CUBE);
  const rocks = (...instances) => <ShapeInstances shape={shape} instances={instances} position={[0, 1, 0]} />;
  const [a, b, c] = ["a", "b", "c"].map((key, i) => ({ key, position: [4 * i, 0, 0] }));
  expect(await show(rocks(a, b, c))).toEqual(["a", "b", "c"]);
  expect(await show(rocks({ ...c, scale: [1, 3, 1] }, { ...a, userData: 7 }))).toEqual(["c"]);
  expect(heights(0, 4, 8)).toEqual([2, null, 4]);
  expect(findMesh(world, "a")).toMatchObject({ shape, userData: 7 });
});

test("an instance that its group shears is solid where it is drawn", async () => {
  const { heights, show } = await mount();
  await show(<ShapeInstances shape={CUBE} instances={[{ rotation: [0, 0, Math.PI / 4] }]} scale={[1, 3, 1]} />);
  expect(heights(1)[0]).toBeCloseTo(3 * (Math.SQRT2 - 1));
});

test("a key may pass between two <ShapeInstances> in one render, either way", async () => {
  const { heights, show } = await mount();
  const rock = (isWhole) => (
    <>
      <ShapeInstances shape={CUBE} instances={isWhole ? [{ key: "rock" }] : []} />
      <ShapeInstances shape={{ box: at(2, 1, 2) }} instances={isWhole ? [] : [{ key: "rock" }]} />
    </>
  );
  for (const isWhole of [true, false, true]) {
    expect(await show(rock(isWhole))).toEqual(["rock"]);
    expect(heights(0)).toEqual([isWhole ? 1 : 0.5]);
  }
});

test("four numbers are a quaternion", async () => {
  const { heights, show } = await mount();
  const rotation = [0, 0, Math.SQRT1_2, Math.SQRT1_2];
  await show(<ShapeInstances shape={{ box: at(6, 2, 2) }} instances={[{ rotation }]} />);
  expect(heights(0.1)).toEqual([3]);
});

test.each([
  ["its children", undefined],
  ["a shape", CUBE],
])("<Platform> places and scales %s, and draws it where it is solid", async (_, shape) => {
  const { heights, show } = await mount();
  const drawn = new Mesh(new BoxGeometry(2, 2, 2));
  const lift = (height) => (
    <Platform
      shape={shape && { ...shape }}
      meshKey="lift"
      position={[4, 1, 0]}
      scale={[1, height, 1]}
      poseAt={() => {}}
    >
      <primitive object={drawn} />
    </Platform>
  );
  for (const height of [3, 2]) {
    expect(await show(lift(height))).toEqual(["lift"]);
    expect(await show(lift(height))).toEqual([]);
    expect(heights(0, 4)).toEqual([null, 1 + height]);
    drawn.updateWorldMatrix(true, false);
    expect(new Box3().setFromObject(drawn).max.toArray()).toEqual([5, 1 + height, 1]);
  }
});
