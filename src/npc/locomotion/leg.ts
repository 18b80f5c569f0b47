// Starts and ends the walk to one place. Brains and orders move an NPC only through these.
import { copyVec3, isSameVec3, type Vec3 } from "../../math/vector.ts";
import type { Gait, Npc, Outcome } from "../npc.ts";

export function isUnderWay({ state: { leg } }: Npc): boolean {
  return leg.outcome === "underWay" && !leg.isReturn;
}

/** Asks for a path. Until it comes, the NPC keeps to the one that it has. */
export function wantPlan({ state: { leg } }: Npc): void {
  if (leg.plan === "done") leg.plan = "wanted";
}

function aimAt(npc: Npc, destination: Readonly<Vec3>): void {
  const { leg, progress, dodge } = npc.state;
  if (leg.outcome !== "underWay") progress.stalls = 0;
  copyVec3(leg.destination, destination);
  copyVec3(dodge.place, destination);
  dodge.returnTick = 0;
  dodge.isPlaceTaken = false;
  wantPlan(npc);
}

/** Sets off for a place, or carries on if it is already going there. */
export function beginLeg(npc: Npc, destination: Readonly<Vec3>, gait: Gait, within = 0): void {
  const { leg } = npc.state;
  if (!isUnderWay(npc) || !isSameVec3(leg.destination, destination)) aimAt(npc, destination);
  leg.outcome = "underWay";
  leg.isReturn = false;
  leg.gait = gait;
  leg.within = within;
}

/** Walks back to where it stood before it gave way. The outcome of its last real leg is kept. */
export function beginReturn(npc: Npc): void {
  const { leg, dodge } = npc.state;
  aimAt(npc, dodge.place);
  leg.isReturn = true;
  leg.gait = "walk";
  leg.within = 0;
}

/** Whether it is on a leg of either kind. */
export function isTravelling({ state: { leg } }: Npc): boolean {
  return leg.outcome === "underWay" || leg.isReturn;
}

/** Stops. One that is partway over a link finishes that first. */
export function endLeg({ character, state }: Npc, outcome: Outcome): void {
  const { leg, corridor, dodge, progress } = state;
  if (!leg.isReturn || outcome === "none") leg.outcome = outcome;
  leg.isReturn = false;
  leg.isStray = false;
  leg.gait = "idle";
  if (leg.plan === "wanted") leg.plan = "done";
  if (corridor.status !== "crossing" || corridor.pilot.phase === "approach") corridor.status = "idle";
  if (outcome !== "crowded") copyVec3(dodge.place, character.state.position);
  dodge.kind = "none";
  dodge.returnTick = 0;
  dodge.isHeldUp = false;
  progress.stalls = 0;
  progress.jams = 0;
}
