// Follows a path from wherever the body really is. On most ticks that is only steering at a remembered corner.

import { copyVec3, distance, flatDistance, isZeroVec3, type Vec3, vec3, zeroVec3 } from "../../../base/vector.ts";
import type { Character } from "../../../character/character.ts";
import { getModeTraits } from "../../../character/features/modes.ts";
import type { World } from "../../../world/world.ts";
import { createSteering, findAcceleration, steerTowards } from "../../arrive.ts";
import { findWayPast } from "../links/improvise.ts";
import { holdCrawl, releaseMoves } from "../links/moves.ts";
import { createPilot, type Pilot, steerOverLink } from "../links/pilot.ts";
import { canCross } from "../links/plans.ts";
import { type NavigationLink, NONE } from "../mesh.ts";
import type { Navigation } from "../navigation.ts";
import { isTimed } from "../timed/passage.ts";
import { steerPassenger } from "../timed/passenger.ts";
import { hasFooting } from "../water.ts";
import { allowForBelt, isSweptAlong } from "./belts.ts";
import { allowForCurrent, mustCrawl, SLOW_GAIT } from "./gaits.ts";
import { advanceCorner, beginCorner, type Corner, copyCorner, createCorner, passLink, type Route } from "./route.ts";
import { hasPath, type PathSearch } from "./search.ts";
import { cutCorners } from "./shortcuts.ts";
import { trackBody } from "./track.ts";

/**
 * - `idle`: it has no path.
 * - `walking`: the input may be bent, to avoid others.
 * - `crossing`: a link's pilot has the input, which must be left alone.
 * - `arrived`: it is at the end of the path.
 * - `lost`: it fell or was pushed off the path, or the navigation changed. Search again.
 */
export type CorridorStatus = "idle" | "walking" | "crossing" | "arrived" | "lost";

/** A path being followed. It is plain data, which JSON keeps exactly. */
export interface Corridor extends Route {
  status: CorridorStatus;
  /** Whether it goes round obstacles, which the mesh does not show. No corner of it may then be cut. */
  isDetour: boolean;
  /** Where the path ends. */
  readonly goal: Vec3;
  /** The point that it is heading for now. */
  readonly aim: Vec3;
  /** What `aim` is: a turn, the start of a link, or the end. */
  aimKind: Corner["kind"];
  /** The link that it is crossing, or null. */
  link: NavigationLink | null;
  /** The polygon that the body is in. */
  polygon: number;
  /** The edition of the navigation that the ids belong to. */
  version: number;
  /** Where the body was when `aim` was chosen. */
  readonly aimedFrom: Vec3;
  /** Until `aim` is chosen again, even if the body has not moved. */
  ticksLeft: number;
  /** Metres per second at which `aim` can be passed. */
  turnSpeed: number;
  /** Metres per second squared. */
  acceleration: number;
  readonly pilot: Pilot;
  /** Whether it must crawl here. */
  isLow: boolean;
  /** Whether it may be holding buttons of features. The game's own presses are otherwise left alone. */
  isPressing: boolean;
}

/** These are in radii. It looks again after moving the first, and has passed a corner that is within the second. */
const LOOK_SPACING = 1.5;
const CORNER_REACHED = 0.3;
/** Far from its aim, it looks only this often. */
const MAX_LOOK_SPACING = 3;
/** The pilot takes over this far from a link. */
const LINK_REACHED = 1.5;
/** It heads for the goal itself, rather than the mesh beside it, from this far. */
const LAST_STRETCH = 3;
/** How far it may swing wide at a turn. */
const MAX_SWING = 0.25;
/** Metres from the goal within which it has arrived. */
const ARRIVED = 0.03;
/** Metres per second, up or down, under which a swimmer is afloat. */
const AFLOAT_SPEED = 0.5;
const LOOK_SECONDS = 0.5;
/** Stands in for Infinity, which JSON cannot hold. */
const PLENTY = 1e6;

/** Where its mesh is in each record of `state.walls`, which unlike `hits` is saved. */
const WALL_MESH = 3;

const steering = /* @__PURE__ */ createSteering();
const corner = /* @__PURE__ */ createCorner();
const following = /* @__PURE__ */ createCorner();

