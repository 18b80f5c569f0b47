import { createRequire } from "node:module";
import type * as Peer from "grid-engine";
import {
  advanceGrid,
  createGrid,
  findTilePath,
  spawnWalker,
  startWandering,
  type Tile,
  teleportWalker,
} from "surefoot/grid";
import { createRandom } from "../../testing/random.ts";
import { measureFresh } from "../fresh.ts";
import { measureCpu, median } from "../meters.ts";
import type { Options, Report, Suite } from "../suite.ts";
import { measureGrowth } from "./grid-growth.ts";

const SIDE = 256;
const WALL_SHARE = 0.2;
const WALKERS = 1000;
const TILES_PER_SECOND = 4;
const FRAME = 1 / 60;
const FRAMES_A_ROUND = 60;
const ROUNDS = { quick: 3, full: 9 };
const TRIPS = { quick: 4, full: 12 };
/** Our rounds are so short that they are repeated, to be as well warmed and as far above the clock's grain. */
const REPEATS = 10;
/** Trips join open tiles this near opposite corners. */
const CORNER = 16;
const MAX_WANDER_PERCENT = 100 / 50;
const MAX_SEARCH_PERCENT = 100 / 200;

interface Engine {
  runFrame(): void;
  /** Steps begun so far. */
  countSteps(): number;
  /** Steps in the shortest path, or 0 if there is none. */
  search(from: Tile, to: Tile): number;
}

function createOurs(walls: number[][], wanderers: Tile[]): Engine {
  const map = { width: SIDE, height: SIDE, solid: (x: number, y: number) => walls[y][x] === 1 };
  const grid = createGrid(map, { blocking: "bothTiles" });
  for (const tile of wanderers) startWandering(grid, spawnWalker(grid, { tile, tilesPerSecond: TILES_PER_SECOND }));
  const empty = createGrid(map);
  const scout = spawnWalker(empty);
  let steps = 0;
  return {
    runFrame(): void {
      advanceGrid(grid, FRAME);
      for (const event of grid.events) if (event.type === "step") steps++;
    },
    countSteps: () => steps,
    search(from: Tile, to: Tile): number {
      teleportWalker(empty, scout, from);
      return findTilePath(empty, scout, to).steps.length;
    },
  };
}

/** grid-engine imports Phaser, which needs a browser, though its headless class never uses it. */
function loadPeer(): typeof Peer {
  const require = createRequire(import.meta.url);
  require.cache[require.resolve("phaser")] = { loaded: true, exports: { Tilemaps: {} } } as NodeJS.Module;
  return require("grid-engine");
}

/** With its tile cache on, which is its fastest setting. Its characters hold both tiles of a step, as ours do here. */
function createPeer(walls: number[][], wanderers: Tile[]): Engine {
  const { ArrayTilemap, GridEngineHeadless } = loadPeer();
  const engine = new GridEngineHeadless(false);
  const characters = wanderers.map((startPosition, i) => ({ id: `${i}`, startPosition, speed: TILES_PER_SECOND }));
  engine.create(new ArrayTilemap({ ground: { data: walls } }), { characters, cacheTileCollisions: true });
  for (const { id } of characters) engine.moveRandomly(id);
  let steps = 0;
  engine.positionChangeStarted().subscribe(() => steps++);
  return {
    runFrame: () => engine.update(0, 1000 * FRAME),
    countSteps: () => steps,
    search(from: Tile, to: Tile): number {
      const [source, target] = [from, to].map((position) => ({ position, charLayer: undefined }));
      return Math.max(engine.findShortestPath(source, target, { shortestPathAlgorithm: "A_STAR" }).path.length - 1, 0);
    },
  };
}

const ENGINES = { surefoot: createOurs, "grid-engine": createPeer };

interface Job {
  engine: keyof typeof ENGINES;
  options: Options;
}

interface Figures {
  nanosAnUpdate: number;
  stepsASecond: number;
  millisASearch: number;
  lengths: number[];
}

export function measureEngine({ engine, options }: Job): Figures {
  const random = createRandom("grid", options.seed);
  const walls = Array.from({ length: SIDE }, () => Array.from({ length: SIDE }, () => Number(random() < WALL_SHARE)));
  const taken = new Set<number>();
  function pickTile(low: number, high: number): Tile {
    const [x, y] = [Math.floor(random(low, high)), Math.floor(random(low, high))];
    if (walls[y][x] === 1 || taken.has(y * SIDE + x)) return pickTile(low, high);
    taken.add(y * SIDE + x);
    return { x, y };
  }
  const pace = options.quick ? "quick" : "full";
  const repeats = engine === "surefoot" ? REPEATS : 1;
  const crowd = ENGINES[engine](
    walls,
    Array.from({ length: WALKERS }, () => pickTile(0, SIDE)),
  );
  const frames = FRAMES_A_ROUND * repeats;
  const micros = measureRounds(ROUNDS[pace], () => {
    for (let frame = 0; frame < frames; frame++) crowd.runFrame();
  });

  // Pairs with no path are left out: we refuse most of them at once, which would flatter us.
  const referee = createOurs(walls, []);
  const trips = Array.from({ length: TRIPS[pace] }, () => [pickTile(0, CORNER), pickTile(SIDE - CORNER, SIDE)]).filter(
    ([from, to]) => referee.search(from, to) > 0,
  );
  const finder = ENGINES[engine](walls, []);
  let lengths: number[] = [];
  const searchMicros = measureRounds(ROUNDS.quick, () => {
    for (let i = 0; i < repeats; i++) lengths = trips.map(([from, to]) => finder.search(from, to));
  });
  return {
    nanosAnUpdate: (1000 * micros) / (frames * WALKERS),
    stepsASecond: crowd.countSteps() / (WALKERS * 2 * ROUNDS[pace] * frames * FRAME),
    millisASearch: searchMicros / (1000 * repeats * trips.length),
    lengths,
  };
}

/** The median microseconds of a round, after as many to warm up. */
function measureRounds(count: number, round: () => void): number {
  return median(Array.from({ length: 2 * count }, () => measureCpu(round)).slice(count));
}

async function run(options: Options): Promise<Report> {
  const jobs = (["surefoot", "grid-engine"] as const).map((engine) => ({ engine, options }));
  const results = await measureFresh(import.meta.url, measureEngine, jobs);
  const [ours, peer] = results;
  if (`${ours.lengths}` !== `${peer.lengths}`)
    throw new Error(`Path lengths differ: ${ours.lengths} and ${peer.lengths}.`);
  const growth = await measureGrowth(options);
  const unit = "% of grid-engine";
  return {
    rows: [
      ...results.map((figures, i) => ({
        engine: jobs[i].engine,
        "ns a walker-update": figures.nanosAnUpdate,
        "steps a second": figures.stepsASecond,
        "ms a search": figures.millisASearch,
      })),
      ...growth.rows,
    ],
    targets: [
      {
        name: "1,000 tile wanderers",
        value: (100 * ours.nanosAnUpdate) / peer.nanosAnUpdate,
        atMost: MAX_WANDER_PERCENT,
        unit,
      },
      {
        name: "A* across 256 x 256 tiles",
        value: (100 * ours.millisASearch) / peer.millisASearch,
        atMost: MAX_SEARCH_PERCENT,
        unit,
      },
      ...growth.targets,
    ],
  };
}

export const suite: Suite = {
  name: "grid",
  about:
    "1,000 wanderers that block each other, and A* from corner to corner, on 256 x 256 tiles with 20% walls; then ours on 2,560 x 2,560.",
  run,
};
