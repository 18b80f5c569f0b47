// No DOM, so that a server spawns the same character as the page.
import {
  climb,
  crouch,
  dash,
  doubleJump,
  fly,
  mannequinMotion,
  mantle,
  sprint,
  swim,
  wallJump,
  wallWalk,
} from "surefoot/features";

export const HERO_FEATURES = [
  crouch,
  sprint,
  swim,
  climb,
  mantle,
  fly,
  dash,
  wallJump,
  doubleJump,
  wallWalk,
  mannequinMotion,
] as const;

/** The hero's options for `spawnCharacter`, apart from where it starts. It walks on walls only at the loop. */
export const HERO = { features: HERO_FEATURES, walksOnWalls: false };
