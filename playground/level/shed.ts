import type { Vec3 } from "surefoot";
import { addSign, addSpawn, type Builder, beginPart, box, createPiece, FACING, type Piece } from "./builder.ts";
import { PALETTE } from "./palette.ts";
import { addBox, addPrismAlongX } from "./shapes.ts";

export const DOOR_TRIGGER = "shed door";
export const DOOR_SHUT: Readonly<Vec3> = { x: 22.9, y: 0, z: 4 };
export const DOOR_OPEN: Readonly<Vec3> = { ...DOOR_SHUT, z: DOOR_SHUT.z + 1.6 };

/** A shed, and the trigger at its doorway. The door is not in the level, because game code moves it. */
export function addShed(builder: Builder): void {
  addSpawn(builder, "Door", [17, 0.02, 4], FACING.east);
  addSign(builder, "Door and trigger", [22.4, 3, 4]);
  beginPart(builder, "shed", PALETTE.plaster, { material: "wood" });
  addBox(builder, box([23, 27], [0, 2.7], [1.5, 6.5]), [
    box([23.2, 26.8], [0, 2.7], [1.7, 6.3]),
    box([23, 23.2], [0, 2.3], [3.25, 4.75]),
  ]);
  beginPart(builder, "shed roof", PALETTE.roof, { material: "tile" });
  addPrismAlongX(
    builder,
    [22.7, 27.3],
    [
      [1.1, 2.7],
      [6.9, 2.7],
      [4, 4.2],
    ],
  );
  beginPart(builder, "doormat", PALETTE.jump, { material: "stone" });
  addBox(builder, box([20.8, 25.2], [0, 0.04], [3.25, 4.75]));
  builder.triggers.push({ name: DOOR_TRIGGER, ...box([20.8, 25.2], [0, 2.3], [3.25, 4.75]) });
}

export function createDoor(): Piece {
  const door = createPiece();
  beginPart(door, "door", PALETTE.shutter, { material: "wood" });
  addBox(door, box([-0.06, 0.06], [0.05, 2.4], [-0.85, 0.85]));
  return door;
}
