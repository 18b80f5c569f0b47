// The shape that triggers, water and ladders share: a box that may be turned, and is not solid.

import { checkVec3 } from "../../base/check.ts";
import { createKeyed, KEY, type Keyed, type KeyOption } from "../../base/keys.ts";
import type { OptionTable } from "../../base/options.ts";
import {
  boxToLocal,
  checkPose,
  copyPose,
  createPose,
  multiplyQuat,
  normalizeQuat,
  type Pose,
  type Quat,
  rotateVec3,
  toLocal,
  toWorld,
} from "../../base/pose.ts";
import { UP } from "../../base/up.ts";
import {
  AXES,
  addVec3,
  type Box,
  clamp,
  emptyBox,
  growBox,
  padBox,
  subtractVec3,
  type Vec3,
  vec3,
} from "../../base/vector.ts";
import type { Capsule } from "../../collision/closest.ts";
import type { Mesh } from "../../collision/mesh.ts";
import { findPose } from "../../collision/mesh.ts";
import type { NodeKeyOption } from "../level/node-keys.ts";
import { POSE } from "../moving/motion.ts";

/** A box that may be turned, and may ride a mesh. */
export interface VolumeOptions extends KeyOption, NodeKeyOption {
  /** For the game's own use. Default "". */
  name?: string;
  /** The lowest corner of the box before it is turned, in metres. */
  min: Readonly<Vec3>;
  /** The highest corner. */
  max: Readonly<Vec3>;
  /** Turns the box about its middle. Default none. */
  rotation?: Readonly<Quat>;
  /** A platform or moving mesh that it rides, and is removed with. The other options are then in that mesh's frame. */
  mesh?: Mesh | null;
  /** The game's own. */
  userData?: unknown;
}

/** What triggers, water and ladders share. Its place is in world space: on a mesh, as of the latest tick. */
export interface Volume extends Keyed {
  /** As given. */
  readonly name: string;
  /** Its middle, in metres. */
  readonly position: Readonly<Vec3>;
  /** Its turn about its middle. */
  readonly rotation: Readonly<Quat>;
  /** Metres from the middle to the faces, along its own axes. */
  readonly halfSize: Readonly<Vec3>;
  /** The mesh that it rides, or null. */
  readonly mesh: Mesh | null;
  /** The game's own. */
  userData: unknown;
  /** @internal Its pose in its mesh's frame, or else in the world's. */
  readonly local: Pose;
  /** @internal Straight up, in its own frame. */
  readonly localUp: Vec3;
  /** @internal Holds it, all through the tick if it rides a mesh. */
  readonly reach: Box;
  /** @internal Counts from 1 in the order of adding, for each kind of volume. Saves in format 1 name it by this. */
  readonly ordinal: number;
}

const ORIGIN = vec3();
const NO_ROTATION: Quat = { x: 0, y: 0, z: 0, w: 1 };
/** Halvings of a capsule's axis, which find its nearest point to a tilted box to a millionth of its length. */
const HALVINGS = 20;

export const VOLUME_OPTIONS: OptionTable<VolumeOptions> = {
  min: {
    aka: "center|centre|size|half(Size|Extents)|extents|bounds|box",
    hint: "A box is given by its corners, min and max.",
  },
  max: {},
  rotation: POSE.rotation,
  mesh: { aka: "parent|attachTo" },
  key: KEY,
  fromNode: {},
  name: {},
  userData: {},
};

const own = emptyBox();
const inverse = createPose();
const shift = vec3();
const corner = vec3();

/** A volume that is yet to be posed. */
export function buildVolume(
  fields: Pose & Pick<Volume, "key" | "id" | "name" | "halfSize" | "mesh"> & { userData?: unknown },
): Volume {
  const { key, id, name, halfSize, mesh, userData } = fields;
  const { position, rotation } = createPose();
  const local = copyPose(createPose(), fields);
  const unposed = { position, rotation, localUp: vec3(), reach: emptyBox() };
  return { key, id, name, halfSize, mesh, userData, local, ...unposed, ordinal: 0 };
}

