// Ground that is stored as heights alone. Its triangles are made when something comes near, two for each cell.

import { checkRange, MAX_COORDINATE, refuseCoordinate } from "../../base/check.ts";
import { listOf, refuse, whole } from "../../base/kinds.ts";
import { readOptions } from "../../base/options.ts";
import { type Box, emptyBox, readVec3, vec3 } from "../../base/vector.ts";
import { type Mesh, makeSurface } from "../mesh.ts";
import type { Generated, Patches } from "../shape.ts";
import type { IndexedTriangles } from "../soup.ts";
import { type MeshPart, PLAIN_SURFACE, type Surface } from "../surface.ts";
import { buildTree, OFFSETS, packBox } from "../tree.ts";
import { A, addRecord, B, C, type TriangleList } from "../triangle-list.ts";
import { HEIGHTFIELD_OPTIONS, type HeightfieldOptions } from "./options.ts";

/** A heightfield's options, checked and copied. */
export interface Heightfield extends HeightfieldOptions {
  heights: Float32Array;
  spacing: number;
  holes?: Uint8Array;
  cellSurfaces?: Uint8Array;
}

/** Cells along each side of a patch. Casts skip whole patches, and smaller ones would cost as much as the heights. */
const PATCH = 8;
const MAX_HEIGHTS = 8193 * 8193;
const MAX_SURFACES = 255;

function checkCount(name: string, values: ArrayLike<unknown>, count: number, meaning: string): void {
  if (typeof values?.length !== "number") refuse(name, "an array", values);
  if (values.length !== count)
    throw new RangeError(`${name} has ${values.length} numbers, but needs ${count}: ${meaning}.`);
}

function readHeights(name: string, heights: ArrayLike<number>, columns: number, rows: number): Float32Array {
  if (columns * rows > MAX_HEIGHTS) {
    throw new RangeError(`${name}: ${columns} by ${rows} is over the limit of ${MAX_HEIGHTS}. Stream it in chunks.`);
  }
  checkCount(name, heights, columns * rows, `${columns} columns times ${rows} rows`);
  for (let at = 0; at < heights.length; at++) {
    const height = heights[at];
    if (typeof height !== "number" || !(Math.abs(height) <= MAX_COORDINATE)) refuseCoordinate(`${name}[${at}]`, height);
  }
  return new Float32Array(heights);
}

/** Copies a whole number from 0 to `most` for each cell. */
function readCells(name: string, given: ArrayLike<number | boolean>, field: Heightfield, most: number): Uint8Array {
  const { columns, rows } = field;
  checkCount(name, given, (columns - 1) * (rows - 1), `one for each of ${columns - 1} by ${rows - 1} cells`);
  const cells = new Uint8Array(given as ArrayLike<number>);
  for (let at = 0; at < cells.length; at++) {
    if (cells[at] > most || cells[at] !== Number(given[at] ?? 0)) whole(0, most)(`${name}[${at}]`, given[at]);
  }
  return cells;
}

/** Keeps only the values that were given, in a fixed order. */
function readSurface(name: string, given: Partial<Surface>): Partial<Surface> {
  const values = Object.entries(makeSurface(name, PLAIN_SURFACE, given));
  return Object.fromEntries(values.filter(([key]) => given?.[key as keyof Surface] !== undefined));
}

export function readHeightfield(name: string, options: HeightfieldOptions): Heightfield {
  const { heights, columns, rows, spacing, holes, surfaces, cellSurfaces } = readOptions(
    name,
    options,
    HEIGHTFIELD_OPTIONS,
  );
  HEIGHTFIELD_OPTIONS.columns.check(`${name}.columns`, columns);
  HEIGHTFIELD_OPTIONS.rows.check(`${name}.rows`, rows);
  checkRange(`${name}.spacing`, spacing, 0, MAX_COORDINATE / Math.max(columns - 1, rows - 1), "It is in metres.");
  const field: Heightfield = {
    heights: readHeights(`${name}.heights`, heights, columns, rows),
    columns,
    rows,
    spacing,
  };
  if (holes) field.holes = readCells(`${name}.holes`, holes, field, 1);
  if (surfaces || cellSurfaces) {
    listOf(() => {}, 1, MAX_SURFACES)(`${name}.surfaces`, surfaces);
    field.surfaces = (surfaces as Surface[]).map((it, i) => readSurface(`${name}.surfaces[${i}]`, it));
    field.cellSurfaces = readCells(`${name}.cellSurfaces`, cellSurfaces as number[], field, field.surfaces.length - 1);
  }
  return field;
}

