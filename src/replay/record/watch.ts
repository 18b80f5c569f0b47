// Finds what has changed in a character by comparing it with a copy, so no way of changing it can go unseen.
import { cloneRecord, isIdentical, isRecord, listFields, readValues, type Value } from "../../base/layout.ts";
import type { Vec3 } from "../../base/vector.ts";
import { isDozing } from "../../character/cache.ts";
import { type Character, type CharacterState, createCharacter } from "../../character/character.ts";
import type { Feature } from "../../character/features/feature.ts";
import { isSameBody } from "../../world/snapshot/state.ts";
import type { SavedCharacter } from "../lines.ts";
import { BOOLEAN, CHARACTER, KIND_BITS, NUMBER, OBJECT, reserve, type Tape } from "./tape.ts";

type Fields = Record<string, unknown>;

/** One key of a record, and what lies under it. */
interface Slot {
  readonly key: string;
  readonly kind: number;
  /** The number of its field, or of the first field within it. */
  readonly field: number;
  readonly inner: readonly Slot[];
}

/** What a slot may hold, besides the tape's `NUMBER`, `BOOLEAN` and `OBJECT`. */
const VECTOR = 3;
const RECORD = 4;

/** How to watch the characters that share one list of features. */
export interface Plan {
  readonly id: number;
  readonly features: readonly Feature[];
  readonly fields: string[];
  readonly initial: readonly Value[];
  readonly state: Slot;
  readonly featureStates: Slot;
  readonly input: Slot;
  readonly settings: Slot;
}

export interface Watch {
  readonly character: Character;
  readonly plan: Plan;
  /** The list that it had when the watch began. It is another once a feature has come or gone. */
  readonly features: readonly Feature[];
  /** The copy, by field: of numbers and booleans, and of text and lists. */
  readonly numbers: Float64Array;
  readonly objects: Value[];
  settings: Character["settings"] | null;
  /** While it sleeps, its state as it was last seen, which is quicker to compare with than the copy by field. */
  asleep: CharacterState | null;
}

function findKind(value: unknown): number {
  if (typeof value === "number") return NUMBER;
  if (typeof value === "boolean") return BOOLEAN;
  if (!isRecord(value)) return OBJECT;
  const isVector = Object.keys(value).join() === "x,y,z" && Object.values(value).every((it) => typeof it === "number");
  return isVector ? VECTOR : RECORD;
}

function listSlots(record: object, first: number): Slot[] {
  let next = first;
  return Object.entries(record).map(([key, value]) => {
    const kind = findKind(value);
    const field = next;
    next += listFields({ value }).length;
    return { key, kind, field, inner: kind === RECORD ? listSlots(value, field) : [] };
  });
}

export function createPlan(id: number, { features }: Character): Plan {
  // A fresh character has no keys of the game's own on its input.
  const fresh = createCharacter("startRecording", 0, features, {});
  const record = { state: fresh.state, input: fresh.input, settings: fresh.settings };
  const [state, input, settings] = listSlots(record, 0);
  const featureStates = findSlot(state.inner, "features") as Slot;
  return {
    id,
    features,
    fields: listFields(record),
    initial: readValues([], record),
    state,
    featureStates,
    input,
    settings,
  };
}

/** Starts from the character as it is. */
export function createWatch(character: Character, plan: Plan, scrap: Tape): Watch {
  const numbers = new Float64Array(plan.fields.length);
  const watch = {
    character,
    plan,
    features: character.features,
    numbers,
    objects: [...plan.initial],
    settings: null,
    asleep: null,
  };
  const { length } = scrap;
  writeDifferences(scrap, watch);
  scrap.length = length;
  return watch;
}

/** The character as it was last seen. */
export function saveWatch({ character, plan, numbers, objects }: Watch): SavedCharacter {
  const values = plan.initial.map((initial, field) => {
    if (typeof initial === "boolean") return numbers[field] !== 0;
    return typeof initial === "number" ? numbers[field] : objects[field];
  });
  return { id: character.id, layout: plan.id, values };
}

