import { type Character, defineFeature, emitEvent, type Vec3, wasPressed } from "../../../index.ts";
import {
  canEnterMode,
  copyEdge,
  copyVec3,
  createEdge,
  createPlacedEdge,
  dot,
  enterMode,
  findFeet,
  findLedge,
  finishHaul,
  followEdge,
  holdOn,
  isModeNew,
  leaveGround,
  leaveMode,
  lengthOf,
  placeEdge,
  scaleVec3,
  steerHaul,
  subtractVec3,
  takeJump,
  vec3,
  zeroVec3,
} from "../../../kit/index.ts";
import { pullUp } from "../../pull-up.ts";
import { catchLedge, lowerFromTop } from "./catch.ts";
import { type Intent, readIntent } from "./intent.ts";
import { findHangPlace, getDepth } from "./place.ts";
import { type HangState, type HangStep, SETTINGS, STATE } from "./state.ts";

declare module "../../../index.ts" {
  interface EventTypes {
    /** It took hold of a ledge at `point`, whose wall has that `normal`: in a fall, or by lowering itself `fromTop`. */
    hang: { character: Character; point: Vec3; normal: Vec3; fromTop: boolean };
  }
}

/** Seconds that it hangs before a move at the wall pulls it up, since that is also the move which caught the ledge. */
const PULL_DELAY = 0.35;
/** Seconds of moving away before it drops, in which jump may yet be pressed. */
const DROP_DELAY = 0.2;
/** Seconds after letting go in which it catches nothing. */
const WAIT_TIME = 0.3;
/** Seconds after stepping off an edge in which turning back takes hold of it. */
const TURN_BACK_TIME = 0.5;
/** Metres per second at which the body settles into its place, besides the speed of its shimmy. */
const SETTLE_SPEED = 4;
/** How far the body may be from its place, in radii, and the seconds for which it can bear to be further. */
const LEASH = 0.5;
const MAX_STRAIN_TIME = 0.5;
/** Heights from its place at which it lets go at once, as when what it holds is teleported. */
const MAX_LAG = 2;
/** Metres over or under the edge, and from the body's side, within which it looks for a place to stand. */
const TOP_RANGE = 0.6;

// `steer` fills these afresh.
const edge = /* @__PURE__ */ createPlacedEdge();
const place = /* @__PURE__ */ vec3();
const intent: Intent = { right: 0, up: 0 };

const next = /* @__PURE__ */ createEdge();
const nextEdge = /* @__PURE__ */ createPlacedEdge();
const nextPlace = /* @__PURE__ */ vec3();
const feet = /* @__PURE__ */ vec3();
const way = /* @__PURE__ */ vec3();
const search = { direction: /* @__PURE__ */ vec3(), lowest: 0, highest: 0, reach: TOP_RANGE };

function watchFlight(step: HangStep, own: HangState): void {
  const hasJustLeft = step.supportBefore === "ground";
  own.hasJumped ||= hasJustLeft ? dot(step.character.state.velocity, step.up) > 0 : wasPressed(step, "jump");
  own.turnBackTime = hasJustLeft && !own.hasJumped ? TURN_BACK_TIME : Math.max(0, own.turnBackTime - step.seconds);
  own.waitTime = Math.max(0, own.waitTime - step.seconds);
}

function takeHold(step: HangStep, own: HangState): void {
  const { world, character } = step;
  const fromTop = step.supportBefore === "ground";
  if (!canEnterMode(step, "hang") || !(fromTop ? lowerFromTop(step, own) : catchLedge(step, own))) return;
  enterMode(step, "hang");
  own.stage = fromTop ? "lower" : "hold";
  own.hasJumped = false;
  own.holdTime = own.awayTime = own.strainTime = own.turnBackTime = own.heldSide = 0;
  if (!fromTop) zeroVec3(own.heldMove);
  const { point, normal } = placeEdge(createPlacedEdge(), step, own.edge);
  emitEvent(world, "hang", { character, point, normal, fromTop });
}

function letGo(step: HangStep, own: HangState): void {
  own.edge.mesh = 0;
  own.haul.isUnderWay = false;
  own.waitTime = WAIT_TIME;
  leaveMode(step, "hang");
}

/** Sets `way` to what takes the soles to a place by this edge, and gives its length. */
function measureWay(step: HangStep, own: HangState, to: Vec3): number {
  return lengthOf(subtractVec3(way, to, findFeet(feet, step, step.world.meshes.get(own.edge.mesh))));
}

/** Sets `edge` and `place`, and says whether the ledge can still be held. */
function findHold(step: HangStep, own: HangState): boolean {
  if (!followEdge(copyEdge(next, own.edge), step, 0)) return false;
  if (!findHangPlace(place, step, placeEdge(edge, step, own.edge))) return false;
  return measureWay(step, own, place) < MAX_LAG * step.character.settings.height;
}

/** The hands go along the ledge only where the body fits, and never far ahead of one that is held back. */
function shimmy(step: HangStep, own: HangState): void {
  const { radius, shimmySpeed } = step.character.settings;
  const metres = intent.right * shimmySpeed * step.seconds;
  followEdge(copyEdge(next, own.edge), step, metres);
  if (!findHangPlace(nextPlace, step, placeEdge(nextEdge, step, next))) return;
  const lag = measureWay(step, own, place);
  if (lag > (LEASH * radius) / 2 && measureWay(step, own, nextPlace) > lag) return;
  placeEdge(edge, step, copyEdge(own.edge, next));
  copyVec3(place, nextPlace);
}

