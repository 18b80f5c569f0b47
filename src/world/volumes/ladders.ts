import { checkVec3 } from "../../base/check.ts";
import { nullable } from "../../base/kinds.ts";
import { createNameCheck, NO_OPTIONS, type OptionTable, readOptions } from "../../base/options.ts";
import { rotateVec3 } from "../../base/pose.ts";
import { UP } from "../../base/up.ts";
import {
  addScaled,
  copyVec3,
  dot,
  emptyBox,
  flatten,
  isSameVec3,
  lengthOf,
  scaleVec3,
  type Vec3,
  vec3,
  zeroVec3,
} from "../../base/vector.ts";
import type { Stage } from "../../character/stage.ts";
import type { Capsule } from "../../collision/closest.ts";
import { findPose } from "../../collision/mesh.ts";
import { checkHandle, checkIsPoint } from "../handles.ts";
import { findPart, type PartKey } from "../part.ts";
import type { CapsuleSize, QueryOptions } from "../queries/options.ts";
import { adoptUp, CAPSULE_SIZE, DEFAULT_HEIGHT, DEFAULT_RADIUS } from "../queries/options.ts";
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

/** How a ladder lies for someone with a given up. Directions are in world space. */
export interface LadderAxes {
  /** Of length 1, along the rails: whichever of the box's axes is nearest to straight up. */
  readonly up: Readonly<Vec3>;
  /** Of length 1 and horizontal, through the rungs: along `facing`, or else the way that the box is thinnest. */
  readonly through: Readonly<Vec3>;
  /** Metres from the middle to a rail. */
  readonly halfWidth: number;
  /** Metres from the middle to the front. */
  readonly halfDepth: number;
  /** The height of its upper end, in metres from the origin along that up. */
  readonly top: number;
}

/** A box round something that can be climbed. Its axes are those for the world's up. */
export interface Ladder extends Volume, LadderAxes {
  /** Whether `facing` was given, so that it is climbed only when facing along `through`. */
  readonly isOneSided: boolean;
  /** @internal The up that its own axes are for. */
  readonly worldUp: Vec3;
  /** @internal */
  readonly localFacing: Readonly<Vec3> | null;
}

