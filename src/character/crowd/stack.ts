// A character that stands on another's head goes where that head goes. The one below is stepped first.
import { vec3 } from "../../base/vector.ts";
import type { Character } from "../character.ts";
import { isGrounded } from "../solver/body.ts";
import { copyGround, createGround } from "../solver/resolve.ts";
import { sweep } from "../solver/sweep.ts";
import { findCharacter, type Stage } from "../stage.ts";

const shift = vec3();
const head = createGround();

/** Takes the body to its place on the head that it stands on, as far as the level lets it. */
export function followHead(stage: Stage, { presence, state }: Character): void {
  const { solver } = stage;
  const { body, resolve } = solver;
  const below = findCharacter(stage, state.groundCharacter);
  if (!stage.grid.isActive || !below?.settings.blocksCharacters) return;
  const { position, height, teleports } = below.state;
  const { radius } = below.settings;
  const x = presence.position.x - below.presence.position.x;
  const z = presence.position.z - below.presence.position.z;
  const apart = body.radius + radius;
  const rise = Math.sqrt(apart * apart - x * x - z * z);
  // Either may have been put elsewhere since the last tick.
  const gap = presence.position.y + body.radius - rise - (below.presence.position.y + below.presence.height - radius);
  if (teleports !== below.presence.teleports || !(Math.abs(gap) < apart)) return;
  shift.x = position.x + x - body.centre.x;
  shift.y = position.y + height - radius + rise - body.centre.y;
  shift.z = position.z + z - body.centre.z;
  copyGround(head, resolve.ground);
  resolve.ground.hasPlane = false;
  sweep(solver, shift);
  if (!isGrounded(solver)) copyGround(resolve.ground, head);
}

/** Orders those who stand on others so that each comes after the one under it. */
export function compareHeights(a: Character, b: Character): number {
  return a.state.position.y - b.state.position.y || a.id - b.id;
}
