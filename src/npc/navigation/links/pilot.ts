// Takes a character over a link by writing its input. Links are proved with this same code.

import { flatDistance, type Vec3, zeroVec3 } from "../../../base/vector.ts";
import type { Character } from "../../../character/character.ts";
import { getModeTraits } from "../../../character/features/modes.ts";
import type { World } from "../../../world/world.ts";
import { headFor } from "../../arrive.ts";
import type { NavigationLink } from "../mesh.ts";

/** Plain data. */
export interface Pilot {
  /** It first comes to rest at the start, so that how it got there makes no difference. */
  phase: "approach" | "run" | "climb" | "land" | "done" | "failed";
  /** Seconds in the approach, and then since it. */
  seconds: number;
}

/** Radii from the start, and metres per second, within which it is at rest there. */
export const START_TOLERANCE = 0.1;
const REST_SPEED = 0.6;
/** Radii from the end within which the link is crossed. */
const END_TOLERANCE = 0.6;
const MAX_APPROACH_SECONDS = 3;
/** Seconds that a crossing may take beyond half as long again as its proof. */
const SPARE_SECONDS = 1;

export function createPilot(): Pilot {
  return { phase: "approach", seconds: 0 };
}

function isAt(character: Character, place: Vec3, radii: number): boolean {
  const { state, settings } = character;
  if (state.support !== "ground" || !getModeTraits(character).isOnFoot) return false;
  const isLevel = Math.abs(state.position.y - place.y) < settings.height / 4;
  return isLevel && flatDistance(state.position, place) <= radii * settings.radius;
}

function approach(pilot: Pilot, link: NavigationLink, world: World, character: Character): void {
  if (isAt(character, link.start, START_TOLERANCE) && character.state.speed < REST_SPEED) {
    pilot.phase = "run";
    pilot.seconds = 0;
  } else if (pilot.seconds > MAX_APPROACH_SECONDS) pilot.phase = "failed";
  else headFor(world, character, link.start, character.settings.speed);
}

function run(pilot: Pilot, link: NavigationLink, world: World, character: Character): void {
  const { state, input } = character;
  if (link.rungs) {
    headFor(world, character, link.rungs, link.speed, link.speed);
    if (getModeTraits(character).climbs) pilot.phase = "climb";
    return;
  }
  const leaps = link.kind === "jump" || link.kind === "mantle";
  input.jump = leaps && (flatDistance(state.position, link.start) >= link.runUp || state.support !== "ground");
  if (input.jump || !leaps) pilot.phase = "land";
  headFor(world, character, link.end, link.speed);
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

function land(pilot: Pilot, link: NavigationLink, world: World, character: Character): void {
  const { state, input, settings } = character;
  if (isAt(character, link.end, END_TOLERANCE)) pilot.phase = "done";
  else if (state.position.y < Math.min(link.start.y, link.end.y) - settings.height / 2) pilot.phase = "failed";
  else headFor(world, character, link.end, link.speed);
  // Letting go early would cut the jump short.
  input.jump = state.isJumping;
}

/** Writes one tick's `input.move` and `input.jump`. Call it until the phase is "done" or "failed". */
export function steerOverLink(pilot: Pilot, link: NavigationLink, world: World, character: Character): void {
  zeroVec3(character.input.move);
  character.input.jump = false;
  if (pilot.phase === "approach") approach(pilot, link, world, character);
  else if (pilot.seconds > 1.5 * link.seconds + SPARE_SECONDS) pilot.phase = "failed";
  if (pilot.phase === "land") land(pilot, link, world, character);
  else if (pilot.phase === "run") run(pilot, link, world, character);
  if (pilot.phase === "climb") climb(pilot, link, character);
  pilot.seconds += 1 / world.tickRate;
}
