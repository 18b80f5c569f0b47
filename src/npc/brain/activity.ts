import { zeroVec3 } from "../../base/vector.ts";
import { emitEvent } from "../../character/stage.ts";
import { endLeg, isUnderWay } from "../locomotion/leg.ts";
import type { Crowd, Npc } from "../npc.ts";
import type { Activity } from "../state.ts";

/** Drops whatever the NPC was doing, unless that is the same. */
export function setActivity({ world }: Crowd, npc: Npc, activity: Activity): void {
  const { character, state } = npc;
  if (state.activity === activity) return;
  emitEvent(world, "npcChangeActivity", { character, from: state.activity, to: activity });
  if (activity !== "idle" || isUnderWay(npc)) endLeg(npc, "none");
  if (state.activity === "chase" || state.activity === "follow" || state.activity === "interact") {
    zeroVec3(character.input.face);
  }
  if (state.activity === "go") state.result ??= "cancelled";
  state.activity = activity;
  state.hasCaught = false;
  state.waitTick = 0;
  state.progress.emptyPlans = 0;
}

export function wait({ tick, world }: Crowd, { state }: Npc, seconds: number): void {
  state.waitTick = tick + seconds * world.tickRate;
}

/** What it does when nothing else calls. */
export function findRoutine({ patrol, settings }: Npc): Activity {
  return patrol.length > 0 ? "patrol" : settings.wanderWhenIdle ? "wander" : "idle";
}

export function resumeRoutine(crowd: Crowd, npc: Npc): void {
  npc.state.target = 0;
  setActivity(crowd, npc, findRoutine(npc));
}
