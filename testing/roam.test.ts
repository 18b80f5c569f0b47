// A roam with no faults means something only if the judges can see one.
import { addMesh, createWorld, spawnCharacter } from "surefoot";
import { expect, test } from "vitest";
import { createReferee } from "./referee.ts";
import { findFault, watchShaking } from "./roam-faults.ts";
import { judgeTrap } from "./roam-traps.ts";
import { box, flip, floor, toMesh, wall } from "./shapes.ts";

const referee = createReferee(
  toMesh(
    floor(),
    wall([
      [2, -5],
      [2, 5],
    ]),
  ),
);

function findFaults(xs, supports = []) {
  const moments = xs.map((x, i) => ({ position: { x, y: 0, z: 0 }, support: supports[i] ?? "ground", jumped: false }));
  const shaking = watchShaking(moments[0].position);
  const judge = (_, i) => findFault(referee, { radius: 0.35, height: 1.8 }, moments.slice(0, i + 3), shaking);
  return xs.slice(2).map(judge).filter(Boolean);
}

test("sees each kind of fault in a path, and none in a plain walk", () => {
  expect(findFaults([0, 0.1, 0.2, 0.3, 0.2, 0.2])).toEqual([]);
  expect(findFaults([1.5, 1.6, 2.4])).toEqual(["tunnel"]);
  expect(findFaults([1.5, 1.6, 1.67])).toEqual(["penetration"]);
  expect(findFaults([0, 0.01, 0, 0.01, 0, 0.01, 0, 0.01, 0])).toEqual(["jitter"]);
  expect(findFaults([0, 0.1, 0.2], ["ground", "air", "ground"])).toEqual(["flicker"]);
});

const open = toMesh(floor());
const well = toMesh(flip(box([-0.5, 0, -0.5], [0.5, 9, 0.5])));

test.each([
  ["free", open, open],
  ["pit", well, well],
  ["stuck", well, open], // Held by walls that the referee cannot see.
])("tells when a body is %s", (verdict, solid, seen) => {
  const world = createWorld();
  addMesh(world, solid);
  const bot = spawnCharacter(world, { position: { x: 0, y: 0, z: 0 } });
  expect(judgeTrap(world, bot, createReferee(seen))).toBe(verdict);
});
