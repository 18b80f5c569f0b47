import type { Box } from "surefoot";
import { addSpawn, type Builder, beginPart, box, type Piece, type Span } from "./builder.ts";
import { PALETTE } from "./palette.ts";
import { addBox, addBoxes, addColumn } from "./shapes.ts";

/** The lawn is at y = 0 and reaches this far from the origin along x and z. */
export const ISLAND_REACH = 30;
export const ISLAND_DEPTH = 6;

const TURF_DEPTH = 0.4;
const PAVING: Span = [0, 0.02];
const HEDGE = { height: 0.9, width: 1 };

const TREES = [
  [-8, -17, 1.2],
  [-11, -22, 1.5],
  [-16, -18, 1],
  [-21, -23, 1.4],
  [-25, -16, 1.1],
  [-4, -25, 1.3],
  [7, -21, 1.4],
  [12, -24, 1.1],
  [18, -21, 1.5],
  [24, -24, 1.2],
  [26, -15, 1],
  [-26, -6, 1.3],
  [26, -4, 1.2],
  [-26.5, 12, 1],
  [26.5, 12, 1.3],
  [-27, 26, 1.2],
  [27, 27, 1],
];

/** The ground, its paths, the hedge around it and the trees. */
export function addGrounds(builder: Builder, pits: readonly Box[]): void {
  const across: Span = [-ISLAND_REACH, ISLAND_REACH];
  const inside: Span = [HEDGE.width - ISLAND_REACH, ISLAND_REACH - HEDGE.width];
  addSpawn(builder, "Start", [0, PAVING[1], 6]);

  beginPart(builder, "lawn", PALETTE.grass, { material: "grass" });
  addBox(builder, box(across, [-TURF_DEPTH, 0], across), pits);
  beginPart(builder, "earth", PALETTE.earth);
  addBox(builder, box(across, [-ISLAND_DEPTH, -TURF_DEPTH], across), pits);
  beginPart(builder, "hedge", PALETTE.hedge, { material: "grass" });
  addBox(builder, box(across, [0, HEDGE.height], across), [box(inside, [0, HEDGE.height], inside)]);

  beginPart(builder, "path", PALETTE.path, { material: "stone" });
  addBoxes(builder, [
    box([-3, 3], PAVING, [1, 7]),
    box([-1, 1], PAVING, [-7, 18]),
    box([-22, 22], PAVING, [3, 5]),
    box([-22, 22], PAVING, [13.4, 15]),
  ]);

  for (const [index, [x, z, size]] of TREES.entries()) {
    addTree(builder, { x, z, size, color: index % 4 === 2 ? PALETTE.birch : PALETTE.pine });
  }
}

export function addTree(
  builder: Piece,
  { x, z, size, color }: { x: number; z: number; size: number; color: number },
): void {
  beginPart(builder, "trunk", PALETTE.timber);
  addColumn(builder, { at: [x, 0, z], height: 2 * size, radius: 0.25 * size, sides: 6 });
  beginPart(builder, "crown", color);
  for (let tier = 0; tier < 3; tier++) {
    const radius = (1.7 - 0.4 * tier) * size;
    addColumn(builder, { at: [x, (2 + 1.1 * tier) * size, z], height: 2.1 * size, radius, topRadius: 0.03, sides: 7 });
  }
}
