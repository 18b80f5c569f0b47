import type { Character } from "../character/character.ts";
import { show } from "../math/check.ts";
import type { Projectile } from "../world/projectile.ts";

/** A few facts that every player is told about a character or a projectile, such as its name and skin. */
export type Label = Readonly<Record<string, string | number | boolean | null>>;

/** Characters of JSON. */
const MAX_LABEL = 512;
const NO_LABEL: Label = /* @__PURE__ */ Object.freeze({});

const labels: WeakMap<Character | Projectile, Label> = /* @__PURE__ */ new WeakMap();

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

/** Replaces the label of one of the host's characters or projectiles. Clients have it with the next snapshot. */
export function setLabel(subject: Character | Projectile, label: Label): void {
  if (!(subject?.state?.position && subject.settings)) {
    throw new TypeError(
      "setLabel: the first argument must be a character or a projectile. For an NPC, pass npc.character.",
    );
  }
  labels.set(subject, Object.freeze({ ...checkLabel(label) }));
}

/** A label, on the host or a client. It is empty until one is set, and a new object whenever it changes. */
export function getLabel(subject: Character | Projectile): Label {
  return labels.get(subject) ?? NO_LABEL;
}

/** Sets a label that the host has sent, unless it only repeats the last. */
export function adoptLabel(subject: Character | Projectile, label: Label): void {
  if (JSON.stringify(label) !== JSON.stringify(getLabel(subject))) setLabel(subject, label);
}
