import { cos, type PlatformKeyframe, sin } from "surefoot";
import { addSign, addSpawn, type Builder, beginPart, box, createPiece, type Piece } from "./builder.ts";
import { PALETTE } from "./palette.ts";
import { spinAbout } from "./paths.ts";
import { addBox, addBoxes, addPrismAlongZ } from "./shapes.ts";

const HUB = { x: 20, y: 3.6, z: -3 };
const RADIUS = 3;
const SECONDS_A_TURN = 24;
const SEAT_COLORS = [PALETTE.blocked, PALETTE.jump, PALETTE.walk, PALETTE.stairs];
const SEAT_NAME = "seat";
/** Metres from the wheel's rim down to a seat's floor. */
const SEAT_DROP = 0.45;
const SIDES = 24;

/** A big wheel, whose seats stay level. */
export function addWheel(builder: Builder): void {
  const { x, y, z } = HUB;
  addSpawn(builder, "Seats", [x, 0.02, 3.5]);
  addSign(builder, "Y takes a seat as it passes", [x, y + RADIUS + 1.4, z]);
  beginPart(builder, "wheel stand", PALETTE.steel, { material: "metal" });
  addPrismAlongZ(
    builder,
    [z - 0.6, z - 0.15],
    [
      [x - 0.9, 0],
      [x + 0.9, 0],
      [x + 0.2, y + 0.3],
      [x - 0.2, y + 0.3],
    ],
  );
  builder.platforms.push({ ...createWheel(), name: "wheel", keyframes: spinAbout("z", [x, y, z], SECONDS_A_TURN) });

  for (const [index, color] of SEAT_COLORS.entries()) {
    const seat = createPiece();
    beginPart(seat, SEAT_NAME, color, { material: "wood" });
    const chair = box([-0.7, 0.7], [0, 0.42], [-0.55, -0.05]);
    addBoxes(seat, [box([-0.7, 0.7], [-0.1, 0], [-0.7, 0.7]), box([-0.7, 0.7], [0, 0.9], [-0.7, -0.55]), chair]);
    builder.seats.push({ ...chair, name: SEAT_NAME, platform: builder.platforms.length });
    builder.platforms.push({ ...seat, name: SEAT_NAME, keyframes: circleFrom(index / SEAT_COLORS.length) });
  }
}

function createWheel(): Piece {
  const wheel = createPiece();
  const corner = (side: number, reach: number): [number, number] => {
    const angle = (2 * Math.PI * side) / SIDES;
    return [reach * cos(angle), reach * sin(angle)];
  };
  beginPart(wheel, "wheel", PALETTE.plaster, { material: "metal" });
  for (let side = 0; side < SIDES; side++) {
    const [inner, outer] = [RADIUS - 0.12, RADIUS + 0.12];
    addPrismAlongZ(
      wheel,
      [-0.1, 0.1],
      [corner(side, inner), corner(side, outer), corner(side + 1, outer), corner(side + 1, inner)],
    );
  }
  addBox(wheel, box([-RADIUS, RADIUS], [-0.08, 0.08], [-0.06, 0.06]));
  addBox(wheel, box([-0.08, 0.08], [-RADIUS, RADIUS], [-0.06, 0.06]));
  return wheel;
}

function circleFrom(firstShare: number): PlatformKeyframe[] {
  return Array.from({ length: SIDES + 1 }, (_, side) => {
    const angle = 2 * Math.PI * (firstShare + (side % SIDES) / SIDES);
    const position = { x: HUB.x + RADIUS * cos(angle), y: HUB.y - SEAT_DROP + RADIUS * sin(angle), z: HUB.z + 0.82 };
    return { time: (SECONDS_A_TURN * side) / SIDES, position };
  });
}
