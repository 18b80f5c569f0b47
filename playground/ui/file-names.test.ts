import { expect, test } from "vitest";
import { listFilesFor } from "./file-names.ts";

test.each([
  ["stone/Color.png", ["wood/color.png", "stone\\color.png", "color.png"], ["stone\\color.png"]],
  ["stone/color.png", ["wood/color.png"], []],
  ["../art/Café.png", ["cafe\u0301.PNG", "other.png"], ["cafe\u0301.PNG"]],
])("%s, among %j, is %j", (path, names, expected) => {
  const files = names.map((name) => new File([], name));
  expect(listFilesFor(path, files).map(({ name }) => name)).toEqual(expected);
});
