import { createBuilder, type PlaygroundLevel } from "./builder.ts";
import { addCottage, COTTAGE_PIT } from "./cottage.ts";
import { addGrounds } from "./grounds.ts";
import { addLedges } from "./ledges.ts";
import { addObstacles } from "./obstacles.ts";
import { addRamps } from "./ramps.ts";
import { addStairs } from "./stairs.ts";

const AREAS = [addStairs, addRamps, addLedges, addObstacles, addCottage];

/** Boxes dug out of the ground. */
const PITS = [COTTAGE_PIT];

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
