// What moving meshes do to a body: they carry it, turn it, push it aside, or crush it.
import { createContact, findDeepest } from "../collision/closest.ts";
import type { Mesh, MeshMotion } from "../collision/mesh.ts";
import { focus, forgetFocus } from "../collision/nearby.ts";
import { findMovingMeshes, poseMesh } from "../collision/scene.ts";
import { boxToLocal, createPose, isSamePose, mixPoses, rotateVec3, toLocal, toWorld } from "../math/pose.ts";
import { atan2, wrapAngle } from "../math/trig.ts";
import {
  addVec3,
  boxesTouch,
  copyVec3,
  distance,
  dot,
  emptyBox,
  padBox,
  subtractVec3,
  type Vec3,
  vec3,
  zeroVec3,
} from "../math/vector.ts";
import { body, isGrounded, resolve } from "./body.ts";
import type { Character } from "./character.ts";
import { pushOut, pushWalls } from "./escape.ts";
import { addMeshVelocity, findGroundMesh } from "./ground.ts";
import { extendPath } from "./resolve.ts";
import { MAX_SPEED } from "./settings.ts";
import { emitEvent, type Stage } from "./stage.ts";

const FORWARD = vec3(0, 0, 1);

/** The result of `rideMeshes`. */
export const ride = {
  isPushed: false,
  /** The mesh that left the body no room, if any. */
  crusher: null as Mesh | null,
};

const box = emptyBox();
const paddedBox = emptyBox();
const localBox = emptyBox();
const contact = createContact();
const partPose = createPose();
const local = vec3();
const carriedTo = vec3();
const carriedFrom = vec3();
const before = vec3();
const probe = vec3();
const relative = vec3();

/** How far the part of a mesh at the body's height `y` moves in this tick. */
function measureTravel({ from, to }: MeshMotion, y: number): number {
  probe.x = (box.min.x + box.max.x) / 2;
  probe.y = y;
  probe.z = (box.min.z + box.max.z) / 2;
  const ahead = distance(toWorld(local, toLocal(local, probe, from), to), probe);
  return Math.max(ahead, distance(toWorld(local, toLocal(local, probe, to), from), probe));
}

/** The farthest that any mesh near the character moves in this tick, in metres, or -1 if none is near. */
export function findNearbyTravel({ scene }: Stage, { state, settings }: Character): number {
  const { position } = state;
  copyVec3(box.min, position);
  copyVec3(box.max, position).y += state.height;
  padBox(box, box, 1.5 * settings.radius);
  let farthest = -1;
  for (let i = 0, count = findMovingMeshes(scene, box); i < count; i++) {
    const { motion, shape, layers } = scene.moving.near[i];
    if (!motion || !(layers & settings.collidesWith)) continue;
    const isStill = isSamePose(motion.from, motion.to);
    const travel = isStill ? 0 : Math.max(measureTravel(motion, box.min.y), measureTravel(motion, box.max.y));
    boxToLocal(localBox, padBox(paddedBox, box, 2 * travel), motion.to);
    if (boxesTouch(localBox, shape.bounds)) farthest = Math.max(farthest, travel);
  }
  return farthest;
}

/** Turns a rider by as much as its mesh turns about the vertical in this tick. */
export function turnWithMesh({ state }: Character, { from, to }: MeshMotion): void {
  const a = from.rotation;
  const b = to.rotation;
  if (a.x === b.x && a.y === b.y && a.z === b.z && a.w === b.w) return;
  rotateVec3(probe, rotateVec3(probe, FORWARD, a, -1), b);
  state.yaw = wrapAngle(state.yaw + atan2(probe.x, probe.z));
}

/** A floor that rises into a body in the air has been landed on. */
function landOnRisingFloor(stage: Stage, { state }: Character): void {
  for (let i = 0; i < pushWalls.count; i++) {
    const { normal, mesh: id, triangle } = pushWalls.items[i];
    const mesh = stage.scene.byId.get(id);
    if (!mesh?.motion || normal.y < body.walkableY) continue;
    zeroVec3(relative);
    addMeshVelocity(relative, stage, mesh, body.centre);
    if (dot(subtractVec3(relative, state.velocity, relative), normal) > 0) continue;
    const { ground } = resolve;
    ground.hasPlane = true;
    copyVec3(ground.normal, normal);
    ground.contactDrop = normal.y * body.radius;
    ground.onEdge = true;
    ground.mesh = id;
    ground.triangle = triangle;
  }
}

function findCrusher({ scene }: Stage): Mesh | null {
  for (let i = 0; i < pushWalls.count; i++) {
    const mesh = scene.byId.get(pushWalls.items[i].mesh);
    if (mesh?.motion) return mesh;
  }
  const deepest = findDeepest(contact, body) ? scene.byId.get(contact.mesh) : undefined;
  return deepest?.motion ? deepest : null;
}

/** Takes the body through one part of the tick, or leaves it where it is if it has nowhere to go. */
function followPart(stage: Stage, character: Character, carry: Vec3): void {
  const { centre } = body;
  copyVec3(before, centre);
  addVec3(centre, centre, carry);
  if (!pushOut()) {
    copyVec3(centre, before);
    if (!pushOut()) {
      ride.crusher = findCrusher(stage);
      return;
    }
  }
  ride.crusher = null;
  extendPath(resolve, centre);
  if (pushWalls.count === 0) return;
  ride.isPushed = true;
  if (!isGrounded()) landOnRisingFloor(stage, character);
}

/** Moves the meshes through the tick in parts, so that a fast one can neither pass through the body nor lose it. */
export function rideMeshes(stage: Stage, character: Character, travel: number): void {
  const mesh = character.state.support === "ground" ? findGroundMesh(stage, character) : null;
  if (mesh) poseMesh(stage.scene, mesh);
  const motion = mesh?.motion && !isSamePose(mesh.motion.from, mesh.motion.to) ? mesh.motion : null;
  const parts = Math.max(1, Math.ceil((3 * Math.min(travel, MAX_SPEED * body.seconds)) / body.radius));
  if (motion) {
    toLocal(seat, body.centre, motion.from);
    turnWithMesh(character, motion);
  }
  copyVec3(carriedFrom, body.centre);
  copyVec3(carriedTo, body.centre);

  for (let part = 1; part <= parts; part++) {
    focus.progress = part / parts;
    forgetFocus();
    if (motion)
      toWorld(carriedTo, seat, part === parts ? motion.to : mixPoses(partPose, motion.from, motion.to, part / parts));
    followPart(stage, character, subtractVec3(relative, carriedTo, carriedFrom));
    copyVec3(carriedFrom, carriedTo);
  }
  if (ride.crusher) emitEvent(stage, "crushed", { character, mesh: ride.crusher });
}

const seat = vec3();
