import { addMesh, createWorld, type Vec3 } from "surefoot";
import { bakeNavigation, findPath } from "surefoot/npc";
import { createRandom } from "../../testing/random.ts";
import { box, floor, repeat, type TriangleMesh, toMesh } from "../../testing/shapes.ts";
import { measureFresh } from "../fresh.ts";
import { measureCpu, median } from "../meters.ts";
import { loadRecast } from "../recast.ts";
import type { Options, Report, Suite } from "../suite.ts";

/** Plots along each side of the town, and metres across one. */
const PLOTS = 25;
const PLOT = 40;
const SIDE = PLOTS * PLOT;
const TRIPS = 50;
const ROUNDS = { warm: 3, quick: 3, full: 15 };

/** Gives the points of a path. */
type Finder = (from: Vec3, to: Vec3) => Vec3[];

/** A square kilometre, with a house somewhere on each plot. */
export function makeTown(): TriangleMesh {
  const random = createRandom("plots");
  return toMesh(
    floor({ x: [0, SIDE], z: [0, SIDE], cell: 50 }),
    repeat(PLOTS * PLOTS, (i) => {
      const [x, z] = [PLOT * (i % PLOTS), PLOT * Math.floor(i / PLOTS)];
      return box([x + random(3, 12), 0, z + random(3, 12)], [x + random(28, 37), 8, z + random(28, 37)]);
    }),
  );
}

async function startSurefoot(): Promise<Finder> {
  const world = createWorld();
  addMesh(world, makeTown());
  const navigation = bakeNavigation(world, { links: false });
  return (from, to) => findPath(navigation, from, to).points;
}

/** Its voxels are about as wide as ours are on open ground. Its limits are raised, or it would stop short. */
async function startRecast(): Promise<Finder> {
  const { generateTiledNavMesh, NavMeshQuery } = await loadRecast();
  const { positions, indices } = makeTown();
  const config = { cs: 0.35, ch: 0.1, walkableRadius: 1, walkableHeight: 18, walkableClimb: 3, tileSize: 64 };
  const { navMesh } = generateTiledNavMesh(positions, indices, config);
  if (!navMesh) throw new Error("recast-navigation could not bake the town.");
  const query = new NavMeshQuery(navMesh, { maxNodes: 65_535 });
  return (from, to) => query.computePath(from, to, { maxPathPolys: 1024, maxStraightPathPoints: 256 }).path;
}

const ENGINES = { surefoot: startSurefoot, "recast-navigation": startRecast };
type Engine = keyof typeof ENGINES;

function measureLength(points: Vec3[]): number {
  return points.slice(1).reduce((sum, { x, z }, i) => sum + Math.hypot(x - points[i].x, z - points[i].z), 0);
}

export async function measurePaths({
  engine,
  options,
}: {
  engine: Engine;
  options: Options;
}): Promise<Record<string, number>> {
  const random = createRandom(options.seed);
  const trips = Array.from({ length: TRIPS }, () =>
    [1.5, SIDE - 1.5].map((x) => ({ x, y: 0, z: random(2, SIDE - 2) })),
  );
  const find = await ENGINES[engine]();
  const findAll = (): Vec3[][] => trips.map(([from, to]) => find(from, to));
  const rounds = Array.from({ length: ROUNDS.warm + ROUNDS[options.quick ? "quick" : "full"] }, () =>
    measureCpu(findAll),
  );
  const paths = findAll();
  return {
    "ms a path": median(rounds.slice(ROUNDS.warm)) / TRIPS / 1000,
    "mean metres": paths.reduce((sum, points) => sum + measureLength(points), 0) / TRIPS,
    complete: paths.filter((points, i) => measureLength([...points.slice(-1), trips[i][1]]) < 1 && points.length > 0)
      .length,
  };
}

async function run(options: Options): Promise<Report> {
  const engines = Object.keys(ENGINES) as Engine[];
  const results = await measureFresh(
    import.meta.url,
    measurePaths,
    engines.map((engine) => ({ engine, options })),
  );
  const [ours, recast] = results.map((result) => result["ms a path"]);
  return {
    rows: engines.map((engine, i) => ({ engine, ...results[i] })),
    targets: [{ name: "A path across 1 km", value: ours / recast, atMost: 1, unit: "× recast's" }],
  };
}

export const suite: Suite = {
  name: "paths",
  about: "CPU time for findPath from one side of a town of a square kilometre to the other.",
  run,
};
