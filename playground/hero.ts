// No DOM, so that a server spawns the same character as the page.
import {
  climb,
  crouch,
  dash,
  doubleJump,
  fly,
  glide,
  grapple,
  ledgeHang,
  mannequinMotion,
  mantle,
  pull,
  sit,
  slide,
  sprint,
  swim,
  vault,
  wallJump,
  wallRun,
  wallWalk,
  zipLine,
} from "surefoot/features";
import { throwBall } from "../examples/abilities/throw.ts";
import { vehicle } from "../examples/abilities/vehicle.ts";

export const HERO_FEATURES = [
  crouch,
  sprint,
  swim,
  climb,
  mantle,
  fly,
  doubleJump,
  wallWalk,
  ledgeHang,
  vault,
  wallRun,
  wallJump,
  slide,
  dash,
  glide,
  grapple,
  zipLine,
  pull,
  sit,
  throwBall,
  mannequinMotion,
] as const;

/** Those of every character, which a client's world must know. */
export const FEATURES = [...HERO_FEATURES, vehicle];
/** Those that the library lacks. `surefoot replay` loads them, so that the playground's captures need no other file. */
export const OWN_FEATURES = [throwBall, vehicle];

/** The hero's options for `spawnCharacter`, apart from where it starts. It walks on walls only at the loop. */
export const HERO = { features: HERO_FEATURES, walksOnWalls: false };
