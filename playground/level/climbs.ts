import { addSign, addSpawn, addTitle, type Builder, beginPart, box, FACING, type Span } from "./builder.ts";
import { PALETTE } from "./palette.ts";
import { addBox } from "./shapes.ts";

const ROW: Span = [21, 25];
const TOWER_HEIGHT = 5;
const MANTLES = [
  { x: [-14, -11] as Span, height: 1.8 },
  { x: [-17, -14] as Span, height: 2.6 },
];

/** A tower with a ladder, ledges to pull up on to, and a chimney to wall-jump up. */
export function addClimbs(builder: Builder): void {
  const [front] = ROW;
  addSpawn(builder, "Ladders", [-19, 0, 17.5], FACING.south);
  addTitle(builder, "Climbing", [-17, TOWER_HEIGHT + 1.8, 23]);

  beginPart(builder, "ladder tower", PALETTE.stone, { material: "stone" });
  addBox(builder, box([-21, -17], [0, TOWER_HEIGHT], ROW));
  builder.ladders.push(
    { name: "tall ladder", ...box([-19.4, -18.6], [0, TOWER_HEIGHT], [front - 0.2, front]) },
    { name: "short ladder", ...box([-17, -16.8], [MANTLES[1].height, TOWER_HEIGHT], [22.6, 23.4]) },
  );
  addSign(builder, "Ladder", [-19, TOWER_HEIGHT + 0.6, front]);

  for (const { x, height } of MANTLES) {
    beginPart(builder, `${height} m ledge`, PALETTE.jump, { material: "stone" });
    addBox(builder, box(x, [0, height], ROW));
    addSign(builder, `Mantle, ${height} m`, [(x[0] + x[1]) / 2, height + 0.5, front]);
  }

  beginPart(builder, "chimney wall", PALETTE.obstacle, { material: "stone" });
  addBox(builder, box([-24, -23.2], [0, TOWER_HEIGHT], ROW));
  addSign(builder, "Wall jump", [-22.1, 3.2, front - 0.4]);
}
