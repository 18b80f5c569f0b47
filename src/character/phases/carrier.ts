// A body that holds on to a moving mesh, by a ladder or a ledge, is carried as if it stood on it. Its velocity leaves out
// the mesh's, which is kept in `groundVelocity`.
import { addVec3, subtractVec3, zeroVec3 } from "../../base/vector.ts";
import type { Character, CharacterState } from "../character.ts";
import type { Stage } from "../stage.ts";

/** Whether `velocity` leaves out `groundVelocity`. */
export function isCarried({ support, carrier }: CharacterState): boolean {
  return support === "ground" || carrier !== 0;
}

/** Gives a body that lets go the velocity of what it held. */
export function leaveCarrier(state: CharacterState): void {
  if (state.carrier !== 0 && state.support !== "ground") addVec3(state.velocity, state.velocity, state.groundVelocity);
  state.carrier = 0;
}

export function updateCarrierVelocity(stage: Stage, { state }: Character): void {
  const mesh = stage.meshes.get(state.carrier);
  if (!mesh) return;
  zeroVec3(state.groundVelocity);
  stage.riding?.addVelocity(state.groundVelocity, stage, mesh, state.position);
}

/** Makes the velocity, which is through the world, relative to `state.carrier`. */
export function joinCarrier(stage: Stage, character: Character): void {
  const { state } = character;
  if (state.support === "ground") return;
  updateCarrierVelocity(stage, character);
  subtractVec3(state.velocity, state.velocity, state.groundVelocity);
}
