import {
  type Character,
  defineFeature,
  emitEvent,
  getModeTraits,
  type Step,
  type Vec3,
  wasPressed,
} from "../../index.ts";
import {
  addScaled,
  clamp,
  copyVec3,
  dot,
  enterMode,
  findFacing,
  findHeading,
  flatten,
  isZeroVec3,
  leaveMode,
  normalizeVec3,
  setPace,
  vec3,
  zeroVec3,
} from "../../kit/index.ts";

// It is not called "dash", which many games have declared for a dash of their own.
declare module "../../index.ts" {
  interface EventTypes {
    /** It began to dash along `direction`, which is level and of length 1. */
    startDash: { character: Character; direction: Vec3 };
  }
}

const SETTINGS = {
  /** Metres. */
  dashDistance: 3,
  /** Metres per second. */
  dashSpeed: 15,
  /** Seconds from the start of one dash until the next can start. */
  dashCooldown: 0.6,
  /** How many times it can dash in one flight. */
  airDashes: 1,
};

const STATE = {
  direction: { x: 0, y: 0, z: 0 },
  /** Counting metres, not ticks, makes a dash as long at any tick rate. */
  metresLeft: 0,
  /** Seconds until it can dash again. */
  waitTime: 0,
  /** How many times it has dashed in this flight. */
  used: 0,
};

type DashStep = Step<{ dash: boolean }, typeof SETTINGS>;
type DashState = typeof STATE;

/** Sums of ticks and of strides end a rounding error away from zero. */
const ROUNDING = 1e-9;

function begin(step: DashStep, own: DashState): void {
  const { world, character, up } = step;
  const { state, settings } = character;
  const isInAir = state.support !== "ground";
  if (own.waitTime > 0 || (isInAir && own.used >= settings.airDashes) || !enterMode(step, "dash")) return;
  if (findHeading(own.direction, step) === 0) findFacing(own.direction, character);
  if (isInAir) own.used++;
  own.metresLeft = settings.dashDistance;
  own.waitTime = settings.dashCooldown;
  if (isInAir) flatten(state.velocity, state.velocity, up);
  emitEvent(world, "startDash", { character, direction: copyVec3(vec3(), own.direction) });
}

/** It comes out of a dash at the pace that the input asks for, so with none it stops dead. */
function findExitSpeed({ character: { input, settings } }: DashStep, { direction }: DashState): number {
  return clamp(dot(input.move, direction), 0, 1) * settings.speed;
}

function end(step: DashStep, own: DashState): void {
  setPace(step, own.direction, findExitSpeed(step, own));
  zeroVec3(own.direction);
  leaveMode(step, "dash");
}

function rush(step: DashStep, own: DashState): void {
  const { character, seconds, up } = step;
  const { input, state, settings } = character;
  // The up turns as it goes round a planet.
  normalizeVec3(own.direction, flatten(own.direction, own.direction, up));
  const share = Math.min(1, own.metresLeft / (settings.dashSpeed * seconds));
  own.metresLeft = Math.max(0, own.metresLeft - settings.dashSpeed * seconds);
  setPace(step, own.direction, share * settings.dashSpeed + (1 - share) * findExitSpeed(step, own));
  step.acceleration = 0;
  if (isZeroVec3(input.face)) copyVec3(step.facing, own.direction);

  // A jump or a bounce rises no higher than it would have, but nothing falls until the dash is over.
  const rise = dot(state.velocity, up);
  if (state.support === "ground" || (step.wantsJump && step.canJump)) return;
  if (rise < 0) addScaled(state.velocity, state.velocity, up, -rise);
  step.gravity = clamp(rise / seconds, 0, step.gravity);
}

/** A press of `input.dash` gives a short, level burst along `input.move`, or the way that it faces. */
export const dash = /* @__PURE__ */ defineFeature({
  name: "dash",
  version: 1,
  modes: { dash: { priority: 9, isInterruptible: true, canCrouch: true } },
  input: { dash: false },
  bindings: { dash: { key: "KeyX", padButton: 2, label: "Dash" } },
  settings: SETTINGS,
  aka: { dashDistance: ["dashLength", "dashRange"], airDashes: ["maxDashes", "dashCount"] },
  ranges: { dashSpeed: [0.01, 1000] },
  state: STATE,
  links: [
    {
      kind: "dash",
      findReach: ({ dashDistance, airDashes }) => ({ across: airDashes > 0 ? dashDistance : 0 }),
      press(input, { isFalling, isInMode, gap }, own): void {
        input.dash = isFalling && !isInMode && own.used === 0 && gap > 1;
      },
    },
  ],

  start(step, own): void {
    const { character, seconds } = step;
    const { input, state } = character;
    if (own.waitTime > 0) own.waitTime = own.waitTime > seconds + ROUNDING ? own.waitTime - seconds : 0;
    if (own.used > 0 && (state.support === "ground" || getModeTraits(character).refillsJumps)) own.used = 0;
    if (state.mode !== "dash") own.metresLeft = 0;
    else if (own.metresLeft < ROUNDING && state.hold === "free") end(step, own);
    if (input.dash && wasPressed(step, "dash")) begin(step, own);
  },

  steer(step, own): void {
    if (step.character.state.mode === "dash") rush(step, own);
  },

  wakesOn: ["buttons"],
  isIdle: ({ state }, own): boolean =>
    own.waitTime === 0 && own.used === 0 && own.metresLeft === 0 && state.mode !== "dash",
});
