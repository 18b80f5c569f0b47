// Saved navigation: one line of text that names the format, its version and a checksum, and then JSON.
// It holds only our own polygons and links, so it does not depend on navcat. A field added later needs a default here.

import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { show } from "../../base/check.ts";
import { createHash, hashBytes, hashToText } from "../../base/hash.ts";
import { createCharacter } from "../../character/character.ts";
import { SIMULATION_VERSION } from "../../world/level/fingerprint.ts";
import { checkWorld, type World } from "../../world/world.ts";
import { assembleMesh } from "./bake/assemble.ts";
import { type Baked, createNavigation, linkTiles } from "./bake/bake.ts";
import { listAbilities, type Profile } from "./bake/profile.ts";
import { updateNavigation } from "./bake/rebuild.ts";
import { createScratch } from "./bake/scratch.ts";
import { listStillMeshes, takeStock } from "./bake/stock.ts";
import { finishWork } from "./bake/work.ts";
import { proveLink } from "./links/prove.ts";
import { checkNavigation, type Navigation } from "./navigation.ts";

interface Saved extends Baked {
  readonly simulation: number;
  readonly tickRate: number;
  readonly gravity: number;
}

const FORMAT_VERSION = 1;
/** An editor or a checkout may add a byte order mark, which decoding drops, or change the ends of lines. */
const HEADER = /^surefoot-navigation (\d+) ([0-9a-f]{16})\s+/;
const MAX_BYTES = 400_000_000;
const REBAKE = "Bake it again with bakeNavigation.";

function findChecksum(text: string): string {
  return hashToText(hashBytes(createHash(), new TextEncoder().encode(text)));
}

/** Navigation as bytes, for `loadNavigation`. They are text, and shrink to a fifth or so when served compressed. */
export function saveNavigation(navigation: Navigation): Uint8Array {
  checkNavigation("saveNavigation", navigation);
  const { profile, tiles, stock, world } = navigation;
  const { tickRate, gravity } = world;
  const saved: Saved = { simulation: SIMULATION_VERSION, tickRate, gravity, profile, stock, tiles };
  // JSON has no Infinity, which a setting may be, but reads a number that is too large as that.
  const body = JSON.stringify(saved, (_, value) => (value === Infinity ? "Infinity" : value));
  const text = body.replaceAll('"Infinity"', "1e999");
  return new TextEncoder().encode(`surefoot-navigation ${FORMAT_VERSION} ${findChecksum(text)}\n${text}\n`);
}

function readSaved(bytes: Uint8Array | ArrayBuffer): Saved {
  if (!ArrayBuffer.isView(bytes) && !(bytes instanceof ArrayBuffer)) {
    const given = show(bytes).slice(0, 60);
    throw new TypeError(
      `loadNavigation: expected the bytes that saveNavigation gave, got ${given}. Read the file first.`,
    );
  }
  if (bytes.byteLength > MAX_BYTES) {
    throw new RangeError(`loadNavigation: ${bytes.byteLength} bytes is over the limit of ${MAX_BYTES}.`);
  }
  const text = new TextDecoder(getBOMEncoding(bytes) ?? "utf-8").decode(bytes);
  const [header, version, checksum] = HEADER.exec(text) ?? [];
  if (!header) {
    throw new RangeError(
      `loadNavigation: this is not saved navigation: it starts with ${show(text.slice(0, 24))}. ` +
        "Pass the bytes from saveNavigation, unchanged.",
    );
  }
  if (Number(version) !== FORMAT_VERSION) {
    throw new RangeError(
      `loadNavigation: the data has format version ${version}, and this Surefoot reads ${FORMAT_VERSION}. ` +
        "Upgrade surefoot, or bake it again with bakeNavigation.",
    );
  }
  const body = text.slice(header.length).trimEnd();
  if (findChecksum(body) !== checksum)
    throw new RangeError(`loadNavigation: the data is damaged or cut short. ${REBAKE}`);
  return JSON.parse(body);
}

function checkSameLevel(world: World, saved: Saved): void {
  const baked = listStillMeshes(saved.stock);
  const present = listStillMeshes(takeStock(world, saved.profile));
  const shared = present.filter((name) => name in saved.stock).length;
  if (shared < Math.max(baked.length, present.length)) {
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
}

/** Settings that came after the data was saved take their defaults. */
function completeProfile({ profile }: Saved): Profile {
  return {
    ...profile,
    settings: createCharacter("loadNavigation", 0, listAbilities(profile), profile.settings).settings,
  };
}

/** A link is only as good as the step that proved it. A tile where one no longer works has its links found afresh. */
function proveAgain(world: World, baked: Baked): Navigation {
  const { profile, tiles } = baked;
  const scratch = createScratch(world, profile);
  const mesh = finishWork(assembleMesh(tiles, profile));
  const broken = tiles.filter(({ links }) => links.some((link) => proveLink(scratch, link)?.kind !== link.kind));
  finishWork(linkTiles(broken, { mesh, scratch, profile }));
  return createNavigation(world, baked, scratch, mesh);
}

/** Opens saved navigation for a world with the same still meshes. Tiles round doors that have moved are rebuilt. */
export function loadNavigation(world: World, bytes: Uint8Array | ArrayBuffer): Navigation {
  checkWorld("loadNavigation", world);
  const saved = readSaved(bytes);
  checkSameLevel(world, saved);
  const baked = { ...saved, profile: completeProfile(saved) };
  const navigation =
    saved.simulation === SIMULATION_VERSION ? createNavigation(world, baked) : proveAgain(world, baked);
  updateNavigation(navigation);
  return navigation;
}
