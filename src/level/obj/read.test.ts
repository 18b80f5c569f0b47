import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { bytesOf } from "../../../testing/level-files.ts";
import { loadLevel } from "../index.ts";

const YARD = readFileSync(new URL("../samples/yard.obj", import.meta.url), "utf8");
const TRIANGLE = "v 0 0 0\nv 0 0 1\nv 1 0 0\n";

/** The area of each triangle seen from above, negative if it faces down. */
function areas({ positions, indices }) {
  return Array.from({ length: indices.length / 3 }, (_, triangle) => {
    const [a, b, c] = [0, 1, 2].map((corner) => positions.subarray(indices[triangle * 3 + corner] * 3));
    return ((b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2])) / 2;
  });
}

test("the sample has its parts, its hidden ramp and its spawn", async () => {
  expect(await loadLevel(bytesOf(YARD))).toMatchObject({
    parts: [
      { name: "Floor", firstTriangle: 0 },
      { name: "Ramp-colonly", firstTriangle: 4 },
    ],
    hidden: ["Ramp-colonly", "Spawn.001"],
    spawns: [{ name: "Spawn.001", position: { x: 2, y: 0, z: 2 }, yaw: 0, marked: true }],
    source: { format: "obj", triangles: 7 },
    warnings: [],
  });
});

test.each([
  ["CRLF", bytesOf(YARD.replaceAll("\n", "\r\n"))],
  ["CR", bytesOf(YARD.replaceAll("\n", "\r"))],
  ["a byte order mark", bytesOf(`\uFEFF${YARD}`)],
  ["UTF-16 LE", Buffer.from(`\uFEFF${YARD}`, "utf16le")],
  ["UTF-16 BE", Buffer.from(`\uFEFF${YARD}`, "utf16le").swap16()],
  ["tabs and indents", bytesOf(YARD.replaceAll(" ", " \t").replaceAll("\n", " \n  "))],
  ["no last newline", bytesOf(YARD.trim())],
  ["capital keywords", bytesOf(YARD.replace(/^[vfo] /gm, (word) => word.toUpperCase()))],
  ["continued lines", bytesOf(YARD.replace(/^(f \S+)/gm, "$1 \\\r\n"))],
  ["colours and comments", bytesOf(YARD.replace(/^v .*/gm, "$& 1 0.5 0 # red"))],
  ["texture and normal indices", bytesOf(YARD.replace("f 11 12 13", "f 11/1 12//2 13/3/3"))],
])("a file with %s reads as the plain one does", async (_, bytes) => {
  expect(await loadLevel(bytes)).toEqual(await loadLevel(bytesOf(YARD)));
});

test.each([0, 1, 2, 3, 4, 5])("a concave face from corner %i keeps its area and winding", async (first) => {
  const face = [0, 1, 2, 3, 4, 5].map((corner) => ((first + corner) % 6) + 1);
  for (const sign of [1, -1]) {
    const text = `${YARD.split("\nf ")[0]}\nf ${(sign > 0 ? face : face.toReversed()).join(" ")}`;
    const found = areas(await loadLevel(bytesOf(text))).map((area) => area * sign);
    expect(found).toHaveLength(4);
    expect(Math.min(...found)).toBeGreaterThanOrEqual(0);
    expect(found.reduce((sum, area) => sum + area)).toBe(50);
  }
});

test("unused vertices are not in the bounds, and faces may come first", async () => {
  const { bounds } = await loadLevel(bytesOf(`f 1 2 3\n${TRIANGLE}v 99 99 99`));
  expect(bounds.max).toEqual({ x: 1, y: 0, z: 1 });
});

test("groups take the marks of their object", async () => {
  const level = await loadLevel(bytesOf(`${TRIANGLE}o Tree_nocol\ng leaves\nf 1 2 3\no Rock\nf 1 2 3`));
  expect(level.passable).toEqual(["leaves"]);
});

test("a name saved as Latin-1 gets a warning that names the cause, and a comment does not", async () => {
  const load = (line) => loadLevel(Buffer.from(`${TRIANGLE}${line}\nf 1 2 3`, "latin1"));
  expect((await load("o Bühne")).warnings).toEqual([expect.stringMatching(/not UTF-8/)]);
  expect((await load("# Bühne")).warnings).toEqual([]);
});

test("curves are skipped with a warning", async () => {
  const { warnings } = await loadLevel(bytesOf(`${TRIANGLE}f 1 2 3\ncurv 0 1 1 2`));
  expect(warnings[0]).toMatch(/"curv".*line 5/);
});

test.each([
  ["v 0,5 0 1", /line 4: "0,5" has a comma/],
  ["v nan 0 1", /line 4: .*"nan" is not a finite number/],
  ["v 1e999 0 1", /"1e999" is not a finite number/],
  ["v 1.#QNAN 0 1", /"1.#QNAN" is not a finite number/],
  ["v 1e39 0 1\nf 1 2 4", /coordinate of Infinity/],
  ["v 1 2", /line 4: a vertex needs x, y and z/],
  ["f 1 2", /line 4: a face needs 3 corners/],
  ["f 0 1 2", /index "0"/],
  ["f 1 2 -4", /index "-4"/],
  ["f 1 2 2.5", /index "2.5"/],
  ["f 1 2 9", /line 4: the index 9 is out of range, as there are 3/],
  ["l 1 2", /no triangles/],
])("%j is refused", async (line, message) => {
  await expect(loadLevel(bytesOf(TRIANGLE + line))).rejects.toThrow(message);
});
