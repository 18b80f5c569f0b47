// The volumes that a navigation's copy of its level holds, as plain data in the upright frame.

import { compareIds } from "../../../../base/keys.ts";
import type { Pose } from "../../../../base/pose.ts";
import type { Vec3 } from "../../../../base/vector.ts";
import type { Item } from "../../../../world/level/items.ts";
import { GRAVITY_FIELDS } from "../../../../world/volumes/gravity-fields.ts";
import { LADDERS } from "../../../../world/volumes/ladders.ts";
import { WATER } from "../../../../world/volumes/water.ts";
import { WINDS } from "../../../../world/volumes/wind.ts";
import { ZIP_LINES } from "../../../../world/volumes/zip-lines.ts";
import type { World } from "../../../../world/world.ts";
import { poseToUpright, toUpright } from "../../../upright/frame.ts";
import { listItems, type VolumeItem } from "./solids.ts";

export interface VolumeCopy {
  readonly kind: VolumeItem["kind"];
  readonly data: object;
}

const TYPES = { ladder: LADDERS, water: WATER, gravityField: GRAVITY_FIELDS, wind: WINDS, zipLine: ZIP_LINES };
/** The fields of their data that are directions or points in the world. */
const VECTORS = ["facing", "current", "down", "velocity", "from", "to"];

export function isVolumeKind(kind: string): boolean {
  return kind in TYPES;
}

export function describeVolume(world: World, { kind, item }: VolumeItem): VolumeCopy {
  const data = TYPES[kind].kinds[0].describe(item) as Item & Pose & Record<string, Vec3 | null>;
  const turned = VECTORS.flatMap((name) => (data[name] ? [[name, toUpright(world, data[name])]] : []));
  return { kind, data: { ...data, ...poseToUpright(world, data), ...Object.fromEntries(turned) } };
}

/** One that rides a mesh is never where it was baked. */
export function describeStillVolumes(world: World): VolumeCopy[] {
  return listItems(world)
    .filter((own): own is VolumeItem => own.kind !== "mesh" && !own.item.mesh)
    .sort((a, b) => compareIds(a.item, b.item))
    .map((own) => describeVolume(world, own));
}

export function addVolume(copy: World, { kind, data }: VolumeCopy): void {
  TYPES[kind].kinds[0].insert(copy, data as never);
}

export function removeVolume(copy: World, { kind, item }: VolumeItem): void {
  const [volumes] = TYPES[kind].kinds;
  volumes.remove(copy, volumes.find(copy, item.id) as Item);
}
