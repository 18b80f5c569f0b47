import type { Vec3, World } from "surefoot";
import { createRandom } from "../../testing/random.ts";
import { createEveryKind, pickPoint, pickTurn } from "../../testing/shape-kinds.ts";
import { measureFresh } from "../fresh.ts";
import { measureAllocation, measureCpu, median } from "../meters.ts";
import type { Options, Report, Suite } from "../suite.ts";

const CHARACTERS = 40;
const PLACES = 200;
const WARM_UP_ROUNDS = 100;
const ROUNDS = 21;

type Query = (world: World, start: Vec3, direction: Vec3, options: object, out: object) => unknown;

export async function measureQueries({ seed }: Options): Promise<Report["rows"]> {
  const surefoot = await import("surefoot");
  const random = createRandom(seed);
  const world = createEveryKind(random);
  // Unoptimised code boxes its numbers, so even starting inside a character must be common.
  for (let i = 0; i < CHARACTERS; i++) surefoot.spawnCharacter(world, { position: pickPoint(random, 6) });
  const places = Array.from({ length: PLACES }, () => ({
    start: pickPoint(random, 6),
    direction: pickPoint(random, 1),
  }));
  const options = { characters: true, maxDistance: 7.5, radius: 0.3, height: 1.5, rotation: pickTurn(random) };
  const queries = Object.entries(surefoot).filter(([name]) => /^(cast[A-Z]|overlap[A-Z]|findFloor)/.test(name));
  const rounds = queries.map(([name, query]) => {
    const out = name.endsWith("All") ? [] : {};
    const ask: Query = name.startsWith("cast")
      ? (query as Query)
      : (_, start) => (query as (...args: unknown[]) => unknown)(world, start, options, out);
    return (): void => {
      for (let i = 0; i < PLACES; i++) ask(world, places[i].start, places[i].direction, options, out);
    };
  });
  for (let i = 0; i < WARM_UP_ROUNDS; i++) for (const round of rounds) round();
  return rounds.map((round, i) => ({
    query: queries[i][0],
    µs: median(Array.from({ length: ROUNDS }, () => measureCpu(round))) / PLACES,
    bytes: median(Array.from({ length: ROUNDS }, () => measureAllocation(round) ?? Infinity)) / PLACES,
  }));
}

async function run(options: Options): Promise<Report> {
  const [rows] = await measureFresh(import.meta.url, measureQueries, [options]);
  const worst = Math.round(Math.max(...rows.map(({ bytes }) => Number(bytes))));
  return { rows, targets: [{ name: "Allocation in a query with out", value: worst, atMost: 0, unit: "bytes" }] };
}

export const suite: Suite = {
  name: "queries",
  about: "CPU time and heap bytes of each query that is given `out`, among characters and shapes of every kind.",
  run,
};
