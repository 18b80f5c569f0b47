import { boxToLocal, createPose, mixPoses, toWorld } from "../base/pose.ts";
import { type Box, emptyBox, vec3 } from "../base/vector.ts";
import type { Mesh, MeshMotion } from "./mesh.ts";
import { A, appendCorners, C, finishRecord, RECORD, type TriangleList } from "./triangle-list.ts";

const partPose = createPose();
const localBox = emptyBox();
const corner = vec3();

/** As `appendTriangles`, for a moving mesh that is `progress` of the way, from 0 to 1, through its tick. */
export function appendPosedTriangles(
  list: TriangleList,
  mesh: Mesh,
  box: Box,
  { progress }: { progress: number },
): void {
  const { from, to } = mesh.motion as MeshMotion;
  const pose = progress === 1 ? to : mixPoses(partPose, from, to, progress);
  const first = list.end;
  appendCorners(list, mesh, boxToLocal(localBox, box, pose));
  const { data, end } = list;
  for (let record = first; record < end; record += RECORD) {
    for (let at = record + A; at <= record + C; at += 3) {
      corner.x = data[at];
      corner.y = data[at + 1];
      corner.z = data[at + 2];
      toWorld(corner, corner, pose);
      data[at] = corner.x;
      data[at + 1] = corner.y;
      data[at + 2] = corner.z;
    }
    finishRecord(data, record);
  }
}
