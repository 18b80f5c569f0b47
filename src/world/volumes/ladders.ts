import { checkVec3 } from "../../base/check.ts";
import { nullable } from "../../base/kinds.ts";
import { createNameCheck, NO_OPTIONS, type OptionTable, readOptions } from "../../base/options.ts";
import { rotateVec3 } from "../../base/pose.ts";
import { copyVec3, emptyBox, type Vec3, vec3, zeroVec3 } from "../../base/vector.ts";
import type { Stage } from "../../character/stage.ts";
import type { Capsule } from "../../collision/closest.ts";
import { findPose } from "../../collision/mesh.ts";
import { checkHandle, checkIsPoint } from "../handles.ts";
import { findPart, type PartKey } from "../part.ts";
import type { CapsuleSize } from "../queries/options.ts";
import { CAPSULE_SIZE, DEFAULT_HEIGHT, DEFAULT_RADIUS } from "../queries/options.ts";
import { checkBetweenTicks, checkWorld, type World } from "../world.ts";
import { defineVolumes, listVolumes, type VolumeType } from "./part.ts";
import { findVolumes, type VolumeSet } from "./set.ts";
import {
  createVolume,
  padForCapsule,
  touchesVolume,
  VOLUME_OPTIONS,
  type Volume,
  type VolumeOptions,
} from "./volume.ts";

/** What `addLadder` takes. */
export interface LadderOptions extends VolumeOptions {
  /** The horizontal direction in which a climber faces. By default, towards the wall that the ladder is on. */
  facing?: Readonly<Vec3>;
}

/** A box round something that can be climbed. */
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
  /** @internal */
  readonly localFacing: Readonly<Vec3> | null;
}

/** One of a box's axes. */
interface Axis {
  readonly unit: Vec3;
  /** In world space. */
  readonly direction: Vec3;
  half: number;
  /** How much it points along the ladder's `facing`. */
  along: number;
}

const LADDER_OPTIONS = {
  ...VOLUME_OPTIONS,
  facing: {
    check: nullable(checkVec3),
    aka: "normal|direction|forward",
    hint: "It points from a climber to the rungs.",
  },
} satisfies OptionTable<LadderOptions>;

const checkSizeNames = /* @__PURE__ */ createNameCheck(CAPSULE_SIZE);

const LADDER_SET: PartKey<VolumeSet<Ladder>> = { name: "ladders" };

export const LADDERS: VolumeType<Ladder, LadderOptions> = /* @__PURE__ */ defineVolumes({
  key: LADDER_SET,
  name: "ladder",
  field: "ladders",
  create: createLadder,
  describe: (ladder: Ladder) => ({ facing: ladder.localFacing }),
  build: (volume, data) => buildLadder(volume, data.facing),
  derive: orient,
});

const around = emptyBox();
const capsule: Capsule = { centre: vec3(), span: 0, radius: 0 };
const facing = vec3();
const axes: Axis[] = [
  { unit: vec3(1, 0, 0), direction: vec3(), half: 0, along: 0 },
  { unit: vec3(0, 1, 0), direction: vec3(), half: 0, along: 0 },
  { unit: vec3(0, 0, 1), direction: vec3(), half: 0, along: 0 },
];

/** Fills `axes`, and returns the number of the one that is nearest to upright. */
function measureAxes({ rotation, halfSize, localFacing, mesh }: Ladder): number {
  if (localFacing) copyVec3(facing, localFacing);
  else zeroVec3(facing);
  const frame = mesh && findPose(mesh);
  if (frame) rotateVec3(facing, facing, frame.rotation);
  let upright = 0;
  for (let i = 0; i < axes.length; i++) {
    const { unit, direction } = axes[i];
    rotateVec3(direction, unit, rotation);
    axes[i].half = unit.x * halfSize.x + unit.y * halfSize.y + unit.z * halfSize.z;
    axes[i].along = direction.x * facing.x + direction.z * facing.z;
    if (Math.abs(direction.y) > Math.abs(axes[upright].direction.y)) upright = i;
  }
  return upright;
}

