import { defineFeature, type Ladder, type Step } from "../index.ts";
import {
  canEnterMode,
  clamp,
  createHaul,
  enterMode,
  findLedge,
  finishHaul,
  fromOwnFrame,
  getTickPose,
  holdOn,
  isZeroVec3,
  leaveMode,
  rotateVec3,
  steerHaul,
  toOwnFrame,
  vec3,
  zeroVec3,
} from "../kit/index.ts";
import {
  chooseFacing,
  createGrip,
  createRails,
  findLadderNear,
  findOwnFeet,
  isAtTop,
  measureGrip,
  readRails,
} from "./grip.ts";
import { pullUp } from "./pull-up.ts";
import { readMove } from "./steering.ts";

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
// Each phase fills these afresh, by `takeHold` or `findHeldLadder`. They are in the climber's own frame.
const rails = /* @__PURE__ */ createRails();
const grip = /* @__PURE__ */ createGrip();
const { feet, facing } = grip;

function storeFacing(step: ClimbStep, own: ClimbState, { mesh }: Ladder): void {
  own.mesh = mesh?.id ?? 0;
  rotateVec3(own.facing, fromOwnFrame(own.facing, facing, step.character), getTickPose(step, mesh).rotation, -1);
}

/** Sets `feet`, `facing` and `rails`, and finds the ladder that it is on. */
function findHeldLadder(step: ClimbStep, own: ClimbState): Ladder | null {
  const mesh = step.world.meshes.get(own.mesh) ?? null;
  findOwnFeet(feet, step, mesh);
  rotateVec3(facing, own.facing, getTickPose(step, mesh).rotation);
  const { x, z } = toOwnFrame(facing, facing, step.character);
  const length = Math.sqrt(x * x + z * z) || 1;
  facing.x = x / length;
  facing.y = 0;
  facing.z = z / length;
  const ladder = findLadderNear(step, feet, HOLD_RANGE);
  if (ladder) readRails(rails, step, ladder);
  return ladder;
}

/** From 1, up, to -1, down: moving at the rungs climbs, and moving away descends. */
function readPush(step: ClimbStep): number {
  const { x, y, z } = readMove(step);
  return clamp(x * facing.x + z * facing.z + y, -1, 1);
}

/** How much it moves along (facing.z, 0, -facing.x). */
function readAside(step: ClimbStep): number {
  const { x, z } = readMove(step);
  return x * facing.z - z * facing.x;
}

/** The height that the soles stop at when there is no floor to get off on to. */
function findHighestStop({ character }: ClimbStep): number {
  return rails.top - character.settings.radius;
}

function takeHold(step: ClimbStep, own: ClimbState): void {
  const { settings } = step.character;
  const { x, z } = readMove(step);
  if (x === 0 && z === 0) return;
  const ladder = findLadderNear(step, findOwnFeet(feet, step), HOLD_RANGE);
  if (!ladder) return;
  findOwnFeet(feet, step, ladder.mesh);
  chooseFacing(grip, step, readRails(rails, step, ladder));
  measureGrip(grip, step, rails);
  if (Math.abs(grip.aside) > grip.halfWidth + settings.radius / 2) return;
  const heading = (x * facing.x + z * facing.z) / Math.sqrt(x * x + z * z);
  const isBehind = grip.out < grip.standOff - settings.radius;
  const goesUp = heading > MIN_HEADING && !isBehind && feet.y < findHighestStop(step);
  const goesDown = heading < -MIN_HEADING && grip.out < grip.standOff;
  const isInReach = goesUp ? findLadderNear(step, feet, GRAB_RANGE) !== null : goesDown && isAtTop(step, feet);
  if (!isInReach) return;
  storeFacing(step, own, ladder);
  enterMode(step, "climb");
}

/** Gets off on to a floor: ahead at the top, or to the side at any height. */
function lookForFloor(step: ClimbStep, own: ClimbState): void {
  const { state, settings } = step.character;
  const { x, z } = facing;
  const push = readPush(step);
  const aside = readAside(step);
  const goesAside = Math.abs(aside) > SIDEWAYS * Math.abs(push) && state.support !== "ground";
  if (!goesAside && push <= 0) return;
  search.direction.x = goesAside ? z * aside : x;
  search.direction.y = 0;
  search.direction.z = goesAside ? -x * aside : z;
  fromOwnFrame(search.direction, search.direction, step.character);
  search.lowest = goesAside ? -settings.radius / 2 : Math.max(0, rails.top - MAX_RAILS - feet.y);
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
  const { up } = rails;
  holdOn(step, ladder.mesh);
  const speed = settings.climbSpeed;
  const push = readPush(step);
  const along = Math.min(push * speed, Math.max(0, findHighestStop(step) - feet.y) / (up.y * seconds));
  measureGrip(grip, step, rails);

  let outward = clampSize((grip.standOff - grip.out) / seconds, speed);
  // Going down, it backs off the floor at the top, and must not be drawn on to that floor again.
  if (push < 0) outward = state.support === "ground" ? speed : Math.max(0, outward);
  const play = Math.max(0, grip.halfWidth - settings.radius);
  const wanted = grip.aside + readAside(step) * speed * seconds;
  const sideways = clampSize((clampSize(wanted, play) - grip.aside) / seconds, speed);
  wish.x = up.x * along - x * outward + z * sideways;
  wish.y = up.y * along;
  wish.z = up.z * along - z * outward - x * sideways;
  fromOwnFrame(wish, wish, character);
  fromOwnFrame(step.facing, facing, character);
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
  fromOwnFrame(state.velocity, state.velocity, step.character);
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
    if (findHeldLadder(step, own)) lookForFloor(step, own);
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
