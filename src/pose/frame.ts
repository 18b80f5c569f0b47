// What posing reads of the world in one frame. Past here, all is in the character's own frame: y up and z ahead.

import { copyPose, createPose, multiplyQuat, type Pose, rotateVec3, toLocal, toWorld } from "../base/pose.ts";
import { copyVec3, type Vec3, vec3 } from "../base/vector.ts";
import { createHandhold, type Handhold } from "../character/features/handhold.ts";
import { fromOwnFrame } from "../character/frame.ts";
import { findConveyorVelocity } from "../character/phases/ground.ts";
import type { Mesh } from "../collision/mesh.ts";
import {
  type Character,
  type DrawPose,
  getDrawPose,
  getMeshPose,
  getModeTraits,
  type ModeTraits,
  type World,
} from "../index.ts";
import { getHandhold, getMotionPose, type MotionPose } from "../motion/index.ts";
import { SHIMMY_SPEED, SLIDE } from "../motion/moves.ts";
import { mirrorMotion } from "./mirror.ts";
import { invertQuat, quat } from "./turns.ts";

export interface Frame {
  readonly world: World;
  readonly character: Character;
  readonly drawn: Required<DrawPose>;
  /** From the character's frame to the world's, but for any mirror. */
  readonly body: Pose;
  /** The scene is left-handed, so x is negated between the two, and +x in its frame is still its left. */
  readonly isMirrored: boolean;
  readonly motion: MotionPose;
  traits: ModeTraits;
  /** Its length. */
  seconds: number;
  /** It stands on its feet. */
  isGrounded: boolean;
  /** It lies on the ground instead. */
  isSliding: boolean;
  /** What its move has hold of, while `isHolding`: the place in the character's frame, and the mesh if that moves. */
  isHolding: boolean;
  readonly handhold: Handhold;
  heldMesh: Mesh | null;
  /** Metres per second at which it then moves to its left, or 0 if it hardly does. */
  sideSpeed: number;
  /** The ground under the body, and metres per second of any conveyor there. */
  readonly ground: Tether;
  readonly belt: Vec3;
  /** The level as it was in this frame, and whether it has been edited since the last. */
  levelVersion: number;
  isEdited: boolean;
  /** The mesh that a probe last met. */
  probed: Mesh | null;
  /** The last frame is too long ago or too far away to go on from. */
  isBreak: boolean;
}

/** Follows the body's place on a mesh, so that what is kept in the character's frame can stay fixed to that mesh. */
export interface Tether {
  /** Null for all that never moves. */
  mover: Mesh | null;
  /** The body in the mover's frame. */
  readonly body: Pose;
  /** Takes what was fixed to the mover from the last frame to this one. */
  readonly carry: Pose;
}

const MAX_SECONDS = 0.5;
/** Metres in one frame, beyond what its speed explains. */
const TELEPORT = 1;

const meshPose = createPose();
const before = createPose();
const ownVelocity = vec3();
const inverse = quat();

function mirror(vector: Vec3, { isMirrored }: Frame): Vec3 {
  if (isMirrored) vector.x = -vector.x;
  return vector;
}

/** Takes a point of the world into the character's frame. In this and the next three, `out` may be what is given. */
export function pointToBody(out: Vec3, point: Readonly<Vec3>, frame: Frame): Vec3 {
  return mirror(toLocal(out, point, frame.body), frame);
}

export function vectorToBody(out: Vec3, vector: Readonly<Vec3>, frame: Frame): Vec3 {
  return mirror(rotateVec3(out, vector, frame.body.rotation, -1), frame);
}

export function pointToWorld(out: Vec3, point: Readonly<Vec3>, frame: Frame): Vec3 {
  return toWorld(out, mirror(copyVec3(out, point), frame), frame.body);
}

export function vectorToWorld(out: Vec3, vector: Readonly<Vec3>, frame: Frame): Vec3 {
  return rotateVec3(out, mirror(copyVec3(out, vector), frame), frame.body.rotation);
}

export function createTether(): Tether {
  return { mover: null, body: createPose(), carry: createPose() };
}

