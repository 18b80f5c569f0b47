import { addSign, addSpawn, addTitle, type Builder, beginPart, box, FACING, type Span } from "./builder.ts";
import { PALETTE } from "./palette.ts";
import { addBox } from "./shapes.ts";

const ROW: Span = [8, 11];
const EAST_END = -5;
const WIDTH = 2;
const SPACING = 2.8;
const LEDGES = [
  { height: 0.15, color: PALETTE.walk },
  { height: 0.33, color: PALETTE.walk },
  { height: 0.5, color: PALETTE.jump },
  { height: 1, color: PALETTE.jump },
  { height: 1.4, color: PALETTE.jump },
  { height: 2, color: PALETTE.blocked },
];

/** A row of ever taller blocks, with gaps to jump between them. */
export function addLedges(builder: Builder): void {
  const middle = (ROW[0] + ROW[1]) / 2;
  addSpawn(builder, "Ledges", [-10, 0.02, 4], FACING.south);
  addTitle(builder, "Ledges", [-12, 3.4, middle]);

  for (const [index, { height, color }] of LEDGES.entries()) {
    const east = EAST_END - index * SPACING;
    const label = `${Math.round(height * 100)} cm`;
    beginPart(builder, `${label} ledge`, color, { material: "stone" });
    addBox(builder, box([east - WIDTH, east], [0, height], ROW));
    addSign(builder, label, [east - WIDTH / 2, height + 0.5, middle]);
  }
}
