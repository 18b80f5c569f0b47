// What a place is measured from. Each machine puts it back on that thing wherever it shows that, so nobody trails it.

import { createPose, multiplyQuat, type Pose, rotateVec3 } from "../../base/pose.ts";
import { atan2, cos, sin } from "../../base/trig.ts";
import { addScaled, copyVec3, type Vec3, vec3 } from "../../base/vector.ts";
import type { Character } from "../../character/character.ts";
import { findFrame } from "../../character/frame.ts";
import type { RemoteHold } from "../../character/remote.ts";
import { findCharacter, type Stage } from "../../character/stage.ts";
import { poseMesh, type Scene } from "../../collision/scene.ts";

/** Ids, of which at least one is 0. With both 0, it is the world's frame. */
export interface ReferenceFrame {
  /** The moving mesh that a body rides or last jumped from. */
  platform: number;
  /** The character that carries it. */
  carrier: number;
  /** How it is held, if it is. */
  held?: RemoteHold | null;
}

const FORWARD = /* @__PURE__ */ vec3(0, 0, 1);
const facing = /* @__PURE__ */ vec3();
const head = /* @__PURE__ */ createPose();
const body = /* @__PURE__ */ createPose();

export function isSameFrame(a: ReferenceFrame, b: ReferenceFrame): boolean {
  return a.platform === b.platform && a.carrier === b.carrier;
}

/** False if its platform or carrier has been removed, or is out of view, or has yet to come. */
export function hasFrame(stage: Stage, { platform, carrier }: ReferenceFrame): boolean {
  if (platform > 0) return stage.scene.byId.has(platform);
  return carrier === 0 || findCharacter(stage, carrier) !== null;
}

/** The top of a character's head. */
export function findCrown(out: Vec3, { state }: Character): Vec3 {
  return addScaled(out, state.position, state.up, state.height);
}

/** The x, y and z of a character's soles, its height, and its up unless that is +y. */
export function readExtent({ state: { position, height, up } }: Character): number[] {
  return [position.x, position.y, position.z, height, ...(up.y === 1 ? [] : [up.x, up.y, up.z])];
}

/** The pose of a platform at the scene's tick, or null if there is no such. */
export function findPlatformPose(scene: Scene, platform: number): Pose | null {
  const mesh = platform > 0 ? scene.byId.get(platform) : undefined;
  if (!mesh?.motion) return null;
  poseMesh(scene, mesh);
  return mesh.motion.to;
}

/** Whether the body is attached to its carrier, and does not just stand on its head. */
export function isInSaddle({ carrier, held }: ReferenceFrame): boolean {
  return carrier > 0 && held?.hold === "attached";
}

/** A mount's soles, facing and up. */
function findBodyPose(mount: Character): Pose {
  const { position, rotation } = body;
  const frame = findFrame(mount);
  copyVec3(position, mount.state.position);
  rotation.x = rotation.z = 0;
  rotation.y = sin(mount.state.yaw / 2);
  rotation.w = cos(mount.state.yaw / 2);
  if (frame) multiplyQuat(rotation, frame.rotation, rotation);
  return body;
}

/** Where a frame is now, or null for the world's. A mount turns its rider, and a head only takes it along. */
export function findFramePose(stage: Stage, frame: ReferenceFrame): Pose | null {
  const { platform, carrier } = frame;
  const character = carrier > 0 ? findCharacter(stage, carrier) : null;
  if (!character) return findPlatformPose(stage.scene, platform);
  if (isInSaddle(frame)) return findBodyPose(character);
  findCrown(head.position, character);
  return head;
}

/** Radians by which a pose is turned about the vertical. */
export function findPoseYaw({ rotation }: Pose): number {
  rotateVec3(facing, FORWARD, rotation);
  return atan2(facing.x, facing.z);
}

/** Something that stands for a character, with the id of the one that carries it. */
export interface Rider {
  readonly character: Character;
  readonly carrier: number;
}

/** Sorts a list so that each comes after the one that carries it, which must be put in its place first. */
export function sortRiders<Item extends Rider>(riders: Item[]): Item[] {
  if (riders.length < 2) return riders;
  const carriers = new Map(riders.map(({ character, carrier }) => [character.id, carrier]));
  function findDepth({ carrier }: Rider): number {
    let depth = 0;
    // Only a faulty host sends a ring.
    for (let id = carriers.get(carrier); id !== undefined && depth < riders.length; id = carriers.get(id)) depth++;
    return depth;
  }
  return riders.sort((a, b) => findDepth(a) - findDepth(b));
}
