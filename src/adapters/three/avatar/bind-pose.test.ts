import {
  Bone,
  BoxGeometry,
  Float32BufferAttribute,
  Group,
  Skeleton,
  SkinnedMesh,
  Uint16BufferAttribute,
  Vector3,
} from "three";
import { expect, test } from "vitest";
import { estimateBounds, findBindPoseMatrix } from "./bind-pose.ts";
import { measureBounds } from "./scale.ts";

/** A post whose top follows a second bone, in a scene that is moved and scaled after it was bound. */
function createPost(): { scene: Group; mesh: SkinnedMesh; top: Bone } {
  const geometry = new BoxGeometry(1, 2, 1);
  const { position } = geometry.attributes;
  const heights = Array.from({ length: position.count }, (_, vertex) => position.getY(vertex));
  geometry.setAttribute(
    "skinIndex",
    new Uint16BufferAttribute(
      heights.flatMap((y) => [Number(y > 0), 0, 0, 0]),
      4,
    ),
  );
  geometry.setAttribute(
    "skinWeight",
    new Float32BufferAttribute(
      heights.flatMap(() => [1, 0, 0, 0]),
      4,
    ),
  );
  const [mesh, top] = [new SkinnedMesh(geometry), new Bone().translateY(1)];
  const root = new Bone().add(top);
  const scene = new Group().add(mesh.translateX(3), root);
  scene.updateMatrixWorld(true);
  mesh.bind(new Skeleton([root, top]));
  scene.translateZ(5).scale.setScalar(2);
  scene.updateMatrixWorld(true);
  return { scene, mesh, top };
}

test("one matrix puts a skin in its bind pose where three.js does", () => {
  const { mesh } = createPost();
  const skinned = mesh.getVertexPosition(0, new Vector3()).applyMatrix4(mesh.matrixWorld);
  const placed = new Vector3().fromBufferAttribute(mesh.geometry.attributes.position, 0);
  expect(placed.applyMatrix4(findBindPoseMatrix(mesh)).distanceTo(skinned)).toBeCloseTo(0);
});

test.each([0, 4])("the estimated bounds are right with a bone %i m from where it was bound", (lift) => {
  const { scene, top } = createPost();
  top.translateY(lift);
  const [estimate, exact] = [estimateBounds(scene), measureBounds(scene)];
  expect(estimate.min.distanceTo(exact.min) + estimate.max.distanceTo(exact.max)).toBeCloseTo(0);
});
