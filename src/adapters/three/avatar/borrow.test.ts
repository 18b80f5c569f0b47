import { applyImpulse } from "surefoot";
import { createMotion, mannequinMotion, playAction, setMotionCommand } from "surefoot/features";
import { createCharacterModel, createMannequin } from "surefoot/three";
import {
  AnimationClip,
  Box3,
  Euler,
  Group,
  Quaternion,
  QuaternionKeyframeTrack,
  Vector3,
  VectorKeyframeTrack,
} from "three";
import { BVHLoader } from "three/addons/loaders/BVHLoader.js";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { createPuppet, loadGltf, measureSlide, traceBones } from "../../../../testing/characters.ts";
import { buildHumanoid, NAMINGS } from "../../../../testing/humanoids.ts";
import { has, sharedPath } from "../../../../testing/needs.ts";
import { createRandom } from "../../../../testing/random.ts";
import { copyModel } from "../character/copy.ts";

beforeEach(() => void vi.spyOn(console, "warn").mockImplementation(() => {}));
afterEach(() => vi.restoreAllMocks());

const turn = (x, y) => new Quaternion().setFromEuler(new Euler(x, y, 0));
const BUILDS = {
  "in centimetres, with twist bones and an A-pose": { droop: 0.8, hasTwists: true, unit: 100 },
  "short, z-up and facing away": { turn: turn(Math.PI / 2, Math.PI), droop: 1.4, thigh: 0.27, shin: 0.25 },
  "facing +x, with no collars, chest, neck or fingers": {
    turn: turn(0, Math.PI / 2),
    without: /Shoulder|chest|neck|Thumb|Index|Middle|Ring|Little/,
  },
  "in millimetres, with no toes": { unit: 1000, without: /Toes/ },
};
const RIGS = Object.keys(NAMINGS).flatMap((naming, i) =>
  Object.entries(BUILDS)
    .filter((_, k) => (i + k) % 2 === 0)
    .map(([about, build]) => [naming, about, { naming, random: createRandom(i), ...build }]),
);
const LIMBS = ["left", "right"].flatMap((side) =>
  ["UpperLeg LowerLeg", "LowerLeg Foot", "UpperArm LowerArm", "LowerArm Hand", "IndexProximal IndexIntermediate"].map(
    (pair) => pair.split(" ").map((bone) => side + bone),
  ),
);

/** Degrees: the most by which a limb that both models have points differently. */
function compareLimbs(a, b, clip) {
  const [ours, theirs] = [a, b].map((model) => traceBones(model, clip));
  const direction = (pose, [from, to]) => pose[to].clone().sub(pose[from]);
  const shared = LIMBS.filter(([bone]) => a.bones[bone] && b.bones[bone]);
  const angles = ours.flatMap((pose, i) => shared.map((it) => direction(pose, it).angleTo(direction(theirs[i], it))));
  expect(angles.length).toBeGreaterThan(50);
  return (Math.max(...angles) * 180) / Math.PI;
}

/** A file with some of the built-in clips as its own, under other names. */
function createLibrary(build, names) {
  const { scene, animations } = createCharacterModel(buildHumanoid(build));
  const clips = Object.entries(names).map(([name, builtIn]) =>
    Object.assign(animations.find((it) => it.name === builtIn).clone(), { name }),
  );
  return { scene, animations: clips };
}

const library = createLibrary(
  { naming: "unreal", droop: 0.7, random: createRandom(7) },
  { Idle: "idle", Jog: "run", Hooray: "cheer" },
);
const owner = createCharacterModel(library, { builtInClips: false });

describe.each(RIGS)("a %s rig, %s", (_, __, build) => {
  const model = createCharacterModel(buildHumanoid(build), { clips: [library] });

  test("points its limbs and fingers as a clip's owner does", () => {
    expect(model.warnings).toEqual([]);
    for (const clip of ["Jog", "Hooray"]) expect(compareLimbs(model, owner, clip)).toBeLessThan(1);
  });

  test("walks ahead on the floor, at the size of a person, in the built-in clip", () => {
    const { duration, speed } = model.motion.table.clips.find(({ name }) => name === "walk");
    const poses = traceBones(model, "walk", 20);
    // From a tenth of the stride to a fifth, the left foot lies flat.
    const travel = poses[4].leftFoot
      .clone()
      .sub(poses[3].leftFoot)
      .multiplyScalar(20 / duration);

    expect(travel.toArray()).toEqual([0, 0, -speed].map((it) => expect.closeTo(it, 1)));
    expect(Math.abs(poses[3].leftFoot.y - 0.08)).toBeLessThan(0.04);
    expect(poses[3].leftFoot.x).toBeGreaterThan(poses[3].rightFoot.x);
    expect(Math.abs(poses[3].head.y - 1.45)).toBeLessThan(0.3);
  });
});

