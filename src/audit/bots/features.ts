// Which features a bot can have, and which of them it must find a use for by trying.

import { show } from "../../base/check.ts";
import { hasTrait } from "../../character/features/traits.ts";
import {
  climb,
  crouch,
  dash,
  doubleJump,
  glide,
  grapple,
  ledgeHang,
  mantle,
  slide,
  sprint,
  swim,
  vault,
  wallJump,
  wallRun,
  zipLine,
} from "../../features/index.ts";
import type { Feature } from "../../index.ts";

/** The ordinary moves of a bot use all of these. */
const BASIC: readonly Feature[] = [crouch, sprint, swim, climb, mantle, doubleJump];
const BUILT_IN: readonly Feature[] = [
  ...BASIC,
  ledgeHang,
  vault,
  wallRun,
  wallJump,
  slide,
  dash,
  glide,
  grapple,
  zipLine,
];

/** Only names can be sent to another thread, so only built-in features can be given here. */
export function findFeature(given: Feature | string): Feature {
  const name = typeof given === "string" ? given : given?.name;
  const feature = BUILT_IN.find(
    (it) => it === given || (name === given && it.name.toLowerCase() === name.toLowerCase()),
  );
  if (feature) return feature;
  const names = BUILT_IN.map((it) => it.name).join(", ");
  throw new RangeError(
    `there is no feature ${show(name)} built in. Choose from ${names}, or export your own from a setup module.`,
  );
}

/** Whether it may move a body in some way that bots know nothing of. One that plays animations does not count. */
export function needsStunts(feature: Feature): boolean {
  const isKnown = BASIC.includes(feature) || hasTrait(feature, "climbs") || hasTrait(feature, "swims");
  return !isKnown && feature.digest === undefined && (feature.steer ?? feature.move) !== undefined;
}

export function lengthensJumps(feature: Feature): boolean {
  return [sprint, mantle, doubleJump].includes(feature as never) || needsStunts(feature);
}

export function listButtons({ input = {} }: Feature): string[] {
  return Object.entries(input).flatMap(([name, value]) => (typeof value === "boolean" ? name : []));
}
