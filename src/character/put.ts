import { wrapAngle } from "../base/trig.ts";
import { type Vec3, vec3 } from "../base/vector.ts";
import type { Character } from "./character.ts";
import { anchorHere } from "./phases/rescue.ts";
import { placeCharacter } from "./place.ts";
import type { Stage } from "./stage.ts";

/** As `placeCharacter`, out of any seat, and with the up that it would turn to there. */
export function putCharacter(
  stage: Stage,
  character: Character,
  { x, y, z }: Readonly<Vec3>,
  { yaw, cell }: { yaw?: number; cell?: string | null },
): void {
  const { state } = character;
  const isNew = state.hold === "unplaced" || state.hold === "attached";
  if (isNew) state.hold = "free";
  // The step's copies stay fast while they meet only vectors of our own making.
  const position = vec3(x, y, z);
  stage.conditions?.takeUp(stage, character, position);
  if (yaw !== undefined) state.yaw = wrapAngle(yaw);
  placeCharacter(stage, character, position, cell);
  if (isNew || state.support === "ground") anchorHere(stage, character);
}
