// Takes a mesh's triangles from its shape's frame to the world's.

import { boxToLocal, createPose, mixPoses, type Pose, toWorld } from "../base/pose.ts";
import { type Box, emptyBox, scaleBox, vec3, writeVec3 } from "../base/vector.ts";
import { findInIndex } from "./box-index.ts";
import { findPose, type Mesh } from "./mesh.ts";
import { findMovingMeshes, type Scene, toWorldBox } from "./scene.ts";
import { toShaft } from "./shaft.ts";
import { A, appendCorners, C, finishRecords, flipRecord, RECORD, type TriangleList } from "./triangle-list.ts";
import { appendTurned } from "./turned.ts";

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

/** Completes the records whose corners in the world start at `first`, in the scene's `frame`, which `box` is in too. */
function finishInFrame(list: TriangleList, first: number, { frame }: Scene, box: Box): void {
  if (frame !== null) appendTurned(list, list, first, frame.rotation, box);
  finishRecords(list, first);
}

/** Appends every triangle of a mesh that may touch the box, where the mesh is at the end of the tick. */
export function appendTriangles(list: TriangleList, mesh: Mesh, box: Box, pose: Pose | null = findPose(mesh)): void {
  const first = list.end;
  appendWorldCorners(list, mesh, box, pose);
  finishRecords(list, first);
}

/** The same, with the box and the triangles in the scene's `frame`. */
export function appendInFrame(
  list: TriangleList,
  scene: Scene,
  mesh: Mesh,
  box: Box,
  pose: Pose | null = findPose(mesh),
): void {
  const first = list.end;
  appendWorldCorners(list, mesh, toWorldBox(scene, box), pose);
  finishInFrame(list, first, scene, box);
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

/** Appends the corners in the world of all still meshes' triangles that may touch a box there. */
export function appendStillCorners(list: TriangleList, { still }: Scene, box: Box, { layers }: Gathering): void {
  for (let i = 0, count = findInIndex(still, box); i < count; i++) {
    const mesh = still.near[i];
    if (mesh.layers & layers) appendWorldCorners(list, mesh, box, mesh.pose);
  }
}

/** Appends the triangles of all still meshes that may touch the box. Both are in the scene's `frame`. */
export function appendStill(list: TriangleList, scene: Scene, box: Box, gathering: Gathering): void {
  const first = list.end;
  appendStillCorners(list, scene, scene.frame ? toShaft(box, scene.frame) : box, gathering);
  finishInFrame(list, first, scene, box);
}

/** The same for moving ones. Call it as `scene.appendMoving`, so that a game where nothing moves does not bundle it. */
export function appendMoving(list: TriangleList, scene: Scene, box: Box, gathering: Gathering): void {
  for (let i = 0, count = findMovingMeshes(scene, toWorldBox(scene, box)); i < count; i++) {
    const mesh = scene.moving.near[i];
    if (mesh.layers & gathering.layers) appendInFrame(list, scene, mesh, box, findPoseAt(mesh, gathering));
  }
}
