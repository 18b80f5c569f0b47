import { expect, test } from "vitest";
import { createHash, hashBytes, hashNumbers, hashToText } from "./hash.ts";

const digest = (values) => hashToText(hashNumbers(createHash(), values));

test("any one bit of any number changes the digest, and so do order and length", () => {
  const values = Float64Array.of(1.25, -10_000.1, 3e-7, 42);
  const bytes = new Uint8Array(values.buffer);
  const digests = [values, values.toReversed(), [...values, 0], [], [0], [0, 0]].map(digest);
  for (let bit = 0; bit < 8 * bytes.length; bit++) {
    bytes[bit >> 3] ^= 1 << (bit & 7);
    digests.push(digest(values));
    bytes[bit >> 3] ^= 1 << (bit & 7);
  }
  expect(new Set(digests).size).toBe(digests.length);
  expect(digests.filter((text) => !/^[0-9a-f]{16}$/.test(text))).toEqual([]);
});

test("positions on a grid, and short runs of bytes, all differ", () => {
  const digests = new Set();
  for (let i = 0; i < 0x8000; i++) {
    digests.add(digest([(i & 31) - 16, ((i >> 5) & 31) - 16, (i >> 10) - 16]));
    digests.add(hashToText(hashBytes(createHash(), Uint8Array.of(i >> 8, i))));
  }
  expect(digests.size).toBe(0x10000);
});

test("the two zeros are one, and a digest can be fed in pieces", () => {
  expect(digest([-0])).toBe(digest([0]));
  expect(hashToText(hashNumbers(hashNumbers(createHash(), [1]), [2, 3]))).toBe(digest([1, 2, 3]));
});
