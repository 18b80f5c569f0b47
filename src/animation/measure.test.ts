import { expect, test } from "vitest";
import { getTimeAtPhase, measureClips, sampleRoot } from "./index.ts";

const TIMES = Array.from({ length: 41 }, (_, key) => key / 40);
const track = (node, placeAt) => ({ node, path: "translation", times: TIMES, values: TIMES.flatMap(placeAt) });

/** In centimetres: planted for the first half of a lap while the ground passes at 120 a second, then swung forward. */
function footAt(laps) {
  const phase = laps % 1;
  const swing = 2 * phase - 1;
  return swing < 0 ? [0, -90, 30 - 120 * phase] : [0, -90 + 60 * swing * (1 - swing), 60 * swing - 30];
}

function createRig(left = "mixamorig:LeftFoot", right = "mixamorig:RightFoot") {
  const feet = [track(2, (time) => footAt(time + 0.75)), track(3, (time) => footAt(time + 0.25))];
  return {
    nodes: [
      { name: "Armature", parent: -1 },
      { name: "mixamorig:Hips", parent: 0, translation: [0, 100, 0] },
      { name: left, parent: 1, translation: [0, -90, 0] },
      { name: right, parent: 1, translation: [0, -90, 0] },
    ],
    animations: [
      { name: "Walk", tracks: feet },
      { name: "Walk", tracks: [...feet, track(1, (time) => [0, 100, 120 * time])] },
      { name: "Idle", duration: 2, tracks: [] },
    ],
  };
}

test("a walk has one speed and the same footsteps, whether or not its hips travel", () => {
  const { clips, root, warnings } = measureClips(createRig(), { scale: 0.01 });
  expect([clips.map(({ name }) => name), root, warnings]).toEqual([["Walk", "Walk 2", "Idle"], "mixamorig:Hips", []]);
  for (const clip of clips.slice(0, 2)) {
    expect(clip).toMatchObject({ speed: expect.closeTo(1.2), heading: expect.closeTo(0) });
    expect(clip.markers).toEqual([
      { name: "leftFootstep", time: expect.closeTo(0.25) },
      { name: "rightFootstep", time: expect.closeTo(0.75) },
    ]);
  }
  expect(clips.map((clip) => sampleRoot(clip, 0.5).z)).toEqual([0, 0.6, 0]);
  expect(clips[2]).toEqual({ name: "Idle", duration: 2 });
  expect(getTimeAtPhase(clips[0], 0.9)).toBeCloseTo(0.15);
});

test.each([
  ["foot.l", "foot.r"],
  ["footl", "footr"],
  ["DEF-footL", "DEF-footR"],
  ["Bip01 L Foot", "Bip01 R Foot"],
  ["mixamorigLeftFoot", "mixamorigRightFoot"],
  ["J_Bip_L_Foot", "J_Bip_R_Foot"],
  ["LFoot", "RFoot"],
])("%s and %s are feet", (...names) => {
  expect(measureClips(createRig(...names)).feet).toEqual(names);
});

test("feet with other names give one warning, until they are named", () => {
  const rig = createRig("pied g", "pied d");
  expect(measureClips(rig).warnings).toEqual([expect.stringContaining("`feet` option")]);
  expect(measureClips(rig, { feet: ["pied g", "pied d"] }).clips[0].speed).toBeCloseTo(120);
  expect(() => measureClips(rig, { feet: ["pied", "pied d"] })).toThrow(/no node "pied".*"pied g"/);
});

test("a root on the floor turns the body, and cubic keys follow their tangents", () => {
  const half = Math.SQRT1_2;
  const tracks = [
    { node: 0, path: "rotation", times: [0, 1], values: [0, 0, 0, 1, 0, -half, 0, -half] },
    {
      node: 0,
      path: "translation",
      times: [0, 1],
      interpolation: "CUBICSPLINE",
      values: [0, 0, 0, 0, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0, 2, 0, 0, 0],
    },
  ];
  const [clip] = measureClips({ nodes: [{ name: "root", parent: -1 }], animations: [{ name: "Turn", tracks }] }).clips;
  expect(sampleRoot(clip, 0.5)).toMatchObject({ z: expect.closeTo(1.5), yaw: expect.closeTo(Math.PI / 4) });
});

test("a faulty rig is refused", () => {
  expect(() => measureClips({ nodes: [{ name: "loop", parent: 0 }], animations: [] })).toThrow("parents before");
  const rig = createRig();
  rig.animations[0].tracks[0].values.pop();
  expect(() => measureClips(rig)).toThrow('clip "Walk": a translation track has 122 values for 41 keys');
});

test("a loaded glTF given as a rig is pointed to the calls that take one", () => {
  expect(() => measureClips({ scene: {}, animations: [] } as never)).toThrow(/expected a rig.*createCharacterModel/);
});
