// Tries moves with the real step, in the scratch world.

import { writeValues } from "../../../base/layout.ts";
import { UP } from "../../../base/up.ts";
import { copyVec3, distance, flatDistance, type Vec3, vec3, zeroVec3 } from "../../../base/vector.ts";
import type { Character } from "../../../character/character.ts";
import { getModeTraits, WALK } from "../../../character/features/modes.ts";
import { teleportCharacter } from "../../../world/characters.ts";
import { castSphere, findFloor } from "../../../world/queries/first.ts";
import { stepWorld } from "../../../world/tick.ts";
import { headFor } from "../../arrive.ts";
import type { Scratch } from "../bake/level/scratch.ts";
import { CROSSING_COST, finishWork, type Work } from "../bake/work.ts";
import type { NavigationLink } from "../mesh.ts";
import { hasFooting } from "../water.ts";
import { findLowestHeight, holdCrawl, holdPassBy, releaseMoves } from "./moves.ts";
import { createPilot, START_TOLERANCE, steerOverLink } from "./pilot.ts";

/** A body is stuck that makes less than this share of the speed that it could reach in that many seconds. */
const STUCK_SHARE = 0.1;
const STUCK_SECONDS = 0.1;
/** Where, in start tolerances ahead and to the left, a link is tried again. The pilot may set off from any of them. */
const SLOPPY_STARTS = [
  [-1, 0],
  [0.5, 1],
  [0.5, -1],
];
/**
 * The share of its speed at which a drop must work too. How low a body rolls before it leaves a ledge depends on where
 * the ticks fall, so one that only just catches the far side of a gap would sometimes miss it.
 */
const DROP_MARGIN = 0.8;
/** Radii above the floor at which a body is put down, to clear a slope or the edge of a step. */
const PUT_DOWN_HEIGHT = 0.5;
const MAX_WALK_SECONDS = 1.5;

const before = vec3();
const spot = vec3();

/** Whether a body that can crawl would have to, with its feet at a point. */
export function crawlsAt({ world, body: { features, settings } }: Scratch, { x, y, z }: Readonly<Vec3>): boolean {
  const { radius, height } = settings;
  const lowest = findLowestHeight(features, settings);
  if (lowest === height) return false;
  const probe = { radius: 0.95 * radius, maxDistance: height - lowest };
  return castSphere(world, vec3(x, y + lowest - radius, z), UP, probe) !== null;
}

export function putAt(scratch: Scratch, place: Readonly<Vec3>): void {
  const { world, body, freshFeatures } = scratch;
  const isLow = crawlsAt(scratch, place);
  releaseMoves(body);
  holdPassBy(body);
  if (isLow) holdCrawl(body);
  body.state.height = isLow ? findLowestHeight(body.features, body.settings) : body.settings.height;
  zeroVec3(body.input.move);
  body.input.jump = false;
  body.state.buttons = 0;
  body.state.jumpBufferTime = 0;
  body.state.mode = WALK;
  writeValues(body.state.features, freshFeatures);
  teleportCharacter(world, body, place);
}

/** Being put down finds footing afresh, which on an edge may not be the footing that a body walked into. */
function copyFooting({ body: { state } }: Scratch, { state: real }: Character): void {
  const { support, groundMesh, groundTriangle, contactDrop, onEdge, coyoteTime } = real;
  Object.assign(state, { support, groundMesh, groundTriangle, contactDrop, onEdge, coyoteTime });
  copyVec3(state.position, real.position);
  copyVec3(state.groundNormal, real.groundNormal);
}

/** Whether the body fits at a point, and has footing there. */
export function standsAt(scratch: Scratch, point: Readonly<Vec3>): boolean {
  const { state, settings } = scratch.body;
  putAt(scratch, point);
  return state.support === "ground" && distance(state.position, point) < START_TOLERANCE * settings.radius;
}

/** Where the body really comes to stand when it is put at a point of the mesh, or null if it cannot. */
export function findStance(scratch: Scratch, point: Readonly<Vec3>): Vec3 | null {
  const { world, body } = scratch;
  const { state, settings } = body;
  putAt(scratch, point);
  if (!hasFooting(body)) {
    copyVec3(spot, point).y += PUT_DOWN_HEIGHT * settings.radius;
    putAt(scratch, spot);
  }
  for (let tick = 0; state.support === "air" && !hasFooting(body) && tick < world.tickRate / 3; tick++)
    stepWorld(world);
  const isNear = flatDistance(state.position, point) < settings.radius / 2;
  const isLevel = Math.abs(state.position.y - point.y) < settings.height / 4;
  return hasFooting(body) && state.up.y === 1 && isNear && isLevel ? copyVec3(vec3(), state.position) : null;
}

/** What a crossing was like. */
interface Crossing {
  seconds: number;
  hasFallen: boolean;
  hasMantled: boolean;
  /** The features that it took, if it is by a move. */
  needs: Set<string>;
}