/** The tape has room. */
function put(tape: Tape, code: number, number: number): void {
  tape.codes[tape.length] = code;
  tape.numbers[tape.length++] = number;
}

/** As for `hashWorld`, 0 and -0 are the same. */
function compareNumber(tape: Tape, seen: Float64Array, field: number, kind: number, value: number): void {
  if (value === seen[field]) return;
  seen[field] = value;
  put(tape, (field << KIND_BITS) | kind, value);
}

/** Half of all fields are in vectors, and V8 reads a field by its name several times faster than by a key. */
function compareVector(tape: Tape, seen: Float64Array, field: number, { x, y, z }: Vec3): void {
  compareNumber(tape, seen, field, NUMBER, x);
  compareNumber(tape, seen, field + 1, NUMBER, y);
  compareNumber(tape, seen, field + 2, NUMBER, z);
}

function compareObject(tape: Tape, seen: Value[], field: number, value: Value): void {
  if (isIdentical(value, seen[field])) return;
  seen[field] = Array.isArray(value) ? value.slice() : value;
  put(tape, (field << KIND_BITS) | OBJECT, tape.objects.push(seen[field]) - 1);
}

function compareSlot(tape: Tape, watch: Watch, { kind, field, inner }: Slot, value: unknown): void {
  if (kind === NUMBER) compareNumber(tape, watch.numbers, field, kind, value as number);
  // The step takes any truthy value for a held button.
  else if (kind === BOOLEAN) compareNumber(tape, watch.numbers, field, kind, value ? 1 : 0);
  else if (kind === VECTOR) compareVector(tape, watch.numbers, field, value as Vec3);
  else if (kind === OBJECT) compareObject(tape, watch.objects, field, value as Value);
  else compareState(tape, watch, inner, value as Fields);
}

/** It goes by the record's own keys, because V8 reads fields twice as fast in a `for...in` as from a list of keys. */
function compareState(tape: Tape, watch: Watch, slots: readonly Slot[], record: Fields): void {
  let next = 0;
  for (const key in record) {
    const value = record[key];
    // A feature may have put in a record whose keys are in another order.
    const slot = next < slots.length && slots[next].key === key ? slots[next++] : findSlot(slots, key);
    if (slot !== undefined) compareSlot(tape, watch, slot, value);
  }
}

function findSlot(slots: readonly Slot[], key: string): Slot | undefined {
  return slots.find((slot) => slot.key === key);
}

/** For records whose keys come and go. One of those would slow the `for...in` above for every character. */
function compareByKey(tape: Tape, watch: Watch, slots: readonly Slot[], record: object): void {
  for (let i = 0; i < slots.length; i++) compareSlot(tape, watch, slots[i], (record as Fields)[slots[i].key]);
}

function compareCharacterState(tape: Tape, watch: Watch): void {
  const { character, plan, asleep } = watch;
  const { state } = character;
  if (asleep && isSameBody(state, asleep)) {
    if (plan.features.length > 0) compareSlot(tape, watch, plan.featureStates, state.features);
    return;
  }
  const start = tape.length;
  compareSlot(tape, watch, plan.state, state);
  watch.asleep = tape.length === start && isDozing(character) ? cloneRecord(state) : null;
}

/** Writes the fields that have changed since the last call. Returns whether any of them is a field of state. */
export function writeDifferences(tape: Tape, watch: Watch): boolean {
  const { character, plan } = watch;
  reserve(tape, plan.fields.length + 1);
  put(tape, CHARACTER, character.id);
  const start = tape.length;
  compareCharacterState(tape, watch);
  const isState = tape.length > start;
  compareByKey(tape, watch, plan.input.inner, character.input);
  if (character.settings !== watch.settings) compareByKey(tape, watch, plan.settings.inner, character.settings);
  watch.settings = character.settings;
  if (tape.length === start) tape.length--;
  return isState;
}
