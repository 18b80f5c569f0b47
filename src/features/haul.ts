// Takes a body up, across and down on to a ledge. It only sets the velocity, so the move collides like any other.
import { type Character, emitEvent, type Step, type Vec3 } from "../index.ts";
import { isInterrupted } from "./modes.ts";

declare module "../index.ts" {
  interface EventTypes {
    /** It began to pull itself up to `ledge`, which is `height` metres over its soles. */
    mantle: { character: Character; ledge: Vec3; height: number };
  }
}

export interface Haul {
  /** Where the soles are going. */
  readonly target: Vec3;
  isUnderWay: boolean;
  /** Seconds until it gives up. */
  timeLeft: number;
}

/** Seconds that a haul may be held up, by a door or another character, before the body lets go. */
const PATIENCE = 0.25;
/** Metres. */
const ARRIVED = 0.001;

export function createHaul(): Haul {
  return { target: { x: 0, y: 0, z: 0 }, isUnderWay: false, timeLeft: 0 };
}

function measureRun({ state: { position } }: Character, { target }: Haul): number {
  const x = target.x - position.x;
  const z = target.z - position.z;
  return Math.sqrt(x * x + z * z);
}

/** `speed` is in metres per second. */
export function beginHaul({ world, character, seconds }: Step, haul: Haul, ledge: Vec3, speed: number): void {
  const height = ledge.y - character.state.position.y;
  Object.assign(haul.target, ledge);
  haul.isUnderWay = true;
  haul.timeLeft = (Math.max(0, height) + measureRun(character, haul)) / speed + PATIENCE + seconds;
  emitEvent(world, "mantle", { character, ledge, height });
}

export function steerHaul(step: Step, haul: Haul, speed: number): void {
  const { character, seconds, facing } = step;
  // A knock-back keeps its velocity, and ends the haul after this move.
  if (isInterrupted(step)) return;
  const { position, velocity } = character.state;
  const run = measureRun(character, haul);
  const rise = Math.max(0, Math.min(haul.target.y - position.y, speed * seconds));
  const advance = Math.min(run, speed * seconds - rise);
  const share = run > 0 ? advance / run : 0;
  facing.x = haul.target.x - position.x;
  facing.z = haul.target.z - position.z;
  velocity.x = (facing.x * share) / seconds;
  velocity.y = run > ARRIVED ? rise / seconds : -speed;
  velocity.z = (facing.z * share) / seconds;
  step.acceleration = 0;
  step.gravity = 0;
  step.wantsJump = false;
  haul.timeLeft -= seconds;
}

/** Call after the move. Returns whether the haul has just ended, by arriving or by failing. */
export function finishHaul(step: Step, haul: Haul): boolean {
  const { character } = step;
  if (!isInterrupted(step)) {
    const hasArrived = character.state.support === "ground" && measureRun(character, haul) <= ARRIVED;
    if (!hasArrived && haul.timeLeft > 0) return false;
    // The pull's speed must not throw the body off a narrow top, or up into the air.
    const { velocity } = character.state;
    velocity.x = 0;
    velocity.y = 0;
    velocity.z = 0;
  }
  haul.isUnderWay = false;
  return true;
}
