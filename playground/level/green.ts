import { addSign, addSpawn, type Builder, beginPart, box, FACING, type Span } from "./builder.ts";
import { PALETTE } from "./palette.ts";
import { addBoxes } from "./shapes.ts";

/** Where the cart is parked. Game code spawns it, as it is a character. */
export const CART_PARK = { position: { x: -18, y: 0.02, z: 14.2 }, yaw: FACING.east };

const BENCHES = [-12.5, -9.5];
const BENCH_Z = 17;
/** Metres: as high as the knees, and as wide as one sitter needs. */
const SEAT = { height: 0.42, width: 0.9 };

/** Two benches for two, which face the path, and the cart's place on it. */
export function addGreen(builder: Builder): void {
  const { x, y, z } = CART_PARK.position;
  addSpawn(builder, "Cart", [x - 1.5, y, z - 0.6], FACING.east);
  addSign(builder, "Cart for two: Y gets on", [x, 3.2, z]);
  addSpawn(builder, "Benches", [BENCHES[1] - SEAT.width / 2, 0, BENCH_Z - 0.9], FACING.south);
  addSign(builder, "Y sits, L dances", [(BENCHES[0] + BENCHES[1]) / 2, 2.4, BENCH_Z + 0.4]);
  for (const middle of BENCHES) addBench(builder, middle, BENCH_Z);
}

function addBench(builder: Builder, x: number, z: number): void {
  const across: Span = [x - SEAT.width, x + SEAT.width];
  const deep: Span = [z - 0.25, z + 0.25];
  beginPart(builder, "bench", PALETTE.planks, { material: "wood" });
  addBoxes(
    builder,
    [box(across, [0, SEAT.height], deep), box(across, [0, 0.95], [z + 0.25, z + 0.35])],
    [box([across[0] + 0.1, across[1] - 0.1], [0, SEAT.height - 0.08], [z - 1, z + 1])],
  );
  for (const end of across) {
    builder.seats.push({ name: "bench", ...box([x, end], [0, SEAT.height], deep), facing: { x: 0, y: 0, z: -1 } });
  }
}
