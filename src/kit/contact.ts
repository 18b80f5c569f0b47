// What is under, beside and over a body.

import { readVec3, type Vec3, vec3 } from "../base/vector.ts";
import { findGroundMesh } from "../character/cache.ts";
import type { Step } from "../character/features/feature.ts";
import { canRise } from "../character/phases/growth.ts";
import type { Mesh } from "../collision/mesh.ts";
import { checkPhase } from "./hold.ts";

/** A wall or ceiling that stopped a body. */
export interface WallContact {
  /** Of length 1, towards the body. */
  readonly normal: Vec3;
  /** What it belongs to. */
  readonly mesh: Mesh;
}

export const WALL_NUMBERS = 4;
/** The sine of 20 degrees: a face that leans or overhangs by more is a slope or a ceiling. */
const MAX_WALL_LEAN = 0.34;
const NO_WALLS: readonly WallContact[] = [];

/** The mesh that the body stands or slides on, or null. */
export function getGroundMesh({ world, character }: Step): Mesh | null {
  return findGroundMesh(world, character);
}

/** In `steer`, lets go of the ground with no jump. The body lands again as soon as it meets a floor. */
export function leaveGround(step: Step): void {
  checkPhase("leaveGround", step, "steer");
  step.world.solver.resolve.ground.hasPlane = false;
  step.character.state.coyoteTime = 0;
  step.canJump = false;
}

/** In `start`, whether the body could be `height` metres tall, among meshes and other characters. */
export function hasHeadroom({ world, character, seconds }: Step, height: number): boolean {
  const rise = height - character.state.height;
  return rise <= 0 || canRise(world, character, rise, seconds);
}

/** In `start`, makes the body `height` metres tall: at once if that is lower, and otherwise as soon as there is room. */
export function setHeight(step: Step, height: number): void {
  checkPhase("setHeight", step, "start");
  step.character.state.height = height;
  step.character.state.heightOwed = 0;
}

/** Whether the body is waiting for room to grow. */
export function isCramped({ character }: Step): boolean {
  return character.state.heightOwed > 0;
}

/** The walls and ceilings that stopped the body's last move. Unlike `listHits`, they are saved and predicted. */
export function listWalls({ world, character }: Step): readonly WallContact[] {
  const { walls } = character.state;
  if (walls.length === 0) return NO_WALLS;
  const contacts: WallContact[] = [];
  for (let at = 0; at < walls.length; at += WALL_NUMBERS) {
    const mesh = world.meshes.get(walls[at + 3]);
    if (mesh) contacts.push({ normal: vec3(walls[at], walls[at + 1], walls[at + 2]), mesh });
  }
  return contacts;
}

/**
 * The most upright wall that stopped the body's last move, or null. `normal` gets its normal, towards the body. It makes
 * no query and allocates nothing, so it suits every tick.
 */
export function findWall(normal: Vec3, { world, character, up }: Step): Mesh | null {
  const { walls } = character.state;
  let found: Mesh | null = null;
  let least = MAX_WALL_LEAN;
  for (let at = 0; at < walls.length; at += WALL_NUMBERS) {
    const lean = Math.abs(walls[at] * up.x + walls[at + 1] * up.y + walls[at + 2] * up.z);
    const mesh = lean < least && world.meshes.get(walls[at + 3]);
    if (!mesh) continue;
    found = mesh;
    least = lean;
    readVec3(normal, walls, at);
  }
  return found;
}
