import { createHash, type Hash, hashNumbers, hashToText } from "../../base/hash.ts";
import type { Value } from "../../base/layout.ts";
import { readOptions } from "../../base/options.ts";
import { checkUp, UP } from "../../base/up.ts";
import { invalidateCache } from "../../character/cache.ts";
import { applySettings, type Character, createCharacter } from "../../character/character.ts";
import { allowConditions } from "../../character/conditions.ts";
import { cutView } from "../../character/draw.ts";
import type { Feature } from "../../character/features/feature.ts";
import { hasFeatures, refit } from "../../character/features/refit.ts";
import { noteRemoved } from "../characters.ts";
import { checkHandle } from "../handles.ts";
import { recallMounts } from "../mounts/mounts.ts";
import { rehouseRestored } from "../rooms/edit.ts";
import { formatUp, hasUp, saveUp } from "../up.ts";
import { checkBetweenTicks, checkInWorld, checkWorld, NO_EVENTS, type World } from "../world.ts";
import { prepareCharacters, saveCharacters } from "./characters.ts";
import {
  createCharacterPacker,
  decodeSnapshot,
  encodeSnapshot,
  joinRuns,
  type PackCharacter,
  type Snapshot,
  type SnapshotBytes,
} from "./format.ts";
import { findKeptHandles, type Handles, keepHandles, prepareLabels, saveLabels } from "./handles.ts";
import { type MissingItem, matchLevel, saveKeys } from "./keys.ts";
import { prepareParts, saveParts } from "./parts.ts";
import { listState, writeState } from "./state.ts";
import { checkKeptNames, type KeepSettings, RESTORE_OPTIONS, type RestoreOptions } from "./tuning.ts";
import { listSettings } from "./values.ts";

function describeWorld<Packed>(
  world: World,
  pack: PackCharacter<Packed>,
): Omit<Snapshot, "characters"> & { characters: Packed[] } {
  const { tick, tickRate, nextCharacterId } = world;
  const head = { tick, tickRate, up: saveUp(world), nextCharacterId };
  return { ...head, ...saveCharacters(world, pack), parts: saveParts(world), labels: saveLabels(world) };
}

/** A world's state as plain data. */
export function takeSnapshot(world: World): Snapshot {
  return describeWorld(world, (id, layout, runs) => ({ id, layout, values: joinRuns(runs) }));
}

/** The bytes of a snapshot, with any parts that the world does not hold itself. While the game holds them, they keep its handles. */
export function storeSnapshot(world: World, ...parts: Snapshot["parts"]): Uint8Array {
  const snapshot = describeWorld(world, createCharacterPacker());
  snapshot.parts.push(...parts);
  const bytes = encodeSnapshot({ ...snapshot, keys: saveKeys(world, snapshot) });
  keepHandles(world, bytes);
  return bytes;
}

/** Everything that changes as a world runs: characters with their input, settings and labels, moved meshes and so on. Not the level. */
export function saveWorld(world: World): Uint8Array {
  checkBetweenTicks("saveWorld", world);
  return storeSnapshot(world);
}

function checkSameOptions(world: World, { tickRate, up = UP }: Snapshot): void {
  if (tickRate !== world.tickRate) {
    throw new RangeError(
      `restoreWorld: the snapshot is of a world at ${tickRate} ticks a second, not ${world.tickRate}.`,
    );
  }
  checkUp("restoreWorld: the snapshot's up", up);
  if (hasUp(world, up)) return;
  const [saved, present] = [up, world.up].map(formatUp);
  throw new RangeError(
    `restoreWorld: the snapshot is of a world whose up is ${saved}, not ${present}. Give createWorld the same \`up\`.`,
  );
}

/** Checks a snapshot against a world, then puts it in place. `kept` has the handles that it was taken from, if known. */
export function applySnapshot(
  world: World,
  snapshot: Snapshot,
  kept: Handles = {},
  keepSettings: KeepSettings = false,
): void {
  checkSameOptions(world, snapshot);
  const restoreParts = prepareParts(world, snapshot.parts, kept);
  const characters = prepareCharacters(world, snapshot, kept.characters, keepSettings);
  const restoreLabels = snapshot.labels && prepareLabels(world, snapshot.labels);

  const restored = characters.restore();
  if (world.characters.some((character, i) => character !== restored[i])) {
    const staying = new Set(restored);
    for (const character of world.characters) if (!staying.has(character)) noteRemoved(world, character);
  }
  allowConditions(world);
  world.characters.length = 0;
  for (const character of restored) {
    world.characters.push(character);
    world.removed.delete(character.id);
    character.isRemoved = false;
    character.flippedButtons = 0;
    character.hits.count = 0;
    invalidateCache(character);
    cutView(character);
  }
  world.tick = snapshot.tick;
  world.scene.tick = snapshot.tick;
  world.nextCharacterId = snapshot.nextCharacterId;
  world.pending = [];
  world.events = NO_EVENTS;
  restoreParts();
  restoreLabels?.();
  characters.retune();
}

