import { Document, NodeIO } from "@gltf-transform/core";
import { addLevel, advanceWorld, castRay, createWorld } from "surefoot";
import { loadLevel } from "surefoot/level";
import { createLevelView, updateLevelView } from "surefoot/three";
import { Box3, BoxGeometry } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { expect, test } from "vitest";

/** A floor, a wall that only collides, and a lift that rises 4 m in two seconds inside a scaled and turned group. */
function writeLevel() {
  const file = new Document();
  const buffer = file.createBuffer();
  const list = (type, array) =>
    file.createAccessor().setType(type).setArray(Float32Array.from(array)).setBuffer(buffer);
  const corners = list("VEC3", new BoxGeometry().toNonIndexed().getAttribute("position").array);
  const cube = file.createMesh().addPrimitive(file.createPrimitive().setAttribute("POSITION", corners));
  const addBox = (name, scale) => file.createNode(name).setMesh(cube).setScale(scale);
  const lift = addBox("Lift.001", [-1, 0.25, 3]);
  const shaft = file.createNode("Shaft").setTranslation([9, 0, 0]).setScale([2, 2, 2]).addChild(lift);
  shaft.setRotation([0, Math.SQRT1_2, 0, Math.SQRT1_2]);
  file
    .createScene()
    .addChild(addBox("Floor", [8, 1, 8]))
    .addChild(addBox("Wall-colonly", [1, 5, 1]))
    .addChild(shaft);
  const rise = file.createAnimationSampler().setInput(list("SCALAR", [0, 2]));
  rise.setOutput(list("VEC3", [0, 0, 0, 0, 2, 0]));
  const channel = file.createAnimationChannel().setTargetNode(lift).setTargetPath("translation").setSampler(rise);
  file.createAnimation().addSampler(rise).addChannel(channel);
  return new NodeIO().writeBinary(file);
}

test("a file's lift is drawn where it collides, and its collision-only wall is not drawn", async () => {
  const bytes = await writeLevel();
  const level = await loadLevel(bytes);
  const { scene } = await new GLTFLoader().parseAsync(bytes.slice().buffer, "");
  const world = createWorld();
  const added = addLevel(world, level);
  const view = createLevelView(world, level, added, scene);
  for (let frame = 0; frame < 60; frame++) advanceWorld(world, 1 / 60);
  updateLevelView(view);
  scene.updateMatrixWorld();

  const { min, max } = new Box3().setFromObject(view.platforms.get(added.platforms[0]));
  const top = castRay(world, { x: 11.9, y: 9, z: 0.9 }, { x: 0, y: -1, z: 0 }).point.y;
  expect(top).toBeGreaterThan(2);
  expect([min.x, max.x, max.y, max.z]).toEqual([6, 12, top, 1].map((it) => expect.closeTo(it, 1)));
  expect(["Floor", "Wall-colonly"].map((name) => scene.getObjectByName(name).layers.mask)).toEqual([1, 0]);
  expect(() => createLevelView(world, added, level, scene)).toThrow("what addLevel returned");
});
