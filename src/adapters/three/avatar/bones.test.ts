import { Euler, Quaternion } from "three";
import { expect, test } from "vitest";
import { buildHumanoid, NAMINGS } from "../../../../testing/humanoids.ts";
import { createRandom } from "../../../../testing/random.ts";
import { listNodes } from "../nodes.ts";
import { findBones } from "./bones.ts";

function findNames(scene, chosen?) {
  const nodes = listNodes(scene);
  const { bones } = findBones({ scene }, chosen);
  return bones && Object.fromEntries(Object.entries(bones).map(([bone, node]) => [bone, nodes[node].name]));
}

const BUILDS = [
  {},
  { droop: 0.8, hasTwists: true, unit: 100 },
  { droop: 1.4, turn: new Quaternion().setFromEuler(new Euler(Math.PI / 2, Math.PI, 0)), thigh: 0.25, shin: 0.2 },
];

test.each(Object.keys(NAMINGS))("finds every bone of a %s skeleton, however it is built", (naming) => {
  for (const build of BUILDS) {
    const { scene, bones } = buildHumanoid({ naming, random: createRandom(1), ...build } as never);
    expect(findNames(scene)).toEqual(Object.fromEntries(Object.entries(bones).map(([bone, it]) => [bone, it.name])));
  }
});

test.each(["mixamo", "nameless"] as const)("a %s skeleton on all fours is no humanoid", (naming) => {
  const { scene, bones } = buildHumanoid({ naming, droop: Math.PI / 2 });
  bones.spine.rotation.x = Math.PI / 2;
  bones.leftUpperArm.rotation.x = bones.rightUpperArm.rotation.x = -Math.PI / 2;
  expect(findNames(scene)).toBeNull();
});

test("a mirrored skeleton's sides are those that it shows", () => {
  const { scene, bones } = buildHumanoid();
  scene.scale.x = -1;
  expect(findNames(scene)?.leftHand).toBe(bones.rightHand.name);
});

test("a bone can be chosen or left out, and a wrong name is refused", () => {
  const { scene } = buildHumanoid();
  const names = findNames(scene, { head: "mixamorig:Neck", leftToes: null });
  expect([names?.head, names?.neck, names?.leftToes]).toEqual(["mixamorigNeck", undefined, undefined]);
  expect(() => findNames(scene, { pelvis: "Hips" })).toThrow(/no bone "pelvis".*"hips"/);
  expect(() => findNames(scene, { hips: "Pelvis" })).toThrow(/bones.hips: there is no node "Pelvis"/);
});
