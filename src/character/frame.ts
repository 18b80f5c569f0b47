// The solver knows only upright bodies. One with another up is stepped in its own frame, which is the world turned about
// the origin until that up is +y. From `enterFrame` to `leaveFrame`, its state and the triangles are in that frame.

import { type Pose, rotateVec3 } from "../base/pose.ts";
import { aimFrame, createUpFrame, dropRounding, turnIntoFrame, turnOutOfFrame, type UpFrame } from "../base/up.ts";
import { copyVec3, type Vec3, vec3 } from "../base/vector.ts";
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
  cache.frame ??= createUpFrame();
  return aimFrame(cache.frame, state.up);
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

function crossOver(
  { solver: { outside, inside } }: Stage,
  { state }: Character,
  frame: Pose,
  cross: typeof turnIntoFrame,
): void {
  cross(state.position, outside.position, inside.position, frame);
  cross(state.velocity, outside.velocity, inside.velocity, frame);
  cross(state.groundNormal, outside.groundNormal, inside.groundNormal, frame);
  cross(state.groundVelocity, outside.groundVelocity, inside.groundVelocity, frame);
}

/** No code of the game's may run until `leaveFrame`. Features and hooks are called through outside.ts. */
export function enterFrame(stage: Stage, character: Character): void {
  const frame = findFrame(character);
  if (frame === null) return;
  stage.scene.frame = frame;
  stage.solver.inFrame = character;
  crossOver(stage, character, frame, turnIntoFrame);
}

export function leaveFrame(stage: Stage, character: Character): void {
  const { scene } = stage;
  if (scene.frame === null) return;
  crossOver(stage, character, scene.frame, turnOutOfFrame);
  scene.frame = null;
  stage.solver.inFrame = null;
}
