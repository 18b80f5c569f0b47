import { type Vec3, vec3 } from "../../base/vector.ts";
import { isBlockedAbove } from "../../collision/closest.ts";
import { FAILED, MOVED, type Outcome, SKIN, STOPPED } from "./body.ts";
import type { Solver } from "./solver.ts";

/** Metres forward that count as none. */
const NO_PROGRESS = 1e-7;
/** Metres that walls may push a body back. */
const MAX_SETBACK = SKIN / 5;
/** Walls may push a body on to this many times the length of its move, and `PUSH_SLACK` metres more. */
const MAX_OVERSHOOT = 1.1;
export const PUSH_SLACK = 3 * SKIN;
/** Radii. An edge that is passed between two places this near is at most a 400th of a radius into the body. */
const STRIDE = 1 / 7;

const between = { centre: vec3(), span: 0, radius: 0 };
const stepTop = { y: 0 };

/**
 * Judges where walls pushed a body that moved from `start` by `move`. Allowing only steps forward is what rules
 * out jitter, and refusing a push onward keeps a body from popping through a gap that is too narrow.
 */
export function judgeProgress({ body }: Solver, start: Vec3, move: Vec3): Outcome {
  const { centre } = body;
  const length = Math.sqrt(move.x * move.x + move.y * move.y + move.z * move.z);
  if (length === 0) return MOVED;
  const along = (centre.x - start.x) * move.x + (centre.y - start.y) * move.y + (centre.z - start.z) * move.z;
  const progress = along / length;
  if (progress < -MAX_SETBACK || progress > MAX_OVERSHOOT * length + PUSH_SLACK) return FAILED;
  return progress > NO_PROGRESS ? MOVED : STOPPED;
}

/** Whether walls turned a walk against the input. Momentum would otherwise rattle a body about in a corner. */
export function isTurnedBack({ body }: Solver, start: Vec3, move: Vec3): boolean {
  const { wish } = body;
  const x = body.centre.x - start.x;
  const z = body.centre.z - start.z;
  const isMostlyStopped = 2 * (x * move.x + z * move.z) < move.x * move.x + move.z * move.z;
  return isMostlyStopped && x * wish.x + z * wish.z < 0 && move.x * wish.x + move.z * wish.z > 0;
}

/**
 * Whether the body has cut a corner since `start`. Both ends of a move can be clear though a thin door frame between
 * them is too narrow, so it is tried along the way. A walker's own steps are no corners.
 */
export function cutsCorner({ body, candidates }: Solver, start: Vec3, move: Vec3, walks: boolean): boolean {
  const { centre, radius } = body;
  const strides = Math.ceil(Math.sqrt(move.x * move.x + move.y * move.y + move.z * move.z) / (STRIDE * radius));
  between.radius = radius;
  between.span = body.span;
  stepTop.y = walks ? start.y - radius + body.step : -Infinity;
  for (let i = 1; i < strides; i++) {
    between.centre.x = start.x + ((centre.x - start.x) * i) / strides;
    between.centre.y = start.y + ((centre.y - start.y) * i) / strides;
    between.centre.z = start.z + ((centre.z - start.z) * i) / strides;
    if (isBlockedAbove(candidates, between, stepTop)) return true;
  }
  return false;
}
