import { loadLevel } from "surefoot/level";
import { loadTileMap } from "surefoot/tilemap";
import { expect, test } from "vitest";
import { createFileFinder } from "./supplied.ts";

test.each([
  ["a bare name", ["town.tsx"], "", "../sets/town.tsx", "town.tsx"],
  ["a folder that was renamed", ["art/town.tsx"], "", "sets/town.tsx", "art/town.tsx"],
  ["the end of a path", ["game/a/t.tsx", "game/b/t.tsx"], "", "../a/t.tsx", "game/a/t.tsx"],
  ["the longest end", ["x/a/sets/t.tsx", "x/b/sets/t.tsx"], "", "../b/sets/t.tsx", "x/b/sets/t.tsx"],
  ["Windows' spelling", ["Game\\A\\T.TSX", "Game\\B\\T.TSX"], "", "./a/t.tsx", "Game\\A\\T.TSX"],
  ["macOS's accents", ["fore\u0302t/t.tsx", "mer/t.tsx"], "", "forêt/t.tsx", "fore\u0302t/t.tsx"],
  ["the same letter case", ["T.tsx", "t.tsx"], "", "T.tsx", "T.tsx"],
  ["the path as it is written", ["t.tsx", "old/t.tsx"], "", "t.tsx", "t.tsx"],
  ["the main file's folder", ["game/t.tsx", "game/old/t.tsx"], "game/old/town.tmx", "t.tsx", "game/old/t.tsx"],
  ["the folder above that", ["t.tsx", "maps/t.tsx"], "maps/town.tmx", "../t.tsx", "t.tsx"],
  ["nothing", ["a.tsx"], "", "b.tsx", undefined],
])("a supplied file is found by %s", (_, supplied, main, path, expected) => {
  for (const order of [supplied, supplied.toReversed()]) expect(createFileFinder(order, main)(path)).toBe(expected);
});

test("two files that could be meant are named", () => {
  expect(() => createFileFinder(["a/t.tsx", "b/t.tsx"], "")("t.tsx")).toThrow('could be it: "a/t.tsx" and "b/t.tsx"');
});

test("one file does not stand for two, though it may be reached by two ways", () => {
  const findBoth = (...paths) => paths.map(createFileFinder(["t.tsx"], ""));
  expect(() => findBoth("../a/t.tsx", "../b/t.tsx")).toThrow('cannot be both it and "../a/t.tsx"');
  expect(() => findBoth("t.tsx", "cave/t.tsx")).toThrow("cannot be both");
  expect(() => ["t.tsx", "../b/t.tsx"].map(createFileFinder(["a/t.tsx"], "a/town.tmx"))).toThrow("cannot be both");
  expect(findBoth("t.tsx", "../maps/t.tsx", "./T.tsx")).toEqual(["t.tsx", "t.tsx", "t.tsx"]);
});

const tileset = (tiles) =>
  `<tileset tilewidth="16" tileheight="16" columns="1"><image source="t.png"/>${tiles}</tileset>`;
const SOLID = tileset('<tile id="0"><properties><property name="collides" value="true"/></properties></tile>');
const MAP = `<map width="3" height="1" tilewidth="16" tileheight="16">
  <tileset firstgid="1" source="tiles.tsx"/><tileset firstgid="2" source="../cave/tiles.tsx"/>
  <layer name="Ground"><data encoding="csv">1,1,2</data></layer></map>`;

test("a folder that the player picked has tilesets of one name, and a drop of the same files is refused", async () => {
  const contents = { "game/meadow/town.tmx": MAP, "game/meadow/tiles.tsx": tileset(""), "game/cave/tiles.tsx": SOLID };
  const toFile = ([path, text]) => new File([text], path.split("/").at(-1));
  const picked = Object.entries(contents).map((entry) =>
    Object.defineProperty(toFile(entry), "webkitRelativePath", { value: entry[0] }),
  );
  expect((await loadTileMap(picked[0], { files: picked.slice(1) })).solidTiles).toBe(1);
  const dropped = Object.entries(contents).map(toFile);
  await expect(loadTileMap(dropped[0], { files: dropped })).rejects.toThrow(
    /tileset "tiles.tsx": two of .*folders included/,
  );
});

test("a glTF's buffers of one name are told apart", async () => {
  const triangleAt = (y) => new Float32Array([0, y, 0, 9, y, 0, 0, y, 9]);
  const both = (make) => [0, 1].map(make);
  const gltf = {
    asset: { version: "2.0" },
    scenes: [{ nodes: [0, 1] }],
    nodes: both((mesh) => ({ mesh })),
    meshes: both((POSITION) => ({ primitives: [{ attributes: { POSITION } }] })),
    accessors: both((bufferView) => ({ bufferView, componentType: 5126, count: 3, type: "VEC3" })),
    bufferViews: both((buffer) => ({ buffer, byteLength: 36 })),
    buffers: both((floor) => ({ uri: `floor%20${floor}/data.bin`, byteLength: 36 })),
  };
  const files = { "game/floor 0/data.bin": triangleAt(0), "game/floor 1/data.bin": triangleAt(5) };
  const level = await loadLevel(new Blob([JSON.stringify(gltf)]), { files });
  expect(level.bounds).toMatchObject({ min: { y: 0 }, max: { y: 5 } });
});
