import type { Matrix } from "../../base/matrix.ts";
import { LevelError, quote } from "../errors.ts";
import { EXPORT_ADVICE } from "../format.ts";
import { checkLimit, checkTriangleCount, MAX_FACE_CORNERS } from "../limits.ts";
import { longestSide, measure } from "../scene/flatten.ts";
import { createGeometryCutter, type PlacedNode } from "../scene/nodes.ts";
import type { Run } from "./names.ts";
import { append, createNumbers, type Numbers } from "./numbers.ts";
import { joinRuns, UNNAMED } from "./runs.ts";
import { triangulate } from "./triangulate.ts";
import { checkUnits } from "./units.ts";

/** An `o` or `g`. Its faces run on to the next one's first. */
interface Group extends Run {
  firstFace: number;
  triangles: number;
}

interface Reading {
  matrix: Matrix;
  vertices: Numbers<Float64Array>;
  /** The faces as they were written: all their corners, and how many each has. */
  corners: Numbers<Uint32Array>;
  faceSizes: Numbers<Uint32Array>;
  groups: Group[];
  object: PlacedNode | null;
  triangles: number;
  /** A face may name a vertex that comes later in the file, so the highest is checked at the end. */
  highest: { vertex: number; line: number };
  line: number;
}

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const CORNER = /^[+-]?\d+(\/|$)/;
/** Statements that carry nothing solid. */
const IGNORED = new Set(["", "vt", "vn", "vp", "s", "l", "p", "usemtl", "mtllib", "usemap", "maplib", "mg"]);
const MAX_SKIPPED_KINDS = 3;
/** Characters in which an exporter names itself. */
const HEADER_LENGTH = 500;

/** Reads Wavefront OBJ. Each object is a node, and each group a child of its object. */
export function readObj(text: string, matrix: Matrix, warnings: string[]): PlacedNode[] {
  const reading: Reading = {
    matrix,
    vertices: createNumbers(Float64Array),
    corners: createNumbers(Uint32Array),
    faceSizes: createNumbers(Uint32Array),
    groups: [],
    object: null,
    triangles: 0,
    highest: { vertex: -1, line: 0 },
    line: 0,
  };
  const skipped = new Map<string, number>();
  startGroup(reading, [], false);

  forEachStatement(text, (words, line, isCut) => {
    reading.line = line;
    const keyword = words[0].toLowerCase();
    if (keyword === "v") readVertex(reading, words);
    else if (keyword === "f" || keyword === "fo") readFace(reading, words, isCut);
    else if (keyword === "o" || keyword === "g") startGroup(reading, words.slice(1), keyword === "o");
    else if (!IGNORED.has(keyword) && skipped.size < MAX_SKIPPED_KINDS && !skipped.has(keyword))
      skipped.set(keyword, line);
  });

  checkVertexCount(reading);
  for (const [keyword, line] of skipped) {
    warnings.push(`Lines that start with ${quote(keyword)} were skipped, the first being line ${line}.`);
  }
  const header = text.slice(0, HEADER_LENGTH);
  const points = reading.vertices.values.subarray(0, reading.vertices.length);
  if (matrix[0] === 1) checkUnits(header, longestSide(measure(points)), warnings);
  cutMeshes(reading, points);
  return joinRuns(reading.groups, header, warnings);
}

/**
 * Gives the words of each statement, without comments and with lines that end in a backslash joined. `isCut` means
 * that the text ends within the line.
 */
