// Takes a mesh's triangles from its shape's frame to the world's.

import { boxToLocal, createPose, mixPoses, type Pose, rotateVec3, toWorld } from "../base/pose.ts";
import { type Box, emptyBox, readVec3, scaleBox, vec3, writeVec3 } from "../base/vector.ts";
import { findInIndex } from "./box-index.ts";
import { findPose, type Mesh } from "./mesh.ts";
import { findMovingMeshes, type Scene, toWorldBox } from "./scene.ts";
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
      writeVec3(data, at, toWorld(corner, corner, pose));
    }
    if (isMirrored) flipRecord(data, record);
  }
}

/** Appends every triangle of a mesh that may touch a box in the world. With a `frame`, they are turned into that. */
export function appendTriangles(
  list: TriangleList,
  mesh: Mesh,
  box: Box,
  pose: Pose | null = findPose(mesh),
  frame: Pose | null = null,
): void {
  const first = list.end;
  appendWorldCorners(list, mesh, box, pose);
  const { data, end } = list;
  for (let record = first; record < end; record += RECORD) {
    for (let at = record + A; frame !== null && at <= record + C; at += 3) {
      writeVec3(data, at, rotateVec3(corner, readVec3(corner, data, at), frame.rotation, -1));
    }
    finishRecord(data, record);
  }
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

/** Appends the triangles of all still meshes that may touch the box. Both are in the scene's `frame`. */
export function appendStill(list: TriangleList, scene: Scene, box: Box, { layers }: Gathering): void {
  const around = toWorldBox(scene, box);
  for (let i = 0, count = findInIndex(scene.still, around); i < count; i++) {
    const mesh = scene.still.near[i];
    if (mesh.layers & layers) appendTriangles(list, mesh, around, mesh.pose, scene.frame);
  }
}

/** The same for moving ones. Call it as `scene.appendMoving`, so that a game where nothing moves does not bundle it. */
export function appendMoving(list: TriangleList, scene: Scene, box: Box, gathering: Gathering): void {
  const around = toWorldBox(scene, box);
  for (let i = 0, count = findMovingMeshes(scene, around); i < count; i++) {
    const mesh = scene.moving.near[i];
    if (mesh.layers & gathering.layers) appendTriangles(list, mesh, around, findPoseAt(mesh, gathering), scene.frame);
  }
}