export function buildPatches({ heights, columns, rows, spacing }: Heightfield): Patches {
  const boxes = new Float32Array(6 * Math.ceil((columns - 1) / PATCH) * Math.ceil((rows - 1) / PATCH));
  const box = emptyBox();
  const { min, max } = box;
  let count = 0;
  for (let firstRow = 0; firstRow < rows - 1; firstRow += PATCH) {
    for (let firstColumn = 0; firstColumn < columns - 1; firstColumn += PATCH) {
      const lastRow = Math.min(firstRow + PATCH, rows - 1);
      const lastColumn = Math.min(firstColumn + PATCH, columns - 1);
      Object.assign(min, vec3(firstColumn * spacing, Infinity, firstRow * spacing));
      Object.assign(max, vec3(lastColumn * spacing, -Infinity, lastRow * spacing));
      for (let row = firstRow; row <= lastRow; row++) {
        for (let at = row * columns + firstColumn; at <= row * columns + lastColumn; at++) {
          min.y = Math.min(min.y, heights[at]);
          max.y = Math.max(max.y, heights[at]);
        }
      }
      packBox(boxes, count++, box);
    }
  }
  return { boxes, tree: buildTree(boxes) };
}

/** Cells that rounding may have put just outside a box still count. */
const SLACK = 1e-9;

/** Each cell is cut from its corner of least x and most z to the opposite one, as three.js and Rapier cut theirs. */
function appendCells(list: TriangleList, mesh: Mesh, { min, max }: Box, field: Heightfield): void {
  const { heights, columns, rows, spacing, holes } = field;
  const firstColumn = Math.min(Math.max(0, Math.floor(min.x / spacing - SLACK)), columns) | 0;
  const lastColumn = Math.max(Math.min(columns - 2, Math.floor(max.x / spacing + SLACK)), -1) | 0;
  const firstRow = Math.min(Math.max(0, Math.floor(min.z / spacing - SLACK)), rows) | 0;
  const lastRow = Math.max(Math.min(rows - 2, Math.floor(max.z / spacing + SLACK)), -1) | 0;
  const low = min.y;
  const high = max.y;
  for (let row = firstRow; row <= lastRow; row++) {
    for (let column = firstColumn; column <= lastColumn; column++) {
      const cell = row * (columns - 1) + column;
      if (holes !== undefined && holes[cell] === 1) continue;
      const first = (cell + row) & OFFSETS;
      const side = heights[first + 1];
      const ahead = heights[first + columns];
      // The halves share the diagonal. The second is the first turned half way round.
      for (let half = 0; half < 2; half++) {
        const y = heights[first + half * (columns + 1)];
        if ((y < low && side < low && ahead < low) || (y > high && side > high && ahead > high)) continue;
        const at = addRecord(list, mesh, 2 * cell + half);
        const { data } = list;
        data[at + A] = (column + half) * spacing;
        data[at + A + 1] = y;
        data[at + A + 2] = (row + half) * spacing;
        data[at + B] = (column + half) * spacing;
        data[at + B + 1] = half === 0 ? ahead : side;
        data[at + B + 2] = (row + 1 - half) * spacing;
        data[at + C] = (column + 1 - half) * spacing;
        data[at + C + 1] = half === 0 ? side : ahead;
        data[at + C + 2] = (row + half) * spacing;
      }
    }
  }
}

/** The triangles of a hole are mere points, so that the others keep their numbers. */
function listCells({ heights, columns, rows, spacing, holes }: Heightfield): IndexedTriangles {
  const positions = new Float64Array(3 * heights.length);
  const indices = new Uint32Array(6 * (columns - 1) * (rows - 1));
  for (let row = 0, vertex = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++, vertex++) {
      positions.set([column * spacing, heights[vertex], row * spacing], 3 * vertex);
      if (row === rows - 1 || column === columns - 1) continue;
      const cell = vertex - row;
      const ahead = vertex + columns;
      if (holes?.[cell]) indices.fill(vertex, 6 * cell, 6 * cell + 6);
      else indices.set([vertex, ahead, vertex + 1, ahead + 1, vertex + 1, ahead], 6 * cell);
    }
  }
  return { positions, indices };
}

/** Parts that are given name the surfaces, and may change them. */
function listParts(caller: string, { surfaces }: Heightfield, given: readonly MeshPart[]): readonly MeshPart[] {
  if (!surfaces) return given;
  if (given.length > 0 && given.length !== surfaces.length) {
    throw new RangeError(
      `${caller}: parts has ${given.length} entries, but the heightfield has ${surfaces.length} surfaces. ` +
        "Give one for each, or none.",
    );
  }
  return surfaces.map((own, i) => ({
    name: given[i]?.name ?? "",
    firstTriangle: 0,
    surface: { ...own, ...given[i]?.surface },
  }));
}

export function createFieldSource(field: Heightfield, { boxes, tree }: Patches): Generated {
  const { columns, rows, cellSurfaces } = field;
  return {
    bounds: { min: readVec3(vec3(), tree.bounds, 0), max: readVec3(vec3(), tree.bounds, 3) },
    triangleCount: 2 * (columns - 1) * (rows - 1),
    boxes,
    tree,
    generator: {
      append: (list, mesh, box) => appendCells(list, mesh, box, field),
      list: () => listCells(field),
      listParts: (caller, given) => listParts(caller, field, given),
      findPart: cellSurfaces && ((triangle): number => cellSurfaces[triangle >> 1]),
    },
  };
}
