// Chooses what to show from what the step resolved: contact, mode and measured speed.

import { atan2, wrapAngle } from "../base/trig.ts";
import { type Vec3, vec3 } from "../base/vector.ts";
import type { Character } from "../character/character.ts";
import { getModeTraits, WALK } from "../character/features/modes.ts";
import { toOwnFrame } from "../character/frame.ts";
import { getGravity } from "../character/stage.ts";
import { FALL, type GraphCycle, getStance, READY } from "./graph.ts";
import { chooseForHandhold } from "./moves.ts";
import type { Subject } from "./player.ts";
import { chooseForRider, chooseNamedCycle } from "./posture.ts";
import { playLoop } from "./request.ts";
import type { MotionState } from "./state.ts";

export const RUN = "run";
const CROUCH = "crouch";
const KNOCK_BACK = "knockBack";
/** The command for moving in each mode, kept so that no text is joined on each tick. */
const moveCommands = new Map<string, string>();

/** Seconds for which a body that means to move keeps its gait at a standstill, as when it doubles back. */
const GRACE_TIME = 0.1;
/** Seconds ahead at which speed is judged, so that a quick start or stop does not pass through a walk. */
const LOOK_AHEAD = 0.1;
/** The share of the running speed down to which a runner keeps running. */
const KEEPS_RUNNING = 0.9;
/** Radians by which the direction being shown is favoured, so that a diagonal does not flicker. */
const KEEPS_DIRECTION = 0.2;
/** The fastest that a stride plays. */
const MAX_RATE = 8;

const ownVelocity = /* @__PURE__ */ vec3();

export function isGait(command: string): boolean {
  return command === READY || command === WALK || command === RUN;
}

export function isSteered({ command }: MotionState): boolean {
  return command === WALK || command === RUN;
}

/** In the frame of its `yaw`, where y is up. The next call overwrites it. */
export function findOwnVelocity(character: Character): Readonly<Vec3> {
  return toOwnFrame(ownVelocity, character.state.velocity, character);
}

function findHeading(character: Character): number {
  const { x, z } = findOwnVelocity(character);
  return wrapAngle(atan2(x, z) - character.state.yaw);
}

/** Measures speed and heading, and opens or closes the gate that keeps a stuck body from walking on the spot. */
export function measureTravel(subject: Subject): void {
  const { world, character, graph, state } = subject;
  const { speed, smoothSpeed, hold } = character.state;
  const velocity = findOwnVelocity(character);
  const traits = getModeTraits(character);
  const isAfloat = traits.isHeldUp && (hold === "free" || hold === "remote");
  subject.speedBefore = state.speed;
  state.speed = isAfloat ? Math.sqrt(speed * speed + velocity.y * velocity.y) : speed;
  const isMoving = state.speed >= graph.walkSpeed;
  state.isSkidding = state.isKnockedBack || (state.isSkidding && isMoving && !isSteered(state));
  if (!isMoving || state.isSkidding) {
    const stopsAtOnce = state.command === READY || state.isSkidding;
    state.graceTime = stopsAtOnce ? 0 : Math.max(0, state.graceTime - 1 / world.tickRate);
    if (state.graceTime === 0) state.heading = isMoving ? findHeading(character) : 0;
    return;
  }
  // A remote's speed is a tick ahead of the news of why it moves, which may be a push.
  const isExplained = hold !== "remote" || isSteered(state) || subject.speedBefore >= graph.walkSpeed;
  if (isExplained && (isAfloat || smoothSpeed >= graph.walkSpeed)) state.graceTime = GRACE_TIME;
  if (traits.climbs) state.heading = velocity.y < 0 ? Math.PI : 0;
  else if (!state.isStrafing) state.heading = 0;
  else if (velocity.x !== 0 || velocity.z !== 0) state.heading = findHeading(character);
}

function isFalling(subject: Subject): boolean {
  const { world, character, graph, state } = subject;
  const { mode, hold } = character.state;
  if (state.isSupported || hold === "attached" || getGravity(world, character) === 0) return false;
  const { isOnFoot, isHeldUp, isInterruptible, climbs, mantles } = getModeTraits(character);
  // A passing move with no clip, such as a glide, would otherwise run on the spot in mid-air.
  const keepsGait = isHeldUp && (!isInterruptible || climbs || mantles);
  return isOnFoot || !(keepsGait || getStance(graph, state.stance).cycles.has(mode));
}

