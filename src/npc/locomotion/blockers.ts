// An NPC that has been held up for long looks for another way, as if what stands there were an obstacle. It remembers
// only where that was, so it comes back to the short way once that has cleared.

import { flatDistance, readVec3, type Vec3, vec3, writeVec3 } from "../../base/vector.ts";
import type { Character } from "../../character/character.ts";
import { getModeTraits } from "../../character/features/modes.ts";
import type { Navigation } from "../navigation/navigation.ts";
import { layOutlines } from "../navigation/obstacles/layer.ts";
import { findObstacleLayer, getObstacleVersion } from "../navigation/obstacles/obstacles.ts";
import { isCovered, type Outline, toOutline } from "../navigation/obstacles/outline.ts";
import { reroute } from "../navigation/obstacles/reroute.ts";
import type { PathSearch } from "../navigation/paths/search.ts";
import type { Crowd, Npc } from "../npc.ts";
import { canCollide } from "./bodies.ts";
import { listCratesRound } from "./crates.ts";
import { findMover } from "./drivers.ts";
import { wantPlan } from "./leg.ts";

/** Places that it remembers. */
const MAX_BLOCKAGES = 4;
/** Radii round one in which bodies count, and the most that do. */
const REACH = 10;
const MAX_BODIES = 12;
/** Metres per second under which a body is standing, though it may be shuffling. */
const STANDING_SPEED = 0.5;
/** Points that it tries for another way, before it settles for waiting. */
const MAX_STOPS = 4000;
/** Decisions between looks at whether the short way has cleared. */
const REVIEW_DECISIONS = 20;

function listBlockages({ state: { leg } }: Npc): Vec3[] {
  return Array.from({ length: leg.blockages.length / 3 }, (_, i) => readVec3(vec3(), leg.blockages, 3 * i));
}

/** Notes that there is no getting past a place, and asks for another path. */
export function noteBlockage(npc: Npc, place: Readonly<Vec3>): void {
  const { blockages } = npc.state.leg;
  const { radius } = npc.character.settings;
  const isKnown = listBlockages(npc).some((it) => flatDistance(it, place) + Math.abs(it.y - place.y) < 2 * radius);
  if (!isKnown) writeVec3(blockages, blockages.length, place);
  if (blockages.length > 3 * MAX_BLOCKAGES) blockages.splice(0, 3);
  wantPlan(npc);
}

/** Runs at each decision. */
export function reviewBlockages(npc: Npc): void {
  const { leg, decisions } = npc.state;
  if (leg.blockages.length > 0 && decisions % REVIEW_DECISIONS === 0) wantPlan(npc);
}

function listBodiesRound({ world }: Crowd, character: Character, place: Vec3): Character[] {
  const measure = ({ state, settings }: Character): number => flatDistance(state.position, place) - settings.radius;
  return world.characters
    .filter((it) => it !== character && measure(it) < REACH * character.settings.radius)
    .filter((it) => it.state.smoothSpeed < STANDING_SPEED || getModeTraits(it).climbs)
    .filter((it) => it.state.hold !== "unplaced" && canCollide(character, it))
    .sort((a, b) => measure(a) - measure(b))
    .slice(0, MAX_BODIES);
}

function outlineBody({ state: { position, height }, settings: { radius } }: Character, walker: Character): Outline {
  return toOutline({ position, size: vec3(2 * radius, height, 2 * radius), yaw: 0, isRound: true }, walker.settings);
}

/** What still stands where it was held up. */
function listBlockers(crowd: Crowd, npc: Npc): Outline[] {
  const { character } = npc;
  const places = listBlockages(npc);
  const bodies = new Set(places.flatMap((place) => listBodiesRound(crowd, character, place)));
  const crates = places.flatMap((place) => listCratesRound(crowd.world, character, place));
  return [...crates, ...Array.from(bodies, (body) => outlineBody(body, character))];
}

/** Takes an NPC's new path round obstacles, and round whatever still stands where it was held up, if there is a way. */
export function avoidBlockers(crowd: Crowd, navigation: Navigation, search: PathSearch, npc: Npc): void {
  const { character, state } = npc;
  const obstacles = findObstacleLayer(navigation);
  state.leg.obstacleVersion = getObstacleVersion(crowd.world);
  const options = { character: findMover(navigation.world, character) };
  if (obstacles) reroute(navigation, search, obstacles, options);
  if (state.leg.blockages.length === 0) return;
  const outlines = listBlockers(crowd, npc).filter((outline) => !isCovered([outline], search.route.end));
  const layer = layOutlines(navigation.mesh, outlines, navigation.settings, obstacles);
  if (outlines.length === 0 || !reroute(navigation, search, layer, options, MAX_STOPS)) state.leg.blockages.length = 0;
}
