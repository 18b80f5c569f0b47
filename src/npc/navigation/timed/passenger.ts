// Takes a character over a timed link by writing its input: it waits, boards, rides and gets off, or waits and passes.

import { toLocal } from "../../../base/pose.ts";
import { copyVec3, flatDistance, type Vec3, vec3, zeroVec3 } from "../../../base/vector.ts";
import type { Character } from "../../../character/character.ts";
import { headFor } from "../../arrive.ts";
import type { Pilot } from "../links/pilot.ts";
import { nearestOnSegment } from "../mesh.ts";
import { findTimeLimit, type Hop, isAboard, isOver, isWorthTrying, placeTarget, steerHop } from "./hop.ts";
import { type Carrier, findCarrier, isHopping, type TimedLink } from "./passage.ts";
import { rehearse } from "./rehearsal.ts";
import { findStandIn, placeAtTick, poseAtTick, type Site, type StandIn } from "./timetable.ts";

/** The share of its speed at which a body likes to hop. Over a bridge it runs. */
const BRISK = 0.7;
/** Metres per second below which a body is at rest. */
const REST_SPEED = 0.3;
/** Radii from its place within which a body stands still. */
const AT_PLACE = 0.3;
/** Seconds that a wait may take beyond its periods, and a hop beyond its rehearsal. */
const SPARE_SECONDS = 2;
/** The periods for which it waits, ashore or aboard. After half of them it tries to brush past those in its way. */
const MAX_PERIODS = 4;
/** Seconds in which a hop gets up to speed. */
const START_SECONDS = 0.2;

const place = vec3();
const nearest = vec3();
const origin = vec3();
const hop = { kind: "pass", from: origin, to: origin, speed: 0.5, leaps: false } as Hop;

function enter(pilot: Pilot, phase: Pilot["phase"]): void {
  pilot.phase = phase;
  pilot.seconds = 0;
}

/** Whether anyone stands on the way to the hop's end. One who walks ashore will be gone by then. */
function isInTheWay({ world }: Site, character: Character): boolean {
  const { position } = character.state;
  const { radius, height, blocksCharacters } = character.settings;
  placeTarget(place, hop, world.tick);
  for (const other of blocksCharacters ? world.characters : []) {
    const { state, settings } = other;
    if (other === character || !settings.blocksCharacters) continue;
    if (state.speed > REST_SPEED && !isAboard(other, hop.platform)) continue;
    nearestOnSegment(nearest, position, place, state.position);
    const isAhead = flatDistance(nearest, position) > 0;
    const isLevel = Math.abs(state.position.y - position.y) < height || isAboard(other, hop.platform);
    if (isAhead && isLevel && flatDistance(nearest, state.position) < radius + settings.radius) return true;
  }
  return false;
}

/** Begins `hop` if it works now: briskly, at the speed that was proved once that has long failed, or with a jump if that was needed. */
function tryToSetOff(site: Site, pilot: Pilot, link: TimedLink, character: Character): boolean {
  const { tick } = site.world;
  const share = hop.kind === "pass" && !hop.isThroughDoor ? 1 : BRISK;
  const brisk = Math.max(link.speed, Math.min(character.settings.speed, share * site.profile.settings.speed));
  const works = (speed: number, leaps: boolean): boolean => {
    Object.assign(hop, { speed, leaps });
    return isWorthTrying(site, hop, tick) && rehearse(site, hop, tick);
  };
  const slowsDown = brisk > link.speed && countPeriods(pilot, link) > 1;
  const isSafe =
    works(brisk, false) || (slowsDown && works(link.speed, false)) || (link.timed.leaps && works(brisk, true));
  if (!isSafe) return false;
  Object.assign(pilot.passage, { speed: hop.speed, leaps: hop.leaps, limit: findTimeLimit(hop, tick) + SPARE_SECONDS });
  enter(pilot, hop.kind);
  return true;
}

/** Returns whether it is at rest there. */
function standAt({ world }: Site, character: Character, point: Vec3): boolean {
  const { state, settings } = character;
  if (flatDistance(state.position, point) > AT_PLACE * settings.radius) {
    headFor(world, character, point, BRISK * settings.speed);
  }
  return state.support === "ground" && state.speed < REST_SPEED;
}

function findPlatform(site: Site, carrier: Carrier | undefined): StandIn | null {
  return carrier ? findStandIn(site, site.world.meshes.get(carrier.platform)) : null;
}

/** Makes `hop` the one on to a seat of the platform that comes after some transfers, or off it. False if that is gone. */
function aim(site: Site, link: TimedLink, kind: Hop["kind"], transfers: number, seat: number): boolean {
  const carrier = findCarrier(link, transfers);
  const platform = findPlatform(site, carrier);
  if (!carrier || !platform) return false;
  hop.kind = kind;
  hop.platform = platform;
  hop.source = (kind === "board" && findPlatform(site, findCarrier(link, transfers - 1))) || undefined;
  hop.isThroughDoor = link.kind === "door";
  hop.to = kind === "board" ? carrier.seats[seat] : link.end;
  return true;
}

