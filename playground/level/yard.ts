import type { CrateOptions, Vec3 } from "surefoot";
import { addSign, addSpawn, addTitle, type Builder, beginPart, box, FACING } from "./builder.ts";
import { PALETTE } from "./palette.ts";
import { addBox } from "./shapes.ts";

export const PLATE_TRIGGER = "pressure plate";
const LOOKOUT_HEIGHT = 4;
/** The middle of the top of the lift's deck, at each end of its way. */
export const LIFT_DOWN: Readonly<Vec3> = { x: 21.75, y: 0.2, z: -13.5 };
export const LIFT_UP: Readonly<Vec3> = { ...LIFT_DOWN, y: LOOKOUT_HEIGHT };
/** A little over a crate, so that one slides from the dock on to another. */
const DOCK_HEIGHT = 1.02;

export const CRATES: readonly CrateOptions[] = [
  { key: "crate to push", position: { x: 15, y: 0, z: -13.5 } },
  { key: "crate on the dock", position: { x: 11.5, y: DOCK_HEIGHT, z: -17.5 } },
  { key: "crate by the dock", position: { x: 13.05, y: 0, z: -17.5 } },
  { key: "crate to pull", position: { x: 17, y: 0, z: -18 } },
];

/** What the crates are pushed round, and a plate that starts a lift. Game code adds the crates and the lift. */
export function addYard(builder: Builder): void {
  addSpawn(builder, "Crates", [12, 0, -13.5], FACING.east);
  addTitle(builder, "Crates", [16, 4.4, -16.5]);

  beginPart(builder, "dock", PALETTE.jump, { material: "wood" });
  addBox(builder, box([9, 12.5], [0, DOCK_HEIGHT], [-18.5, -16.5]));
  addSign(builder, "Push to stack", [12.3, 2.7, -17.5]);

  beginPart(builder, "nook", PALETTE.stone, { material: "stone" });
  addBox(builder, box([16.1, 17.9], [0, 1.5], [-18.9, -17.4]), [box([16.4, 17.6], [0, 1.5], [-18.6, -17.4])]);
  addSign(builder, "Hold J to pull", [17, 2.1, -18]);

  beginPart(builder, "plate", PALETTE.spring, { material: "metal" });
  addBox(builder, box([17.8, 19.2], [0, 0.04], [-14.2, -12.8]));
  builder.triggers.push({ name: PLATE_TRIGGER, ...box([18, 19], [0, 0.2], [-14, -13]) });
  addSign(builder, "Weight here runs the lift", [18.5, 2, -13.5]);

  beginPart(builder, "lookout", PALETTE.stone, { material: "stone" });
  addBox(builder, box([23, 26], [0, LOOKOUT_HEIGHT], [-14, -11]));
}
