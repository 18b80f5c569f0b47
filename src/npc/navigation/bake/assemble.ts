// Joins baked tiles into one mesh.

import { copyVec3, emptyBox, flatDistance, growBox, lerpVec3, type Vec3, vec3 } from "../../../base/vector.ts";
import { locate, setHeight } from "../locate.ts";
import {
  isBrink,
  isSameFloor,
  MILLIMETRES,
  type NavigationLink,
  type NavMesh,
  NONE,
  type Polygon,
  type Portal,
  type Tile,
  type TilePolygon,
  tileKey,
} from "../mesh.ts";
import { createFrontier } from "../paths/frontier.ts";
import { TERRAIN_COSTS } from "../terrain.ts";
import type { Profile } from "./profile.ts";
import { JOIN_COST, type Work } from "./work.ts";

/** An edge with no neighbour in its own tile. */
interface OpenEdge {
  readonly polygon: Polygon;
  readonly edge: number;
  readonly a: Vec3;
  readonly b: Vec3;
  /** The stretches that portals take up, as shares of the way from `a` to `b`. */
  readonly covered: [number, number][];
}

/** Radii by which routes keep off the mesh's corners, which voxels place only roughly. */
const CORNER_CLEARANCE = 0.45;
/** More for a belt or a bounce pad. A body slides along a wall that it brushes, but it stands on the edge of those. */
const PAD_CLEARANCE = 1.2;
/** Metres. Shorter stretches of edge are rounding. */
const HAIR = 1e-4;
/** Millimetres, about 67 km, after which `placeKey` repeats. */
const KEY_SPAN = 0x3ff_ffff;

function readPoints(numbers: readonly number[]): Vec3[] {
  const points: Vec3[] = [];
  for (let at = 0; at < numbers.length; at += 3) {
    points.push(vec3(numbers[at] / MILLIMETRES, numbers[at + 1] / MILLIMETRES, numbers[at + 2] / MILLIMETRES));
  }
  return points;
}

function addPolygon({ polygons }: NavMesh, baked: TilePolygon): Polygon {
  const corners = readPoints(baked.corners);
  const relief = readPoints(baked.relief);
  const centre = copyVec3(vec3(), corners[0]);
  const bounds = emptyBox();
  for (let i = 1; i < corners.length; i++) lerpVec3(centre, centre, corners[i], 1 / (i + 1));
  if (relief.length === 0) for (let i = 2; i < corners.length; i++) relief.push(corners[0], corners[i - 1], corners[i]);
  for (const point of relief) growBox(bounds, point);
  const plan = corners.flatMap(({ x, z }) => [x, z]);
  const id = polygons.length;
  const { terrain = "ground", belt } = baked;
  const polygon: Polygon = {
    id,
    corners,
    relief,
    centre,
    bounds,
    terrain,
    belt: belt ? vec3(belt[0], 0, belt[1]) : null,
    cost: baked.cost ?? TERRAIN_COSTS[terrain],
    portals: [],
    walls: [],
    plan,
    nearWalls: null,
    nearBrinks: null,
  };
  polygons.push(polygon);
  return polygon;
}

function createPortal(
  [from, to]: readonly [Polygon, Polygon],
  edge: number,
  [right, left]: readonly [Vec3, Vec3],
  link: NavigationLink | null = null,
): Portal {
  return { id: NONE, from, to, edge, left: copyVec3(vec3(), left), right: copyVec3(vec3(), right), link };
}

export function addPortal({ portals }: NavMesh, portal: Portal): void {
  portal.id = portals.push(portal) - 1;
  portal.from.portals.push(portal);
}

function addTile(mesh: NavMesh, tile: Tile): OpenEdge[] {
  const polygons = tile.polygons.map((baked) => addPolygon(mesh, baked));
  const open: OpenEdge[] = [];
  mesh.byTile.set(tileKey(tile.x, tile.z), polygons);
  for (const [i, polygon] of polygons.entries()) {
    for (const [edge, neighbour] of tile.polygons[i].neighbours.entries()) {
      const a = polygon.corners[edge];
      const b = polygon.corners[(edge + 1) % polygon.corners.length];
      if (neighbour === NONE) open.push({ polygon, edge, a, b, covered: [] });
      else addPortal(mesh, createPortal([polygon, polygons[neighbour]], edge, [a, b]));
    }
  }
  return open;
}

function cover(mesh: NavMesh, own: OpenEdge, other: OpenEdge, shares: [number, number]): void {
  const [right, left] = shares.map((share) => lerpVec3(vec3(), own.a, own.b, share));
  own.covered.push(shares);
  addPortal(mesh, createPortal([own.polygon, other.polygon], own.edge, [right, left]));
}

/** The shares of an edge between which another on the same line overlaps it. */
function findOverlap({ a, b }: OpenEdge, other: OpenEdge, axis: "x" | "z"): [number, number] {
  const length = b[axis] - a[axis];
  return [Math.max(0, (other.b[axis] - a[axis]) / length), Math.min(1, (other.a[axis] - a[axis]) / length)];
}

