// Characters in a snapshot: their state, input and settings, as lists of values that a layout names.

import { checkRange, show } from "../../base/check.ts";
import { type Fill, renumberBits } from "../../base/fields.ts";
import { isIdentical, isSameKind, type Value, writeValues } from "../../base/layout.ts";
import { lengthOf, type Vec3 } from "../../base/vector.ts";
import { applySettings, type Character, createCharacter } from "../../character/character.ts";
import type { Feature } from "../../character/features/feature.ts";
import { hasFeatures, refit } from "../../character/features/refit.ts";
import { checkCanStep } from "../../character/input.ts";
import { changeSettings } from "../../character/phases/growth.ts";
import { type CharacterSettings, mergeSettings } from "../../character/settings.ts";
import { findCharacter } from "../../character/stage.ts";
import type { World } from "../world.ts";
import type { PackCharacter, SavedLayout, Snapshot } from "./format.ts";
import { findSuccessor, prepareCharacterFill, type Succession } from "./migration.ts";
import { type KeepSettings, pickKept } from "./tuning.ts";
import {
  findSavedInput,
  listCharacter,
  listCharacterFields,
  listRuns,
  listSettings,
  writeCharacter,
} from "./values.ts";

type SavedCharacters = Pick<Snapshot, "layouts" | "characters">;

/** Each goes through `pack` as soon as it has been read. */
export function saveCharacters<Packed>(
  world: World,
  pack: PackCharacter<Packed>,
): { layouts: SavedLayout[]; characters: Packed[] } {
  const layouts: SavedLayout[] = [];
  const known = new Map<string, number>();
  const findLayout = (character: Character): number => {
    const features = character.features.map(({ name, version }): [string, number] => [name, version]);
    const key = JSON.stringify(features);
    if (!known.has(key)) known.set(key, layouts.push({ features, fields: listCharacterFields(character) }) - 1);
    return known.get(key) as number;
  };
  let layout = 0;
  const characters = world.characters.map((character, i, all) => {
    if (i === 0 || !hasFeatures(character, all[i - 1].features)) layout = findLayout(character);
    checkCanStep("saveWorld", character);
    return pack(character.id, layout, listRuns(character, findSavedInput(world, character)));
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

/** One character's saved values, checked, and as today's code lays them out. */
interface Restorable {
  readonly id: number;
  readonly values: readonly Value[];
  readonly settings: Character["settings"];
  readonly features: readonly Feature[];
}

/** Returns what gives one character's saved values in today's layout, or throws if one is of the wrong kind. */
function prepareUpgrade(
  { fields }: SavedLayout,
  successions: readonly Succession[],
  fresh: Character,
): (id: number, values: Value[]) => Value[] {
  const isCurrent =
    successions.every(({ version, feature }) => version === feature.version) &&
    listCharacterFields(fresh).join() === fields.join();
  const initial = listCharacter(fresh);
  let last = initial;
  let fill: Fill | undefined;
  const record = { state: fresh.state, input: fresh.input, settings: { ...fresh.settings } };

  return (id, values) => {
    if (isCurrent && hasKinds(values, initial, last)) {
      last = values;
      return values;
    }
    fill ??= prepareCharacterFill(record, fields, successions);
    fill(`restoreWorld: character ${id}`, values);
    fresh.state.buttons = renumberBits(fresh.state.buttons, listButtons(fields, values), fresh.buttons);
    return listCharacter({ ...fresh, settings: { ...record.settings } });
  };
}

/** `sound` is known to have the kinds of `initial`, and spares a look at each value that is the same. */
function hasKinds(values: readonly Value[], initial: readonly Value[], sound: readonly Value[]): boolean {
  if (values.length !== initial.length) return false;
  for (let at = 0; at < values.length; at++)
    if (values[at] !== sound[at] && !isSameKind(initial[at], values[at])) return false;
  return true;
}

function endsWithSettings(values: readonly Value[], settings: Character["settings"]): boolean {
  const own = listSettings(settings);
  const start = values.length - own.length;
  for (let at = 0; at < own.length; at++) if (!isIdentical(own[at], values[start + at])) return false;
  return true;
}

function checkUnit(id: number, key: "up" | "ownUp", direction: Readonly<Vec3>): void {
  const length = lengthOf(direction);
  if (length !== 1) checkRange(`restoreWorld: the length of character ${id}'s ${key}`, length, 0.999, 1.001);
}

/** Returns what checks one character's saved values. `held` is the handle that they will go into. */
function prepareLayout(
  layout: SavedLayout,
  successions: readonly Succession[],
): (id: number, saved: Value[], held: Character | undefined) => Restorable {
  const features = successions.map(({ feature }) => feature);
  const upgrade = prepareUpgrade(layout, successions, createCharacter("restoreWorld", 0, features, {}));
  const trial = createCharacter("restoreWorld", 0, features, {});
  const defaults = trial.settings;
  let settings = defaults;

  return (id, saved, held) => {
    const values = upgrade(id, saved);
    writeCharacter(trial, values);
    checkCanStep("restoreWorld", trial);
    checkUnit(id, "up", trial.state.up);
    checkUnit(id, "ownUp", trial.state.ownUp);
    // Checking settings costs more than all the rest, and they are seldom new.
    if (held && hasFeatures(held, features) && endsWithSettings(values, held.settings)) settings = held.settings;
    else if (!endsWithSettings(values, settings)) {
      const changes = { ...defaults };
      writeValues(changes, values, values.length - listSettings(defaults).length);
      settings = mergeSettings("restoreWorld", defaults, changes, features);
    }
    return { id, values, settings, features };
  };
}

/** Writes saved values into a handle, or else into a new character. */
function writeRestorable({ id, values, settings, features }: Restorable, held: Character | undefined): Character {
  const character = held ?? createCharacter("restoreWorld", id, features, {});
  if (!hasFeatures(character, features)) refit(character, createCharacter("restoreWorld", id, features, {}));
  writeCharacter(character, values);
  applySettings(character, settings);
  return character;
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
  // After a rewind, ids are given out again, so the character that has one now may be another.
  const findHandle = (id: number): Character | undefined =>
    originals
      ? (originals.get(id) as Character | undefined)
      : (findCharacter(world, id) ?? world.removed.get(id)?.deref());
  const handles = saved.characters.map(({ id }) => findHandle(id));
  const restorables = saved.characters.map(({ id, layout, values }, i) => layouts[layout](id, values, handles[i]));
  const changes = (keep ? handles : []).flatMap((held, i) =>
    held && !held.isRemoved ? { held, kept: findKept(held, restorables[i], keep) } : [],
  );
  return {
    restore: () => restorables.map((it, i) => writeRestorable(it, handles[i])),
    retune(): void {
      for (const { held, kept } of changes) changeSettings(world, held, kept);
    },
  };
}