function tryCrossing(scratch: Scratch, link: NavigationLink, from: Readonly<Vec3>, real?: Character): Crossing | null {
  const { world, body } = scratch;
  const { state } = body;
  const pilot = createPilot();
  const crossing = { seconds: 0, hasFallen: false, hasMantled: false, needs: new Set(link.needs) };
  const stuckSpeed = STUCK_SHARE * Math.min(link.speed, body.settings.acceleration * STUCK_SECONDS);
  let stuckTicks = 0;
  putAt(scratch, from);
  if (real) copyFooting(scratch, real);
  pilot.phase = "run";
  while (stuckTicks <= STUCK_SECONDS * world.tickRate + 1) {
    releaseMoves(body);
    holdPassBy(body);
    steerOverLink(pilot, link, world, body);
    const { phase, seconds } = pilot as ReturnType<typeof createPilot>;
    if (phase === "done") return { ...crossing, seconds };
    if (phase === "failed") break;
    copyVec3(before, state.position);
    stepWorld(world);
    // A gravity field has tilted it.
    if (state.up.y !== 1) break;
    stuckTicks = distance(before, state.position) * world.tickRate < stuckSpeed ? stuckTicks + 1 : 0;
    crossing.hasFallen ||= state.support !== "ground";
    crossing.hasMantled ||= getModeTraits(body).mantles;
    const helper = state.mode === WALK ? undefined : body.features.find(({ modes }) => modes.includes(state.mode));
    // A move that took hold by itself would be missed by whoever lacks it.
    if (helper?.links && !link.needs) break;
    if (helper && link.needs) crossing.needs.add(helper.name);
  }
  return null;
}

/**
 * The link, with its real kind and time, if the pilot gets over it. The plan's time is a guess, to give up by.
 * If a `real` character stands at the start, the try begins with its footing.
 */
export function tryLink(scratch: Scratch, plan: NavigationLink, real?: Character): NavigationLink | null {
  const crossing = tryCrossing(scratch, plan, plan.start, real);
  if (!crossing) return null;
  const seconds = Math.round(crossing.seconds * 100) / 100;
  if (plan.needs) return { ...plan, seconds, needs: [...crossing.needs] };
  const isDrop = plan.kind === "walk" && crossing.hasFallen;
  return { ...plan, kind: crossing.hasMantled ? "mantle" : isDrop ? "drop" : plan.kind, seconds };
}

/** Whether a body there hangs on the lip of a ledge, over a floor from which it could not step up to that place. */
function isOnLip({ world, body: { settings } }: Scratch, point: Readonly<Vec3>): boolean {
  const { radius, height, stepHeight } = settings;
  copyVec3(spot, point).y += radius;
  const floor = findFloor(world, spot, { maxDistance: radius + height / 2 });
  return floor !== null && point.y - floor.point.y > Math.max(stepHeight, radius);
}

/** As `tryLink`, but it must also work from all round its start, and a drop with speed to spare. */
export function* proveInSteps(scratch: Scratch, plan: NavigationLink): Work<NavigationLink | null> {
  const { start, end } = plan;
  if (!plan.isWet && isOnLip(scratch, start)) return null;
  const link = tryLink(scratch, plan);
  yield CROSSING_COST;
  if (!link) return null;
  const scale = (START_TOLERANCE * scratch.body.settings.radius) / (flatDistance(start, end) || 1);
  const x = (end.x - start.x) * scale;
  const z = (end.z - start.z) * scale;
  for (const [ahead, left] of SLOPPY_STARTS) {
    const from = findStance(scratch, vec3(start.x + x * ahead - z * left, start.y, start.z + z * ahead + x * left));
    if (!from || !tryCrossing(scratch, link, from)) return null;
    yield CROSSING_COST;
    // The start that is furthest back is the likeliest to fall short.
    if (link.kind !== "drop" || ahead >= 0) continue;
    if (!tryCrossing(scratch, { ...link, speed: DROP_MARGIN * link.speed }, from)) return null;
    yield CROSSING_COST;
  }
  return link;
}

export function proveLink(scratch: Scratch, plan: NavigationLink): NavigationLink | null {
  return finishWork(proveInSteps(scratch, plan));
}

/**
 * Walks from a point of the mesh straight at a target close by, and writes the nearest place where it stood.
 * Standing on an edge counts only if the target `isOnMesh`, since elsewhere the edge may be a ledge's.
 */
export function walkTowards(
  out: Vec3,
  scratch: Scratch,
  from: Readonly<Vec3>,
  target: Readonly<Vec3>,
  isOnMesh: boolean,
): void {
  const { world, body } = scratch;
  const { state, settings } = body;
  copyVec3(out, from);
  if (!findStance(scratch, from)) return;
  for (let tick = 0; tick < MAX_WALK_SECONDS * world.tickRate; tick++) {
    headFor(world, body, target, settings.speed / 2);
    stepWorld(world);
    const gain = flatDistance(out, target) - flatDistance(state.position, target);
    const isSafe = isOnMesh || state.contactDrop > 0.9 * settings.radius * state.groundNormal.y;
    if (state.support !== "ground" || (tick > 1 && isSafe && gain < 1e-3)) return;
    if (isSafe && gain > 0) copyVec3(out, state.position);
  }
}
