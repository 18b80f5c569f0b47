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
  slide,
  sprint,
  swim,
  vault,
  wallJump,
  wallRun,
  wallWalk,
  zipLine,
} from "surefoot/features";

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
  mannequinMotion,
] as const;

/** The hero's options for `spawnCharacter`, apart from where it starts. It walks on walls only at the loop. */
export const HERO = { features: HERO_FEATURES, walksOnWalls: false };