function forEachStatement(text: string, visit: (words: string[], line: number, isCut: boolean) => void): void {
  const lines = /([^\r\n]*)(?:\r\n?|\n|$)/y;
  let pending = "";
  for (let line = 1; lines.lastIndex < text.length; line++) {
    const whole = lines.exec(text)?.[1] ?? "";
    // A "#" inside a word is part of a name, as in "Group#1", unless it follows a number.
    const comment = whole.includes("#") ? whole.search(/(?<![^\s\d])#/) : -1;
    const content = (comment < 0 ? whole : whole.slice(0, comment)).trim();
    if (content.endsWith("\\") && !/^(mtllib|usemtl)\s/i.test(content)) {
      pending += `${content.slice(0, -1)} `;
      if (lines.lastIndex < text.length) continue;
    } else pending += content;
    visit(pending.trim().split(/\s+/), line, lines.lastIndex === text.length && !/[\r\n]/.test(text[text.length - 1]));
    pending = "";
  }
}

function startGroup(reading: Reading, words: string[], isObject: boolean): void {
  const parent = isObject ? null : reading.object;
  const name = words.join(" ") || (parent?.name ?? UNNAMED);
  const node = { name, label: name, extras: {}, parent, matrix: reading.matrix, hasOrigin: false, meshes: [] };
  reading.groups.push({ node, isObject, firstFace: reading.faceSizes.length, triangles: 0 });
  if (isObject) reading.object = node;
}

/** Whatever follows x, y and z is a weight or a colour. */
function readVertex({ vertices, line }: Reading, words: string[]): void {
  for (let axis = 1; axis <= 3; axis++) {
    const word = words[axis];
    if (word === undefined)
      throw atLine(line, "a vertex needs x, y and z. The file may be cut short: export it again.");
    const value = DECIMAL.test(word) ? Number(word) : NaN;
    if (Number.isFinite(value)) append(vertices, value);
    else if (word.includes(",")) {
      throw atLine(line, `${quote(word)} has a comma. Write decimals with a point, and put spaces between numbers.`);
    } else throw atLine(line, `the coordinate ${quote(word)} is not a finite number. Mend or remove that vertex.`);
  }
}

function readFace(reading: Reading, words: string[], isCut: boolean): void {
  const { corners, faceSizes, groups, highest, line } = reading;
  const size = words.length - 1;
  // Blender before 2.7 writes a loose edge as a face of two corners.
  if (size < 3 && !isCut) return;
  if (size < 3) throw atLine(line, `a face needs 3 corners, not ${size}. The file may be cut short: export it again.`);
  checkLimit(size, MAX_FACE_CORNERS, "corners in one face");
  groups[groups.length - 1].triangles += size - 2;
  reading.triangles += size - 2;
  checkTriangleCount(reading.triangles);

  const count = reading.vertices.length / 3;
  for (let at = 1; at <= size; at++) {
    const index = CORNER.test(words[at]) ? Number.parseInt(words[at], 10) : NaN;
    const vertex = index < 0 ? count + index : index - 1;
    if (!(vertex >= 0)) {
      throw atLine(line, `the index ${quote(words[at])} is no vertex. Count up from 1, or back from -1 to -${count}.`);
    }
    if (vertex > highest.vertex) {
      highest.vertex = vertex;
      highest.line = line;
    }
    append(corners, vertex);
  }
  append(faceSizes, size);
}

function checkVertexCount({ vertices, highest }: Reading): void {
  const count = vertices.length / 3;
  if (count === 0 && highest.vertex < 0) throw new LevelError(`it is text with no OBJ vertices. ${EXPORT_ADVICE}`);
  if (highest.vertex < count) return;
  throw atLine(
    highest.line,
    `the index ${highest.vertex + 1} is out of range, as there are ${count} vertices. Export the file again.`,
  );
}

function cutMeshes({ corners, faceSizes, groups, matrix }: Reading, points: Float64Array): void {
  const cut = createGeometryCutter();
  let corner = 0;
  for (const group of groups) {
    const { node, firstFace, triangles } = group;
    if (triangles === 0) continue;
    const indices = new Uint32Array(3 * triangles);
    for (let face = firstFace, at = 0; at < indices.length; face++) {
      const outline: number[] = [];
      while (outline.length < faceSizes.values[face]) outline.push(corners.values[corner++]);
      for (const vertex of triangulate(points, outline)) indices[at++] = vertex;
    }
    node.meshes.push({ geometries: [cut(points, indices)], matrix, instances: null });
    group.span = [indices.reduce((a, b) => Math.min(a, b)), indices.reduce((a, b) => Math.max(a, b))];
  }
}

function atLine(line: number, message: string): LevelError {
  return new LevelError(`line ${line}: ${message}`);
}
