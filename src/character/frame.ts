// The solver knows only upright bodies. One with another up is stepped in its own frame, which is the world turned about
// the origin until that up is +y. From `enterFrame` to `leaveFrame`, its state and the triangles are in that frame.

import { createPose, type Pose, type Quat, rotateVec3 } from "../base/pose.ts";
import { dropRounding, findFrameRotation, type UpFrame } from "../base/up.ts";
import { copyVec3, isSameVec3, type Vec3, vec3 } from "../base/vector.ts";
import type { Character, CharacterState } from "./character.ts";
import type { Stage } from "./stage.ts";

/** The vectors of a state that are taken to its frame. */
export type Turned = Pick<CharacterState, "position" | "velocity" | "groundNormal" | "groundVelocity">;

export function createTurned(): Turned {
  return { position: vec3(), velocity: vec3(), groundNormal: vec3(), groundVelocity: vec3() };
}

/** From a character's own frame to the world's. Null if its up is +y. */
export function findFrame({ state, cache }: Character): UpFrame | null {
  if (state.up.y === 1) return null;
  cache.frame ??= { ...createPose(), up: vec3() };
  if (!isSameVec3(cache.frame.up, state.up))
    findFrameRotation(cache.frame.rotation, copyVec3(cache.frame.up, state.up));
  return cache.frame;
}

/** Takes a point or direction from the world to a character's own frame, in which y is its up and yaw 0 faces +z. */
export function toOwnFrame(out: Vec3, vector: Readonly<Vec3>, character: Character): Vec3 {
  const frame = findFrame(character);
  return frame === null ? copyVec3(out, vector) : dropRounding(rotateVec3(out, vector, frame.rotation, -1));
}

/** Takes a point or direction from a character's own frame to the world. */
export function fromOwnFrame(out: Vec3, vector: Readonly<Vec3>, character: Character): Vec3 {
  const frame = findFrame(character);
  return frame === null ? copyVec3(out, vector) : dropRounding(rotateVec3(out, vector, frame.rotation));
}

function enter(vector: Vec3, outside: Vec3, inside: Vec3, rotation: Quat): void {
  copyVec3(outside, vector);
  copyVec3(inside, dropRounding(rotateVec3(vector, vector, rotation, -1)));
}

/** What has not changed gets its old bits back, so that a body at rest does not creep. */
function leave(vector: Vec3, outside: Vec3, inside: Vec3, rotation: Quat): void {
  if (isSameVec3(vector, inside)) copyVec3(vector, outside);
  else dropRounding(rotateVec3(vector, vector, rotation));
}

function crossOver(
  { solver: { outside, inside } }: Stage,
  { state }: Character,
  { rotation }: Pose,
  cross: typeof enter,
): void {
  cross(state.position, outside.position, inside.position, rotation);
  cross(state.velocity, outside.velocity, inside.velocity, rotation);
  cross(state.groundNormal, outside.groundNormal, inside.groundNormal, rotation);
  cross(state.groundVelocity, outside.groundVelocity, inside.groundVelocity, rotation);
}

/** No code of the game's may run until `leaveFrame`. Features and hooks are called through outside.ts. */
export function enterFrame(stage: Stage, character: Character): void {
  const frame = findFrame(character);
  if (frame === null) return;
  stage.scene.frame = frame;
  stage.solver.inFrame = character;
  crossOver(stage, character, frame, enter);
}

export function leaveFrame(stage: Stage, character: Character): void {
  const { scene } = stage;
  if (scene.frame === null) return;
  crossOver(stage, character, scene.frame, leave);
  scene.frame = null;
  stage.solver.inFrame = null;
}
