import { isSamePose, toLocal, toWorld } from "../../base/pose.ts";
import { subtractVec3, type Vec3, vec3, zeroVec3 } from "../../base/vector.ts";
import type { Mesh } from "../../collision/mesh.ts";
import { poseMesh } from "../../collision/scene.ts";
import type { Character } from "../character.ts";
import { isCarried } from "../phases/carrier.ts";
import type { Wall } from "../solver/resolve.ts";
import type { Stage } from "../stage.ts";
import { createPoses, findPoses } from "./poses.ts";

const poses = createPoses();
const earlier = vec3();
const retreat = vec3();

/** Adds the velocity that a mesh has in this tick at a point. Both are in the scene's `frame`. */
export function addMeshVelocity(out: Vec3, stage: Stage, mesh: Mesh, point: Vec3): void {
  poseMesh(stage.scene, mesh);
  const { motion } = mesh;
  if (!motion || isSamePose(motion.from, motion.to)) return;
  const { from, to } = findPoses(poses, stage.scene, motion);
  toWorld(earlier, toLocal(earlier, point, to), from);
  out.x += (point.x - earlier.x) * stage.tickRate;
  out.y += (point.y - earlier.y) * stage.tickRate;
  out.z += (point.z - earlier.z) * stage.tickRate;
}

/** Without this, touching the front wall of a moving cabin would stop a body dead in the world. */
export function allowRetreat(stage: Stage, { state }: Character, wall: Wall, plane: { offset: number }): void {
  const mesh = stage.scene.byId.get(wall.mesh);
  if (!mesh?.motion) return;
  const { normal } = wall;
  zeroVec3(retreat);
  if (isCarried(state)) subtractVec3(retreat, retreat, state.groundVelocity);
  addMeshVelocity(retreat, stage, mesh, wall.point);
  plane.offset = Math.min(0, retreat.x * normal.x + retreat.y * normal.y + retreat.z * normal.z);
}
