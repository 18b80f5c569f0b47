// One mesh as a Rapier collider.

import type * as Rapier from "@dimforge/rapier3d-compat";
import { copyPose, createPose, isSamePose, type Pose, toWorld } from "../../../base/pose.ts";
import type { Vec3 } from "../../../base/vector.ts";
import type { Mesh, MeshMotion } from "../../../collision/mesh.ts";
import { listMeshTriangles } from "../../../collision/mesh-triangles.ts";
import { A, finishRecord, NORMAL, RECORD } from "../../../collision/triangle-list.ts";
import { driveBody } from "../drive.ts";
import { readVertex } from "../shapes.ts";
import { isAlive } from "../stepping.ts";
import { type CoverSource, isTriangleCovered } from "./cover.ts";
import { describeCarrier, describeTrimesh } from "./descriptions.ts";

export interface Copy {
  /** Null if every triangle was left out. */
  readonly collider: Rapier.Collider | null;
  /** For each triangle, 1 if the collider has it. */
  readonly holds: Uint8Array;
  /** What its body was last told, for a moving mesh. */
  readonly driven: Pick<MeshMotion, "from" | "to">;
}

const record = new Float64Array(RECORD);

/** Leaves out the triangles that the game has given Rapier. `sample` is any shape from the game's Rapier. */
export function createCopy(source: CoverSource, mesh: Mesh, sample: Rapier.Shape): Copy {
  const { physics } = source;
  const { positions, indices } = listMeshTriangles(mesh, mesh.motion ? null : mesh.pose);
  const holds = new Uint8Array(indices.length / 3);
  const vertices = new Float32Array(3 * indices.length);
  let length = 0;
  for (let triangle = 0; triangle < holds.length; triangle++) {
    for (let corner = 0; corner < 3; corner++) {
      const point = readVertex(positions, indices[3 * triangle + corner]);
      writePoint(vertices, length + 3 * corner, point);
      writePoint(record, A + 3 * corner, mesh.motion ? toWorld(point, point, mesh.motion.to) : point);
    }
    finishRecord(record, 0);
    if (!hasArea(record, 0) || isTriangleCovered(source, mesh, record, 0)) continue;
    holds[triangle] = 1;
    length += 9;
  }
  const driven = { from: createPose(), to: createPose() };
  if (length === 0) return { collider: null, holds, driven };
  const carrier = mesh.motion ? physics.createRigidBody(describeCarrier()) : undefined;
  const collider = physics.createCollider(describeTrimesh(vertices.subarray(0, length), sample), carrier);
  // Whoever asks for its shape gets a real one, read back from Rapier.
  collider.clearShapeCache();
  return { collider, holds, driven };
}

function writePoint(out: Float32Array | Float64Array, at: number, { x, y, z }: Vec3): void {
  out[at] = x;
  out[at + 1] = y;
  out[at + 2] = z;
}

export function hasArea(data: Float64Array, at: number): boolean {
  return data[at + NORMAL] !== 0 || data[at + NORMAL + 1] !== 0 || data[at + NORMAL + 2] !== 0;
}

/** Removes a copy's collider and its body, unless the game has. What lay on it wakes. */
export function removeCopy(physics: Rapier.World, collider: Rapier.Collider): void {
  const carrier = collider.parent();
  if (carrier?.isValid()) physics.removeRigidBody(carrier);
  else if (isAlive(physics, collider)) physics.removeCollider(collider, true);
}

/** Puts a copy at `to`, going on as it came there in a tick, so that it carries and pushes. */
export function moveCopy({ collider, driven }: Copy, from: Pose, to: Pose, tickRate: number): void {
  const carrier = collider?.parent();
  // With nothing new it is left alone: it runs on, or lets what lies on it sleep.
  if (!carrier || (isSamePose(driven.from, from) && isSamePose(driven.to, to))) return;
  copyPose(driven.from, from);
  copyPose(driven.to, to);
  driveBody(carrier, from, to, tickRate, true);
}
