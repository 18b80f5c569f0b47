// Finds the edge that a character pulls itself over. It asks the level and not the move, so remotes need nothing sent.

import { toWorld } from "../../base/pose.ts";
import { copyVec3 } from "../../base/vector.ts";
import { createFoothold, probeGround } from "../feet/foothold.ts";
import { type Frame, followTether, tie } from "../frame.ts";
import type { Grip } from "./grip.ts";

/** Metres past an edge at which the palm lies. */
export const INSET = 0.05;
/** Metres: how far beyond the body's side an edge is looked for, and in what steps. */
const REACH = 0.4;
const STEP = 0.04;
/** The share of the body's height below which a top is the floor, and no ledge. */
const LOWEST = 0.15;

const top = createFoothold();
const search = { range: 0.5 };

function findEdge(grip: Grip, frame: Frame): boolean {
  const { state, settings } = frame.character;
  const lowest = LOWEST * state.height;
  search.range = (Math.max(state.height, grip.root.y) + grip.limb.length - lowest) / 2;
  for (let ahead = settings.radius / 2; ahead < settings.radius + REACH; ahead += STEP) {
    top.point.x = grip.root.x;
    top.point.y = lowest + search.range;
    top.point.z = ahead;
    probeGround(top, frame, search);
    if (!top.mesh) continue;
    copyVec3(grip.point, top.point).z += INSET;
    tie(grip.tether, frame, top.mesh);
    return true;
  }
  return false;
}

export function holdLedge(grip: Grip, frame: Frame): void {
  if (grip.on !== "ledge" || frame.isBreak) {
    grip.on = findEdge(grip, frame) ? "ledge" : "nothing";
    return;
  }
  followTether(grip.tether, frame);
  toWorld(grip.point, grip.point, grip.tether.carry);
}
