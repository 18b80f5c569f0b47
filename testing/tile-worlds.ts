// Tiled worlds for tests, drawn as text.

/** What each letter draws: a tile of that class. "." is plain ground, and a space is nothing. */
const TILES = {
  ".": {},
  "#": { solid: true },
  i: { ice: true },
  v: { ledge: "down" },
  ">": { conveyor: "right" },
  "~": { cost: 3 },
};
const LETTERS = Object.keys(TILES);

export const TILE_SIZE = 16;

export function drawLayer(name: string, rows: string[], properties: object = {}): object {
  const data = [...rows.join("")].map((letter) => LETTERS.indexOf(letter) + 1);
  return { name, width: rows[0].length, height: rows.length, data, properties };
}

/** A map in Tiled's JSON. `more` replaces its fields, but adds to its layers. */
export function drawMap(
  rows: string[],
  { layers = [], ...more }: { layers?: object[]; [field: string]: unknown } = {},
): Blob {
  const tiles = Object.entries(TILES).map(([type, properties], id) => ({ id, type, properties }));
  const map = {
    width: rows[0].length,
    height: rows.length,
    tilewidth: TILE_SIZE,
    tileheight: TILE_SIZE,
    tilesets: [{ firstgid: 1, name: "land", image: "land.png", columns: 8, tiles }],
    layers: [drawLayer("Land", rows, { walkLayer: "ground" }), ...layers],
    ...more,
  };
  return new Blob([JSON.stringify(map)]);
}

/** A .world file. Each map's place and size are in tiles. */
export function drawWorld(maps: Record<string, [x: number, y: number, width?: number, height?: number]>): Blob {
  const entries = Object.entries(maps).map(([fileName, tiles]) => {
    const [x, y, width, height] = tiles.map((count = 0) => count * TILE_SIZE);
    return { fileName, x, y, width, height };
  });
  return new Blob([JSON.stringify({ type: "world", maps: entries })]);
}

/** Cuts one drawing into square maps called "column_row.tmj". */
export function cutIntoWorld(rows: string[], side: number): { world: Blob; files: Record<string, Blob> } {
  const files: Record<string, Blob> = {};
  const maps: Parameters<typeof drawWorld>[0] = {};
  for (let y = 0; y < rows.length; y += side) {
    for (let x = 0; x < rows[0].length; x += side) {
      const name = `${x / side}_${y / side}.tmj`;
      const part = rows.slice(y, y + side).map((row) => row.slice(x, x + side));
      files[name] = drawMap(part);
      maps[name] = [x, y, part[0].length, part.length];
    }
  }
  return { world: drawWorld(maps), files };
}
