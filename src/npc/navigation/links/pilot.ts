// Takes a character over a link by writing its input. Links are proved with this same code.

import { flatDistance, scaleVec3, type Vec3, zeroVec3 } from "../../../base/vector.ts";
import type { Character } from "../../../character/character.ts";
import { getModeTraits } from "../../../character/features/modes.ts";
import type { World } from "../../../world/world.ts";
import { headFor } from "../../arrive.ts";
import type { NavigationLink } from "../mesh.ts";
import { createPassage, type Passage } from "../timed/passage.ts";
import { findLinkMove, holdCrawl, pressMove } from "./moves.ts";

/** Plain data. */
export interface Pilot {
  /** It first comes to rest at the start, so that how it got there makes no difference. */
  phase: "approach" | "run" | "climb" | "land" | "board" | "ride" | "alight" | "pass" | "done" | "failed";
  /** Seconds in the approach, and then since it. */
  seconds: number;
  readonly passage: Passage;
}

/** Radii from the start, and metres per second, within which it is at rest there. */
export const START_TOLERANCE = 0.1;
const REST_SPEED = 0.6;
/** Radii from the end within which the link is crossed. */
const END_TOLERANCE = 0.6;
/** Radii from either within which a swimmer is there. Water never lets it keep quite still. */
const AFLOAT_TOLERANCE = 1.5;
/** Body heights under its lower end at which a link is missed, and at which one is that a move may yet save. */
const MAX_DIP = 0.5;
const MAX_MOVE_DIP = 1.5;
/** Body heights short of the end at which a run along a wall turns for it. */
const WALL_EXIT = 1.25;
/** The share of its own speed beyond which a body has been thrown, and the share of its braking that it counts on. */
const THROWN = 1.1;
const BRAKING_SHARE = 0.7;
const MAX_APPROACH_SECONDS = 3;
/** Seconds that a crossing may take beyond half as long again as its proof. */
const SPARE_SECONDS = 1;

const progress = { gap: 0, rise: 0, isFalling: false, isInMode: false };

export function createPilot(): Pilot {
  return { phase: "approach", seconds: 0, passage: createPassage() };
}

function isAt(character: Character, place: Vec3, radii: number): boolean {
  const { state, settings } = character;
  const { swims, isOnFoot } = getModeTraits(character);
  if (!swims && (state.support !== "ground" || !isOnFoot)) return false;
  const isLevel = Math.abs(state.position.y - place.y) < settings.height / 4;
  return isLevel && flatDistance(state.position, place) <= (swims ? AFLOAT_TOLERANCE : radii) * settings.radius;
}

function approach(pilot: Pilot, link: NavigationLink, world: World, character: Character): void {
  const isAtRest = character.state.speed < REST_SPEED || getModeTraits(character).swims;
  if (isAt(character, link.start, START_TOLERANCE) && isAtRest) {
    pilot.phase = "run";
    pilot.seconds = 0;
  } else if (pilot.seconds > MAX_APPROACH_SECONDS) pilot.phase = "failed";
  else headFor(world, character, link.start, character.settings.speed);
}

/** Whether a link begins with a jump. */
export function leaps({ kind, needs }: NavigationLink): boolean {
  return kind === "jump" || kind === "mantle" || needs !== undefined;
}

function headForEnd({ start, end, speed, heading }: NavigationLink, world: World, character: Character): void {
  const { state, input, settings } = character;
  const left = (end.x - state.position.x) * (end.x - start.x) + (end.z - state.position.z) * (end.z - start.z);
  if (heading && left > WALL_EXIT * settings.height * flatDistance(start, end)) {
    scaleVec3(input.move, heading, speed / settings.speed);
  } else headFor(world, character, end, speed);
}

function run(pilot: Pilot, link: NavigationLink, world: World, character: Character): void {
  const { state, input } = character;
  if (link.rungs) {
    headFor(world, character, link.rungs, link.speed, link.speed);
    if (getModeTraits(character).climbs) pilot.phase = "climb";
    return;
  }
  input.jump = leaps(link) && (flatDistance(state.position, link.start) >= link.runUp || state.support !== "ground");
  if (input.jump || !leaps(link)) pilot.phase = "land";
  headForEnd(link, world, character);
}

function climb(pilot: Pilot, { start, end, facing }: NavigationLink, character: Character): void {
  const { input } = character;
  const sense = end.y > start.y ? 1 : -1;
  if (!getModeTraits(character).climbs || !facing) pilot.phase = "land";
  else {
    input.move.x = facing.x * sense;
    input.move.z = facing.z * sense;
  }
}

/** Water ends a link that is meant to be dry. In one that is not, a plunge is no fall. */
function hasMissed({ start, end, needs, isWet }: NavigationLink, character: Character): boolean {
  if (getModeTraits(character).swims) return !isWet;
  const dip = (needs ? MAX_MOVE_DIP : MAX_DIP) * character.settings.height;
  return character.state.position.y < Math.min(start.y, end.y) - dip;
}

/** A body that a move has thrown keeps its speed until it pulls back. */
function brakeInAir(character: Character, gap: number): void {
  const { state, settings, input } = character;
  const { x, z } = state.velocity;
  const speed = Math.sqrt(x * x + z * z);
  const isThrown = state.support === "air" && getModeTraits(character).isOnFoot && speed > THROWN * settings.speed;
  if (!isThrown || speed * speed < BRAKING_SHARE * 2 * settings.airAcceleration * gap) return;
  input.move.x = -x / speed;
  input.move.z = -z / speed;
}

function performMove(link: NavigationLink, character: Character): void {
  const move = findLinkMove(character, link);
  if (!move) return;
  const { position, velocity, support, mode } = character.state;
  progress.gap = flatDistance(position, link.end);
  progress.rise = link.end.y - position.y;
  progress.isFalling = support !== "ground" && velocity.y <= 0;
  progress.isInMode = move.feature.modes.includes(mode);
  brakeInAir(character, progress.gap);
  pressMove(move, character, progress);
}

function land(pilot: Pilot, link: NavigationLink, world: World, character: Character): void {
  const { state, input } = character;
  if (isAt(character, link.end, END_TOLERANCE)) pilot.phase = "done";
  else if (hasMissed(link, character)) pilot.phase = "failed";
  else headForEnd(link, world, character);
  // Letting go early would cut the jump short.
  input.jump = state.isJumping;
  if (pilot.phase === "land") performMove(link, character);
}

/** Writes one tick's input. Call it, after `releaseMoves`, until the phase is "done" or "failed". */
export function steerOverLink(pilot: Pilot, link: NavigationLink, world: World, character: Character): void {
  zeroVec3(character.input.move);
  character.input.jump = false;
  if (link.isLow) holdCrawl(character);
  if (pilot.phase === "approach") approach(pilot, link, world, character);
  else if (pilot.seconds > 1.5 * link.seconds + SPARE_SECONDS) pilot.phase = "failed";
  if (pilot.phase === "land") land(pilot, link, world, character);
  else if (pilot.phase === "run") run(pilot, link, world, character);
  if (pilot.phase === "climb") climb(pilot, link, character);
  pilot.seconds += 1 / world.tickRate;
}
