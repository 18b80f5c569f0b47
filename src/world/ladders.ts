import type { Stage } from "../character/stage.ts";
import { findInIndex } from "../collision/box-index.ts";
import { checkVec3 } from "../math/check.ts";
import { rotateVec3 } from "../math/pose.ts";
import { copyVec3, emptyBox, type Vec3, vec3 } from "../math/vector.ts";
import {
  AXES,
  addVolume,
  type Capsule,
  createVolume,
  listVolumes,
  padForCapsule,
  removeVolume,
  touchesVolume,
  type Volume,
  type VolumeOptions,
  type VolumeSets,
} from "./volume.ts";

export interface LadderOptions extends VolumeOptions {
  /** The horizontal direction in which a climber faces. By default, towards the wall that the ladder is on. */
  facing?: Readonly<Vec3>;
}

export interface Ladder extends Volume {
  /** Of length 1, along the rails: whichever of the box's axes is nearest to straight up. */
  readonly up: Readonly<Vec3>;
  /** Of length 1 and horizontal, through the rungs: along `facing`, or else the way that the box is thinnest. */
  readonly through: Readonly<Vec3>;
  /** Whether `facing` was given, so that it is climbed only when facing along `through`. */
  readonly isOneSided: boolean;
  /** Metres from the middle to a rail. */
  readonly halfWidth: number;
  /** Metres from the middle to the front. */
  readonly halfDepth: number;
  /** The height of its upper end, in metres. */
  readonly top: number;
}

const sets: VolumeSets<Ladder> = /* @__PURE__ */ new WeakMap();
const around = emptyBox();
const capsule: Capsule = { centre: vec3(), span: 0, radius: 0 };

export function createLadder(caller: string, options: LadderOptions): Ladder {
  const volume = createVolume(caller, options);
  const { facing } = options;
  if (facing) checkVec3(`${caller}: facing`, facing);
  if (facing?.x === 0 && facing.z === 0) {
    throw new RangeError(`${caller}: facing has no x or z. It is the level direction from a climber to the rungs.`);
  }
  const [rails, ...others] = AXES.map((axis) => ({
    direction: rotateVec3(vec3(), { ...vec3(), [axis]: 1 }, volume.rotation),
    half: volume.halfSize[axis],
  })).sort((a, b) => Math.abs(b.direction.y) - Math.abs(a.direction.y));
  const along = ({ x, z }: Vec3): number => (facing ? x * facing.x + z * facing.z : 0);
  const [depth, width] = others.sort(
    (a, b) => Math.abs(along(b.direction)) - Math.abs(along(a.direction)) || a.half - b.half,
  );

  const rise = rails.direction.y < 0 ? -1 : 1;
  const up = vec3(rails.direction.x * rise, rails.direction.y * rise, rails.direction.z * rise);
  const { x, z } = depth.direction;
  const length = Math.sqrt(x * x + z * z) * (along(depth.direction) < 0 ? -1 : 1);
  return {
    ...volume,
    up,
    through: vec3(x / length, 0, z / length),
    isOneSided: Boolean(facing),
    halfWidth: width.half,
    halfDepth: depth.half,
    top: volume.position.y + up.y * rails.half,
  };
}

export function insertLadder(world: Stage, made: Ladder): Ladder {
  return addVolume(sets, world, made);
}

/** Adds a box round a ladder, vine or net, for characters with the `climb` feature. It is not solid. */
export function addLadder(world: Stage, options: LadderOptions): Ladder {
  return insertLadder(world, createLadder("addLadder", options));
}

/** Removes a ladder. Whoever is on it falls. Removing it again does nothing. */
export function removeLadder(world: Stage, ladder: Ladder): void {
  removeVolume(sets, world, ladder);
}

/** A world's ladders, in the order of adding. */
export function listLadders(world: Stage): Ladder[] {
  return listVolumes(sets, world);
}

/** The ladder that an upright capsule touches, or null. Of several, the one that reaches highest. */
export function findLadder(
  world: Stage,
  feet: Readonly<Vec3>,
  { radius, height }: { radius: number; height: number },
): Ladder | null {
  const index = sets.get(world)?.index;
  if (!index) return null;
  copyVec3(capsule.centre, feet).y += radius;
  capsule.radius = radius;
  capsule.span = Math.max(0, height - 2 * radius);
  copyVec3(around.min, capsule.centre);
  copyVec3(around.max, capsule.centre);
  let found: Ladder | null = null;
  for (let i = 0, count = findInIndex(index, padForCapsule(around, capsule)); i < count; i++) {
    const ladder = index.near[i];
    if ((!found || ladder.top > found.top) && touchesVolume(ladder, capsule)) found = ladder;
  }
  return found;
}
