import { defineFeature, getModeTraits, type Step, setMode } from "../index.ts";
import { hasHeadroom, isCramped, setHeight } from "../kit/index.ts";
import { changePace } from "./steering.ts";

const SETTINGS = {
  /** Metres. It is kept between twice the radius and the standing height. */
  crouchHeight: 1.1,
  /** Metres per second, and never more than `speed`. */
  crouchSpeed: 2.5,
};

const STATE = {
  /** Whether it is below its standing height. */
  isLow: false,
  /** `setMode` asked for the crouch. It lasts until the mode changes or the button is used. */
  isOrdered: false,
  /** The height that it ducked from. */
  from: 0,
};

type CrouchStep = Step<object, typeof SETTINGS>;

function findLowHeight(settings: CrouchStep["character"]["settings"]): number {
  return Math.max(2 * settings.radius, Math.min(settings.crouchHeight, settings.height));
}

/** Another move may have left it under a low roof. It then crouches as if it had ducked there by itself. */
function isLeftLow(step: CrouchStep): boolean {
  return isCramped(step) && step.character.state.height <= findLowHeight(step.character.settings);
}

function duck(step: CrouchStep, own: typeof STATE): void {
  const { state, settings } = step.character;
  const low = findLowHeight(settings);
  if (!own.isLow) own.from = isLeftLow(step) ? settings.height : state.height;
  // This is a rise if `crouchHeight` has been raised while it was down.
  if (hasHeadroom(step, low)) setHeight(step, low);
  own.isLow = true;
}

/** One who had no room for its full height stands as tall as it was, and then asks for the rest, which can wait. */
function standUp(step: CrouchStep, own: typeof STATE): void {
  const { state, settings } = step.character;
  const height = Math.min(own.from || Infinity, settings.height);
  if (state.height === own.from) state.height = settings.height;
  else if (hasHeadroom(step, height)) state.height = height;
  own.isLow = state.height < settings.height;
}

/** Ducks while `input.crouch` is held, and for as long after as there is no room to stand. A swimmer curls up. */
export const crouch = /* @__PURE__ */ defineFeature({
  name: "crouch",
  version: 1,
  modes: { crouch: { priority: 0, isOnFoot: true, canCrouch: true } },
  input: { crouch: false },
  settings: SETTINGS,
  aka: { crouchHeight: ["crouchedHalfHeight", "crouchingHeight"], crouchSpeed: ["maxWalkSpeedCrouched"] },
  state: STATE,
  crawl: { button: "crouch", findHeight: findLowHeight },

  start(step, own): void {
    const { world, character } = step;
    const { input, state } = character;
    const { canCrouch, staysLow } = getModeTraits(character);
    if (step.isRemote || state.hold === "frozen" || state.stunTime > 0 || (staysLow && own.isLow)) return;
    // Only `setMode` can have put it in this mode without lowering it.
    own.isOrdered = state.mode === "crouch" && !input.crouch && (own.isOrdered || !own.isLow);
    const ducks = own.isOrdered || (canCrouch && (input.crouch || (!own.isLow && isLeftLow(step))));
    if (ducks) duck(step, own);
    else if (own.isLow) standUp(step, own);
    if (state.mode === "walk" || state.mode === "crouch") setMode(world, character, own.isLow ? "crouch" : "walk");
  },

  steer(step): void {
    const { state, settings } = step.character;
    if (state.mode === "crouch") changePace(step, Math.min(settings.crouchSpeed, settings.speed));
  },

  remove({ state, settings }, own): void {
    if (own.isLow) state.height = settings.height;
  },

  isIdle: ({ state }, own): boolean => !own.isLow && state.mode !== "crouch",
});
