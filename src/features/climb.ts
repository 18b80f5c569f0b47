import { defineFeature, type Ladder, type Step } from "../index.ts";
import {
  canEnterMode,
  clamp,
  createHaul,
  enterMode,
  findFeet,
  findLedge,
  finishHaul,
  getTickPose,
  holdOn,
  isZeroVec3,
  leaveMode,
  rotateVec3,
  steerHaul,
  vec3,
  zeroVec3,
} from "../kit/index.ts";
import { createGrip, findFacing, findLadderNear, isAtTop, measureGrip } from "./grip.ts";
import { pullUp } from "./pull-up.ts";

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

const search = { direction: /* @__PURE__ */ vec3(), lowest: 0, highest: 0, reach: EDGE_REACH };
/** Each phase fills it afresh, by `takeHold` or `findHeldLadder`. The helpers below then read `feet` and `facing`. */
const grip = /* @__PURE__ */ createGrip();
const { feet, facing } = grip;

function storeFacing(step: ClimbStep, own: ClimbState, { mesh }: Ladder): void {
  own.mesh = mesh?.id ?? 0;
  rotateVec3(own.facing, facing, getTickPose(step, mesh).rotation, -1);
}

/** Sets `feet` and `facing`, and finds the ladder that it is on. */
function findHeldLadder(step: ClimbStep, own: ClimbState): Ladder | null {
  const mesh = step.world.meshes.get(own.mesh) ?? null;
  findFeet(feet, step, mesh);
  const { x, z } = rotateVec3(facing, own.facing, getTickPose(step, mesh).rotation);
  const length = Math.sqrt(x * x + z * z) || 1;
  facing.x = x / length;
  facing.y = 0;
  facing.z = z / length;
  return findLadderNear(step, feet, HOLD_RANGE);
}

/** From 1, up, to -1, down: moving at the rungs climbs, and moving away descends. */
function readPush({ character: { input } }: ClimbStep): number {
  const { x, y, z } = input.move;
  return clamp(x * facing.x + z * facing.z + y, -1, 1);
}

/** How much it moves along (facing.z, 0, -facing.x). */
function readAside({ character: { input } }: ClimbStep): number {
  return input.move.x * facing.z - input.move.z * facing.x;
}

/** The height that the soles stop at when there is no floor to get off on to. */
function findHighestStop({ character }: ClimbStep, ladder: Ladder): number {
  return ladder.top - character.settings.radius;
}

function takeHold(step: ClimbStep, own: ClimbState): void {
  const { input, settings } = step.character;
  const { x, z } = input.move;
  if (x === 0 && z === 0) return;
  const ladder = findLadderNear(step, findFeet(feet, step), HOLD_RANGE);
  if (!ladder) return;
  findFeet(feet, step, ladder.mesh);
  findFacing(grip, step, ladder);
  measureGrip(grip, step, ladder);
  if (Math.abs(grip.aside) > grip.halfWidth + settings.radius / 2) return;
  const heading = (x * facing.x + z * facing.z) / Math.sqrt(x * x + z * z);
  const isBehind = grip.out < grip.standOff - settings.radius;
  const goesUp = heading > MIN_HEADING && !isBehind && feet.y < findHighestStop(step, ladder);
  const goesDown = heading < -MIN_HEADING && grip.out < grip.standOff;
  const isInReach = goesUp ? findLadderNear(step, feet, GRAB_RANGE) !== null : goesDown && isAtTop(step, feet);
  if (!isInReach) return;
  storeFacing(step, own, ladder);
  enterMode(step, "climb");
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
  const floor = findLedge(step, search);
  if (!floor) return;
  pullUp(step, own.haul, floor, settings.climbSpeed);
  own.mesh = 0;
}

function clampSize(value: number, most: number): number {
  return clamp(value, -most, most);
}

/** Moves along the rails, while easing the body in front of the rungs. */
function followRails(step: ClimbStep, ladder: Ladder): void {
  const { wish, seconds, character } = step;
  const { state, settings } = character;
  const { x, z } = facing;
  const { up } = ladder;
  holdOn(step, ladder.mesh);
  const speed = settings.climbSpeed;
  const push = readPush(step);
  const along = Math.min(push * speed, Math.max(0, findHighestStop(step, ladder) - feet.y) / (up.y * seconds));
  measureGrip(grip, step, ladder);

  let outward = clampSize((grip.standOff - grip.out) / seconds, speed);
  // Going down, it backs off the floor at the top, and must not be drawn on to that floor again.
  if (push < 0) outward = state.support === "ground" ? speed : Math.max(0, outward);
  const play = Math.max(0, grip.halfWidth - settings.radius);
  const wanted = grip.aside + readAside(step) * speed * seconds;
  const sideways = clampSize((clampSize(wanted, play) - grip.aside) / seconds, speed);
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
  zeroVec3(own.facing);
  own.mesh = 0;
  own.haul.isUnderWay = false;
  leaveMode(step, "climb");
}

function jumpOff(step: ClimbStep, own: ClimbState): void {
  const { state, settings } = step.character;
  state.velocity.x = -facing.x * settings.climbJumpSpeed;
  state.velocity.y = 0;
  state.velocity.z = -facing.z * settings.climbJumpSpeed;
  step.canJump = true;
  own.waitTime = WAIT_TIME;
  letGo(step, own);
  step.jumpSpeed = settings.climbJumpSpeed;
}

function keepsHold(step: ClimbStep, own: ClimbState): boolean {
  const { state } = step.character;
  if (state.mode !== "climb" || isZeroVec3(own.facing)) return false;
  if (own.haul.isUnderWay) return !finishHaul(step, own.haul);
  const ladder = findHeldLadder(step, own);
  if (!ladder) return false;
  if ((ladder.mesh?.id ?? 0) !== own.mesh) storeFacing(step, own, ladder);
  if (state.support !== "ground") return true;
  return readPush(step) < 0 && isAtTop(step, feet);
}

/** Climbs ladders from `addLadder`, by `input.move` alone: towards the rungs is up, and away is down. Jump lets go. */
export const climb = /* @__PURE__ */ defineFeature({
  name: "climb",
  version: 1,
  modes: {
    climb: {
      priority: 20,
      isHeldUp: true,
      climbs: true,
      refillsJumps: true,
      isInterruptible: true,
      canCrouch: true,
      staysLow: true,
    },
  },
  settings: SETTINGS,
  aka: { climbSpeed: ["ladderSpeed"] },
  ranges: { climbSpeed: [0.01, 1000] },
  state: STATE,

  start(step, own): void {
    const { character } = step;
    if (character.state.hold !== "free") return;
    own.waitTime = Math.max(0, own.waitTime - step.seconds);
    if (own.waitTime === 0 && canEnterMode(step, "climb")) takeHold(step, own);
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
    if (ladder && step.wantsJump) jumpOff(step, own);
    else if (ladder) followRails(step, ladder);
  },

  finish(step, own): void {
    if (!keepsHold(step, own)) letGo(step, own);
  },

  isIdle: ({ state }, own): boolean => state.mode !== "climb" && own.waitTime === 0,
});
