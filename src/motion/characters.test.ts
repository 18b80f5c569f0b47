// Characters made by others, from file to movement with no configuration.
import {
  AnimationClip,
  AnimationMixer,
  InterpolateDiscrete,
  Object3D,
  QuaternionKeyframeTrack,
  Vector3,
  VectorKeyframeTrack,
} from "three";
import { describe, expect, test } from "vitest";
import { createActor } from "../../testing/motion.ts";
import { has, sharedPath } from "../../testing/needs.ts";
import { floor, wall } from "../../testing/shapes.ts";
import { guessMotionTable, measureClips } from "../animation/index.ts";
import { configureCharacter } from "../index.ts";
import { readRig } from "../level/clips/gltf.ts";
import { loadClips } from "../level/index.ts";
import { openSource } from "../level/source.ts";
import { getMotionPose, playAction } from "./index.ts";

const FILES = {
  mannequin: "quaternius-ual/AnimationLibrary_Godot_Standard.gltf",
  knight: "kaykit-knight.glb",
  toy: "kenney-platformer/character.glb",
};
const pathOf = (name) => sharedPath("assets/characters", FILES[name]);
const tables = {};
const loadTable = (name) => (tables[name] ??= loadClips(pathOf(name)).then(guessMotionTable));

/** Poses the bones with three.js, so that the measuring is not its own judge. */
async function loadSkeleton(name) {
  const { bytes, readSibling } = await openSource(pathOf(name), {});
  const { nodes, animations } = await readRig(bytes, FILES[name].endsWith("glb"), readSibling);
  const model = new Object3D();
  const bones = [];
  for (const { parent, translation = [0, 0, 0], rotation = [0, 0, 0, 1], scale = [1, 1, 1] } of nodes) {
    const bone = new Object3D();
    bone.position.fromArray(translation);
    bone.quaternion.fromArray(rotation);
    bone.scale.fromArray(scale);
    (bones[parent] ?? model).add(bone);
    bones.push(bone);
  }
  const toTrack = ({ node, path, times, values, interpolation }) => {
    const Track = path === "rotation" ? QuaternionKeyframeTrack : VectorKeyframeTrack;
    const property = { translation: "position", rotation: "quaternion", scale: "scale" }[path];
    return new Track(
      `${bones[node].uuid}.${property}`,
      times,
      values,
      interpolation === "STEP" ? InterpolateDiscrete : undefined,
    );
  };
  const mixer = new AnimationMixer(model);
  const play = (clip) =>
    mixer.clipAction(new AnimationClip(clip, -1, animations.find((it) => it.name === clip).tracks.map(toTrack))).play();
  const soles = bones.filter((_, i) => /^(DEF-)?(foot|toes?)\.[lr]$/i.test(nodes[i].name));
  return { model, mixer, play, soles };
}

describe.skipIf(!has("shared"))("shared characters", { timeout: 20_000 }, () => {
  test.each([
    ["mannequin", ["Idle_Loop", "Walk_Loop", "Jog_Fwd_Loop", "Jump_Start", "Jump_Loop", "Jump_Land", "Idle_Loop"]],
    ["knight", ["Idle", "Walking_A", "Running_A", "Jump_Start", "Jump_Idle", "Jump_Land", "Idle"]],
    ["toy", ["idle", "walk", "jump", "idle"]],
  ])("the %s idles, walks, runs, jumps and lands", async (name, expected) => {
    const table = await loadTable(name);
    const { world, character, events, run } = createActor({ table, speed: 5 });
    const shown = [];
    for (const [z, jump, ticks] of [
      [0, false, 10],
      [0.2, false, 90],
      [1, false, 60],
      [0, true, 1],
      [0, false, 130],
    ]) {
      character.input.move.z = z;
      character.input.jump = jump;
      if (!jump && z === 0) character.state.velocity.z = 0;
      for (let tick = 0; tick < ticks; tick++) {
        run(1);
        shown.push(getMotionPose(world, character).clip.name);
      }
    }
    expect(shown.filter((clip, i) => clip !== shown[i - 1])).toEqual(expected);
    expect(events.filter(({ type }) => type === "marker").length).toBeGreaterThan(2);
    expect(table.warnings).toEqual([]);
  });

  test.each([
    ["mannequin", 1.4],
    ["mannequin", 5],
    ["knight", 1.4],
    ["knight", 5],
  ])("a planted foot of the %s hardly slides at %d m/s", async (name, speed) => {
    const { model, mixer, play, soles } = await loadSkeleton(name);
    const { world, character, run } = createActor({ table: await loadTable(name), speed });
    character.input.move.z = 1;
    run(60);
    play(getMotionPose(world, character).clip.name);
    const frames = Array.from({ length: 300 }, () => {
      run(1);
      model.position.copy(character.state.position);
      mixer.setTime(getMotionPose(world, character).time);
      return soles.map((bone) => bone.getWorldPosition(new Vector3()));
    });
    const lowest = soles.map((_, sole) => Math.min(...frames.map((places) => places[sole].y)));
    let slide = 0;
    let planted = 0;
    for (let i = 1; i < frames.length; i++) {
      const height = (sole) => Math.max(frames[i - 1][sole].y, frames[i][sole].y) - lowest[sole];
      const sole = [0, 1, 2, 3].reduce((best, it) => (height(it) < height(best) ? it : best));
      if (height(sole) > 0.02) continue;
      slide += Math.hypot(frames[i][sole].x - frames[i - 1][sole].x, frames[i][sole].z - frames[i - 1][sole].z);
      planted++;
    }
    expect(planted).toBeGreaterThan(30);
    expect(slide / (5 * speed)).toBeLessThan(0.1);
  });

  test.each([
    [50, 4.99],
    [3, 2.65],
  ])("with a wall at %i m, Roll_RM travels %d m", async (z, travel) => {
    const level = [
      ...floor(),
      ...wall([
        [-9, z],
        [9, z],
      ]),
    ];
    const { world, character, events, run } = createActor({ table: await loadTable("mannequin"), level });
    expect(playAction(world, character, "Roll_RM")).toBe("ok");
    run(150);
    expect(character.state.position.z).toBeCloseTo(travel, 2);
    expect(events.at(-1)).toMatchObject({ type: "actionDone", name: "Roll_RM" });
  });

  test("the knight strafes with its own clips", async () => {
    const { world, character, run } = createActor({ table: await loadTable("knight") });
    character.input.face.z = 1;
    const shown = [
      [1, 0, 4],
      [-1, 0, 4],
      [0, -1, 1],
    ].map(([x, z, speed]) => {
      configureCharacter(world, character, { speed });
      Object.assign(character.input.move, { x, z });
      run(60);
      return getMotionPose(world, character).clip.name;
    });
    expect(shown).toEqual(["Running_Strafe_Left", "Running_Strafe_Right", "Walking_Backwards"]);
  });
});

test("a character with no clips still moves, with one warning", () => {
  const table = guessMotionTable(measureClips({ nodes: [], animations: [] }));
  const { world, character, events, run } = createActor({ table });
  character.input.move.z = 1;
  character.input.jump = true;
  run(60);
  expect(character.state.position.z).toBeGreaterThan(3);
  expect([getMotionPose(world, character).clip, table.warnings.length]).toEqual([null, 1]);
  expect(events.map(({ type }) => type)).not.toContain("motionRefused");
});
