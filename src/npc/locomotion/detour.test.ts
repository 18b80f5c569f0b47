import { spawnCharacter } from "surefoot";
import { sendNpcTo, spawnNpc } from "surefoot/npc";
import { expect, test } from "vitest";
import { at, crowdOn, runCrowd } from "../../../testing/crowds.ts";
import { box, floor } from "../../../testing/shapes.ts";

/** Sends an NPC along x, past characters who stand at places in plan. */
function pass(level, places, z = 0, gait = "walk") {
  const crowd = crowdOn(level);
  for (const [x, z] of places) spawnCharacter(crowd.world, { position: at(x, 0, z) });
  const npc = spawnNpc(crowd, { position: at(-5, 0, z) });
  sendNpcTo(crowd, npc, at(5, 0, z), { gait });
  runCrowd(crowd, 25, () => npc.state.result);
  return npc.state.result;
}

const row = (count, gap, lean = 0) =>
  Array.from({ length: count }, (_, i) => (i - (count - 1) / 2) * (0.7 + gap)).map((z) => [lean * z, z]);

test.each([0.05, 0.4, 0.63, 0.69, 0.72, 0.8, 1])("it gets past two bystanders who leave a gap of %f m", (gap) => {
  for (const z of [0, 0.1, -0.4]) {
    for (const gait of ["walk", "run"]) expect(pass([floor()], row(2, gap), z, gait)).toBe("arrived");
  }
});

test.each([
  ["a long row", row(12, 0.3)],
  ["a slanting row", row(6, 0.1, 0.7)],
  ["a bay", row(5, 0.1).map(([, z]) => [-Math.abs(z), z])],
  ["a block", [-1, 0, 1].flatMap((x) => row(4, 0.3).map(([, z]) => [x, z]))],
])("it gets round %s of them", (_, places) => {
  for (const z of [0, 0.3]) expect(pass([floor()], places, z)).toBe("arrived");
});

test.each([1, -1])("where a wall or a ledge shuts the nearer way round, it takes the other (%i)", (side) => {
  const places = [-0.5, 0.5, 1.5, 2.5].map((z) => [0, side * z]);
  const [near, far] = [-1.1 * side, -2 * side];
  const wall = box([-9, 0, Math.min(near, far)], [9, 3, Math.max(near, far)]);
  expect(pass([floor(), wall], places)).toBe("arrived");
  expect(pass([floor({ z: side > 0 ? [near, 9] : [-9, near] })], places)).toBe("arrived");
});

test("it still takes a gap that it fits, where there is no other way", () => {
  const walls = [box([-9, 0, -2], [9, 3, -1.2]), box([-9, 0, 1.2], [9, 3, 2])];
  for (const z of [0, 0.5]) expect(pass([floor(), ...walls], row(2, 0.76), z)).toBe("arrived");
});
