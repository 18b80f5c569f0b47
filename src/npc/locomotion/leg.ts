// Starts and ends the walk to one place. Brains and orders move an NPC only through these.
import { copyVec3, isSameVec3, type Vec3 } from "../../base/vector.ts";
import type { Npc } from "../npc.ts";
import { type Gait, type LegStatus, UNMEASURED } from "../state.ts";

export function isUnderWay({ state: { leg } }: Npc): boolean {
  return leg.status === "underWay" && !leg.isReturn;
}

/** Asks for a path. Until it comes, the NPC keeps to the one that it has. */
export function wantPlan({ state: { leg } }: Npc): void {
  if (leg.plan === "done") leg.plan = "wanted";
}

function aimAt(npc: Npc, destination: Readonly<Vec3>): void {
  const { leg, progress, dodge } = npc.state;
  if (leg.status !== "underWay") progress.stalls = 0;
  progress.pacing.least = UNMEASURED;
  // The part of the way that it had was to another place.
  if (leg.path === "partial") leg.path = "unreachable";
  copyVec3(leg.destination, destination);
  copyVec3(dodge.place, destination);
  dodge.returnTick = 0;
  dodge.isPlaceTaken = false;
  wantPlan(npc);
}

/** Sets off for a place, or carries on if it is already going there. */
export function beginLeg(npc: Npc, destination: Readonly<Vec3>, gait: Gait, within = 0): void {
  const { leg, cruise } = npc.state;
  if (leg.gait !== gait || leg.within !== within) cruise.ticks = 0;
  if (!isUnderWay(npc) || !isSameVec3(leg.destination, destination)) aimAt(npc, destination);
  leg.status = "underWay";
  leg.isReturn = false;
  leg.gait = gait;
  leg.within = within;
}

/** Walks back to where it stood before it gave way. The status of its last real leg is kept. */
export function beginReturn(npc: Npc): void {
  const { leg, dodge } = npc.state;
  aimAt(npc, dodge.place);
  leg.isReturn = true;
  leg.gait = "walk";
  leg.within = 0;
}

/** Whether it is on a leg of either kind. */
export function isTravelling({ state: { leg } }: Npc): boolean {
  return leg.status === "underWay" || leg.isReturn;
}

/** Stops. One that is partway over a link finishes that first. */
export function endLeg({ character, state }: Npc, status: LegStatus): void {
  const { leg, corridor, dodge, progress } = state;
  if (!leg.isReturn || status === "none") leg.status = status;
  leg.isReturn = false;
  leg.isStray = false;
  leg.rideTicks = 0;
  leg.doorSeconds = 0;
  leg.gate.phase = "none";
  leg.gate.attempts = 0;
  leg.gate.shunned.length = 0;
  leg.blockages.length = 0;
  leg.failedLinks.length = 0;
  leg.ladderTick = UNMEASURED;
  leg.isQueuing = false;
  leg.gait = "idle";
  if (leg.plan === "wanted") leg.plan = "done";
  if (corridor.status !== "crossing" || corridor.pilot.phase === "approach") corridor.status = "idle";
  if (status !== "crowded") copyVec3(dodge.place, character.state.position);
  dodge.kind = "none";
  dodge.returnTick = 0;
  dodge.isHeldUp = false;
  dodge.detourSide = 0;
  progress.stalls = 0;
  progress.linkFailures = 0;
  progress.jams = 0;
  progress.jamsHere = 0;
}

/** After a teleport, by anyone, the old path starts in the wrong place. */
export function noteTeleport(npc: Npc): void {
  const { character, state } = npc;
  state.teleports = character.state.teleports;
  state.corridor.status = "idle";
  state.leg.gate.phase = "none";
  state.dodge.kind = "none";
  state.progress.pacing.least = UNMEASURED;
  if (state.leg.isReturn || !isTravelling(npc)) endLeg(npc, state.leg.status);
  else wantPlan(npc);
  if (!state.isGrounded) copyVec3(state.home, character.state.position);
}
