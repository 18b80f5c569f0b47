import { vec3 } from "../math/vector.ts";
import { LevelError } from "./errors.ts";
import { flatten, joinBoxes, longestSide, type Soup } from "./flatten.ts";
import type { Level, LevelFormat, Spawn } from "./level.ts";
import { checkTriangleCount } from "./limits.ts";
import { makeCells } from "./marked-cells.ts";
import { takeMarkedSpawns } from "./marked-spawns.ts";
import { makeVolumes } from "./marked-volumes.ts";
import { isRoomPart, takeMarkers } from "./markers.ts";
import { readMarks } from "./marks.ts";
import { countTriangles, type PlacedNode } from "./nodes.ts";
import { sortSolids } from "./solids.ts";
import { findSpawn } from "./survey/find-spawn.ts";

/** Metres. A level longer than this is more often in other units than really so long. */
const SUSPICIOUS_SIZE = 1000;

/** Gives placed nodes their meaning: what is solid, what moves, what is drawn, the volumes, and where to start. */
export function assembleLevel(nodes: PlacedNode[], format: LevelFormat, warnings: string[]): Level {
  const meshes = nodes.filter((node) => node.geometries.length > 0);
  const triangles = meshes.reduce((sum, node) => sum + countTriangles(node), 0);
  checkTriangleCount(triangles);
  if (triangles === 0) throw new LevelError("it has no triangles. Export it with its meshes' faces included.");

  const marks = readMarks(nodes);
  const spawns = takeMarkedSpawns(marks, warnings);
  const markers = takeMarkers(marks, warnings);
  const passable = meshes.filter((node) => !marks.get(node)?.solid);
  const solids = meshes.filter((node) => marks.get(node)?.solid);
  const volumes = markers.filter((marker) => !isRoomPart(marker));
  const { main, rides, ...others } = sortSolids(nodes, { solids, volumes }, warnings);
  const solid = others.meshes.length + others.platforms.length > 0 ? flatten(solids) : main;
  const bounds = joinBoxes(solid.bounds, flatten(passable).bounds);
  if (solid.indices.length === 0) {
    solid.bounds = { min: vec3(), max: vec3() };
    warnings.push("Nothing is solid: every mesh is marked as having no collision.");
  }
  if (longestSide(solid.bounds) > SUSPICIOUS_SIZE) {
    warnings.push(
      `The level is ${Math.round(longestSide(solid.bounds))} m across. If it is not in metres, set a scale.`,
    );
  }
  if (spawns.length === 0) spawns.push(chooseSpawn(main.indices.length > 0 ? main : solid, warnings));

  return {
    ...main,
    ...others,
    ...makeVolumes(volumes, rides, bounds.min.y, warnings),
    ...makeCells(markers, warnings),
    bounds: solid.bounds,
    spawns,
    hidden: listNames(meshes.filter((node) => !marks.get(node)?.drawn)),
    passable: listNames(passable),
    source: { format, triangles, bounds },
    warnings,
  };
}

function chooseSpawn(solid: Soup, warnings: string[]): Spawn {
  const { min, max } = solid.bounds;
  const found = findSpawn(solid);
  if (!found) {
    warnings.push("No floor has room to stand on, so the spawn is above the level. Check its scale and up axis.");
  }
  const position = found ?? vec3((min.x + max.x) / 2, max.y, (min.z + max.z) / 2);
  return { name: "spawn", position, yaw: 0, marked: false };
}

function listNames(nodes: PlacedNode[]): string[] {
  return [...new Set(nodes.map((node) => node.name))];
}
