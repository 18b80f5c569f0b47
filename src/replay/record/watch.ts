// Finds what has changed in a character by comparing it with a copy, so no way of changing it can go unseen.

import { listFields, readValues, type Value } from "../../base/layout.ts";
import { type Character, createCharacter } from "../../character/character.ts";
import type { Feature } from "../../character/features/feature.ts";
import type { SavedCharacter } from "../lines.ts";
import { BOOLEAN, KIND_BITS, NUMBER, OBJECT, type Tape, write, writeObject } from "./tape.ts";
import { planQuickFields, type QuickPlan, writeNumbers } from "./watch-numbers.ts";

/** The fields besides numbers that `writeDifferences` reads by name, in its order. */
const NAMED_FIELDS = ["state.support", "state.cell", "state.mode", "state.hold", "state.triggers"];

interface Fields {
  [key: string]: Value | Fields;
}

/** One key of one record in a character. It holds either a field, by its number, or another record. */
interface Slot {
  readonly owner: Fields;
  readonly key: string;
  readonly field: number;
  readonly record: Fields | null;
}

/** How to watch the characters that share one list of features. */
export interface Plan {
  readonly id: number;
  readonly features: readonly Feature[];
  readonly fields: string[];
  readonly initial: readonly Value[];
  readonly quick: QuickPlan;
  readonly namedFields: readonly number[];
  /** The shape of state and input, with no keys of the game's own. */
  readonly layout: Fields;
  readonly firstInput: number;
  readonly firstSetting: number;
}

export interface Watch {
  readonly character: Character;
  readonly plan: Plan;
  /** The plan's quick fields. */
  readonly numbers: Float64Array;
  /** By field. Those that `numbers` holds are stale here. */
  readonly values: Value[];
  slots: Slot[];
  settings: Character["settings"];
}

/** The fields that have no quicker way, and the records that lead to them. */
function listSlots(plan: Plan, layout: Fields, owner: Fields, prefix = ""): Slot[] {
  return Object.entries(layout).flatMap(([key, value]): Slot[] => {
    const name = prefix + key;
    if (!isRecord(value)) {
      const isQuick = plan.quick.fields.includes(name) || NAMED_FIELDS.includes(name);
      return isQuick ? [] : [{ owner, key, field: plan.fields.indexOf(name), record: null }];
    }
    const record = owner[key] as Fields;
    const inner = listSlots(plan, value, record, `${name}.`);
    // Only what is within a feature's state may be replaced by another record.
    const mayBeReplaced = inner.length > 0 && name.startsWith("state.features.") && name.split(".").length > 3;
    return mayBeReplaced ? [{ owner, key, field: -1, record }, ...inner] : inner;
  });
}

function findSlots(character: Character, plan: Plan): Slot[] {
  return listSlots(plan, plan.layout, character as unknown as Fields);
}

export function createPlan(id: number, { features }: Character): Plan {
  // A fresh character has no keys of the game's own on its input.
  const { state, input, settings } = createCharacter("startRecording", 0, features, {});
  const fields = listFields({ state, input, settings });
  const initial = readValues([], { state, input, settings });
  return {
    id,
    features,
    fields,
    initial,
    quick: planQuickFields(fields, initial),
    namedFields: NAMED_FIELDS.map((name) => fields.indexOf(name)),
    layout: { state, input } as unknown as Fields,
    firstInput: listFields(state).length,
    firstSetting: listFields({ state, input }).length,
  };
}

/** Starts from the character as it is. */
export function createWatch(character: Character, plan: Plan, scrap: Tape): Watch {
  const values = readValues(plan.initial.slice(0, plan.firstSetting), character.settings);
  const watch = {
    character,
    plan,
    numbers: new Float64Array(plan.quick.codes.length),
    values,
    slots: findSlots(character, plan),
    settings: character.settings,
  };
  const { length } = scrap;
  writeDifferences(scrap, watch);
  scrap.length = length;
  return watch;
}

/** The character as it was last seen. */
export function saveWatch({ character, plan, numbers, values }: Watch): SavedCharacter {
  const { codes } = plan.quick;
  const saved = values.slice();
  for (let i = 0; i < numbers.length; i++) {
    saved[codes[i] >> KIND_BITS] = codes[i] & BOOLEAN ? numbers[i] !== 0 : numbers[i];
  }
  return { id: character.id, layout: plan.id, values: saved };
}

function isRecord(value: Value | Fields): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Like `Object.is`, and lists are the same if their items are. */
export function isIdentical(a: Value, b: Value): boolean {
  if (Object.is(a, b)) return true;
  if (!Array.isArray(a) || !Array.isArray(b)) return false;
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (!Object.is(a[i], b[i])) return false;
  return true;
}

function writeValue(tape: Tape, { plan, values }: Watch, field: number, given: Value): void {
  // The step takes any truthy value for a held button.
  const read = typeof plan.initial[field] === "boolean" ? Boolean(given) : given;
  if (isIdentical(read, values[field])) return;
  const value = Array.isArray(read) ? read.slice() : read;
  values[field] = value;
  if (typeof value === "number") write(tape, (field << KIND_BITS) | NUMBER, value);
  else writeObject(tape, (field << KIND_BITS) | OBJECT, value);
}

function writeSlots(tape: Tape, watch: Watch): void {
  const { values } = watch;
  for (let i = 0; i < watch.slots.length; i++) {
    const { owner, key, field, record } = watch.slots[i];
    const value = owner[key];
    if (value === (record ?? values[field])) continue;
    if (record) watch.slots = findSlots(watch.character, watch.plan);
    else if (!isIdentical(value as Value, values[field])) writeValue(tape, watch, field, value as Value);
  }
}

/** Writes the fields that have changed since the last call. */
export function writeDifferences(tape: Tape, watch: Watch): void {
  const { character, plan, values } = watch;
  const { support, cell, mode, hold, triggers } = character.state;
  const { namedFields } = plan;
  const start = tape.length;
  writeNumbers(tape, character, plan.quick, watch.numbers);
  if (support !== values[namedFields[0]]) writeValue(tape, watch, namedFields[0], support);
  if (cell !== values[namedFields[1]]) writeValue(tape, watch, namedFields[1], cell);
  if (mode !== values[namedFields[2]]) writeValue(tape, watch, namedFields[2], mode);
  if (hold !== values[namedFields[3]]) writeValue(tape, watch, namedFields[3], hold);
  if (triggers.length + (values[namedFields[4]] as number[]).length > 0)
    writeValue(tape, watch, namedFields[4], triggers);
  writeSlots(tape, watch);
  if (character.settings !== watch.settings) {
    watch.settings = character.settings;
    for (const [i, value] of readValues([], watch.settings).entries())
      writeValue(tape, watch, plan.firstSetting + i, value);
  }
  if (tape.length === start + 1) tape.length = start;
}

/** Whether anything written since `start` is a field of state. */
export function wroteState({ codes, length }: Tape, start: number, { plan }: Watch): boolean {
  for (let at = start + 1; at < length; at++) if (codes[at] >> KIND_BITS < plan.firstInput) return true;
  return false;
}
