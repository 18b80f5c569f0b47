// An NPC that has been held up for long looks for another way, as if what stands there were an obstacle. It remembers
// only where that was, so it comes back to the short way once that has cleared.

import { findCircles } from "../../base/hash-grid.ts";
import {
  boxesTouch,
  copyVec3,
  distance,
  dot,
  emptyBox,
  flatDistance,
  lerpVec3,
  padBox,
  readVec3,
  subtractVec3,
  type Vec3,
  vec3,
  writeVec3,
} from "../../base/vector.ts";
import type { Character } from "../../character/character.ts";
import { getModeTraits } from "../../character/features/modes.ts";
import type { Mesh } from "../../collision/mesh.ts";
import { findMember } from "../brain/teams.ts";
import type { NavigationLink } from "../navigation/mesh.ts";
import type { Navigation } from "../navigation/navigation.ts";
import { layOutlines } from "../navigation/obstacles/layer.ts";
import { avoidObstacles, findObstacleLayer, getObstacleVersion } from "../navigation/obstacles/obstacles.ts";
import { isCovered, type Outline, type Solid, toOutline } from "../navigation/obstacles/outline.ts";
import { reroute } from "../navigation/obstacles/reroute.ts";
import type { PathSearch } from "../navigation/paths/search.ts";
import type { Crowd, Npc } from "../npc.ts";
import { boxToUpright } from "../upright/frame.ts";
import { canCollide, gatherBodies } from "./bodies.ts";
import { listCratesRound } from "./crates.ts";
import { findMover } from "./drivers.ts";
import { wantPlan } from "./leg.ts";

/** Places that it remembers. */
const MAX_BLOCKAGES = 16;
/** Radii round one in which bodies count, and the most that do. */
const REACH = 10;
const MAX_BODIES = 12;
/** Radii from a body's side within which something may be what stops it. */
const NEAR = 1.5;
/** The cosine of the angle from its heading within which someone is ahead of it. */
const AHEAD = 0.5;
/** Metres per second under which a body is standing, though it may be shuffling. */
const STANDING_SPEED = 0.5;
/** Points that it tries for another way, before it settles for waiting. */
const MAX_STOPS = 4000;
/** Decisions between looks at whether the short way has cleared. */
const REVIEW_DECISIONS = 20;

const area = { position: vec3(), reach: 0.5 };

function listPlaces(numbers: readonly number[]): Vec3[] {
  return Array.from({ length: numbers.length / 3 }, (_, i) => readVec3(vec3(), numbers, 3 * i));
}

function remember(numbers: number[], place: Readonly<Vec3>, spacing: number): void {
  if (listPlaces(numbers).every((it) => distance(it, place) >= spacing)) writeVec3(numbers, numbers.length, place);
  if (numbers.length > 3 * MAX_BLOCKAGES) numbers.splice(0, 3);
}

/** Notes that there is no getting past a place, and asks for another path. */
export function noteBlockage(npc: Npc, place: Readonly<Vec3>): void {
  remember(npc.state.leg.blockages, place, 2 * npc.character.settings.radius);
  wantPlan(npc);
}

/** Keeps its next paths off a link, if there is another way. */
export function shunLink({ character, state }: Npc, { end }: NavigationLink): void {
  remember(state.leg.failedLinks, end, character.settings.radius);
}

/** Runs at each decision. */
export function reviewBlockages(npc: Npc): void {
  const { leg, decisions } = npc.state;
  if (leg.blockages.length > 0 && decisions % REVIEW_DECISIONS === 0) wantPlan(npc);
}

/** Those that would stop a body, and whose sides are within `reach` metres of a place in plan. */
function listBodiesRound(
  { world, bodies }: Crowd,
  mover: Character,
  place: Readonly<Vec3>,
  reach: number,
): Character[] {
  gatherBodies(bodies, world.characters);
  copyVec3(area.position, place);
  area.reach = reach + bodies.widestRadius;
  const { grid } = bodies;
  return Array.from(grid.found.subarray(0, findCircles(grid, area)), (i) => world.characters[i]).filter(
    (it) =>
      it !== mover && flatDistance(it.state.position, place) - it.settings.radius < reach && canCollide(mover, it),
  );
}

