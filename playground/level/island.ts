import { createBuilder, type PlaygroundLevel } from "./builder.ts";
import { addClimbs } from "./climbs.ts";
import { addCottage, COTTAGE_PIT } from "./cottage.ts";
import { addGreen } from "./green.ts";
import { addGrounds } from "./grounds.ts";
import { addLedges } from "./ledges.ts";
import { addMachines } from "./machines.ts";
import { addObstacles } from "./obstacles.ts";
import { addPool, POOL_PIT } from "./pool.ts";
import { addRamps } from "./ramps.ts";
import { addShed } from "./shed.ts";
import { addStairs } from "./stairs.ts";
import { addSurfaces } from "./surfaces.ts";
import { addWheel } from "./wheel.ts";
import { addYard } from "./yard.ts";

const AREAS = [
  addStairs,
  addRamps,
  addLedges,
  addObstacles,
  addCottage,
  addMachines,
  addWheel,
  addShed,
  addSurfaces,
  addClimbs,
  addPool,
  addYard,
  addGreen,
];

/** Boxes dug out of the ground. */
const PITS = [COTTAGE_PIT, POOL_PIT];

/** Makes the built-in level, ready for `addLevel`. */
export function buildIsland(): PlaygroundLevel {
  const builder = createBuilder();
  addGrounds(builder, PITS);
  for (const addArea of AREAS) addArea(builder);
  return {
    ...builder,
    name: "Island",
    positions: new Float32Array(builder.positions),
    indices: new Uint32Array(builder.indices),
  };
}
