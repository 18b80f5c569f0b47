// The part of the grid suite that sets a map with ten times the side, and so 100 times the tiles, beside the usual one,
// and that walks a million tiles across a world.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import {
  advanceGrid,
  createGrid,
  findTilePath,
  type Grid,
  getTile,
  InputBit,
  setTile,
  spawnWalker,
  startWandering,
} from "surefoot/grid";
import { loadTileMap, type TileMap } from "surefoot/tilemap";
import { createRandom } from "../../testing/random.ts";
import { measureFresh } from "../fresh.ts";
import { MEGABYTE, measureCpu, measureLiveBytes, median } from "../meters.ts";
import type { Options, Report } from "../suite.ts";

const SIDES = [256, 2560];
const TILES_RATIO = 100;
const WALL_SHARE = 0.2;
const WALKERS = 1000;
const FRAME = 1 / 60;
const FRAMES = 600;
/** The map is clear this near its corners, so that the search is not walled in. */
const CORNER = 4;
/** The first half of the rounds warm up. A small map needs more of them to do so. */
const ROUNDS = { small: 30, large: 3 };
/** Allows for the processor's caches, which hold the small map and not the large. */
const SLACK = 2;

const WALK_TILES = 1_000_000;
/** The world is a row of maps, each of this many tiles. */
const PART = { width: 250, height: 16 };
const WALK_TILES_PER_SECOND = 50;
const WALK_SAMPLES = 40;
/** Megabytes. Keeping what is walked past would take hundreds. */
const MAX_WALK_GROWTH = 1;

const FILES = ["csv.tmx", "zlib.tmx", "array.tmj"] as const;

type Figures = Record<string, number>;

/** A ground layer and a layer of walls, in each of `FILES`. */
function writeMaps(folder: string, side: number, seed: number): void {
  const random = createRandom("grid", seed);
  const isCorner = (steps: number): boolean => steps < CORNER || steps > 2 * side - CORNER;
  const layers = Object.entries({
    Ground: new Uint32Array(side * side).map(() => random(1, 200)),
    Walls: new Uint32Array(side * side).map((_, i) =>
      Number(random() < WALL_SHARE && !isCorner((i % side) + Math.floor(i / side))),
    ),
  });
  const toXml = (encode: (gids: Uint32Array) => string): string =>
    `<map width="${side}" height="${side}" tilewidth="16" tileheight="16"><tileset firstgid="1"/>` +
    `${layers.map(([name, gids]) => `<layer name="${name}"><data ${encode(gids)}</data></layer>`).join("")}</map>`;
  const header = { width: side, height: side, tilewidth: 16, tileheight: 16, tilesets: [{ firstgid: 1 }] };
  const texts = {
    "csv.tmx": toXml((gids) => `encoding="csv">${gids.join()}`),
    "zlib.tmx": toXml((gids) => `encoding="base64" compression="zlib">${deflateSync(gids).toString("base64")}`),
    "array.tmj": JSON.stringify({
      ...header,
      layers: layers.map(([name, gids]) => ({ name, data: Array.from(gids) })),
    }),
  };
  for (const file of FILES) writeFileSync(join(folder, file), texts[file]);
}

/** The median milliseconds of CPU. */
async function measureRounds(side: number, work: () => unknown): Promise<number> {
  const rounds = side === SIDES[0] ? ROUNDS.small : ROUNDS.large;
  const micros: number[] = [];
  for (let round = 0; round < rounds; round++) {
    const before = process.cpuUsage();
    await work();
    const { user, system } = process.cpuUsage(before);
    micros.push(user + system);
  }
  return median(micros.slice(rounds >> 1)) / 1000;
}

function createCrowdedGrid(map: TileMap, seed: number): Grid {
  const random = createRandom("walkers", seed);
  const grid = createGrid(map, { blocking: "bothTiles" });
  while (grid.walkers.length < WALKERS) {
    const tile = { x: Math.floor(random(0, map.width)), y: Math.floor(random(0, map.height)) };
    if (!getTile(grid, tile).solid) startWandering(grid, spawnWalker(grid, { tile }));
  }
  return grid;
}

/** Nanoseconds a walker-update. */
function measureCrowd(grid: Grid): number {
  function runFrames(): void {
    for (let frame = 0; frame < FRAMES; frame++) advanceGrid(grid, FRAME);
  }
  return (1000 * median(Array.from({ length: 6 }, () => measureCpu(runFrames)).slice(3))) / (FRAMES * WALKERS);
}

function crossMap(grid: Grid, side: number): void {
  const { result } = findTilePath(grid, grid.walkers[0] ?? spawnWalker(grid), { x: side - 1, y: side - 1 });
  if (result !== "found") throw new Error(`The search across ${side} x ${side} gave ${result}. Try another seed.`);
}

