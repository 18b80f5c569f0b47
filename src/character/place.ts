import { copyVec3, type Vec3, vec3, zeroVec3 } from "../base/vector.ts";
import { invalidateCache } from "./cache.ts";
import type { Character } from "./character.ts";
import { cutView } from "./draw.ts";
import { openStep } from "./features/feature.ts";
import { enterFrame, leaveFrame } from "./frame.ts";
import { runHooks } from "./hooks.ts";
import { commit } from "./phases/commit.ts";
import { loadBody, MOVED, storeBody } from "./solver/body.ts";
import { escapeOverlap, isOverlapping } from "./solver/escape.ts";
import { aimForLanding, takeFooting } from "./solver/footing.ts";
import { extendPath } from "./solver/resolve.ts";
import { press } from "./solver/slide.ts";
import type { Solver } from "./solver/solver.ts";
import { stand } from "./solver/stand.ts";
import type { Stage } from "./stage.ts";

/** Metres. A body put this near above the ground is put on it. */
const PLACEMENT_GAP = 0.02;
const down = vec3();
const placed = vec3();
const below = vec3();
const velocityBefore = vec3();

/** Finds what the body rests on within `gap` metres below it, and lowers it there. */
export function settle(solver: Solver, gap: number): void {
  const { body, resolve } = solver;
  const { centre } = body;
  copyVec3(placed, centre);
  copyVec3(below, centre).y -= gap;
  down.y = -gap;
  resolve.ground.hasPlane = false;
  aimForLanding(solver, placed, below);
  if (stand(solver, placed, down) === MOVED && centre.y <= placed.y + gap) {
    takeFooting(solver);
    return;
  }
  copyVec3(centre, placed);
  press(solver, down);
  if (!resolve.ground.hasPlane || resolve.ground.normal.y < body.walkableY) copyVec3(centre, placed);
}

/** Puts a character somewhere, free of overlap, through the same commit as any move. */
export function placeCharacter(
  stage: Stage,
  character: Character,
  position: Readonly<Vec3>,
  cell?: string | null,
): void {
  const { solver } = stage;
  const { body, resolve } = solver;
  const { state } = character;
  const step = openStep(stage, character);
  state.carrier = 0;
  copyVec3(state.position, position);
  zeroVec3(state.groundVelocity);
  enterFrame(stage, character);
  loadBody(stage, character);
  copyVec3(resolve.wanted, state.position);
  const isBuried = isOverlapping(solver);
  if (isBuried) escapeOverlap(solver);
  settle(solver, isBuried ? body.radius / 2 : PLACEMENT_GAP);
  storeBody(solver, character);
  resolve.isPlacement = true;
  resolve.cell = cell;
  resolve.hasStood = false;
  resolve.pathEnd = 0;
  extendPath(resolve, body.centre);

  copyVec3(velocityBefore, state.velocity);
  commit(stage, character, resolve);
  // It did not fall there, so a moving floor has no speed to take from it.
  if (state.support !== "ground" || velocityBefore.y > 0) state.velocity.y = velocityBefore.y;
  state.velocity.x = velocityBefore.x;
  state.velocity.z = velocityBefore.z;
  leaveFrame(stage, character);
  state.coyoteTime = 0;
  state.isJumping = false;
  state.isSteering = false;
  state.hasFallenOut = false;
  state.crushedBy = 0;
  state.pressedBy = 0;
  state.teleports++;
  invalidateCache(character);
  cutView(character);

  character.runner?.finish(step);
  runHooks(stage.hooks.onFinish, character, resolve);
}
