// Saved navigation: JSON in an envelope.
// It holds only our own polygons and links, so it does not depend on navcat. A field added later needs a default here.

import { openEnvelope, type StoredFormat, sealEnvelope } from "../../base/envelope.ts";
import { UP } from "../../base/up.ts";
import { type Vec3, vec3 } from "../../base/vector.ts";
import { createCharacter } from "../../character/character.ts";
import { SIMULATION_VERSION } from "../../world/level/fingerprint.ts";
import { findSuccessors } from "../../world/level/successors.ts";
import { formatUp, saveUp } from "../../world/up.ts";
import { checkWorld, type World } from "../../world/world.ts";
import { isWorldUp } from "../upright/frame.ts";
import { findUprightFloor } from "../upright/queries.ts";
import { assembleMesh } from "./bake/assemble.ts";
import { MOVES_AT_HAND, withBaker } from "./bake/baker-node.ts";
import { listStillMeshes, takeStock } from "./bake/level/stock.ts";
import type { Profile } from "./bake/profile.ts";
import { isBehind } from "./bake/rebuild/follow.ts";
import { finishWork } from "./bake/work.ts";
import { type Baked, createNavigation } from "./create.ts";
import { findNumberedKeys, migrateStock } from "./format-1.ts";
import { checkNavigation, type Navigation } from "./navigation.ts";
import { type PackedProfile, packProfile, unpackProfile } from "./packed-profile.ts";

interface Saved extends Omit<Baked, "profile"> {
  /** Format 1 has, for the keys in `ignored`, numbers in the order of adding. */
  readonly profile: Omit<PackedProfile, "ignored"> & { readonly ignored: readonly (string | number)[] };
  /** The world's still meshes, if the tiles had yet to catch up with them. */
  readonly due?: readonly string[];
  readonly simulation: number;
  readonly tickRate: number;
  readonly gravity: number;
  /** The world's, in whose upright frame all else is. Left out for +y. */
  readonly up?: Readonly<Vec3>;
}

const FORMAT: StoredFormat = {
  name: "surefoot-navigation",
  version: 2,
  noun: "saved navigation",
  writer: "saveNavigation",
};
const MAX_BYTES = 400_000_000;
/** The share of its polygons that must lie on a world's floors for a save to be of that level. */
const MIN_FITTING_SHARE = 0.5;
const REBAKE = "Bake it again with bakeNavigation.";

/** Neither list has repeats. */
function isSameSet(some: readonly string[], others: readonly string[]): boolean {
  return some.length === others.length && new Set([...some, ...others]).size === some.length;
}

/** Navigation as bytes, for `loadNavigation`. They are text, and shrink to a fifth or so when served compressed. */
export function saveNavigation(navigation: Navigation): Uint8Array {
  checkNavigation("saveNavigation", navigation);
  const { profile, tiles, stock, world } = navigation;
  const { tickRate, gravity } = world;
  const present = listStillMeshes(takeStock(world, profile)).sort();
  const saved: Saved = {
    due: isSameSet(present, listStillMeshes(stock)) ? undefined : present,
    simulation: SIMULATION_VERSION,
    tickRate,
    gravity,
    up: saveUp(world),
    profile: packProfile(profile),
    // It is kept in the order of adding.
    stock: Object.fromEntries(Object.entries(stock).sort(([a], [b]) => (a < b ? -1 : 1))),
    tiles,
    timed: navigation.timed.length > 0 ? navigation.timed : undefined,
  };
  // JSON has no Infinity, which a setting may be, but reads a number that is too large as that.
  const body = JSON.stringify(saved, (_, value) => (value === Infinity ? "Infinity" : value));
  return sealEnvelope(FORMAT, body.replaceAll('"Infinity"', "1e999"));
}

function readSaved(bytes: Uint8Array | ArrayBuffer): Saved {
  if (bytes?.byteLength > MAX_BYTES) {
    throw new RangeError(`loadNavigation: ${bytes.byteLength} bytes is over the limit of ${MAX_BYTES}.`);
  }
  return JSON.parse(openEnvelope("loadNavigation", FORMAT, bytes));
}

