import { VRMLoaderPlugin } from "@pixiv/three-vrm";
import { createVRMAnimationClip, VRMAnimationLoaderPlugin } from "@pixiv/three-vrm-animation";
import { createWorld, spawnCharacter, teleportCharacter } from "surefoot";
import { mannequinMotion, playAction } from "surefoot/features";
import {
  createCharacterModel,
  createCharacterView,
  createMannequin,
  setViewModel,
  updateCharacterView,
} from "surefoot/three";
import { AnimationMixer, Object3D, Vector3 } from "three";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { createPuppet, loadGltf } from "../../../../testing/characters.ts";
import { has, sharedPath } from "../../../../testing/needs.ts";

beforeEach(() => void vi.spyOn(console, "warn").mockImplementation(() => {}));
afterEach(() => vi.restoreAllMocks());

const pathOf = (file) => sharedPath("assets/characters", file);
const loadVrm = (file = "godette.vrm") => loadGltf(pathOf(file), (parser) => new VRMLoaderPlugin(parser));
const loadVrma = () => loadGltf(pathOf("clips/three-vrm-test.vrma"), (parser) => new VRMAnimationLoaderPlugin(parser));
const listMorphs = (scene) =>
  scene.getObjectsByProperty("isMesh", true).flatMap((it) => it.morphTargetInfluences ?? []);
const listSprings = ({ springBoneManager }) => [...springBoneManager.joints].map(({ bone }) => bone.quaternion.clone());
const findSwing = (a, b) => Math.max(...a.map((turn, i) => turn.angleTo(b[i])));

