// Boxes of moving air: updraughts and winds. They act only on what asks for them, as a glider does.

import { checkVec3 } from "../../base/check.ts";
import { type OptionTable, readOptions } from "../../base/options.ts";
import { rotateVec3, toLocal } from "../../base/pose.ts";
import { addVec3, copyVec3, type Vec3, vec3, zeroVec3 } from "../../base/vector.ts";
import type { Stage } from "../../character/stage.ts";
import { findPose } from "../../collision/mesh.ts";
import { checkHandle, checkIsPoint } from "../handles.ts";
import { findPart, type PartKey } from "../part.ts";
import { checkBetweenTicks, checkWorld, type World } from "../world.ts";
import { defineVolumes, listVolumes, type VolumeType } from "./part.ts";
import { findVolumes, type VolumeSet } from "./set.ts";
import { createVolume, VOLUME_OPTIONS, type Volume, type VolumeOptions } from "./volume.ts";

/** What `addWind` takes. */
export interface WindOptions extends VolumeOptions {
  /** Of the air, in metres per second. One that points up makes an updraught. `rotation` does not turn it. */
  velocity: Readonly<Vec3>;
}

/** A box of moving air. */
export interface Wind extends Volume {
  /** Metres per second, in world space. It leaves out the movement of its mesh. */
  readonly velocity: Readonly<Vec3>;
  /** @internal */
  readonly localVelocity: Readonly<Vec3>;
}

const WIND_OPTIONS = {
  ...VOLUME_OPTIONS,
  velocity: {
    aka: "speed|direction|force|strength|current|flow|lift|wind",
    hint: "It is the air's, as { x, y, z } in metres per second.",
  },
} satisfies OptionTable;

const WIND_SET: PartKey<VolumeSet<Wind>> = { name: "winds" };

export const WINDS: VolumeType<Wind, WindOptions> = /* @__PURE__ */ defineVolumes({
  key: WIND_SET,
  name: "wind",
  field: "winds",
  create(caller, options: WindOptions): Wind {
    readOptions(caller, options, WIND_OPTIONS);
    checkVec3(`${caller}: velocity`, options.velocity);
    return buildWind(createVolume(caller, options), options);
  },
  describe: ({ localVelocity }: Wind) => ({ velocity: localVelocity }),
  build: buildWind,
  derive({ velocity, localVelocity, mesh }: Wind): void {
    const frame = mesh && findPose(mesh);
    if (frame) rotateVec3(velocity, localVelocity, frame.rotation);
  },
});

const spot = { min: /* @__PURE__ */ vec3(), max: /* @__PURE__ */ vec3() };
const local = /* @__PURE__ */ vec3();

function buildWind(volume: Volume, { velocity }: Pick<Wind, "velocity">): Wind {
  return { ...volume, velocity: copyVec3(vec3(), velocity), localVelocity: copyVec3(vec3(), velocity) };
}

/** Adds a box of moving air. It carries characters while they use the `glide` feature. */
export function addWind(world: World, options: WindOptions): Wind {
  return WINDS.addNew("addWind", world, options);
}

/** Removes a wind. Removing it again does nothing. */
export function removeWind(world: World, wind: Wind): void {
  checkBetweenTicks("removeWind", world);
  checkHandle("removeWind", wind, "localVelocity", "a wind, as from addWind");
  WINDS.delete(world, wind);
}

/** A world's winds, in the order of adding. */
export function listWinds(world: Stage): Wind[] {
  checkWorld("listWinds", world);
  return listVolumes(world, WIND_SET);
}

/** The velocity of the air at a point, in metres per second. Winds that overlap add up. */
export function findWind(world: Stage, point: Readonly<Vec3>, out: Vec3 = vec3()): Vec3 {
  checkWorld("findWind", world);
  checkIsPoint("findWind: point", point);
  copyVec3(spot.min, point);
  copyVec3(spot.max, point);
  zeroVec3(out);
  const set = findPart(world, WIND_SET);
  if (!set) return out;
  for (let i = 0, count = findVolumes(world, set, spot); i < count; i++) {
    const { halfSize, velocity } = set.near[i];
    const { x, y, z } = toLocal(local, spot.min, set.near[i]);
    if (Math.abs(x) <= halfSize.x && Math.abs(y) <= halfSize.y && Math.abs(z) <= halfSize.z)
      addVec3(out, out, velocity);
  }
  return out;
}
