import * as three from "three";
import { expect, test } from "vitest";
import { createSampler, samplePose } from "../../../pose/sample.ts";
import { bindTracks } from "./tracks.ts";

const TIMES = [0.1, 0.5, 0.6, 1.5];
const PLACES = [0, 0, 0, 1, 2, 0, 1, 2.2, 0.1, -1, 0, 1];
const TURNS = [0, 2, 2.1, 5].flatMap((yaw) => new three.Quaternion().setFromEuler(new three.Euler(0.3, yaw)).toArray());

test.each([
  ["linear", new three.VectorKeyframeTrack(".position", TIMES, PLACES)],
  ["stepped", new three.VectorKeyframeTrack(".position", TIMES, PLACES, three.InterpolateDiscrete)],
  ["smooth", new three.VectorKeyframeTrack(".position", TIMES, PLACES, three.InterpolateSmooth)],
  ["rotation", new three.QuaternionKeyframeTrack(".quaternion", TIMES, TURNS)],
  ["morph", new three.NumberKeyframeTrack(".morphTargetInfluences", TIMES, TURNS)],
])("a %s track is sampled as three.js samples it", (_, track) => {
  const mesh = Object.assign(new three.Mesh(), { morphTargetInfluences: [0, 0, 0, 0] });
  const tracks = bindTracks(mesh, [new three.AnimationClip("clip", 2, [track])]);
  const interpolant = (track as unknown as { createInterpolant(): three.Interpolant }).createInterpolant();
  const [{ at, size }] = tracks.channels;
  const pose = new Float32Array(at + size);
  const sampler = createSampler(pose, tracks.bindClip(0));
  for (let time = 0; time < 2; time += 0.037) {
    samplePose(pose, sampler, { time });
    expect([...pose.slice(at)]).toEqual([...interpolant.evaluate(time)].map((it) => expect.closeTo(it, 2)));
  }
});
