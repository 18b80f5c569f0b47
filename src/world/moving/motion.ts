// What platforms and moved meshes share: their motion record, and the box by which they are found.

import { isSoundVec3, show } from "../../base/check.ts";
import type { OptionTable } from "../../base/options.ts";
import { adoptPose, checkPose, createPose, growByPosedBox, isSoundQuat, type Pose } from "../../base/pose.ts";
import { type Box, boxHolds, distance, emptyBox, growBox, padBox, vec3 } from "../../base/vector.ts";
import { RIDING_RULES } from "../../character/riding/rules.ts";
import { noteBoxChanged } from "../../collision/box-index.ts";
import type { Mesh, MeshMotion } from "../../collision/mesh.ts";
import { findOwnBounds } from "../../collision/placement.ts";
import { appendMoving } from "../../collision/posed.ts";
import type { Scene } from "../../collision/scene.ts";
import { attachMesh } from "../meshes.ts";
import type { World } from "../world.ts";

/** Where a mesh is at the start and at the end of one tick. After a jump, both are where it arrived. */
export type Span = Pick<MeshMotion, "from" | "to" | "tick">;

export type MovingMesh = Mesh & { motion: MeshMotion };

export const NO_TICK = -1;
export const IDENTITY: Pose = createPose();

/** Metres by which a reach outgrows what it must hold, so that it seldom has to change. */
const REACH_MARGIN = 2;
/** Metres by which a reach may be wider than it needs to be, before it is started afresh. */
const MAX_SLACK = 32;

const padded = emptyBox();

export function createSpan(): Span {
  return { from: createPose(), to: createPose(), tick: NO_TICK };
}

/** Metres from a mesh's origin to the farthest corner of its bounds. */
export function findRadius(mesh: Mesh): number {
  const { min, max } = findOwnBounds(mesh);
  const corner = vec3(Math.max(-min.x, max.x), Math.max(-min.y, max.y), Math.max(-min.z, max.z));
  return distance(corner, IDENTITY.position);
}

/** Grows a box to hold a mesh at a pose. */
export function growByPose(box: Box, mesh: Mesh, pose: Pose): void {
  growByPosedBox(box, mesh.motion?.bounds ?? findOwnBounds(mesh), pose);
}

/** Makes sure that a mesh is found by anything within `box`. */
export function extendReach(scene: Scene, mesh: Mesh, box: Box): void {
  const { reach } = mesh;
  if (boxHolds(reach, box)) return;
  padBox(padded, box, REACH_MARGIN);
  growBox(reach, padded.min);
  growBox(reach, padded.max);
  noteBoxChanged(scene.moving, mesh);
}

/** Whether a mesh has travelled so far that its reach is much bigger than `needed`. */
export function isReachSlack({ reach: { min, max } }: Mesh, needed: Box): boolean {
  const { min: low, max: high } = needed;
  const girth = max.x - min.x + max.y - min.y + max.z - min.z;
  return girth > high.x - low.x + high.y - low.y + high.z - low.z + 6 * REACH_MARGIN + MAX_SLACK;
}

/** Makes a mesh a moving one, which starts within `extent` and is posed by `catchUp` when something comes near. */
export function giveMotion(mesh: Mesh, extent: Box, catchUp: (tick: number) => void): MovingMesh {
  padBox(mesh.reach, extent, 0);
  return Object.assign(mesh, {
    motion: {
      ...createSpan(),
      bounds: findOwnBounds(mesh),
      radius: findRadius(mesh),
      extent: extent.min.y < Infinity ? padBox(emptyBox(), extent, 0) : null,
      catchUp,
      appendMoving,
    },
  });
}

/** Adds a mesh that may be a moving one. */
export function insertMesh(world: World, mesh: Mesh): void {
  if (mesh.motion) world.riding = RIDING_RULES;
  attachMesh(world, mesh);
}

/** `mergePose` checks the values. */
export const POSE: OptionTable<Pose> = {
  position: { aka: "pos|x|translation|location|origin" },
  rotation: {
    aka: "rot|quat|quaternion|orientation|euler|eulerAngles|yaw",
    hint: "It is a quaternion { x, y, z, w }.",
  },
};

/** Writes the parts of a pose that are given over `out`, and checks the result. */
export function mergePose(name: string, out: Pose, changes: Partial<Pose>): Pose {
  const given = { position: changes.position ?? out.position, rotation: changes.rotation ?? out.rotation };
  const { x, y, z } = given.position;
  const isNumeric = typeof x === "number" && typeof y === "number" && typeof z === "number";
  if (!isNumeric || !isSoundVec3(given.position) || !isSoundQuat(given.rotation)) checkPose(name, given);
  return adoptPose(out, given);
}

export function nameMesh({ key, id, name }: Pick<Mesh, "key" | "id" | "name">): string {
  return show(name || key || id);
}

export function checkMeshInScene(caller: string, scene: Scene, mesh: Mesh): void {
  if (mesh && scene.byId.get(mesh.id) === mesh) return;
  throw new RangeError(`${caller}: that mesh (key ${show(mesh?.key)}) is not in this world. Was it removed?`);
}
