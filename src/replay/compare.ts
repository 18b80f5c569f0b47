// Finds the first place where a replayed world differs from the recorded one.
import { isSameValue, listFields, readValues, type Value } from "../character/layout.ts";
import { vec3 } from "../math/vector.ts";
import { createProjectile } from "../world/projectile.ts";
import { findCharacter, type World } from "../world/world.ts";
import { type Frame, findLayout } from "./frame.ts";

export interface Mismatch {
  tick: number;
  /** The character's id, or null for something else, such as a projectile or the world's hash. */
  character: number | null;
  /** Such as "state.position.x". */
  field: string;
  recorded: Value;
  replayed: Value;
}

function findDifference(recorded: readonly Value[], replayed: readonly Value[]): number {
  for (let at = 0; at < replayed.length; at++) {
    if (!isSameValue(recorded[at], replayed[at]) && !Object.is(recorded[at], replayed[at])) return at;
  }
  return -1;
}

function namePartValue(part: string, values: readonly Value[], at: number): string {
  if (part !== "projectiles" || at === 0) return `${part}[${at}]`;
  const { id, state, settings } = createProjectile("replay", 0, { position: vec3() });
  const fields = listFields({ id, state, settings });
  const field = (at - 1) % fields.length;
  return `projectile ${values[at - field]}'s ${fields[field]}`;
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
  for (const part of world.parts) {
    const recorded = frame.parts.get(part.name)?.values ?? [];
    const replayed = part.save?.() ?? [];
    const first = findDifference(recorded, replayed);
    if (first < 0 && recorded.length === replayed.length) continue;
    const at = first < 0 ? replayed.length : first;
    const field = namePartValue(part.name, at < recorded.length ? recorded : replayed, at);
    return { tick, character: null, field, recorded: recorded[at] ?? null, replayed: replayed[at] ?? null };
  }
  return null;
}

/** One sentence, with both values in full. */
export function formatMismatch({ tick, character, field, recorded, replayed }: Mismatch): string {
  const owner = character === null ? "" : `character ${character}'s `;
  const format = (value: Value): string => (typeof value === "number" ? String(value) : JSON.stringify(value));
  return `At tick ${tick}, ${owner}${field} was recorded as ${format(recorded)} and replayed as ${format(replayed)}.`;
}
