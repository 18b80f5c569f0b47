// What tells one level, or one version of the step, from another.

import { createHash, hashBytes, hashNumbers, hashToText } from "../../base/hash.ts";
import type { Shape } from "../../collision/shape.ts";
import { checkWorld, type World } from "../world.ts";
import { describeMesh, describeOther, type ItemData, type LevelItem, listLevelItems } from "./items.ts";

/** Rises with any change that makes the same input give other bits. Stored formats have versions of their own. */
export const SIMULATION_VERSION = 2;

const shapeDigests: WeakMap<Shape, string> = /* @__PURE__ */ new WeakMap();
const itemDigests: WeakMap<object, string> = /* @__PURE__ */ new WeakMap();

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
export function describeItem(entry: LevelItem): ItemData[keyof ItemData] {
  return entry.kind === "mesh" ? describeMesh(entry.item, fingerprintShape(entry.item.shape)) : describeOther(entry);
}

function fingerprintText(text: string): string {
  return hashToText(hashBytes(createHash(), new TextEncoder().encode(text)));
}

/** The fingerprint of plain data, or of a list of other fingerprints. */
export function fingerprintData(data: unknown): string {
  return fingerprintText(JSON.stringify(data));
}

function sortKeys(_: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** The fingerprint of what `describeItem` gave. A database may put keys in another order, which changes nothing. */
export function fingerprintDescription(kind: string, data: object): string {
  return fingerprintText(JSON.stringify([kind, data], sortKeys));
}

export function fingerprintItem(entry: LevelItem): string {
  let digest = itemDigests.get(entry.item);
  if (!digest) {
    digest = fingerprintDescription(entry.kind, describeItem(entry));
    itemDigests.set(entry.item, digest);
  }
  return digest;
}

/**
 * Sixteen hexadecimal digits, equal for worlds given the same meshes, volumes, cells and portals in the same order.
 * Where moving meshes are, which portals are open and `userData` are left out.
 */
export function fingerprintLevel(world: World): string {
  checkWorld("fingerprintLevel", world);
  return fingerprintData(listLevelItems(world).map(fingerprintItem));
}
