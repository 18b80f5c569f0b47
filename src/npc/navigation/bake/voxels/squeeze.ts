// Most of a tile is often the same from one row of voxels to the next: open floor, or a straight wall along it. One
// row then stands for each such stretch, and the outlines that are traced are stretched back to their true size.
import type { CompactHeightfield, Contour, ContourSet } from "navcat";
import {
  clamp,
  cross,
  dot,
  flatDistance,
  isSameVec3,
  readVec3,
  subtractVec3,
  type Vec3,
  vec3,
} from "../../../../base/vector.ts";
import { nearestOnSegment, side } from "../../mesh.ts";
import type { Soup } from "../level/scratch.ts";
import type { Grid, Lines } from "./voxels.ts";

type Plan = Pick<Grid, "cells" | "cellSize" | "erosion" | "border">;

/** A tile with more triangles seldom has a plain stretch, and looking for one would cost more than it saves. */
const MAX_TRIANGLES = 256;
/** Voxels from a crease within which it can change what counts as floor, before erosion. */
const FILTER_REACH = 2;
/** Metres, or a cosine's distance from 1, that is only rounding. */
const HAIR = 1e-9;
/** A tile that would keep more than this share of its voxels is baked whole. */
const MAX_KEPT_SHARE = 0.8;
/** navcat's numbers for each vertex of an outline: x, y, z, and flags whose low half is the region beyond it. */
const VERTEX = 4;
const REGION_BITS = 0xffff;

/** An edge of a triangle, from its lesser end, and the triangle's normal as seen along it. */
interface Edge {
  readonly from: Vec3;
  readonly to: Vec3;
  readonly normal: Vec3;
  readonly isOneWay: boolean;
}

const along = vec3();
const aside = vec3();

function readEdge({ points, isOneWay }: Soup, triangle: number, corner: number): Edge {
  const a = readVec3(vec3(), points, 9 * triangle + 3 * corner);
  const b = readVec3(vec3(), points, 9 * triangle + 3 * ((corner + 1) % 3));
  const isOrdered = (a.x - b.x || a.y - b.y || a.z - b.z) < 0;
  const from = isOrdered ? a : b;
  const to = isOrdered ? b : a;
  subtractVec3(aside, readVec3(aside, points, 9 * triangle + 3 * ((corner + 2) % 3)), from);
  return { from, to, normal: cross(vec3(), subtractVec3(along, to, from), aside), isOneWay: isOneWay[triangle] };
}

/** Whether one surface goes on, in the same plane, from one triangle into the other. */
function isSeam(a: Edge, b: Edge): boolean {
  const lengths = Math.sqrt(dot(a.normal, a.normal) * dot(b.normal, b.normal));
  const isShared = isSameVec3(a.from, b.from) && isSameVec3(a.to, b.to);
  return isShared && a.isOneWay === b.isOneWay && dot(a.normal, b.normal) < (HAIR - 1) * lengths;
}

/** The edges at which a surface ends or bends. */
function listCreases(edges: Edge[]): Edge[] {
  const keyOf = ({ from, to }: Edge): number => from.x + 3.1 * from.y + 7.3 * from.z + 13.7 * to.x + 29.9 * to.z;
  const alike = new Map<number, Edge[]>();
  for (const edge of edges) if (!alike.get(keyOf(edge))?.push(edge)) alike.set(keyOf(edge), [edge]);
  return edges.filter((edge) => !alike.get(keyOf(edge))?.some((other) => isSeam(edge, other)));
}

/** Marks the lines across `axis` that the part of an edge within the tile comes near. */
function markEdge(isBusy: Uint8Array, { from, to }: Edge, axis: "x" | "z", plan: Plan): void {
  const other = axis === "x" ? "z" : "x";
  const [width, run] = [plan.cells * plan.cellSize, to[other] - from[other]];
  if (Math.max(from[other], to[other]) < -HAIR || Math.min(from[other], to[other]) > width + HAIR) return;
  const placeAt = (share: number): number => from[axis] + clamp(share, 0, 1) * (to[axis] - from[axis]);
  const isStraight = Math.abs(run) < plan.cellSize;
  const a = placeAt(isStraight ? 0 : -from[other] / run);
  const b = placeAt(isStraight ? 1 : (width - from[other]) / run);
  markRange(isBusy, Math.min(a, b), Math.max(a, b), plan);
}

function markRange(isBusy: Uint8Array, low: number, high: number, { cellSize, erosion }: Plan): void {
  const reach = erosion + FILTER_REACH;
  const end = Math.floor((high + HAIR) / cellSize) + reach + 1;
  if (end > 0) isBusy.fill(1, Math.max(0, Math.floor((low - HAIR) / cellSize) - reach), end);
}

