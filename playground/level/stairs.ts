import { addSign, addSpawn, addTitle, type Builder, beginPart, box } from "./builder.ts";
import { PALETTE } from "./palette.ts";
import { addBox, addFlight } from "./shapes.ts";

export const STAIRS_TERRACE = box([-14, -5], [0, 2.4], [-10, -6]);

const FLIGHT_WIDTH = 2.6;
const FLIGHTS = [
  { west: -7.6, steps: 16, tread: 0.3, color: PALETTE.stairs },
  { west: -10.8, steps: 8, tread: 0.5, color: PALETTE.walk },
  { west: -14, steps: 4, tread: 1, color: PALETTE.jump },
];

/** Three flights to one terrace: easy, tall, and too tall to walk. */
export function addStairs(builder: Builder): void {
  const { y: height, z: edge } = STAIRS_TERRACE.max;
  addSpawn(builder, "Stairs", [-6.3, 0, 1.5]);
  addTitle(builder, "Stairs", [-9.5, height + 1.6, edge - 2]);
  beginPart(builder, "stairs terrace", PALETTE.stone, { material: "stone" });
  addBox(builder, STAIRS_TERRACE);

  for (const { west, steps, tread, color } of FLIGHTS) {
    const rise = `${Math.round((100 * height) / steps)} cm`;
    beginPart(builder, `${rise} stairs`, color, { material: "stone" });
    addFlight(builder, { x: [west, west + FLIGHT_WIDTH], y: [0, height], z: [edge + steps * tread, edge], steps });
    addSign(builder, rise, [west + FLIGHT_WIDTH / 2, height + 0.5, edge]);
  }
}
