// Labels belong to the world because its snapshots keep them. Games set them through surefoot/net, which sends them.
import { show } from "../base/check.ts";
import type { Handle } from "./handles.ts";

/** A few facts that every player is told about a character or a projectile, such as its name and skin. */
export type Label = Readonly<Record<string, string | number | boolean | null>>;

/** Characters of JSON. */
const MAX_LABEL = 512;
export const NO_LABEL: Label = /* @__PURE__ */ Object.freeze({});

const labels: WeakMap<Handle, Label> = /* @__PURE__ */ new WeakMap();
let changes = 0;

function isPlain(value: unknown): boolean {
  return value === null || typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);
}

/** `caller` names the public function in errors. */
export function checkLabel(label: Label, caller = "setLabel"): Label {
  if (typeof label !== "object" || label === null || Array.isArray(label)) {
    throw new TypeError(`${caller}: a label must be an object such as { name: "Ada" }, got ${show(label)}.`);
  }
  for (const [key, value] of Object.entries(label)) {
    if (isPlain(value)) continue;
    throw new TypeError(
      `${caller}: ${show(key)} must be text, a finite number, a boolean or null, got ${show(value)}.`,
    );
  }
  const { length } = JSON.stringify(label);
  if (length <= MAX_LABEL) return label;
  throw new RangeError(
    `${caller}: the label is ${length} characters of JSON, over the limit of ${MAX_LABEL}. Shorten it.`,
  );
}

/** It rises whenever any label is set, so that a host need not look at those of a thousand crates for each snapshot. */
export function countLabelChanges(): number {
  return changes;
}

export function readLabel(handle: Handle): Label {
  return labels.get(handle) ?? NO_LABEL;
}

/** Keeps a copy of a label that has been checked. */
export function writeLabel(handle: Handle, label: Label): void {
  changes++;
  labels.set(handle, Object.freeze({ ...label }));
}

/** Sets a label that was sent or saved, unless it only repeats the last: a new object tells games that it changed. */
export function adoptLabel(handle: Handle, label: Label): void {
  const last = readLabel(handle);
  if (label !== last && JSON.stringify(label) !== JSON.stringify(last)) writeLabel(handle, label);
}
