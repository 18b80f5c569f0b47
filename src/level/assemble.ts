// Gives placed nodes their meaning. Every file reader and every renderer's adapter ends here.

import { type Box, vec3 } from "../base/vector.ts";
import type { LevelInstance } from "../world/level/instances.ts";
import { LevelError, quote } from "./errors.ts";
import type { Level, LevelFormat, Spawn } from "./level.ts";
import { checkTriangleCount } from "./limits.ts";
import { makeCells } from "./marks/cells.ts";
import { keyByNodes } from "./marks/keys.ts";
import { isRoomPart, type Marker, takeMarkers } from "./marks/markers.ts";
import { type Marks, readMarks } from "./marks/marks.ts";
import { makeSpawns, takeMarkedSpawns } from "./marks/spawns.ts";
import { makeFields, makeVolumes, readFields } from "./marks/volumes.ts";
import { listCollapsed, noteCollapsed } from "./scene/copies.ts";
import { unmarkFileScenes } from "./scene/file-scenes.ts";
import {
  flatten,
  joinBoxes,
  type Layout,
  layOut,
  longestSide,
  measureGeometry,
  measureReach,
  type Soup,
  viewFlattened,
} from "./scene/flatten.ts";
import { countTriangles, type PlacedMesh, type PlacedNode } from "./scene/nodes.ts";
import { listDrawable, toOutline } from "./scene/outline.ts";
import { joinPieces } from "./scene/pieces.ts";
import { sortSolids } from "./solids.ts";
import { findSpawn } from "./survey/find-spawn.ts";
import { createFindUp, type FindUp, findTurnedSpawn } from "./survey/gravity.ts";

/** The meshes that are not to be drawn, each with its node's name. */
export type Undrawn = Map<PlacedMesh, string>;

/** What a part must know of the rest of its level. */
interface Rest {
  /** Flat water with no bed in the part reaches down to this height at least. */
  bottom: number;
  /** Some cells are elsewhere, so its portals cannot be joined up. */
  lacksCells: boolean;
}

export interface Assembled {
  level: Level;
  undrawn: Undrawn;
  /** What its platforms and its volumes were made of. */
  movers: PlacedNode[];
  volumes: Marker[];
  /** What a spawn may be found on: the main mesh or, if that is empty, all that is solid. */
  standing: PlacedNode[];
  /** The instances that each node became. */
  instances: Map<PlacedNode, LevelInstance[]>;
  /** Null unless a gravity field changes the up somewhere. */
  findUp: FindUp | null;
}

/** Metres. A level longer than this is more often in other units than really so long. */
const SUSPICIOUS_SIZE = 1000;
/** Metres from its origin at which a vertex in single precision is only good to 16 mm. */
const COARSE_REACH = 131_072;
/** Metres over its feet at which a default body feels gravity. */
const CENTRE_HEIGHT = 0.35;

/** Works out what is solid, what moves, what is drawn, the volumes, and where to start. */
export function assembleLevel(
  given: PlacedNode[],
  format: LevelFormat,
  warnings: string[],
): Assembled & { region: Box } {
  if (countTriangles(given) === 0) {
    throw new LevelError("it has no triangles. Export it with its meshes' faces included.");
  }
  unmarkFileScenes(given);
  const assembled = assemblePart(given, format, warnings);
  const { level, standing, findUp } = assembled;
  const region = keyByNodes(assembled);
  if (standing.length === 0) {
    warnings.push("Nothing is solid: every mesh is marked as having no collision, or is scaled to nothing.");
  }
  if (level.spawns.length === 0) level.spawns.push(chooseSpawn(viewFlattened(standing), findUp, warnings));
  return { ...assembled, region };
}

