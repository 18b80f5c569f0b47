// Where a view's hands are drawn.
import { Vector3 } from "three";
import { show } from "../../../base/check.ts";
import { toWorld } from "../../../base/pose.ts";
import { addScaled, vec3 } from "../../../base/vector.ts";
import { PALM } from "../../../pose/holds/grip.ts";
import { locateJoint, placeJoints, vectorToModel } from "../../../pose/skeleton.ts";
import { normalize } from "../../../pose/turns.ts";
import { checkHandle } from "../../../world/handles.ts";
import type { CharacterView } from "./view.ts";

const palm = vec3();
const fingers = vec3();

/**
 * Where a palm was drawn at the last update, in world space. A rope is held in the right. A model with no arms gives the
 * middle of the character's body.
 */
export function getHandPosition(view: CharacterView, side: "left" | "right", out: Vector3 = new Vector3()): Vector3 {
  checkHandle("getHandPosition", view, "animator", "a view, as from createCharacterView");
  if (side !== "left" && side !== "right") {
    throw new RangeError(`getHandPosition: side must be "left" or "right", got ${show(side)}.`);
  }
  const { figure, posture, frame } = view.animator;
  const arm = figure.arms[side === "left" ? 0 : 1];
  palm.x = palm.z = 0;
  palm.y = view.character.state.height / 2;
  if (arm) {
    placeJoints(posture, figure.limbJoints);
    normalize(vectorToModel(fingers, posture, arm.end, arm.pointing));
    addScaled(palm, locateJoint(palm, posture, arm.end), fingers, PALM * arm.length);
  }
  return out.copy(toWorld(palm, palm, frame.body));
}
