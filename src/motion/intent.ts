// Stores what the step made of a body's input, and of pushes. Observers receive these fields, and never run this.

import { cos, sin } from "../base/trig.ts";
import { dot, vec3 } from "../base/vector.ts";
import type { Character } from "../character/character.ts";
import type { Step } from "../character/features/feature.ts";
import { WALK } from "../character/features/modes.ts";
import { toOwnFrame } from "../character/frame.ts";
import { findOwnVelocity, isGait, isSteered, RUN } from "./gait.ts";
import { FALL, type Graph, READY } from "./graph.ts";
import type { Subject } from "./player.ts";
import type { MotionState } from "./state.ts";

/** Metres per second. A rise that grows by this much in one tick is a jump, and a slower one is thrust. */
const JUMP_KICK = 1.5;
/** The cosine of the widest angle from straight ahead at which a push can be run with. */
const AHEAD = Math.SQRT1_2;

const face = /* @__PURE__ */ vec3();

export function isLaunched({ state: { launch } }: Character): boolean {
  return launch.x !== 0 || launch.z !== 0;
}

/** Call once every feature has had its say on the wished velocity. */
export function readWish({ wish, character }: Step, state: MotionState, { runSpeed }: Graph): void {
  toOwnFrame(face, character.input.face, character);
  const square = wish.x * wish.x + wish.y * wish.y + wish.z * wish.z;
  if (square > 0) state.command = square >= runSpeed * runSpeed ? RUN : WALK;
  else if (isGait(state.command)) state.command = READY;
  state.isStrafing = square > 0 ? face.x !== 0 || face.z !== 0 || character.settings.turnSpeed === 0 : state.isStrafing;
}

/** A body skids with a push that it does not steer against, and otherwise strides the way that it really goes. */
export function readPush({ character, state }: Subject): void {
  const { launch, yaw, stunTime, support } = character.state;
  const isPushed = support === "ground" && isLaunched(character);
  const isCaughtOut = isPushed && launch.x * sin(yaw) + launch.z * cos(yaw) < AHEAD;
  state.isKnockedBack = stunTime > 0 || (isCaughtOut && !isSteered(state));
  state.isStrafing ||= isPushed;
}

/** Whichever feature made it, a jump in the air shows as a sudden rise. */
export function readAirJump({ character, state, velocityBefore }: Subject): void {
  const rise = findOwnVelocity(character).y;
  const riseBefore = dot(velocityBefore, character.state.up);
  if (state.playing === FALL && rise > 0 && rise - riseBefore >= JUMP_KICK) state.airJumps++;
}
