// Mends the cell of a body that has gone by a gap with no portal. Volumes need not be exact, so it takes plain evidence.

import { distance, subtractVec3, type Vec3, vec3 } from "../../base/vector.ts";
import type { Cell } from "../../cells/cell.ts";
import { depthIn, type Hull, heightOver, middleOf } from "../../cells/hull.ts";
import type { Portal } from "../../cells/portal.ts";
import type { Character } from "../../character/character.ts";
import type { Resolve } from "../../character/solver/resolve.ts";
import { findInIndex } from "../../collision/box-index.ts";
import { castRay } from "../queries.ts";
import type { World } from "../world.ts";
import type { CellMap } from "./map.ts";

/** Metres outside its cell's volume from which a body has left it. */
const FAR_OUTSIDE = 2;
/** Metres inside another cell's volume from which a body may have entered it. */
const WELL_INSIDE = 1;
/** A face of a volume whose inward normal has more y than this is its floor, which a body is always near. */
const FLOOR = 0.7;
/** Volumes are asked each time that a body crosses a line of a grid this fine, in lines a metre. */
const GRID = 2;

/** Whether the straight line from the body to a point passes a portal. */
type PortalTest = (map: CellMap, character: Character, end: Vec3) => boolean;

const point = { min: vec3(), max: vec3() };

/** Whether a move is one after which volumes are asked. It depends on no cache, so a restored world asks the same. */
export function crossesGrid({ path, position }: Resolve, { settings }: Character): boolean {
  return (
    Math.floor(path[0] * GRID) !== Math.floor(position.x * GRID) ||
    Math.floor(path[2] * GRID) !== Math.floor(position.z * GRID) ||
    Math.floor(path[1] * GRID) !== Math.floor((position.y + settings.radius) * GRID)
  );
}

/** Metres from a point to the nearest part of a volume, roughly. Negative inside it. */
function measureGap({ hulls }: Cell, at: Vec3): number {
  let gap = Infinity;
  for (let i = 0; i < hulls.length; i++) gap = Math.min(gap, -depthIn(hulls[i].faces, at));
  return gap;
}

/** A portal may stand off from its cell's volume, and the way between them belongs to the cell. */
function isByPortal(cell: Cell, { corners }: Portal, at: Vec3): boolean {
  const middle = middleOf(corners);
  return distance(at, middle) < Math.max(0, measureGap(cell, middle)) + distance(corners[0], middle) + FAR_OUTSIDE;
}

function measureDepth({ faces }: Hull, at: Vec3): number {
  return faces.reduce((depth, face) => {
    const height = heightOver(face, at);
    return face.normal.y > FLOOR && height >= 0 ? depth : Math.min(depth, height);
  }, Infinity);
}

/** The middle of the part of a volume that a point is well inside, if there is one. */
function findHeart({ hulls }: Cell, at: Vec3): Vec3 | undefined {
  for (const hull of hulls) {
    const depth = measureDepth(hull, at);
    if (depth <= 0) continue;
    const middle = middleOf([hull.bounds.min, hull.bounds.max]);
    if (depth >= Math.min(WELL_INSIDE, measureDepth(hull, middle) / 2)) return middle;
  }
  return undefined;
}

/** A volume may overshoot its walls, but then a wall or a doorway lies between the body and the middle of the room. */
function isInRoom(
  world: World,
  map: CellMap,
  character: Character,
  cell: Cell,
  at: Vec3,
  isThroughPortal: PortalTest,
): boolean {
  const heart = findHeart(cell, at);
  if (!heart || isThroughPortal(map, character, heart)) return false;
  const maxDistance = distance(at, heart);
  const options = { maxDistance, layers: character.settings.collidesWith };
  return maxDistance === 0 || castRay(world, at, subtractVec3(vec3(), heart, at), options) === null;
}

/** The cell that a body whose lower sphere is centred on `at` is plainly in, or else its own. */
export function findStrayCell(
  world: World,
  map: CellMap,
  character: Character,
  at: Vec3,
  isThroughPortal: PortalTest,
): string | null {
  const { cell: name } = character.state;
  const own = name === null ? undefined : map.cells.get(name);
  const gap = own ? measureGap(own, at) : Infinity;
  if (own?.indoor && gap <= 0) return name;

  point.min = at;
  point.max = at;
  const { cellIndex } = map;
  let found: Cell | undefined;
  for (let i = 0, count = findInIndex(cellIndex, point); i < count && !found?.indoor; i++) {
    const cell = cellIndex.near[i];
    const outranks = cell !== own && (cell.indoor || (gap > 0 && !found));
    if (outranks && isInRoom(world, map, character, cell, at, isThroughPortal)) found = cell;
  }
  if (found) return found.name;
  return own && gap > FAR_OUTSIDE && !own.portals.some((portal) => isByPortal(own, portal, at)) ? null : name;
}
