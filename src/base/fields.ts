// Reads what this or any other version saved into today's records. Fields are matched by name.

import { show } from "./check.ts";
import { cloneRecord, isSameKind, listFields, readValues, type Value, writeValues } from "./layout.ts";

/** Overwrites a record with saved values. `owner` begins an error, as in "restoreWorld: character 3". */
export type Fill = (owner: string, saved: readonly Value[]) => void;

/**
 * Returns what overwrites `record` with values that `savedFields` name. A field that was not saved gets the value that
 * it has now. So does one of another type if `mayDiffer` allows it, and otherwise that is an error.
 */
export function prepareFill(
  record: object,
  savedFields: readonly string[],
  mayDiffer?: (field: string) => boolean,
): Fill {
  const fields = listFields(record);
  const initial = readValues([], record);
  const sources = fields.map((field) => savedFields.indexOf(field));
  return (owner, saved): void => {
    const values = sources.map((source, i) => {
      if (source >= 0 && isSameKind(initial[i], saved[source])) return saved[source];
      if (source < 0 || mayDiffer?.(fields[i])) return initial[i];
      throw new TypeError(`${owner}'s ${fields[i]} cannot be ${show(saved[source])}.`);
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

/** Moves each flag from the bit that its name had in `from` to the one that it has in `to`. */
export function renumberBits(bits: number, from: readonly string[], to: readonly string[]): number {
  const isSet = (name: string): boolean => from.includes(name) && (bits & (1 << from.indexOf(name))) !== 0;
  return to.reduce((renumbered, name, bit) => (isSet(name) ? renumbered | (1 << bit) : renumbered), 0);
}
