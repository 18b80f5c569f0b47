import { addMesh, addWater, spawnCharacter, teleportCharacter } from "surefoot";
import { swim } from "surefoot/features";
import {
  bakeNavigation,
  createCrowd,
  findNearestPoint,
  findPath,
  findRandomPoint,
  sendNpcTo,
  spawnNpc,
} from "surefoot/npc";
import { expect, test } from "vitest";
import { gapTo, runCrowd } from "../../../../testing/crowds.ts";
import { at, worldOf } from "../../../../testing/navigation.ts";
import { box, cylinder, floor, toMesh, transform } from "../../../../testing/shapes.ts";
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

/** Metres from its goal at which a runner is, half a second after it has said that it is there. */
function measureOvershoot(navigation, from, to) {
  const crowd = createCrowd(navigation.world, navigation);
  const npc = spawnNpc(crowd, { position: from });
  sendNpcTo(crowd, npc, to, { gait: "run" });
  runCrowd(crowd, 20, () => npc.state.result);
  expect(npc.state.result).toBe("arrived");
  runCrowd(crowd, 0.5);
  return gapTo(npc, to);
}

test.each([0.3, 1, 3])("one who runs on to ice, for a place %f m out, comes back to it", (x) => {
  const world = worldOf([floor({ x: [-8, 0], z: [-3, 3] })]);
  addMesh(world, { ...toMesh(floor({ x: [0, 12], z: [-3, 3] })), surface: { friction: 0.05 } });
  expect(measureOvershoot(bakeNavigation(world), at(-6, 0, 0), at(x, 0, 0))).toBeLessThan(0.05);
});

test.each([1, 1.5, 2])("one who drops into water %f m from a bank has arrived only once it is afloat", (x) => {
  const world = worldOf([box([-6, -5, -3], [0, 0, 3]), floor({ x: [0, 8], z: [-3, 3], y: -5 })]);
  addWater(world, { min: at(0, -5, -3), max: at(8, -0.2, 3) });
  const navigation = bakeNavigation(world, { features: [swim] });
  expect(measureOvershoot(navigation, at(-4, 0, 0), findNearestPoint(navigation, at(x, -1.4, 0)))).toBeLessThan(0.45);
});