/** One of a box's axes. */
interface Axis {
  readonly unit: Vec3;
  /** In world space. */
  readonly direction: Vec3;
  half: number;
  /** How much it points up. */
  rise: number;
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

const checkSizeNames = /* @__PURE__ */ createNameCheck(CAPSULE_SIZE, { up: {} });

const LADDER_SET: PartKey<VolumeSet<Ladder>> = { name: "ladders" };

export const LADDERS: VolumeType<Ladder, LadderOptions> = /* @__PURE__ */ defineVolumes({
  key: LADDER_SET,
  name: "ladder",
  field: "ladders",
  create: createLadder,
  describe: (ladder: Ladder) => ({ facing: ladder.localFacing }),
  build: (volume, data) => buildLadder(volume, data.facing),
  derive: (ladder: Ladder, up) => orient(ladder, ladder, copyVec3(ladder.worldUp, up)),
});

const around = emptyBox();
const capsule: Capsule = { centre: vec3(), span: 0, radius: 0 };
const facing = vec3();
const upward = vec3();
const otherAxes = /* @__PURE__ */ createAxes();
const axes: Axis[] = [
  { unit: vec3(1, 0, 0), direction: vec3(), half: 0, rise: 0, along: 0 },
  { unit: vec3(0, 1, 0), direction: vec3(), half: 0, rise: 0, along: 0 },
  { unit: vec3(0, 0, 1), direction: vec3(), half: 0, rise: 0, along: 0 },
];

function createAxes(): LadderAxes {
  return { up: vec3(), through: vec3(), halfWidth: 0, halfDepth: 0, top: 0 };
}

/** Fills `axes`, and returns the number of the one that is nearest to upright. */
function measureAxes({ rotation, halfSize, localFacing, mesh }: Ladder, up: Readonly<Vec3>): number {
  if (localFacing) copyVec3(facing, localFacing);
  else zeroVec3(facing);
  const frame = mesh && findPose(mesh);
  if (frame) rotateVec3(facing, facing, frame.rotation);
  flatten(facing, facing, up);
  let upright = 0;
  for (let i = 0; i < axes.length; i++) {
    const { unit, direction } = axes[i];
    rotateVec3(direction, unit, rotation);
    axes[i].half = unit.x * halfSize.x + unit.y * halfSize.y + unit.z * halfSize.z;
    axes[i].along = dot(direction, facing);
    axes[i].rise = dot(direction, up);
    if (Math.abs(axes[i].rise) > Math.abs(axes[upright].rise)) upright = i;
  }
  return upright;
}

/** Decides which of the box's axes run along the rails, through the rungs and across them. */
function orient(
  out: { -readonly [Key in keyof LadderAxes]: LadderAxes[Key] },
  ladder: Ladder,
  up: Readonly<Vec3>,
): void {
  const upright = measureAxes(ladder, up);
  const rails = axes[upright];
  const first = axes[upright === 0 ? 1 : 0];
  const second = axes[upright === 2 ? 1 : 2];
  const isFirstDepth = (Math.abs(first.along) - Math.abs(second.along) || second.half - first.half) >= 0;
  const depth = isFirstDepth ? first : second;

  scaleVec3(out.up, rails.direction, rails.rise < 0 ? -1 : 1);
  const through = flatten(out.through, depth.direction, up);
  const length = lengthOf(through) * (depth.along < 0 ? -1 : 1);
  through.x /= length;
  // Adding zero turns -0 into 0.
  through.y = through.y / length + 0;
  through.z /= length;
  out.halfWidth = (isFirstDepth ? second : first).half;
  out.halfDepth = depth.half;
  out.top = dot(ladder.position, up) + Math.abs(rails.rise) * rails.half;
}

/** How a ladder lies for someone with an up of length 1, such as `step.up`. The next call may overwrite the result. */
export function getLadderAxes(ladder: Ladder, up: Readonly<Vec3>): LadderAxes {
  if (isSameVec3(up, ladder.worldUp)) return ladder;
  orient(otherAxes, ladder, up);
  return otherAxes;
}

function buildLadder(volume: Volume, given: Readonly<Vec3> | null): Ladder {
  const localFacing = given && copyVec3(vec3(), given);
  return { ...volume, ...createAxes(), worldUp: vec3(), isOneSided: given !== null, localFacing };
}

/** Whether the box is longest along y. One that is not may stand where y is level, as on the side of a planet. */
function standsAlongY({ local, halfSize }: Volume): boolean {
  const { x, y, z } = rotateVec3(vec3(), UP, local.rotation, -1);
  const half = Math.abs(x) * halfSize.x + Math.abs(y) * halfSize.y + Math.abs(z) * halfSize.z;
  return half >= Math.max(halfSize.x, halfSize.y, halfSize.z);
}

function createLadder(caller: string, options: LadderOptions): Ladder {
  const given = readOptions(caller, options, LADDER_OPTIONS).facing ?? null;
  const volume = createVolume(caller, options);
  if (given?.x === 0 && given.z === 0 && (given.y === 0 || (!volume.mesh && standsAlongY(volume)))) {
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

/** The ladder that a capsule touches, or null. Of several, the one that reaches highest. */
export function findLadder(
  world: Stage,
  feet: Readonly<Vec3>,
  options: CapsuleSize & Pick<QueryOptions, "up"> = NO_OPTIONS,
): Ladder | null {
  checkWorld("findLadder", world);
  checkIsPoint("findLadder: feet", feet);
  checkSizeNames("findLadder", options);
  const up = adoptUp(upward, "findLadder", world, options.up);
  const set = findPart(world, LADDER_SET);
  if (!set) return null;
  const { radius = DEFAULT_RADIUS, height = DEFAULT_HEIGHT } = options;
  addScaled(capsule.centre, feet, up, radius);
  capsule.radius = radius;
  capsule.span = Math.max(0, height - 2 * radius);
  copyVec3(around.min, capsule.centre);
  copyVec3(around.max, capsule.centre);
  let found: Ladder | null = null;
  let highest = -Infinity;
  for (let i = 0, count = findVolumes(world, set, padForCapsule(around, capsule, up)); i < count; i++) {
    const ladder = set.near[i];
    const { top } = getLadderAxes(ladder, up);
    if (top <= highest || !touchesVolume(ladder, capsule, up)) continue;
    found = ladder;
    highest = top;
  }
  return found;
}
