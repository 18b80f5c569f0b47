// Finds the first place where a replayed world differs from the recorded one.

import { isSameValue, readValues, type Value } from "../../base/layout.ts";
import { findCharacter } from "../../character/stage.ts";
import { listPartStates } from "../../world/part.ts";
import type { World } from "../../world/world.ts";
import { type Frame, findLayout } from "../frame.ts";

/** The first place where a replay differs from its capture. */
export interface Mismatch {
  /** The capture's tick. */
  tick: number;
  /** The character's id, or null for something else, such as a projectile or the world's hash. */
  character: number | null;
  /** Such as "state.position.x". */
  field: string;
  /** The value in the capture. */
  recorded: number | boolean | string | null | number[];
  /** The value that the replay gave. */
  replayed: number | boolean | string | null | number[];
}

function findDifference(recorded: readonly Value[], replayed: readonly Value[]): number {
  for (let at = 0; at < replayed.length; at++) {
    if (!isSameValue(recorded[at], replayed[at]) && !Object.is(recorded[at], replayed[at])) return at;
  }
  return -1;
}

export function compareWorld(world: World, frame: Frame): Mismatch | null {
  const { tick } = frame;
  for (const saved of frame.characters.values()) {
    const character = findCharacter(world, saved.id);
    if (!character) return { tick, character: saved.id, field: "presence", recorded: true, replayed: false };
    const replayed = readValues([], character.state);
    const at = findDifference(saved.values, replayed);
    if (at < 0) continue;
    const field = findLayout(frame, saved).fields[at];
    return { tick, character: saved.id, field, recorded: saved.values[at], replayed: replayed[at] };
  }
  const states = new Map(listPartStates(world));
  for (const name of new Set([...states.keys(), ...frame.parts.keys()])) {
    const state = states.get(name);
    const recorded = frame.parts.get(name)?.values ?? [];
    const replayed = state?.save() ?? [];
    const first = findDifference(recorded, replayed);
    if (first < 0 && recorded.length === replayed.length) continue;
    const at = first < 0 ? replayed.length : first;
    const field = state?.nameValue?.(at < recorded.length ? recorded : replayed, at) ?? `${name}[${at}]`;
    return { tick, character: null, field, recorded: recorded[at] ?? null, replayed: replayed[at] ?? null };
  }
  return null;
}

/** One sentence, with both values in full. */
export function formatMismatch(mismatch: Mismatch): string {
  const { tick, character, field, recorded, replayed } = mismatch;
  const owner = character === null ? "" : `character ${character}'s `;
  const format = (value: Value): string => (typeof value === "number" ? String(value) : JSON.stringify(value));
  return `At tick ${tick}, ${owner}${field} was recorded as ${format(recorded)} and replayed as ${format(replayed)}.`;
}
