// Reads fields that this or any earlier version saved into today's records. Fields are matched by name.

import { show } from "../../base/check.ts";
import { cloneRecord, isSameKind, listFields, readValues, type Value, writeValues } from "../../character/layout.ts";

/**
 * Returns what overwrites `record` with values that `savedFields` name. A field that was not saved gets the value that
 * it has now. So does one of another type if `mayDiffer` allows it, and otherwise that is an error.
 */
export function prepareFill(
  record: object,
  savedFields: readonly string[],
  mayDiffer?: (field: string) => boolean,
): (owner: string, saved: readonly Value[]) => void {
  const fields = listFields(record);
  const initial = readValues([], record);
  const sources = fields.map((field) => savedFields.indexOf(field));
  return (owner, saved): void => {
    const values = sources.map((source, i) => {
      if (source >= 0 && isSameKind(initial[i], saved[source])) return saved[source];
      if (source < 0 || mayDiffer?.(fields[i])) return initial[i];
      throw new TypeError(`restoreWorld: ${owner}'s ${fields[i]} cannot be ${show(saved[source])}.`);
    });
    writeValues(record, values);
  };
}

/** The saved fields whose names start with `prefix`, as the nested records that they were. */
export function nestFields(
  fields: readonly string[],
  saved: readonly Value[],
  prefix: string,
): Record<string, unknown> {
  const root = Object.create(null);
  for (const [i, field] of fields.entries()) {
    if (!field.startsWith(prefix)) continue;
    const keys = field.slice(prefix.length).split(".");
    let owner = root;
    for (const key of keys.slice(0, -1)) owner = owner[key] ??= Object.create(null);
    owner[keys[keys.length - 1]] = saved[i];
  }
  return cloneRecord(root);
}

/** Held buttons are saved as a bit each, in the order of the input's booleans. A new button moves those after it. */
export function renumberButtons(
  bits: number,
  fields: readonly string[],
  saved: readonly Value[],
  buttons: readonly string[],
): number {
  const savedButtons = fields.filter((field, i) => field.startsWith("input.") && typeof saved[i] === "boolean");
  return buttons.reduce((renumbered, button, bit) => {
    const savedBit = savedButtons.indexOf(`input.${button}`);
    return savedBit >= 0 && bits & (1 << savedBit) ? renumbered | (1 << bit) : renumbered;
  }, 0);
}
