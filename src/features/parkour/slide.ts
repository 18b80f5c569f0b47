import {
  type Character,
  defineFeature,
  emitEvent,
  getModeTraits,
  getSurface,
  type Step,
  type Vec3,
  wasPressed,
} from "../../index.ts";
import {
  addScaled,
  copyVec3,
  dot,
  enterMode,
  findMove,
  findPace,
  flatten,
  getGravity,
  hasHeadroom,
  isZeroVec3,
  leaveMode,
  lengthOf,
  normalizeVec3,
  scaleVec3,
  setHeight,
  setPace,
  subtractVec3,
  vec3,
} from "../../kit/index.ts";

declare module "../../index.ts" {
  interface EventTypes {
    /** It began to slide, at `speed` metres per second. */
    startSlide: { character: Character; speed: number };
  }
}

const SETTINGS = {
  /** Metres. It is kept between twice the radius and the standing height. */
  slideHeight: 0.8,
  /** Metres per second squared of braking, times the surface's friction. */
  slideFriction: 2.5,
  /** Metres per second squared with which `input.move` bends its path. */
  slideSteering: 8,
  /** Metres per second beyond which a slope adds nothing. */
  maxSlideSpeed: 20,
};

const STATE = {
  /** The button is held, and has not had a slide yet. So it can be pressed early, as in the air. */
  isAsked: false,
  /** It has lowered the body. */
  isLow: false,
  /** A slide has ended. If the body is in the air or jumps at once, it keeps that speed until it lands. */
  isCoasting: false,
  /** Seconds since the slide began, and since it last touched the ground. */
  time: 0,
  airTime: 0,
};

type SlideStep = Step<{ slide: boolean }, typeof SETTINGS>;
type SlideState = typeof STATE;

/** Shares of the walking speed above which a slide can start, and below which it is over. */
const START_PACE = 0.6;
const STOP_PACE = 0.3;
/** Seconds for which a tap slides. */
const MIN_TIME = 0.4;
/** Seconds off the ground that are only a bump. */
const MAX_AIR_TIME = 0.2;
/** The cosine of 120 degrees: a move that points further back than that brakes a flight. */
const PULLING_BACK = -0.5;

const pace = /* @__PURE__ */ vec3();
const heading = /* @__PURE__ */ vec3();
const pull = /* @__PURE__ */ vec3();
const aside = /* @__PURE__ */ vec3();

/** The level part of the acceleration that gravity gives along the ground. */
function findPull(out: Vec3, { world, character, up }: SlideStep): Vec3 {
  const { groundNormal } = character.state;
  return scaleVec3(out, flatten(out, groundNormal, up), getGravity(world, character) * dot(groundNormal, up));
}

function findBraking({ world, character }: SlideStep): number {
  return character.settings.slideFriction * (getSurface(world, character)?.friction ?? 1);
}

function isOnSlope(step: SlideStep): boolean {
  return lengthOf(findPull(pull, step)) > findBraking(step);
}

function begin(step: SlideStep, own: SlideState): void {
  const { world, character } = step;
  const speed = lengthOf(findPace(pace, step));
  const hasWay = speed > START_PACE * character.settings.speed || isOnSlope(step);
  if (!hasWay || !enterMode(step, "slide")) return;
  own.isAsked = false;
  own.time = own.airTime = 0;
  emitEvent(world, "startSlide", { character, speed });
}

/** It goes on under a roof for as long as it has the speed, and after that walks out bent low. */
function goesOn(step: SlideStep, own: SlideState): boolean {
  const { input, settings } = step.character;
  if (own.airTime >= MAX_AIR_TIME) return false;
  if (lengthOf(findPace(pace, step)) <= STOP_PACE * settings.speed) return input.slide && isOnSlope(step);
  return input.slide || own.time < MIN_TIME || !hasHeadroom(step, settings.height);
}

/** A slide that ends in the air starts again on landing, if the button is still held. */
function end(step: SlideStep, own: SlideState, isInAir: boolean): void {
  own.isCoasting = true;
  own.isAsked = isInAir && step.character.input.slide;
  leaveMode(step, "slide");
}

