// Characters in a snapshot: their state, input and settings, as lists of values that a layout names.

import { checkRange, show } from "../../base/check.ts";
import { renumberBits } from "../../base/fields.ts";
import { listFields, readValues, type Value, writeValues } from "../../base/layout.ts";
import { copyVec3, lengthOf, vec3 } from "../../base/vector.ts";
import { applySettings, type Character, createCharacter } from "../../character/character.ts";
import type { Feature } from "../../character/features/feature.ts";
import { hasFeatures, refit } from "../../character/features/refit.ts";
import { checkCanStep } from "../../character/input.ts";
import { readDriverControls } from "../../character/mounts/reins.ts";
import { changeSettings } from "../../character/phases/growth.ts";
import { type CharacterSettings, mergeSettings } from "../../character/settings.ts";
import { findCharacter } from "../../character/stage.ts";
import type { World } from "../world.ts";
import type { SavedLayout, Snapshot } from "./format.ts";
import { findSuccessor, prepareCharacterFill, type Succession } from "./migration.ts";
import { type KeepSettings, pickKept } from "./tuning.ts";

type SavedCharacters = Pick<Snapshot, "layouts" | "characters">;

/** A game may have put its own vectors into the input, or added keys, so it is read field by field. */
function copyInput({ input, buttons, axes }: Character): Character["input"] {
  const { move, jump, face, aim } = input;
  const copy = { move: copyVec3(vec3(), move), jump, face: copyVec3(vec3(), face), aim: copyVec3(vec3(), aim) };
  const controls = input as unknown as Record<string, unknown>;
  const kindOf = (key: string): Value => (axes.includes(key) ? Number(controls[key]) : Boolean(controls[key]));
  return Object.assign(copy, Object.fromEntries([...buttons, ...axes].map((key) => [key, kindOf(key)])));
}

export function writeInput({ input }: Character, { move, face, aim, ...controls }: Character["input"]): void {
  copyVec3(input.move, move);
  copyVec3(input.face, face);
  copyVec3(input.aim, aim);
  Object.assign(input, controls);
}

function savedFields(world: World, character: Character): object {
  const { state, settings } = character;
  const input = copyInput(character);
  // A driver's saved input has no place for the controls that it was lent, so they go in its mount's.
  readDriverControls(world, character, input);
  return { state, input, settings };
}

export function saveCharacters(world: World): SavedCharacters {
  const layouts: SavedLayout[] = [];
  const known = new Map<string, number>();
  const characters = world.characters.map((character) => {
    const features = character.features.map(({ name, version }): [string, number] => [name, version]);
    const key = JSON.stringify(features);
    if (!known.has(key))
      known.set(key, layouts.push({ features, fields: listFields(savedFields(world, character)) }) - 1);
    checkCanStep("saveWorld", character);
    return { id: character.id, layout: known.get(key) ?? 0, values: readValues([], savedFields(world, character)) };
  });
  return { layouts, characters };
}

function findSuccession(world: World, [name, version]: [string, number], savedNames: readonly string[]): Succession {
  const feature = findSuccessor(name, world.features.values(), savedNames);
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
  return { name, version, feature };
}

/** Held buttons are saved as a bit each, in the order of the input's booleans. A new button moves those after it. */
function listButtons(fields: readonly string[], values: readonly Value[]): string[] {
  const isButton = (field: string, i: number): boolean => field.startsWith("input.") && typeof values[i] === "boolean";
  return fields.filter(isButton).map((field) => field.slice("input.".length));
}

/** One character's saved values, checked. */
interface Restorable {
  readonly settings: Character["settings"];
  readonly features: readonly Feature[];
  /** Writes them into a handle, or else into a new character. */
  write(held: Character | undefined): Character;
}

/** Returns what checks one character's saved values. */
function prepareLayout(
  { fields }: SavedLayout,
  successions: readonly Succession[],
): (id: number, values: Value[]) => Restorable {
  const features = successions.map(({ feature }) => feature);
  const trial = createCharacter("restoreWorld", 0, features, {});
  const defaults = trial.settings;
  const record = { state: trial.state, input: trial.input, settings: { ...defaults } };
  const fill = prepareCharacterFill(record, fields, successions);

  return (id, values) => {
    fill(`restoreWorld: character ${id}`, values);
    trial.state.buttons = renumberBits(trial.state.buttons, listButtons(fields, values), trial.buttons);
    checkCanStep("restoreWorld", trial);
    for (const key of ["up", "ownUp"] as const)
      checkRange(`restoreWorld: the length of character ${id}'s ${key}`, lengthOf(trial.state[key]), 0.999, 1.001);
    const settings = mergeSettings("restoreWorld", defaults, record.settings, features);
    const state = readValues([], trial.state);
    const input = copyInput(trial);

    const write = (held: Character | undefined): Character => {
      const character = held ?? createCharacter("restoreWorld", id, features, {});
      if (!hasFeatures(character, features)) refit(character, createCharacter("restoreWorld", id, features, {}));
      writeValues(character.state, state);
      writeInput(character, input);
      applySettings(character, settings);
      return character;
    };
    return { settings, features, write };
  };
}

/** The settings that a character has now and is to keep, checked against the saved ones. */
function findKept({ settings, state }: Character, saved: Restorable, keep: KeepSettings): Partial<CharacterSettings> {
  const kept = pickKept({ ...settings, radius: state.wantedRadius || settings.radius }, keep);
  mergeSettings("restoreWorld: keepSettings", saved.settings, kept, saved.features);
  return kept;
}

interface PreparedCharacters {
  /** Writes them into their handles, and lists those. */
  restore(): Character[];
  /** Gives back the settings that are kept. It needs the rest of the world in place, as a larger body needs room. */
  retune(): void;
}

/** Checks a snapshot's characters. `originals` has, by id, the handles that it was taken from, if they are known. */
export function prepareCharacters(
  world: World,
  saved: SavedCharacters,
  originals: ReadonlyMap<number, unknown> | undefined,
  keep: KeepSettings,
): PreparedCharacters {
  const savedNames = saved.layouts.flatMap(({ features }) => features.map(([name]) => name));
  const layouts = saved.layouts.map((layout) =>
    prepareLayout(
      layout,
      layout.features.map((it) => findSuccession(world, it, savedNames)),
    ),
  );
  const restorables = saved.characters.map(({ id, layout, values }) => layouts[layout](id, values));
  // After a rewind, ids are given out again, so the character that has one now may be another.
  const findHandle = (id: number): Character | undefined =>
    originals
      ? (originals.get(id) as Character | undefined)
      : (findCharacter(world, id) ?? world.removed.get(id)?.deref());
  const handles = saved.characters.map(({ id }) => findHandle(id));
  const changes = handles.flatMap((held, i) =>
    keep && held && !held.isRemoved ? { held, kept: findKept(held, restorables[i], keep) } : [],
  );
  return {
    restore: () => restorables.map(({ write }, i) => write(handles[i])),
    retune(): void {
      for (const { held, kept } of changes) changeSettings(world, held, kept);
    },
  };
}
