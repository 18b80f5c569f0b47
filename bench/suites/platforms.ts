import { addPlatform, type PlatformOptions } from "surefoot";
import { box, toMesh } from "../../testing/shapes.ts";
import { measureFresh } from "../fresh.ts";
import { populate, timeTicks } from "../populate.ts";
import type { Options, Report, Suite } from "../suite.ts";

const CHARACTERS = 1000;
const PLATFORMS = 1000;
const KINDS = ["none", "keyframes", "poseAt"] as const;
const MAX_GROWTH = 1.25;
const SLAB = toMesh(box([-1, -0.2, -1], [1, 0, 1]));

type Kind = (typeof KINDS)[number];

function describeLift(kind: Kind, index: number): PlatformOptions {
  const x = -50 - 5 * (index % 32);
  const z = 5 * Math.floor(index / 32);
  if (kind === "keyframes") {
    return { ...SLAB, loop: "pingPong", keyframes: [0, 3].map((y) => ({ time: y, position: { x, y, z } })) };
  }
  return {
    ...SLAB,
    poseAt(seconds, { position }): void {
      position.x = x;
      position.y = 3 - Math.abs((seconds % 6) - 3);
      position.z = z;
    },
  };
}

export function measurePlatforms({ kind, options }: { kind: Kind; options: Options }): number {
  const world = populate(CHARACTERS);
  for (let i = 0; kind !== "none" && i < PLATFORMS; i++) addPlatform(world, describeLift(kind, i));
  return timeTicks(world, CHARACTERS, options);
}

async function run(options: Options): Promise<Report> {
  const micros = await measureFresh(
    import.meta.url,
    measurePlatforms,
    KINDS.map((kind) => ({ kind, options })),
  );
  return {
    rows: KINDS.map((platforms, i) => ({ platforms, "µs a step": micros[i], "× none": micros[i] / micros[0] })),
    targets: [
      {
        name: "A step with 1,000 keyframed platforms far away",
        value: micros[1] / micros[0],
        atMost: MAX_GROWTH,
        unit: "× none",
      },
    ],
  };
}

export const suite: Suite = {
  name: "platforms",
  about: "CPU time for one of 1,000 walking characters and one tick, with 1,000 platforms that nobody is near.",
  run,
};
