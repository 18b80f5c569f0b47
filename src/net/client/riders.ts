// One who stands on a head is drawn on its carrier wherever that is drawn, though the two are on different timelines.
import { addScaled, addVec3, subtractVec3, type Vec3, vec3 } from "../../base/vector.ts";
import type { Character } from "../../character/character.ts";
import { isMounted } from "../../character/mounts/saddle.ts";
import { findCharacter } from "../../character/stage.ts";
import { findCrown, type Rider, sortRiders } from "../wire/frame.ts";
import type { Client } from "./client.ts";
import { moveRemotesAhead, putRemotesBack } from "./extrapolate.ts";
import { shrink } from "./fade.ts";

/** How a rider was drawn in the last step. */
export interface Ride extends Rider {
  readonly teleports: number;
  /** Metres from its place on the carrier, which fade from what they were as it got on. */
  readonly shift: Vec3;
}

const lag = vec3();
const assumed = vec3();

/** Sets `lag` to how far a carrier's head is drawn from where the rider's state takes it to be. */
function measureLag(client: Client, rider: Character, carrier: Character): void {
  const isPredicted = rider === client.character;
  if (isPredicted) moveRemotesAhead(client, client.world.tick + 1);
  findCrown(assumed, carrier);
  if (isPredicted) putRemotesBack(client);
  addVec3(lag, findCrown(lag, carrier), carrier.view.shift);
  addScaled(lag, lag, carrier.state.up, carrier.view.lift);
  subtractVec3(lag, lag, assumed);
}

function drawRider(client: Client, { character, carrier: id }: Rider, before: Ride | undefined): Ride | [] {
  const { world } = client;
  const { state, view } = character;
  const carrier = findCharacter(world, id);
  if (!carrier) return [];
  measureLag(client, character, carrier);
  const isSameRide = before?.carrier === id && before.teleports === state.teleports;
  const ride = isSameRide
    ? before
    : { character, carrier: id, teleports: state.teleports, shift: subtractVec3(vec3(), view.shift, lag) };
  if (isSameRide) shrink(ride.shift, world.tickRate);
  addVec3(view.shift, lag, ride.shift);
  return ride;
}

/** Call it once everyone is in place for a step. */
export function drawRiders(client: Client): void {
  const { character: own, remotes, rides } = client;
  let riders: Rider[] | undefined;
  for (let i = 0; i <= remotes.length; i++) {
    const character = i < remotes.length ? remotes[i] : own;
    if (!character?.state.groundCharacter || character.state.hold === "frozen" || isMounted(character)) continue;
    riders ??= [];
    riders.push({ character, carrier: character.state.groundCharacter });
  }
  if (!riders && rides.size === 0) return;
  const drawn = sortRiders(riders ?? []).flatMap((rider) => drawRider(client, rider, rides.get(rider.character)));
  rides.clear();
  for (const ride of drawn) rides.set(ride.character, ride);
}
