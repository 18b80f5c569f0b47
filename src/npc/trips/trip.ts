// Sends any character to a point. For as long as that takes, it is the one guest of a crowd that has no keeper.

import { createNameCheck, NO_OPTIONS, type OptionTable } from "../../base/options.ts";
import { type Vec3, zeroVec3 } from "../../base/vector.ts";
import type { Character } from "../../character/character.ts";
import { checkIsCharacter } from "../../character/check-character.ts";
import { onBeforeTick } from "../../world/tick.ts";
import { checkInWorld } from "../../world/world.ts";
import { forgetTraveller } from "../brain/teams.ts";
import { createBareCrowd, driveCrowd } from "../drive.ts";
import { findMover } from "../locomotion/drivers.ts";
import { beginLeg } from "../locomotion/leg.ts";
import { checkNavigation, type Navigation } from "../navigation/navigation.ts";
import { adoptVec3, type Crowd, type Npc } from "../npc.ts";
import { checkSending, SEND_OPTIONS, type SendOptions } from "../orders.ts";
import { createNpcSettings } from "../settings.ts";
import { chooseNavigation } from "../sizes.ts";
import { createNpc } from "../spawn.ts";
import type { OrderResult } from "../state.ts";
import { callUpright } from "../upright/bodies.ts";
import { toUpright } from "../upright/frame.ts";

/** What `sendCharacterTo` takes. */
export interface TripOptions extends Pick<SendOptions, "within"> {}

/** A character's way to a point. */
export interface Trip {
  /** Where it was sent. */
  readonly destination: Readonly<Vec3>;
  /** How it ended, or null while the character is on its way. */
  result: OrderResult | null;
}

interface Guidance {
  readonly crowd: Crowd;
  readonly guest: Npc;
  /** The buttons that links have pressed. The player's own are left alone at the end. */
  readonly pressed: Set<string>;
  readonly unhook: () => void;
  trip: Trip;
  /** Ticks for which it has sat on something that it cannot steer. */
  seatedTicks: number;
}

/** Seconds that a character has to get off a seat. An NPC keeps its order until it does, but a player wants an answer. */
const MAX_SEATED_SECONDS = 4;

const checkTripNames = /* @__PURE__ */ createNameCheck({
  within: SEND_OPTIONS.within,
} satisfies OptionTable<TripOptions>);

const guided = /* @__PURE__ */ new WeakMap<Character, Guidance>();

function listHeldButtons({ input }: Character): string[] {
  return Object.keys(input).filter((name) => Reflect.get(input, name) === true);
}

function finish(character: Character, result: OrderResult): void {
  const guidance = guided.get(character);
  if (!guidance) return;
  guided.delete(character);
  forgetTraveller(character);
  guidance.unhook();
  guidance.trip.result = result;
  zeroVec3(character.input.move);
  for (const name of guidance.pressed) if (name in character.input) Reflect.set(character.input, name, false);
}

function findResult({ crowd: { world }, guest, seatedTicks }: Guidance): OrderResult | null {
  const { status } = guest.state.leg;
  if (guest.character.isRemoved || status === "none") return "cancelled";
  if (status !== "underWay") return status;
  return seatedTicks > MAX_SEATED_SECONDS * world.tickRate ? "blocked" : null;
}

function guide(character: Character): void {
  const guidance = guided.get(character);
  if (!guidance) return;
  const { crowd, guest, pressed } = guidance;
  const held = listHeldButtons(character);
  const { settings, state } = findMover(crowd.world, character);
  const { speed } = settings;
  if (guest.settings.walkSpeed !== speed) guest.settings = { ...guest.settings, walkSpeed: speed, runSpeed: speed };
  guidance.seatedTicks = state.hold === "attached" ? guidance.seatedTicks + 1 : 0;
  driveCrowd(crowd);
  for (const name of listHeldButtons(character)) if (!held.includes(name)) pressed.add(name);
  const result = findResult(guidance);
  if (result) finish(character, result);
}

function beginGuidance(navigation: Navigation, character: Character, trip: Trip): Guidance {
  const { world } = navigation;
  const crowd = createBareCrowd(world, [navigation]);
  const guest = createNpc(crowd, character, createNpcSettings());
  Object.assign(guest.state, { activity: "go", isGrounded: true });
  crowd.npcs.push(guest);
  const unhook = onBeforeTick(world, () => guide(character));
  const guidance = { crowd, guest, pressed: new Set<string>(), unhook, trip, seatedTicks: 0 };
  guided.set(character, guidance);
  return guidance;
}

/**
 * Steers a character to a point at its full speed, by writing only its input before each tick. So it works on a
 * client's own character too. Sending it again cancels the earlier trip, with no halt.
 */
export function sendCharacterTo(
  navigation: Navigation,
  character: Character,
  target: Readonly<Vec3>,
  options: TripOptions = NO_OPTIONS,
): Trip {
  checkNavigation("sendCharacterTo", navigation);
  checkInWorld("sendCharacterTo", navigation.world, character);
  checkTripNames("sendCharacterTo", options);
  checkSending("sendCharacterTo", target, options);
  if (character.state.hold === "remote") {
    throw new RangeError(`sendCharacterTo: character ${character.id} is moved by the host. Send it there.`);
  }
  chooseNavigation([navigation], character.settings);
  const trip: Trip = { destination: adoptVec3(target), result: null };
  if (guided.get(character)?.crowd.navigation !== navigation) finish(character, "cancelled");
  const guidance = guided.get(character) ?? beginGuidance(navigation, character, trip);
  if (guidance.trip !== trip) guidance.trip.result = "cancelled";
  guidance.trip = trip;
  const { crowd, guest } = guidance;
  const destination = toUpright(crowd.world, trip.destination);
  callUpright(crowd, guest, null, () => beginLeg(guest, destination, "walk", options.within));
  return trip;
}

/** Ends a character's trip at once, even in the middle of a jump, and lets go of what that held. */
export function cancelTrip(character: Character): void {
  checkIsCharacter("cancelTrip", character);
  finish(character, "cancelled");
}

/** The trip that a character is on, or null. */
export function getTrip(character: Character): Trip | null {
  checkIsCharacter("getTrip", character);
  return guided.get(character)?.trip ?? null;
}
