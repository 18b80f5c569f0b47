import { expect, test } from "vitest";
import { MAX_COORDINATE } from "./check.ts";
import { between, positive, whole } from "./kinds.ts";

test.each([
  ["a number from 0 to 10, got 11", between(0, 10), 11],
  ["a number, got NaN", between(-Number.MAX_VALUE, Number.MAX_VALUE), Number.NaN],
  ["a number 0 or more, got -1", between(0, MAX_COORDINATE), -1],
  ["a number from 0 to 100000000, got Infinity", between(0, MAX_COORDINATE), Infinity],
  ["a number from -100000000 to 100000000, got -Infinity", between(-MAX_COORDINATE, MAX_COORDINATE), -Infinity],
  ["a whole number 1 or more, got 1.5", whole(1, Number.MAX_SAFE_INTEGER), 1.5],
  ["a finite number above 0, got 0", positive(), 0],
  ["a finite number above 0, got Infinity", positive(), Infinity],
])("an error names a huge bound only when the value is past it: %s", (words, check, value) => {
  expect(() => check("size", value)).toThrow(`size must be ${words}.`);
});
