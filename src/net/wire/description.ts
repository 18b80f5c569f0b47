// What seldom changes about a character: its features, settings and label.

import { show } from "../../base/check.ts";
import { readValues, type Value, writeValues } from "../../base/layout.ts";
import { type Character, createCharacter } from "../../character/character.ts";
import type { Feature } from "../../character/features/feature.ts";
import { mergeSettings } from "../../character/settings.ts";
import type { Motion } from "../../motion/motion.ts";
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
}

export interface Description {
  readonly archetype: Archetype;
  readonly settings: Character["settings"];
  readonly label: Label;
}

/** A character has a feature that the client lacks. */
export class FeatureError extends RangeError {}

type Fields = Record<string, Value>;

const digests = /* @__PURE__ */ new WeakMap<Feature, number>();

/** Calls `visit` with each shared field of a character, in the order of a sample's list. */
export function visitShared({ features, state }: Character, visit: (record: Fields, key: string) => void): void {
  for (const { name, shared } of features) {
    if (shared) for (const key of shared) visit(state.features[name] as Fields, key);
  }
}

export function readShared(character: Character): Value[] {
  const values: Value[] = [];
  visitShared(character, (record, key) => readValues(values, { field: record[key] }));
  return values;
}

export function writeShared(character: Character, values: readonly Value[]): void {
  let at = 0;
  visitShared(character, (record, key) => {
    const holder = { field: record[key] };
    at = writeValues(holder, values, at);
    record[key] = holder.field;
  });
}

export function findArchetype(archetypes: Archetype[], features: readonly Feature[]): Archetype {
  const known = archetypes.find(
    (archetype) =>
      archetype.features.length === features.length && archetype.features.every((it, i) => it === features[i]),
  );
  if (known) return known;
  const blank = createCharacter("surefoot/net", 0, features, {});
  const archetype = {
    features,
    blank,
    firstState: readValues([], blank.state),
    firstSettings: readValues([], blank.settings),
    firstSample: createSample(readShared(blank)),
  };
  archetypes.push(archetype);
  return archetype;
}

/** Thirty-two bits for all of a feature but its code. */
function digestFeature(feature: Feature): number {
  let digest = digests.get(feature);
  if (digest === undefined) {
    const { state, input, settings, ranges, modes, shared } = feature;
    const table = (feature as Partial<Motion>).digest;
    digest =
      Number.parseInt(fingerprintData([state, input, settings, ranges, modes, shared, table]).slice(0, 8), 16) | 0;
    digests.set(feature, digest);
  }
  return digest;
}

export function writeDescription(writer: Writer, character: Character, archetype: Archetype): void {
  writeUint(writer, archetype.features.length);
  for (const feature of archetype.features) {
    writeText(writer, feature.name);
    writeUint(writer, feature.version);
    writeWord(writer, digestFeature(feature));
  }
  writeChanges(writer, readValues([], character.settings), archetype.firstSettings);
  writeText(writer, JSON.stringify(getLabel(character)));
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

export function readDescription(
  reader: Reader,
  known: ReadonlyMap<string, Feature>,
  archetypes: Archetype[],
): Description {
  const features = Array.from({ length: readCount(reader) }, () => readFeature(reader, known));
  const archetype = findArchetype(archetypes, features);
  const changes = { ...archetype.blank.settings };
  writeValues(changes, readChanges(reader, archetype.firstSettings));
  const settings = mergeSettings("The host's character", archetype.blank.settings, changes, features);
  return { archetype, settings, label: checkLabel(JSON.parse(readText(reader))) };
}
