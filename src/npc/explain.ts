// Says in words why an NPC is doing what it does.

import type { Vec3 } from "../base/vector.ts";
import { findCharacter } from "../character/stage.ts";
import { getSight, type Sight } from "./brain/sight.ts";
import { lacksBakedGround, waitsForGround } from "./locomotion/changes.ts";
import { findNextLink } from "./navigation/paths/corridor.ts";
import { isTimed } from "./navigation/timed/passage.ts";
import { type Crowd, checkNpc, type Npc } from "./npc.ts";
import type { LegStatus } from "./state.ts";
import { measurePath } from "./trace.ts";
import { callUpright } from "./upright/bodies.ts";
import { fromUpright, isWorldUp } from "./upright/frame.ts";
import { ONE_UP } from "./upright/tilted.ts";

const SIGHTS: Record<Sight, string> = {
  seen: "is in sight",
  range: "is out of range",
  field: "is outside its field of view",
  blocked: "is behind something",
};

const ENDINGS: Record<Exclude<LegStatus, "underWay">, string> = {
  none: "",
  arrived: "It has arrived.",
  crowded: "It stopped short, because others are in its place.",
  nearest: "There is no way to where it was going, so it went as near as it could.",
  noPath: "There is no way to where it was going.",
  offMesh: "It, or where it was going, is off the navigation mesh.",
  blocked: "It had a path, but its body made no progress along it.",
};

function showPoint({ x, y, z }: Vec3): string {
  return `(${x.toFixed(1)}, ${y.toFixed(1)}, ${z.toFixed(1)})`;
}

function explainSearch(crowd: Crowd, npc: Npc): string {
  const { target, lastSeen, waitTick } = npc.state;
  const quarry = findCharacter(crowd.world, target);
  const why = quarry ? SIGHTS[getSight(crowd, npc, quarry)] : "has gone";
  const left = Math.max(0, waitTick - crowd.tick) / crowd.world.tickRate;
  return `Searching at ${showPoint(lastSeen)} for ${left.toFixed(1)} s more, because character ${target} ${why}.`;
}

function explainActivity(crowd: Crowd, npc: Npc): string {
  const { activity, target, leg, home, patrolIndex } = npc.state;
  switch (activity) {
    case "idle":
      return "Idle: it has no order and no patrol, and wanderWhenIdle is off.";
    case "wander":
      return `Wandering within ${npc.settings.wanderRadius} m of ${showPoint(home)}.`;
    case "patrol":
      return `Patrolling to point ${(patrolIndex % npc.patrol.length) + 1} of ${npc.patrol.length}.`;
    case "chase":
      return `Chasing character ${target}, which is in sight.`;
    case "search":
      return explainSearch(crowd, npc);
    case "go":
      return `Sent to ${showPoint(fromUpright(crowd.world, leg.destination))}.`;
    case "follow":
      return `Following character ${target}.`;
    case "flee":
      return `Fleeing until it is ${npc.settings.fleeDistance} m from character ${target}.`;
    case "interact":
      return `Busy with character ${target}.`;
  }
}

function explainRestraint({ state: { activity, target }, settings }: Npc): string {
  if (settings.aggroOnSight && settings.behaviour === "passive") {
    return 'aggroOnSight is on, but it never chases, because its behaviour is not "aggressive".';
  }
  const isAtEase = activity === "idle" || activity === "wander" || activity === "patrol";
  const holdsBack = isAtEase && target !== 0 && settings.behaviour === "aggressive";
  return holdsBack ? `It sees character ${target}, but aggroOnSight is off and it has not been provoked.` : "";
}

function explainLeg(crowd: Crowd, npc: Npc): string {
  const { leg, corridor, dodge, progress } = npc.state;
  const { navigation } = npc;
  const link = navigation && corridor.status === "crossing" && findNextLink(navigation, corridor);
  if (dodge.kind === "yield") return "It is giving way to another NPC.";
  if (leg.isQueuing) return "It is waiting for its turn at a ladder.";
  if (link && isTimed(link) && corridor.pilot.phase === "approach") return `It is waiting to take a ${link.kind} link.`;
  if (link) return `It is taking a ${link.kind} link.`;
  if (leg.isReturn) return "It is going back to where it stood before it gave way.";
  if (leg.status !== "underWay") return ENDINGS[leg.status];
  if (leg.gate.phase !== "none")
    return `It has no path, and is trying a ${leg.gate.isLift ? "lift" : "door"} that the game moves.`;
  if (
    navigation &&
    callUpright(crowd, npc, null, () => waitsForGround(navigation, npc) || lacksBakedGround(navigation, npc))
  ) {
    return "It is waiting for ground to load or be baked.";
  }
  if (leg.rideTicks > 0 && !leg.isStray) return "It is on a platform, and waits for that to come level with a floor.";
  if (leg.isStray) return "It is off the navigation mesh, and making for it.";
  if (corridor.status !== "walking") return "It is waiting for a path.";
  const path = `Its path is ${leg.path}, with ${measurePath(crowd, npc).toFixed(1)} m to go.`;
  if (progress.stalls + progress.jams + progress.blockedLegs < 2) return path;
  return `${path} ${dodge.isHeldUp ? "Other characters hold it up" : "Its body is making no progress"}.`;
}

/** A few sentences for a developer to read. The wording may change: code should read `npc.state`. */
export function explainNpc(crowd: Crowd, npc: Npc): string {
  checkNpc("explainNpc", crowd, npc);
  const missed = crowd.world.tick - crowd.steppedAt;
  if (missed > 1)
    return `stepCrowd has not been called for ${missed} ticks. Call it before each, as with onBeforeTick.`;
  if (!crowd.navigation) return `Idle: it has waited ${crowd.navigationWait.toFixed(1)} s for navigation.`;
  if (!npc.navigation) return "Idle: it is waiting for navigation to be baked for its size.";
  if (!isWorldUp(crowd.world, npc.character.state.up)) return `Stopped: it has another up than the world's. ${ONE_UP}`;
  return [explainActivity(crowd, npc), explainRestraint(npc), explainLeg(crowd, npc)].filter(Boolean).join(" ");
}
