import { addSpawn, addTitle, type Builder, beginPart, box, FACING } from "./builder.ts";
import { PALETTE } from "./palette.ts";
import { addBox, addFlight } from "./shapes.ts";

export const POOL_PIT = box([10.5, 22.5], [-3.2, 0], [17.5, 26.5]);

const FLOOR = -3;
const SURFACE = -0.2;

/** A pool with steps to wade down, a ladder, banks to climb out on to and a diving board. */
export function addPool(builder: Builder): void {
  const basin = box([11, 22], [FLOOR, 1], [18, 26]);
  addSpawn(builder, "Pool", [16, 0.02, 14.5], FACING.south);
  addTitle(builder, "Pool", [16.5, 3, 24]);

  beginPart(builder, "pool lining", PALETTE.tile, { material: "tile" });
  addBox(builder, POOL_PIT, [basin]);
  addFlight(builder, { x: [11, 13.5], y: [FLOOR, 0], z: [24, 18], steps: 12 });
  beginPart(builder, "pool edge", PALETTE.plaster, { material: "stone" });
  addBox(builder, box([10.2, 22.8], [0, 0.08], [17.2, 26.8]), [basin]);
  beginPart(builder, "diving board", PALETTE.shutter, { material: "wood" });
  addBox(builder, box([19.5, 23.6], [0.08, 1], [21.5, 22.5]), [box([19.5, 22.2], [0, 0.88], [21.5, 22.5])]);

  builder.water.push({ name: "pool", ...box([11, 22], [FLOOR, SURFACE], [18, 26]) });
  builder.ladders.push({ name: "pool ladder", ...box([18.6, 19.4], [FLOOR, 0.08], [25.8, 26]) });
}
