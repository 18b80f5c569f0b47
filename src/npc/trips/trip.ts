// Sends any character to a point. For as long as that takes, it is the one guest of a crowd of its own.

import { createNameCheck, NO_OPTIONS, type OptionTable } from "../../base/options.ts";
import { type Vec3, zeroVec3 } from "../../base/vector.ts";
import type { Character } from "../../character/character.ts";
import { checkIsCharacter } from "../../character/check-character.ts";
import { onBeforeTick } from "../../world/tick.ts";
import { checkInWorld } from "../../world/world.ts";
import { createCrowd, stepCrowd } from "../crowd.ts";
import { findMover } from "../locomotion/drivers.ts";
import { checkNavigation, type Navigation } from "../navigation/navigation.ts";
import { adoptVec3, type Crowd, type Npc } from "../npc.ts";
import { checkSending, SEND_OPTIONS, type SendOptions, sendNpcTo } from "../orders.ts";
import { createNpcSettings } from "../settings.ts";
import { chooseNavigation } from "../sizes.ts";
import { createNpcState, type OrderResult } from "../state.ts";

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
}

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
  guidance.unhook();
  guidance.trip.result = result;
  zeroVec3(character.input.move);
  for (const name of guidance.pressed) if (name in character.input) Reflect.set(character.input, name, false);
}

function guide(character: Character): void {
  const guidance = guided.get(character);
  if (!guidance) return;
  const held = listHeldButtons(character);
  const { speed } = findMover(guidance.crowd.world, character).settings;
  Object.assign(guidance.guest.settings, { walkSpeed: speed, runSpeed: speed });
  stepCrowd(guidance.crowd);
  for (const name of listHeldButtons(character)) if (!held.includes(name)) guidance.pressed.add(name);
  const result = character.isRemoved ? "cancelled" : guidance.guest.state.result;
  if (result) finish(character, result);
}

function beginGuidance(navigation: Navigation, character: Character, trip: Trip): Guidance {
  const { world } = navigation;
  const crowd = createCrowd(world, navigation);
  const settings = Object.assign(createNpcSettings(), { givesWay: false });
  const guest: Npc = {
    character,
    settings,
    patrol: [],
    state: createNpcState(crowd.seed, character.id),
    isGuest: true,
    navigation: null,
    fitted: null,
    pathVersion: navigation.version,
  };
  Object.assign(guest.state, { isGrounded: true, teleports: character.state.teleports });
  crowd.byCharacter.set(character, guest);
  crowd.npcs.push(guest);
  const unhook = onBeforeTick(world, () => guide(character));
  const guidance = { crowd, guest, pressed: new Set<string>(), unhook, trip };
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
  sendNpcTo(guidance.crowd, guidance.guest, target, options);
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
