import { build } from "esbuild";
import { addLadder, addWater } from "surefoot";
import { climb, crouch, mantle, swim } from "surefoot/features";
import { createCharacterModel, createMannequin } from "surefoot/three";
import { Box3 } from "three";
import { expect, test } from "vitest";
import { addBox, createPuppet, measureSlide } from "../../../../testing/characters.ts";
import { rootPath } from "../../../../testing/needs.ts";

const mannequin = createMannequin();

test("it is 1.8 m tall and one small mesh, and its colours share their clips and motion", () => {
  const { min, max } = new Box3().setFromObject(mannequin.scene, true);
  const meshes = mannequin.scene.getObjectsByProperty("isMesh", true);
  const blue = createMannequin({ color: "blue" });

  expect([min.y, max.y]).toEqual([expect.closeTo(0, 2), expect.closeTo(1.8, 2)]);
  expect(meshes).toHaveLength(1);
  expect(meshes[0].geometry.index.count / 3).toBeLessThan(4000);
  expect(blue.animations).toBe(mannequin.animations);
  expect(blue.motion).toBe(mannequin.motion);
});

test("the speeds in its table are those that its bones show", () => {
  const speedsOf = ({ motion }) =>
    ["walk", "run", "crouchWalk"].map((name) => motion.table.clips.find((clip) => clip.name === name).speed);

  const measured = speedsOf(createCharacterModel({ scene: mannequin.scene, animations: [...mannequin.animations] }));

  for (const [i, speed] of speedsOf(mannequin).entries()) expect(Math.abs(measured[i] / speed - 1)).toBeLessThan(0.02);
});

test.each([
  ["walk", 0.3, false],
  ["run", 1, false],
  ["crouchWalk", 1, true],
])("its feet stay planted in %s", (clip, push, crouches) => {
  const puppet = createPuppet(mannequin, [crouch]);
  Object.assign(puppet.hero.input, { crouch: crouches }).move.z = push;
  puppet.run(1);

  expect(puppet.view.pose.clip.name).toBe(clip);
  const slide = measureSlide(puppet, ["leftFoot", "leftToes", "rightFoot", "rightToes"]);
  expect(slide.whilePlanted).toBeLessThan(0.1);
});

test("it has a clip of its own for every mode", () => {
  const { world, hero, view, run } = createPuppet(mannequin, [crouch, swim, climb, mantle]);
  addBox(world, [4, 3, 8], [0, 1.5, 7]);
  addLadder(world, { min: { x: -0.5, y: 0, z: 2.8 }, max: { x: 0.5, y: 3, z: 3 } });
  addBox(world, [4, 2, 2], [0, 4, 8]);
  addWater(world, { min: { x: -9, y: 0, z: 11 }, max: { x: 9, y: 3, z: 90 } });
  const shown = new Set();
  function act(seconds, z, buttons = {}) {
    Object.assign(hero.input, { jump: false, crouch: false, wave: false }, buttons).move.z = z;
    run(seconds, () => shown.add(view.pose.clip.name).add(view.pose.upper.clip?.name ?? "idle"));
  }

  act(0.5, 0, { wave: true });
  act(1.5, 0, { jump: true });
  act(0.5, 0, { crouch: true });
  act(0.3, 1, { crouch: true });
  act(0.4, 0.3);
  act(0.7, 1);
  act(0.4, 0);
  act(4, 1);
  act(0.6, 1, { jump: true });
  act(4, 1);
  act(3, 0);

  expect([...shown].sort()).toEqual(
    "climb climbIdle crouchIdle crouchWalk fall idle jump land mantle run swim swimIdle walk wave".split(" "),
  );
});

test("a server can load its motion with no package installed", async () => {
  const entryPoints = [rootPath("src/features/index.ts")];
  const { metafile } = await build({ entryPoints, bundle: true, write: false, metafile: true });

  expect(Object.keys(metafile.inputs).filter((path) => path.includes("node_modules"))).toEqual([]);
});