function keepHeight(step: SlideStep, own: SlideState): void {
  const { state, settings } = step.character;
  const isSliding = state.mode === "slide";
  if (!isSliding && getModeTraits(step.character).staysLow) return;
  const low = Math.max(2 * settings.radius, Math.min(settings.slideHeight, settings.height));
  setHeight(step, isSliding ? low : settings.height);
  own.isLow = isSliding;
}

/** Turns `heading` towards the move. Steering so can add no speed, however it is timed. */
function bend(step: SlideStep, speed: number): void {
  flatten(aside, findMove(aside, step), normalizeVec3(heading, pace));
  const turn = step.character.settings.slideSteering * step.seconds;
  normalizeVec3(heading, addScaled(heading, pace, aside, Math.min(turn, speed)));
}

function skid(step: SlideStep): void {
  const { character, seconds, wish } = step;
  const before = lengthOf(findPace(pace, step));
  bend(step, before);
  addScaled(wish, scaleVec3(wish, heading, before), findPull(pull, step), seconds);
  const speed = Math.min(
    lengthOf(wish) - findBraking(step) * seconds,
    Math.max(before, character.settings.maxSlideSpeed),
  );
  scaleVec3(wish, normalizeVec3(wish, wish), Math.max(0, speed));
  // Spreading the change over the tick makes a slide as long at any tick rate.
  step.acceleration = lengthOf(subtractVec3(aside, wish, pace)) / seconds;
  if (isZeroVec3(character.input.face)) copyVec3(step.facing, wish);
}

function coast(step: SlideStep): void {
  const speed = lengthOf(findPace(pace, step));
  bend(step, speed);
  setPace(step, heading, speed);
  step.acceleration = 0;
}

/** Whether the usual steering in the air would take away speed that the player wants. */
function wantsToCoast(step: SlideStep): boolean {
  const { character } = step;
  const { input, state, settings } = character;
  const stays = state.support === "ground" && !(step.wantsJump && step.canJump);
  if (stays || state.stunTime > 0 || !getModeTraits(character).isOnFoot) return false;
  const speed = lengthOf(findPace(pace, step));
  return speed > settings.speed && dot(input.move, pace) > PULLING_BACK * speed;
}

/** While `input.slide` is held, drops low and slides on with the speed that it had. Slopes add to that. */
export const slide = /* @__PURE__ */ defineFeature({
  name: "slide",
  version: 1,
  modes: { slide: { priority: 5, isInterruptible: true, staysLow: true } },
  input: { slide: false },
  bindings: { slide: { key: "KeyV", padButton: 4, label: "Slide" } },
  settings: SETTINGS,
  aka: { slideFriction: ["slideDeceleration", "slideDrag"], maxSlideSpeed: ["slideSpeed", "slideMaxSpeed"] },
  state: STATE,

  start(step, own): void {
    const { input, state } = step.character;
    if (step.isRemote) return;
    own.isAsked = input.slide && (own.isAsked || wasPressed(step, "slide"));
    if (state.mode === "slide" && !goesOn(step, own)) end(step, own, state.support !== "ground");
    if (own.isAsked && state.support === "ground") begin(step, own);
    if (own.isLow || state.mode === "slide") keepHeight(step, own);
  },

  steer(step, own): void {
    const { state } = step.character;
    if (state.mode !== "slide") {
      own.isCoasting &&= wantsToCoast(step);
      if (own.isCoasting) coast(step);
      return;
    }
    const stands = state.support === "ground";
    const jumps = step.wantsJump && step.canJump;
    own.time += step.seconds;
    // A jump ends it in the next tick. One that ended in the tick in which it began would be hidden from onlookers.
    if (jumps) own.airTime = MAX_AIR_TIME;
    else own.airTime = stands ? 0 : own.airTime + step.seconds;
    if (stands && !jumps) skid(step);
    else coast(step);
  },

  remove({ state, settings }, own): void {
    if (own.isLow) state.height = settings.height;
  },

  wakesOn: ["buttons"],
  isIdle: ({ state }, own): boolean => !own.isLow && !own.isAsked && !own.isCoasting && state.mode !== "slide",
});
