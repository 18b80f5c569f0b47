// A character that stands on another's head goes where that head goes. The one below is stepped first.

import { addScaled, addVec3, subtractVec3, type Vec3, vec3 } from "../../base/vector.ts";
import type { Character } from "../character.ts";
import { toOwnFrame } from "../frame.ts";
import { isGrounded } from "../solver/body.ts";
import { copyGround, createGround } from "../solver/resolve.ts";
import { sweep } from "../solver/sweep.ts";
import { findCharacter, type Stage } from "../stage.ts";
import type { Extent } from "./pair.ts";

const shift = vec3();
const crown = vec3();
const head = createGround();

/** The middle of the top of a capsule, in the frame of the one who stands on it. */
function locateCrown({ position, up, height }: Extent, below: Character, rider: Character): Vec3 {
  return toOwnFrame(crown, addScaled(crown, position, up, height - below.settings.radius), rider);
}

/** Takes the body to its place on the head that it stands on, as far as the level lets it. */
export function followHead(stage: Stage, character: Character): void {
  const { solver } = stage;
  const { body, resolve } = solver;
  const { state } = character;
  const below = findCharacter(stage, state.groundCharacter);
  if (!stage.grid.isActive || !below?.settings.blocksCharacters) return;
  const { x, y, z } = subtractVec3(shift, state.position, locateCrown(below.presence, below, character));
  const apart = body.radius + below.settings.radius;
  const rise = Math.sqrt(apart * apart - x * x - z * z);
  // Either may have been put elsewhere since the last tick.
  if (below.state.teleports !== below.presence.teleports || !(Math.abs(y + body.radius - rise) < apart)) return;
  shift.y = rise;
  subtractVec3(shift, addVec3(shift, shift, locateCrown(below.state, below, character)), body.centre);
  copyGround(head, resolve.ground);
  resolve.ground.hasPlane = false;
  sweep(solver, shift);
  if (!isGrounded(solver)) copyGround(resolve.ground, head);
}
