// Takes a mesh's triangles from its shape's frame to the world's.

import { boxToLocal, createPose, mixPoses, type Pose, toWorld } from "../base/pose.ts";
import { type Box, emptyBox, scaleBox, vec3 } from "../base/vector.ts";
import { findInIndex } from "./box-index.ts";
import { findPose, type Mesh } from "./mesh.ts";
import { findMovingMeshes, type Scene } from "./scene.ts";
import { A, appendCorners, C, finishRecord, flipRecord, RECORD, type TriangleList } from "./triangle-list.ts";

const partPose = /* @__PURE__ */ createPose();
const localBox = emptyBox();
const corner = vec3();

/** As `appendCorners`, in the world's frame. `pose` is null only for a mesh that has neither a pose nor a scale. */
export function appendWorldCorners(list: TriangleList, mesh: Mesh, box: Box, pose: Pose | null): void {
  if (pose === null) {
    appendCorners(list, mesh, box);
    return;
  }
  const { scale } = mesh;
  const first = list.end;
  appendCorners(list, mesh, scaleBox(localBox, boxToLocal(localBox, box, pose), scale, -1));
  const { data, end } = list;
  const isMirrored = scale.x * scale.y * scale.z < 0;
  for (let record = first; record < end; record += RECORD) {
    for (let at = record + A; at <= record + C; at += 3) {
      corner.x = data[at] * scale.x;
      corner.y = data[at + 1] * scale.y;
      corner.z = data[at + 2] * scale.z;
      toWorld(corner, corner, pose);
      data[at] = corner.x;
      data[at + 1] = corner.y;
      data[at + 2] = corner.z;
    }
    if (isMirrored) flipRecord(data, record);
  }
}

/** Appends every triangle of a mesh that may touch the box, where the mesh is at the end of the tick. */
export function appendTriangles(list: TriangleList, mesh: Mesh, box: Box, pose: Pose | null = findPose(mesh)): void {
  const first = list.end;
  appendWorldCorners(list, mesh, box, pose);
  for (let at = first; at < list.end; at += RECORD) finishRecord(list.data, at);
}

/** Where a mesh is when it is `progress` of the way, from 0 to 1, through its tick. The next call may overwrite it. */
export function findPoseAt(mesh: Mesh, { progress }: { progress: number }): Pose | null {
  const { motion } = mesh;
  return motion && progress !== 1 ? mixPoses(partPose, motion.from, motion.to, progress) : findPose(mesh);
}

/** Which meshes count, and how far through their tick the moving ones are. */
export interface Gathering {
  layers: number;
  progress: number;
}

/** Appends the triangles of all still meshes that may touch the box. */
export function appendStill(list: TriangleList, { still }: Scene, box: Box, { layers }: Gathering): void {
  for (let i = 0, count = findInIndex(still, box); i < count; i++) {
    if (still.near[i].layers & layers) appendTriangles(list, still.near[i], box);
  }
}

/** The same for moving ones. Call it as `scene.appendMoving`, so that a game where nothing moves does not bundle it. */
export function appendMoving(list: TriangleList, scene: Scene, box: Box, gathering: Gathering): void {
  for (let i = 0, count = findMovingMeshes(scene, box); i < count; i++) {
    const mesh = scene.moving.near[i];
    if (mesh.layers & gathering.layers) appendTriangles(list, mesh, box, findPoseAt(mesh, gathering));
  }
}
