import { addMesh, createShape, createWorld } from "surefoot";
import {
  bakeNavigation,
  bakeNavigationInWorker,
  findNearestPoint,
  loadNavigation,
  type Navigation,
  saveNavigation,
  updateNavigation,
} from "surefoot/npc";
import { has } from "../../testing/needs.ts";
import { createRandom } from "../../testing/random.ts";
import type { Soup } from "../../testing/referee.ts";
import { loadSharedLevel, SHARED_LEVELS } from "../../testing/roam-levels.ts";
import { BAKE_SCENES } from "../bake-scenes.ts";
import { measureFresh } from "../fresh.ts";
import { median } from "../meters.ts";
import { loadRecast } from "../recast.ts";
import type { Options, Report, Suite, Target } from "../suite.ts";

const WAYS = ["recast", "walking", "links", "workers"] as const;
const BUDGET_MS = 2;
const EDITS = 10;
const VAST = "1 km town";

interface Variant {
  scene: string;
  way: (typeof WAYS)[number];
  seed: number;
}

async function timed<Result>(work: () => Result | Promise<Result>): Promise<[Result, number]> {
  const start = performance.now();
  return [await work(), performance.now() - start];
}

function loadScene(scene: string): Soup | Promise<Soup> {
  const shared = SHARED_LEVELS.find(({ file }) => file === scene);
  return shared ? loadSharedLevel(shared) : BAKE_SCENES[scene]();
}

/** Puts crates down one at a time, and rebuilds after each within the budget. */
function measureEdits(navigation: Navigation, { positions }: Soup, seed: number): Record<string, number> {
  const random = createRandom(seed);
  const shape = createShape({ box: { x: 1, y: 1, z: 1 } });
  const totals: number[] = [];
  let longest = 0;
  while (totals.length < EDITS) {
    const at = 3 * Math.floor(random(0, positions.length / 3));
    const near = { x: positions[at] + random(-3, 3), y: positions[at + 1], z: positions[at + 2] + random(-3, 3) };
    const position = findNearestPoint(navigation, near, { maxDistance: 5 });
    if (!position) continue;
    addMesh(navigation.world, { shape, position });
    let total = 0;
    for (let isDone = false; !isDone; ) {
      const start = performance.now();
      isDone = updateNavigation(navigation, { maxSeconds: BUDGET_MS / 1000 });
      const took = performance.now() - start;
      total += took;
      longest = Math.max(longest, took);
    }
    totals.push(total);
  }
  return { "rebuild ms": median(totals), "overrun ms": Math.max(0, longest - BUDGET_MS) };
}

export async function measureBake({ scene, way, seed }: Variant): Promise<Record<string, number>> {
  const level = await loadScene(scene);
  if (way === "recast") {
    const { bake } = await loadRecast();
    return { "recast ms": (await timed(() => bake(level, scene === VAST)))[1] };
  }
  const world = createWorld();
  addMesh(world, { positions: level.positions, indices: level.indices });
  const bake = way === "workers" ? bakeNavigationInWorker : bakeNavigation;
  const [navigation, ms] = await timed(() => bake(world, { links: way !== "walking" }));
  if (way !== "links") return { [`${way} ms`]: ms };
  const bytes = saveNavigation(navigation);
  const [, loadMs] = await timed(() => loadNavigation(world, bytes));
  return { "links ms": ms, "load ms": loadMs, ...measureEdits(navigation, level, seed) };
}

function listTargets(scene: string, times: Record<string, number>): Target[] {
  const compare = (way: string): number => times[`${way} ms`] / times["recast ms"];
  return [
    { name: `Baking ${scene} for walking`, value: compare("walking"), atMost: 1, unit: "× recast's" },
    { name: `Baking ${scene} with links`, value: compare("links"), atMost: 3, unit: "× recast's" },
    { name: `The worst overrun of ${BUDGET_MS} ms in ${scene}`, value: times["overrun ms"], atMost: 2, unit: "ms" },
  ];
}

async function run({ quick, seed }: Options): Promise<Report> {
  const real = has("shared") ? SHARED_LEVELS.slice(0, 3).map(({ file }) => file) : [];
  const report: Report = { rows: [], targets: [] };
  const rebuilds: Record<string, number> = {};
  for (const scene of quick ? ["plaza"] : [...Object.keys(BAKE_SCENES), ...real]) {
    const variants = WAYS.map((way) => ({ scene, way, seed }));
    const times = Object.assign({}, ...(await measureFresh(import.meta.url, measureBake, variants)));
    report.rows.push({ scene, ...times });
    report.targets.push(...listTargets(scene, times));
    rebuilds[scene] = times["rebuild ms"];
  }
  const growth = rebuilds[VAST] / rebuilds.town;
  if (!quick) report.targets.push({ name: "A rebuild in 11 times the town", value: growth, atMost: 1.5, unit: "×" });
  return report;
}

export const suite: Suite = {
  name: "bake",
  about:
    "Elapsed time of the first bake in a process, beside recast-navigation's, and of rebuilding round a new crate.",
  run,
};
