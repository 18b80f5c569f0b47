// The navigation mesh as searches see it: convex polygons, joined by portals. "Left" is where `side` is positive.

import { type Box, isSameVec3, lerpVec3, type Vec3 } from "../../base/vector.ts";
import type { Frontier } from "./paths/frontier.ts";
import { type Floor, LAST_RESORT, type Terrain } from "./terrain.ts";
import type { Timing } from "./timed/passage.ts";

/**
 * How a link is crossed. `walk` is for what the mesh is too coarse for, such as a tight gap or a beam. Features and
 * platforms add kinds of their own.
 */
export type LinkKind = "walk" | "drop" | "jump" | "mantle" | "ladder" | (string & {});

/** A one-way move between two places on the mesh, which a simulated character has made. */
export interface NavigationLink {
  /** How it is crossed. */
  readonly kind: LinkKind;
  /** Where the feet are as it begins. */
  readonly start: Vec3;
  /** Where they are as it ends. */
  readonly end: Vec3;
  /** Metres per second that it is taken at. */
  readonly speed: number;
  /** Seconds that it took, from rest. */
  readonly seconds: number;
  /** @internal Metres from the start at which a jump begins. */
  readonly runUp: number;
  /** @internal For a ladder: the middle of its rungs at the end where it is mounted. */
  readonly rungs: Vec3 | null;
  /** @internal For a ladder: the way that a climber faces. */
  readonly facing: Vec3 | null;
  /** The names of the features whose moves it takes. Left out if there are none. */
  readonly needs?: readonly string[];
  /** @internal For a run along a wall: the level direction that leads into it. */
  readonly heading?: Vec3;
  /** @internal It begins or ends afloat. */
  readonly isWet?: boolean;
  /** @internal It begins or ends in a crawl space. */
  readonly isLow?: boolean;
  /** @internal For a ride or a door: the platform that it waits for. */
  readonly timed?: Timing;
}

/** A polygon as it is baked and saved. Coordinates are whole millimetres from the world's origin. */
export interface TilePolygon extends Floor {
  /** x, y and z of each corner. The inside is to the left of each edge. */
  readonly corners: number[];
  /** For the edge that starts at each corner: the polygon of this tile beyond it, or NONE. */
  readonly neighbours: number[];
  /** Nine numbers a triangle, which follow the ground. Empty where the corners do that well enough. */
  readonly relief: number[];
}

/** One square column of the level, with the links that start in it. */
export interface Tile {
  readonly x: number;
  readonly z: number;
  readonly polygons: TilePolygon[];
  links: NavigationLink[];
  /** Two numbers for each link that was tried: a hash of its ends, and its place in `links` or NONE. */
  trials?: number[];
}

export interface Polygon {
  /** Its place in `polygons`, which depends on the rebuilds that the mesh has had. No result may depend on it. */
  id: number;
  readonly corners: Vec3[];
  /** Three points a triangle. */
  readonly relief: Vec3[];
  readonly centre: Vec3;
  readonly bounds: Box;
  readonly terrain: Terrain;
  /** The velocity of a conveyor, or null. */
  readonly belt: Vec3 | null;
  /** What a metre of it costs a path, in metres of plain ground. */
  readonly cost: number;
  /** The ways out: on foot, and then by links. */
  portals: Portal[];
  /** Two points for each stretch of its outline that leads nowhere. */
  walls: Vec3[];
  /** x and z of each corner again. Crowds test these all the time, and vectors lie scattered in memory. */
  readonly plan: number[];
  /** x and z of both ends of each of its own and its neighbours' walls, or null until they are needed. */
  nearWalls: number[] | null;
  /** The same, and the edges beyond which paths go only as a last resort. */
  nearBrinks: number[] | null;
}

/** A way from one polygon to another: a stretch of shared edge, or a link. */
export interface Portal {
  /** Its place in `portals`, likewise. */
  id: number;
  readonly from: Polygon;
  readonly to: Polygon;
  /** The edge of `from` that it lies on, or NONE for a link. */
  readonly edge: number;
  /** Its ends as seen on the way out, drawn in from any wall. For a link, both are its start. */
  readonly left: Vec3;
  readonly right: Vec3;
  readonly link: NavigationLink | null;
}

export interface NavMesh {
  /** Metres. */
  readonly tileSize: number;
  readonly polygons: Polygon[];
  readonly portals: Portal[];
  /** By `tileKey`, in the order of the tiles. */
  readonly byTile: Map<number, Polygon[]>;
  /** Working memory, of `locate` and of `flood`. It hangs here so that it goes when the mesh does. */
  readonly near: Polygon[];
  readonly frontier: Frontier;
}

export const NONE = -1;
export const MILLIMETRES = 1000;

/** Tiles are numbered within this many of the origin, so that a key is an exact number. */
export const MAX_TILE_INDEX = 2 ** 25;

export function tileKey(x: number, z: number): number {
  return x * 2 * MAX_TILE_INDEX + z;
}

/** The way on foot from one polygon into another, or null if they are not neighbours. */
export function findPortal({ portals }: Polygon, to: Polygon): Portal | null {
  for (let i = 0; i < portals.length; i++) if (portals[i].to === to && !portals[i].link) return portals[i];
  return null;
}

export function isSameFloor(a: Polygon, b: Polygon): boolean {
  return a.belt && b.belt ? isSameVec3(a.belt, b.belt) : a.terrain === b.terrain && a.cost === b.cost;
}

/** Whether a portal leads on foot to where paths go only as a last resort, so that they treat it as a wall. */
export function isBrink({ from, to, link }: Portal): boolean {
  return !link && from.cost < LAST_RESORT && to.cost >= LAST_RESORT;
}

/** Twice the area of the triangle in plan: positive when `point` is to the left of the line from `a` to `b`. */
export function side(a: Readonly<Vec3>, b: Readonly<Vec3>, point: Readonly<Vec3>): number {
  return (b.x - a.x) * (point.z - a.z) - (b.z - a.z) * (point.x - a.x);
}

/** The point of a segment that is nearest to `point` in plan. */
export function nearestOnSegment(out: Vec3, a: Readonly<Vec3>, b: Readonly<Vec3>, point: Readonly<Vec3>): Vec3 {
  const x = b.x - a.x;
  const z = b.z - a.z;
  const along = (point.x - a.x) * x + (point.z - a.z) * z;
  return lerpVec3(out, a, b, along <= 0 ? 0 : Math.min(1, along / (x * x + z * z)));
}
