// The features that links are proved with.

import type { Feature } from "../../../character/features/feature.ts";
import { climb } from "../../../features/climb.ts";
import { crouch } from "../../../features/crouch.ts";
import { doubleJump } from "../../../features/double-jump.ts";
import { mantle } from "../../../features/mantle.ts";
import { dash } from "../../../features/parkour/dash.ts";
import { glide } from "../../../features/parkour/glide.ts";
import { ledgeHang } from "../../../features/parkour/hang/ledge-hang.ts";
import { vault } from "../../../features/parkour/vault/vault.ts";
import { wallRun } from "../../../features/parkour/walls/wall-run.ts";
import { zipLine } from "../../../features/parkour/zip-line.ts";
import { swim } from "../../../features/swim.ts";
import { givesLinks } from "../packed-profile.ts";

/** Those that any thread can find by name. Moves are tried in this order. */
export const BUILT_IN: readonly Feature[] = [
  climb,
  mantle,
  swim,
  crouch,
  vault,
  doubleJump,
  ledgeHang,
  dash,
  wallRun,
  glide,
  zipLine,
];

export function isBuiltIn(ability: Feature): boolean {
  return BUILT_IN.includes(ability);
}

/** Those of a character's features that links can use. */
export function chooseAbilities(features: readonly Feature[]): Feature[] {
  return [...new Set([...BUILT_IN.filter((it) => features.includes(it)), ...features.filter(givesLinks)])];
}
