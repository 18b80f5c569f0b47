// What `input.move` asks of a hanging body.

import { copyVec3, dot, findHeading, type PlacedEdge, vec3, zeroVec3 } from "../../../kit/index.ts";
import type { HangState, HangStep } from "./state.ts";

/** Each is a share of full effort. At most one is not 0. */
export interface Intent {
  /** Along the ledge. To the left is negative. */
  right: number;
  /** Up on to it. Away from it, or down, is negative. */
  up: number;
}

/** How much of a move must be along the up to count as up or down. */
const MIN_RISE = 0.1;
/** The cosine of 40 degrees: a move that is nearer than that to the wall's normal is not along the ledge. */
const SQUARE_ON = 0.766;
/** The cosine of 20 degrees: a move that has turned by less than that is still being held. */
const SAME_MOVE = 0.94;

const move = /* @__PURE__ */ vec3();

/**
 * A move keeps its meaning for as long as it is held. Otherwise the move that took a body round a corner, or over the
 * edge, would then point away from the wall and drop it.
 */
export function readIntent(out: Intent, step: HangStep, own: HangState, edge: PlacedEdge): Intent {
  const effort = findHeading(move, step);
  out.right = out.up = 0;
  if (effort === 0) {
    const rise = dot(step.character.input.move, step.up);
    if (Math.abs(rise) >= MIN_RISE) out.up = rise;
    zeroVec3(own.heldMove);
    return out;
  }
  if (dot(move, own.heldMove) < SAME_MOVE) {
    const towards = -dot(move, edge.normal);
    if (Math.abs(towards) > SQUARE_ON) {
      zeroVec3(own.heldMove);
      out.up = Math.sign(towards) * effort;
      return out;
    }
    copyVec3(own.heldMove, move);
    own.heldSide = Math.sign(dot(move, edge.right));
  }
  out.right = own.heldSide * effort;
  return out;
}
