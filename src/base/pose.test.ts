import { Box3, Matrix4, Quaternion, Vector3 } from "three";
import { expect, test } from "vitest";
import { createRandom } from "../../testing/random.ts";
import { pointNear, randomPose } from "../../testing/soups.ts";
import { boxToLocal, checkPose, copyPose, createPose, mixPoses, normalizeQuat, toLocal, toWorld } from "./pose.ts";
import { distance, emptyBox, vec3 } from "./vector.ts";

const quaternionOf = ({ rotation: { x, y, z, w } }) => new Quaternion(x, y, z, w);
const matrixOf = (pose) => new Matrix4().compose(pose.position, quaternionOf(pose), new Vector3(1, 1, 1));

function forPoses(check) {
  const random = createRandom("poses");
  for (let trial = 0; trial < 300; trial++) check(randomPose(random, pointNear(random, vec3(), 100)), random);
}

test("points move as three.js moves them, and come back", () => {
  forPoses((pose, random) => {
    const point = pointNear(random, vec3(), 10);
    const moved = toWorld(vec3(), point, pose);
    expect(distance(moved, new Vector3().copy(point).applyMatrix4(matrixOf(pose)))).toBeLessThan(1e-12);
    expect(distance(toLocal(moved, moved, pose), point)).toBeLessThan(1e-12);
  });
});

test("a box in a pose's frame is the one around its eight corners", () => {
  forPoses((pose, random) => {
    const box = new Box3().setFromPoints([pointNear(random, vec3(), 10), pointNear(random, vec3(), 10)]);
    const local = boxToLocal(emptyBox(), box, pose);
    box.applyMatrix4(matrixOf(pose).invert());
    expect(distance(local.min, box.min) + distance(local.max, box.max)).toBeLessThan(1e-11);
  });
});

test("halfway between poses is halfway along the shorter turn", () => {
  forPoses((from, random) => {
    const to = randomPose(random, vec3());
    const mixed = mixPoses(createPose(), from, to, 0.5);
    expect(quaternionOf(mixed).angleTo(quaternionOf(from).slerp(quaternionOf(to), 0.5))).toBeLessThan(1e-6);
    expect(distance(mixed.position, new Vector3().lerpVectors(from.position, to.position, 0.5))).toBeLessThan(1e-12);
  });
});

test("normalising a second time changes no bit", () => {
  forPoses((pose) => {
    const copy = copyPose(createPose(), pose);
    normalizeQuat(copy.rotation);
    expect(copy).toEqual(pose);
  });
});

test.each([0, Number.NaN, Infinity, undefined])("a rotation with w = %s alone is refused", (w) => {
  const pose = { position: vec3(), rotation: { x: 0, y: 0, z: 0, w } };
  expect(() => checkPose("lift", pose)).toThrow(`lift.rotation must be a finite quaternion`);
});
