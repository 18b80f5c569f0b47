import { checkVec3 } from "../../base/check.ts";
import { type OptionTable, readOptions } from "../../base/options.ts";
import { rotateVec3, toLocal } from "../../base/pose.ts";
import { copyVec3, emptyBox, type Vec3, vec3 } from "../../base/vector.ts";
import type { Stage } from "../../character/stage.ts";
import { findPose } from "../../collision/mesh.ts";
import { checkHandle, checkIsPoint } from "../handles.ts";
import { findPart, type PartKey } from "../part.ts";
import { checkBetweenTicks, checkWorld, type World } from "../world.ts";
import { defineVolumes, listVolumes, type VolumeType } from "./part.ts";
import { findVolumes, type VolumeSet } from "./set.ts";
import { AXES, createVolume, VOLUME_OPTIONS, type Volume, type VolumeOptions } from "./volume.ts";

/** What `addWater` takes. */
export interface WaterOptions extends VolumeOptions {
  /** Metres per second at which it carries swimmers. `rotation` does not turn it. Default none. */
  current?: Readonly<Vec3>;
}

/** A box of water. */
export interface Water extends Volume {
  /** Metres per second, in world space. It leaves out the movement of its mesh. */
  readonly current: Readonly<Vec3>;
  /** @internal */
  readonly localCurrent: Readonly<Vec3>;
}

/** Metres. Boxes of water this near to each other are one body. */
const SEAM = 0.01;

const WATER_OPTIONS = {
  ...VOLUME_OPTIONS,
  current: { default: vec3(), check: checkVec3, aka: "flow|(flow|fluid)?Velocity" },
} satisfies OptionTable<WaterOptions>;

const WATER_SET: PartKey<VolumeSet<Water>> = { name: "water" };

export const WATER: VolumeType<Water, WaterOptions> = /* @__PURE__ */ defineVolumes({
  key: WATER_SET,
  name: "water",
  field: "water",
  create: createWater,
  describe: (water: Water) => ({ current: water.localCurrent }),
  build: (volume, { current }) => buildWater(volume, current),
  derive({ current, localCurrent, mesh }: Water): void {
    const frame = mesh && findPose(mesh);
    if (frame) rotateVec3(current, localCurrent, frame.rotation);
  },
});

const column = emptyBox();
const local = vec3();
const above = vec3();
/** The heights between which an upright line is in a box. */
const crossing = { bottom: 0, top: 0 };

function buildWater(volume: Volume, current: Readonly<Vec3>): Water {
  return { ...volume, current: copyVec3(vec3(), current), localCurrent: copyVec3(vec3(), current) };
}

function createWater(caller: string, options: WaterOptions): Water {
  const { current } = readOptions(caller, options, WATER_OPTIONS);
  return buildWater(createVolume(caller, options), current);
}

/** Adds a box of water, whose top is its surface. Characters with the `swim` feature swim in it. */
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

/** Fills `crossing` for the upright line through a point. Its top is below its bottom if the line misses. */
function cross(water: Water, point: Readonly<Vec3>): void {
  toLocal(local, point, water);
  crossing.bottom = -Infinity;
  crossing.top = Infinity;
  for (let i = 0; i < AXES.length; i++) {
    const at = local[AXES[i]];
    const half = water.halfSize[AXES[i]];
    const rate = water.localUp[AXES[i]];
    if (rate !== 0) {
      const middle = point.y - at / rate;
      crossing.bottom = Math.max(crossing.bottom, middle - half / Math.abs(rate));
      crossing.top = Math.min(crossing.top, middle + half / Math.abs(rate));
    } else if (Math.abs(at) > half) crossing.bottom = Infinity;
  }
}

/** The water at a point, or within `height` metres straight above it, or null. Of several, the one that is highest. */
export function findWater(world: Stage, point: Readonly<Vec3>, height = 0): Water | null {
  checkWorld("findWater", world);
  checkIsPoint("findWater: point", point);
  const set = findPart(world, WATER_SET);
  if (!set) return null;
  copyVec3(column.min, point);
  copyVec3(column.max, point).y += height;
  let found: Water | null = null;
  let highest = point.y;
  for (let i = 0, count = findVolumes(world, set, column); i < count; i++) {
    cross(set.near[i], point);
    if (crossing.top <= highest || crossing.bottom > Math.min(crossing.top, column.max.y)) continue;
    found = set.near[i];
    highest = crossing.top;
  }
  return found;
}

/** The height in metres of the surface over a point in `water`, through any water that is stacked on it. */
export function getWaterLevel(world: Stage, water: Water, point: Readonly<Vec3>): number {
  checkWorld("getWaterLevel", world);
  checkHandle("getWaterLevel", water, "localCurrent", "water, as from findWater");
  checkIsPoint("getWaterLevel: point", point);
  let surface = point.y;
  copyVec3(above, point);
  for (let layer: Water | null = water; layer; layer = findWater(world, above)) {
    cross(layer, above);
    surface = Math.max(surface, crossing.top);
    above.y = surface + SEAM;
  }
  return surface;
}
