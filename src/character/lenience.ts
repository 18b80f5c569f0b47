// As a body walks through a gravity field, the same face grows steeper or gentler. One at the slope limit would be ground
// in one tick and a wall in the next, so a body that stands on such a face is allowed a little more.

import { dot } from "../base/vector.ts";
import type { Character } from "./character.ts";
import { findSlopeLimit, type SlopeLimit } from "./settings.ts";
import type { Stage } from "./stage.ts";

/** Degrees more that are allowed, and within which of the limit a face counts as being at it. */
const LENIENCE = 1;
const MAX_SLOPE = 89;

const limits: WeakMap<object, Record<"gentler" | "own" | "lenient", SlopeLimit>> = /* @__PURE__ */ new WeakMap();

/** Sets the slope limit for a tick, or with `stands` false for a placement. Call it once `fieldGravity` is known. */
export function chooseSlopeLimit({ findPull }: Stage, character: Character, stands: boolean): void {
  if (findPull === null) return;
  const { settings, state } = character;
  let known = limits.get(settings);
  if (!known) {
    const [gentler, own, lenient] = [-LENIENCE, 0, LENIENCE].map((more) =>
      findSlopeLimit({ ...settings, maxSlopeDegrees: Math.min(settings.maxSlopeDegrees + more, MAX_SLOPE) }),
    );
    known = { gentler, own, lenient };
    limits.set(settings, known);
  }
  const isAtLimit =
    stands &&
    state.fieldGravity >= 0 &&
    state.up.y !== 1 &&
    dot(state.groundNormal, state.up) < known.gentler.walkableY;
  character.slope = isAtLimit ? known.lenient : known.own;
}
