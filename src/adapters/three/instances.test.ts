// A server reads a file, and a page the scene that three.js made of it. They must get the same level to the last bit.
import { addLevel, createWorld } from "surefoot";
import { loadLevel } from "surefoot/level";
import { extractLevel } from "surefoot/three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { expect, test } from "vitest";
import { scatterRocks, writeQuarry } from "../../../testing/quarry.ts";
import { fingerprintLevel } from "../../world/level/fingerprint.ts";

const PARENTS = {
  plain: {},
  turned: { translation: [0.1, 2.3, -7], rotation: scatterRocks(1, 9)[0].rotation },
  mirrored: { scale: [-2, 2, 2] },
  shearing: { scale: [1, 3, 1] },
};

function fingerprint(level) {
  const world = createWorld();
  addLevel(world, level);
  return fingerprintLevel(world);
}

const cases = ["nodes", "matrices", "gpu"].flatMap((form) => Object.keys(PARENTS).map((parent) => [form, parent]));

test.each(cases)("rocks as %s under a %s node have one fingerprint", async (form, parent) => {
  const rocks = scatterRocks(24);
  rocks[0].rotation = [0, Math.SQRT1_2, 0, -Math.SQRT1_2].map(Math.fround);
  rocks[1].scale[1] *= -1;
  // three.js takes a matrix that scales to nothing for one that does not scale.
  if (form !== "matrices") rocks[2].scale = [0, 0, 0];
  const bytes = writeQuarry(rocks, form, PARENTS[parent]);
  const [level, { scene }] = await Promise.all([loadLevel(bytes), new GLTFLoader().parseAsync(bytes, "")]);
  expect(fingerprint(extractLevel(scene))).toBe(fingerprint(level));
  const shapes = new Set(level.instancing.instances.map(({ shape }) => shape));
  expect(shapes.size > 1).toBe(parent === "shearing");
});