/** Decides which of the box's axes run along the rails, through the rungs and across them. */
function orient(ladder: { -readonly [Key in keyof Ladder]: Ladder[Key] }): void {
  const upright = measureAxes(ladder);
  const rails = axes[upright];
  const first = axes[upright === 0 ? 1 : 0];
  const second = axes[upright === 2 ? 1 : 2];
  const isFirstDepth = (Math.abs(first.along) - Math.abs(second.along) || second.half - first.half) >= 0;
  const depth = isFirstDepth ? first : second;

  const up: Vec3 = ladder.up;
  const rise = rails.direction.y < 0 ? -1 : 1;
  up.x = rails.direction.x * rise;
  up.y = rails.direction.y * rise;
  up.z = rails.direction.z * rise;
  const through: Vec3 = ladder.through;
  const { x, z } = depth.direction;
  const length = Math.sqrt(x * x + z * z) * (depth.along < 0 ? -1 : 1);
  through.x = x / length;
  through.z = z / length;
  ladder.halfWidth = (isFirstDepth ? second : first).half;
  ladder.halfDepth = depth.half;
  ladder.top = ladder.position.y + up.y * rails.half;
}

function buildLadder(volume: Volume, given: Readonly<Vec3> | null): Ladder {
  const localFacing = given && copyVec3(vec3(), given);
  const derived = { up: vec3(), through: vec3(), halfWidth: 0, halfDepth: 0, top: 0 };
  return { ...volume, ...derived, isOneSided: given !== null, localFacing };
}

function createLadder(caller: string, options: LadderOptions): Ladder {
  const given = readOptions(caller, options, LADDER_OPTIONS).facing ?? null;
  const volume = createVolume(caller, options);
  if (given?.x === 0 && given.z === 0 && (given.y === 0 || !volume.mesh)) {
    throw new RangeError(`${caller}: facing has no x or z. It is the level direction from a climber to the rungs.`);
  }
  return buildLadder(volume, given);
}

/** Adds a box round a ladder, vine or net, for characters with the `climb` feature. It is not solid. */
export function addLadder(world: World, options: LadderOptions): Ladder {
  return LADDERS.addNew("addLadder", world, options);
}

/** Removes a ladder. Whoever is on it falls. Removing it again does nothing. */
export function removeLadder(world: World, ladder: Ladder): void {
  checkBetweenTicks("removeLadder", world);
  checkHandle("removeLadder", ladder, "through", "a ladder, as from addLadder");
  LADDERS.delete(world, ladder);
}

/** A world's ladders, in the order of adding. */
export function listLadders(world: Stage): Ladder[] {
  checkWorld("listLadders", world);
  return listVolumes(world, LADDER_SET);
}

/** The ladder that an upright capsule touches, or null. Of several, the one that reaches highest. */
export function findLadder(world: Stage, feet: Readonly<Vec3>, options: CapsuleSize = NO_OPTIONS): Ladder | null {
  checkWorld("findLadder", world);
  checkIsPoint("findLadder: feet", feet);
  checkSizeNames("findLadder", options);
  const set = findPart(world, LADDER_SET);
  if (!set) return null;
  const { radius = DEFAULT_RADIUS, height = DEFAULT_HEIGHT } = options;
  copyVec3(capsule.centre, feet).y += radius;
  capsule.radius = radius;
  capsule.span = Math.max(0, height - 2 * radius);
  copyVec3(around.min, capsule.centre);
  copyVec3(around.max, capsule.centre);
  let found: Ladder | null = null;
  for (let i = 0, count = findVolumes(world, set, padForCapsule(around, capsule)); i < count; i++) {
    const ladder = set.near[i];
    if ((!found || ladder.top > found.top) && touchesVolume(ladder, capsule)) found = ladder;
  }
  return found;
}
