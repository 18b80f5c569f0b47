// The two ways into a hang: catching a ledge in a fall, and lowering oneself from its top.

import { getModeTraits } from "../../../index.ts";
import {
  copyEdge,
  copyVec3,
  createEdge,
  createPlacedEdge,
  dot,
  findEdge,
  findFacing,
  findHeading,
  flatten,
  followEdge,
  lengthOf,
  placeEdge,
  scaleVec3,
  vec3,
} from "../../../kit/index.ts";
import { findHangPlace, getDepth } from "./place.ts";
import type { HangState, HangStep } from "./state.ts";

/** Metres from the body's side to the wall: as a rule, and for one who turns back to the edge that it stepped off. */
const REACH = 0.3;
const TURN_BACK_REACH = 1.2;
/** Metres that such a one must have fallen. Any sooner, it may still get its feet back on top. */
const TURN_BACK_DROP = 0.6;
/** Metres by which the edge may be under or over the hands, at least. */
const SLACK = 0.2;
/** The share of its speed up to which a body goes over an edge with care. */
const CAREFUL_PACE = 0.6;
/** The cosine of 135 degrees: a move that is further than that from the facing is backwards. */
const BACKWARDS = -Math.SQRT1_2;

const search = { direction: /* @__PURE__ */ vec3(), lowest: 0, highest: 0, reach: REACH };
const found = /* @__PURE__ */ createEdge();
const placed = /* @__PURE__ */ createPlacedEdge();
const move = /* @__PURE__ */ vec3();
const facing = /* @__PURE__ */ vec3();
const place = /* @__PURE__ */ vec3();

/** Keeps the edge that `search` finds, if the body can hang from it. */
function takeEdge(step: HangStep, own: HangState): boolean {
  if (!findEdge(found, step, search) || !followEdge(found, step, 0)) return false;
  if (!findHangPlace(place, step, placeEdge(placed, step, found))) return false;
  copyEdge(own.edge, found);
  return true;
}

/** A falling body reaches the way that it moves. With no move, it reaches ahead only if it jumped. */
export function catchLedge(step: HangStep, own: HangState): boolean {
  const { character, up, seconds } = step;
  const fall = -dot(character.state.velocity, up);
  if (fall < 0 || fall > character.settings.maxCatchSpeed || getModeTraits(character).swims) return false;
  if (findHeading(search.direction, step) === 0) {
    if (!own.hasJumped) return false;
    findFacing(search.direction, character);
  }
  // The hands must not pass the edge between one tick and the next.
  const slack = SLACK + (fall * seconds) / 2;
  const turnsBack = own.turnBackTime > 0 && dot(search.direction, character.state.velocity) < 0;
  search.reach = turnsBack ? TURN_BACK_REACH : REACH;
  search.lowest = turnsBack ? TURN_BACK_DROP : getDepth(step) - slack;
  search.highest = getDepth(step) + slack;
  return takeEdge(step, own);
}

/** Whether it is crouching, or backing slowly. Nobody does either on the way to a leap. */
function isCareful({ character, up }: HangStep): boolean {
  const { input, state, settings } = character;
  const effort = lengthOf(flatten(move, input.move, up));
  if (effort === 0 || state.speed > CAREFUL_PACE * settings.speed || !getModeTraits(character).isOnFoot) return false;
  if (state.height < settings.height) return true;
  // One who faces the way that it moves may be turning round, and is not backing.
  const isFacingBack = settings.turnSpeed === 0 || dot(input.face, move) < 0;
  return isFacingBack && effort <= CAREFUL_PACE && dot(findFacing(facing, character), move) < BACKWARDS * effort;
}

/** For the tick in which the ground is left. One who has stepped off with care takes the edge behind it. */
export function lowerFromTop(step: HangStep, own: HangState): boolean {
  const { state, settings } = step.character;
  if (own.hasJumped || !isCareful(step)) return false;
  scaleVec3(search.direction, move, -1);
  search.reach = REACH;
  search.lowest = -SLACK;
  search.highest = settings.radius + SLACK - dot(state.velocity, step.up) * step.seconds;
  if (!takeEdge(step, own)) return false;
  copyVec3(own.heldMove, scaleVec3(move, move, 1 / lengthOf(move)));
  return true;
}