/** Carries the body towards its place, facing the wall. */
function holdBody(step: HangStep, own: HangState): void {
  const { world, character, seconds } = step;
  const { state, settings } = character;
  holdOn(step, world.meshes.get(own.edge.mesh));
  leaveGround(step);
  const lag = measureWay(step, own, place);
  const most = (SETTLE_SPEED + settings.shimmySpeed) * seconds;
  scaleVec3(state.velocity, way, (lag > most ? most / lag : 1) / seconds);
  scaleVec3(step.facing, edge.normal, -1);
  scaleVec3(step.wish, edge.right, intent.right * settings.shimmySpeed);
  step.acceleration = 0;
  step.gravity = 0;

  const isInPlace = lag - most < LEASH * settings.radius;
  if (isInPlace) own.stage = "hold";
  if (own.stage === "hold") own.holdTime += seconds;
  own.strainTime = isInPlace ? 0 : own.strainTime + seconds;
}

/** Starts on to the top, if there is room. */
function tryPullUp(step: HangStep, own: HangState): boolean {
  const { pullUpSpeed } = step.character.settings;
  measureWay(step, own, edge.point);
  const height = dot(way, step.up);
  scaleVec3(search.direction, edge.normal, -1);
  search.lowest = height - TOP_RANGE;
  search.highest = height + TOP_RANGE;
  const ledge = findLedge(step, search);
  if (!ledge) return false;
  own.stage = "pull";
  Object.assign(own.timing, pullUp(step, own.haul, ledge, pullUpSpeed));
  takeJump(step, 0);
  steerHaul(step, own.haul, pullUpSpeed);
  return true;
}

/** Lets go with `speed` metres per second away from the wall. */
function pushOff(step: HangStep, own: HangState, speed: number): void {
  scaleVec3(step.character.state.velocity, edge.normal, speed);
  letGo(step, own);
}

/** Away from the wall it jumps back. With no room to pull up it jumps straight up, for a higher ledge. */
function jumpOff(step: HangStep, own: HangState): void {
  const { jumpSpeed, hangJumpSpeed } = step.character.settings;
  takeJump(step, jumpSpeed);
  pushOff(step, own, intent.up < 0 ? hangJumpSpeed : 0);
  own.hasJumped = true;
}

function steerHang(step: HangStep, own: HangState): void {
  readIntent(intent, step, own, edge);
  own.awayTime = intent.up < 0 ? own.awayTime + step.seconds : 0;
  const pulls = step.wantsJump ? intent.up >= 0 : intent.up > 0 && own.holdTime >= PULL_DELAY;
  if (pulls && tryPullUp(step, own)) return;
  if (step.wantsJump) jumpOff(step, own);
  else if (own.awayTime >= DROP_DELAY) pushOff(step, own, 0);
  else {
    if (intent.right !== 0 && own.stage === "hold") shimmy(step, own);
    holdBody(step, own);
  }
}

function keepsHold(step: HangStep, own: HangState): boolean {
  const { state } = step.character;
  if (state.mode !== "hang") return false;
  if (own.stage === "pull") return own.haul.isUnderWay && !finishHaul(step, own.haul);
  if (own.stage === "lower") return own.strainTime < MAX_STRAIN_TIME + getDepth(step) / SETTLE_SPEED;
  return own.strainTime < MAX_STRAIN_TIME && state.support !== "ground";
}

/**
 * Catches a ledge that it moves towards in a fall. Moving along the ledge shimmies, towards it pulls up, and away drops.
 * Jump pulls up too or, while moving away, jumps back. Crouching or backing slowly off an edge lowers it into a hang.
 */
export const ledgeHang = /* @__PURE__ */ defineFeature({
  name: "ledgeHang",
  version: 1,
  modes: { hang: { priority: 18, isHeldUp: true, refillsJumps: true, isInterruptible: true } },
  settings: SETTINGS,
  aka: { shimmySpeed: ["hangSpeed", "ledgeSpeed"], pullUpSpeed: ["climbUpSpeed"] },
  ranges: { shimmySpeed: [0, 100], pullUpSpeed: [0.01, 1000], hangJumpSpeed: [0, 1000] },
  state: STATE,
  links: [
    {
      kind: "hang",
      findReach: ({ height }) => ({ up: 1.1 * height, across: height }),
      press(input, { isInMode }): void {
        if (isInMode) input.jump = true;
      },
    },
  ],
  shared: ["edge", "stage", "timing"],

  steer(step, own): void {
    const { state, settings } = step.character;
    if (state.mode !== "hang") return;
    if (own.stage === "pull") steerHaul(step, own.haul, settings.pullUpSpeed);
    else if (findHold(step, own)) steerHang(step, own);
    else letGo(step, own);
  },

  finish(step, own): void {
    const { state } = step.character;
    if (step.isRemote) return;
    if (own.edge.mesh !== 0 || state.mode === "hang") {
      if (!keepsHold(step, own)) letGo(step, own);
    } else if (state.support === "ground" || step.seconds === 0) {
      own.hasJumped = false;
      own.waitTime = own.turnBackTime = 0;
    } else {
      watchFlight(step, own);
      if (own.waitTime === 0 && !isModeNew(step)) takeHold(step, own);
    }
  },

  findHandhold(out, { edge, stage }, { state }): boolean {
    if (state.mode !== "hang") return false;
    out.kind = stage === "hold" ? "ledge" : "top";
    copyVec3(out.point, edge.point);
    copyVec3(out.direction, edge.normal);
    out.mesh = edge.mesh;
    return true;
  },
  findTiming: ({ stage, timing }) => (stage === "pull" ? timing : null),
  wakesOn: ["air"],
  isIdle: ({ state }, own): boolean =>
    state.mode !== "hang" && own.edge.mesh === 0 && !own.hasJumped && own.waitTime === 0 && own.turnBackTime === 0,
});
