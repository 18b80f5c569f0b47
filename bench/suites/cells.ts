import {
  addCells,
  addMesh,
  configureProbes,
  createWorld,
  readProbes,
  spawnCharacter,
  stepWorld,
  type World,
} from "surefoot";
import { createRandom } from "../../testing/random.ts";
import { type Building, ROOM_SIZE, roomGrid, village } from "../../testing/rooms.ts";
import { toMesh } from "../../testing/shapes.ts";
import { measureFresh } from "../fresh.ts";
import { measureCpu, median } from "../meters.ts";
import type { Options, Report, Suite } from "../suite.ts";

const SIDE = 32;
const WALKERS = 100;
const TICKS_A_ROUND = 60;
const ROUNDS = { quick: 30, full: 150 };
const MAX_CELLS_PERCENT = 15;
/** The least that this method can tell from nothing. */
const MAX_PROBES_OFF_PERCENT = 2;
const ALL_PROBES = { contact: true, transit: true, sweep: true };

const SCENES = {
  rooms: { build: roomGrid, pitch: ROOM_SIZE, offset: ROOM_SIZE / 2 },
  village: { build: village, pitch: 2 * ROOM_SIZE, offset: 1.5 * ROOM_SIZE },
};

const VARIANTS: Record<string, (world: World, building: Building) => unknown> = {
  plain: () => {},
  cells: addCells,
  "probes off": (world) => {
    configureProbes(world, ALL_PROBES);
    configureProbes(world, { contact: false, transit: false, sweep: false });
  },
  "probes on": (world) => configureProbes(world, ALL_PROBES),
};

interface Job {
  scene: keyof typeof SCENES;
  variant: string;
  options: Options;
}

/** Returns what runs one round and gives its CPU time. Every variant walks the same routes. */
function prepare({ scene, variant, options }: Job): () => number {
  const { build, pitch, offset } = SCENES[scene];
  const building = build(SIDE);
  const world = createWorld();
  addMesh(world, toMesh(...building.shapes));
  VARIANTS[variant](world, building);
  const random = createRandom(options.seed);
  const pick = (): number => Math.floor(random(0, SIDE)) * pitch + offset;
  for (let i = 0; i < WALKERS; i++) {
    spawnCharacter(world, { position: { x: pick(), y: 0, z: pick() }, blocksCharacters: false });
  }
  return () => {
    for (const { input, state } of world.characters) {
      const [x, z] = [pick() - state.position.x, pick() - state.position.z];
      Object.assign(input.move, { x, z });
      input.jump = random() < 0.2;
    }
    return measureCpu(() => {
      for (let tick = 0; tick < TICKS_A_ROUND; tick++) stepWorld(world);
      readProbes(world);
    });
  };
}

/** A variant and a plain world take turns, so that whatever else the machine does falls on both. */
export function measureExtra(job: Job): { micros: number; percent: number } {
  // Built in this order because a world's place in memory is worth a few per cent.
  const [a, b, c, d] = ["plain", job.variant, job.variant, "plain"].map((variant) => prepare({ ...job, variant }));
  const count = ROUNDS[job.options.quick ? "quick" : "full"];
  const rounds = Array.from({ length: 2 * count }, () => {
    const times = [a(), b(), c(), d()];
    return [times[0] + times[3], times[1] + times[2]];
  }).slice(count);
  return {
    micros: median(rounds.map(([, own]) => own)) / (2 * WALKERS * TICKS_A_ROUND),
    percent: 100 * (median(rounds.map(([base, own]) => own / base)) - 1),
  };
}

async function run(options: Options): Promise<Report> {
  const jobs: Job[] = [
    { scene: "rooms", variant: "cells", options },
    { scene: "village", variant: "cells", options },
    { scene: "rooms", variant: "probes off", options },
    { scene: "rooms", variant: "probes on", options },
  ];
  const results = await measureFresh(import.meta.url, measureExtra, jobs);
  const [rooms, huts, off] = results.map(({ percent }) => percent);
  const unit = "% of a step";
  return {
    rows: jobs.map(({ scene, variant }, i) => ({
      scene,
      variant,
      "µs a step": results[i].micros,
      "% added": results[i].percent,
    })),
    targets: [
      { name: "1,024 cells", value: Math.max(rooms, huts), atMost: MAX_CELLS_PERCENT, unit },
      { name: "Probes that are off", value: off, atMost: MAX_PROBES_OFF_PERCENT, unit },
    ],
  };
}

export const suite: Suite = {
  name: "cells",
  about: "What 1,024 cells, as one building or as huts that all open outdoors, and what probes add to a step.",
  run,
};
