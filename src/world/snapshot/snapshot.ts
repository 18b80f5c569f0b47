import { show } from "../../base/check.ts";
import { createHash, type Hash, hashNumbers, hashToText } from "../../base/hash.ts";
import { copyVec3, vec3 } from "../../base/vector.ts";
import { invalidateCache } from "../../character/cache.ts";
import { applySettings, type Character, createCharacter } from "../../character/character.ts";
import { cutView } from "../../character/draw.ts";
import type { Feature } from "../../character/features/feature.ts";
import { hasFeatures, refit } from "../../character/features/refit.ts";
import { checkCharacter } from "../../character/input.ts";
import { listFields, readValues, type Value, writeValues } from "../../character/layout.ts";
import { mergeSettings } from "../../character/settings.ts";
import { findCharacter } from "../../character/stage.ts";
import { noteRemoved } from "../characters.ts";
import { checkHandle } from "../handles.ts";
import { PROJECTILES, useProjectiles } from "../projectiles/projectiles.ts";
import { checkBetweenTicks, checkInWorld, checkWorld, NO_EVENTS, type World } from "../world.ts";
import { nestFields, prepareFill, renumberButtons } from "./fields.ts";
import { decodeSnapshot, encodeSnapshot, type SavedLayout, type Snapshot, type SnapshotBytes } from "./format.ts";
import { findKeptHandles, type Handles, hasHandles, keepHandles, prepareLabels, saveLabels } from "./handles.ts";

/** A game may have put its own vectors into the input, or added keys, so it is read field by field. */
function copyInput({ input, buttons, axes }: Character): Character["input"] {
  const { move, jump, face, aim } = input;
  const copy = { move: copyVec3(vec3(), move), jump, face: copyVec3(vec3(), face), aim: copyVec3(vec3(), aim) };
  const controls = input as unknown as Record<string, unknown>;
  const kindOf = (key: string): Value => (axes.includes(key) ? Number(controls[key]) : Boolean(controls[key]));
  return Object.assign(copy, Object.fromEntries([...buttons, ...axes].map((key) => [key, kindOf(key)])));
}

function writeInput({ input }: Character, { move, face, aim, ...controls }: Character["input"]): void {
  copyVec3(input.move, move);
  copyVec3(input.face, face);
  copyVec3(input.aim, aim);
  Object.assign(input, controls);
}

function savedFields(character: Character): object {
  return { state: character.state, input: copyInput(character), settings: character.settings };
}

/** A world's state as plain data. */
export function takeSnapshot(world: World): Snapshot {
  const layouts: SavedLayout[] = [];
  const known = new Map<string, number>();
  const characters = world.characters.map((character) => {
    const features = character.features.map(({ name, version }): [string, number] => [name, version]);
    const key = JSON.stringify(features);
    if (!known.has(key)) known.set(key, layouts.push({ features, fields: listFields(savedFields(character)) }) - 1);
    checkCharacter("saveWorld", character);
    return { id: character.id, layout: known.get(key) ?? 0, values: readValues([], savedFields(character)) };
  });
  const parts = world.parts.map((part) => ({ name: part.name, version: part.version, values: part.save?.() ?? [] }));
  const { tick, tickRate, nextCharacterId } = world;
  return {
    tick,
    tickRate,
    nextCharacterId,
    layouts,
    characters,
    parts: parts.filter(({ values }) => values.length > 0),
    labels: saveLabels(world),
  };
}

/** The bytes of a snapshot that was just taken of `world`. While the game holds them, they keep its handles. */
export function storeSnapshot(world: World, snapshot: Snapshot): Uint8Array {
  const bytes = encodeSnapshot(snapshot);
  keepHandles(world, bytes);
  return bytes;
}

/** Everything that changes as a world runs: characters with their input, settings and labels, moved meshes and so on. Not the level. */
export function saveWorld(world: World): Uint8Array {
  checkWorld("saveWorld", world);
  return storeSnapshot(world, takeSnapshot(world));
}

/** A feature that is named for its content, as a model's motion is, has another name once that content is edited. */
function findSuccessor(world: World, name: string, { layouts }: Snapshot): Feature | undefined {
  const others = layouts.flatMap(({ features }) => features.map(([it]) => it)).filter((it) => it !== name);
  const likeness = (feature: Feature, saved: string): number =>
    feature.name === saved ? Infinity : (feature.resemblance?.(saved) ?? 0);
  // One that is more like another saved feature is that one's successor.
  const score = (feature: Feature): number =>
    others.some((it) => likeness(feature, it) > likeness(feature, name)) ? 0 : likeness(feature, name);
  const [best, next] = [...world.features.values()].filter((it) => score(it) > 0).sort((a, b) => score(b) - score(a));
  return next && score(next) === score(best) ? undefined : best;
}

function findFeature(world: World, [name, version]: [string, number], snapshot: Snapshot): Feature {
  const feature = world.features.get(name) ?? findSuccessor(world, name, snapshot);
  if (!feature) {
    throw new RangeError(
      `restoreWorld: the snapshot needs the feature ${show(name)}. Pass it in createWorld's \`features\`.`,
    );
  }
  if (version > feature.version) {
    throw new RangeError(
      `restoreWorld: the snapshot has version ${version} of ${show(name)}, newer than ${feature.version}.`,
    );
  }
  return feature;
}

