// The solver knows only upright bodies. One with another up is stepped in its own frame, which is the world turned about
// the origin until that up is +y. From `enterFrame` to `leaveFrame`, its state and the triangles are in that frame.

import { createPose, rotateVec3 } from "../base/pose.ts";
import { dropRounding, findFrameRotation, type UpFrame } from "../base/up.ts";
import { copyVec3, isSameVec3, type Vec3, vec3 } from "../base/vector.ts";
import type { Character } from "./character.ts";
import type { Stage } from "./stage.ts";

/** A vector of the state, and what it was on each side as the step entered the frame. */
export interface Turned {
  readonly vector: Vec3;
  readonly outside: Vec3;
  readonly inside: Vec3;
}

/** From a character's own frame to the world's. */
export interface Frame extends UpFrame {
  readonly character: Character;
  readonly turned: readonly Turned[];
}

function createFrame(character: Character): Frame {
  const { position, velocity, groundNormal, groundVelocity } = character.state;
  const vectors = [position, velocity, groundNormal, groundVelocity];
  return {
    ...createPose(),
    character,
    up: vec3(),
    turned: vectors.map((vector) => ({ vector, outside: vec3(), inside: vec3() })),
  };
}

/** Null if its up is +y. */
export function findFrame(character: Character): Frame | null {
  const { state, cache } = character;
  if (state.up.y === 1) return null;
  cache.frame ??= createFrame(character);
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

/** No code of the game's may run until `leaveFrame`. Features and hooks are called through outside.ts. */
export function enterFrame({ scene }: Stage, character: Character): void {
  const frame = findFrame(character);
  if (frame === null) return;
  scene.frame = frame;
  for (const { vector, outside, inside } of frame.turned) {
    copyVec3(outside, vector);
    copyVec3(inside, toOwnFrame(vector, vector, character));
  }
}

/** What has not changed gets its old bits back, so that a body at rest does not creep. */
export function leaveFrame({ scene }: Stage, character: Character): void {
  if (scene.frame === null) return;
  for (const { vector, outside, inside } of (scene.frame as Frame).turned) {
    if (isSameVec3(vector, inside)) copyVec3(vector, outside);
    else fromOwnFrame(vector, vector, character);
  }
  scene.frame = null;
}
