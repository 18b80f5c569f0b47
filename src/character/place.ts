import { copyVec3, type Vec3, vec3, zeroVec3 } from "../math/vector.ts";
import { type Character, forgetCache } from "./character.ts";
import { cutView } from "./draw.ts";
import { openStep } from "./features/feature.ts";
import { commit } from "./phases/commit.ts";
import { body, loadBody, MOVED, resolve, storeBody } from "./solver/body.ts";
import { escapeOverlap, isOverlapping } from "./solver/escape.ts";
import { aimForLanding, takeFooting } from "./solver/footing.ts";
import { extendPath } from "./solver/resolve.ts";
import { slide } from "./solver/slide.ts";
import { stand } from "./solver/stand.ts";
import type { Stage } from "./stage.ts";

/** Metres. A body put this near above the ground is put on it. */
const PLACEMENT_GAP = 0.02;
const down = vec3();
const placed = vec3();
const below = vec3();

/** Finds what the body rests on within `gap` metres below it, and lowers it there. */
export function settle(gap: number): void {
  const { centre } = body;
  copyVec3(placed, centre);
  copyVec3(below, centre).y -= gap;
  down.y = -gap;
  resolve.ground.hasPlane = false;
  aimForLanding(placed, below);
  if (stand(placed, down) === MOVED && centre.y <= placed.y + gap) {
    takeFooting();
    return;
  }
  copyVec3(centre, placed);
  slide(down, true);
  if (!resolve.ground.hasPlane || resolve.ground.normal.y < body.walkableY) copyVec3(centre, placed);
}

/** Puts a character somewhere, free of overlap, through the same commit as any move. */
export function placeCharacter(stage: Stage, character: Character, position: Readonly<Vec3>): void {
  const { state } = character;
  openStep(stage, character);
  copyVec3(state.position, position);
  zeroVec3(state.groundVelocity);
  loadBody(stage, character);
  copyVec3(resolve.wanted, position);
  const isBuried = isOverlapping();
  if (isBuried) escapeOverlap();
  settle(isBuried ? body.radius / 2 : PLACEMENT_GAP);
  storeBody(character);
  resolve.isPlacement = true;
  resolve.hasStood = false;
  resolve.pathEnd = 0;
  extendPath(resolve, body.centre);

  copyVec3(below, state.velocity);
  commit(stage, character, resolve);
  // It did not fall there, so a moving floor has no speed to take from it.
  if (state.support !== "ground" || below.y > 0) state.velocity.y = below.y;
  state.velocity.x = below.x;
  state.velocity.z = below.z;
  state.coyoteTime = 0;
  state.isJumping = false;
  state.isSteering = false;
  state.hasFallenOut = false;
  state.crushedBy = 0;
  state.pressedBy = 0;
  state.teleports++;
  forgetCache(character);
  cutView(character);

  character.rig?.finish();
  stage.probe?.(character, resolve, "finished");
}
