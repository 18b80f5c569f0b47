import { scramble } from "./random.ts";

/** A running 64-bit digest. It detects accidents, not forgery. */
export interface Hash {
  low: number;
  high: number;
}

const bits = new DataView(new ArrayBuffer(8));

export function createHash(): Hash {
  return { low: 1, high: 2 };
}

function hashWord(hash: Hash, word: number): void {
  const low = Math.imul(hash.low ^ word, 0x9e3779b1);
  hash.low = low ^ (low >>> 15);
  const high = Math.imul(hash.high + word, 0x85ebca77);
  hash.high = ((high << 13) | (high >>> 19)) ^ hash.low;
}

export function hashNumbers(hash: Hash, values: ArrayLike<number>): Hash {
  for (let i = 0; i < values.length; i++) {
    bits.setFloat64(0, values[i] + 0); // Adding zero turns -0 into 0, which text formats cannot tell apart.
    hashWord(hash, bits.getInt32(0));
    hashWord(hash, bits.getInt32(4));
  }
  return hash;
}

export function hashBytes(hash: Hash, bytes: Uint8Array): Hash {
  for (let i = 0; i < bytes.length; i++) hashWord(hash, bytes[i]);
  return hash;
}

export function hashText(text: string, hash: Hash = createHash()): Hash {
  for (let i = 0; i < text.length; i++) hashWord(hash, text.charCodeAt(i));
  return hash;
}

/** Sixteen hexadecimal digits. */
export function hashToText({ low, high }: Hash): string {
  return [high, low].map((half) => scramble(half).toString(16).padStart(8, "0")).join("");
}
