import { Bone, BufferAttribute, BufferGeometry, Euler, Quaternion, Skeleton, SkinnedMesh, Vector3 } from "three";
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

const toNames = (bones) => Object.fromEntries(Object.keys(bones).map((bone) => [bone, bones[bone].name]));

const BUILDS = [
  {},
  { droop: 0.8, hasTwists: true, unit: 100 },
  { droop: 1.4, turn: new Quaternion().setFromEuler(new Euler(Math.PI / 2, Math.PI, 0)), thigh: 0.25, shin: 0.2 },
];

test.each(Object.keys(NAMINGS))("finds every bone of a %s skeleton, however it is built", (naming) => {
  for (const build of BUILDS) {
    const { scene, bones } = buildHumanoid({ naming, random: createRandom(1), ...build } as never);
    expect(findNames(scene)).toEqual(toNames(bones));
  }
});

test.each(["mixamo", "nameless"] as const)("a %s skeleton on all fours is no humanoid", (naming) => {
  const { scene, bones } = buildHumanoid({ naming, droop: Math.PI / 2 });
  bones.spine.rotation.x = Math.PI / 2;
  bones.leftUpperArm.rotation.x = bones.rightUpperArm.rotation.x = -Math.PI / 2;
  expect(findNames(scene)).toBeNull();
});

/** Hangs a straight chain from a bone, with its first joint at a place in the model. */
function addChain(parent, start, step, count) {
  for (let i = 0, last = parent; i < count; i++) {
    const bone = Object.assign(new Bone(), { name: `extra${i}` });
    bone.position.set(start[0], start[1], start[2]).addScaledVector(new Vector3(...step), i);
    last.attach(bone);
    last = bone;
  }
}

function addPair(parent, [x, y, z], [dx, dy, dz], count) {
  for (const sign of [1, -1]) addChain(parent, [sign * x, y, z], [sign * dx, dy, dz], count);
}

const EXTRAS = {
  "a gown that is longer than its legs": ({ hips }) => addPair(hips, [0.15, 1, 0.1], [0.04, -0.14, 0.03], 8),
  "hair to its knees": ({ head }) => addPair(head, [0.1, 1.7, -0.05], [0.03, -0.17, 0], 8),
  wings: ({ chest }) => addPair(chest, [0.08, 1.4, -0.1], [0.25, 0.1, -0.05], 5),
  "a cape": ({ chest }) => addPair(chest, [0.12, 1.45, -0.1], [0.02, -0.25, -0.03], 6),
  "a sword on its back": ({ chest }) => addChain(chest, [0, 1.3, -0.15], [0.1, 0.35, 0], 3),
  "a whip in its hand": ({ rightHand }) => addChain(rightHand, [-0.8, 1.4, 0], [0, 0, 0.5], 3),
};

test.each(Object.entries(EXTRAS))("a skeleton with %s is not misread, whatever its names", (_, addExtra) => {
  for (const naming of Object.keys(NAMINGS)) {
    for (const without of [undefined, /Thumb|Index|Middle|Ring|Little/]) {
      const { scene, bones } = buildHumanoid({ naming, without } as never);
      addExtra(bones as never);
      expect(findNames(scene), naming).toEqual(toNames(bones));
    }
  }
});

test("feet that hang from controls are found by name, and with no names nothing is taken for a leg", () => {
  for (const naming of Object.keys(NAMINGS)) {
    const { scene, bones } = buildHumanoid({ naming } as never);
    scene.attach(bones.leftFoot).attach(bones.rightFoot);
    expect(findNames(scene)?.leftFoot, naming).toBe(naming === "nameless" ? undefined : bones.leftFoot.name);
  }
});

test("limbs that are named are kept when the others are found by their shape", () => {
  const { scene, bones } = buildHumanoid({ turn: new Quaternion(0, 1, 0, 0), without: /Toes/ });
  for (const [bone, node] of Object.entries(bones)) if (/Arm|Hand/.test(bone)) node.userData.name = "bone";
  expect(findNames(scene)).toEqual(toNames(bones));
});

test.each(["mmd", "nameless"] as const)(
  "of a %s rig's two pairs of legs, the one that moves the skin is taken",
  (naming) => {
    const { scene, bones } = buildHumanoid({ naming });
    const skinned = listNodes(scene).slice(1) as Bone[];
    for (const leg of [bones.leftUpperLeg, bones.rightUpperLeg]) {
      const spare = leg.clone();
      spare.traverse((node) => Object.assign(node, { name: "spare" }));
      bones.hips.add(spare).children.reverse();
    }
    const geometry = new BufferGeometry()
      .setAttribute("skinIndex", new BufferAttribute(Uint8Array.from(skinned.keys()), 1))
      .setAttribute("skinWeight", new BufferAttribute(new Float32Array(skinned.length).fill(1), 1));
    scene.add(Object.assign(new SkinnedMesh(geometry), { skeleton: new Skeleton(skinned) }));
    expect(findNames(scene)).toEqual(toNames(bones));
  },
);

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
  expect(() => findNames(scene, { leftFoot: "mixamorigRightFoot" })).toThrow(/leftFoot: .* is also the rightFoot/);
  expect(findBones({ scene }, { hips: null })).toEqual({ bones: null, missing: ["hips"] });
});