export function createCorridor(): Corridor {
  return {
    portals: [],
    end: vec3(),
    bends: [],
    isDetour: false,
    status: "idle",
    goal: vec3(),
    aim: vec3(),
    aimKind: "end",
    link: null,
    polygon: NONE,
    version: 0,
    aimedFrom: vec3(),
    ticksLeft: 0,
    turnSpeed: 0,
    acceleration: 0,
    pilot: createPilot(),
    isLow: false,
    isPressing: false,
  };
}

/** Gives a corridor the path of a finished search, or makes it idle if there is none. Wait while it is `crossing`. */
export function setCorridor(corridor: Corridor, search: PathSearch): void {
  const { portals, end, bends } = search.route;
  corridor.status = hasPath(search) ? "walking" : "idle";
  corridor.portals.length = 0;
  for (let i = 0; i < portals.length; i++) corridor.portals.push(portals[i]);
  corridor.bends.length = 0;
  for (let i = 0; i < bends.length; i++) corridor.bends.push(bends[i]);
  corridor.isDetour = search.isDetour;
  copyVec3(corridor.end, end);
  copyVec3(corridor.goal, search.goal);
  corridor.link = null;
  corridor.aimKind = "turn";
  corridor.polygon = search.first;
  corridor.version = search.version;
  corridor.ticksLeft = 0;
  if (corridor.status === "walking" && search.entry) beginCrossing(corridor, search.entry);
}

function beginCrossing(corridor: Corridor, link: NavigationLink | null): void {
  corridor.link = link;
  corridor.status = "crossing";
  corridor.pilot.phase = "approach";
  corridor.pilot.seconds = 0;
}

/** The link that a corridor is crossing, or heading straight for, or null. */
export function findNextLink({ mesh, edition }: Navigation, corridor: Corridor): NavigationLink | null {
  if (corridor.status === "crossing") return corridor.link;
  if (corridor.version !== edition || corridor.aimKind !== "link") return null;
  for (let at = corridor.portals.length - 1; at >= 0; at--) {
    const { link } = mesh.portals[corridor.portals[at]];
    if (link) return link;
  }
  return null;
}

function startCorner(corridor: Corridor, position: Readonly<Vec3>): void {
  beginCorner(corner, corridor, position, corridor.polygon);
}

function skipToCorner(corridor: Corridor): void {
  corridor.portals.length = corner.left;
  corridor.bends.length = corner.bends;
  corridor.polygon = corner.polygon;
}

/** The speed at which the turn at `corner` can be taken without swinging wide. */
function findTurnSpeed({ mesh }: Navigation, corridor: Corridor, { state, settings }: Character): number {
  const { position } = state;
  const { point } = corner;
  advanceCorner(copyCorner(following, corner), mesh, corridor);
  const next = following.point;
  const onward = flatDistance(point, next);
  const along = (point.x - position.x) * (next.x - point.x) + (point.z - position.z) * (next.z - point.z);
  const cosine = along / (flatDistance(position, point) * onward || 1);
  const sharpness = Math.sqrt(Math.max(2 - 2 * cosine, 1e-6));
  const forTurn = Math.sqrt(2 * corridor.acceleration * MAX_SWING * settings.radius) / sharpness;
  // Corners come in clusters, which together may turn more than any one does.
  return Math.min(forTurn, Math.sqrt(corridor.acceleration * (onward + MAX_SWING * settings.radius)) / 2);
}

