// The shape that triggers, water and ladders share: a box that may be turned, and is not solid.

import type { Stage } from "../character/stage.ts";
import { addToIndex, type BoxIndex, createBoxIndex, removeFromIndex } from "../collision/box-index.ts";
import { checkVec3 } from "../math/check.ts";
import { boxToLocal, checkPose, createPose, normalizeQuat, type Quat, rotateVec3, toLocal } from "../math/pose.ts";
import { addVec3, type Box, clamp, emptyBox, padBox, type Vec3, vec3 } from "../math/vector.ts";

export interface VolumeOptions {
  name?: string;
  /** The lowest corner of the box before it is turned, in metres. */
  min: Readonly<Vec3>;
  /** The highest corner. */
  max: Readonly<Vec3>;
  /** Turns the box about its middle. Default none. */
  rotation?: Readonly<Quat>;
  userData?: unknown;
}

export interface Volume {
  /** Counts from 1 in the order of adding, for each kind of volume. */
  readonly id: number;
  readonly name: string;
  /** Its middle, in metres. */
  readonly position: Vec3;
  readonly rotation: Quat;
  /** Metres from the middle to the faces, along its own axes. */
  readonly halfSize: Vec3;
  userData: unknown;
  /** @internal Straight up, in its own frame. */
  readonly localUp: Vec3;
  /** @internal */
  readonly reach: Box;
}

/** The volumes of one kind in one world. */
export interface VolumeSet<Kind extends Volume> {
  readonly index: BoxIndex<Kind>;
  readonly byId: Map<number, Kind>;
  nextId: number;
}

/** Each kind keeps its sets beside the worlds, so that a game pays only for the kinds that it uses. */
export type VolumeSets<Kind extends Volume> = WeakMap<Stage, VolumeSet<Kind>>;

/** An upright capsule: `span` is the metres from the lower sphere's `centre` to the upper one's. */
export interface Capsule {
  readonly centre: Vec3;
  span: number;
  radius: number;
}

export const AXES = ["x", "y", "z"] as const;
const UP = vec3(0, 1, 0);
const NO_ROTATION: Quat = { x: 0, y: 0, z: 0, w: 1 };
/** Halvings of a capsule's axis, which find its nearest point to a tilted box to a millionth of its length. */
const HALVINGS = 20;

/** Checks and copies the options. The volume has id 0 until it is added. */
export function createVolume(caller: string, options: VolumeOptions): Volume {
  const { name = "", min, max, rotation = NO_ROTATION, userData } = options;
  checkVec3(`${caller}: min`, min);
  checkVec3(`${caller}: max`, max);
  const { position, rotation: turn } = createPose();
  const halfSize = vec3();
  for (const axis of AXES) {
    if (min[axis] > max[axis]) {
      throw new RangeError(
        `${caller}: min.${axis} (${min[axis]}) must not be above max.${axis} (${max[axis]}). Swap them.`,
      );
    }
    position[axis] = (min[axis] + max[axis]) / 2;
    halfSize[axis] = (max[axis] - min[axis]) / 2;
  }
  Object.assign(turn, { x: rotation?.x, y: rotation?.y, z: rotation?.z, w: rotation?.w });
  checkPose(`${caller}: options`, { position, rotation: turn });
  normalizeQuat(turn);

  const own = { min: vec3(-halfSize.x, -halfSize.y, -halfSize.z), max: halfSize };
  const reach = boxToLocal(emptyBox(), own, { position: vec3(), rotation: { ...turn, w: -turn.w } });
  addVec3(reach.min, reach.min, position);
  addVec3(reach.max, reach.max, position);
  const localUp = rotateVec3(vec3(), UP, turn, -1);
  return { id: 0, name: String(name), position, rotation: turn, halfSize, userData, localUp, reach };
}

export function addVolume<Kind extends Volume>(sets: VolumeSets<Kind>, world: Stage, made: Kind): Kind {
  const set = sets.get(world) ?? { index: createBoxIndex(), byId: new Map(), nextId: 1 };
  const volume = { ...made, id: set.nextId++ };
  sets.set(world, set);
  set.byId.set(volume.id, volume);
  addToIndex(set.index, volume);
  // This wakes the characters who are at rest.
  world.scene.version++;
  return volume;
}

/** Returns false if the volume was not there. */
export function removeVolume<Kind extends Volume>(sets: VolumeSets<Kind>, world: Stage, volume: Kind): boolean {
  const set = sets.get(world);
  if (!set || set.byId.get(volume.id) !== volume) return false;
  set.byId.delete(volume.id);
  removeFromIndex(set.index, volume);
  world.scene.version++;
  return true;
}

export function listVolumes<Kind extends Volume>(sets: VolumeSets<Kind>, world: Stage): Kind[] {
  return [...(sets.get(world)?.byId.values() ?? [])];
}

/** Grows a box round lower spheres' centres to hold the whole capsules. */
export function padForCapsule(box: Box, { radius, span }: Capsule): Box {
  padBox(box, box, radius).max.y += span;
  return box;
}

const local = vec3();
/** From the box's nearest point to a point on the capsule's axis. */
const gap = vec3();
const axis = { along: 0 };

function measureGap({ halfSize, localUp }: Volume): void {
  const x = local.x + localUp.x * axis.along;
  const y = local.y + localUp.y * axis.along;
  const z = local.z + localUp.z * axis.along;
  gap.x = x - Math.max(-halfSize.x, Math.min(x, halfSize.x));
  gap.y = y - Math.max(-halfSize.y, Math.min(y, halfSize.y));
  gap.z = z - Math.max(-halfSize.z, Math.min(z, halfSize.z));
}

/** Whether a capsule reaches into the box. */
export function touchesVolume(volume: Volume, { centre, span, radius }: Capsule): boolean {
  const { localUp } = volume;
  toLocal(local, centre, volume);
  axis.along = clamp(volume.position.y - centre.y, 0, span);
  const isTilted = localUp.x !== 0 || localUp.z !== 0;
  // Along the axis the distance to a box falls and then rises, so its slope says which half holds the least.
  for (let halving = 0, low = 0, high = span; isTilted && halving < HALVINGS; halving++) {
    measureGap(volume);
    if (gap.x * localUp.x + gap.y * localUp.y + gap.z * localUp.z > 0) high = axis.along;
    else low = axis.along;
    axis.along = (low + high) / 2;
  }
  measureGap(volume);
  return gap.x * gap.x + gap.y * gap.y + gap.z * gap.z < radius * radius;
}