/** Whether the saved polygons are, on the whole, where this world has floors. */
function fitsFloors(world: World, { tiles }: Saved, profile: Profile): boolean {
  const { polygons } = finishWork(assembleMesh(tiles, profile));
  const { height, collidesWith: layers } = profile.settings;
  const fitting = polygons.filter(({ centre: { x, y, z } }) =>
    findUprightFloor(world, vec3(x, y + height / 2, z), { maxDistance: height, layers }),
  );
  return fitting.length >= MIN_FITTING_SHARE * polygons.length;
}

/**
 * Throws unless the data is for this level, and returns whether it is for these very triangles. An earlier release may
 * have read other triangles from the same file, so its saves are known by their floors.
 */
function matchLevel(world: World, saved: Saved, profile: Profile): boolean {
  const baked = listStillMeshes(saved.stock);
  const present = listStillMeshes(takeStock(world, profile));
  const shared = present.filter((name) => name in saved.stock).length;
  const isExact = [baked, saved.due ?? baked].some((names) => isSameSet(names, present));
  if (!isExact && !(saved.simulation < SIMULATION_VERSION && fitsFloors(world, saved, profile))) {
    throw new RangeError(
      `loadNavigation: the data was baked for another level: of its ${baked.length} still meshes, ${shared} are ` +
        `among the ${present.length} in this world. Load it after adding that level, at the same scale, and before ` +
        "adding other meshes. If the level has changed, bake it again.",
    );
  }
  for (const key of ["gravity", "tickRate"] as const) {
    if (saved[key] === world[key]) continue;
    throw new RangeError(
      `loadNavigation: the links were proved with ${key} ${saved[key]}, but this world has ${world[key]}. ${REBAKE}`,
    );
  }
  return isExact;
}

function findIgnored(world: World, { profile }: Saved): string[] {
  const keys = profile.ignored.flatMap((it) => (typeof it === "string" ? it : findNumberedKeys(world, it)));
  const successors = findSuccessors(keys, keys.length > 0 ? [...world.meshes.values()] : []);
  return keys.map((key) => successors.get(key)?.key ?? key);
}

/** Settings that came after the data was saved take their defaults. */
function completeProfile(profile: Profile): Profile {
  return {
    ...profile,
    settings: createCharacter("loadNavigation", 0, profile.abilities, profile.settings).settings,
  };
}

/** Opens saved navigation for a world with the same still meshes. Tiles round doors that have moved are rebuilt. */
export function loadNavigation(world: World, bytes: Uint8Array | ArrayBuffer): Navigation {
  checkWorld("loadNavigation", world);
  const saved = readSaved(bytes);
  const { up = UP } = saved;
  if (!isWorldUp(world, up)) {
    const [baked, own] = [up, world.up].map(formatUp);
    throw new RangeError(`loadNavigation: the data was baked with up ${baked}, but this world has ${own}. ${REBAKE}`);
  }
  const packed = { ...saved.profile, ignored: findIgnored(world, saved) };
  const profile = completeProfile(unpackProfile("loadNavigation", world, packed, MOVES_AT_HAND));
  const stock = saved.simulation === 1 ? migrateStock(world, profile, saved.stock) : saved.stock;
  const isExact = matchLevel(world, { ...saved, stock }, profile);
  const baked = { ...saved, stock, profile };
  const navigation = createNavigation(world, baked);
  const isOld = saved.simulation !== SIMULATION_VERSION;
  if (!isOld && !isBehind(navigation)) return navigation;
  withBaker(navigation, ({ bakeForProfile, proveAgain, rebuildFor }) => {
    const { follows } = navigation;
    if (isOld)
      Object.assign(navigation, isExact ? proveAgain(world, baked) : bakeForProfile(world, profile), { follows });
    rebuildFor(navigation);
  });
  return navigation;
}
