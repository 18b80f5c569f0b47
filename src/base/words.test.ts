import { expect, test } from "vitest";
import { splitInitialsAndWords, toBoolean, toWords } from "./words.ts";

test.each([
  ["PlayerSpawn_2.001", "player spawn", "player spawn"],
  ["mixamorig:LToeBase", "mixamorig ltoe base", "mixamorig l toe base"],
  ["petitÉtang 3", "petit étang", "petit étang"],
  ["007", "", ""],
])("%s is %j, or with initials %j", (name, words, withInitials) => {
  expect([toWords(name), splitInitialsAndWords(name).join(" ")]).toEqual([words, withInitials]);
});

test("yes and no are read however they are typed, and nothing else is either", () => {
  expect([true, 1, " Yes", "ON", "1.0"].map(toBoolean)).toEqual(Array(5).fill(true));
  expect([false, 0, "No ", "None", "0.00"].map(toBoolean)).toEqual(Array(5).fill(false));
  expect(["", 2, "only", null, undefined, [1]].map(toBoolean)).toEqual(Array(6).fill(undefined));
});
