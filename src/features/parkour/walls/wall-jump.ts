import { defineFeature, getModeTraits, type Step } from "../../../index.ts";
import { dot, findWall, subtractVec3, vec3 } from "../../../kit/index.ts";
import { ageKick, KICK_SETTINGS, kickOff, showKick } from "./kick.ts";
import {
  createWall,
  createWallMark,
  findFace,
  findWallBeside,
  isNearGround,
  markWall,
  recallWall,
  startsAfresh,
  updateMark,
  type WallMark,
} from "./wall.ts";

const SETTINGS = {
  wallJumpSpeed: KICK_SETTINGS.wallJumpSpeed,
  wallJumpPush: KICK_SETTINGS.wallJumpPush,
  /** Metres from the body's side to the wall. It forgives a press that is a little early or late. */
  wallJumpReach: 0.25,
};

const STATE = {
  /** Where it last jumped off. */
  mark: /* @__PURE__ */ createWallMark(),
  kickNormal: { x: 0, y: 0, z: 0 },
  kickTime: 0,
};

/** Metres by which each jump off one wall must be under the last. */
const MIN_DROP = 0.5;
/** Metres by which the wall may be further from the shoulders than from the hips. */
const LEAN_ROOM = 0.45;

const NO_OFFSET = /* @__PURE__ */ vec3();
const wall = /* @__PURE__ */ createWall();
const last = /* @__PURE__ */ createWall();
const fallen = /* @__PURE__ */ vec3();

function isAtWall(step: Step<object, typeof SETTINGS>): boolean {
  const touched = findWall(wall.normal, step);
  return (
    findWallBeside(wall, step, touched, step.character.settings.wallJumpReach) &&
    findFace(step, wall, NO_OFFSET, LEAN_ROOM) !== null &&
    !isNearGround(step)
  );
}

/** One wall gives a second jump only from lower down, so whatever else lifts the body, it cannot be climbed. */
function isUnspent(step: Step, mark: WallMark): boolean {
  if (!recallWall(last, step, mark) || startsAfresh(mark, last, wall)) return true;
  return dot(subtractVec3(fallen, last.point, wall.point), step.up) > MIN_DROP;
}

/** A press of jump in the air, beside a wall, jumps away from it. Two walls that face each other can be climbed. */
export const wallJump = /* @__PURE__ */ defineFeature({
  name: "wallJump",
  version: 1,
  priority: 7,
  settings: SETTINGS,
  aka: { wallJumpSpeed: ["wallJumpHeight"], wallJumpPush: ["wallJumpForce", "wallJumpPushback"] },
  ranges: { wallJumpReach: [0.01, 10] },
  state: STATE,
  shared: ["kickNormal"],

  steer(step, own): void {
    if (!step.wantsJump || step.canJump || !getModeTraits(step.character).isOnFoot) return;
    if (isAtWall(step) && isUnspent(step, own.mark) && kickOff(step, own, wall)) markWall(own.mark, step, wall);
  },

  finish(step, own): void {
    if (own.kickTime > 0) ageKick(step, own);
    if (own.mark.mesh !== 0) updateMark(own.mark, step);
  },

  findHandhold: (out, own): boolean => showKick(out, own),
  wakesOn: ["jump"],
  isIdle: (_, own): boolean => own.mark.mesh === 0 && own.kickTime === 0,
});
