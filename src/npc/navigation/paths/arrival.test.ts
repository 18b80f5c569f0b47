import { addMesh, spawnCharacter, teleportCharacter } from "surefoot";
import { bakeNavigation, createCrowd, findPath, findRandomPoint, sendNpcTo, spawnNpc } from "surefoot/npc";
import { expect, test } from "vitest";
import { runCrowd } from "../../../../testing/crowds.ts";
import { at, worldOf } from "../../../../testing/navigation.ts";
import { cylinder, floor, toMesh, transform } from "../../../../testing/shapes.ts";
import { takeTrip } from "../../../../testing/trips.ts";

const gapBetween = (a, b) => Math.hypot(a.x - b.x, a.z - b.z);

test("a path to a point of a slope ends over it, not where a body put there is pushed to", () => {
  const slope = [transform(floor({ x: [-3, 3], z: [-3, 3] }), ([x, , z]) => [x, 0.8 * z, z])];
  const navigation = bakeNavigation(worldOf(slope));
  const [from, to] = [at(0, -1.6, -2), at(1, 0.8, 1)];
  expect(gapBetween(findPath(navigation, from, to).points.at(-1), to)).toBeLessThan(0.015);
  expect(gapBetween(takeTrip(navigation, from, to).track.at(-1), to)).toBeLessThan(0.05);
});

test("the body fits at every random point", () => {
  const world = worldOf([floor({ x: [-2, 2], z: [-2, 2] }), cylinder({ radius: 1, height: 4 })]);
  const navigation = bakeNavigation(world);
  const character = spawnCharacter(world, { position: null });
  const random = { seed: 1 };
  for (let i = 0; i < 500; i++) {
    const point = findRandomPoint(navigation, at(1.5, 0, 1.5), random);
    teleportCharacter(world, character, point);
    expect(gapBetween(character.state.position, point)).toBeLessThan(0.005);
  }
});

test.each([0.3, 1, 3])("one that runs to a point %f m on to ice stays there", (x) => {
  const world = worldOf([floor({ x: [-6, 0], z: [-2, 2] })]);
  addMesh(world, { ...toMesh(floor({ x: [0, 9], z: [-2, 2] })), surface: { friction: 0.05 } });
  const crowd = createCrowd(world, bakeNavigation(world, { links: false }));
  const npc = spawnNpc(crowd, { position: at(-5, 0, 0) });
  sendNpcTo(crowd, npc, at(x, 0, 0), { gait: "run" });
  runCrowd(crowd, 15);
  expect(npc.state.result).toBe("arrived");
  expect(gapBetween(npc.character.state.position, at(x, 0, 0))).toBeLessThan(0.05);
});
