import type { Step } from "../../../index.ts";
import { createEdge, createHaul } from "../../../kit/index.ts";

export const SETTINGS = {
  /** Metres per second along the ledge. */
  shimmySpeed: 1.5,
  /** Metres per second, up and then across. */
  pullUpSpeed: 4,
  /** Metres per second away from the wall, of a jump back. */
  hangJumpSpeed: 4,
  /** Metres per second. A body that falls faster cannot hold on. */
  maxCatchSpeed: 16,
};

export const STATE = {
  /** What its hands are on. */
  edge: /* @__PURE__ */ createEdge(),
  /** What it is doing there. */
  stage: "hold" as "lower" | "hold" | "pull",
  /** Seconds since it began to hold. */
  holdTime: 0,
  /** Seconds for which it has been moving away from the wall. */
  awayTime: 0,
  /** Seconds for which it has been far from where it should hang. */
  strainTime: 0,
  /** Seconds until it may catch a ledge again. */
  waitTime: 0,
  /** Seconds for which it may yet turn back to an edge that it has stepped off. */
  turnBackTime: 0,
  /** It has jumped, and has not come down yet. */
  hasJumped: false,
  /** The way that `input.move` pointed when it began to shimmy or to lower itself, or zero. */
  heldMove: { x: 0, y: 0, z: 0 },
  /** What that move means for as long as it is held: 1 to the right, -1 to the left, or 0 for nothing. */
  heldSide: 0,
  haul: /* @__PURE__ */ createHaul(),
  /** That of the pull up. */
  timing: { crest: 0, duration: 0 },
};

export type HangStep = Step<object, typeof SETTINGS>;
export type HangState = typeof STATE;
