import { addMesh, createWorld, spawnCrate, type Vec3, type WorldOptions } from "surefoot";
import { bakeNavigation, createCrowd, sendNpcTo, spawnNpc } from "surefoot/npc";
import { expect, test } from "vitest";
import { at, block } from "../../../testing/crates.ts";
import { crowdOn, gapTo, runCrowd, twoRooms } from "../../../testing/crowds.ts";
import { box, floor } from "../../../testing/shapes.ts";
import { distance } from "../../base/vector.ts";

function createField(options?: WorldOptions, turn = (point: Vec3): Vec3 => point) {
  const world = createWorld(options);
  const { x, y, z } = turn(at(11, 0, 11));
  addMesh(world, block([-x, -y || -1, -z || -1], [x, y, z]));
  return createCrowd(world, bakeNavigation(world));
}

const wall = (x: number, half: number): Vec3[] => Array.from({ length: 2 * half + 1 }, (_, i) => at(x, 0, i - half));
const LAYOUTS = {
  "one crate": [at()],
  "a wall": wall(0, 4),
  "a pen that opens towards it": [...wall(1, 2), ...[-2, -1, 0].flatMap((x) => [at(x, 0, -2), at(x, 0, 2)])],
  "a wall of stacks": [0, 1, 2].flatMap((y) => wall(0, 8).map(({ z }) => at(0, y * 1.001, z))),
  "a wall that ends at a drop": wall(0, 6).map(({ z }) => at(0, 0, z + 4.4)),
};

test.each(
  Object.entries(LAYOUTS).flatMap(([name, places]) =>
    (["walk", "run"] as const).map((gait) => ({ name, places, gait })),
  ),
)("an NPC at a $gait goes round $name, and moves none", ({ places, gait }) => {
  const crowd = createField();
  const { version } = crowd.navigation;
  const crates = places.map((position) => spawnCrate(crowd.world, { position }));
  const npc = spawnNpc(crowd, { position: at(-6) });
  sendNpcTo(crowd, npc, at(6), { gait });
  runCrowd(crowd, 25, () => npc.state.result);
  expect(gapTo(npc, at(6))).toBeLessThan(0.1);
  for (const [i, { state }] of crates.entries()) expect(distance(state.position, places[i])).toBeLessThan(0.01);
  expect(crowd.navigation.version).toBe(version);
});

test("it goes round a turned one under another up", () => {
  const turn = ({ x, y, z }: Vec3): Vec3 => at(x, z, y);
  const crowd = createField({ up: at(0, 0, 1) }, turn);
  const crate = spawnCrate(crowd.world, { position: at(), size: at(1, 1, 5), yaw: 0.5 });
  const npc = spawnNpc(crowd, { position: at(-6) });
  sendNpcTo(crowd, npc, at(6), { gait: "run" });
  runCrowd(crowd, 10, () => npc.state.result);
  expect(gapTo(npc, at(6))).toBeLessThan(0.1);
  expect(distance(crate.state.position, at())).toBeLessThan(0.01);
});

test("it stops beside one that is where it is bound", () => {
  const crowd = createField();
  const crate = spawnCrate(crowd.world, { position: at() });
  const npc = spawnNpc(crowd, { position: at(-4) });
  sendNpcTo(crowd, npc, at(), { gait: "run" });
  runCrowd(crowd, 10, () => npc.state.result);
  expect(npc.state.result).toBe("crowded");
  expect(crate.state.position).toEqual(at());
});

test("it pushes through one that fills the only door", () => {
  const crowd = crowdOn(twoRooms(1.4));
  spawnCrate(crowd.world, { position: at() });
  const npc = spawnNpc(crowd, { position: at(-4) });
  sendNpcTo(crowd, npc, at(5), { gait: "run" });
  runCrowd(crowd, 15, () => npc.state.result);
  expect(gapTo(npc, at(5))).toBeLessThan(0.1);
});

test.each([3, 8])("it leaves one that fills a door, for another door %i m away", (z) => {
  const walls = [
    [-10, -0.7],
    [0.7, z - 0.7],
    [z + 0.7, 10],
  ].map(([from, to]) => box([-0.2, 0, from], [0.2, 4, to]));
  const crowd = crowdOn([floor({ z: [-10, 10] }), ...walls]);
  const crate = spawnCrate(crowd.world, { position: at() });
  const npc = spawnNpc(crowd, { position: at(-4) });
  sendNpcTo(crowd, npc, at(5), { gait: "run" });
  runCrowd(crowd, 15, () => npc.state.result);
  expect(gapTo(npc, at(5))).toBeLessThan(0.1);
  expect(distance(crate.state.position, at())).toBeLessThan(0.01);
});

test.each([1, 3])("one that stands on a crate %i m high steps off it", (y) => {
  const crowd = createField();
  spawnCrate(crowd.world, { position: at(-6), size: at(2, y, 2) });
  const npc = spawnNpc(crowd, { position: at(-6, y + 0.01) });
  sendNpcTo(crowd, npc, at(), { gait: "run" });
  runCrowd(crowd, 5, () => npc.state.result);
  expect(gapTo(npc, at())).toBeLessThan(0.1);
});
