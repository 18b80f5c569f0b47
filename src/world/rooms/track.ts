// The commit's part in cells: a sweep carries the cell along its path, and only a placement looks it up.

import { addVec3, copyVec3, emptyBox, padBox, subtractVec3, type Vec3, vec3 } from "../../base/vector.ts";
import { CLEARING_REACH, isInClearing, keepClearing, type Path, trimClearing } from "../../cells/clearings.ts";
import { type Doorways, mayLeave, selectPortals } from "../../cells/doorways.ts";
import { cellBeyond, type Portal } from "../../cells/portal.ts";
import { type Trace, traceLine } from "../../cells/trace.ts";
import { findLowerCentre } from "../../character/centre.ts";
import type { Character } from "../../character/character.ts";
import type { Resolve } from "../../character/solver/resolve.ts";
import { emitEvent } from "../../character/stage.ts";
import type { World } from "../world.ts";
import { type CellMap, findDoorways, hasCell, lookUpCell } from "./map.ts";
import { crossesGrid, findStrayCell } from "./stray.ts";

const swept = emptyBox();
const clearing = emptyBox();
const from = vec3();
const to = vec3();
const arrival = vec3();
const margin = vec3();

function readPoint(out: Vec3, path: ArrayLike<number>, at: number): Vec3 {
  out.x = path[at];
  out.y = path[at + 1];
  out.z = path[at + 2];
  return out;
}

function boundPath({ path, pathEnd }: Path, end: Readonly<Vec3>): void {
  const { min, max } = swept;
  copyVec3(max, copyVec3(min, end));
  for (let at = 0; at < pathEnd; at += 3) {
    if (path[at] < min.x) min.x = path[at];
    if (path[at] > max.x) max.x = path[at];
    if (path[at + 1] < min.y) min.y = path[at + 1];
    if (path[at + 1] > max.y) max.y = path[at + 1];
    if (path[at + 2] < min.z) min.z = path[at + 2];
    if (path[at + 2] > max.z) max.z = path[at + 2];
  }
}

/** A handover looks back as far as the portal's plane. `padBox` would box the radius on the heap. */
function widenSwept(trace: Trace): void {
  margin.x = trace.radius;
  margin.y = trace.radius;
  margin.z = trace.radius;
  subtractVec3(swept.min, swept.min, margin);
  addVec3(swept.max, swept.max, margin);
}

/** Whether the swept box is sure to stay in its cell. If no portal is near, that is remembered for the next steps. */
function staysInCell(map: CellMap, { id, state }: Character, doorways: Doorways): boolean {
  if (!trimClearing(clearing, swept, doorways)) return !mayLeave(doorways, swept);
  keepClearing(map.clearings, id, state.cell, clearing);
  return true;
}

export function findTracePortals(map: CellMap): void {
  const { trace } = map;
  const doorways = findDoorways(map, trace.cell, swept);
  trace.portalCount = doorways ? selectPortals(trace.portals, doorways, swept) : 0;
}

/**
 * Follows a path from a character's cell and on to `end`, and changes nothing. Returns the portals passed, in a list
 * that the next call reuses, or null if the world has no such cell.
 */
export function tracePath(map: CellMap, character: Character, route: Path, end: Readonly<Vec3>): Portal[] | null {
  const { trace } = map;
  const { crossed } = trace;
  const { cell } = character.state;
  if (crossed.length > 0) crossed.length = 0;
  boundPath(route, end);
  const doorways = findDoorways(map, cell, padBox(clearing, swept, CLEARING_REACH));
  if (!doorways) return null;
  if (staysInCell(map, character, doorways)) return crossed;

  trace.cell = cell;
  trace.radius = character.settings.radius;
  widenSwept(trace);
  findTracePortals(map);
  for (let at = 0; at < route.pathEnd; at += 3) {
    traceLine(trace, readPoint(from, route.path, at), at + 3 < route.pathEnd ? readPoint(to, route.path, at + 3) : end);
  }
  return crossed;
}

/** The cell that a character would reach by a path. */
export function findCellAlong(map: CellMap, character: Character, route: Path, end: Readonly<Vec3>): string | null {
  const crossed = tracePath(map, character, route, end);
  return crossed ? crossed.reduce((cell, portal) => cellBeyond(portal, cell), character.state.cell) : null;
}

export function enterCell(
  world: World,
  character: Character,
  cell: string | null,
  portal: Portal | null,
  placement = portal === null,
): void {
  const { state } = character;
  if (state.cell === cell) return;
  const transit = { character, from: state.cell, to: cell, portal, placement };
  state.cell = cell;
  emitEvent(world, "enterCell", transit);
}

/** The centre of a character's lower sphere, which decides its cell. */
export function findReferencePoint(character: Character): Vec3 {
  return findLowerCentre(vec3(), character.state.position, character);
}

/** It is kept small, so that the usual step, which is nowhere near a portal, runs little else. */
export function trackCell(world: World, map: CellMap, character: Character, resolve: Resolve): void {
  const { isPlacement, cell } = resolve;
  const isHosted = cell !== undefined && character.state.hold === "remote" && hasCell(map, cell);
  if (isHosted && trustHost(world, map, character, resolve)) return;
  if (isPlacement || !isInClearing(map.clearings, character, character.state.cell, resolve)) {
    followMove(world, map, character, resolve);
  }
  if (!isPlacement && !isHosted && crossesGrid(resolve, character)) mendStray(world, map, character, resolve);
}

/**
 * Puts a remote body in the cell that the host says, and returns whether it did. A cell that the
 * path leads to anyway is left to the path, so that the event names its portal.
 */
function trustHost(world: World, map: CellMap, character: Character, resolve: Resolve): boolean {
  const { cell = null, isPlacement } = resolve;
  findLowerCentre(arrival, resolve.position, character);
  if (!isPlacement && findCellAlong(map, character, resolve, arrival) === cell) return false;
  enterCell(world, character, cell, null, isPlacement);
  return true;
}

function mendStray(world: World, map: CellMap, character: Character, resolve: Resolve): void {
  findLowerCentre(arrival, resolve.position, character);
  const cell = findStrayCell({ world, map, character, at: arrival, isThroughPortal });
  enterCell(world, character, cell, null, false);
}

function isThroughPortal(map: CellMap, character: Character, end: Vec3): boolean {
  const line = { path: [arrival.x, arrival.y, arrival.z], pathEnd: 3 };
  return Boolean(tracePath(map, character, line, end)?.length);
}

function followMove(world: World, map: CellMap, character: Character, resolve: Resolve): void {
  const { state } = character;
  // A part that ends against a wall is not in the path, so the trace goes on to where the body came to rest.
  findLowerCentre(arrival, resolve.position, character);
  const crossed = resolve.isPlacement ? null : tracePath(map, character, resolve, arrival);
  if (!crossed) {
    enterCell(world, character, lookUpCell(map, arrival, resolve.cell), null);
    return;
  }
  for (let i = 0; i < crossed.length; i++) enterCell(world, character, cellBeyond(crossed[i], state.cell), crossed[i]);
}
