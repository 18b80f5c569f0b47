import { createWorld, hashWorld, removeCharacter, spawnCharacter, stepWorld } from "surefoot";
import { playAction } from "surefoot/features";
import {
  createCharacterModel,
  createCharacterView,
  createCharacterViews,
  createMannequin,
  disposeCharacterView,
  disposeCharacterViews,
  setViewModel,
  updateCharacterViews,
} from "surefoot/three";
import {
  AnimationClip,
  BoxGeometry,
  Group,
  Mesh,
  NumberKeyframeTrack,
  QuaternionKeyframeTrack,
  VectorKeyframeTrack,
} from "three";
import { afterEach, expect, test, vi } from "vitest";
import { createPuppet } from "../../../../testing/characters.ts";
import { buildHumanoid } from "../../../../testing/humanoids.ts";

const mannequin = createMannequin();

afterEach(() => vi.restoreAllMocks());

function createCrate() {
  return new Group().add(Object.assign(new Mesh(new BoxGeometry()), { name: "crate" }));
}

test("a change of clip that is interrupted again and again never makes a bone jump", () => {
  const { hero, view, run } = createPuppet(mannequin);
  const arm = view.object.getObjectByName("leftArm");
  const before = arm.quaternion.clone();
  let largest = 0;

  for (let change = 0; change < 60; change++) {
    hero.input.move.z = [1, 0, 0.3, -1, 0][change % 5];
    hero.input.jump = change % 13 === 0;
    run(0.1, () => {
      largest = Math.max(largest, arm.quaternion.angleTo(before));
      before.copy(arm.quaternion);
    });
  }

  expect(largest).toBeLessThan(0.15);
});

test("a strafing character's legs go sideways while its shoulders face ahead", () => {
  const { hero, view, run, locate } = createPuppet(mannequin);
  hero.input.face.z = 1;
  hero.input.move.x = 0.3;
  run(1);

  expect(view.object.rotation.y).toBe(0);
  expect(locate("rightThigh").z - locate("leftThigh").z).toBeGreaterThan(0.15);
  expect(locate("leftArm").x - locate("rightArm").x).toBeGreaterThan(0.44);
});

test("drawing changes nothing in the world", () => {
  const [drawn, headless] = [createPuppet(mannequin), createPuppet(mannequin)];
  drawn.hero.input.move.x = headless.hero.input.move.x = 1;
  drawn.run(1);
  while (headless.world.tick < drawn.world.tick) stepWorld(headless.world);

  expect(hashWorld(drawn.world)).toBe(hashWorld(headless.world));
});

test("root motion that turns is taken out of a scaled model's bones", () => {
  const { scene, animations } = createMannequin();
  const root = Object.assign(new Group(), { name: "root" }).add(...scene.children);
  const lunge = new AnimationClip("lunge", 1, [
    new VectorKeyframeTrack("root.position", [0, 1], [0, 0, 0, 1, 0, 2]),
    new QuaternionKeyframeTrack("root.quaternion", [0, 1], [0, 0, 0, 1, 0, Math.SQRT1_2, 0, Math.SQRT1_2]),
  ]);
  const model = createCharacterModel({ scene: scene.add(root), animations: [...animations, lunge] }, { scale: 0.5 });
  const { world, hero, view, run, locate } = createPuppet(model);

  view.feet = false;
  run(1);
  playAction(world, hero, "lunge");
  run(1.5, () => {
    expect(locate("root").distanceTo(view.object.position)).toBeLessThan(0.001);
    expect(Math.abs(view.object.getObjectByName("root").quaternion.y)).toBeLessThan(0.01);
  });

  expect([hero.state.position.x, hero.state.position.z, hero.state.yaw]).toEqual(
    [0.5, 1, Math.PI / 2].map((it) => expect.closeTo(it, 2)),
  );
});

test.each([
  ["no clips", [], /no clips/],
  [
    "no skeleton",
    [new AnimationClip("walk", 1, [new VectorKeyframeTrack("crate.scale", [0, 1], [1, 1, 1, 1, 2, 1])])],
    /no skeleton/,
  ],
])("a file with %s still moves, with one warning", (_, animations, warning) => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  const { hero, run, locate } = createPuppet(createCharacterModel({ scene: createCrate(), animations }, { height: 2 }));
  Object.assign(hero.input, { jump: true }).move.x = 1;
  run(2);

  expect(locate("crate").x).toBeGreaterThan(8);
  expect(locate("crate").y).toBeCloseTo(1, 1);
  expect(warn.mock.calls).toEqual([[expect.stringMatching(warning)]]);
});

