// What is underfoot: its surface, and how fast it moves.

import { rotateVec3 } from "../../base/pose.ts";
import { copyVec3, type Vec3, zeroVec3 } from "../../base/vector.ts";
import { findPose, type Mesh, surfaceAt } from "../../collision/mesh.ts";
import type { Surface } from "../../collision/surface.ts";
import { findGroundMesh } from "../cache.ts";
import type { Character } from "../character.ts";
import type { Step } from "../features/feature.ts";
import { toOwnFrame } from "../frame.ts";
import { findCharacter, type Stage } from "../stage.ts";

/** It began the tick on the ground, and nothing has made it let go since. Clearing `hasPlane` is how it lets go. */
export function isStanding({ world, character }: Step): boolean {
  return character.state.support === "ground" && world.solver.resolve.ground.hasPlane === true;
}

export function isOnMover(stage: Stage, character: Character): boolean {
  return stage.riding !== null && (findGroundMesh(stage, character)?.motion ?? null) !== null;
}

export function findSurface(world: Stage, character: Character): Surface | null {
  const mesh = character.state.hold === "attached" ? null : findGroundMesh(world, character);
  return mesh && (mesh.parts.length > 0 ? surfaceAt(mesh, character.state.groundTriangle) : mesh.surface);
}

/** As `findSurface`, but null at no cost in a level where no surface acts and nothing moves. */
export function findActingSurface(stage: Stage, character: Character): Surface | null {
  return stage.scene.isPlain === true ? null : findSurface(stage, character);
}

/** The velocity of the conveyor that a character stands on, in its own frame, or zero. Returns the mesh under it. */
export function findConveyorVelocity(out: Vec3, stage: Stage, character: Character): Mesh | null {
  zeroVec3(out);
  const surface = character.state.support === "ground" ? findActingSurface(stage, character) : null;
  if (surface === null) return null;
  const mesh = findGroundMesh(stage, character);
  copyVec3(out, surface.conveyor);
  const pose = mesh && findPose(mesh);
  if (pose) rotateVec3(out, out, pose.rotation);
  toOwnFrame(out, out, character).y = 0;
  return mesh;
}

export function updateGroundVelocity(stage: Stage, character: Character): void {
  const { groundVelocity, position, groundCharacter } = character.state;
  const mesh = findConveyorVelocity(groundVelocity, stage, character);
  if (mesh?.motion) stage.riding?.addVelocity(groundVelocity, stage, mesh, position);
  const below = groundCharacter > 0 ? findCharacter(stage, groundCharacter) : null;
  if (below) toOwnFrame(groundVelocity, below.presence.velocity, character);
}
