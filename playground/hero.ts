// No DOM, so that a server spawns the same character as the page.
import { climb, crouch, doubleJump, fly, mannequinMotion, mantle, sprint, swim, wallWalk } from "surefoot/features";
import { dash } from "../examples/abilities/dash.ts";
import { wallJump } from "../examples/abilities/wall-jump.ts";

/** The wall jump is listed before the double jump, so that it has the first claim on a press. */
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