export async function measureSide({
  side,
  folder,
  seed,
}: {
  side: number;
  folder: string;
  seed: number;
}): Promise<Figures> {
  const figures: Figures = {};
  for (const file of FILES)
    figures[`load ${file}, ms`] = await measureRounds(side, () => loadTileMap(join(folder, file)));

  // One small map is lost in the noise of the heap, so several are held.
  const copies = side === SIDES[0] ? ROUNDS.small : 1;
  const empty = await measureLiveBytes();
  const maps = await Promise.all(Array.from({ length: copies }, () => loadTileMap(join(folder, "zlib.tmx"))));
  const grids = maps.map((map) => createGrid(map));
  figures["map and new grid, MB"] = ((await measureLiveBytes()) - empty) / (copies * MEGABYTE);
  for (const grid of grids) crossMap(grid, side);
  figures["the same after a search, MB"] = ((await measureLiveBytes()) - empty) / (copies * MEGABYTE);

  const [[map], [grid]] = [maps, grids];
  figures["createGrid, ms"] = await measureRounds(side, () => createGrid(map));
  figures["createGrid and a first search, ms"] = await measureRounds(side, () => crossMap(createGrid(map), side));
  figures["a later search, ms"] = await measureRounds(side, () => crossMap(grid, side));
  figures["a walker-update, ns"] = measureCrowd(createCrowdedGrid(map, seed));
  return figures;
}

function writeWorld(folder: string): void {
  const { width, height } = PART;
  const walls = deflateSync(new Uint32Array(width * height).fill(1, 0, width)).toString("base64");
  const map =
    `<map width="${width}" height="${height}" tilewidth="16" tileheight="16"><tileset firstgid="1"/>` +
    `<layer name="Walls"><data encoding="base64" compression="zlib">${walls}</data></layer></map>`;
  for (let column = 0; column <= WALK_TILES / width; column++) writeFileSync(join(folder, `${column}_0.tmx`), map);
  const patterns = [{ regexp: "(\\d+)_(\\d+)", multiplierX: 16 * width, multiplierY: 16 * height }];
  writeFileSync(join(folder, "road.world"), JSON.stringify({ type: "world", patterns }));
}

/** The megabytes in use, at even steps along the walk. */
export async function measureWalk({ folder }: { folder: string }): Promise<number[]> {
  const empty = await measureLiveBytes();
  const world = await loadTileMap(join(folder, "road.world"));
  const grid = createGrid(world);
  const hero = spawnWalker(grid, { tile: { x: 0, y: 8 }, tilesPerSecond: WALK_TILES_PER_SECOND });
  const door = { x: 0, y: 0 };
  setTile(grid, door, { solid: false });
  hero.input = InputBit.right;
  const megabytes: number[] = [];
  for (let sample = 1; sample <= WALK_SAMPLES; sample++) {
    while (hero.state.tile.x < (sample * WALK_TILES) / WALK_SAMPLES) {
      advanceGrid(grid, 1);
      await grid.waiting;
    }
    megabytes.push(((await measureLiveBytes()) - empty) / MEGABYTE);
  }
  if (getTile(grid, door).solid) throw new Error("The change at the start of the walk was lost.");
  return megabytes;
}

export async function measureGrowth({ seed }: Options): Promise<Report> {
  const results: Figures[] = [];
  let walk: number[];
  const folder = mkdtempSync(join(tmpdir(), "surefoot-grid-"));
  try {
    for (const side of SIDES) {
      writeMaps(folder, side, seed);
      results.push(...(await measureFresh(import.meta.url, measureSide, [{ side, folder, seed }])));
    }
    writeWorld(folder);
    [walk] = await measureFresh(import.meta.url, measureWalk, [{ folder }]);
  } finally {
    rmSync(folder, { recursive: true });
  }
  const [small, large] = results;
  const ratios = Object.keys(small).map((figure) => ({
    figure,
    "256 x 256": small[figure],
    "2,560 x 2,560": large[figure],
    ratio: large[figure] / small[figure],
  }));
  const { ratio: update } = ratios.at(-1) as (typeof ratios)[number];
  const worst = Math.max(...ratios.map(({ ratio }) => ratio));
  const quarter = WALK_SAMPLES / 4;
  const walkGrowth = Math.max(...walk.slice(-quarter)) - Math.max(...walk.slice(0, quarter));
  return {
    rows: ratios,
    targets: [
      {
        name: "100 times the tiles: the cost that grows most",
        value: worst,
        atMost: SLACK * TILES_RATIO,
        unit: "times",
      },
      { name: "100 times the tiles: a walker-update", value: update, atMost: SLACK, unit: "times" },
      {
        name: "a walk of a million tiles: most memory in the last quarter, less the first",
        value: walkGrowth,
        atMost: MAX_WALK_GROWTH,
        unit: "MB",
      },
    ],
  };
}
