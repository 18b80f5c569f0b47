import { defineFeature, type Ladder, type Step } from "../index.ts";
import { findFacing, findLadderNear, grip, isAtHead, measureGrip } from "./grip.ts";
import { beginHaul, createHaul, finishHaul, steerHaul } from "./haul.ts";
import { createLedgeSearch, findLedge } from "./ledge.ts";
import { isFreeToAct, isInterrupted, isOnFoot, switchMode } from "./modes.ts";

const SETTINGS = {
  /** Metres per second along the ladder. */
  climbSpeed: 2.5,
  /** Metres per second, both away and upward, of a jump off it. */
  climbJumpSpeed: 4,
};

const STATE = {
  /** Towards the rungs, or zero when it is on no ladder. */
  facing: { x: 0, y: 0, z: 0 },
  /** Seconds until it may take hold again. */
  waitTime: 0,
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
const facing = { x: 0, y: 0, z: 0 };

/** From 1, up, to -1, down: moving at the rungs climbs, and moving away descends. */
function readPush({ character: { input } }: ClimbStep, { facing }: ClimbState): number {
  const { x, y, z } = input.move;
  return Math.max(-1, Math.min(x * facing.x + z * facing.z + y, 1));
}

/** How much it moves along (facing.z, 0, -facing.x). */
function readAside({ character: { input } }: ClimbStep, { facing }: ClimbState): number {
  return input.move.x * facing.z - input.move.z * facing.x;
}

/** The height that the soles stop at when there is no floor to get off on to. */
function findLimit({ character }: ClimbStep, ladder: Ladder): number {
  return ladder.top - character.settings.radius;
}

function takeHold(step: ClimbStep, own: ClimbState): void {
  const { input, state, settings } = step.character;
  const { x, z } = input.move;
  const ladder = (x !== 0 || z !== 0) && findLadderNear(step, HOLD_RANGE);
  if (!ladder) return;
  findFacing(facing, step, ladder);
  measureGrip(step, ladder, facing);
  if (Math.abs(grip.aside) > grip.halfWidth + settings.radius / 2) return;
  const heading = (x * facing.x + z * facing.z) / Math.sqrt(x * x + z * z);
  const isBehind = grip.out < grip.standOff - settings.radius;
  const goesUp = heading > MIN_HEADING && !isBehind && state.position.y < findLimit(step, ladder);
  const goesDown = heading < -MIN_HEADING && grip.out < grip.standOff;
  if (goesUp ? !findLadderNear(step, GRAB_RANGE) : !(goesDown && isAtHead(step))) return;
  own.facing.x = facing.x;
  own.facing.z = facing.z;
  switchMode(step, "climb");
}

/** Gets off on to a floor: ahead at the top, or to the side at any height. */
function lookForFloor(step: ClimbStep, own: ClimbState, ladder: Ladder): void {
  const { state, settings } = step.character;
  const { x, z } = own.facing;
  const push = readPush(step, own);
  const aside = readAside(step, own);
  const goesAside = Math.abs(aside) > SIDEWAYS * Math.abs(push) && state.support !== "ground";
  if (!goesAside && push <= 0) return;
  search.direction.x = goesAside ? z * aside : x;
  search.direction.z = goesAside ? -x * aside : z;
  search.lowest = goesAside ? -settings.radius / 2 : Math.max(0, ladder.top - MAX_RAILS - state.position.y);
  search.highest = settings.height / 2;
  search.reach = EDGE_REACH;
  const floor = findLedge(step, search);
  if (floor) beginHaul(step, own.haul, floor, settings.climbSpeed);
}

function limit(value: number, most: number): number {
  return Math.max(-most, Math.min(value, most));
}

/** Moves along the rails, while easing the body in front of the rungs. */
function followRails(step: ClimbStep, own: ClimbState, ladder: Ladder): void {
  const { wish, seconds, character } = step;
  const { state, settings } = character;
  const { x, z } = own.facing;
  const { up } = ladder;
  const speed = settings.climbSpeed;
  const push = readPush(step, own);
  const along = Math.min(push * speed, Math.max(0, findLimit(step, ladder) - state.position.y) / (up.y * seconds));
  measureGrip(step, ladder, own.facing);

  let outward = limit((grip.standOff - grip.out) / seconds, speed);
  // Going down, it backs off the floor at the top, and must not be drawn on to that floor again.
  if (push < 0) outward = state.support === "ground" ? speed : Math.max(0, outward);
  const play = Math.max(0, grip.halfWidth - settings.radius);
  const wanted = grip.aside + readAside(step, own) * speed * seconds;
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
  own.facing.x = 0;
  own.facing.z = 0;
  own.haul.isUnderWay = false;
  if (step.character.state.mode === "climb") switchMode(step, "walk");
}

function jumpOff(step: ClimbStep, own: ClimbState): void {
  const { state, settings } = step.character;
  state.velocity.x = -own.facing.x * settings.climbJumpSpeed;
  state.velocity.y = 0;
  state.velocity.z = -own.facing.z * settings.climbJumpSpeed;
  step.canJump = true;
  step.jumpSpeed = settings.climbJumpSpeed;
  own.waitTime = WAIT_TIME;
  letGo(step, own);
}

function keepsHold(step: ClimbStep, own: ClimbState): boolean {
  const { state } = step.character;
  if (state.mode !== "climb" || (own.facing.x === 0 && own.facing.z === 0)) return false;
  if (own.haul.isUnderWay) return !finishHaul(step, own.haul);
  if (isInterrupted(step) || !findLadderNear(step, HOLD_RANGE)) return false;
  if (state.support !== "ground") return true;
  return readPush(step, own) < 0 && isAtHead(step);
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
    const ladder = findLadderNear(step, HOLD_RANGE);
    if (ladder) lookForFloor(step, own, ladder);
  },

  steer(step, own): void {
    const { character } = step;
    const ladder = character.state.mode === "climb" && isFreeToAct(character) && findLadderNear(step, HOLD_RANGE);
    if (character.state.mode === "climb" && own.haul.isUnderWay)
      steerHaul(step, own.haul, character.settings.climbSpeed);
    else if (ladder && step.wantsJump) jumpOff(step, own);
    else if (ladder) followRails(step, own, ladder);
  },

  finish(step, own): void {
    if (!keepsHold(step, own)) letGo(step, own);
  },

  isIdle: ({ state }, own): boolean => state.mode !== "climb" && own.waitTime === 0,
});
