// The exact state of a character that a client predicts: how it is read, hashed and compared.

import { isSameKind, isSameValue, listFields, type Value, writeValues } from "../../base/layout.ts";
import { lengthOf, type Vec3 } from "../../base/vector.ts";
import type { Character, CharacterState } from "../../character/character.ts";
import { checkCanStep } from "../../character/input.ts";
import { isMounted } from "../../character/mounts/saddle.ts";
import { MAX_GRAVITY } from "../../world/world.ts";
import { MALFORMED, type Reader } from "./bytes.ts";
import type { Archetype } from "./description.ts";
import { hashState, readChanges } from "./values.ts";

/** A rider takes these from its mount on each tick. A passenger cannot know them, and has no need to. */
const FROM_MOUNT = {
  position: 0,
  up: 0,
  yaw: 0,
  groundVelocity: 0,
  groundNormal: 0,
  fieldGravity: 0,
  peakY: 0,
  teleports: 0,
} satisfies Partial<Record<keyof CharacterState, 0>>;

const MAX_HEIGHT = 1000;
const SUPPORTS = ["ground", "steep", "air"];
const HOLDS = ["free", "frozen", "attached", "unplaced"];

function isUnit(up: Readonly<Vec3>): boolean {
  return Math.abs(lengthOf(up) - 1) < 1e-3;
}

function isSoundState({ state }: Character): boolean {
  const { groundNormal: n, groundVelocity: v, anchor: a } = state;
  const size = n.x * n.x + n.y * n.y + n.z * n.z;
  const sum =
    v.x +
    v.y +
    v.z +
    a.x +
    a.y +
    a.z +
    state.contactDrop +
    state.speed +
    state.smoothSpeed +
    state.peakY +
    state.seatYaw;
  const isNamed = SUPPORTS.includes(state.support) && HOLDS.includes(state.hold);
  const hasUps = isUnit(state.up) && isUnit(state.ownUp) && Math.abs(state.fieldGravity) <= MAX_GRAVITY;
  return (
    isNamed &&
    hasUps &&
    state.height > 0 &&
    state.height <= MAX_HEIGHT &&
    size > 0.5 &&
    size < 2 &&
    Number.isFinite(sum)
  );
}

/** Throws unless it is a state that the step can use. */
export function readExactState(reader: Reader, { blank, firstState }: Archetype): Value[] {
  const values = readChanges(reader, firstState);
  if (values.some((value, i) => !isSameKind(firstState[i], value))) throw MALFORMED;
  writeValues(blank.state, values);
  checkCanStep("The host's state", blank);
  if (!isSoundState(blank)) throw MALFORMED;
  return values;
}

export function hashExactState(character: Character, seed: number): number {
  return hashState(isMounted(character) ? { ...character.state, ...FROM_MOUNT } : character.state, seed);
}

/** The first field that counts towards that hash in which two states differ, or null. */
export function findDifference(
  { blank }: Archetype,
  predicted: readonly Value[],
  actual: readonly Value[],
): { field: string; predicted: Value; actual: Value } | null {
  if (actual.every((value, i) => isSameValue(value, predicted[i]))) return null;
  const fields = listFields(blank.state);
  writeValues(blank.state, predicted);
  const counts = (field: string): boolean => !(isMounted(blank) && field.split(".")[0] in FROM_MOUNT);
  const at = fields.findIndex((field, i) => !isSameValue(actual[i], predicted[i]) && counts(field));
  return at < 0 ? null : { field: fields[at], predicted: predicted[at], actual: actual[at] };
}
