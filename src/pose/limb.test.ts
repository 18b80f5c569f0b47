import { expect, test } from "vitest";
import { createRandom } from "../../testing/random.ts";
import { distance, vec3 } from "../base/vector.ts";
import { createLimb, solveLimb } from "./limb.ts";
import { createPosture, locateJoint, placeJoints, vectorToModel } from "./skeleton.ts";
import { quat } from "./turns.ts";

const ALL = Int32Array.of(0, 1, 2, 3);
const joint = (y, z, scale = [1, 1, 1]) => [0, y, z, 0, 0, 0, 1, ...scale];

/** A leg of 0.9 m that hangs from y = 1. */
const LEGS = {
  plain: { parents: [-1, 0, 1, 2], rest: [joint(1, 0), joint(0, 0), joint(-0.5, 0), joint(-0.4, 0)], scale: 1 },
  "mirrored, in centimetres": {
    parents: [-1, 0, 1, 2],
    rest: [joint(100, 0, [-1, 1, 1]), joint(0, 0), joint(-50, 0), joint(-40, 0)],
    scale: 0.01,
  },
  "with its foot on a control": {
    parents: [-1, 0, 1, 0],
    rest: [joint(1, 0), joint(0, 0), joint(-0.5, 0), joint(-0.9, 0)],
    scale: 1,
  },
};

test.each(Object.keys(LEGS))("a leg, %s, reaches for any goal with its knee ahead and its foot level", (name) => {
  const { parents, rest, scale } = LEGS[name];
  const random = createRandom(3);
  for (let trial = 0; trial < 200; trial++) {
    const posture = createPosture({ parents: Int32Array.from(parents), rest: Float32Array.from(rest.flat()), scale });
    const position = vec3(random(-0.3, 0.3), random(-0.2, 0.7), random(-0.5, 0.5));
    solveLimb(posture, createLimb(posture, [1, 2, 3], vec3(0, 0, -1)), { position, turn: quat(), swivel: 0 });
    placeJoints(posture, ALL);
    const [hip, knee, ankle] = [1, 2, 3].map((index) => locateJoint(vec3(), posture, index));

    expect(distance(ankle, position)).toBeLessThan(Math.max(0, distance(hip, position) - 0.875) + 1e-4);
    expect([distance(hip, knee), distance(knee, ankle)]).toEqual([expect.closeTo(0.5, 4), expect.closeTo(0.4, 4)]);
    expect(knee.z * (1 - ankle.y)).toBeGreaterThan(ankle.z * (1 - knee.y) - 1e-6);
    expect(vectorToModel(vec3(), posture, 3, vec3(0, 1 / scale, 0)).y).toBeCloseTo(1, 4);
  }
});

test("a short thigh that folds tight does not swing its knee out to the side", () => {
  const rest = Float32Array.from([joint(1, 0), joint(0, 0), joint(-0.15, 0), joint(-0.3, 0)].flat());
  for (let radians = 0; radians < 1.5; radians += 0.05) {
    const posture = createPosture({ parents: Int32Array.of(-1, 0, 1, 2), rest, scale: 1 });
    const position = vec3(0.01, 1 - 0.16 * Math.cos(radians), 0.16 * Math.sin(radians));
    solveLimb(posture, createLimb(posture, [1, 2, 3], vec3(0, 0, -1)), { position, turn: quat(), swivel: 0 });
    placeJoints(posture, ALL);

    expect(Math.abs(locateJoint(vec3(), posture, 2).x)).toBeLessThan(0.02);
  }
});
