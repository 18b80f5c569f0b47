import { defineFeature, findWater, getModeTraits, getWaterLevel, type Step, setMode } from "../index.ts";
import {
  copyVec3,
  createHaul,
  dot,
  findLedge,
  finishHaul,
  fromOwnFrame,
  holdOn,
  isModeNew,
  leaveMode,
  steerHaul,
  toOwnFrame,
  vec3,
} from "../kit/index.ts";
import { pullUp } from "./pull-up.ts";
import { readMove, scalePace, steerFreely } from "./steering.ts";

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
  /** The id of the moving mesh that the water rides, or 0. */
  mesh: 0,
  /** Climbing out on to a bank. */
  haul: /* @__PURE__ */ createHaul(),
};

type SwimStep = Step<object, typeof SETTINGS>;
type SwimState = typeof STATE;

const PRIORITY = 10;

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

const search = { direction: /* @__PURE__ */ vec3(), lowest: 0, highest: 0, reach: REACH };
/** In the swimmer's own frame. */
const flow = /* @__PURE__ */ vec3();
const velocity = /* @__PURE__ */ vec3();

function measureWater({ world, up, character: { state } }: SwimStep, own: SwimState): void {
  const water = findWater(world, state.position, state.height / 2, up);
  own.depth = water ? getWaterLevel(world, water, state.position, up) - dot(state.position, up) : 0;
  own.current.x = water ? water.current.x : 0;
  own.current.y = water ? water.current.y : 0;
  own.current.z = water ? water.current.z : 0;
  own.mesh = water?.mesh?.id ?? 0;
}

function shouldStart({ character }: SwimStep, { depth }: SwimState): boolean {
  const { state, settings } = character;
  const { climbs, isOnFoot, priority } = getModeTraits(character);
  const rise = toOwnFrame(velocity, state.velocity, character).y;
  if (climbs) return rise < 0 && depth >= FLOAT_DEPTH * settings.height;
  const isJumpingOut = state.support !== "ground" && rise > 0 && depth < settings.height;
  return (isOnFoot || priority < PRIORITY) && depth >= START_DEPTH * settings.height && !isJumpingOut;
}

function shouldStop({ character: { state, settings } }: SwimStep, { depth }: SwimState): boolean {
  return depth < (state.support === "ground" ? STAND_DEPTH : LEAVE_DEPTH) * settings.height;
}

/** Slows a walker, down to swimming speed where it starts to swim. */
function wade(step: SwimStep, { depth }: SwimState): void {
  const { state, settings } = step.character;
  if (state.support !== "ground" || settings.swimSpeed >= settings.speed) return;
  const share = Math.min(1, depth / (START_DEPTH * settings.height));
  scalePace(step, 1 - share * (1 - settings.swimSpeed / settings.speed));
}

function stroke(step: SwimStep, { depth, current, mesh }: SwimState): void {
  const { wish, seconds, character } = step;
  const { input, state, settings } = character;
  // Water on a mesh takes its swimmers along.
  holdOn(step, step.world.meshes.get(mesh));
  steerFreely(step, settings.swimSpeed, input.jump ? 1 : 0);
  toOwnFrame(wish, wish, character);
  toOwnFrame(flow, current, character);
  toOwnFrame(velocity, state.velocity, character);
  // Buoyancy gives way to the stroke in proportion, so that a slight tilt of the stick makes no sudden change.
  const effort = settings.swimSpeed > 0 ? Math.abs(wish.y) / settings.swimSpeed : 0;
  const below = depth - FLOAT_DEPTH * settings.height;
  const most = Math.abs(below) < AFLOAT ? 0 : below * Math.min(FLOAT_RATE, 1 / seconds);
  wish.x += flow.x;
  wish.y = Math.min(wish.y + flow.y + settings.buoyancy * (1 - effort), most);
  wish.z += flow.z;

  const x = wish.x - velocity.x;
  const y = wish.y - velocity.y;
  const z = wish.z - velocity.z;
  fromOwnFrame(wish, wish, character);
  // The divisor takes the drag at the middle of the tick, so that a plunge goes as deep at any tick rate.
  step.acceleration =
    (settings.swimAcceleration + DRAG * Math.sqrt(x * x + y * y + z * z)) / (1 + (DRAG * seconds) / 2);
}

function isAtSurface({ character }: SwimStep, { depth }: SwimState): boolean {
  return (
    depth <= SURFACE_DEPTH * character.settings.height &&
    character.state.hold === "free" &&
    character.state.stunTime === 0
  );
}

function lookForBank(step: SwimStep, own: SwimState): void {
  const { input, settings } = step.character;
  copyVec3(search.direction, input.move);
  search.lowest = Math.min(settings.stepHeight, settings.radius) / 2;
  search.highest = own.depth + settings.climbOutHeight;
  const bank = findLedge(step, search);
  if (bank && settings.swimSpeed > 0) pullUp(step, own.haul, bank, settings.swimSpeed);
}

/** Wades, floats, swims and dives in water from `addWater`. A move along its up dives and rises, and jump rises or leaps out. */
export const swim = /* @__PURE__ */ defineFeature({
  name: "swim",
  version: 1,
  modes: { swim: { priority: PRIORITY, isHeldUp: true, swims: true, refillsJumps: true, canCrouch: true } },
  settings: SETTINGS,
  aka: { swimSpeed: ["maxSwimSpeed"], swimJumpSpeed: ["outOfWaterZ"] },
  ranges: { swimAcceleration: [0, Infinity], buoyancy: [-1000, 1000] },
  state: STATE,

  start(step, own): void {
    const { state } = step.character;
    const isAfloat = state.mode === "swim" && state.support !== "ground" && !own.haul.isUnderWay;
    if (isAfloat && readMove(step).y >= 0 && isAtSurface(step, own)) lookForBank(step, own);
  },

  steer(step, own): void {
    const { character } = step;
    const { state, settings } = character;
    if (state.mode !== "swim") {
      if (own.depth > 0 && getModeTraits(character).isOnFoot) wade(step, own);
    } else if (own.haul.isUnderWay) steerHaul(step, own.haul, settings.swimSpeed);
    else if (step.wantsJump && settings.swimJumpSpeed > 0 && isAtSurface(step, own)) {
      step.canJump = true;
      step.jumpSpeed = settings.swimJumpSpeed;
      leaveMode(step, "swim");
    } else stroke(step, own);
  },

  finish(step, own): void {
    const { state } = step.character;
    measureWater(step, own);
    if (state.mode !== "swim") {
      own.haul.isUnderWay = false;
      if (shouldStart(step, own) && !isModeNew(step)) setMode(step.world, step.character, "swim");
    } else if ((!own.haul.isUnderWay || finishHaul(step, own.haul)) && shouldStop(step, own)) {
      leaveMode(step, "swim");
    }
  },

  isIdle: ({ state }): boolean => state.mode !== "swim",
});
