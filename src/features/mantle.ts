import { defineFeature, getModeTraits, type Step } from "../index.ts";
import {
  canEnterMode,
  copyVec3,
  createHaul,
  dot,
  enterMode,
  findLedge,
  finishHaul,
  getGravity,
  type Ledge,
  leaveMode,
  steerHaul,
  vec3,
} from "../kit/index.ts";
import { pullUp } from "./pull-up.ts";

const SETTINGS = {
  /** The highest ledge that it can grab, in metres over its soles. A jump adds to this. */
  mantleHeight: 1.5,
  /** Metres per second, up and then across. */
  mantleSpeed: 4,
};

/** Metres from the body's side to the wall. */
const REACH = 0.25;
/** Metres per second. A body that falls faster cannot hold on. */
const MAX_FALL_SPEED = 12;
/** Modes of this priority or more, such as swimming, hanging and climbing, have their own ways up. A glide has none. */
const OWN_WAY_UP = 10;

const search = { direction: /* @__PURE__ */ vec3(), lowest: 0, highest: 0, reach: REACH };

/** Looks for a ledge ahead that is too high for a step, and for what is left of the jump. */
function findLedgeAhead(step: Step<object, typeof SETTINGS>): Ledge | null {
  const { input, state, settings } = step.character;
  const stands = state.support === "ground";
  const rise = dot(state.velocity, step.up);
  if (stands ? !input.jump : rise < -MAX_FALL_SPEED) return null;
  const rising = stands ? settings.jumpSpeed : Math.max(0, rise);
  const jumpLeft = rising > 0 ? (rising * rising) / (2 * getGravity(step.world, step.character)) : 0;
  copyVec3(search.direction, input.move);
  search.lowest = Math.max(Math.min(settings.stepHeight, settings.radius), jumpLeft);
  search.highest = settings.mantleHeight;
  return findLedge(step, search);
}

/** Pulls itself on to a ledge that it moves towards, when in the air or holding jump, if there is room. */
export const mantle = /* @__PURE__ */ defineFeature({
  name: "mantle",
  version: 1,
  modes: { mantle: { priority: 30, isHeldUp: true, mantles: true, isInterruptible: true, staysLow: true } },
  settings: SETTINGS,
  aka: { mantleHeight: ["maxLedgeHeight", "ledgeHeight"] },
  ranges: { mantleSpeed: [0.01, 1000] },
  state: /* @__PURE__ */ Object.assign(/* @__PURE__ */ createHaul(), { timing: { crest: 0, duration: 0 } }),
  shared: ["timing"],

  start(step, haul): void {
    const { isOnFoot, priority } = getModeTraits(step.character);
    const ledge = (isOnFoot || priority < OWN_WAY_UP) && canEnterMode(step, "mantle") && findLedgeAhead(step);
    if (!ledge || !enterMode(step, "mantle")) return;
    Object.assign(haul.timing, pullUp(step, haul, ledge, step.character.settings.mantleSpeed));
  },

  steer(step, haul): void {
    const { state, settings } = step.character;
    if (state.mode === "mantle" && haul.isUnderWay) steerHaul(step, haul, settings.mantleSpeed);
  },

  finish(step, haul): void {
    if (step.character.state.mode !== "mantle") haul.isUnderWay = false;
    else if (!haul.isUnderWay || finishHaul(step, haul)) leaveMode(step, "mantle");
  },

  findTiming: ({ timing }) => timing,
  isIdle: ({ state }): boolean => state.mode !== "mantle",
});
