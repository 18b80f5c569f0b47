// Maps saved by other people, against the facts in the table that comes with them.
import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { has, sharedPath } from "../../testing/needs.ts";
import { drawSolid } from "../../testing/tile-maps.ts";
import { createGrid } from "../grid/index.ts";
import { findTilesetTile, loadTileMap } from "./index.ts";

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const gidsOf = (layer) => (layer.chunks ?? []).flatMap(({ gids }) => [...gids]).filter(Boolean);
const matches = (text, pattern) => [...text.matchAll(pattern)].map((match) => match.slice(1));

function listMaps(folder) {
  const names = readdirSync(sharedPath("assets", folder), { recursive: true });
  return names.filter((name) => /\.(tmx|tmj|json|ldtk)$/.test(name)).map((name) => name.replaceAll("\\", "/"));
}

function factsOf(name) {
  const rows = readFileSync(sharedPath("assets/README.md"), "utf8").split("\n");
  return rows
    .find((row) => row.startsWith(`| \`${name}\``))
    .split("|")
    .at(-2);
}

describe.skipIf(!has("shared"))("real maps", () => {
  test.each(has("shared") ? listMaps("tiled") : [])("%s", async (name) => {
    const facts = factsOf(name);
    const map = await loadTileMap(sharedPath("assets/tiled", name));
    createGrid(map);
    expect(facts).toContain(` ${map.orientation}, `);
    expect(facts).toContain(
      `${facts.includes("infinite") ? "" : `${map.width}×${map.height}`} tiles of ${map.tileWidth}×${map.tileHeight} px`,
    );
    const layers = map.drawLayers.map(
      (layer) => `${layer.path} (${layer.objects ? `${layer.objects.length} obj.` : gidsOf(layer).length})`,
    );
    expect(facts.replace(/[\w/-]+ \(group\), /g, "")).toContain(`Layers: ${layers.join(", ")}.`);

    const tiles = map.drawLayers.flatMap(gidsOf).map((gid) => findTilesetTile(map, gid));
    const flipped = tiles.filter(({ flipX, flipY, flipDiagonal }) => flipX || flipY || flipDiagonal);
    expect(flipped.length).toBe(Number(/(\d+) flipped/.exec(facts)?.[1] ?? 0));
    expect(tiles.filter(({ data }) => data?.shapes.length).length).toBe(
      Number(/shapes on (\d+)/.exec(facts)?.[1] ?? 0),
    );
    for (const [property, cells] of matches(facts, /tile property `(\w+)` on (\d+)/g)) {
      const reasons = map.reasons.filter(({ cause }) => cause === `tile property "${property}"`);
      expect(sum(reasons.map((reason) => reason.tiles))).toBe(Number(cells));
    }
    const solidLayers = map.reasons.filter(({ cause }) => cause === 'layer property "solid"').map(({ layer }) => layer);
    expect(solidLayers.join(", ")).toBe(/`solid` on ([^.;]+)/.exec(facts)?.[1] ?? "");
    expect(map.solidTiles === 0).toBe(facts.includes("not marked"));
  });

  test("the six encodings of the city give identical collision", async () => {
    const names = listMaps("tiled").filter((name) => name.includes("example-city"));
    const maps = await Promise.all(names.map((name) => loadTileMap(sharedPath("assets/tiled", name))));
    const pictures = maps.map((map) => drawSolid(map).join("\n"));
    expect(pictures).toEqual(Array(6).fill(pictures[0]));
    expect(pictures[0].match(/#/g)).toHaveLength(maps[0].solidTiles);
  });

  test.each(has("shared") ? listMaps("ldtk") : [])("%s", async (name) => {
    const facts = factsOf(name);
    const load = (level) => loadTileMap(sharedPath("assets/ldtk", name), { level });
    const first = await load();
    const maps = [];
    for (const { id } of first.levels) maps.push(await load(id));
    for (const map of maps) createGrid(map);
    expect(facts).toMatch(
      RegExp(` ${maps.length} levels?, the first ${first.levels[0].width}×${first.levels[0].height} px`),
    );
    const layerNames = first.drawLayers.filter(({ kind }) => kind !== "image").map((layer) => layer.name);
    expect(layerNames.reverse()).toEqual(matches(facts, /(\w+) \(\w+, \d+ px\)/g).flat());

    const [cellFacts, entityFacts = ""] = facts.split("IntGrid cells: ")[1].split("Entities: ");
    for (const part of cellFacts.split("; ")) {
      const layers = maps.flatMap((map) => map.drawLayers.filter((layer) => part.startsWith(`${layer.name}:`)));
      for (const [value, count] of matches(part, /value (\d+)[^×]*× (\d+)/g)) {
        expect(sum(layers.map(({ intGrid }) => intGrid.cells.filter((cell) => cell === Number(value)).length))).toBe(
          Number(count),
        );
      }
    }
    const types = matches(entityFacts, /(\w+) × (\d+)/g).flatMap(([type, count]) => Array(Number(count)).fill(type));
    expect(maps.flatMap((map) => map.objects.map(({ type }) => type)).sort()).toEqual(types.sort());
    const walls = matches(cellFacts, /(?:walls|dirt|stone|IntGrid: value 1) × (\d+)/g);
    expect(sum(maps.map(({ solidTiles }) => solidTiles))).toBe(sum(walls.map(Number)));
  });

  test("a level is found within its world", async () => {
    const map = await loadTileMap(sharedPath("assets/ldtk/multiWorldsTest.ldtk"), { world: "vertical", level: 1 });
    expect(map.name).toBe("Vertical_Level_1");
  });
});
