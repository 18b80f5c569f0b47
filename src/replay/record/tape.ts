// What a recorder writes while the game runs: codes and numbers in typed arrays, and the rare rest in a list.
import type { Value } from "../../base/layout.ts";
import type { LineOf, PartChange, SavedCharacter } from "../lines.ts";
import type { LevelChange } from "./watch-level.ts";

export interface Tape {
  codes: Int32Array;
  numbers: Float64Array;
  length: number;
  readonly objects: unknown[];
}

/** A code of 0 or more is the number of a field, shifted past one of these three kinds. */
export const NUMBER = 0;
export const BOOLEAN = 1;
export const OBJECT = 2;
export const KIND_BITS = 2;
const KIND_MASK = 3;

/** Codes below 0. `CHARACTER` and `POSE` open a list, whose first number is an id. */
export const CHARACTER = -1;
export const POSE = -2;
export const COORDINATE = -3;
export const PART = -4;
export const SPAWN = -5;
export const REMOVE = -6;
export const WORLD_TICK = -7;
export const NEXT_ID = -8;
export const LEVEL = -9;
export const END_CHANGE = -10;
export const END_TICK = -11;

/** The most room that a reused tape may have, as a multiple of what is wanted. */
const MAX_SPARE = 3;

export function createTape(capacity: number): Tape {
  return { codes: new Int32Array(capacity), numbers: new Float64Array(capacity), length: 0, objects: [] };
}

/** An empty tape in an old one's memory, unless that is far too big. Fresh memory costs a page fault every few steps. */
export function reuseTape({ codes, numbers }: Tape, capacity: number): Tape {
  return codes.length > MAX_SPARE * capacity ? createTape(capacity) : { codes, numbers, length: 0, objects: [] };
}

/** Makes room for `count` more entries. */
export function reserve(tape: Tape, count: number): void {
  if (tape.length + count <= tape.codes.length) return;
  const { codes, numbers } = createTape(2 * (tape.length + count));
  codes.set(tape.codes);
  numbers.set(tape.numbers);
  tape.codes = codes;
  tape.numbers = numbers;
}

export function write(tape: Tape, code: number, number: number): void {
  reserve(tape, 1);
  tape.codes[tape.length] = code;
  tape.numbers[tape.length++] = number;
}

export function writeObject(tape: Tape, code: number, object: unknown): void {
  write(tape, code, tape.objects.push(object) - 1);
}

type Draft = Omit<LineOf<"change">, "type"> & Pick<LineOf<"tick">, "poses">;

function append<Item>(list: Item[] = [], item: Item): Item[] {
  list.push(item);
  return list;
}

/** Reads the first `length` entries back as lines. A change of level comes as it was written. */
export function* readTape(
  { codes, numbers, objects }: Tape,
  length: number,
): Generator<LineOf<"change" | "tick"> | { type: "edits"; change: LevelChange }> {
  let draft: Draft = {};
  let open: Value[] = [];
  for (let at = 0; at < length; at++) {
    const code = codes[at];
    const number = numbers[at];
    if (code >= 0) {
      const kind = code & KIND_MASK;
      open.push(
        code >> KIND_BITS,
        kind === NUMBER ? number : kind === BOOLEAN ? number !== 0 : (objects[number] as Value),
      );
    } else if (code === COORDINATE) open.push(number);
    else if (code === CHARACTER || code === POSE) {
      open = [number];
      if (code === POSE) draft.poses = append(draft.poses, open as number[]);
      else draft.characters = append(draft.characters, open);
    } else if (code === PART) draft.parts = append(draft.parts, objects[number] as PartChange);
    else if (code === SPAWN) draft.spawn = append(draft.spawn, objects[number] as SavedCharacter);
    else if (code === REMOVE) draft.remove = append(draft.remove, number);
    else if (code === WORLD_TICK) draft.worldTick = number;
    else if (code === NEXT_ID) draft.nextCharacterId = number;
    else if (code === LEVEL) yield { type: "edits", change: objects[number] as LevelChange };
    else {
      yield code === END_TICK ? { type: "tick", tick: number, ...draft } : { type: "change", ...draft };
      draft = {};
    }
  }
}
