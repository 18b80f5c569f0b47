// The things that a level is made of, and the plain data that stands for each in fingerprints and captures.
// Fields are named one by one, so that changing how an item is held in memory changes neither. A field that is added
// later must be left out while it has its default.

import type { Pose } from "../../base/pose.ts";
import type { Vec3 } from "../../base/vector.ts";
import type { Cell } from "../../cells/cell.ts";
import type { HalfSpace } from "../../cells/hull.ts";
import type { Portal } from "../../cells/portal.ts";
import type { Mesh } from "../../collision/mesh.ts";
import type { Surface } from "../../collision/surface.ts";
import { getCells, getPortals } from "../rooms/cells.ts";
import { type Ladder, listLadders } from "../volumes/ladders.ts";
import { isOrphan } from "../volumes/set.ts";
import { listTriggers, type Trigger } from "../volumes/triggers.ts";
import type { Volume } from "../volumes/volume.ts";
import { listWater, type Water } from "../volumes/water.ts";
import type { World } from "../world.ts";

export type LevelItem =
  | { readonly kind: "mesh"; readonly item: Mesh }
  | { readonly kind: "trigger"; readonly item: Trigger }
  | { readonly kind: "water"; readonly item: Water }
  | { readonly kind: "ladder"; readonly item: Ladder }
  | { readonly kind: "cell"; readonly item: Cell }
  | { readonly kind: "portal"; readonly item: Portal };

export interface MeshData extends Pick<Mesh, "id" | "name" | "surface" | "parts" | "oneWay" | "layers"> {
  /** The fingerprint of its triangles. */
  shape: string;
  moves: boolean;
}

/** In the frame of the mesh with that id, if there is one. */
export interface VolumeData extends Pose, Pick<Volume, "id" | "name" | "halfSize"> {
  mesh?: number;
}

export interface ItemData {
  mesh: MeshData;
  trigger: VolumeData & Pick<Trigger, "radius" | "layers">;
  water: VolumeData & Pick<Water, "current">;
  ladder: VolumeData & { facing: Vec3 | null };
  cell: Pick<Cell, "id" | "name" | "indoor" | "hulls">;
  portal: HalfSpace & Pick<Portal, "id" | "name" | "between" | "corners" | "sides" | "depth" | "open">;
}

/** Kind by kind, each in id order. */
export function listLevelItems(world: World): LevelItem[] {
  const tag = <Kind, Item>(kind: Kind, items: Iterable<Item>): { kind: Kind; item: Item }[] =>
    Array.from(items, (item) => ({ kind, item }));
  const stays = (volume: Volume): boolean => !isOrphan(world, volume);
  return [
    ...tag("mesh" as const, world.meshes.values()),
    ...tag("trigger" as const, listTriggers(world).filter(stays)),
    ...tag("water" as const, listWater(world).filter(stays)),
    ...tag("ladder" as const, listLadders(world).filter(stays)),
    ...tag("cell" as const, getCells(world).values()),
    ...tag("portal" as const, getPortals(world).values()),
  ];
}

function describeSurface({ material, friction, conveyor, bounce }: Surface): Surface {
  return { material, friction, conveyor, bounce };
}

export function describeMesh({ id, name, surface, parts, oneWay, layers, motion }: Mesh, shape: string): MeshData {
  return {
    id,
    name,
    surface: describeSurface(surface),
    parts: parts.map((it) => ({
      name: it.name,
      firstTriangle: it.firstTriangle,
      surface: describeSurface(it.surface),
    })),
    oneWay,
    layers,
    shape,
    moves: motion !== null,
  };
}

function describeVolume({ id, name, local, halfSize, mesh }: Volume): VolumeData {
  return { id, name, position: local.position, rotation: local.rotation, halfSize, mesh: mesh?.id };
}

export function describeOther({ kind, item }: Exclude<LevelItem, { kind: "mesh" }>): ItemData[typeof kind] {
  if (kind === "trigger") return { ...describeVolume(item), radius: item.radius, layers: item.layers };
  if (kind === "water") return { ...describeVolume(item), current: item.localCurrent };
  if (kind === "ladder") return { ...describeVolume(item), facing: item.localFacing };
  const { id, name } = item;
  if (kind === "cell") {
    return { id, name, indoor: item.indoor, hulls: item.hulls.map(({ faces, bounds }) => ({ faces, bounds })) };
  }
  const { between, corners, normal, constant, sides, depth, startsOpen } = item;
  return { id, name, between, corners, normal, constant, sides, depth, open: startsOpen };
}
