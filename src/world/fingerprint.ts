// What tells one level, or one version of the step, from another.
import type { Cell } from "../cells/cell.ts";
import type { Portal } from "../cells/portal.ts";
import type { Mesh } from "../collision/mesh.ts";
import type { Shape } from "../collision/shape.ts";
import { createHash, hashBytes, hashNumbers, hashToText } from "../math/hash.ts";
import { getCells, getPortals } from "./cells.ts";
import { listLadders } from "./ladders.ts";
import { listTriggers } from "./triggers.ts";
import type { Volume } from "./volume.ts";
import { listWater } from "./water.ts";
import type { World } from "./world.ts";

/** Rises with any change that makes the same input give other bits. Stored formats have versions of their own. */
export const SIMULATION_VERSION = 1;

/** One thing in a level. */
export type LevelItem =
  | { readonly kind: "mesh"; readonly item: Mesh }
  | { readonly kind: "trigger" | "water" | "ladder"; readonly item: Volume }
  | { readonly kind: "cell"; readonly item: Cell }
  | { readonly kind: "portal"; readonly item: Portal };

const shapeDigests: WeakMap<Shape, string> = /* @__PURE__ */ new WeakMap();
const itemDigests: WeakMap<object, string> = /* @__PURE__ */ new WeakMap();

/** Kind by kind, each in id order. */
export function listLevelItems(world: World): LevelItem[] {
  const tag = <Kind, Item>(kind: Kind, items: Iterable<Item>): { kind: Kind; item: Item }[] =>
    Array.from(items, (item) => ({ kind, item }));
  return [
    ...tag("mesh" as const, world.meshes.values()),
    ...tag("trigger" as const, listTriggers(world)),
    ...tag("water" as const, listWater(world)),
    ...tag("ladder" as const, listLadders(world)),
    ...tag("cell" as const, getCells(world).values()),
    ...tag("portal" as const, getPortals(world).values()),
  ];
}

/** Three vertex numbers a triangle, in the order that the triangles were given in. */
export function listIndices({ corners, tree }: Shape): Uint32Array {
  const indices = new Uint32Array(corners.length);
  for (let slot = 0; 3 * slot < corners.length; slot++) {
    for (let corner = 0; corner < 3; corner++) indices[3 * tree.order[slot] + corner] = corners[3 * slot + corner] / 3;
  }
  return indices;
}

/** Sixteen hexadecimal digits for a mesh's triangles. They are read only once. */
export function fingerprintShape(shape: Shape): string {
  let digest = shapeDigests.get(shape);
  if (!digest) {
    digest = hashToText(hashNumbers(hashNumbers(createHash(), shape.positions), listIndices(shape)));
    shapeDigests.set(shape, digest);
  }
  return digest;
}

/** The fields of an item that never change and that the step can see. A mesh's triangles are given by fingerprint. */
export function describeItem(entry: LevelItem): object {
  if (entry.kind === "mesh") {
    const { id, name, surface, parts, oneWay, layers, shape, motion } = entry.item;
    return { id, name, surface, parts, oneWay, layers, shape: fingerprintShape(shape), moves: motion !== null };
  }
  if (entry.kind === "cell") return { ...entry.item, userData: undefined, portals: undefined };
  if (entry.kind === "portal") return { ...entry.item, userData: undefined, open: undefined, crossedBy: undefined };
  return { ...entry.item, userData: undefined };
}

/** The fingerprint of plain data, or of a list of other fingerprints. */
export function fingerprintData(data: unknown): string {
  return hashToText(hashBytes(createHash(), new TextEncoder().encode(JSON.stringify(data))));
}

export function fingerprintItem(entry: LevelItem): string {
  let digest = itemDigests.get(entry.item);
  if (!digest) {
    digest = fingerprintData([entry.kind, describeItem(entry)]);
    itemDigests.set(entry.item, digest);
  }
  return digest;
}

/**
 * Sixteen hexadecimal digits, equal for worlds given the same meshes, volumes, cells and portals in the same order.
 * Where moving meshes are, which portals are open and `userData` are left out.
 */
export function fingerprintLevel(world: World): string {
  return fingerprintData(listLevelItems(world).map(fingerprintItem));
}
