import { checkVec3, MAX_COORDINATE, show } from "../base/check.ts";
import {
  between,
  boundsOf,
  clipSpan,
  depthIn,
  findBest,
  findWideTriangle,
  type HalfSpace,
  halfSpaceAt,
  heightOver,
  middleOf,
  planeThrough,
  reverse,
  type Span,
  TOLERANCE,
} from "../base/hull.ts";
import { createKeyed, KEY, type Keyed, type KeyOption } from "../base/keys.ts";
import { type OptionTable, readOptions } from "../base/options.ts";
import { addVec3, type Box, clamp, cross, distance, dot, lengthOf, padBox, type Vec3, vec3 } from "../base/vector.ts";
import { type Cell, MODELLING_SLACK, readPoints } from "./cell.ts";

/** One of `addCells`'s portals. */
export interface PortalOptions extends KeyOption {
  /** Unique within a world. By default it is made from the cells' names, as in "hall-outdoors". */
  name?: string;
  /** The names of two cells, in either order. Null is outdoors. */
  between: readonly (string | null)[];
  /** The corners of a flat, convex opening, in any order, in metres. */
  corners: readonly Readonly<Vec3>[];
  /** The thickness of the doorway, which belongs to both cells, in metres. Default 0.2. */
  depth?: number;
  /** Whether it can be seen through. Default true. */
  open?: boolean;
  /** Points from the first cell into the second. By default their volumes tell which is on which side. */
  normal?: Readonly<Vec3>;
  /** The game's own. */
  userData?: unknown;
}

/** An opening between two cells. */
export interface Portal extends Keyed {
  /** Unique within a world. */
  readonly name: string;
  /** The names of the cells that it joins. Null is outdoors. */
  readonly between: readonly [string | null, string | null];
  /** In order round the outline, in metres. */
  readonly corners: readonly Readonly<Vec3>[];
  /** Of length 1, from the first cell into the second. */
  readonly normal: Readonly<Vec3>;
  /** Metres. */
  readonly depth: number;
  /** Change it with `setPortalOpen`. */
  readonly open: boolean;
  /** The game's own. */
  userData: unknown;
  /** @internal Places the plane, with `normal`. */
  readonly constant: number;
  /** @internal The outline, drawn out along the normal. */
  readonly sides: readonly HalfSpace[];
  /** @internal Holds the doorway. */
  readonly reach: Box;
  /** @internal */
  readonly startsOpen: boolean;
  /** @internal The number of the last straight line that went through it. */
  crossedBy: number;
  /** @internal Counts cells and portals together from 1, in the order of adding, as format 1 did. */
  ordinal: number;
}

export const PORTAL_OPTIONS = {
  between: { aka: "cells|rooms|connects" },
  corners: { aka: "points|vertices" },
  name: {},
  key: KEY,
  depth: { default: 0.2, range: [0, MAX_COORDINATE], aka: "thickness", hint: "It is in metres." },
  open: { default: true, aka: "isOpen|opened|closed|enabled|active" },
  normal: { check: checkVec3, aka: "direction|facing" },
  userData: {},
} satisfies OptionTable<PortalOptions>;

const MAX_CORNERS = 256;
/** Square metres. */
const MIN_AREA = 1e-6;

/** The convex outline of points in a plane, anticlockwise about `normal`, by Andrew's monotone chain. */
function wrapOutline(points: readonly Vec3[], along: Vec3, normal: Readonly<Vec3>): Vec3[] {
  const across = cross(vec3(), normal, along);
  const sorted = [...points].sort((a, b) => dot(between(b, a), along) || dot(between(b, a), across));
  const turnsLeft = (a: Vec3, b: Vec3, c: Vec3): boolean =>
    dot(cross(vec3(), between(a, b), between(a, c)), normal) > MIN_AREA * TOLERANCE;
  const wrapHalf = (run: readonly Vec3[]): Vec3[] => {
    const chain: Vec3[] = [];
    for (const point of run) {
      while (chain.length > 1 && !turnsLeft(chain[chain.length - 2], chain[chain.length - 1], point)) chain.pop();
      chain.push(point);
    }
    return chain.slice(0, -1);
  };
  return [...wrapHalf(sorted), ...wrapHalf(sorted.reverse())];
}