/** Joins the edges of two tiles that meet on the line where `across` is `border`. */
function stitch(mesh: NavMesh, tiles: OpenEdge[][], across: "x" | "z", border: number, headroom: number): void {
  const along = across === "x" ? "z" : "x";
  const [ours, theirs] = tiles.map((edges) =>
    edges.filter(({ a, b }) => Math.abs(a[across] - border) < HAIR && Math.abs(b[across] - border) < HAIR),
  );
  const middle = vec3();
  for (const own of ours) {
    for (const other of theirs) {
      const shares = findOverlap(own, other, along);
      if ((shares[1] - shares[0]) * flatDistance(own.a, own.b) < HAIR) continue;
      lerpVec3(middle, own.a, own.b, (shares[0] + shares[1]) / 2);
      // The mesh stops short of every ledge, so what lies across a border is the same floor or another storey.
      if (Math.abs(setHeight(middle, own.polygon).y - setHeight(middle, other.polygon).y) > headroom / 2) continue;
      cover(mesh, own, other, shares);
      cover(mesh, other, own, findOverlap(other, own, along));
    }
  }
}

function addWalls({ polygon, a, b, covered }: OpenEdge): void {
  let reached = 0;
  for (const [from, to] of [...covered.sort((p, q) => p[0] - q[0]), [1, 1]]) {
    const isWall = (from - reached) * flatDistance(a, b) > HAIR;
    if (isWall) polygon.walls.push(lerpVec3(vec3(), a, b, reached), lerpVec3(vec3(), a, b, from));
    reached = Math.max(reached, to);
  }
}

/** It is no hash, since a clash would make a portal depend on a far tile, which a rebuild does not look at. */
function placeKey({ x, z }: Vec3): number {
  return (Math.round(x * MILLIMETRES) % KEY_SPAN) * 2 * KEY_SPAN + (Math.round(z * MILLIMETRES) % KEY_SPAN);
}

function leadsOnToPad({ from, to }: Portal): boolean {
  return (to.terrain === "conveyor" || to.terrain === "bounce") && !isSameFloor(from, to);
}

/** Notes, by `placeKey`, the metres by which routes keep off each corner of a polygon that needs any. */
function noteClearances(clearances: Map<number, number>, { walls, portals }: Polygon, radius: number): void {
  const note = (ends: Vec3[], radii: number): void => {
    for (const key of ends.map(placeKey)) clearances.set(key, Math.max(clearances.get(key) ?? 0, radii * radius));
  };
  note(walls, CORNER_CLEARANCE);
  for (const portal of portals) {
    if (leadsOnToPad(portal)) note([portal.left, portal.right], PAD_CLEARANCE);
    else if (isBrink(portal)) note([portal.left, portal.right], CORNER_CLEARANCE);
  }
}

function drawInPortals({ portals }: Polygon, clearances: Map<number, number>): void {
  const first = vec3();
  for (const { left, right } of portals) {
    const width = flatDistance(left, right);
    const leftShare = Math.min((clearances.get(placeKey(left)) ?? HAIR) / width, 0.49);
    const rightShare = Math.min((clearances.get(placeKey(right)) ?? HAIR) / width, 0.49);
    lerpVec3(first, left, right, leftShare);
    lerpVec3(right, right, left, rightShare);
    copyVec3(left, first);
  }
}

/** The mesh that is walked, with no links yet. */
export function* assembleMesh(tiles: readonly Tile[], profile: Profile): Work<NavMesh> {
  const { tileSize, settings } = profile;
  const mesh: NavMesh = {
    tileSize,
    polygons: [],
    portals: [],
    byTile: new Map(),
    near: [],
    frontier: createFrontier(),
  };
  const open = new Map<number, OpenEdge[]>();
  const edgesAt = (x: number, z: number): OpenEdge[] => open.get(tileKey(x, z)) ?? [];
  const clearances = new Map<number, number>();
  for (const tile of tiles) {
    open.set(tileKey(tile.x, tile.z), addTile(mesh, tile));
    yield JOIN_COST;
  }
  for (const { x, z } of tiles) {
    stitch(mesh, [edgesAt(x, z), edgesAt(x + 1, z)], "x", (x + 1) * tileSize, settings.height);
    stitch(mesh, [edgesAt(x, z), edgesAt(x, z + 1)], "z", (z + 1) * tileSize, settings.height);
    yield JOIN_COST;
  }
  for (const [key, polygons] of mesh.byTile) {
    open.get(key)?.forEach(addWalls);
    for (const polygon of polygons) noteClearances(clearances, polygon, settings.radius);
    yield JOIN_COST;
  }
  for (const polygons of mesh.byTile.values()) {
    for (const polygon of polygons) drawInPortals(polygon, clearances);
    yield JOIN_COST;
  }
  return mesh;
}

/** A link as a portal between the polygons at its ends, with no id yet, or null if either is off the mesh. */
export function placeLink(mesh: NavMesh, link: NavigationLink, { settings }: Profile): Portal | null {
  const reach = { across: settings.radius, up: settings.height / 2, down: settings.height / 2 };
  const from = locate(vec3(), mesh, link.start, reach);
  const to = locate(vec3(), mesh, link.end, reach);
  return from && to && createPortal([from, to], NONE, [link.start, link.start], link);
}
