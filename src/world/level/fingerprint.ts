// What tells one level, or one version of the step, from another.

import { createHash, hashBytes, hashToText } from "../../base/hash.ts";
import { checkWorld, type World } from "../world.ts";
import { type Item, type LevelItem, listLevelItems } from "./items.ts";

/** Rises with any change that makes the same input give other bits. Stored formats have versions of their own. */
export const SIMULATION_VERSION = 2;

const itemDigests: WeakMap<object, string> = /* @__PURE__ */ new WeakMap();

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

/** The fingerprint of what a kind's `describe` gave. A database may put keys in another order, which changes nothing. */
export function fingerprintDescription(kind: string, data: object): string {
  // A portal's key says which it is. The name that it gets by default is numbered in the order of adding.
  const told = kind === "portal" && (data as Partial<Item>).key ? { ...data, name: undefined } : data;
  return fingerprintText(JSON.stringify([kind, told], sortKeys));
}

export function fingerprintItem({ kind, item }: LevelItem): string {
  let digest = itemDigests.get(item);
  if (!digest) {
    digest = fingerprintDescription(kind.name, kind.describe(item));
    itemDigests.set(item, digest);
  }
  return digest;
}

/** A print is the start of an item's fingerprint, as a number. Their sum follows a level at no cost for what stays. */
export const PRINT_DIGITS = 13;
export const PRINT_RANGE = 0x10_0000_0000_0000;

export function toPrint(fingerprint: string): number {
  return Number.parseInt(fingerprint.slice(0, PRINT_DIGITS), 16);
}

/** Adds a print to a sum, or with a `sign` of -1 takes it away. */
export function addPrint(sum: number, print: number, sign: 1 | -1 = 1): number {
  return (sum + (sign > 0 ? print : PRINT_RANGE - print)) % PRINT_RANGE;
}

/**
 * Sixteen hexadecimal digits, equal for worlds given the same meshes, volumes, cells and portals in any order.
 * Where moving meshes are, which portals are open and `userData` are left out.
 */
export function fingerprintLevel(world: World): string {
  checkWorld("fingerprintLevel", world);
  return fingerprintData(listLevelItems(world).map(fingerprintItem));
}