function chooseAim(navigation: Navigation, corridor: Corridor, character: Character): void {
  const { mesh, world } = navigation;
  const { position } = character.state;
  const { radius } = character.settings;
  const place = trackBody(navigation, corridor, character);
  if (place === "lost") {
    corridor.status = "lost";
    return;
  }
  corridor.isLow = navigation.features.length > 0 && mustCrawl(mesh, corridor, character);
  copyVec3(corridor.aimedFrom, position);
  corridor.ticksLeft = Math.ceil(LOOK_SECONDS * world.tickRate);
  corridor.acceleration = Math.min(findAcceleration(world, character), PLENTY);
  // The last stretch may be off the mesh, where the nearest polygon is no guide.
  if (corridor.aimKind === "end" && flatDistance(position, corridor.goal) < LAST_STRETCH * radius) {
    copyVec3(corridor.aim, corridor.goal);
    return;
  }
  startCorner(corridor, position);
  if (place === "aside" && !corridor.isDetour) cutCorners(corridor, mesh, corner);
  advanceCorner(corner, mesh, corridor);
  while (corner.kind === "turn" && flatDistance(position, corner.point) < CORNER_REACHED * radius) {
    skipToCorner(corridor);
    advanceCorner(corner, mesh, corridor);
  }
  const gap = flatDistance(position, corner.point);
  const isNearEnd = corner.kind === "end" && gap < LAST_STRETCH * radius;
  copyVec3(corridor.aim, isNearEnd ? corridor.goal : corner.point);
  corridor.aimKind = corner.kind;
  const { speed } = character.settings;
  const isTurnNear =
    corner.kind === "turn" && gap < (speed * speed) / corridor.acceleration + 2 * MAX_LOOK_SPACING * radius;
  corridor.turnSpeed = isTurnNear ? findTurnSpeed(navigation, corridor, character) : 0;
  if (corner.kind !== "link" || gap >= LINK_REACHED * radius) return;
  skipToCorner(corridor);
  const { link, to } = mesh.portals[corridor.portals[corner.left - 1]];
  corridor.portals.length--;
  corridor.polygon = to.id;
  corridor.pilot.passage.since = world.tick;
  corridor.pilot.passage.turn = "go";
  beginCrossing(corridor, link);
}

/** A door that game code moves counts too. */
export function touchesPlatform(world: World, { state: { walls } }: Character): boolean {
  for (let at = WALL_MESH; at < walls.length; at += WALL_MESH + 1) {
    const mesh = world.meshes.get(walls[at]);
    if (mesh?.motion && !mesh.crate) return true;
  }
  return false;
}

/** Whether the still level is what holds a body back. The scratch world has no platform or character to hop past. */
function isSnagged(world: World, character: Character): boolean {
  const { hits, state } = character;
  for (let i = 0; i < hits.count; i++) if (hits.items[i].mesh <= 0) return false;
  return state.support === "ground" && state.hold === "free" && hits.count > 0 && !touchesPlatform(world, character);
}

/** Voxels can hide a lip or a crease. A move past it is looked for, and made only if it works in the scratch world. */
function hopPastSnag(navigation: Navigation, corridor: Corridor, character: Character): void {
  const points = listCorridorPoints(navigation, corridor, character.state.position);
  const link = findWayPast(navigation, character, points.slice(0, corridor.aimKind === "turn" ? 3 : 2));
  if (link && canCross(character, link, navigation.settings)) beginCrossing(corridor, link);
}

/** Whether a body is only passing its goal: it has plunged into water there, or is sliding over ice. */
function isCarriedOn(character: Character, { acceleration }: Corridor, within: number): boolean {
  const { speed, velocity, groundVelocity } = character.state;
  if (getModeTraits(character).swims) return Math.abs(velocity.y) > AFLOAT_SPEED;
  // On a belt, it has to keep walking to stay where it is.
  return speed * speed > 2 * acceleration * within && isZeroVec3(groundVelocity);
}

function walk(navigation: Navigation, corridor: Corridor, character: Character): void {
  const { position } = character.state;
  const { radius, height } = character.settings;
  const { aim, aimKind } = corridor;
  const arrived = aimKind === "end" && (isSweptAlong(character) || getModeTraits(character).swims) ? radius : ARRIVED;
  const reached = aimKind === "end" ? arrived : (aimKind === "turn" ? CORNER_REACHED : LINK_REACHED) * radius;
  const moved = flatDistance(position, corridor.aimedFrom);
  const gap = flatDistance(position, aim);
  const spacing = (gap > 2 * MAX_LOOK_SPACING * radius ? MAX_LOOK_SPACING : LOOK_SPACING) * radius;
  if (--corridor.ticksLeft > 0 && moved < spacing && gap >= reached) return;
  const gain = flatDistance(corridor.aimedFrom, aim) - gap;
  const isHeldUp = corridor.ticksLeft === 0 && gain < ARRIVED && !isZeroVec3(character.input.move);
  chooseAim(navigation, corridor, character);
  if (corridor.status !== "walking" || !hasFooting(character)) return;
  // A goal against a wall may be a little nearer to it than the body can get.
  if (corridor.aimKind === "end" && flatDistance(position, corridor.goal) < (isHeldUp ? radius : arrived)) {
    if (isCarriedOn(character, corridor, arrived)) return;
    corridor.status = Math.abs(position.y - corridor.goal.y) < height / 2 ? "arrived" : "lost";
  } else if (isHeldUp && isSnagged(navigation.world, character)) hopPastSnag(navigation, corridor, character);
}

