import { Quaternion } from "three";
import { expect, test } from "vitest";
import { MIN_SINE, slerp } from "./slerp.ts";
import { createTrack, normalizeRotations, sampleTracks } from "./tracks.ts";

function sample(tracks, time, straightSine = MIN_SINE) {
  const pose = new Float64Array(Math.max(...tracks.map(({ at, width }) => at + width)));
  sampleTracks(pose, tracks, { time }, { straightSine, isSteady: straightSine === MIN_SINE });
  normalizeRotations(pose, tracks);
  return [...pose];
}

const near = (numbers, digits = 9) => numbers.map((it) => expect.closeTo(it, digits));
const turn = (radians) => new Quaternion().setFromAxisAngle({ x: 0.6, y: 0, z: 0.8 } as never, radians);
const turning = (...keys) => [createTrack({ times: [0, 1], values: keys.flatMap((it) => it.toArray()) }, 0, true)];

test("tracks hold their ends, jump at a repeated time, and each write their own place", () => {
  const times = [1, 2, 2, 4];
  const tracks = [
    createTrack({ times, values: [0, 10, 20, 40] }, 0, false),
    createTrack({ times, values: [0, 10, 20, 40], interpolation: "STEP" }, 1, false),
    createTrack({ times: [3], values: [7, 8] }, 2, false),
  ];
  expect([0, 1.5, 2, 3, 9].map((time) => sample(tracks, time))).toEqual([
    [0, 0, 7, 8],
    [5, 0, 7, 8],
    [20, 20, 7, 8],
    [30, 20, 7, 8],
    [40, 40, 7, 8],
  ]);
});

test("a cubic track follows the polynomial that its tangents come from", () => {
  const keys = [1, 3].flatMap((time) => [3 * time * time, time ** 3, 3 * time * time]);
  const tracks = [createTrack({ times: [1, 3], values: keys, interpolation: "CUBICSPLINE" }, 0, false)];
  expect([0, 1.5, 2.25, 4].flatMap((time) => sample(tracks, time))).toEqual(near([1, 1.5 ** 3, 2.25 ** 3, 27]));
});

test.each([0, 1e-7, 0.1, 3, 4, 6])("a turn of %f radians is made evenly, the shorter way round", (radians) => {
  const [from, to] = [turn(0.5), turn(0.5 + radians)];
  const expected = near(turn(0.5 + 0.25 * (radians > Math.PI ? radians - 2 * Math.PI : radians)).toArray());
  expect(sample(turning(from, to), 0.25)).toEqual(expected);
  expect(Object.values(slerp({ x: 0, y: 0, z: 0, w: 1 }, from, to, 0.25))).toEqual(expected);
});

test("a straight blend of near keys is all but even", () => {
  expect(sample(turning(turn(0), turn(0.2)), 0.25, 0.1)).toEqual(near(turn(0.05).toArray(), 4));
});

test("four numbers that are not a rotation are blended one by one", () => {
  expect(sample([createTrack({ times: [0, 1], values: [1, 0, 0, 0, -1, 2, 0, 0] }, 0, false)], 0.5)).toEqual([
    0, 1, 0, 0,
  ]);
});
