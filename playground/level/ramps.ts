import { addSign, addSpawn, addTitle, type Builder, beginPart, box, type Span } from "./builder.ts";
import { PALETTE } from "./palette.ts";
import { addBox, addPrismAlongX, runOf } from "./shapes.ts";

export const RAMPS_TERRACE = box([5, 15], [0, 2.4], [-10, -6]);

const RAMP_WIDTH = 2.2;
const RAMPS = [
  { west: 5, degrees: 20, color: PALETTE.walk },
  { west: 7.6, degrees: 30, color: PALETTE.walk },
  { west: 10.2, degrees: 44, color: PALETTE.walk },
  { west: 12.8, degrees: 55, color: PALETTE.blocked },
];
const ROOF = { x: [15, 21] as Span, ridgeZ: -8, degrees: 52 };

/** Ramps on both sides of the slope limit, and a roof to slide off that the terrace leads onto. */
export function addRamps(builder: Builder): void {
  const { y: height, z: edge } = RAMPS_TERRACE.max;
  addSpawn(builder, "Ramps", [8.7, 0, 2]);
  addTitle(builder, "Ramps", [10, height + 1.6, edge - 2]);
  beginPart(builder, "ramps terrace", PALETTE.stone, { material: "stone" });
  addBox(builder, RAMPS_TERRACE);

  for (const { west, degrees, color } of RAMPS) {
    beginPart(builder, `${degrees}° ramp`, color, { material: "stone" });
    addPrismAlongX(
      builder,
      [west, west + RAMP_WIDTH],
      [
        [edge + runOf(height, degrees), 0],
        [edge, 0],
        [edge, height],
      ],
    );
    addSign(builder, `${degrees}°`, [west + RAMP_WIDTH / 2, height + 0.5, edge]);
  }

  const { x, ridgeZ, degrees } = ROOF;
  const run = runOf(height, degrees);
  beginPart(builder, "steep roof", PALETTE.roof, { material: "tile" });
  addPrismAlongX(builder, x, [
    [ridgeZ - run, 0],
    [ridgeZ + run, 0],
    [ridgeZ, height],
  ]);
  addSign(builder, `Steep roof, ${degrees}°`, [x[1] - 2, height + 0.7, ridgeZ]);
}
