// On a client it is the host that moves bodies. So the tie runs the other way, and each collider follows its mesh.
import type * as Rapier from "@dimforge/rapier3d-compat";
import { copyPose, createPose, dotQuat, isSamePose, multiplyQuat, type Pose, rotateVec3 } from "../../base/pose.ts";
import { distance, lengthOf, subtractVec3, vec3 } from "../../base/vector.ts";
import type { Mesh } from "../../collision/mesh.ts";
import { poseMesh } from "../../collision/scene.ts";
import { hostChecks } from "../../world/level/hosted.ts";
import type { World } from "../../world/world.ts";
import { driveBody } from "./drive.ts";
import type { Mirror, Mirrors } from "./mirror.ts";
import { isAlive } from "./stepping.ts";

const ROUNDING = 1e-6;

const inverse = createPose();
const from = createPose();
const to = createPose();
const actual = createPose();
const arm = vec3();

/** The mesh that has a mirror's key now. A host may have removed the mirror's own, or put another in its place. */
export function findShownMesh(world: World, { mesh }: Mirror): Mesh | undefined {
  return world.meshes.get(mesh.id);
}

/** Whether a host decides where a collider is. A still one that is as the game made it needs no deciding. */
export function isHosted(world: World, mirror: Mirror): boolean {
  const check = hostChecks.get(world);
  const { mesh } = mirror;
  return check !== undefined && (findShownMesh(world, mirror) !== mesh || (mesh.motion !== null && check(mesh)));
}

/** Where a collider's body must be for the collider to be at `pose`. */
function findBodyPose(out: Pose, collider: Rapier.Collider, pose: Pose): Pose {
  collider.translationWrtParent(inverse.position);
  collider.rotationWrtParent(inverse.rotation);
  inverse.rotation.w *= -1;
  multiplyQuat(out.rotation, pose.rotation, inverse.rotation);
  subtractVec3(out.position, pose.position, rotateVec3(arm, inverse.position, out.rotation));
  return out;
}

/** A body with no collider left would fall for ever. */
export function setPresent(mirror: Mirror, isPresent: boolean): void {
  if (mirror.isAbsent !== isPresent) return;
  const { collider } = mirror;
  const body = collider.parent();
  mirror.isAbsent = !isPresent;
  collider.setEnabled(isPresent);
  if (!body) return;
  const colliders = Array.from({ length: body.numColliders() }, (_, i) => body.collider(i));
  body.setEnabled(isPresent || colliders.some((it) => it.isEnabled()));
}

/** Rapier keeps poses in single precision. */
function isAt(body: Rapier.RigidBody, { position, rotation }: Pose): boolean {
  body.translation(actual.position);
  body.rotation(actual.rotation);
  const isNear = distance(actual.position, position) <= ROUNDING * (1 + lengthOf(position));
  return isNear && Math.abs(dotQuat(actual.rotation, rotation)) >= 1 - ROUNDING;
}

function followMesh(world: World, mirror: Mirror): void {
  const { collider } = mirror;
  const mesh = findShownMesh(world, mirror);
  setPresent(mirror, mesh !== undefined);
  if (!mesh?.motion) return;
  poseMesh(world.scene, mesh);
  const { motion } = mesh;
  const body = collider.parent();
  const isStill = isSamePose(motion.from, motion.to) && isSamePose(mirror.pose, motion.to);
  copyPose(mirror.pose, motion.to);
  if (!body) {
    collider.setTranslation(motion.to.position);
    collider.setRotation(motion.to.rotation);
    return;
  }
  if (isStill && body.isSleeping() && isAt(body, findBodyPose(to, collider, motion.to))) return;
  findBodyPose(from, collider, motion.from);
  driveBody(body, from, findBodyPose(to, collider, motion.to), world.tickRate, !isStill);
  // One that is put back after every step would never fall asleep by itself.
  if (isStill) body.sleep();
}

/** Puts each collider that a host decides on where its mesh is. In a world that is no client's, it does nothing. */
export function followHost({ world, physics, byCollider }: Mirrors): void {
  if (!hostChecks.has(world)) return;
  for (const mirror of byCollider.values())
    if (isHosted(world, mirror) && isAlive(physics, mirror.collider)) followMesh(world, mirror);
  physics.propagateModifiedBodyPositionsToColliders();
}
