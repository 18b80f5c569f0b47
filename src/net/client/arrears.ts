// When the remotes' timeline jumps or waits, they are drawn at another tick of it, which catches up. So what a player
// sees is always on their true path at one known time, to which the host can rewind.

import { subtractVec3, type Vec3, zeroVec3 } from "../../base/vector.ts";
import type { World } from "../../world/world.ts";
import { isSameFrame } from "../wire/frame.ts";
import { findShownIndex, type Sample } from "../wire/sample.ts";
import { blendStance, createStance, readStance, type Stance } from "../wire/stance.ts";
import type { Client } from "./client.ts";

const drawn = /* @__PURE__ */ createStance();
const played = /* @__PURE__ */ createStance();

function isUnbroken(a: Sample, b: Sample | undefined): b is Sample {
  return b?.teleports === a.teleports && isSameFrame(a, b);
}

/** Returns the sample in force. */
function locate(out: Stance, world: World, samples: readonly Sample[], tick: number): Sample | undefined {
  const index = findShownIndex(world, samples, tick);
  const [from, to] = [samples[index], samples[index + 1]];
  if (!from) return undefined;
  readStance(out, world, from);
  if (tick > from.tick && isUnbroken(from, to)) blendStance(out, world, to, (tick - from.tick) / (to.tick - from.tick));
  return from;
}

/** Finds how far from its state a remote is to be drawn. False if a teleport or a change of platform lies between. */
export function findTrail(out: Vec3, { world, remoteTick, arrears }: Client, samples: readonly Sample[]): boolean {
  zeroVec3(out);
  if (arrears === 0) return true;
  const sample = locate(played, world, samples, remoteTick);
  if (!sample || !isUnbroken(sample, locate(drawn, world, samples, remoteTick - arrears))) return false;
  subtractVec3(out, drawn.centre, played.centre);
  return true;
}
