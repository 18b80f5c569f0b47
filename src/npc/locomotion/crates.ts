// Goes round crates. They come and go too often to be baked, so the way past them is looked for as an NPC walks: the
// shortest line from corner to corner, of their outlines or of walls, that stays on the mesh.

import {
  copyVec3,
  emptyBox,
  flatDistance,
  growBox,
  lerpVec3,
  padBox,
  type Vec3,
  vec3,
  zeroVec3,
} from "../../base/vector.ts";
import type { Character } from "../../character/character.ts";
import { CRATES, listCratesIn } from "../../world/crates/set.ts";
import { findPart } from "../../world/part.ts";
import type { World } from "../../world/world.ts";
import { locate } from "../navigation/locate.ts";
import type { Navigation } from "../navigation/navigation.ts";
import { findOutlines } from "../navigation/obstacles/layer.ts";
import { findObstacleLayer } from "../navigation/obstacles/obstacles.ts";
import {
  isClear,
  isCovered,
  listCorners,
  MARGIN,
  measureDepth,
  type Outline,
  toLocal,
  toOutline,
} from "../navigation/obstacles/outline.ts";
import { listCorridorPoints } from "../navigation/paths/corridor.ts";
import type { Crowd, Npc } from "../npc.ts";
import { fromUpright, toUpright } from "../upright/frame.ts";

interface Waypoint {
  readonly point: Vec3;
  /** Metres from the body, by the best way so far, and the first point of that way. */
  cost: number;
  first: Vec3 | null;
}

/** Metres ahead that it looks for crates, and round itself for a way past. */
const LOOK = 10;
/** Metres within which it looks for another door, and of a line that are checked for walls. */
const MAX_DETOUR = 20;
const MAX_LINE = 50;
/** These bound the work in a warehouse. */
const MAX_OUTLINES = 48;
const MAX_POLYGONS = 64;
const MAX_TURNS = 40;
/** Seconds without progress after which one that stands still barges on, and for which it does. */
const PATIENCE = 0.5;
const BARGING = 0.5;
/** The share of its walking speed under which it counts as standing, though it may be shuffling. */
const CRAWL = 0.4;

const around = /* @__PURE__ */ emptyBox();
const probe = vec3();
const onMesh = vec3();

export function hasCrates(world: World): boolean {
  return (findPart(world, CRATES)?.set.byId.size ?? 0) > 0;
}

/** A neat stack is one obstacle. */
function isWithin(upper: Outline, lower: Outline | undefined): boolean {
  if (lower?.cos !== upper.cos || lower.sin !== upper.sin) return false;
  const { x, z } = toLocal(lower, upper.centre);
  return Math.max(Math.abs(x) + upper.halfX - lower.halfX, Math.abs(z) + upper.halfZ - lower.halfZ) < MARGIN / 2;
}

/** Of the crates in a box of the world that would stop the body, nearest first. */
function listOutlines(world: World, { state, settings }: Character, position = state.position): Outline[] {
  const { still, moving } = world.scene;
  const inWay = [...listCratesIn(still, around), ...listCratesIn(moving, around)].flatMap(
    ({ id, size, mesh, state: at }) => {
      const centre = toUpright(world, at.position);
      const rise = centre.y - position.y;
      // The ground may slope between them.
      const slack = Math.max(0, flatDistance(centre, position) - size.x - size.z) / 2;
      const isInWay =
        size.y > settings.stepHeight && rise + size.y > settings.stepHeight - slack && rise < state.height + slack;
      if (!isInWay || id === state.groundMesh || !(mesh.layers & settings.collidesWith)) return [];
      const outline = toOutline({ position: centre, size, yaw: at.yaw, isRound: false }, settings);
      return { id, under: at.groundMesh, ...outline };
    },
  );
  const byId = new Map(inWay.map((outline) => [outline.id, outline]));
  return inWay
    .filter((outline) => !isWithin(outline, byId.get(outline.under)))
    .sort((a, b) => flatDistance(a.centre, position) - flatDistance(b.centre, position) || a.id - b.id)
    .slice(0, MAX_OUTLINES);
}

/** The mesh stops a radius short of each wall, so strides of less than that step over none. */
function staysOnMesh(
  { mesh, reach, settings: { radius } }: Navigation,
  from: Readonly<Vec3>,
  to: Readonly<Vec3>,
): boolean {
  const length = flatDistance(from, to);
  copyVec3(onMesh, from);
  for (let gone = radius; gone < Math.min(length, MAX_LINE); gone += radius) {
    lerpVec3(probe, from, to, gone / length).y = onMesh.y;
    if (!locate(onMesh, mesh, probe, reach) || flatDistance(onMesh, probe) > MARGIN) return false;
  }
  return true;
}

/** Of the crates round a place in the upright frame. */
export function listCratesRound(world: World, character: Character, place: Vec3): Outline[] {
  copyVec3(around.max, copyVec3(around.min, fromUpright(world, place)));
  padBox(around, around, LOOK);
  return listOutlines(world, character, place);
}

