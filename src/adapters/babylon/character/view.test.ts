import { readFileSync } from "node:fs";
import { Animation } from "@babylonjs/core/Animations/animation.js";
import { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";
import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import { DirectionalLight } from "@babylonjs/core/Lights/directionalLight.js";
import { ShadowGenerator } from "@babylonjs/core/Lights/Shadows/shadowGenerator.js";
import "@babylonjs/core/Lights/Shadows/shadowGeneratorSceneComponent.js";
import { LoadAssetContainerAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { MorphTarget } from "@babylonjs/core/Morph/morphTarget.js";
import { MorphTargetManager } from "@babylonjs/core/Morph/morphTargetManager.js";
import { addMesh, advanceWorld, createWorld, spawnCharacter } from "surefoot";
import {
  createCharacterModel,
  createCharacterView,
  createMannequin,
  disposeCharacterView,
  extractTriangles,
  getHandPosition,
  setViewModel,
  updateCharacterView,
} from "surefoot/babylon";
import { mannequinMotion } from "surefoot/features";
import { describe, expect, test, vi } from "vitest";
import { createScene, HANDS, importFile } from "../../../../testing/babylon.ts";
import { has, sharedPath } from "../../../../testing/needs.ts";

const readCharacter = (file) => new Uint8Array(readFileSync(sharedPath("assets/characters", file)));
const findNode = (root, name) => root.getChildTransformNodes().find((node) => node.name === name);

function stage(model, options?) {
  const world = createWorld();
  addMesh(world, { positions: [-50, 0, -50, 0, 0, 50, 50, 0, -50], indices: [0, 1, 2] });
  const hero = spawnCharacter(world, { features: [model.motion] });
  const view = createCharacterView(world, hero, model, options);
  function run(seconds) {
    for (let frame = 0; frame < 60 * seconds; frame++) {
      advanceWorld(world, 1 / 60);
      updateCharacterView(view, 1 / 60);
    }
  }
  const locate = (bone) => findNode(view.object, view.model.bones[bone]).getAbsolutePosition().clone();
  return { world, hero, view, run, locate };
}

/** Of the vertices, as Babylon itself skins them. */
function measureSkin({ object }) {
  const [min, max] = [new Vector3().setAll(Infinity), new Vector3().setAll(-Infinity)];
  for (const mesh of object.getChildMeshes()) {
    mesh.skeleton?.prepare(true);
    const positions = mesh.getPositionData(true, true) ?? [];
    for (let at = 0; at < positions.length; at += 3)
      Vector3.CheckExtends(
        Vector3.TransformCoordinates(Vector3.FromArray(positions, at), mesh.getWorldMatrix()),
        min,
        max,
      );
  }
  return { min, max };
}

describe.each(HANDS)("in a %s-handed scene", (hand) => {
  test("a character faces where it walks, and a camera behind it sees its left hand on the left", () => {
    const scene = createScene(hand);
    const { hero, view, run, locate } = stage(createMannequin());
    hero.input.move.x = 0.3;
    run(1);
    hero.input.move.x = 0;
    run(1);
    const camera = new FreeCamera("camera", view.object.position.add(new Vector3(-4, 1, 0)), scene);
    camera.setTarget(view.object.position);
    const across = (point) => Vector3.TransformCoordinates(point, camera.getViewMatrix(true)).x;

    expect(locate("leftToes").x - locate("leftFoot").x).toBeGreaterThan(0.08);
    for (const left of [locate("leftHand"), getHandPosition(view, "left")]) expect(across(left)).toBeLessThan(-0.2);
    expect(across(getHandPosition(view, "right"))).toBeGreaterThan(0.2);
  });

  test("a model's clips play on its scene, and it can be made into a model of another size", () => {
    createScene(hand);
    const model = createCharacterModel(createMannequin(), { height: 1.2 });
    const wave = model.animations.find(({ name }) => name === "wave");
    wave
      .start()
      .goToFrame(wave.to / 2)
      .stop();
    const { x, y } = findNode(model.scene, "rightHand").computeWorldMatrix(true).getTranslation();

    expect([Math.sign(x), y > 1.4]).toEqual([hand === "left" ? 1 : -1, true]);
    expect(measureSkin(stage(model).view).max.y).toBeCloseTo(1.2, 1);
  });

  test("a skeleton whose bones follow no nodes is animated too", () => {
    const scene = createScene(hand);
    const { view: original } = stage(createMannequin());
    const [mesh] = original.object.getChildMeshes();
    for (const bone of mesh.skeleton.bones) bone.linkTransformNode(null);
    const root = new TransformNode("root", scene);
    root.scaling.x = hand === "left" ? -1 : 1;
    mesh.parent = root;
    mesh.skeleton.returnToRest();

    const { hero, view, run } = stage(createCharacterModel({ scene: root }));
    hero.input.move.z = 1;
    run(0.7);
    const { min, max } = measureSkin(view);
    expect([view.pose.clip.name, max.z - min.z > 0.6]).toEqual(["run", true]);
  });

  test.skipIf(!has("shared"))("a container's skin stands on the floor, within the bounds that cull it", async () => {
    const scene = createScene(hand);
    const container = await LoadAssetContainerAsync(readCharacter("cesium-man.glb"), scene, {
      pluginExtension: ".glb",
    });
    const { view, run } = stage(createCharacterModel(container, { height: 1.6 }));
    run(0.5);
    const { min, max } = measureSkin(view);
    const { boundingBox } = view.object
      .getChildMeshes()
      .find((mesh) => mesh.skeleton)
      .getBoundingInfo();

    expect([min.y, max.y]).toEqual([expect.closeTo(0, 1), expect.closeTo(1.6, 1)]);
    expect([min, max].map((point) => boundingBox.intersectsPoint(point))).toEqual([true, true]);
    expect(container.rootNodes[0].isEnabled()).toBe(true);
  });
});

test.skipIf(!has("shared")).each([true, false])(
  "an imported file is read at rest, then hidden (still playing: %s)",
  async (isPlaying) => {
    const scene = createScene();
    const [fresh, played] = [
      await importFile(scene, readCharacter("cesium-man.glb")),
      await importFile(scene, readCharacter("cesium-man.glb")),
    ];
    played.animationGroups[0].goToFrame(40);
    if (!isPlaying) played.animationGroups[0].stop();
    const [wanted, got] = [fresh, played].map((file) => stage(createCharacterModel(file)));

    for (const bone of ["leftHand", "rightFoot"])
      expect(Vector3.Distance(wanted.locate(bone), got.locate(bone))).toBeLessThan(1e-3);
    expect(scene.animationGroups.filter((group) => group.isStarted)).toEqual([]);
    expect(scene.meshes.filter((mesh) => mesh.isEnabled() && mesh.skeleton)).toHaveLength(2);
    expect(
      stage(createCharacterModel(played))
        .view.object.getChildMeshes()
        .every((mesh) => mesh.isEnabled()),
    ).toBe(true);
  },
);

test("each view has its own morph targets, which clips play, at any frame rate", () => {
  const scene = createScene();
  const blob = CreateBox("blob", {}, scene);
  blob.morphTargetManager = new MorphTargetManager(scene);
  for (const name of ["still", "keyed"]) blob.morphTargetManager.addTarget(MorphTarget.FromMesh(blob, name, 0));
  const swell = new Animation("swell", "influence", 10, Animation.ANIMATIONTYPE_FLOAT);
  swell.setKeys([
    { frame: 0, value: 0 },
    { frame: 20, value: 1 },
  ]);
  const idle = new AnimationGroup("Idle", scene);
  idle.addTargetedAnimation(swell, blob.morphTargetManager.getTarget(1));
  vi.spyOn(console, "warn").mockImplementation(() => {});
  const model = createCharacterModel({ scene: blob, animations: [idle] });
  const [early, late] = [stage(model), stage(model)];
  late.run(1);

  const weigh = ({ view }) =>
    [0, 1].map((i) => view.object.getChildMeshes()[0].morphTargetManager.getTarget(i).influence);
  expect([weigh(early), weigh(late)]).toEqual([
    [0, expect.closeTo(0, 1)],
    [0, expect.closeTo(0.5, 1)],
  ]);
});

test("a view casts shadows, is not solid, and leaves nothing behind when its model is swapped or it is disposed of", () => {
  const scene = createScene();
  const casters = new ShadowGenerator(16, new DirectionalLight("sun", Vector3.Down(), scene)).getShadowMap().renderList;
  const mannequin = createMannequin({ color: "blue" });
  const child = createCharacterModel({ scene: mannequin.scene }, { height: 1.2, motion: mannequinMotion });
  const count = () => [scene.meshes, scene.transformNodes, scene.skeletons, casters].map(({ length }) => length);
  expect(count()).toEqual([0, 0, 0, 0]);

  const { view, run, locate } = stage(mannequin);
  const tall = locate("head").y;
  setViewModel(view, child);
  run(0.1);
  expect(locate("head").y / tall).toBeCloseTo(1.2 / 1.8, 1);
  expect([...casters]).toEqual(view.object.getChildMeshes());
  CreateBox("floor", {}, scene);
  expect(extractTriangles(scene).indices).toHaveLength(36);

  disposeCharacterView(view);
  expect(count()).toEqual([1, 0, 0, 0]);
  expect(stage(child).view.object.getChildMeshes()[0].getTotalVertices()).toBeGreaterThan(0);
});

test("bad arguments are refused with the remedy", () => {
  const scene = createScene();
  const model = createMannequin();
  for (const source of [undefined, scene, Promise.resolve(), model.scene])
    expect(() => createCharacterModel(source as never)).toThrow(
      /all that LoadAssetContainerAsync or ImportMeshAsync gave/,
    );
  expect(() => createCharacterModel(model, { clips: [7 as never] })).toThrow(/clips\[0\] must be/);
  expect(() => createMannequin({ color: "bluish" })).toThrow(/color must be a Color3/);
  expect(() => stage(model, { lookAt: model.scene })).toThrow(/got a node. Pass its `position`/);
});