test("feet that hang from controls follow their shins", () => {
  const { scene, bones } = buildHumanoid({ random: createRandom(2) });
  for (const foot of [bones.leftFoot, bones.rightFoot]) scene.attach(foot);
  const model = createCharacterModel({ scene }, { clips: [library] });

  expect(compareLimbs(model, owner, "Jog")).toBeLessThan(1);
  for (const pose of traceBones(model, "Jog")) expect(pose.leftFoot.distanceTo(pose.leftLowerLeg)).toBeCloseTo(0.41, 2);
});

test("very short legs run in bounds that clear the floor", () => {
  const poses = traceBones(createCharacterModel(buildHumanoid({ thigh: 0.14, shin: 0.13 })), "run", 80);
  const heights = poses.map(({ leftToes }) => leftToes.y);
  const floor = Math.min(...heights);

  expect(heights.filter((y) => y < floor + 0.02).length / heights.length).toBeLessThan(0.2);
});

test.each([
  ["a person in inches", { unit: 1 / 0.0254 }, 0.0254],
  ["a person in centimetres", { unit: 100 }, 0.01],
  ["a cartoon in centimetres", { unit: 100, thigh: 0.15, shin: 0.15 }, 0.01],
  ["a giant in metres", { unit: 8 }, 1],
])("the units of %s are guessed", (_, build, scale) => {
  expect(createCharacterModel(buildHumanoid(build)).scale).toBe(scale);
});

test.each([0.15, 0.35, 2.8])("a figure that was left turned by %f, and to one side, plays over its origin", (yaw) => {
  const file = createLibrary({}, { Idle: "idle" });
  const plain = createCharacterModel(file, { clips: { Lent: createLibrary({}, { Bow: "bow" }) } });
  file.scene.rotateY(yaw).position.set(3, 0, -2);
  const model = createCharacterModel(file, { clips: { Lent: createLibrary({}, { Bow: "bow" }) } });

  for (const clip of ["Idle", "Lent", "walk"]) {
    const [[ours], [theirs]] = [model, plain].map((it) => traceBones(it, clip));
    for (const bone of ["leftFoot", "rightHand"]) expect(ours[bone].distanceTo(theirs[bone]), clip).toBeLessThan(0.001);
  }
});

test("an avatar may be given as FBXLoader gives it", () => {
  const fbx = Object.assign(copyModel(library.scene), { animations: library.animations });
  expect(createCharacterModel(fbx).roles).toMatchObject({ run: "Jog", walk: "walk" });
});

test("a model keeps its own clips, and borrows only the roles that it lacks", () => {
  const { roles, animations } = createCharacterModel(library);

  expect(roles).toMatchObject({ ready: "Idle", run: "Jog", walk: "walk", swimMove: "swim", runLeft: null });
  expect(animations.slice(0, 3)).toEqual(library.animations);
  expect(createCharacterModel(library, { roles: { swimMove: null } }).roles.swimMove).toBeNull();
  expect(createCharacterModel(library, { buttons: { greet: "bow" } }).animations).toHaveLength(animations.length + 1);
  expect(owner.animations).toEqual(library.animations);
});

test("a model that walks with its own clips still sits, and braces in a knock-back", () => {
  const { world, hero, view, run } = createPuppet(createCharacterModel(library));
  run(0.1);
  applyImpulse(world, hero, { x: 0, y: 0, z: -6 }, { stunTime: 0.5 });
  run(0.2);
  expect(view.pose.clip.name).toBe("knockBack");
  run(2);
  expect(setMotionCommand(world, hero, "sit")).toBe("ok");
  run(0.5);
  expect(view.pose.clip.name).toBe("sit");
});

test("keys name the clips of files such as FBXLoader gives, whose prefix may differ", () => {
  const { scene, animations } = createLibrary({ unit: 100 }, { "mixamo.com": "cheer" });
  const fbx = Object.assign(scene, { animations: [...animations, new AnimationClip("Take 001", 0, [])] });
  const model = createCharacterModel(buildHumanoid({ naming: "daz" }), { clips: { Hooray: fbx } });

  expect(compareLimbs(model, owner, "Hooray")).toBeLessThan(1);
  expect(model.animations.map(({ name }) => name)).not.toContain("Take 001");
});

