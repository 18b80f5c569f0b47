import { checkRange, checkVec3, MAX_COORDINATE } from "../../base/check.ts";
import { type OptionTable, readOptions } from "../../base/options.ts";
import { rotateVec3, toLocal } from "../../base/pose.ts";
import { dropRounding } from "../../base/up.ts";
import {
  AXES,
  addScaled,
  type Box,
  copyVec3,
  dot,
  emptyBox,
  flatten,
  growBox,
  padBox,
  type Vec3,
  vec3,
} from "../../base/vector.ts";
import type { Stage } from "../../character/stage.ts";
import { findPose } from "../../collision/mesh.ts";
import { checkHandle, checkIsPoint } from "../handles.ts";
import { findPart, type PartKey } from "../part.ts";
import { adoptUp } from "../queries/options.ts";
import { checkBetweenTicks, checkWorld, type World } from "../world.ts";
import { defineVolumes, listVolumes, type VolumeType } from "./part.ts";
import { findVolumes, type VolumeSet } from "./set.ts";
import type { SphereOptions } from "./triggers.ts";
import { createVolume, VOLUME_OPTIONS, type Volume, type VolumeOptions } from "./volume.ts";

/** What `addWater` takes: a box or a ball. */
export type WaterOptions = (VolumeOptions | SphereOptions) & {
  /** Metres per second at which it carries swimmers. `rotation` does not turn it. Default none. */
  current?: Readonly<Vec3>;
};

/** A box or ball of water. */
export interface Water extends Volume {
  /** Metres, or 0 for a box. */
  readonly radius: number;
  /** Metres per second, in world space. It leaves out the movement of its mesh. */
  readonly current: Readonly<Vec3>;
  /** @internal */
  readonly localCurrent: Readonly<Vec3>;
}

/** Metres. Boxes of water this near to each other are one body. */
const SEAM = 0.01;

const BOX_OPTIONS = {
  ...VOLUME_OPTIONS,
  position: {},
  radius: {},
  current: { default: vec3(), check: checkVec3, aka: "flow|(flow|fluid)?Velocity" },
} satisfies OptionTable;
const BALL_OPTIONS = { ...BOX_OPTIONS, min: {}, position: { aka: "pos|x|center|centre" } };

export const WATER_SET: PartKey<VolumeSet<Water>> = { name: "water" };

export const WATER: VolumeType<Water, WaterOptions> = /* @__PURE__ */ defineVolumes({
  key: WATER_SET,
  name: "water",
  field: "water",
  create: createWater,
  // A box has no `radius` here, because keys and fingerprints are made of this.
  describe: ({ localCurrent: current, radius }: Water) => ({ current, ...(radius > 0 && { radius }) }),
  build: (volume, { current, radius }) => buildWater(volume, current, radius),
  derive({ current, localCurrent, mesh, reach, radius }: Water): void {
    padBox(reach, reach, radius);
    const frame = mesh && findPose(mesh);
    if (frame) rotateVec3(current, localCurrent, frame.rotation);
  },
});

const column = emptyBox();
const local = vec3();
const above = vec3();
const turnedUp = vec3();
/** The up of the present question, of length 1. */
const upward = vec3();
/** The heights along it of the point that is asked about, and between which a line through that is in some water. */
const crossing = { start: 0, bottom: 0, top: 0 };

function buildWater(volume: Volume, current: Readonly<Vec3>, radius = 0): Water {
  return { ...volume, radius, current: copyVec3(vec3(), current), localCurrent: copyVec3(vec3(), current) };
}

function createWater(caller: string, options: WaterOptions): Water {
  const isBall = "radius" in Object(options);
  const { current } = readOptions(caller, options, isBall ? BALL_OPTIONS : BOX_OPTIONS);
  if (!("radius" in options)) return buildWater(createVolume(caller, options), current);
  const { position, radius } = options;
  if ("min" in options || "max" in options)
    throw new RangeError(`${caller}: radius is for a ball, which has a position instead of min and max.`);
  checkVec3(`${caller}: position`, position);
  checkRange(`${caller}: radius`, radius, 1e-3, MAX_COORDINATE, "It is from the centre to the surface, in metres.");
  return buildWater(createVolume(caller, { ...options, min: position, max: position }), current, radius);
}

/** Adds a box of water, whose top is its surface, or a ball, as for the sea of a planet. Characters with the `swim` feature swim in it. */
export function addWater(world: World, options: WaterOptions): Water {
  return WATER.addNew("addWater", world, options);
}

/** Removes water. Removing it again does nothing. */
export function removeWater(world: World, water: Water): void {
  checkBetweenTicks("removeWater", world);
  checkHandle("removeWater", water, "localCurrent", "water, as from addWater");
  WATER.delete(world, water);
}

