import type { Character } from "../character/character.ts";
import { show } from "../math/check.ts";

/** A few facts that every player is told about a character, such as its name and skin. */
export type Label = Readonly<Record<string, string | number | boolean | null>>;

/** Characters of JSON. */
const MAX_LABEL = 512;
const NO_LABEL: Label = /* @__PURE__ */ Object.freeze({});

const labels: WeakMap<Character, Label> = /* @__PURE__ */ new WeakMap();

function isPlain(value: unknown): boolean {
  return value === null || typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);
}

export function checkLabel(label: Label): Label {
  if (typeof label !== "object" || label === null || Array.isArray(label)) {
    throw new TypeError(`setLabel: a label must be an object such as { name: "Ada" }, got ${show(label)}.`);
  }
  for (const [key, value] of Object.entries(label)) {
    if (isPlain(value)) continue;
    throw new TypeError(`setLabel: ${show(key)} must be text, a finite number, a boolean or null, got ${show(value)}.`);
  }
  const { length } = JSON.stringify(label);
  if (length <= MAX_LABEL) return label;
  throw new RangeError(
    `setLabel: the label is ${length} characters of JSON, over the limit of ${MAX_LABEL}. Shorten it.`,
  );
}

/** Replaces the label of one of the host's characters. Clients have it with the next snapshot. */
export function setLabel(character: Character, label: Label): void {
  labels.set(character, Object.freeze({ ...checkLabel(label) }));
}

/** A character's label, on the host or a client. It is empty until one is set, and a new object whenever it changes. */
export function getLabel(character: Character): Label {
  return labels.get(character) ?? NO_LABEL;
}