/** Applies a snapshot that was read from `bytes`. While the game holds them, they bring back the same handles. */
export function applyStoredSnapshot(
  world: World,
  snapshot: Snapshot,
  bytes: SnapshotBytes,
  keepSettings: KeepSettings,
): MissingItem[] {
  const missing = matchLevel(world, snapshot);
  applySnapshot(world, snapshot, findKeptHandles(world, bytes), keepSettings);
  rehouseRestored(world, snapshot.keys && (snapshot.keys.cell ?? []));
  keepHandles(world, bytes);
  recallMounts(world);
  return missing;
}

/**
 * Takes a world back, or forward, to a snapshot, and returns what that names which the level lacks. Handles stay valid:
 * characters spawned since are removed, and those removed since come back, with their `userData`. A snapshot that cannot
 * be used throws, and changes nothing.
 */
export function restoreWorld(
  world: World,
  snapshot: Uint8Array | ArrayBuffer,
  options: RestoreOptions = {},
): MissingItem[] {
  checkBetweenTicks("restoreWorld", world);
  const { keepSettings } = readOptions("restoreWorld", options, RESTORE_OPTIONS);
  checkKeptNames(
    "restoreWorld",
    keepSettings,
    world.characters.map(({ settings }) => settings),
  );
  return applyStoredSnapshot(world, decodeSnapshot("restoreWorld", snapshot), snapshot, keepSettings);
}

const single = /* @__PURE__ */ new Float64Array(1);

function hashNumber(hash: Hash, value: number): void {
  single[0] = value;
  hashNumbers(hash, single);
}

export function hashValues(hash: Hash, values: readonly Value[]): Hash {
  for (const value of values) {
    if (typeof value === "number") hashNumber(hash, value);
    else if (typeof value === "string") {
      hashNumber(hash, value.length);
      for (const letter of value) hashNumber(hash, letter.codePointAt(0) ?? 0);
    } else if (Array.isArray(value)) {
      hashNumber(hash, value.length);
      hashNumbers(hash, value);
    } else hashNumber(hash, value === null ? -1 : Number(value));
  }
  return hash;
}

/** Sixteen hexadecimal digits, equal for worlds in the same state, in every engine. Input and the level are left out. */
export function hashWorld(world: World): string {
  checkWorld("hashWorld", world);
  const hash = hashNumbers(createHash(), [world.tick, world.nextCharacterId]);
  for (const { id, state, settings } of world.characters) {
    hashNumber(hash, id);
    hashValues(hash, listState(state));
    hashValues(hash, listSettings(settings));
  }
  for (const { values } of saveParts(world)) hashValues(hash, values);
  return hashToText(hash);
}

/** One character's state and settings, held in memory for rewinding. To store it, use `saveWorld`. */
export interface SavedCharacter {
  /** As they were when it was saved. */
  readonly settings: Character["settings"];
  /** @internal */
  readonly id: number;
  /** @internal */
  readonly values: readonly Value[];
  /** @internal */
  readonly features: readonly Feature[];
}

/** Copies one character's state and settings, for `restoreCharacter`. Its input is left out. */
export function saveCharacter(world: World, character: Character): SavedCharacter {
  checkInWorld("saveCharacter", world, character);
  return {
    id: character.id,
    settings: character.settings,
    values: listState(character.state),
    features: character.features,
  };
}

/** Puts a saved state into the same character, or into any other with the same features. It raises no events. */
export function restoreCharacter(world: World, character: Character, saved: SavedCharacter): void {
  checkBetweenTicks("restoreCharacter", world);
  checkInWorld("restoreCharacter", world, character);
  checkHandle("restoreCharacter", saved, "features", "what saveCharacter returned");
  if (!hasFeatures(character, saved.features)) {
    if (saved.id !== character.id) {
      throw new RangeError(
        `restoreCharacter: character ${character.id} has other features than the one that was saved.`,
      );
    }
    refit(character, createCharacter("restoreCharacter", character.id, saved.features, {}));
  }
  allowConditions(world);
  writeState(character.state, saved.values);
  applySettings(character, saved.settings);
  character.hits.count = 0;
  invalidateCache(character);
  cutView(character);
}
