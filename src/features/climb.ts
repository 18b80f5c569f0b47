import { defineFeature, type Ladder, type Step } from "../index.ts";
import { beginHaul, createHaul, finishHaul, steerHaul } from "../kit/haul.ts";
import { feet, findMotion, followMesh, foreseeFeet, getHeldId, keepFrame, readFeet, releaseMesh } from "../kit/hold.ts";
import { createLedgeSearch, findLedge } from "../kit/ledge.ts";
import { rotateVec3 } from "../math/pose.ts";
import { copyVec3, isZeroVec3, zeroVec3 } from "../math/vector.ts";
import { findFacing, findLadderNear, grip, isAtHead, measureGrip } from "./grip.ts";
import { isFreeToAct, isInterrupted, isOnFoot, switchMode } from "./modes.ts";

const SETTINGS = {
  /** Metres per second along the ladder. */
  climbSpeed: 2.5,
  /** Metres per second, both away and upward, of a jump off it. */
  climbJumpSpeed: 4,
};

const STATE = {
  /** Towards the rungs, in the frame of `mesh`, or zero when it is on no ladder. */
  facing: { x: 0, y: 0, z: 0 },
  /** The id of the moving mesh that its ladder rides, or 0. */
  mesh: 0,
  /** Seconds until it may take hold again. */
  waitTime: 0,
  /** Getting off on to a floor. */
  haul: /* @__PURE__ */ createHaul(),
};

type ClimbStep = Step<object, typeof SETTINGS>;
type ClimbState = typeof STATE;

/** Metres from the body within which it takes hold, and within which it keeps its hold or starts down from a floor. */
const GRAB_RANGE = 0.1;
const HOLD_RANGE = 0.4;
/** The cosine of 55 degrees: a ladder that is met more aslant than that is being walked past. */
const MIN_HEADING = 0.57;
/** A move this many times more sideways than up or down asks to get off at the side. */
const SIDEWAYS = 2;
/** Seconds after a jump off. */
const WAIT_TIME = 0.3;
/** Metres that the rails may stand above the floor at the top. */
const MAX_RAILS = 1.5;
/** Metres from the body's side to that floor's edge. */
const EDGE_REACH = 0.9;

const search = /* @__PURE__ */ createLedgeSearch();
/** Towards the rungs, in world space. It is horizontal and of length 1. */
const facing = { x: 0, y: 0, z: 0 };

function loadFacing(step: ClimbStep, own: ClimbState): void {
  const motion = findMotion(step, own.mesh);
  copyVec3(facing, own.facing);
  if (!motion) return;
  const { x, z } = rotateVec3(facing, facing, motion.to.rotation);
  const length = Math.sqrt(x * x + z * z) || 1;
  facing.x = x / length;
  facing.y = 0;
  facing.z = z / length;
}

function storeFacing(step: ClimbStep, own: ClimbState, ladder: Ladder): void {
  own.mesh = getHeldId(ladder.mesh);
  const motion = findMotion(step, own.mesh);
  copyVec3(own.facing, facing);
  if (motion) rotateVec3(own.facing, facing, motion.to.rotation, -1);
}

/** Before the move: sets `feet` and `facing`, and finds the ladder that it is on. */
function findHeldLadder(step: ClimbStep, own: ClimbState): Ladder | null {
  foreseeFeet(step, own.mesh);
  loadFacing(step, own);
  return findLadderNear(step, HOLD_RANGE);
}

/** From 1, up, to -1, down: moving at the rungs climbs, and moving away descends. */
function readPush({ character: { input } }: ClimbStep): number {
  const { x, y, z } = input.move;
  return Math.max(-1, Math.min(x * facing.x + z * facing.z + y, 1));
}

/** How much it moves along (facing.z, 0, -facing.x). */
function readAside({ character: { input } }: ClimbStep): number {
  return input.move.x * facing.z - input.move.z * facing.x;
}

/** The height that the soles stop at when there is no floor to get off on to. */
function findLimit({ character }: ClimbStep, ladder: Ladder): number {
  return ladder.top - character.settings.radius;
}

function takeHold(step: ClimbStep, own: ClimbState): void {
  const { input, settings } = step.character;
  const { x, z } = input.move;
  if (x === 0 && z === 0) return;
  foreseeFeet(step, 0);
  const ladder = findLadderNear(step, HOLD_RANGE);
  if (!ladder) return;
  foreseeFeet(step, getHeldId(ladder.mesh));
  findFacing(facing, step, ladder);
  measureGrip(step, ladder, facing);
  if (Math.abs(grip.aside) > grip.halfWidth + settings.radius / 2) return;
  const heading = (x * facing.x + z * facing.z) / Math.sqrt(x * x + z * z);
  const isBehind = grip.out < grip.standOff - settings.radius;
  const goesUp = heading > MIN_HEADING && !isBehind && feet.y < findLimit(step, ladder);
  const goesDown = heading < -MIN_HEADING && grip.out < grip.standOff;
  if (goesUp ? !findLadderNear(step, GRAB_RANGE) : !(goesDown && isAtHead(step))) return;
  storeFacing(step, own, ladder);
  switchMode(step, "climb");
}