test("a BVH plays on the floor and on the spot, wherever in the room it was captured", () => {
  const joint = (name, offset, inner = "End Site\n{\nOFFSET 0 0 5\n}") =>
    `JOINT ${name}\n{\nOFFSET ${offset}\nCHANNELS 3 Zrotation Xrotation Yrotation\n${inner}\n}`;
  const limbs = (make) => [make("Left", 1), make("Right", -1)].join("\n");
  const legs = limbs((side, x) =>
    joint(`${side}UpLeg`, `${4 * x} 0 0`, joint(`${side}Leg`, "0 -17 0", joint(`${side}Foot`, "0 -17 0"))),
  );
  const arms = limbs((side, x) =>
    joint(
      `${side}Arm`,
      `${7 * x} 12 0`,
      joint(`${side}ForeArm`, `${11 * x} 0 0`, joint(`${side}Hand`, `${10 * x} 0 0`)),
    ),
  );
  // The left arm is the eighth joint, and goes from level to straight up.
  const frame = (angle) => `90 37 -200 0 0 0 ${"0 0 0 ".repeat(7)}${angle} 0 0${" 0 0 0".repeat(5)}`;
  const bvh = new BVHLoader().parse(
    `HIERARCHY\nROOT Hips\n{\nOFFSET 0 0 0\nCHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation\n` +
      `${legs}\n${joint("Spine", "0 8 0", arms)}\n}\nMOTION\nFrames: 3\nFrame Time: 0.5\n${[0, 90, 90].map(frame).join("\n")}\n`,
  );
  const pose = traceBones(createCharacterModel(buildHumanoid({ droop: 1 }), { clips: { Reach: bvh } }), "Reach").at(-1);

  expect(pose.leftHand.y - pose.leftUpperArm.y).toBeCloseTo(0.54, 2);
  expect(pose.leftFoot.toArray()).toEqual([0.09, 0.09, 0].map((it) => expect.closeTo(it, 2)));
});

test("a borrowed clip's travel moves the body as far as the borrower's legs would, and not the bones", () => {
  const file = createLibrary({}, { Lunge: "idle" });
  const { tracks, duration } = file.animations[0];
  const hips = tracks.find(({ name }) => name.endsWith("Hips.position"));
  for (const [key, time] of hips.times.entries()) hips.values[3 * key + 2] += (2 * time) / duration;
  const model = createCharacterModel(buildHumanoid({ thigh: 0.215, shin: 0.205 }), { clips: [file] });
  const { world, hero, view, run, locate } = createPuppet(model);
  playAction(world, hero, "Lunge");
  run(duration + 0.5, () => expect(Math.abs(locate(model.bones.hips).z - view.object.position.z)).toBeLessThan(0.1));

  expect(hero.state.position.z).toBeCloseTo(1, 1);
});

