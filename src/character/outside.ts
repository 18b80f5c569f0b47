// Features and parts know only world space, so the step leaves a tilted body's frame while it calls them.

import { copyVec3, isSameVec3, readVec3, type Vec3, vec3 } from "../base/vector.ts";
import type { Character } from "./character.ts";
import type { WorldEvent } from "./events.ts";
import { findFrame, fromOwnFrame, leaveFrame, toOwnFrame } from "./frame.ts";
import type { CommitHook, StepHooks } from "./hooks.ts";
import { copyGround, copyWall, createResolve, extendPath, type Resolve } from "./solver/resolve.ts";
import type { Stage } from "./stage.ts";

/** The vectors that are shown outside: those of the state, and then the step's wish, facing and displacement. */
const SHOWN = 7;

/** What each was in the frame, and as it was shown. They are kept for each world, since a feature may step another. */
const memos: WeakMap<Stage, { inside: Vec3[]; outside: Vec3[] }> = /* @__PURE__ */ new WeakMap();
const shown: Vec3[] = [];
const shownResolve = /* @__PURE__ */ createResolve();
const corner = /* @__PURE__ */ vec3();

function findMemo(stage: Stage, { state }: Character): { inside: Vec3[]; outside: Vec3[] } {
  shown[0] = state.position;
  shown[1] = state.velocity;
  shown[2] = state.groundNormal;
  shown[3] = state.groundVelocity;
  shown[4] = stage.step.wish;
  shown[5] = stage.step.facing;
  shown[6] = stage.step.displacement;
  const known = memos.get(stage);
  if (known) return known;
  const [inside, outside] = [0, 1].map(() => Array.from({ length: SHOWN }, () => vec3()));
  memos.set(stage, { inside, outside });
  return { inside, outside };
}

/** Leaves the frame that the step is in, for a while. */
export function stepOutside(stage: Stage, character: Character): void {
  const { inside, outside } = findMemo(stage, character);
  for (let i = 0; i < SHOWN; i++) copyVec3(inside[i], shown[i]);
  leaveFrame(stage, character);
  for (let i = 4; i < SHOWN; i++) fromOwnFrame(shown[i], shown[i], character);
  for (let i = 0; i < SHOWN; i++) copyVec3(outside[i], shown[i]);
}

/** What was only read keeps its bits, so that who is watching changes no result. */
export function stepInside(stage: Stage, character: Character): void {
  const { inside, outside } = findMemo(stage, character);
  stage.scene.frame = findFrame(character);
  stage.solver.inFrame = character;
  for (let i = 0; i < SHOWN; i++) {
    if (isSameVec3(shown[i], outside[i])) copyVec3(shown[i], inside[i]);
    else toOwnFrame(shown[i], shown[i], character);
  }
}

/** A copy of a resolve in world space, which the next call overwrites. */
function showResolve(resolve: Resolve, character: Character): Resolve {
  const { position, wanted, moved, ground, walls } = shownResolve;
  fromOwnFrame(position, resolve.position, character);
  fromOwnFrame(wanted, resolve.wanted, character);
  fromOwnFrame(moved, resolve.moved, character);
  copyGround(ground, resolve.ground);
  fromOwnFrame(ground.normal, ground.normal, character);
  walls.count = resolve.walls.count;
  for (let i = 0; i < walls.count; i++) {
    const { normal, point } = copyWall(walls.items[i], resolve.walls.items[i]);
    fromOwnFrame(normal, normal, character);
    fromOwnFrame(point, point, character);
  }
  shownResolve.isPlacement = resolve.isPlacement;
  shownResolve.cell = resolve.cell;
  shownResolve.isStuck = resolve.isStuck;
  shownResolve.isHeldUp = resolve.isHeldUp;
  shownResolve.hasStood = resolve.hasStood;
  shownResolve.keepsPath = true;
  shownResolve.pathEnd = 0;
  for (let at = 0; at < resolve.pathEnd; at += 3) {
    extendPath(shownResolve, fromOwnFrame(corner, readVec3(corner, resolve.path, at), character));
  }
  return shownResolve;
}

/** Wraps a hook so that it gets the character and its resolve in world space. */
export function commitOutside(stage: Stage, hook: CommitHook): CommitHook {
  return (character, resolve): void => {
    const isInside = stage.scene.frame !== null;
    if (isInside) stepOutside(stage, character);
    hook(character, character.state.up.y === 1 ? resolve : showResolve(resolve, character));
    if (isInside) stepInside(stage, character);
  };
}

/** The same for the hook that hears events. */
export function hearOutside(stage: Stage, hook: StepHooks["onEvent"]): StepHooks["onEvent"] {
  return (event: WorldEvent): void => {
    const character = stage.solver.inFrame;
    if (character) stepOutside(stage, character);
    hook(event);
    if (character) stepInside(stage, character);
  };
}