test("morph targets play, and a track for a missing node is passed over", () => {
  vi.spyOn(console, "warn").mockImplementation(() => {});
  const scene = createCrate();
  const [crate] = scene.children;
  crate.geometry.morphAttributes.position = [crate.geometry.attributes.position];
  crate.updateMorphTargets();
  const tracks = [
    new NumberKeyframeTrack(`${crate.uuid}.morphTargetInfluences`, [0, 1], [0, 1]),
    new VectorKeyframeTrack("gone.position", [0], [1, 1, 1]),
  ];
  const { view, run } = createPuppet(
    createCharacterModel({ scene, animations: [new AnimationClip("idle", 1, tracks)] }),
  );
  run(0.5);

  expect(view.object.getObjectByName("crate").morphTargetInfluences[0]).toBeCloseTo(0.5, 1);
});

test("a model that is swapped in mid-stride goes on from the same moment, and strides at its own rate", () => {
  const { hero, view, run, locate } = createPuppet(mannequin);
  const { object } = view;
  hero.input.move.z = 0.3;
  run(1);
  const { time, rate } = view.pose;
  const hips = locate("hips").y;
  const avatar = buildHumanoid({ thigh: 0.25, shin: 0.25 });

  setViewModel(view, createCharacterModel(avatar, { motion: mannequin.motion }));

  expect(view.object).toBe(object);
  expect(view.pose.time).toBe(time);
  expect(locate(avatar.bones.hips.name).y).toBeLessThan(hips - 0.2);
  run(1);
  expect(view.pose.rate).toBeGreaterThan(1.3 * rate);
  expect(() => setViewModel(view, createCharacterModel({ scene: createCrate() }))).toThrow(
    /for another model.*`motion` option/,
  );
  expect(view.model.bones.hips).toBe(avatar.bones.hips.name);
});

test("a setting that is written wrongly is named at the next update", () => {
  const { view, run } = createPuppet(mannequin);

  expect(() => Object.assign(view, { lookAt: "camera" }) && run(0.1)).toThrow(/view.lookAt must be a point/);
  expect(() => Object.assign(view, { lookAt: new Group() }) && run(0.1)).toThrow(/Pass its `position`/);
  expect(() => Object.assign(view, { lookAt: null, rungSpacing: 0 }) && run(0.1)).toThrow(/rungSpacing/);
});

test("a disposed view leaves the scene", () => {
  const { view } = createPuppet(mannequin);
  const scene = new Group().add(view.object);
  disposeCharacterView(view);

  expect(scene.children).toEqual([]);
});

test("mistakes are named with their remedy", () => {
  const world = createWorld();

  expect(() => createCharacterModel(createCrate())).toThrow(/expected \{ scene, animations \}/);
  expect(() => createCharacterModel(mannequin, { height: -1 })).toThrow(/height.*-1/);
  expect(() => createCharacterModel({ scene: new Group() }, { height: 1 })).toThrow(/no mesh to fit/);
  expect(() => createCharacterModel(mannequin, { upperBody: "torso" })).toThrow(/no node "torso".*"spine"/);
  expect(() => createCharacterView(world, spawnCharacter(world), mannequin)).toThrow("features: [model.motion]");
  expect(() => createCharacterView(world, spawnCharacter(world), { scene: createCrate() })).toThrow(
    "createCharacterModel(gltf)",
  );
});

test("views come and go with the world's characters", () => {
  const world = createWorld();
  const spawn = (x) => spawnCharacter(world, { position: { x, y: 0, z: 0 }, features: [mannequin.motion] });
  const views = createCharacterViews(world, ({ features }) => (features.length > 0 ? mannequin : null));
  const listDrawn = () => views.object.children.map(({ position }) => position.x);
  const first = spawn(2);
  spawnCharacter(world);
  updateCharacterViews(views, 0);
  expect(listDrawn()).toEqual([2]);

  removeCharacter(world, first);
  const second = spawn(4);
  updateCharacterViews(views, 0);
  expect([listDrawn(), [...views.byCharacter.keys()]]).toEqual([[4], [second]]);
  disposeCharacterViews(views);
  expect(listDrawn()).toEqual([]);
});

test("clips that name one bone in two ways both move it", () => {
  const lift = (name, track, y) => new AnimationClip(name, 1, [new VectorKeyframeTrack(track, [0], [0, y, 0])]);
  const scene = createCrate();
  const animations = [lift("idle", "crate.position", 1), lift("walk", `${scene.children[0].uuid}.position`, 2)];
  vi.spyOn(console, "warn").mockImplementation(() => {});

  expect(createPuppet(createCharacterModel({ scene, animations })).locate("crate").y).toBeCloseTo(1, 1);
});
