import { checkVec3, show } from "../base/check.ts";
import { boundsOf, depthIn, type Hull, hullOfBox, hullOfPoints, middleOf, TOLERANCE } from "../base/hull.ts";
import { createKeyed, KEY, type Keyed, type KeyOption } from "../base/keys.ts";
import { checkList } from "../base/kinds.ts";
import { checkNames, type OptionTable, readOptions } from "../base/options.ts";
import { type Box, copyVec3, padBox, type Vec3, vec3 } from "../base/vector.ts";
import type { Portal } from "./portal.ts";

/** A convex solid, in metres: its corners in any order, or a mesh with x, y and z for each vertex. */
export type HullOptions =
  { points: readonly Readonly<Vec3>[] } | { positions: ArrayLike<number>; indices?: ArrayLike<number> };

/** One of `addCells`'s cells. */
export interface CellOptions extends KeyOption {
  /** Unique within a world. It is what `state.cell` holds. */
  name: string;
  /** The volume is all of `boxes` and `hulls` together. It serves spawns and teleports, and need not be exact. */
  boxes?: readonly Box[];
  /** Convex solids, each of up to 3,000 vertices. */
  hulls?: readonly HullOptions[];
  /** Default true. A courtyard or a region of the landscape is a cell that is not indoors. */
  indoor?: boolean;
  /** The game's own. */
  userData?: unknown;
}

/** A room, cellar or outdoor region. */
export interface Cell extends Keyed {
  /** What `state.cell` holds for those in it. */
  readonly name: string;
  /** It chooses the lighting, and wins where volumes overlap. */
  readonly indoor: boolean;
  /** The box round its volume, in metres. */
  readonly bounds: Box;
  /** Those that lead out of it. */
  readonly portals: readonly Portal[];
  /** The game's own. */
  userData: unknown;
  /** @internal */
  readonly hulls: readonly Hull[];
  /** @internal */
  readonly reach: Box;
  /** @internal Counts cells and portals together from 1, in the order of adding, as format 1 did. */
  ordinal: number;
}

const MAX_HULL_POINTS = 3000;
/** Metres by which a modelled shape may miss being flat or convex. */
export const MODELLING_SLACK = 0.02;

/** Either does what these would. */
const VOLUME = { default: [], check: checkList, aka: "box|min|bounds|volume|points|positions|vertices" };

const CELL_OPTIONS = {
  name: {},
  key: KEY,
  boxes: VOLUME,
  hulls: VOLUME,
  indoor: { default: true, aka: "isIndoor|interior|inside|outdoor" },
  userData: {},
} satisfies OptionTable<CellOptions>;

const HULL_OPTIONS: OptionTable = {
  points: { aka: "vertices" },
  positions: { aka: "vertices" },
  indices: { aka: "index|faces" },
};

/** Checks and copies points. */
export function readPoints(name: string, points: readonly Readonly<Vec3>[], most: number): Vec3[] {
  checkList(name, points);
  if (points.length > most) {
    throw new RangeError(`${name} has ${points.length} points, and the limit is ${most}. Use a simpler shape.`);
  }
  return Array.from(points, (point, i) => {
    checkVec3(`${name}[${i}]`, point);
    return copyVec3(vec3(), point);
  });
}

function readBox(name: string, box: Box): Hull {
  checkVec3(`${name}.min`, box?.min);
  checkVec3(`${name}.max`, box.max);
  for (const axis of ["x", "y", "z"] as const) {
    if (box.min[axis] <= box.max[axis]) continue;
    throw new RangeError(`${name} has min.${axis} ${box.min[axis]} above max.${axis} ${box.max[axis]}. Swap them.`);
  }
  return hullOfBox(box);
}

function listVertices(name: string, positions: ArrayLike<number>): Vec3[] {
  if (positions?.length % 3 !== 0) {
    throw new TypeError(`${name} needs \`points\`, or \`positions\` with three numbers for each vertex.`);
  }
  return Array.from({ length: positions.length / 3 }, (_, i) =>
    vec3(Number(positions[3 * i]), Number(positions[3 * i + 1]), Number(positions[3 * i + 2])),
  );
}

/** The hull of an L-shaped room would take in its neighbour, so such a mesh is refused. */
function checkConvex(name: string, hull: Hull, points: readonly Vec3[], indices: ArrayLike<number>): void {
  for (let at = 0; at < indices.length; at += 3) {
    const corners = [points[indices[at]], points[indices[at + 1]], points[indices[at + 2]]];
    if (!corners.every(Boolean)) throw new RangeError(`${name}: triangle ${at / 3} names a vertex that is not there.`);
    if (depthIn(hull.faces, middleOf(corners)) <= MODELLING_SLACK) continue;
    throw new RangeError(`${name} is not convex: triangle ${at / 3} lies in a dent. Split it into convex parts.`);
  }
}

function readHull(name: string, options: HullOptions): Hull {
  checkNames(name, options, HULL_OPTIONS);
  const {
    points: given,
    positions,
    indices,
  }: Partial<Record<"positions" | "indices", ArrayLike<number>>> & {
    points?: readonly Readonly<Vec3>[];
  } = options;
  const points = readPoints(`${name}.points`, given ?? listVertices(name, positions as number[]), MAX_HULL_POINTS);
  const hull = hullOfPoints(points);
  if (!hull) throw new RangeError(`${name} has no volume. Give at least four points that are not in one plane.`);
  if (indices) checkConvex(name, hull, points, indices);
  return hull;
}

/** Checks and copies the options. */
export function createCell(caller: string, options: CellOptions): Cell {
  if (typeof options?.name !== "string" || options.name === "") {
    throw new TypeError(`${caller}: a cell's name must be some text, got ${show(options?.name)}.`);
  }
  const label = `${caller}: cell ${show(options.name)}`;
  const { name, boxes, hulls: solids, indoor, userData } = readOptions(label, options, CELL_OPTIONS);
  const hulls = [
    ...boxes.map((box, i) => readBox(`${label}: boxes[${i}]`, box)),
    ...solids.map((solid, i) => readHull(`${label}: hulls[${i}]`, solid)),
  ];
  if (hulls.length === 0) throw new RangeError(`${label} has no volume. Give it \`boxes\` or \`hulls\`.`);
  return buildCell({ ...createKeyed(options.key), name, indoor, hulls, userData });
}

export function buildCell(
  fields: Pick<Cell, "key" | "id" | "name" | "indoor" | "hulls"> & { userData?: unknown },
): Cell {
  const { key, id, name, indoor, hulls, userData } = fields;
  const bounds = boundsOf(hulls.flatMap(({ bounds }) => [bounds.min, bounds.max]));
  const reach = padBox(boundsOf([]), bounds, TOLERANCE);
  return { key, id, name, indoor, bounds, portals: [], userData, hulls, reach, ordinal: 0 };
}

export function cellHolds({ hulls }: Cell, point: Readonly<Vec3>): boolean {
  return hulls.some(({ faces }) => depthIn(faces, point) >= -TOLERANCE);
}