function chooseGait(subject: Subject): string {
  const { world, character, graph, state } = subject;
  const { speed, command, asked } = state;
  if (state.isRooted) return command;
  if (state.isSkidding && getStance(graph, state.stance).cycles.has(KNOCK_BACK)) return KNOCK_BACK;
  if (state.graceTime === 0) return READY;
  const ahead = speed + (speed - subject.speedBefore) * world.tickRate * LOOK_AHEAD;
  if (asked === RUN) {
    const isStopping = Math.min(speed, ahead) < graph.walkSpeed;
    const pace = Math.max(speed, character.state.smoothSpeed, command === RUN ? ahead : 0);
    return isStopping || pace >= KEEPS_RUNNING * graph.runSpeed ? RUN : WALK;
  }
  return (command === RUN ? Math.max(speed, ahead) : speed) >= graph.runSpeed ? RUN : WALK;
}

/** The command for a mode, if the table has a cycle for it. */
function chooseForMode(subject: Subject, mode: string): string | null {
  const { character, graph, state } = subject;
  const { cycles } = getStance(graph, state.stance);
  const moving = moveCommands.get(mode) ?? `${mode}Move`;
  moveCommands.set(mode, moving);
  if (state.graceTime > 0 && cycles.has(moving)) return moving;
  // A still pose would slide over the ground, so there the ordinary gait is better.
  const { isOnFoot, isInterruptible } = getModeTraits(character);
  if (state.graceTime > 0 && isOnFoot) return null;
  if (cycles.has(mode)) return mode;
  // A passing move that keeps low, such as a slide, must not be shown standing.
  const isLow = isInterruptible && character.state.height < character.settings.height;
  return isLow && state.isSupported && cycles.has(CROUCH) ? CROUCH : null;
}

/** What to show in this tick. */
export function chooseCommand(subject: Subject): string {
  const { character, state } = subject;
  const { mode } = character.state;
  const held = chooseForHandhold(subject);
  if (held !== null && held !== WALK) return held;
  if (held === null && isFalling(subject)) return FALL;
  // The buttons that make a mount fly or dive may change its rider's mode too.
  const riding = chooseForRider(subject);
  return (
    (mode === WALK || held || riding ? null : (chooseNamedCycle(subject) ?? chooseForMode(subject, mode))) ??
    (isGait(state.command) ? (riding ?? chooseGait(subject)) : state.command)
  );
}

/** Radians between the way that it travels and the way that a loop strides. */
function findMisfit(subject: Subject, loop: number): number {
  const { graph, state } = subject;
  if (loop < 0) return Infinity;
  return Math.abs(wrapAngle(state.heading - graph.loops[loop].heading)) - (loop === state.loop ? KEEPS_DIRECTION : 0);
}

function pickNearer(subject: Subject, a: number, b: number): number {
  return findMisfit(subject, b) < findMisfit(subject, a) ? b : a;
}

/** Plays the cycle's loop for the direction of travel, at the rate that keeps its feet from sliding. */
export function matchStride(subject: Subject): void {
  const { graph, state } = subject;
  if (state.heading !== 0 || graph.loops[state.loop].heading !== 0) {
    const cycle = getStance(graph, state.playingStance).cycles.get(state.playing) as GraphCycle;
    const { forward, backward, left, right } = cycle;
    const travels = state.playing === WALK || state.playing === RUN || state.playing.endsWith("Move");
    playLoop(
      subject,
      travels ? pickNearer(subject, pickNearer(subject, forward, backward), pickNearer(subject, left, right)) : forward,
    );
  }
  const { speed, sense } = graph.loops[state.loop];
  const isPaced = speed > 0 && state.graceTime > 0 && state.playing !== FALL;
  state.queue.tailRate = isPaced ? sense * Math.min(state.speed / speed, MAX_RATE) : sense;
}
