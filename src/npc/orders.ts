// What a game tells an NPC to do. An order outranks the NPC's own brain until it is carried out or replaced.

import { checkRange, checkVec3, MAX_COORDINATE, show } from "../base/check.ts";
import { createNameCheck, NO_OPTIONS, type OptionTable } from "../base/options.ts";
import { copyVec3, distance, type Vec3 } from "../base/vector.ts";
import type { Character } from "../character/character.ts";
import { resumeRoutine, setActivity } from "./brain/activity.ts";
import { beginSearching } from "./brain/brain.ts";
import { getSight } from "./brain/sight.ts";
import { beginLeg } from "./locomotion/leg.ts";
import { adoptVec3, type Crowd, checkBody, checkNpc, type Npc } from "./npc.ts";
import type { Activity } from "./state.ts";
import { callUpright } from "./upright/bodies.ts";
import { toUpright } from "./upright/frame.ts";

/** How an NPC goes where `sendNpcTo` sends it. */
export interface SendOptions {
  /** Whether it goes at its `walkSpeed` or its `runSpeed`. Default "walk". */
  gait?: "walk" | "run";
  /** Metres short of the target at which to halt. Default 0. */
  within?: number;
}

export const SEND_OPTIONS = {
  gait: { aka: "run|running|sprint|speed", hint: 'It is "walk" or "run".' },
  within: { aka: "stop(ping)?Distance|acceptanceRadius|targetDesiredDistance|tolerance", hint: "It is in metres." },
} satisfies OptionTable<SendOptions>;

const checkSendNames = /* @__PURE__ */ createNameCheck(SEND_OPTIONS);

export function checkSending(caller: string, target: Readonly<Vec3>, { within = 0 }: SendOptions): void {
  checkVec3(`${caller}: target`, target);
  checkRange(`${caller}: within`, within, 0, MAX_COORDINATE, "It is in metres.");
}

/** Sends an NPC to a point, which is copied. It ends with an `npcArrived` or `npcGaveUp` event, and a `state.result`. */
export function sendNpcTo(crowd: Crowd, npc: Npc, target: Readonly<Vec3>, options: SendOptions = NO_OPTIONS): void {
  checkNpc("sendNpcTo", crowd, npc);
  checkSendNames("sendNpcTo", options);
  const { gait = "walk", within = 0 } = options;
  checkSending("sendNpcTo", target, options);
  if (gait !== "walk" && gait !== "run") {
    throw new RangeError(`sendNpcTo: gait must be "walk" or "run", got ${show(gait)}.`);
  }
  // It may be one of the vectors that are about to be turned.
  const destination = toUpright(crowd.world, adoptVec3(target));
  callUpright(crowd, npc, null, () => {
    setActivity(crowd, npc, "go");
    npc.state.target = 0;
    npc.state.result = null;
    beginLeg(npc, destination, gait, within);
  });
}

/** Ends any order, chase or interaction. It goes back to its patrol or its wandering, if it has either. */
export function stopNpc(crowd: Crowd, npc: Npc): void {
  checkNpc("stopNpc", crowd, npc);
  callUpright(crowd, npc, null, () => resumeRoutine(crowd, npc));
}

function checkPair(caller: string, crowd: Crowd, npc: Npc, other: Character): void {
  checkNpc(caller, crowd, npc);
  checkBody(caller, crowd, other);
  if (other === npc.character) throw new RangeError(`${caller}: that is the NPC's own character. Pass another.`);
}

function turnTo(crowd: Crowd, npc: Npc, other: Character, activity: Activity): void {
  callUpright(crowd, npc, null, () => setActivity(crowd, npc, activity));
  npc.state.hasCaught &&= npc.state.target === other.id;
  npc.state.target = other.id;
  copyVec3(npc.state.lastSeen, other.state.position);
}

/** Keeps an NPC within `followDistance` of a character, seen or not, until it is told otherwise. */
export function followCharacter(crowd: Crowd, npc: Npc, leader: Character): void {
  checkPair("followCharacter", crowd, npc, leader);
  turnTo(crowd, npc, leader, "follow");
}

/** Makes an NPC run until it is `fleeDistance` from a character. */
export function fleeFromCharacter(crowd: Crowd, npc: Npc, threat: Character): void {
  checkPair("fleeFromCharacter", crowd, npc, threat);
  turnTo(crowd, npc, threat, "flee");
}

/** An aggressive NPC chases the culprit, or searches where it is now if it is out of sight. A passive one flees. */
export function provokeNpc(crowd: Crowd, npc: Npc, culprit: Character): void {
  checkPair("provokeNpc", crowd, npc, culprit);
  if (npc.settings.behaviour === "passive") turnTo(crowd, npc, culprit, "flee");
  else if (getSight(crowd, npc, culprit) === "seen") turnTo(crowd, npc, culprit, "chase");
  else {
    turnTo(crowd, npc, culprit, "search");
    callUpright(crowd, npc, culprit, () => beginSearching(crowd, npc));
  }
}

/** Whether a character is within an NPC's `interactionRange`, and the NPC is not busy with anyone. */
export function canInteract(crowd: Crowd, npc: Npc, character: Character): boolean {
  checkPair("canInteract", crowd, npc, character);
  const gap = distance(npc.character.state.position, character.state.position);
  return npc.state.activity !== "interact" && gap <= npc.settings.interactionRange;
}

/** If `canInteract`, the NPC halts and faces the character until `stopNpc`. Returns whether it does. */
export function beginInteraction(crowd: Crowd, npc: Npc, character: Character): boolean {
  checkPair("beginInteraction", crowd, npc, character);
  if (!canInteract(crowd, npc, character)) return false;
  turnTo(crowd, npc, character, "interact");
  return true;
}