/** Whether another body is close by, between an NPC and a point. */
export function isBehindSomeone(crowd: Crowd, { character }: Npc, aim: Readonly<Vec3>): boolean {
  const mover = findMover(crowd.world, character);
  const { position, height } = mover.state;
  const { radius } = mover.settings;
  const heading = subtractVec3(vec3(), aim, position);
  return listBodiesRound(crowd, mover, position, (1 + NEAR) * radius).some(({ state }) => {
    const offset = subtractVec3(vec3(), state.position, position);
    const isLevel = offset.y < height + radius && -offset.y < state.height + radius;
    return isLevel && dot(offset, heading) > AHEAD * distance(aim, position) * distance(state.position, position);
  });
}

/** An NPC that is on the move will pass. A player who has held it up may be fidgeting on the spot. */
function listStanding(crowd: Crowd, mover: Character, place: Vec3): Character[] {
  const measure = ({ state, settings }: Character): number => distance(state.position, place) - settings.radius;
  const stays = (it: Character): boolean =>
    it.state.smoothSpeed < STANDING_SPEED || getModeTraits(it).climbs || !findMember(crowd.world, it);
  return listBodiesRound(crowd, mover, place, REACH * mover.settings.radius)
    .filter(stays)
    .sort((a, b) => measure(a) - measure(b) || a.id - b.id)
    .slice(0, MAX_BODIES);
}

function describeCylinder(position: Vec3, radius: number, height: number): Solid {
  return { position, size: vec3(2 * radius, height, 2 * radius), yaw: 0, isRound: true };
}

/** The boxes of the walls beside a place that the mesh does not show, such as a door in `ignore` that stays shut. */
function listUnbaked({ world, ledger }: Navigation, { settings }: Character, place: Vec3): Solid[] {
  const around = padBox(emptyBox(), { min: place, max: place }, (1 + NEAR) * settings.radius);
  around.min.y = place.y + settings.stepHeight;
  around.max.y = place.y + settings.height;
  const isUnbaked = (mesh: Mesh): boolean => (mesh.motion ? !mesh.crate : !ledger.noted.has(mesh));
  return [...world.meshes.values()]
    .filter((mesh) => isUnbaked(mesh) && !mesh.oneWay && (mesh.layers & settings.collidesWith) !== 0)
    .map(({ reach }) => boxToUpright(world, reach))
    .filter((box) => boxesTouch(box, around))
    .map(({ min, max }) => {
      const position = Object.assign(lerpVec3(vec3(), min, max, 0.5), { y: min.y });
      return { position, size: subtractVec3(vec3(), max, min), yaw: 0, isRound: false };
    });
}

/** What still stands where it was held up, and a post at the end of each link that it shuns. */
function listBlockers(crowd: Crowd, navigation: Navigation, { state: { leg } }: Npc, mover: Character): Outline[] {
  const places = listPlaces(leg.blockages);
  const bodies = new Set(places.flatMap((place) => listStanding(crowd, mover, place)));
  const solids = [
    ...Array.from(bodies, ({ state, settings }) => describeCylinder(state.position, settings.radius, state.height)),
    ...places.flatMap((place) => listUnbaked(navigation, mover, place)),
    ...listPlaces(leg.failedLinks).map((end) => describeCylinder(end, 0, mover.settings.height)),
  ];
  const crates = places.flatMap((place) => listCratesRound(crowd.world, mover, place));
  return [...crates, ...solids.map((solid) => toOutline(solid, mover.settings))];
}

/** Takes an NPC's new path round obstacles, and round whatever still stands where it was held up, if there is a way. */
export function avoidBlockers(crowd: Crowd, navigation: Navigation, search: PathSearch, npc: Npc): void {
  const { leg } = npc.state;
  leg.obstacleVersion = getObstacleVersion(crowd.world);
  const options = { character: findMover(navigation.world, npc.character) };
  avoidObstacles(navigation, search, options);
  if (leg.blockages.length === 0) return;
  const blockers = listBlockers(crowd, navigation, npc, options.character);
  const outlines = blockers.filter((outline) => !isCovered([outline], search.route.end));
  const layer = layOutlines(navigation.mesh, outlines, navigation.settings, findObstacleLayer(navigation));
  if (outlines.length > 0 && reroute(navigation, search, layer, options, MAX_STOPS)) return;
  leg.blockages.length = 0;
  leg.failedLinks.length = 0;
}
