import {
  addSign,
  addSpawn,
  addTitle,
  type Builder,
  beginPart,
  box,
  createPiece,
  FACING,
  type Piece,
  type Point,
} from "./builder.ts";
import { PALETTE } from "./palette.ts";
import { pathThrough, spinAbout } from "./paths.ts";
import { addBox, addBoxes, addColumn } from "./shapes.ts";

const TOWER_HEIGHT = 4;
const DECK = { reach: 1.2, depth: 0.2 };

/** A lift to one tower, a shuttle from there to another, a turntable and a crusher. */
export function addMachines(builder: Builder): void {
  addSpawn(builder, "Platforms", [-5.2, 0, 18], FACING.south);
  addTitle(builder, "Platforms", [0, TOWER_HEIGHT + 2.4, 25.5]);
  beginPart(builder, "towers", PALETTE.stone, { material: "stone" });
  addBox(builder, box([-6.7, -3.7], [0, TOWER_HEIGHT], [24, 27]));
  addBox(builder, box([3.7, 6.7], [0, TOWER_HEIGHT], [24, 27]));

  addFerry(builder, "lift", [-5.2, DECK.depth, 22.75], [-5.2, TOWER_HEIGHT, 22.75]);
  addSign(builder, "Lift", [-5.2, TOWER_HEIGHT + 0.8, 24]);
  addFerry(builder, "shuttle", [-2.45, TOWER_HEIGHT, 25.5], [2.45, TOWER_HEIGHT, 25.5]);
  addSign(builder, "Shuttle", [0, TOWER_HEIGHT + 0.8, 25.5]);
  addTurntable(builder, [5, 0, 19.5]);
  addCrusher(builder, 20);
}

/** A deck that goes to and fro, and waits at each end. */
function addFerry(builder: Builder, name: string, from: Point, to: Point): void {
  const keyframes = pathThrough([0, from], [1, from], [3.5, to], [4.5, to]);
  builder.platforms.push({ ...createDeck(), name, keyframes, loop: "pingPong" });
}

/** Its origin is the middle of its top. */
export function createDeck(): Piece {
  const deck = createPiece();
  const [outer, inner] = [DECK.reach, DECK.reach - 0.2].map((to) => box([-to, to], [-DECK.depth, 0], [-to, to]));
  beginPart(deck, "rim", PALETTE.steel, { material: "metal" });
  addBox(deck, outer, [inner]);
  beginPart(deck, "deck", PALETTE.machine, { material: "metal" });
  addBox(deck, inner);
  return deck;
}

function addTurntable(builder: Builder, at: Point): void {
  const table = createPiece();
  beginPart(table, "table", PALETTE.machine, { material: "metal" });
  addColumn(table, { at: [0, 0, 0], height: 0.2, radius: 2.6, sides: 24 });
  beginPart(table, "sweeper", PALETTE.steel, { material: "metal" });
  addColumn(table, { at: [0, 0.2, 0], height: 1.1, radius: 0.3, sides: 12 });
  addBox(table, box([0, 3.3], [0.7, 0.95], [-0.12, 0.12]));
  builder.platforms.push({ ...table, name: "turntable", keyframes: spinAbout("y", at, 9) });
  addSign(builder, "Turntable", [at[0], 2.1, at[2]]);
}

function addCrusher(builder: Builder, z: number): void {
  beginPart(builder, "crusher frame", PALETTE.steel, { material: "metal" });
  addBoxes(builder, [box([-1.5, 1.5], [0, 3.7], [z - 0.3, z + 0.3])], [box([-1.15, 1.15], [0, 3.3], [z - 1, z + 1])]);
  addSign(builder, "Crusher", [0, 4.1, z]);

  const block = createPiece();
  beginPart(block, "block", PALETTE.blocked, { material: "metal" });
  addBox(block, box([-1.1, 1.1], [0, 0.8], [-1, 1]));
  const raised: Point = [0, 2.45, z];
  const lowered: Point = [0, 0.05, z];
  const keyframes = pathThrough([0, raised], [2, raised], [2.5, lowered], [3, lowered], [4.5, raised]);
  builder.platforms.push({ ...block, name: "crusher", keyframes });
}