function readOutline(label: string, given: PortalOptions["corners"]): Pick<Portal, "corners" | "sides"> & HalfSpace {
  const points = readPoints(`${label}: corners`, given, MAX_CORNERS);
  const [a, b, c] = points.length > 0 ? findWideTriangle(points) : [vec3(), vec3(), vec3()];
  if (lengthOf(cross(vec3(), between(a, b), between(a, c))) < 2 * MIN_AREA) {
    throw new RangeError(`${label} has no area. Give at least three corners that are not in one line.`);
  }
  const plane = planeThrough(a, b, c);
  const corners = wrapOutline(points, between(a, b), plane.normal);
  const sides = corners.map((corner, i) =>
    halfSpaceAt(corner, cross(vec3(), plane.normal, between(corner, corners[(i + 1) % corners.length]))),
  );
  for (const [i, point] of points.entries()) {
    if (Math.abs(heightOver(plane, point)) > MODELLING_SLACK) {
      throw new RangeError(`${label} is not flat. Put its corners in one plane, and use \`depth\` for thickness.`);
    }
    if (depthIn(sides, point) > MODELLING_SLACK) {
      throw new RangeError(`${label} is not convex at corner ${i}. Split it into several portals.`);
    }
  }
  return { corners, sides, ...plane };
}

/** The unbroken stretches of a cell along a line, in order. */
function findStretches({ hulls }: Cell, from: Vec3, to: Vec3): Span[] {
  const spans = hulls.flatMap(({ faces }) => {
    const span = { start: -Infinity, end: Infinity };
    return clipSpan(span, faces, from, to) ? span : [];
  });
  const stretches: Span[] = [];
  for (const span of spans.sort((a, b) => a.start - b.start)) {
    const last = stretches.at(-1);
    if (last && span.start <= last.end) last.end = Math.max(last.end, span.end);
    else stretches.push(span);
  }
  return stretches;
}

/**
 * From -1 for a cell wholly behind a portal to 1 for one wholly ahead. Only the volume straight through the opening
 * counts, since a room may wrap round its own door, overshoot it, or stop short of it.
 */
function measureSide(cell: Cell | null, middle: Vec3, plane: HalfSpace): number {
  if (!cell) return 0;
  const stretches = findStretches(cell, middle, addVec3(vec3(), middle, plane.normal));
  if (stretches.length > 0) {
    const { start, end } = findBest(stretches, (span) => -Math.max(span.start, -span.end));
    return clamp((start + end) / (end - start), -1, 1);
  }
  const middles = cell.hulls.map(({ bounds }) => middleOf([bounds.min, bounds.max]));
  const nearest = findBest(middles, (point) => -distance(point, middle));
  return clamp(heightOver(plane, nearest), -1, 1);
}

/** Checks and copies the options. `cells` are the two that it joins. */
export function createPortal(
  caller: string,
  name: string,
  options: PortalOptions,
  cells: readonly (Cell | null)[],
): Portal {
  const label = `${caller}: portal ${show(name)}`;
  const { depth, open, normal: facing, userData } = readOptions(label, options, PORTAL_OPTIONS);
  const outline = readOutline(label, options.corners);
  const { corners, sides } = outline;

  const [first, second] = cells.map((cell) => measureSide(cell, middleOf(corners), outline));
  const agreement = facing ? dot(facing, outline.normal) : second - first;
  if (Math.abs(agreement) < TOLERANCE) {
    throw new RangeError(
      `${label}: cannot tell which cell is on which side. End their volumes at the portal, or give a \`normal\` ` +
        "that points through it from the first into the second.",
    );
  }
  const { normal, constant } = agreement > 0 ? outline : reverse(outline);
  return buildPortal({
    ...createKeyed(options.key),
    name,
    between: options.between,
    corners,
    normal,
    constant,
    sides,
    depth,
    open,
    userData,
  });
}

export function buildPortal(
  fields: HalfSpace &
    Pick<Portal, "key" | "id" | "name" | "corners" | "sides" | "depth" | "open"> &
    Pick<PortalOptions, "between" | "userData">,
): Portal {
  const { key, id, name, corners, normal, constant, sides, depth, open, userData } = fields;
  const reach = padBox(boundsOf([]), boundsOf(corners), depth / 2 + MODELLING_SLACK);
  const joined = [fields.between[0], fields.between[1]] as const;
  const state = { open, startsOpen: open, crossedBy: 0, ordinal: 0 };
  return { key, id, name, between: joined, corners, normal, constant, sides, reach, depth, userData, ...state };
}

/** Whether a point is within a portal's outline and depth. */
export function isInDoorway(portal: Portal, point: Readonly<Vec3>): boolean {
  const isNear = Math.abs(heightOver(portal, point)) <= portal.depth / 2 + TOLERANCE;
  return isNear && depthIn(portal.sides, point) >= -2 * TOLERANCE;
}

/** The cell across a portal from `cell`. */
export function cellBeyond({ between: cells }: Portal, cell: string | null): string | null {
  return cells[0] === cell ? cells[1] : cells[0];
}
