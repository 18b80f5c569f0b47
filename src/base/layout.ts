// The shape of a state record is its layout: saving, hashing, the wire and mismatch reports all walk it the same way.

/** One field of saved state. A list of numbers may change its length. */
export type Value = number | boolean | string | null | number[];

type Fields = Record<string, unknown>;

export function isRecord(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Appends a copy of every field, in a fixed order. */
export function readValues(out: Value[], record: object): Value[] {
  for (const key in record) {
    const value = (record as Fields)[key];
    if (isRecord(value)) readValues(out, value);
    else out.push(Array.isArray(value) ? value.slice() : (value as Value));
  }
  return out;
}

/** The reverse of `readValues`, in place. Returns the position after the last value that it took. */
export function writeValues(record: object, values: readonly Value[], start = 0): number {
  let at = start;
  for (const key in record) {
    const old = (record as Fields)[key];
    if (isRecord(old)) at = writeValues(old, values, at);
    else {
      const value = values[at++];
      (record as Fields)[key] = Array.isArray(value) ? value.slice() : value;
    }
  }
  return at;
}

/** The dotted name of each field, in the order of `readValues`. */
export function listFields(record: object, prefix = ""): string[] {
  return Object.entries(record).flatMap(([key, value]) =>
    isRecord(value) ? listFields(value, `${prefix}${key}.`) : `${prefix}${key}`,
  );
}

/** Built key by key: V8 would box every fractional number stored in a spread copy. */
export function cloneRecord<Shape extends object>(record: Shape): Shape {
  const clone = (value: unknown): unknown =>
    isRecord(value) ? cloneRecord(value) : Array.isArray(value) ? value.slice() : value;
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, clone(value)])) as Shape;
}

/** Whether `value` may stand in a field that starts as `initial`. Only text may be null. */
export function isSameKind(initial: Value, value: unknown): boolean {
  if (Array.isArray(initial)) return Array.isArray(value) && value.every((item) => typeof item === "number");
  if (initial === null || typeof initial === "string") return value === null || typeof value === "string";
  return typeof value === typeof initial;
}

export function isSameValue(a: Value, b: Value): boolean {
  if (!Array.isArray(a) || !Array.isArray(b)) return a === b;
  return a.length === b.length && a.every((item, i) => item === b[i]);
}

/** Like `Object.is`, and lists are the same if their items are. */
export function isIdentical(a: Value, b: Value): boolean {
  // V8 compares numbers in line, but calls out for `Object.is` of what may be anything.
  if (typeof a === "number" && typeof b === "number") return Object.is(a, b);
  if (!Array.isArray(a) || !Array.isArray(b)) return a === b;
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (!Object.is(a[i], b[i])) return false;
  return true;
}

/** Where `record` has each field that is null in `first`, which has the same shape. */
export function listNullFields(
  record: object,
  first: object,
  prefix: string,
): { record: Fields; key: string; name: string }[] {
  return Object.entries(first).flatMap(([key, value]) => {
    if (isRecord(value)) return listNullFields((record as Fields)[key] as Fields, value, `${prefix}${key}.`);
    return value === null ? { record: record as Fields, key, name: prefix + key } : [];
  });
}