/** A world's water, in the order of adding. */
export function listWater(world: Stage): Water[] {
  checkWorld("listWater", world);
  return listVolumes(world, WATER_SET);
}

function crossBall({ radius }: Water, localUp: Readonly<Vec3>): void {
  const over = local.x * localUp.x + local.y * localUp.y + local.z * localUp.z;
  const square = radius * radius + over * over - local.x * local.x - local.y * local.y - local.z * local.z;
  const half = square > 0 ? Math.sqrt(square) : -Infinity;
  crossing.bottom = crossing.start - over - half;
  crossing.top = crossing.start - over + half;
}

function crossBox({ halfSize }: Water, localUp: Readonly<Vec3>): void {
  crossing.bottom = -Infinity;
  crossing.top = Infinity;
  for (let i = 0; i < AXES.length; i++) {
    const at = local[AXES[i]];
    const half = halfSize[AXES[i]];
    const rate = localUp[AXES[i]];
    if (rate !== 0) {
      const middle = crossing.start - at / rate;
      crossing.bottom = Math.max(crossing.bottom, middle - half / Math.abs(rate));
      crossing.top = Math.min(crossing.top, middle + half / Math.abs(rate));
    } else if (Math.abs(at) > half) crossing.bottom = Infinity;
  }
}

/** Fills `crossing` for the line along `upward` through a point. Its top is below its bottom if the line misses. */
function cross(water: Water, point: Readonly<Vec3>): void {
  const localUp = upward.y === 1 ? water.localUp : dropRounding(rotateVec3(turnedUp, upward, water.rotation, -1));
  toLocal(local, point, water);
  crossing.start = point.x * upward.x + point.y * upward.y + point.z * upward.z;
  if (water.radius > 0) crossBall(water, localUp);
  else crossBox(water, localUp);
}

/** The box round the line from a point along `upward`. */
function spanColumn(point: Readonly<Vec3>, length: number): Box {
  copyVec3(column.min, point);
  copyVec3(column.max, point);
  growBox(column, addScaled(local, point, upward, Math.min(length, 4 * MAX_COORDINATE)));
  return column;
}

/**
 * The water at a point, or within `height` metres straight above it, or null. Of several, the one that is highest.
 * `up` is by default the world's.
 */
export function findWater(world: Stage, point: Readonly<Vec3>, height = 0, up?: Readonly<Vec3>): Water | null {
  checkWorld("findWater", world);
  checkIsPoint("findWater: point", point);
  adoptUp(upward, "findWater", world, up);
  const set = findPart(world, WATER_SET);
  if (!set) return null;
  let found: Water | null = null;
  let highest = -Infinity;
  for (let i = 0, count = findVolumes(world, set, spanColumn(point, height)); i < count; i++) {
    cross(set.near[i], point);
    const { start, bottom, top } = crossing;
    if (top <= Math.max(start, highest) || bottom > Math.min(top, start + height)) continue;
    found = set.near[i];
    highest = top;
  }
  return found;
}

/** Metres along a ray, whose direction has length 1, to where it first enters water. Infinity if that is beyond `range`. */
export function measureToWater(world: Stage, origin: Readonly<Vec3>, direction: Readonly<Vec3>, range: number): number {
  const set = findPart(world, WATER_SET);
  if (!set) return Infinity;
  copyVec3(upward, direction);
  let nearest = Infinity;
  for (let i = 0, count = findVolumes(world, set, spanColumn(origin, range)); i < count; i++) {
    cross(set.near[i], origin);
    const { start, bottom, top } = crossing;
    if (start <= bottom && bottom < Math.min(top, start + range)) nearest = Math.min(nearest, bottom - start);
  }
  return nearest;
}

/**
 * The height in metres of the surface over a point in `water`, through any water that is stacked on it. It is measured
 * from the origin along `up`, which is by default the world's.
 */
export function getWaterLevel(world: Stage, water: Water, point: Readonly<Vec3>, up?: Readonly<Vec3>): number {
  checkWorld("getWaterLevel", world);
  checkHandle("getWaterLevel", water, "localCurrent", "water, as from findWater");
  checkIsPoint("getWaterLevel: point", point);
  let surface = dot(copyVec3(above, point), adoptUp(upward, "getWaterLevel", world, up));
  for (let layer: Water | null = water; layer; layer = findWater(world, above, 0, up)) {
    cross(layer, above);
    surface = Math.max(surface, crossing.top);
    addScaled(above, flatten(above, above, upward), upward, surface + SEAM);
  }
  return surface;
}
