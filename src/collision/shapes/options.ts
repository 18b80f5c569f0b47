// What `createShape` takes.

import { MAX_COORDINATE } from "../../base/check.ts";
import { whole } from "../../base/kinds.ts";
import type { Option, OptionTable } from "../../base/options.ts";
import type { Vec3 } from "../../base/vector.ts";
import type { Triangles } from "../soup.ts";
import type { Surface } from "../surface.ts";

/** The size of an upright capsule or cylinder. */
export interface RoundSize {
  /** Metres. */
  radius: number;
  /** Metres from bottom to top. A capsule's includes both rounded ends. */
  height: number;
}

/** Ground as a grid of heights. A cell lies between four of them, and is number `row * (columns - 1) + column`. */
export interface HeightfieldOptions {
  /** Metres. `heights[row * columns + column]` lies at x = `column * spacing`, z = `row * spacing`. */
  heights: ArrayLike<number>;
  /** How many heights there are along x. */
  columns: number;
  /** How many there are along z. */
  rows: number;
  /** Metres between neighbours. Default 1. */
  spacing?: number;
  /** For each cell, true or 1 if it is missing. */
  holes?: ArrayLike<number | boolean>;
  /** Up to 255 surfaces. Each replaces these values of the mesh's own. */
  surfaces?: readonly Partial<Surface>[];
  /** For each cell, its place in `surfaces`. */
  cellSurfaces?: ArrayLike<number>;
}

/** Exactly one kind of shape. Sizes are whole, in metres, and about the centre. */
export interface ShapeOptions extends Partial<Triangles> {
  /** The lengths of its sides. */
  box?: Readonly<Vec3>;
  /** A ball. */
  sphere?: Pick<RoundSize, "radius">;
  /** Along y. */
  capsule?: RoundSize;
  /** Along y. */
  cylinder?: RoundSize;
  /** Points to wrap in their convex hull: a list of `{ x, y, z }`, or three numbers a point. */
  hull?: readonly Readonly<Vec3>[] | ArrayLike<number>;
  /** Ground as a grid of heights. */
  heightfield?: HeightfieldOptions;
}

export const SHAPE_OPTIONS: OptionTable<ShapeOptions> = {
  box: { aka: "cube|cuboid|halfExtents", hint: "It is the whole size { x, y, z }." },
  sphere: { aka: "ball" },
  capsule: {},
  cylinder: {},
  hull: { aka: "convex|convexHull" },
  heightfield: { aka: "heightMap|terrain" },
  positions: { aka: "vertices|trimesh|triangles" },
  indices: { aka: "index" },
};

/** Metres. Anything smaller is lost in the solver's tolerances. */
export const MIN_SIZE = 1e-4;

export const SIZE = { range: [MIN_SIZE, MAX_COORDINATE], hint: "It is in metres." } satisfies Option;
const WHOLE_SIZE = { ...SIZE, hint: "It is the whole length, in metres." };

/** With a prototype it would share its hidden class with every vector in the page, and slow them. See `vec3`. */
export const BOX_SIZE = {
  __proto__: null,
  x: { ...WHOLE_SIZE, aka: "width|hx" },
  y: { ...WHOLE_SIZE, aka: "height|hy" },
  z: { ...WHOLE_SIZE, aka: "depth|hz" },
} as OptionTable<Vec3>;

export const SPHERE_SIZE: OptionTable<Pick<RoundSize, "radius">> = { radius: { ...SIZE, aka: "diameter" } };

export const ROUND_SIZE: OptionTable<RoundSize> = {
  ...SPHERE_SIZE,
  height: { ...WHOLE_SIZE, aka: "halfHeight|length" },
};

/** Heights along one side. */
const MAX_SIDE = 65_537;
const SIDE = whole(2, MAX_SIDE, "It counts heights, which are one more than cells.");

export const HEIGHTFIELD_OPTIONS = {
  heights: { aka: "data|samples|heightData" },
  columns: { check: SIDE, aka: "cols|ncols|width" },
  rows: { check: SIDE, aka: "nrows|depth" },
  spacing: { ...SIZE, default: 1, aka: "(cell|element)Size|scale" },
  holes: {},
  surfaces: { aka: "materials" },
  cellSurfaces: { aka: "(material|surface)Indices" },
} satisfies OptionTable<HeightfieldOptions>;
