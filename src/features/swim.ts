import { defineFeature, findWater, getWaterLevel, type Step, type Water } from "../index.ts";
import { beginHaul, createHaul, finishHaul, steerHaul } from "../kit/haul.ts";
import { foreseeFeet, noteCarrier } from "../kit/hold.ts";
import { createLedgeSearch, findLedge } from "../kit/ledge.ts";
import { addVec3 } from "../math/vector.ts";
import { isFreeToAct, isOnFoot, steerFreely, switchMode } from "./modes.ts";

const SETTINGS = {
  /** Metres per second. */
  swimSpeed: 3,
  /** Metres per second squared, besides the water's drag. */
  swimAcceleration: 10,
  /** Metres per second at which it drifts up when it is not diving. 0 hovers, and less sinks. */
  buoyancy: 1.5,
  /** Upward metres per second of a jump from the surface. */
  swimJumpSpeed: 5,
  /** The highest bank that it climbs out on to, in metres over the surface. */
  climbOutHeight: 0.7,
};

const STATE = {
  /** Metres of water over the soles, whether it swims or wades. */
  depth: 0,
  /** Metres per second of the water that it is in. */
  current: { x: 0, y: 0, z: 0 },
  /** Climbing out on to a bank. */
  haul: /* @__PURE__ */ createHaul(),
};

type SwimStep = Step<object, typeof SETTINGS>;
type SwimState = typeof STATE;

// Depths, as shares of the standing height. The gaps between them keep the mode from flickering at the surface.
const FLOAT_DEPTH = 0.75;
const START_DEPTH = 0.7;
const STAND_DEPTH = 0.6;
const LEAVE_DEPTH = 0.4;
/** Down to this depth it is at the surface, and can jump or climb out. */
const SURFACE_DEPTH = 0.85;

/** The share of its distance from floating depth that it closes in a second. */
const FLOAT_RATE = 4;
/** Metres from floating depth within which it lies still. */
const AFLOAT = 0.001;
/** The share of its unwanted velocity that the water takes in a second. */
const DRAG = 3;
/** Metres from the body's side to a bank. */
const REACH = 0.2;

const search = /* @__PURE__ */ createLedgeSearch();

function measureWater({ world, character: { state } }: SwimStep, own: SwimState): Water | null {
  const water = findWater(world, state.position, state.height / 2);
  own.depth = water ? getWaterLevel(world, water, state.position) - state.position.y : 0;
  own.current.x = water ? water.current.x : 0;
  own.current.y = water ? water.current.y : 0;
  own.current.z = water ? water.current.z : 0;
  return water;
}

function shouldStart({ character }: SwimStep, { depth }: SwimState): boolean {
  const { state, settings } = character;
  if (state.mode === "climb") return state.velocity.y < 0 && depth >= FLOAT_DEPTH * settings.height;
  const isJumpingOut = state.support !== "ground" && state.velocity.y > 0 && depth < settings.height;
  return isOnFoot(character) && depth >= START_DEPTH * settings.height && !isJumpingOut;
}

function shouldStop({ character: { state, settings } }: SwimStep, { depth }: SwimState): boolean {
  return depth < (state.support === "ground" ? STAND_DEPTH : LEAVE_DEPTH) * settings.height;
}

/** Slows a walker, down to swimming speed where it starts to swim. */
function wade({ wish, character: { state, settings } }: SwimStep, { depth }: SwimState): void {
  if (state.support !== "ground" || settings.swimSpeed >= settings.speed) return;
  const share = Math.min(1, depth / (START_DEPTH * settings.height));
  const pace = 1 - share * (1 - settings.swimSpeed / settings.speed);
  wish.x *= pace;
  wish.z *= pace;
}

function stroke(step: SwimStep, { depth, current }: SwimState): void {
  const { wish, seconds, character } = step;
  const { input, state, settings } = character;
  steerFreely(step, settings.swimSpeed, input.jump ? 1 : 0);
  // Buoyancy gives way to the stroke in proportion, so that a slight tilt of the stick makes no sudden change.
  const effort = settings.swimSpeed > 0 ? Math.abs(wish.y) / settings.swimSpeed : 0;
  const below = depth - FLOAT_DEPTH * settings.height;
  const most = Math.abs(below) < AFLOAT ? 0 : below * Math.min(FLOAT_RATE, 1 / seconds);
  wish.x += current.x;
  wish.y = Math.min(wish.y + current.y + settings.buoyancy * (1 - effort), most);
  wish.z += current.z;
  // Water on a mesh takes its swimmers along. On the bottom, the ground has done that.
  if (state.support !== "ground") addVec3(wish, wish, state.groundVelocity);

  const x = wish.x - state.velocity.x;
  const y = wish.y - state.velocity.y;
  const z = wish.z - state.velocity.z;
  // The divisor takes the drag at the middle of the tick, so that a plunge goes as deep at any tick rate.
  step.acceleration =
    (settings.swimAcceleration + DRAG * Math.sqrt(x * x + y * y + z * z)) / (1 + (DRAG * seconds) / 2);
}

function isAtSurface({ character }: SwimStep, { depth }: SwimState): boolean {
  return depth <= SURFACE_DEPTH * character.settings.height && isFreeToAct(character);
}

function lookForBank(step: SwimStep, own: SwimState): void {
  const { input, settings } = step.character;
  search.direction.x = input.move.x;
  search.direction.z = input.move.z;
  search.lowest = Math.min(settings.stepHeight, settings.radius) / 2;
  search.highest = own.depth + settings.climbOutHeight;
  search.reach = REACH;
  foreseeFeet(step, 0);
  const bank = findLedge(step, search);
  if (bank && settings.swimSpeed > 0) beginHaul(step, own.haul, bank, settings.swimSpeed);
}

/** Wades, floats, swims and dives in water from `addWater`. `move.y` dives and rises, and jump rises or leaps out. */
export const swim = /* @__PURE__ */ defineFeature({
  name: "swim",
  version: 1,
  modes: ["swim"],
  settings: SETTINGS,
  ranges: { swimAcceleration: [0, Infinity], buoyancy: [-1000, 1000] },
  state: STATE,

  start(step, own): void {
    const { input, state } = step.character;
    const isAfloat = state.mode === "swim" && state.support !== "ground" && !own.haul.isUnderWay;
    if (isAfloat && input.move.y >= 0 && isAtSurface(step, own)) lookForBank(step, own);
  },

  steer(step, own): void {
    const { character } = step;
    const { state, settings } = character;
    if (state.mode !== "swim") {
      if (own.depth > 0 && isOnFoot(character)) wade(step, own);
    } else if (own.haul.isUnderWay) steerHaul(step, own.haul, settings.swimSpeed);
    else if (step.wantsJump && settings.swimJumpSpeed > 0 && isAtSurface(step, own)) {
      step.canJump = true;
      step.jumpSpeed = settings.swimJumpSpeed;
      switchMode(step, "walk");
    } else stroke(step, own);
  },

  finish(step, own): void {
    const { state } = step.character;
    const water = measureWater(step, own);
    if (state.mode !== "swim") {
      own.haul.isUnderWay = false;
      if (shouldStart(step, own)) switchMode(step, "swim");
    } else if ((!own.haul.isUnderWay || finishHaul(step, own.haul)) && shouldStop(step, own)) {
      switchMode(step, "walk");
    }
    if (state.mode === "swim" && !own.haul.isUnderWay) noteCarrier(step, water?.mesh);
  },

  isIdle: ({ state }): boolean => state.mode !== "swim",
});
