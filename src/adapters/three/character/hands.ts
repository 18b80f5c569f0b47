// Where a view's hands are drawn.
import { Vector3 } from "three";
import { locatePalm } from "../../../pose/view.ts";
import type { CharacterView } from "./view.ts";

/**
 * Where a palm was drawn at the last update, in world space. A rope is held in the right. A model with no arms gives the
 * middle of the character's body.
 */
export function getHandPosition(view: CharacterView, side: "left" | "right", out: Vector3 = new Vector3()): Vector3 {
  return out.copy(locatePalm(view, side));
}