/** Gets off on to a floor: ahead at the top, or to the side at any height. */
function lookForFloor(step: ClimbStep, own: ClimbState, ladder: Ladder): void {
  const { state, settings } = step.character;
  const { x, z } = facing;
  const push = readPush(step);
  const aside = readAside(step);
  const goesAside = Math.abs(aside) > SIDEWAYS * Math.abs(push) && state.support !== "ground";
  if (!goesAside && push <= 0) return;
  search.direction.x = goesAside ? z * aside : x;
  search.direction.z = goesAside ? -x * aside : z;
  search.lowest = goesAside ? -settings.radius / 2 : Math.max(0, ladder.top - MAX_RAILS - feet.y);
  search.highest = settings.height / 2;
  search.reach = EDGE_REACH;
  const floor = findLedge(step, search);
  if (!floor) return;
  beginHaul(step, own.haul, floor, settings.climbSpeed);
  own.mesh = 0;
}

function limit(value: number, most: number): number {
  return Math.max(-most, Math.min(value, most));
}

/** Moves along the rails, while easing the body in front of the rungs. */
function followRails(step: ClimbStep, ladder: Ladder): void {
  const { wish, seconds, character } = step;
  const { state, settings } = character;
  const { x, z } = facing;
  const { up } = ladder;
  const speed = settings.climbSpeed;
  const push = readPush(step);
  const along = Math.min(push * speed, Math.max(0, findLimit(step, ladder) - feet.y) / (up.y * seconds));
  measureGrip(step, ladder, facing);

  let outward = limit((grip.standOff - grip.out) / seconds, speed);
  // Going down, it backs off the floor at the top, and must not be drawn on to that floor again.
  if (push < 0) outward = state.support === "ground" ? speed : Math.max(0, outward);
  const play = Math.max(0, grip.halfWidth - settings.radius);
  const wanted = grip.aside + readAside(step) * speed * seconds;
  const sideways = limit((limit(wanted, play) - grip.aside) / seconds, speed);
  wish.x = up.x * along - x * outward + z * sideways;
  wish.y = up.y * along;
  wish.z = up.z * along - z * outward - x * sideways;
  step.facing.x = x;
  step.facing.z = z;
  step.flies = true;
  step.gravity = 0;
  step.acceleration = Infinity;
}

function letGo(step: ClimbStep, own: ClimbState): void {
  releaseMesh(step, own.mesh);
  zeroVec3(own.facing);
  own.mesh = 0;
  own.haul.isUnderWay = false;
  if (step.character.state.mode === "climb") switchMode(step, "walk");
}

function jumpOff(step: ClimbStep, own: ClimbState): void {
  const { state, settings } = step.character;
  state.velocity.x = -facing.x * settings.climbJumpSpeed;
  state.velocity.y = 0;
  state.velocity.z = -facing.z * settings.climbJumpSpeed;
  step.canJump = true;
  own.waitTime = WAIT_TIME;
  letGo(step, own);
  step.jumpSpeed = settings.climbJumpSpeed + Math.max(0, state.velocity.y);
}

function keepsHold(step: ClimbStep, own: ClimbState): boolean {
  const { state } = step.character;
  if (state.mode !== "climb" || isZeroVec3(own.facing)) return false;
  if (own.haul.isUnderWay) return !finishHaul(step, own.haul);
  keepFrame(step, own.mesh);
  readFeet(step);
  const ladder = !isInterrupted(step) && findLadderNear(step, HOLD_RANGE);
  if (!ladder) return false;
  loadFacing(step, own);
  if (getHeldId(ladder.mesh) !== own.mesh) storeFacing(step, own, ladder);
  if (state.support !== "ground") return true;
  return readPush(step) < 0 && isAtHead(step);
}

/** Climbs ladders from `addLadder`, by `input.move` alone: towards the rungs is up, and away is down. Jump lets go. */
export const climb = /* @__PURE__ */ defineFeature({
  name: "climb",
  version: 1,
  modes: ["climb"],
  settings: SETTINGS,
  ranges: { climbSpeed: [0.01, 1000] },
  state: STATE,

  start(step, own): void {
    const { character } = step;
    if (!isFreeToAct(character)) return;
    own.waitTime = Math.max(0, own.waitTime - step.seconds);
    if (own.waitTime === 0 && (isOnFoot(character) || character.state.mode === "swim")) takeHold(step, own);
    if (character.state.mode !== "climb" || own.haul.isUnderWay) return;
    const ladder = findHeldLadder(step, own);
    if (ladder) lookForFloor(step, own, ladder);
  },

  steer(step, own): void {
    const { character } = step;
    if (character.state.mode !== "climb") return;
    if (own.haul.isUnderWay) {
      steerHaul(step, own.haul, character.settings.climbSpeed);
      return;
    }
    const ladder = findHeldLadder(step, own);
    const isHolding = ladder !== null && isFreeToAct(character);
    if (isHolding && step.wantsJump) jumpOff(step, own);
    else if (isHolding) followRails(step, ladder);
    followMesh(step, own.mesh);
  },

  finish(step, own): void {
    if (!keepsHold(step, own)) letGo(step, own);
  },

  isIdle: ({ state }, own): boolean => state.mode !== "climb" && own.waitTime === 0,
});
