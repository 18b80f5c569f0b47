import { createFindNearestPolyResult, DEFAULT_QUERY_FILTER, findNearestPoly } from "navcat";
import { generateSoloNavMesh as bakeNavcat, crowd as navcat } from "navcat/blocks";
import { addMesh, createWorld, stepWorld, type Vec3 } from "surefoot";
import { bakeNavigation, createCrowd, sendNpcTo, spawnNpc, stepCrowd } from "surefoot/npc";
import { createRandom } from "../../testing/random.ts";
import { makePlaza } from "../bake-scenes.ts";
import { measureFresh } from "../fresh.ts";
import { measureCpu, median } from "../meters.ts";
import { loadRecast } from "../recast.ts";
import type { Options, Report, Suite } from "../suite.ts";

const COUNT = 1000;
const TICKS = { warm: 300, quick: 300, full: 1200 };
/** Each walker is given a new goal after this many ticks, which is before most reach the last. */
const TICKS_A_GOAL = 1000;
const SECONDS = 1 / 60;
const PLAZA = makePlaza();
const AGENT = {
  radius: 0.35,
  height: 1.8,
  maxAcceleration: 50,
  maxSpeed: 1.5,
  collisionQueryRange: 2.5,
  separationWeight: 1,
};
/** Anticipate turns, avoid obstacles and keep apart: the same bits in both peers. */
const STEERING = 1 | 2 | 4;

interface Walkers {
  send(index: number, goal: Vec3): void;
  step(): void;
}

async function startSurefoot(starts: Vec3[]): Promise<Walkers> {
  const world = createWorld();
  addMesh(world, PLAZA);
  const crowd = createCrowd(world, bakeNavigation(world));
  const npcs = starts.map((position) => spawnNpc(crowd, { position }));
  const step = (): void => {
    stepCrowd(crowd);
    stepWorld(world);
  };
  return { send: (index, goal) => sendNpcTo(crowd, npcs[index], goal), step };
}

async function startRecast(starts: Vec3[]): Promise<Walkers> {
  const { bake, Crowd: RecastCrowd } = await loadRecast();
  const crowd = new RecastCrowd(bake(PLAZA), { maxAgents: COUNT, maxAgentRadius: AGENT.radius });
  const agents = starts.map((position) => crowd.addAgent(position, { ...AGENT, updateFlags: STEERING }));
  return {
    send: (index, goal) => agents[index].requestMoveTarget(goal),
    step: () => crowd.update(SECONDS),
  };
}

async function startNavcat(starts: Vec3[]): Promise<Walkers> {
  const { navMesh } = bakeNavcat(PLAZA, {
    ...{ cellSize: 0.175, cellHeight: 0.1, walkableRadiusVoxels: 2, walkableRadiusWorld: 0.35, borderSize: 0 },
    ...{ walkableClimbVoxels: 3, walkableClimbWorld: 0.3, walkableHeightVoxels: 18, walkableHeightWorld: 1.8 },
    ...{ walkableSlopeAngleDegrees: 45, minRegionArea: 8, mergeRegionArea: 20, maxSimplificationError: 1.3 },
    ...{ maxEdgeLength: 68, maxVerticesPerPoly: 6, detailSampleDistance: 1, detailSampleMaxError: 0.1 },
  });
  const crowd = navcat.create(AGENT.radius);
  const params = { ...AGENT, updateFlags: STEERING, queryFilter: DEFAULT_QUERY_FILTER };
  const ids = starts.map(({ x, y, z }) => navcat.addAgent(crowd, navMesh, [x, y, z], params));
  const send = (index: number, { x, y, z }: Vec3): void => {
    const near = findNearestPoly(createFindNearestPolyResult(), navMesh, [x, y, z], [1, 1, 1], DEFAULT_QUERY_FILTER);
    navcat.requestMoveTarget(crowd, ids[index], near.nodeRef, near.position);
  };
  return { send, step: () => navcat.update(crowd, navMesh, SECONDS) };
}

const ENGINES = { surefoot: startSurefoot, "recast-navigation": startRecast, navcat: startNavcat };
type Engine = keyof typeof ENGINES;

export async function measureWalkers({
  engine,
  options,
}: {
  engine: Engine;
  options: Options;
}): Promise<Record<string, number>> {
  const random = createRandom(options.seed);
  const pick = (): Vec3 => {
    const [x, z] = [random(1, 99), random(1, 99)];
    return Math.abs((x % 10) - 5) < 1.6 && Math.abs((z % 10) - 5) < 1.6 ? pick() : { x, y: 0, z };
  };
  const { send, step } = await ENGINES[engine](Array.from({ length: COUNT }, pick));
  for (let i = 0; i < COUNT; i++) send(i, pick());
  const ticks = Array.from({ length: TICKS.warm + TICKS[options.quick ? "quick" : "full"] }, (_, tick) =>
    measureCpu(() => {
      for (let i = tick % TICKS_A_GOAL; i < COUNT; i += TICKS_A_GOAL) send(i, pick());
      step();
    }),
  ).slice(TICKS.warm);
  return {
    "median ms": median(ticks) / 1000,
    "p99 ms": ticks.toSorted((a, b) => a - b)[Math.floor(0.99 * ticks.length)] / 1000,
  };
}

async function run(options: Options): Promise<Report> {
  const engines = Object.keys(ENGINES) as Engine[];
  const results = await measureFresh(
    import.meta.url,
    measureWalkers,
    engines.map((engine) => ({ engine, options })),
  );
  const [ours, recast] = results;
  return {
    rows: engines.map((engine, i) => ({ engine, ...results[i] })),
    targets: [
      { name: "A tick of 1,000 NPCs", value: ours["median ms"] / recast["median ms"], atMost: 0.5, unit: "× recast's" },
      {
        name: "Their 99th-percentile tick",
        value: ours["p99 ms"] / ours["median ms"],
        atMost: 3,
        unit: "× the median",
      },
    ],
  };
}

export const suite: Suite = {
  name: "npcs",
  about: "CPU time for a tick of 1,000 NPCs that cross a plaza and avoid each other. Only Surefoot's also collide.",
  run,
};