describe.skipIf(!has("shared"))("a VRM from three-vrm's loader", () => {
  test("its spring bones swing as three-vrm swings the original's, at any size", async () => {
    const gltf = await loadVrm();
    const { vrm } = gltf.userData;
    const rest = listSprings(vrm);
    const model = createCharacterModel(gltf, { scale: 2 });
    const { hero, view, run } = createPuppet(model);
    vrm.humanoid.autoUpdateHumanBones = false;
    const springs = new Set([...vrm.springBoneManager.joints].map(({ bone }) => bone));
    const originals = model.vrm.nodes;
    function follow() {
      for (const [i, node] of originals.entries()) {
        if (springs.has(node)) continue;
        node.position.copy(view.nodes[i].position);
        node.quaternion.copy(view.nodes[i].quaternion);
      }
      gltf.scene.position.addScaledVector(view.object.position, 1 / 2);
    }
    follow();
    gltf.scene.updateWorldMatrix(true, true);
    vrm.springBoneManager.reset();
    hero.input.move.z = 1;
    run(0.6, () => {
      follow();
      vrm.update(1 / 120);
    });

    expect(findSwing(listSprings(view.vrm), rest)).toBeGreaterThan(0.1);
    expect(findSwing(listSprings(view.vrm), listSprings(vrm))).toBeLessThan(0.01);
  });

  test("they hang along the character's own up", async () => {
    const gltf = await loadVrm();
    for (const { settings } of gltf.userData.vrm.springBoneManager.joints) settings.gravityPower = 1;
    const [upright, over] = [1, -1].map((y) => {
      const model = createCharacterModel(gltf);
      const world = createWorld({ up: { x: 0, y, z: 0 } });
      const view = createCharacterView(world, spawnCharacter(world, { features: [model.motion] }), model);
      for (let frame = 0; frame < 60; frame++) updateCharacterView(view, 1 / 60);
      return listSprings(view.vrm);
    });

    expect(findSwing(upright, over)).toBeLessThan(0.01);
  });

  test("a teleport does not whip them", async () => {
    const gltf = await loadVrm();
    const [still, moved] = [0, 1].map(() => createPuppet(createCharacterModel(gltf)));
    teleportCharacter(moved.world, moved.hero, { x: 50, y: 0, z: 0 });
    for (const { run } of [still, moved]) run(0.05);

    expect(findSwing(listSprings(moved.view.vrm), listSprings(still.view.vrm))).toBeLessThan(0.05);
  });

  test("an expression is set on all its views through the loader's VRM, or on one through its own", async () => {
    const { vrm } = (await loadVrm()).userData;
    const model = createCharacterModel(vrm, { motion: mannequinMotion });
    const { world, view, run } = createPuppet(createMannequin());
    expect(view.vrm).toBeNull();
    setViewModel(view, model);
    const other = createCharacterView(
      world,
      spawnCharacter(world, { features: [model.motion], position: null }),
      model,
    );
    vrm.expressionManager.setValue("happy", 0.7);
    vrm.update(0);
    view.vrm.expressionManager.setValue("blink", 1);
    run(0.1, () => updateCharacterView(other, 1 / 120));

    expect(listMorphs(other.object)).toEqual(listMorphs(vrm.scene));
    expect(listMorphs(other.object).some(Boolean)).toBe(true);
    vrm.expressionManager.setValue("blink", 1);
    vrm.update(0);
    expect(listMorphs(view.object)).toEqual(listMorphs(vrm.scene));
  });

  test("its eyes follow three-vrm's target, or else what the view looks at", async () => {
    const gltf = await loadVrm();
    const { view, run } = createPuppet(createCharacterModel(gltf));
    const eyes = view.vrm.lookAt.getLookAtWorldPosition(new Vector3());
    const place = new Vector3(50, eyes.y, 50);
    gltf.userData.vrm.lookAt.target = new Object3D().translateOnAxis(place, 1);
    run(0.1);
    expect(Math.abs(view.vrm.lookAt.yaw - 45)).toBeLessThan(5);
    expect(view.vrm.expressionManager.getValue("lookLeft")).toBeGreaterThan(0.1);

    gltf.userData.vrm.lookAt.target = null;
    view.lookAt = { x: -50, y: eyes.y, z: 0 };
    run(1);
    expect(view.vrm.lookAt.yaw).toBeLessThan(-3);
    view.lookAt = null;
    run(0.1);
    expect(view.vrm.lookAt.yaw).toBe(0);
  });

  const ways = ["godette.vrm", "debug-robot.vrm"].flatMap((file) => ["file", "clip"].map((way) => [file, way]));
  test.each(ways)("%s plays a VRMA, given as a %s, as three-vrm-animation does", async (file, way) => {
    const [gltf, vrma] = await Promise.all([loadVrm(file), loadVrma()]);
    const { vrm } = gltf.userData;
    const clip = createVRMAnimationClip(vrma.userData.vrmAnimations[0], vrm);
    const model = createCharacterModel(gltf, { clips: { Greet: way === "file" ? vrma : clip } });
    const { world, hero, view, run, locate } = createPuppet(model);
    const mixer = new AnimationMixer(vrm.scene);
    mixer.clipAction(clip).play();
    const place = (bone) => vrm.humanoid.getRawBoneNode(bone).getWorldPosition(new Vector3());
    const peaks = { happy: 0, yaw: 0 };
    playAction(world, hero, "Greet");
    run(0.3);
    run(2.5, () => {
      mixer.setTime(view.pose.time);
      vrm.update(0);
      const arm = place("rightLowerArm").sub(place("rightUpperArm")).applyQuaternion(model.scene.quaternion);
      expect(locate(model.bones.rightLowerArm).sub(locate(model.bones.rightUpperArm)).angleTo(arm)).toBeLessThan(0.1);
      const happy = vrm.expressionManager?.getValue("happy") ?? 0;
      expect(view.vrm.expressionManager?.getValue("happy") ?? 0).toBeCloseTo(happy, 2);
      expect(view.vrm.lookAt.yaw).toBeCloseTo(vrm.lookAt.yaw, 0);
      peaks.happy = Math.max(peaks.happy, happy);
      peaks.yaw = Math.max(peaks.yaw, Math.abs(vrm.lookAt.yaw));
    });

    expect(peaks.yaw).toBeGreaterThan(10);
    if (file === "godette.vrm") expect(peaks.happy).toBeGreaterThan(0.9);
    expect(model.warnings).toEqual([]);
  });
});