/** The lines across `axis` that differ from their neighbours, and the first of each stretch that does not. */
function listLines(edges: Edge[], creases: Edge[], axis: "x" | "z", plan: Plan): number[] {
  const other = axis === "x" ? "z" : "x";
  const isBusy = new Uint8Array(plan.cells).fill(1, 0, plan.border + 1).fill(1, plan.cells - plan.border - 1);
  for (const { from, to, normal } of edges) {
    const isSloped = Math.abs(normal.y) > HAIR && Math.abs(normal[axis]) > HAIR * Math.abs(normal.y);
    if (isSloped) markRange(isBusy, Math.min(from[axis], to[axis]), Math.max(from[axis], to[axis]), plan);
  }
  for (const edge of creases) {
    const { from, to } = edge;
    if (Math.abs(to.y - from.y) + Math.abs(to[other] - from[other]) > HAIR) markEdge(isBusy, edge, axis, plan);
  }
  return listAll(plan).filter((line) => isBusy[line] || isBusy[line - 1]);
}

function listAll({ cells }: Plan): number[] {
  return [...Array(cells).keys()];
}

export function keepAllLines(plan: Plan): Lines {
  return { columns: listAll(plan), rows: listAll(plan) };
}

/** The lines of voxels that a tile needs, or null if that is nearly all of them. */
export function squeezeLines(soup: Soup, plan: Plan): Lines | null {
  const count = soup.isOneWay.length;
  if (count > MAX_TRIANGLES) return null;
  const edges: Edge[] = [];
  for (let at = 0; at < 3 * count; at++) edges.push(readEdge(soup, Math.floor(at / 3), at % 3));
  const creases = listCreases(edges);
  const lines = { columns: listLines(edges, creases, "x", plan), rows: listLines(edges, creases, "z", plan) };
  return lines.columns.length * lines.rows.length > MAX_KEPT_SHARE * plan.cells * plan.cells ? null : lines;
}

export function isSqueezed({ columns, rows, cells }: Grid): boolean {
  return columns.length < cells || rows.length < cells;
}

/** The room at its true size, only to be read: columns that are alike share their floors. */
export function stretchRoom(room: CompactHeightfield, { columns, rows, cells: width }: Grid): CompactHeightfield {
  const cells: CompactHeightfield["cells"] = [];
  for (let z = 0, row = 0; z < width; z++) {
    if (rows[row + 1] === z) row++;
    for (let x = 0, column = 0; x < width; x++) {
      if (columns[column + 1] === x) column++;
      cells.push(room.cells[column + row * room.width]);
    }
  }
  return { ...room, cells, width, height: width };
}

function stretchVertices(vertices: number[], { columns, rows, border }: Grid): void {
  for (let at = 0; at < vertices.length; at += VERTEX) {
    vertices[at] = columns[vertices[at] + border] - border;
    vertices[at + 2] = rows[vertices[at + 2] + border] - border;
  }
}

function readRing({ vertices, nVertices }: Contour): Vec3[] {
  return Array.from({ length: nVertices }, (_, i) => readVec3(vec3(), vertices, VERTEX * i));
}

/** Whether an outline goes the right way round, and nowhere meets itself but at a shared corner. */
function isSimple(ring: Vec3[]): boolean {
  let area = 0;
  for (let i = 0, a = ring[ring.length - 1]; i < ring.length; a = ring[i++]) {
    const b = ring[i];
    area += side(ring[0], a, b);
    for (let j = 0, c = ring[ring.length - 1]; j < ring.length; c = ring[j++]) {
      const d = ring[j];
      const isOnEdge = side(a, b, d) === 0 && (d.x - a.x) * (d.x - b.x) + (d.z - a.z) * (d.z - b.z) < 0;
      if (isOnEdge || (side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0)) return false;
    }
  }
  return area < 0;
}

/** Whether each voxel's corner along a region's walls is less than a voxel from its outline. */
function followsWalls({ rawVertices }: Contour, ring: Vec3[]): boolean {
  for (let at = 0, edge = 0; at < rawVertices.length; at += VERTEX) {
    if ((rawVertices[at + 3] & REGION_BITS) !== 0) continue;
    readVec3(along, rawVertices, at);
    for (let tried = 0; ; edge = (edge + 1) % ring.length) {
      if (flatDistance(nearestOnSegment(aside, ring[edge], ring[(edge + 1) % ring.length], along), along) < 1) break;
      if (++tried === ring.length) return false;
    }
  }
  return true;
}

/** Gives outlines their true size. Returns false if that spoils one, as it may a line drawn across a stretch. */
export function stretchOutlines(outlines: ContourSet, grid: Grid): boolean {
  outlines.width = grid.cells - 2 * grid.border;
  outlines.height = outlines.width;
  for (const { vertices, rawVertices } of outlines.contours) {
    stretchVertices(vertices, grid);
    stretchVertices(rawVertices, grid);
  }
  // A hole has been cut into its region's outline, and has no corners of its own left.
  const rings = new Map(outlines.contours.filter((it) => it.nVertices > 0).map((it) => [it.reg, readRing(it)]));
  return outlines.contours.every((contour) => {
    const ring = rings.get(contour.reg);
    return ring && isSimple(ring) && followsWalls(contour, ring);
  });
}
