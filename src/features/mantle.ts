import { defineFeature, type Step } from "../index.ts";
import { beginHaul, createHaul, finishHaul, steerHaul } from "../kit/haul.ts";
import { foreseeFeet } from "../kit/hold.ts";
import { createLedgeSearch, findLedge, type Ledge } from "../kit/ledge.ts";
import { isFreeToAct, isOnFoot, switchMode } from "./modes.ts";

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

const search = /* @__PURE__ */ createLedgeSearch();

/** Looks for a ledge ahead that is too high for a step, and for what is left of the jump. */
function findLedgeAhead(step: Step<object, typeof SETTINGS>): Ledge | null {
  const { input, state, settings } = step.character;
  const stands = state.support === "ground";
  if (stands ? !input.jump : state.velocity.y < -MAX_FALL_SPEED) return null;
  const rising = stands ? settings.jumpSpeed : Math.max(0, state.velocity.y);
  const jumpLeft = rising > 0 ? (rising * rising) / (2 * step.world.gravity * settings.gravityScale) : 0;
  search.direction.x = input.move.x;
  search.direction.z = input.move.z;
  search.lowest = Math.max(Math.min(settings.stepHeight, settings.radius), jumpLeft);
  search.highest = settings.mantleHeight;
  search.reach = REACH;
  foreseeFeet(step, 0);
  return findLedge(step, search);
}

/** Pulls itself on to a ledge that it moves towards, when in the air or holding jump, if there is room. */
export const mantle = /* @__PURE__ */ defineFeature({
  name: "mantle",
  version: 1,
  modes: ["mantle"],
  settings: SETTINGS,
  ranges: { mantleSpeed: [0.01, 1000] },
  state: /* @__PURE__ */ createHaul(),

  start(step, haul): void {
    const { character } = step;
    const ledge = isOnFoot(character) && isFreeToAct(character) && findLedgeAhead(step);
    if (!ledge) return;
    switchMode(step, "mantle");
    beginHaul(step, haul, ledge, character.settings.mantleSpeed);
  },

  steer(step, haul): void {
    const { state, settings } = step.character;
    if (state.mode === "mantle" && haul.isUnderWay) steerHaul(step, haul, settings.mantleSpeed);
  },

  finish(step, haul): void {
    if (step.character.state.mode !== "mantle") haul.isUnderWay = false;
    else if (!haul.isUnderWay || finishHaul(step, haul)) switchMode(step, "walk");
  },

  isIdle: ({ state }): boolean => state.mode !== "mantle",
});
