import {
  addMesh,
  addMovingMesh,
  addPlatform,
  addTrigger,
  createShape,
  createWorld,
  spawnCharacter,
  spawnCrate,
  stepWorld,
  type Vec3,
  type World,
} from "surefoot";
import { startRecording } from "surefoot/replay";
import { floor, toMesh } from "../../testing/shapes.ts";
import { measureFresh } from "../fresh.ts";
import { measureInTurns } from "../meters.ts";
import type { Options, Report, Suite } from "../suite.ts";

const IDLERS = 500;
const WALKERS = 16;
const MAX_RATIO = 3;
const shape = createShape({ box: { x: 1, y: 2, z: 0.1 } });

const KINDS = {
  "shut doors": (world, position) => addMovingMesh(world, { shape, position }),
  crates: (world, position) => spawnCrate(world, { position, size: { x: 1, y: 1, z: 1 } }),
  triggers: (world, position) => addTrigger(world, { position, radius: 1 }),
  "platforms at rest": (world, position) => {
    const keyframes = [
      { time: 0, position: { ...position, y: 3 } },
      { time: 1, position },
    ];
    return addPlatform(world, { shape, keyframes, loop: false });
  },
  "sleeping characters": (world, position) => spawnCharacter(world, { position }),
} satisfies Record<string, (world: World, position: Vec3) => unknown>;

interface Job {
  kind: keyof typeof KINDS;
  options: Options;
}

function createTick(kind: Job["kind"], idlers: number, isRecorded: boolean): () => void {
  const world = createWorld();
  addMesh(world, toMesh(floor({ x: [-2000, 100], z: [-10, 100] })));
  for (let i = 0; i < idlers; i++) KINDS[kind](world, { x: 5 + 3 * (i % 25), y: 0, z: 3 * Math.floor(i / 25) });
  for (let i = 0; i < WALKERS; i++) spawnCharacter(world, { position: { x: -5, y: 0, z: 2 * i } }).input.move.x = -0.01;
  if (isRecorded) startRecording(world);
  for (let tick = 0; tick < 2 * world.tickRate; tick++) stepWorld(world);
  return () => stepWorld(world);
}

export function measureIdlers({ kind, options }: Job): number[] {
  const ticks = [createTick(kind, 0, true), createTick(kind, IDLERS, true), createTick(kind, IDLERS, false)];
  return measureInTurns(ticks, options);
}

async function run(options: Options): Promise<Report> {
  const jobs = (Object.keys(KINDS) as Job["kind"][]).map((kind) => ({ kind, options }));
  const results = await measureFresh(import.meta.url, measureIdlers, jobs);
  return {
    rows: results.map(([none, many, unrecorded], i) => ({
      idle: jobs[i].kind,
      "µs with none": none,
      [`µs with ${IDLERS}`]: many,
      "µs with those, not recorded": unrecorded,
    })),
    targets: results.map(([none, many], i) => ({
      name: `A recorded tick with ${IDLERS} ${jobs[i].kind}`,
      value: many / none,
      atMost: MAX_RATIO,
      unit: "× one with none",
    })),
  };
}

export const suite: Suite = {
  name: "record-idle",
  about: `What ${IDLERS} things that do nothing add to a recorded tick of ${WALKERS} walkers.`,
  run,
};
