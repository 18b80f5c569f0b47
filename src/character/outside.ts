// Features and parts know only world space, so the step leaves a tilted body's frame while it calls them.

import { copyVec3, isSameVec3, readVec3, type Vec3, vec3 } from "../base/vector.ts";
import type { Character } from "./character.ts";
import type { WorldEvent } from "./events.ts";
import { type Frame, findFrame, fromOwnFrame, leaveFrame, toOwnFrame } from "./frame.ts";
import type { CommitHook, StepHooks } from "./hooks.ts";
import { copyGround, copyWall, createResolve, extendPath, type Resolve } from "./solver/resolve.ts";
import type { Stage } from "./stage.ts";

/** A vector as it was in the frame, and as it was shown outside. */
export interface Shown {
  readonly inside: Vec3;
  readonly outside: Vec3;
}

const shownResolve = /* @__PURE__ */ createResolve();
const corner = vec3();

export function createShown(): Shown {
  return { inside: vec3(), outside: vec3() };
}

/** One for each of a frame's `turned`. */
const shownState = /* @__PURE__ */ Array.from({ length: 4 }, createShown);

/** Takes one of the step's vectors to world space, in place. */
export function showVector(vector: Vec3, { inside, outside }: Shown, character: Character): void {
  copyVec3(inside, vector);
  copyVec3(outside, fromOwnFrame(vector, vector, character));
}

/** Takes it back. If it was only read it keeps its bits, so that who is watching changes no result. */
export function takeVector(vector: Vec3, { inside, outside }: Shown, character: Character): void {
  if (isSameVec3(vector, outside)) copyVec3(vector, inside);
  else toOwnFrame(vector, vector, character);
}

/** Leaves the frame that the step is in, for a while. */
export function stepOutside(stage: Stage, character: Character): void {
  const { turned } = stage.scene.frame as Frame;
  for (let i = 0; i < turned.length; i++) copyVec3(shownState[i].inside, turned[i].vector);
  leaveFrame(stage, character);
  for (let i = 0; i < turned.length; i++) copyVec3(shownState[i].outside, turned[i].vector);
}

export function stepInside({ scene }: Stage, character: Character): void {
  const frame = findFrame(character) as Frame;
  scene.frame = frame;
  for (let i = 0; i < frame.turned.length; i++) takeVector(frame.turned[i].vector, shownState[i], character);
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
    const character = (stage.scene.frame as Frame | null)?.character;
    if (character) stepOutside(stage, character);
    hook(event);
    if (character) stepInside(stage, character);
  };
}