/** Returns what turns one character's saved values into checked values in today's layout. */
function prepareLayout(
  world: World,
  layout: SavedLayout,
  snapshot: Snapshot,
  kept: Handles,
): (id: number, values: Value[]) => () => Character {
  const features = layout.features.map((it) => findFeature(world, it, snapshot));
  const rename = (field: string, { name }: Feature, i: number): string =>
    field.replace(`state.features.${layout.features[i][0]}.`, () => `state.features.${name}.`);
  const saved = { ...layout, fields: layout.fields.map((field) => features.reduce(rename, field)) };
  const trial = createCharacter("restoreWorld", 0, features, {});
  const defaults = trial.settings;
  const record = { state: trial.state, input: trial.input, settings: { ...defaults } };
  const outdated = features
    .map((feature, i) => ({ feature, version: saved.features[i][1], prefix: `state.features.${feature.name}.` }))
    .filter(({ feature, version }) => version < feature.version);
  const fill = prepareFill(record, saved.fields, (field) => outdated.some(({ prefix }) => field.startsWith(prefix)));

  return (id, values) => {
    fill(`character ${id}`, values);
    trial.state.buttons = renumberButtons(trial.state.buttons, saved.fields, values, trial.buttons);
    for (const { feature, version, prefix } of outdated) {
      feature.migrate?.(trial.state.features[feature.name], version, nestFields(saved.fields, values, prefix));
    }
    checkCharacter("restoreWorld", trial);
    const settings = mergeSettings("restoreWorld", defaults, record.settings, features);
    const state = readValues([], trial.state);
    const input = copyInput(trial);

    return (): Character => {
      // After a rewind, ids are given out again, so the character that has this one now may be another.
      const original = kept.characters?.get(id) as Character | undefined;
      const held = original ?? findCharacter(world, id) ?? world.removed.get(id)?.deref();
      const character = held ?? createCharacter("restoreWorld", id, features, {});
      if (!hasFeatures(character, features)) refit(character, createCharacter("restoreWorld", id, features, {}));
      writeValues(character.state, state);
      writeInput(character, input);
      applySettings(character, settings);
      return character;
    };
  };
}

/** Checks a snapshot against a world, then puts it in place. `kept` has the handles that it was taken from, if known. */
export function applySnapshot(world: World, snapshot: Snapshot, kept: Handles = {}): void {
  if (snapshot.tickRate !== world.tickRate) {
    throw new RangeError(
      `restoreWorld: the snapshot is of a world at ${snapshot.tickRate} ticks a second, not ${world.tickRate}.`,
    );
  }
  for (const { name, version } of snapshot.parts) {
    // Other parts come with the level, but any world may be sent projectiles.
    if (name === PROJECTILES) useProjectiles(world);
    const part = world.parts.find((it) => it.name === name);
    if (part && version <= part.version) continue;
    const remedy = part ? "Upgrade surefoot." : "Add the level and its moving meshes as they were, then restore.";
    throw new RangeError(`restoreWorld: this world cannot read the snapshot's ${name} (version ${version}). ${remedy}`);
  }
  const layouts = snapshot.layouts.map((layout) => prepareLayout(world, layout, snapshot, kept));
  const makers = snapshot.characters.map(({ id, layout, values }) => layouts[layout](id, values));
  const partRestorers = world.parts.map((part) => {
    const { values = [], version = part.version } = snapshot.parts.find(({ name }) => name === part.name) ?? {};
    return hasHandles(part)
      ? part.prepareRestore(values, version, kept[part.name])
      : part.prepareRestore?.(values, version);
  });
  const restoreLabels = snapshot.labels && prepareLabels(world, snapshot.labels);

  const restored = new Set(makers.map((make) => make()));
  for (const character of world.characters) if (!restored.has(character)) noteRemoved(world, character);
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
  for (const restore of partRestorers) restore?.();
  restoreLabels?.();
}

/** Applies a snapshot that was read from `bytes`. While the game holds them, they bring back the same handles. */
export function applyStoredSnapshot(world: World, snapshot: Snapshot, bytes: SnapshotBytes): void {
  applySnapshot(world, snapshot, findKeptHandles(world, bytes));
  keepHandles(world, bytes);
}

/**
 * Takes a world with the same level back, or forward, to a snapshot. Handles stay valid: characters spawned since are
 * removed, and those removed since come back, with their `userData`. A snapshot that cannot be used throws, and changes
 * nothing.
 */
export function restoreWorld(world: World, snapshot: Uint8Array | ArrayBuffer): void {
  checkBetweenTicks("restoreWorld", world);
  applyStoredSnapshot(world, decodeSnapshot("restoreWorld", snapshot), snapshot);
}

export function hashValues(hash: Hash, values: readonly Value[]): Hash {
  const numbers: number[] = [];
  for (const value of values) {
    if (typeof value === "string")
      numbers.push(value.length, ...Array.from(value, (letter) => letter.codePointAt(0) ?? 0));
    else if (Array.isArray(value)) numbers.push(value.length, ...value);
    else numbers.push(value === null ? -1 : Number(value));
  }
  return hashNumbers(hash, numbers);
}

/** Sixteen hexadecimal digits, equal for worlds in the same state, in every engine. Input and the level are left out. */
export function hashWorld(world: World): string {
  checkWorld("hashWorld", world);
  const hash = hashNumbers(createHash(), [world.tick, world.nextCharacterId]);
  for (const { id, state, settings } of world.characters)
    hashValues(hash, readValues(readValues([id], state), settings));
  for (const part of world.parts) hashValues(hash, part.save?.() ?? []);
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
    values: readValues([], character.state),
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
  writeValues(character.state, saved.values);
  applySettings(character, saved.settings);
  character.hits.count = 0;
  invalidateCache(character);
  cutView(character);
}