describe("one motion for every body", () => {
  const mannequin = createMannequin();
  const stocky = () => buildHumanoid({ thigh: 0.3, shin: 0.28, unit: 100 });

  test.each([
    ["the mannequin's", mannequinMotion, {}],
    ["one measured from a lent file", createMotion(owner.motion.table), { clips: [library], scale: 0.01 }],
    ["another avatar's", createCharacterModel(buildHumanoid({ unit: 1000 })).motion, {}],
  ])("%s is played as it is, with feet that do not slide", (_, motion, options) => {
    const table = structuredClone(motion.table);
    const model = createCharacterModel(stocky(), { motion, ...options });
    const puppet = createPuppet(model);
    puppet.hero.input.move.z = 0.8;
    puppet.run(1);
    const { leftFoot, leftToes, rightFoot, rightToes } = model.bones;

    expect([model.motion === motion, model.scale, motion.table]).toEqual([true, 0.01, table]);
    expect(measureSlide(puppet, [leftFoot, leftToes, rightFoot, rightToes]).ofAll).toBeLessThan(0.1);
  });

  test("another avatar's motion plays the built-in clips, even on a model with its own of the same names", () => {
    const { motion } = createCharacterModel(stocky());
    const model = createCharacterModel(createLibrary({ unit: 1000 }, { walk: "bow", run: "cheer" }), { motion });
    const { hero, view, run } = createPuppet(model);
    hero.input.move.z = 1;
    run(1);

    expect([model.scale, view.pose.clip.name]).toEqual([0.001, "run"]);
    expect(compareLimbs(model, createCharacterModel(buildHumanoid()), "walk")).toBeLessThan(1);
  });

  test("a model's own clips stay in its list, and a table that was saved from it gives its scale", () => {
    expect(createCharacterModel(library, { motion: mannequinMotion }).animations.map(({ name }) => name)).toContain(
      "Jog",
    );
    const { table } = createCharacterModel(stocky(), { scale: 0.013 }).motion;
    expect(createCharacterModel(stocky(), { motion: createMotion(table) }).scale).toBe(0.013);
  });

  test.each([
    ["walkLeft", 0.25, 0],
    ["runRight", -1, 0],
    ["walkBackward", 0, -0.25],
    ["runBackward", 0, -1],
  ])("a body that faces ahead plays %s", (clip, x, z) => {
    const { hero, view, run } = createPuppet(mannequin);
    Object.assign(hero.input.move, { x, z });
    hero.input.face.z = 1;
    run(0.6);
    expect([view.pose.clip.name, view.pose.twist]).toEqual([clip, expect.closeTo(0, 3)]);
  });

  test("it sits when told, and turns by a quarter in two steps", () => {
    const model = createCharacterModel(mannequin, { height: 0.9 });
    const { world, hero, run, locate } = createPuppet(model);
    playAction(world, hero, "turnLeft");
    run(1.5);
    expect(hero.state.yaw).toBeCloseTo(Math.PI / 2, 5);
    expect(locate("rightFoot").z - locate("leftFoot").z).toBeGreaterThan(0.1);
    expect(setMotionCommand(world, hero, "sit")).toBe("ok");
    run(1);
    expect(locate("leftThigh").y - locate("leftShin").y).toBeCloseTo(0, 1);
  });

  test("no built-in clip puts the body under the floor, or jumps between laps", () => {
    const afloat = /swim|fly|fall|jump|ride/;
    for (const { name } of mannequin.animations.filter(({ name }) => !afloat.test(name))) {
      traceBones(mannequin, name, 6, (scene) =>
        expect(new Box3().setFromObject(scene, true).min.y, name).toBeGreaterThan(-0.02),
      );
    }
    for (const name of Object.values(mannequin.roles).filter(
      (it) => it && !/jump|land|mantle|pullUp|vault|slide|dash/i.test(it),
    )) {
      for (const { values, times } of mannequin.animations.find((it) => it.name === name).tracks) {
        const size = values.length / times.length;
        expect([...values.slice(-size)].map(Math.abs), name).toEqual(
          [...values.slice(0, size)].map((it) => expect.closeTo(Math.abs(it), 4)),
        );
      }
    }
  });
});

test.each([
  ["faces -z", -1, -1],
  ["is mirrored", -1, 1],
  ["is mirrored and faces -z", 1, -1],
])("a rig with no toes that %s is turned the way that its shoes point", (_, x, z) => {
  const scene = copyModel(createMannequin().scene);
  for (const side of ["left", "right"]) scene.getObjectByName(`${side}Toes`).position.set(0, 0, 0);
  scene.scale.set(x, 1, z);
  const model = createCharacterModel({ scene }, { bones: { leftToes: null, rightToes: null } });
  const [pose] = traceBones(model, "sit");
  const ahead = new Vector3(0, 0, 1).transformDirection(model.scene.getObjectByName("hips").matrixWorld);

  expect([ahead.z, Math.sign(pose.leftFoot.x), Math.sign(pose.leftFoot.z)]).toEqual([expect.closeTo(1, 3), 1, 1]);
});