/** Checks and copies the values of options whose names have been checked. */
export function createVolume(caller: string, options: VolumeOptions): Volume {
  const { name = "", min, max, rotation = NO_ROTATION, mesh = null, userData } = options;
  checkVec3(`${caller}: min`, min);
  checkVec3(`${caller}: max`, max);
  const pose = createPose();
  const halfSize = vec3();
  for (const axis of AXES) {
    if (min[axis] > max[axis]) {
      throw new RangeError(
        `${caller}: min.${axis} (${min[axis]}) must not be above max.${axis} (${max[axis]}). Swap them.`,
      );
    }
    pose.position[axis] = (min[axis] + max[axis]) / 2;
    halfSize[axis] = (max[axis] - min[axis]) / 2;
  }
  checkPose(`${caller}: options`, { position: pose.position, rotation: Object(rotation) });
  normalizeQuat(copyPose(pose, { position: pose.position, rotation }).rotation);
  return buildVolume({ ...createKeyed(options.key), name: String(name), ...pose, halfSize, mesh, userData });
}

/** Puts a volume where it is at the end of a tick. */
export function poseVolume(volume: Volume, tick: number): void {
  const { position, rotation, local } = volume;
  const motion = volume.mesh?.motion;
  if (motion && motion.tick !== tick) motion.catchUp?.(tick);
  const frame = volume.mesh && findPose(volume.mesh);
  if (frame) {
    toWorld(position, local.position, frame);
    multiplyQuat(rotation, frame.rotation, local.rotation);
  } else copyPose(volume, local);
  rotateVec3(volume.localUp, UP, rotation, -1);
  updateReach(volume);
}

/** Fits `reach` round the turned box, both where it is and, on a mesh, where it began the tick. */
function updateReach({ position, rotation, halfSize, local, reach, mesh }: Volume): void {
  const motion = mesh?.motion;
  subtractVec3(own.min, ORIGIN, halfSize);
  addVec3(own.max, ORIGIN, halfSize);
  // Taking a box into the frame of the opposite turn is turning it.
  inverse.rotation.x = rotation.x;
  inverse.rotation.y = rotation.y;
  inverse.rotation.z = rotation.z;
  inverse.rotation.w = -rotation.w;
  boxToLocal(reach, own, inverse);
  addVec3(reach.min, reach.min, position);
  addVec3(reach.max, reach.max, position);
  if (!motion) return;
  subtractVec3(shift, toWorld(shift, local.position, motion.from), position);
  addVec3(corner, reach.max, shift);
  growBox(reach, addVec3(shift, reach.min, shift));
  growBox(reach, corner);
}

/** Grows a box round lower spheres' centres to hold the whole capsules. */
export function padForCapsule(box: Box, { radius, span }: Capsule, up: Readonly<Vec3> = UP): Box {
  const { min, max } = padBox(box, box, radius);
  (up.x < 0 ? min : max).x += up.x * span;
  (up.y < 0 ? min : max).y += up.y * span;
  (up.z < 0 ? min : max).z += up.z * span;
  return box;
}

const local = vec3();
/** From the box's nearest point to a point on the capsule's axis. */
const gap = vec3();
const axis = { along: 0 };
const turnedUp = vec3();

function measureGap({ halfSize }: Volume, localUp: Readonly<Vec3>): void {
  const x = local.x + localUp.x * axis.along;
  const y = local.y + localUp.y * axis.along;
  const z = local.z + localUp.z * axis.along;
  gap.x = x - Math.max(-halfSize.x, Math.min(x, halfSize.x));
  gap.y = y - Math.max(-halfSize.y, Math.min(y, halfSize.y));
  gap.z = z - Math.max(-halfSize.z, Math.min(z, halfSize.z));
}

/** Whether a capsule reaches into the box. Its axis runs along `up`, which has length 1. */
export function touchesVolume(volume: Volume, { centre, span, radius }: Capsule, up: Readonly<Vec3> = UP): boolean {
  const isUpright = up.y === 1;
  const localUp = isUpright ? volume.localUp : rotateVec3(turnedUp, up, volume.rotation, -1);
  toLocal(local, centre, volume);
  axis.along = clamp(volume.position.y - centre.y, 0, span);
  const isTilted = !isUpright || localUp.x !== 0 || localUp.z !== 0;
  // Along the axis the distance to a box falls and then rises, so its slope says which half holds the least.
  for (let halving = 0, low = 0, high = span; isTilted && halving < HALVINGS; halving++) {
    measureGap(volume, localUp);
    if (gap.x * localUp.x + gap.y * localUp.y + gap.z * localUp.z > 0) high = axis.along;
    else low = axis.along;
    axis.along = (low + high) / 2;
  }
  measureGap(volume, localUp);
  return gap.x * gap.x + gap.y * gap.y + gap.z * gap.z < radius * radius;
}
