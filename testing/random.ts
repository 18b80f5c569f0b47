/** A number from `low` (0) up to `high` (1). */
export type Random = (low?: number, high?: number) => number;

/** The same seed, any list of words and numbers, always gives the same sequence. */
export function createRandom(...seed: (string | number)[]): Random {
  let state = 0;
  for (const letter of seed.join("/")) state = scramble(state + letter.charCodeAt(0));
  return (low = 0, high = 1) => {
    state = (state + 0x9e3779b9) >>> 0;
    return low + ((high - low) * scramble(state)) / 2 ** 32;
  };
}

function scramble(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}
