/** A seeded generator. Its whole state is one whole number, so it can live in a feature's state. */
export interface Random {
  /** Any whole number to begin with. Each draw changes it. */
  seed: number;
}

/** Scrambles 32 bits so that neighbouring inputs give unrelated outputs. */
export function scramble(bits: number): number {
  let mixed = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return (mixed ^ (mixed >>> 16)) >>> 0;
}

/** The next number from 0 up to but not including 1, the same in every engine. */
export function nextRandom(random: Random): number {
  random.seed = (random.seed + 0x9e3779b9) | 0;
  return scramble(random.seed) / 0x1_0000_0000;
}