describe("bad input", () => {
  const stray = new AnimationClip("Wag", 1, [new QuaternionKeyframeTrack("tail.quaternion", [0], [0, 0, 0, 1])]);
  const armless = () =>
    buildHumanoid({ without: /right(Shoulder|UpperArm|LowerArm|Hand|Thumb|Index|Middle|Ring|Little)/ });

  test.each([
    ["missing bones", armless, {}, /no bone was found for rightUpperArm, rightLowerArm, rightHand.*`bones`/],
    ["missing bones and a shared motion", armless, { motion: mannequinMotion }, /rightUpperArm.*`bones`/],
    ["missing bones and lent clips", armless, { clips: [library] }, /"Idle" does not fit.*rightUpperArm.*`bones`/],
    ["missing bones and a lent motion", armless, { motion: owner.motion, clips: [library] }, /rightUpperArm.*`bones`/],
    [
      "a clip that binds to nothing",
      () => ({ ...buildHumanoid(), animations: [stray] }),
      {},
      /"Wag".*"tail.quaternion".*`clips`/,
    ],
    [
      "a lent file with no clips",
      buildHumanoid,
      { clips: [{ scene: library.scene, animations: [] }] },
      /`clips` option has no clips/,
    ],
    [
      "a lent file whose bones are missing",
      buildHumanoid,
      { clips: [createTail()] },
      /"Wag".*no bone was found for leftUpperLeg/,
    ],
    [
      "a lent file that stands on all fours",
      buildHumanoid,
      { clips: [{ scene: createCrawler(), animations: [stray] }] },
      /"Wag".*own file.*does not stand upright.*beside the file/,
    ],
  ])("a model with %s says so once, and moves", (_, build, options, warning) => {
    const model = createCharacterModel(build(), options);
    const { hero, view, run } = createPuppet(model);
    hero.input.move.z = 1;
    run(0.5);

    expect(model.warnings).toEqual([expect.stringMatching(warning)]);
    expect(console.warn).toHaveBeenCalledOnce();
    expect(view.object.position.z).toBeGreaterThan(1);
  });

  function createCrawler() {
    const { scene, bones } = buildHumanoid();
    bones.spine.rotateX(Math.PI / 2);
    return scene;
  }

  function createTail() {
    return { scene: new Group().add(Object.assign(new Group(), { name: "tail" })), animations: [stray] };
  }

  test.each([
    [{ roles: { run: "sprint" } }, /roles.run: there is no clip "sprint".*"run"/],
    [{ roles: null }, /roles is null/],
    [{ table: null }, /table is null/],
    [{ motion: owner }, /motion must be one such as model.motion/],
    [{ motion: owner.motion }, /`clips`.*no clip "Idle"/],
    [{ clips: [{ ...library, bones: { hips: "Seat" } }] }, /clips\[0\].bones.hips: there is no node "Seat"/],
  ])("a wrong option is refused with its remedy: %#", (options, error) => {
    expect(() => createCharacterModel(buildHumanoid(), options as never)).toThrow(error);
  });

  test("a list of clips with a gap in it is refused", () => {
    const source = { ...buildHumanoid(), animations: [undefined as never] };
    expect(() => createCharacterModel(source)).toThrow(/animations must be a list of AnimationClips/);
  });

  test("a file that was not awaited is refused", () => {
    const load = () => createCharacterModel(buildHumanoid(), { clips: [Promise.resolve(library)] as never });
    expect(load).toThrow(/clips\[0\] must be all that GLTFLoader.*awaited/);
  });
});

test("a clip whose keys begin late on a timeline plays from its first key", () => {
  const late = new AnimationClip("Idle", 3, [
    new VectorKeyframeTrack("mixamorigHips.position", [2, 3], [0, 1, 0, 0, 0, 0]),
  ]);
  const model = createCharacterModel({ ...buildHumanoid(), animations: [late] });

  expect(model.motion.table.clips[0].duration).toBe(1);
  expect(traceBones(model, "Idle", 2)[1].hips.y).toBeCloseTo(0.5, 5);
  expect([...late.tracks[0].times]).toEqual([2, 3]);
});

test.skipIf(!has("shared")).each([
  ["cesium-man.glb", "Skeleton_arm_joint_R__3_"],
  ["gdquest-gdbot.glb", "handR"],
  ["godette.vrm", "handr_Armature"],
  ["fox.glb", undefined],
])("%s takes a clip from another file if it is a humanoid", async (file, hand) => {
  const paths = [file, "clips/viverse-run.glb"].map((it) => sharedPath("assets/characters", it));
  const [avatar, lender] = await Promise.all(paths.map((path) => loadGltf(path)));
  const model = createCharacterModel(avatar, { clips: [lender] });

  expect(model.bones.rightHand).toBe(hand);
  if (hand) expect(compareLimbs(model, createCharacterModel(lender), "Sprint_Loop_Rig")).toBeLessThan(2);
  else expect(model.warnings[0]).toContain("does not stand upright on two legs");
});
