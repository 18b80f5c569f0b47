// A jump off a wall, from a run along it or from the air.
import { type Character, emitEvent, type Handhold, type Mesh, type Step, type Vec3 } from "../../../index.ts";
import { addScaled, copyVec3, flatten, holdOn, isZeroVec3, takeJump, vec3, zeroVec3 } from "../../../kit/index.ts";
import type { Wall } from "./wall.ts";

// It is not called "wallJump", which many games have declared for one of their own.
declare module "../../../index.ts" {
  interface EventTypes {
    /** It jumped off the wall of `mesh` whose normal is `normal`. `jump` is raised too. */
    jumpOffWall: { character: Character; normal: Vec3; mesh: Mesh | null };
  }
}

export const KICK_SETTINGS = {
  /** Upward metres per second of a jump off a wall. */
  wallJumpSpeed: 7,
  /** Metres per second away from the wall. */
  wallJumpPush: 6,
};

/** What a feature keeps of its last kick. */
export interface Kick {
  /** The wall's normal for as long as the kick shows, and then zero. Share it. */
  readonly kickNormal: Vec3;
  /** Seconds left of that. */
  kickTime: number;
}

/** Seconds. */
const KICK_TIME = 0.3;

/** In `steer`, jumps off if it gets a press of jump. It keeps its speed along the wall, and takes the wall's own. */
export function kickOff(step: Step<object, typeof KICK_SETTINGS>, kick: Kick, { normal, mesh }: Wall): boolean {
  const { world, character, up } = step;
  const { state, settings } = character;
  if (!takeJump(step, settings.wallJumpSpeed)) return false;
  holdOn(step, mesh);
  flatten(state.velocity, flatten(state.velocity, state.velocity, up), normal);
  addScaled(state.velocity, state.velocity, normal, settings.wallJumpPush);
  copyVec3(kick.kickNormal, normal);
  kick.kickTime = KICK_TIME;
  emitEvent(world, "jumpOffWall", { character, normal: copyVec3(vec3(), normal), mesh });
  return true;
}

/** Call in `finish`, while `kickTime` is over zero. */
export function ageKick({ character, seconds }: Step, kick: Kick): void {
  const isOver = character.state.support === "ground" || seconds === 0;
  kick.kickTime = isOver ? 0 : Math.max(0, kick.kickTime - seconds);
  if (kick.kickTime === 0) zeroVec3(kick.kickNormal);
}

export function showKick(out: Handhold, { kickNormal }: Kick): boolean {
  out.kind = "wall";
  copyVec3(out.direction, kickNormal);
  return !isZeroVec3(kickNormal);
}
