import { addSign, addSpawn, addTitle, type Builder, beginPart, box, FACING, type Span } from "./builder.ts";
import { PALETTE } from "./palette.ts";
import { addBox, addColumn, addPrismAlongZ } from "./shapes.ts";

const ROW: Span = [8, 12];
const POSTS = [
  [18.5, 8.5, 0.3],
  [20, 9.5, 0.8],
  [18.8, 11, 1.3],
  [20.8, 11.8, 1.8],
];

/** The awkward things: a ceiling to bump, a gap to squeeze through, a steep V, a crawlspace, and posts to hop along. */
export function addObstacles(builder: Builder): void {
  addSpawn(builder, "Obstacles", [11, 0.02, 4], FACING.south);
  addTitle(builder, "Obstacles", [13, 4, 10]);
  beginPart(builder, "obstacles", PALETTE.obstacle, { material: "stone" });

  addBox(builder, box([5.5, 8.5], [0, 2.3], ROW), [box([5.8, 8.2], [0, 2], ROW)]);
  addSign(builder, "Low ceiling", [7, 2.8, ROW[0]]);

  addBox(builder, box([9.6, 12], [0, 2], ROW), [box([10.4, 11.2], [0, 2], ROW)]);
  addSign(builder, "80 cm gap", [10.8, 2.5, ROW[0]]);

  addPrismAlongZ(builder, ROW, [
    [13.4, 0],
    [14.8, 0],
    [13.4, 2],
  ]);
  addPrismAlongZ(builder, ROW, [
    [14.8, 0],
    [16.2, 0],
    [16.2, 2],
  ]);
  addSign(builder, "Steep V", [14.8, 2.5, ROW[0]]);

  addBox(builder, box([22, 24.4], [0, 1.55], ROW), [box([22.3, 24.1], [0, 1.25], ROW)]);
  addSign(builder, "Crawlspace", [23.2, 2.1, ROW[0]]);

  beginPart(builder, "posts", PALETTE.planks, { material: "wood" });
  for (const [x, z, height] of POSTS) addColumn(builder, { at: [x, 0, z], height, radius: 0.5, sides: 12 });
  addSign(builder, "Posts", [19.5, 2.5, 9]);
}