/** Ties a tether to a mesh from this frame on. */
export function tie(tether: Tether, { world, body }: Frame, mesh: Mesh | null): void {
  tether.mover = mesh?.motion ? mesh : null;
  if (!tether.mover) {
    copyPose(tether.body, body);
    return;
  }
  getMeshPose(world, tether.mover, meshPose);
  toLocal(tether.body.position, body.position, meshPose);
  multiplyQuat(tether.body.rotation, invertQuat(inverse, meshPose.rotation), body.rotation);
}

/** Works out this frame's `carry`. */
export function followTether(tether: Tether, frame: Frame): void {
  const { body, carry } = tether;
  copyPose(before, body);
  tie(tether, frame, tether.mover);
  toLocal(carry.position, before.position, body);
  multiplyQuat(carry.rotation, invertQuat(inverse, body.rotation), before.rotation);
  if (frame.isMirrored) {
    carry.position.x *= -1;
    carry.rotation.y *= -1;
    carry.rotation.z *= -1;
  }
  carry.position.x += frame.belt.x * frame.seconds;
  carry.position.y += frame.belt.y * frame.seconds;
  carry.position.z += frame.belt.z * frame.seconds;
}

export function createFrame(world: World, character: Character, isMirrored = false): Frame {
  return {
    world,
    character,
    drawn: getDrawPose(world, character),
    body: createPose(),
    isMirrored,
    motion: getMotionPose(world, character),
    traits: getModeTraits(character),
    seconds: 0,
    isGrounded: false,
    isSliding: false,
    isHolding: false,
    handhold: createHandhold(),
    heldMesh: null,
    sideSpeed: 0,
    ground: createTether(),
    belt: vec3(),
    levelVersion: world.scene.version,
    isEdited: false,
    probed: null,
    isBreak: true,
  };
}

function readHandhold(frame: Frame): void {
  const { world, character, handhold } = frame;
  frame.isHolding = getHandhold(world, character, handhold) !== null;
  frame.heldMesh = frame.isHolding && handhold.mesh !== 0 ? (world.meshes.get(handhold.mesh) ?? null) : null;
  if (!frame.isHolding) return;
  pointToBody(handhold.point, handhold.point, frame);
  vectorToBody(handhold.direction, handhold.direction, frame);
  const { x } = vectorToBody(ownVelocity, character.state.velocity, frame);
  frame.sideSpeed = Math.abs(x) < SHIMMY_SPEED ? 0 : x;
}

/** Brings all but `seconds` up to date. */
export function readFrame(frame: Frame): void {
  const { world, character, body, ground, belt, seconds } = frame;
  const { state } = character;
  copyPose(body, getDrawPose(world, character, frame.drawn));
  getMotionPose(world, character, frame.motion);
  if (frame.isMirrored) mirrorMotion(frame.motion, character);
  frame.traits = getModeTraits(character);
  const isHeld = state.hold === "attached" || state.hold === "unplaced";
  const isOnGround = state.support === "ground" && state.groundCharacter === 0 && !isHeld;
  frame.isSliding = isOnGround && frame.motion.command === SLIDE;
  readHandhold(frame);
  const canWalk = frame.traits.isOnFoot || (frame.isHolding && frame.handhold.kind === "rope");
  frame.isGrounded = isOnGround && canWalk && !frame.isSliding;

  frame.isEdited = frame.levelVersion !== world.scene.version;
  frame.levelVersion = world.scene.version;
  if (frame.isEdited) frame.probed = null;
  const mesh = findConveyorVelocity(belt, world, character);
  if (mesh) vectorToBody(belt, fromOwnFrame(belt, belt, character), frame);
  followTether(ground, frame);
  if ((mesh?.motion ? mesh : null) !== ground.mover) tie(ground, frame, mesh);
  const { x, y, z } = ground.carry.position;
  const { velocity } = state;
  const limit = TELEPORT + (Math.abs(velocity.x) + Math.abs(velocity.y) + Math.abs(velocity.z)) * seconds;
  frame.isBreak = seconds > MAX_SECONDS || x * x + y * y + z * z > limit * limit;
}