/** A crossing is finished even if the navigation changes under it, because letting go in the air would be a fall. */
function crossLink(navigation: Navigation, corridor: Corridor, character: Character): void {
  const { world, edition } = navigation;
  const { pilot, link } = corridor;
  corridor.isPressing = Boolean(link?.needs ?? link?.isLow);
  if (isTimed(link)) steerPassenger(navigation, pilot, link, character);
  else if (link) steerOverLink(pilot, link, world, character);
  if (pilot.phase !== "done" && pilot.phase !== "failed") return;
  corridor.link = null;
  corridor.status = pilot.phase === "done" && corridor.version === edition ? "walking" : "lost";
  corridor.ticksLeft = 0;
}

/** Writes one tick's `input.move` and `input.jump`, to go along a corridor at up to `pace.speed` metres per second. */
export function followCorridor(
  navigation: Navigation,
  corridor: Corridor,
  character: Character,
  pace: { readonly speed: number } = character.settings,
): CorridorStatus {
  if (corridor.isPressing) releaseMoves(character);
  if (corridor.status === "walking" && corridor.version !== navigation.edition) corridor.status = "lost";
  if (corridor.status === "walking") walk(navigation, corridor, character);
  if (corridor.status === "crossing") {
    crossLink(navigation, corridor, character);
    if (corridor.status === "crossing") return "crossing";
    if (corridor.status === "walking") walk(navigation, corridor, character);
  }
  character.input.jump = false;
  if (corridor.isPressing) releaseMoves(character);
  corridor.isPressing = corridor.isLow && corridor.status === "walking";
  if (corridor.isPressing) holdCrawl(character);
  if (corridor.status !== "walking") {
    zeroVec3(character.input.move);
    return corridor.status;
  }
  steering.target.x = corridor.aim.x;
  steering.target.z = corridor.aim.z;
  const { swims } = getModeTraits(character);
  steering.speed = swims || corridor.isLow ? pace.speed / SLOW_GAIT : pace.speed;
  steering.acceleration = corridor.acceleration;
  // On a slow clock one tick could carry it far past the corner.
  steering.speedThere = Math.min(
    corridor.turnSpeed,
    CORNER_REACHED * character.settings.radius * navigation.world.tickRate,
  );
  steerTowards(navigation.world, character, steering);
  if (swims) allowForCurrent(navigation, character);
  else allowForBelt(navigation.world, character, pace);
  return "walking";
}

/** Metres from a walking corridor's aim to its end, for a body at `position`. */
export function measureBeyondAim({ mesh }: Navigation, corridor: Corridor, position: Readonly<Vec3>): number {
  let metres = -distance(position, corridor.aim);
  for (startCorner(corridor, position); corner.kind !== "end"; metres += distance(following.point, corner.point)) {
    copyCorner(following, corner);
    if (corner.kind === "link") passLink(corner, mesh, corridor);
    else advanceCorner(corner, mesh, corridor);
  }
  return metres;
}

/** The points still to be passed, from `position` on. Empty unless the corridor is under way. */
export function listCorridorPoints(navigation: Navigation, corridor: Corridor, position: Readonly<Vec3>): Vec3[] {
  const points: Vec3[] = [];
  const isUnderWay = corridor.status === "walking" || corridor.status === "crossing";
  if (!isUnderWay || corridor.version !== navigation.edition) return points;
  if (corridor.link) points.push(copyVec3(vec3(), position));
  for (startCorner(corridor, corridor.link?.end ?? position); corner.kind !== "end"; ) {
    points.push(copyVec3(vec3(), corner.point));
    if (corner.kind === "link") passLink(corner, navigation.mesh, corridor);
    else advanceCorner(corner, navigation.mesh, corridor);
  }
  return [...points, copyVec3(vec3(), corridor.goal)];
}
