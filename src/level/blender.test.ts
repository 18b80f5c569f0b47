// The sample was exported by Blender 3.4, with custom properties, cameras and lights.
import { expect, test } from "vitest";
import { loadLevel } from "./index.ts";
import { measure } from "./scene/flatten.ts";

const level = await loadLevel(new URL("samples/blender.glb", import.meta.url));
const near = (x, y, z) => ({ x: expect.closeTo(x, 3), y: expect.closeTo(y, 3), z: expect.closeTo(z, 3) });
const partOf = (name) => level.parts.find((part) => part.name === name);

function boundsOfCube(name) {
  const corners = level.indices.subarray(3 * partOf(name).firstTriangle).subarray(0, 36);
  return measure([...corners].flatMap((vertex) => [...level.positions.subarray(3 * vertex, 3 * vertex + 3)]));
}

test("empties are spawns that face their -Y, and a lamp or camera near one is not", () => {
  expect(level.spawns).toMatchObject([
    { name: "Spawn", position: near(1, 0, -2), yaw: 0 },
    { name: "Spawn.001", position: near(3, 0, -2), yaw: expect.closeTo(Math.PI / 2) },
  ]);
});

test("an empty's scale sizes a trigger, and its display size does not", () => {
  expect(level.triggers).toMatchObject([{ min: near(3, 0.5, -6), max: near(7, 1.5, -4), userData: { points: 3 } }]);
});

test("marks come from objects, mesh data and collection instances", () => {
  expect(level).toMatchObject({ passable: ["Bush", "Fern"], hidden: ["Stone Wall-colonly"], warnings: [] });
  expect(partOf("Rink").surface).toEqual({ friction: 0.05 });
  expect(partOf("Run conveyor").surface.conveyor).toEqual(near(0, 0, 2));
});

test("a loop lasts from frame 0 to its last key", () => {
  const loops = level.platforms.map(({ name, keyframes }) => [name, Math.round(24 * keyframes.at(-1).time)]);
  expect(Object.fromEntries(loops)).toEqual({ Lift: 97, Wheel: 96 });
});

test("a rigged mesh, and one with a shape key, collide where they are drawn", () => {
  expect(boundsOfCube("Rigged")).toEqual({ min: near(-13, 0, 11), max: near(-11, 2, 13) });
  expect(boundsOfCube("Keyed")).toEqual({ min: near(11, 2, -7), max: near(13, 4, -5) });
});
