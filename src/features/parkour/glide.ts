import { type Character, defineFeature, emitEvent, findWind, type Step } from "../../index.ts";
import {
  addScaled,
  breakFall,
  canEnterMode,
  clamp,
  dot,
  enterMode,
  findMove,
  flatten,
  isZeroVec3,
  leaveMode,
  lengthOf,
  scaleVec3,
  subtractVec3,
  vec3,
} from "../../kit/index.ts";

declare module "../../index.ts" {
  interface EventTypes {
    /** It has opened its glider. */
    glide: { character: Character };
  }
}

const SETTINGS = {
  /** Metres per second through the air, at a full `input.move`. */
  glideSpeed: 8,
  /** Metres per second at which it sinks through the air. */
  glideFallSpeed: 2,
  /** Metres per second squared, for turning and for getting up to speed. */
  glideAcceleration: 10,
};

type GlideStep = Step<object, typeof SETTINGS>;

/** The share of its acceleration at which it takes on the wind's speed, when it is not steered. */
const COASTING = 0.4;
/** Metres per second squared at which it stops a fall or is lifted, and the share of any faster fall lost in a second. */
const LIFT = 25;
const DRAG = 4;

const wind = /* @__PURE__ */ vec3();
const middle = /* @__PURE__ */ vec3();
const change = /* @__PURE__ */ vec3();

function readWind({ world, character: { state }, up }: GlideStep): void {
  findWind(world, addScaled(middle, state.position, up, state.height / 2), wind);
}

/** It stays shut on the way up, so that holding the button never cuts a jump short. An updraught opens it sooner. */
function isSinking(step: GlideStep): boolean {
  readWind(step);
  return dot(step.character.state.velocity, step.up) <= Math.max(0, dot(wind, step.up));
}

/** Changes the velocity evenly over the tick, and the move with it. */
function applyChange({ character: { state }, displacement, seconds }: GlideStep): void {
  addScaled(state.velocity, state.velocity, change, 1);
  addScaled(displacement, displacement, change, seconds / 2);
}

function steerAcross(step: GlideStep): void {
  const { state, settings } = step.character;
  const share = isZeroVec3(findMove(change, step)) ? COASTING : 1;
  addScaled(change, wind, change, settings.glideSpeed);
  flatten(change, subtractVec3(change, change, state.velocity), step.up);
  const most = share * settings.glideAcceleration * step.seconds;
  if (lengthOf(change) > most) scaleVec3(change, change, most / lengthOf(change));
  applyChange(step);
}

/** Gravity has acted already. Lift only ever pushes up, so a body that leaves an updraught coasts over the top. */
function holdUp(step: GlideStep): void {
  const { character, seconds, up, gravity } = step;
  const shortfall = dot(wind, up) - character.settings.glideFallSpeed - dot(character.state.velocity, up);
  const most = (gravity + Math.max(LIFT, DRAG * shortfall)) * seconds;
  scaleVec3(change, up, clamp(shortfall, 0, most));
  applyChange(step);
  breakFall(step);
}

/** Sinks slowly while `input.glide` is held in the air, and goes with any wind from `addWind`. */
export const glide = /* @__PURE__ */ defineFeature({
  name: "glide",
  version: 1,
  modes: { glide: { priority: 6, isHeldUp: true, isInterruptible: true } },
  input: { glide: false },
  bindings: { glide: { key: "KeyG", padButton: 5, label: "Glide" } },
  settings: SETTINGS,
  aka: { glideFallSpeed: ["glideSinkSpeed", "sinkSpeed", "sinkRate", "glideGravity"] },
  ranges: { glideSpeed: [0, 1000], glideFallSpeed: [0, 1000] },
  state: {
    /** Its event has been raised. */
    isOpen: false,
  },
  links: [
    {
      kind: "glide",
      findReach: ({ glideSpeed, glideFallSpeed }) => ({ glideRatio: glideSpeed / Math.max(glideFallSpeed, 0.01) }),
      press(input, { isFalling, isInMode, gap }): void {
        input.glide = (isFalling || isInMode) && gap > 1;
      },
    },
  ],

  start(step): void {
    const { input, state } = step.character;
    if (!input.glide) {
      if (state.mode === "glide") leaveMode(step, "glide");
    } else if (state.support === "air" && canEnterMode(step, "glide") && isSinking(step)) enterMode(step, "glide");
  },

  steer(step): void {
    const { state } = step.character;
    if (state.mode === "glide" && state.support !== "ground") step.acceleration = 0;
  },

  move(step): void {
    const { state } = step.character;
    if (state.mode !== "glide" || state.support === "ground") return;
    readWind(step);
    steerAcross(step);
    holdUp(step);
  },

  finish(step, own): void {
    const { world, character } = step;
    const { state } = character;
    if (state.mode !== "glide") own.isOpen = false;
    else if (!own.isOpen) {
      // It lasts through its first tick even if that lands it, or onlookers would never see it.
      own.isOpen = true;
      if (step.seconds > 0) emitEvent(world, "glide", { character });
    } else if (state.support === "ground") leaveMode(step, "glide");
  },

  wakesOn: ["buttons"],
  isIdle: ({ state }, own): boolean => state.mode !== "glide" && !own.isOpen,
});
