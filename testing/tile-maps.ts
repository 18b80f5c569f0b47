// Small Tiled maps made in memory, and pictures of their collision.
import { createGrid, getTile } from "../src/grid/index.ts";
import { loadTileMap, type TileMap, type TileMapOptions } from "../src/tilemap/index.ts";

/** Loads a 4 x 1 map of 16 px tiles, with any of its fields replaced. */
export function loadTiled(fields: object, options: TileMapOptions = {}): Promise<TileMap> {
  const map = {
    type: "map",
    width: 4,
    height: 1,
    tilewidth: 16,
    tileheight: 16,
    tilesets: [{ firstgid: 1 }],
    ...fields,
  };
  return loadTileMap(new Blob([JSON.stringify(map)]), { name: "test.tmj", ...options });
}

/** Properties as Tiled lists them. */
export function listProperties(values: Record<string, unknown>): object[] {
  return Object.entries(values).map(([name, value]) => ({ name, value }));
}

/** The rows of a map as a grid sees them, with "#" for solid. */
export function drawSolid(map: TileMap, layer?: string): string[] {
  const grid = createGrid(map);
  const draw = (x: number, y: number): string =>
    getTile(grid, { x: map.x + x, y: map.y + y, layer }).solid ? "#" : ".";
  return Array.from({ length: map.height }, (_, y) => Array.from({ length: map.width }, (_, x) => draw(x, y)).join(""));
}