/** Sets off for the first seat that it can get to on the platform that comes after some transfers. */
function tryToBoard(site: Site, pilot: Pilot, link: TimedLink, character: Character, transfers: number): void {
  for (let seat = 0; seat < link.timed.seats.length && aim(site, link, "board", transfers, seat); seat++) {
    if (isInTheWay(site, character) || !tryToSetOff(site, pilot, link, character)) continue;
    Object.assign(pilot.passage, { transfers, seat });
    return;
  }
}

/** Sets off for the link's end. One who has long been held up there tries to brush past. */
function tryToLeave(site: Site, pilot: Pilot, link: TimedLink, character: Character, kind: Hop["kind"]): void {
  aim(site, link, kind, pilot.passage.transfers, 0);
  const brushesPast = countPeriods(pilot, link) > MAX_PERIODS / 2;
  if (brushesPast || !isInTheWay(site, character)) tryToSetOff(site, pilot, link, character);
}

function countPeriods({ seconds }: Pilot, { timed }: TimedLink): number {
  return seconds / (timed.period + SPARE_SECONDS);
}

function wait(site: Site, pilot: Pilot, link: TimedLink, character: Character): void {
  const { passage } = pilot;
  const { seats, aside } = link.timed;
  const { position } = character.state;
  const point = passage.turn === "aside" ? aside : link.start;
  const isReady = standAt(site, character, point) && flatDistance(position, point) < character.settings.radius;
  if (passage.turn !== "go") pilot.seconds = 0;
  if (countPeriods(pilot, link) > MAX_PERIODS) pilot.phase = "failed";
  else if (isReady && passage.turn === "go") {
    copyVec3(origin, position);
    if (seats.length > 0) tryToBoard(site, pilot, link, character, 0);
    else tryToLeave(site, pilot, link, character, "pass");
  }
}

function ride(site: Site, pilot: Pilot, link: TimedLink, character: Character, platform: StandIn): void {
  const { tick } = site.world;
  const { transfers, seat, turn } = pilot.passage;
  const { position, support } = character.state;
  const periods = countPeriods(pilot, link);
  placeAtTick(place, platform, (findCarrier(link, transfers) as Carrier).seats[seat], tick);
  const { height } = character.settings;
  const isLeftBehind = support === "ground" ? !isAboard(character, platform) : position.y < place.y - height;
  if (isLeftBehind && flatDistance(position, place) + Math.abs(position.y - place.y) > height) pilot.phase = "failed";
  else if (periods > 2 * MAX_PERIODS) pilot.phase = "failed";
  else if (standAt(site, character, place) && turn === "go") {
    toLocal(origin, position, poseAtTick(platform, tick));
    if (findCarrier(link, transfers + 1)) tryToBoard(site, pilot, link, character, transfers + 1);
    else tryToLeave(site, pilot, link, character, "alight");
  }
}

function bumpsAnyone({ hits }: Character): boolean {
  for (let i = 0; i < hits.count; i++) if (hits.items[i].mesh <= 0) return true;
  return false;
}

/** Its rehearsal had nobody else in it, so one who is held up stays on whichever side it is. */
function makeHop(site: Site, pilot: Pilot, link: TimedLink, character: Character): void {
  const { passage, seconds } = pilot;
  const { speed, support } = character.state;
  aim(site, link, pilot.phase as Hop["kind"], passage.transfers, passage.seat);
  hop.speed = passage.speed;
  hop.leaps = passage.leaps;
  const isHeldUp = seconds > START_SECONDS && speed < hop.speed / 4 && support === "ground" && bumpsAnyone(character);
  if (steerHop(site.world, character, hop)) enter(pilot, hop.kind === "board" ? "ride" : "done");
  else if (seconds > passage.limit || (isHeldUp && hop.kind !== "pass")) {
    const isLeftOnSource = hop.source && isAboard(character, hop.source);
    if (isLeftOnSource) passage.transfers--;
    if (isLeftOnSource || (isAboard(character, hop.platform) && hop.kind !== "pass")) enter(pilot, "ride");
    else enter(pilot, hop.kind === "alight" && isOver(character, hop) ? "done" : "failed");
  }
}

/** Writes one tick's `input.move` and `input.jump`. Call it until the phase is "done" or "failed". */
export function steerPassenger(site: Site, pilot: Pilot, link: TimedLink, character: Character): void {
  if (pilot.phase === "approach") pilot.passage.transfers = 0;
  const platform = findPlatform(site, findCarrier(link, pilot.passage.transfers));
  zeroVec3(character.input.move);
  character.input.jump = false;
  if (!platform) {
    pilot.phase = "failed";
    return;
  }
  if (pilot.phase === "approach") wait(site, pilot, link, character);
  else if (pilot.phase === "ride") ride(site, pilot, link, character, platform);
  if (isHopping(pilot)) makeHop(site, pilot, link, character);
  pilot.seconds += 1 / site.world.tickRate;
}
