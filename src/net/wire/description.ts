// What seldom changes about a character: its features, settings and label.

import { show } from "../../base/check.ts";
import { isSameValue, readValues, type Value, writeValues } from "../../base/layout.ts";
import { type Character, createCharacter } from "../../character/character.ts";
import type { Feature } from "../../character/features/feature.ts";
import { WALK } from "../../character/features/modes.ts";
import { hasFeatures } from "../../character/features/refit.ts";
import { mergeSettings } from "../../character/settings.ts";
import { checkLabel, type Label } from "../../world/label.ts";
import { fingerprintData } from "../../world/level/fingerprint.ts";
import { getLabel } from "../label.ts";
import {
  type Reader,
  readCount,
  readText,
  readUint,
  readWord,
  type Writer,
  writeText,
  writeUint,
  writeWord,
} from "./bytes.ts";
import { type CommandLayout, createCommandLayout } from "./command.ts";
import { createSample, type Sample } from "./sample.ts";
import { readChanges, writeChanges } from "./values.ts";

/** What both ends know of any character with one list of features, and so need not send. */
export interface Archetype {
  readonly features: readonly Feature[];
  /** In no world. Received state is tried on it first. */
  readonly blank: Character;
  readonly firstState: readonly Value[];
  readonly firstSettings: readonly Value[];
  readonly firstSample: Sample;
  readonly commands: CommandLayout;
  /** For a driver, those of the mounts that add to its commands. */
  readonly mounts: readonly Archetype[];
  /** The shared keys that only the host may write, by feature, and where they start in a sample's list. */
  readonly protectedKeys: readonly { name: string; keys: readonly string[]; start: number }[];
}

export interface Description {
  readonly archetype: Archetype;
  readonly settings: Character["settings"];
  readonly label: Label;
}

/** A character has a feature that the client lacks. */
export class FeatureError extends RangeError {}

type Fields = Record<string, Value>;

const NO_LABEL = "{}";
const NO_KEYS: readonly string[] = [];
const digests = /* @__PURE__ */ new WeakMap<Feature, number>();

/** A copy of a character's shared fields, in the order of a sample's list. */
export function readShared({ features, state }: Pick<Character, "features" | "state">): Value[] {
  const values: Value[] = [];
  for (const { name, shared = NO_KEYS } of features) {
    for (const key of shared) readValues(values, { field: (state.features[name] as Fields)[key] });
  }
  return values;
}

/** Writes one feature's shared fields, and returns the position after them. Those that are right allocate nothing. */
function writeKeys(own: Fields, keys: readonly string[], values: readonly Value[], start: number): number {
  let at = start;
  for (let i = 0; i < keys.length; i++) {
    const old = own[keys[i]];
    if (typeof old === "object" && old !== null && !Array.isArray(old)) at = writeValues(old, values, at);
    else {
      const value = values[at++];
      if (!isSameValue(old, value)) own[keys[i]] = Array.isArray(value) ? value.slice() : value;
    }
  }
  return at;
}

/** The reverse of `readShared`. */
export function writeShared({ features, state }: Character, values: readonly Value[]): void {
  for (let i = 0, at = 0; at < values.length; i++) {
    const { name, shared = NO_KEYS } = features[i];
    at = writeKeys(state.features[name] as Fields, shared, values, at);
  }
}

/** Undoes what a remote's features have written over `values`, which may follow from input that it does not have. */
export function protectShared({ state }: Character, { protectedKeys }: Archetype, values: readonly Value[]): void {
  for (let i = 0; i < protectedKeys.length; i++) {
    const { name, keys, start } = protectedKeys[i];
    writeKeys(state.features[name] as Fields, keys, values, start);
  }
}

function listProtectedKeys({ features, state }: Character): Archetype["protectedKeys"] {
  return features.flatMap(({ name, shared: keys, digest }, i) =>
    keys && digest === undefined
      ? { name, keys, start: readShared({ features: features.slice(0, i), state }).length }
      : [],
  );
}

export function hasMode({ features }: Pick<Archetype, "features">, mode: string): boolean {
  return mode === WALK || features.some(({ traits }) => traits.has(mode));
}

export function findArchetype(archetypes: Archetype[], features: readonly Feature[]): Archetype {
  const known = archetypes.find((archetype) => hasFeatures(archetype, features));
  if (known) return known;
  const blank = createCharacter("surefoot/net", 0, features, {});
  const archetype = {
    features,
    blank,
    firstState: readValues([], blank.state),
    firstSettings: readValues([], blank.settings),
    firstSample: createSample(features, readShared(blank)),
    commands: createCommandLayout(blank),
    mounts: [],
    protectedKeys: listProtectedKeys(blank),
  };
  archetypes.push(archetype);
  return archetype;
}

/** Thirty-two bits for all of a feature but its code. */
function digestFeature(feature: Feature): number {
  let digest = digests.get(feature);
  if (digest === undefined) {
    const { state, input, settings, ranges, modes, shared, digest: table } = feature;
    digest =
      Number.parseInt(fingerprintData([state, input, settings, ranges, modes, shared, table]).slice(0, 8), 16) | 0;
    digests.set(feature, digest);
  }
  return digest;
}

export function writeFeatures(writer: Writer, features: readonly Feature[]): void {
  writeUint(writer, features.length);
  for (const feature of features) {
    writeText(writer, feature.name);
    writeUint(writer, feature.version);
    writeWord(writer, digestFeature(feature));
  }
}

export function writeDescription(writer: Writer, character: Character, archetype: Archetype): void {
  writeFeatures(writer, archetype.features);
  writeChanges(writer, readValues([], character.settings), archetype.firstSettings);
  const label = JSON.stringify(getLabel(character));
  writeText(writer, label === NO_LABEL ? "" : label);
}

function readFeature(reader: Reader, known: ReadonlyMap<string, Feature>): Feature {
  const name = readText(reader);
  const version = readUint(reader);
  const digest = readWord(reader);
  const feature = known.get(name);
  if (!feature) {
    const names = [...known.keys()].map(show).join(", ") || "none";
    throw new FeatureError(
      `A character of the host has the feature ${show(name)}, and the client's world has ${names}. ` +
        "Pass it in the `features` of the client's createWorld.",
    );
  }
  if (feature.version !== version) {
    throw new FeatureError(
      `The host has version ${version} of the feature ${show(name)}, and the client has ${feature.version}. Use one on both.`,
    );
  }
  if (digestFeature(feature) === digest) return feature;
  throw new FeatureError(
    `The client's feature ${show(name)} differs from the host's in its state, input, settings, ranges or motion table. ` +
      "Make both with the same code, files and options.",
  );
}

export function readFeatures(reader: Reader, known: ReadonlyMap<string, Feature>): Feature[] {
  return Array.from({ length: readCount(reader) }, () => readFeature(reader, known));
}

export function readDescription(
  reader: Reader,
  known: ReadonlyMap<string, Feature>,
  archetypes: Archetype[],
): Description {
  const features = readFeatures(reader, known);
  const archetype = findArchetype(archetypes, features);
  const changes = { ...archetype.blank.settings };
  writeValues(changes, readChanges(reader, archetype.firstSettings));
  const settings = mergeSettings("The host's character", archetype.blank.settings, changes, features);
  return { archetype, settings, label: checkLabel(JSON.parse(readText(reader) || NO_LABEL)) };
}