/** The same for some of a level's nodes, which need have no triangles and no spawn. */
export function assemblePart(
  given: PlacedNode[],
  format: LevelFormat,
  warnings: string[],
  { bottom, lacksCells }: Rest = { bottom: Infinity, lacksCells: false },
): Assembled {
  const triangles = countTriangles(given);
  checkTriangleCount(triangles);
  const drawable = listDrawable(given);
  const nodes = joinPieces(given);
  const marks = readMarks(nodes);
  const spawns = takeMarkedSpawns(marks, warnings);
  const markers = takeMarkers(marks, warnings).filter(({ members }) => !members.every(isStandIn));
  const undrawn = findUndrawn(marks);
  const passable = listWithMeshes(marks, ({ solid }) => !solid);
  const solids = listWithMeshes(marks, ({ solid }) => solid);
  const fields = readFields(markers, warnings);
  const findUp = createFindUp(makeFields(fields));
  const volumes = markers.filter((it) => (it.kind === "gravityField" ? fields.has(it) : !isRoomPart(it)));
  const { main, meshes, plain, instances, platforms, rides } = sortSolids(nodes, { solids, volumes }, warnings);
  const solid = layOut(solids);
  const bounds = joinBoxes(solid.bounds, layOut(passable).bounds);
  if (solid.triangles === 0) solid.bounds = { min: vec3(), max: vec3() };
  // Planets may well be far apart.
  if (!findUp) checkSize(solid, warnings);
  checkPrecision(solid, solids, warnings);

  const places = new Map(drawable.map((node, place) => [node, place]));
  const level: Level = Object.assign(main, {
    gravityFields: makeFields(fields, rides),
    meshes,
    platforms: platforms.map(({ mover, ...platform }) => ({ ...platform, node: places.get(mover) ?? -1 })),
    ...makeVolumes(volumes, rides, { still: plain, all: solids, bottom: Math.min(bounds.min.y, bottom) }, warnings),
    ...makeCells(lacksCells ? markers.filter(({ kind }) => kind !== "portal") : markers, warnings),
    bounds: solid.bounds,
    spawns: makeSpawns(spawns, findUp),
    hidden: [...new Set(undrawn.values())],
    passable: [...new Set(labelMeshes(passable).values())],
    nodes: toOutline(drawable, undrawn),
    source: { format, triangles, bounds: bounds.min.y < Infinity ? bounds : solid.bounds },
    warnings,
  });
  const standing = main.parts.length > 0 ? plain : solid.triangles > 0 ? solids : [];
  return { level, undrawn, movers: platforms.map(({ mover }) => mover), volumes, standing, instances, findUp };
}

/** Only the solid triangles. A root is there because it was asked for, so it is never taken for a marker. */
export function assembleSolids(given: PlacedNode[]): { soup: Soup; undrawn: Undrawn } {
  unmarkFileScenes(given);
  const marks = readMarks(joinPieces(given));
  const beneath = new Map([...marks].filter(([{ parent }]) => parent));
  takeMarkedSpawns(beneath, []);
  takeMarkers(beneath, []);
  const solids = listWithMeshes(marks, ({ solid }) => solid);
  checkTriangleCount(countTriangles(solids));
  const soup = flatten(solids);
  noteCollapsed(soup, listCollapsed(solids));
  return { soup, undrawn: findUndrawn(marks) };
}

/** In a part of a level, a mesh with no geometry keeps the place of one that belongs to another part. */
function isStandIn(node: PlacedNode): boolean {
  return node.meshes.length > 0 && node.meshes.every(({ geometries }) => geometries.length === 0);
}

function listWithMeshes(marks: Map<PlacedNode, Marks>, isWanted: (marks: Marks) => boolean): PlacedNode[] {
  return [...marks].flatMap(([node, own]) => (node.meshes.length > 0 && isWanted(own) ? node : []));
}

function findUndrawn(marks: Map<PlacedNode, Marks>): Undrawn {
  return labelMeshes(listWithMeshes(marks, ({ drawn }) => !drawn));
}

function labelMeshes(nodes: PlacedNode[]): Map<PlacedMesh, string> {
  return new Map(nodes.flatMap(({ meshes, label }) => meshes.map((mesh) => [mesh, mesh.label ?? label] as const)));
}

function checkSize({ bounds }: Layout, warnings: string[]): void {
  if (longestSide(bounds) > SUSPICIOUS_SIZE) {
    warnings.push(`The level is ${Math.round(longestSide(bounds))} m across. If it is not in metres, set a scale.`);
  }
}

function checkPrecision({ bounds, triangles }: Layout, solids: PlacedNode[], warnings: string[]): void {
  if (triangles === 0 || measureReach(bounds) < COARSE_REACH) return;
  const isCoarse = ({ geometries }: PlacedMesh): boolean =>
    geometries.some((it) => it.positions instanceof Float32Array && measureReach(measureGeometry(it)) > COARSE_REACH);
  const coarse = solids.find(({ meshes }) => meshes.some(isCoarse));
  if (!coarse) return;
  warnings.push(
    `The vertices of ${quote(coarse.label)} are so far from its origin that they have lost precision. ` +
      "Model it near its origin, and move the object to its place.",
  );
}

function chooseSpawn(solid: Soup, findUp: FindUp | null, warnings: string[]): Spawn {
  const { min, max } = solid.bounds;
  const level = findSpawn(solid);
  const isUpright = !findUp || (level && findUp(vec3(level.x, level.y + CENTRE_HEIGHT, level.z)).y === 1);
  const found = isUpright ? level : (findTurnedSpawn(solid, findUp) ?? level);
  if (!found) {
    const remedy = findUp
      ? "Mark a spawn, and check that each gravity field reaches past its ground"
      : "Check its scale and up axis";
    warnings.push(`No floor has room to stand on, so the spawn is above the level. ${remedy}.`);
  }
  const position = found ?? vec3((min.x + max.x) / 2, max.y, (min.z + max.z) / 2);
  return { name: "spawn", position, yaw: 0, marked: false };
}
