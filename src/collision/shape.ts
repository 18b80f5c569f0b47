// What collision knows of a shape: a source of triangles within a box. The kinds are in shapes/, and each brings its
// own code with it, so that a game which never calls `createShape` bundles none of them.

import { createHash, hashNumbers, hashToText } from "../base/hash.ts";
import type { Box, Vec3 } from "../base/vector.ts";
import type { Mesh } from "./mesh.ts";
import type { SolidRules } from "./shapes/inside.ts";
import type { ShapeOptions } from "./shapes/options.ts";
import { type IndexedTriangles, listTriangles, type Soup } from "./soup.ts";
import type { MeshPart } from "./surface.ts";
import type { Tree } from "./tree.ts";
import type { TriangleList } from "./triangle-list.ts";

/** Which option of `createShape` a shape was made from. */
export type ShapeKind = "triangles" | "box" | "sphere" | "capsule" | "cylinder" | "hull" | "heightfield";

/** Geometry that any number of meshes, in any worlds, can share. It never changes. */
export interface Shape {
  /** What it is. */
  readonly kind: ShapeKind;
  /** @internal What it was made from, at its smallest. Triangles have only their soup. */
  readonly description?: ShapeOptions;
  /** @internal What is dear to build, for triangles and hulls. */
  readonly soup?: Soup;
  /** @internal The same for a heightfield. */
  readonly patches?: Patches;
  /** @internal Read it with `fingerprintShape`. */
  fingerprint?: string;
  /** @internal Its triangles, cut finely enough for a scale. It is not enumerable, so a shape can be cloned. */
  readonly sourceAt?: (scale: Readonly<Vec3>) => TriangleSource;
}

export interface Source {
  readonly bounds: Box;
  /** One more than the highest number that a triangle may have. */
  readonly triangleCount: number;
  readonly tree: Tree;
  /** Only for what has an inside. */
  readonly solid?: SolidRules;
}

/** Boxes that hold a few triangles each, six numbers a box, and a tree over them. */
export interface Patches {
  readonly boxes: Float32Array;
  readonly tree: Tree;
}

/** Makes triangles on demand. */
export interface TriangleGenerator {
  /** As `appendCorners`. */
  append(list: TriangleList, mesh: Mesh, box: Box): void;
  list(): IndexedTriangles;
  /** A mesh's parts, from those that it was given. */
  listParts(caller: string, given: readonly MeshPart[]): readonly MeshPart[];
  /** The place among them of a triangle's, if they are not runs of triangles. */
  readonly findPart: ((triangle: number) => number) | undefined;
}

export interface Generated extends Source, Patches {
  readonly generator: TriangleGenerator;
}

/** Triangles in a shape's own frame, before any scale. */
export type TriangleSource = Soup | Generated;

/** Sixteen hexadecimal digits, equal for shapes that are the same. The triangles are read only once. */
export function fingerprintShape(shape: Shape): string {
  if (!shape.fingerprint) {
    const { positions, indices } = listTriangles(shape.soup as Soup);
    shape.fingerprint = hashToText(hashNumbers(hashNumbers(createHash(), positions), indices));
  }
  return shape.fingerprint;
}