function listOpenCorners({ mesh, reach }: Navigation, outlines: Outline[]): Vec3[] {
  return outlines.flatMap(listCorners).flatMap((corner) => {
    const point = vec3();
    const isOnMesh = !isCovered(outlines, corner) && locate(point, mesh, corner, reach);
    return isOnMesh && flatDistance(point, corner) <= MARGIN ? point : [];
  });
}

/** The nearest places where the mesh turns round a wall, such as the jambs of another door. */
function listTurns({ mesh, reach }: Navigation, outlines: Outline[], start: Vec3): Vec3[] {
  const first = locate(onMesh, mesh, start, reach);
  const reached = new Set(first ? [first] : []);
  const turns: Vec3[] = [];
  for (const { portals } of reached) {
    for (const { left, right, to, link } of portals) {
      const ends = link ? [] : [left, right].filter((end) => flatDistance(end, start) < MAX_DETOUR);
      if (ends.length > 0 && reached.size < MAX_POLYGONS) reached.add(to);
      for (const end of ends) {
        if (!isCovered(outlines, end) && turns.every((it) => flatDistance(it, end) > MARGIN)) turns.push(end);
      }
    }
  }
  return turns.sort((a, b) => flatDistance(a, start) - flatDistance(b, start)).slice(0, MAX_TURNS);
}

/** The first point of the shortest way to `goal` by any of `points`, by A*, or null if there is none. */
function findWay(navigation: Navigation, outlines: Outline[], points: Vec3[], start: Vec3, goal: Vec3): Vec3 | null {
  const open = [...points, goal].map((point): Waypoint => ({ point, cost: Infinity, first: null }));
  const rank = ({ point, cost }: Waypoint): number => cost + flatDistance(point, goal);
  let last: Waypoint = { point: start, cost: 0, first: null };
  while (last.point !== goal && last.cost < Infinity) {
    const from = last.point;
    for (const next of open) {
      const cost = last.cost + flatDistance(from, next.point);
      if (cost >= next.cost || !isClear(outlines, from, next.point)) continue;
      if (!staysOnMesh(navigation, from, next.point)) continue;
      next.cost = cost;
      next.first = last.first ?? (cost > MARGIN ? next.point : null);
    }
    last = open.reduce((best, it) => (rank(it) < rank(best) ? it : best));
    open.splice(open.indexOf(last), 1);
  }
  return last.first;
}

/** A way round may be too tight after all. One that has stuck fast on it goes straight on for a while. */
function isBarging(
  { tick, world, settings }: Crowd,
  { character, settings: own, state: { dodge, progress } }: Npc,
): boolean {
  const hasStalled = progress.jams > 0 || progress.stalls >= PATIENCE * settings.decisionRate;
  if (hasStalled && character.state.smoothSpeed < CRAWL * own.walkSpeed)
    dodge.detourTick = tick + BARGING * world.tickRate;
  return dodge.detourSide === 0 && tick < dodge.detourTick;
}

/**
 * Turns `intent`, a level velocity towards the NPC's aim, on to the way round any crates before that, and returns
 * whether it did. With no way round it is left alone, and the NPC pushes through.
 */
export function goRoundCrates(intent: Vec3, crowd: Crowd, navigation: Navigation, npc: Npc): boolean {
  const { character, state } = npc;
  const { world } = navigation;
  const { corridor, dodge } = state;
  const { position, height } = character.state;
  const range = flatDistance(position, corridor.aim);
  if (corridor.status !== "walking" || range === 0) return false;
  const ahead = lerpVec3(vec3(), position, corridor.aim, Math.min(1, LOOK / range));
  copyVec3(around.max, copyVec3(around.min, fromUpright(world, position)));
  growBox(around, fromUpright(world, ahead));
  padBox(around, around, height);
  if (isClear(listOutlines(world, character), position, ahead)) return false;

  padBox(around, around, LOOK);
  const obstacles = findObstacleLayer(navigation);
  const outlines = [...listOutlines(world, character), ...(obstacles ? findOutlines(obstacles, corridor.polygon) : [])];
  const speed = Math.sqrt(intent.x * intent.x + intent.z * intent.z);
  const goal = listCorridorPoints(navigation, corridor, position)
    .slice(1)
    .find((point) => !isCovered(outlines, point));
  if (!goal) return waitAtCoveredGoal(intent, outlines, character, dodge);
  if (isBarging(crowd, npc)) return false;
  const corners = listOpenCorners(navigation, outlines);
  const tryBy = (points: Vec3[]): Vec3 | null => findWay(navigation, outlines, points, position, goal);
  const next = tryBy(corners) ?? tryBy([...corners, ...listTurns(navigation, outlines, position)]);
  if (!next) return false;
  const apart = flatDistance(position, next);
  intent.x = ((next.x - position.x) / apart) * speed;
  intent.z = ((next.z - position.z) / apart) * speed;
  return true;
}

/** A crate is where it is bound, so it stops beside that, as it would beside someone who had taken its place. */
function waitAtCoveredGoal(
  intent: Vec3,
  outlines: Outline[],
  { state, settings }: Character,
  dodge: Npc["state"]["dodge"],
): boolean {
  const isBeside = outlines.some((it) => measureDepth(it, state.position) > -2 * settings.radius);
  if (!isBeside) return false;
  dodge.isPlaceTaken = true;
  zeroVec3(intent);
  return true;
}
