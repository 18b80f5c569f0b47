/** A list of numbers that grows. A plain array of millions takes several times the memory, all of it on the heap. */
export interface Numbers<Values extends Float64Array | Uint32Array> {
  /** Only the first `length` count. */
  values: Values;
  length: number;
  readonly storage: new (length: number) => Values;
}

const FIRST_CAPACITY = 1024;

export function createNumbers<Values extends Float64Array | Uint32Array>(
  storage: new (length: number) => Values,
): Numbers<Values> {
  return { values: new storage(FIRST_CAPACITY), length: 0, storage };
}

export function append(list: Numbers<Float64Array | Uint32Array>, value: number): void {
  if (list.length === list.values.length) {
    const larger = new list.storage(2 * list.length);
    larger.set(list.values);
    list.values = larger;
  }
  list.values[list.length++] = value;
}
