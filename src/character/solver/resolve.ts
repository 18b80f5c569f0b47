import type { Plane, Planes } from "../../base/planes.ts";
import { copyVec3, type Vec3, vec3, writeVec3 } from "../../base/vector.ts";

/** A plane that stops a body, and where it came from. */
export interface Wall extends Plane {
  readonly point: Vec3;
  /** The id of a mesh, or 0. */
  mesh: number;
  triangle: number;
  /** The id of a character, or 0. */
  character: number;
  /** That character can be stood on. */
  isStandable: boolean;
}

export type Walls = Planes<Wall>;

export function createWall(): Wall {
  return { normal: vec3(), offset: 0, point: vec3(), mesh: 0, triangle: 0, character: 0, isStandable: false };
}

export function createWalls(capacity: number): Walls {
  return { items: Array.from({ length: capacity }, createWall), count: 0 };
}

export function copyWall(out: Wall, wall: Wall): Wall {
  copyVec3(out.normal, wall.normal);
  copyVec3(out.point, wall.point);
  out.offset = wall.offset;
  out.mesh = wall.mesh;
  out.triangle = wall.triangle;
  out.character = wall.character;
  out.isStandable = wall.isStandable;
  return out;
}

/** The plane that a body rests or slides on. */
export interface Ground {
  hasPlane: boolean;
  readonly normal: Vec3;
  /** Metres from the lower sphere's centre down to the contact point. */
  contactDrop: number;
  onEdge: boolean;
  mesh: number;
  triangle: number;
  /** The id of the character whose head it is, or 0. */
  character: number;
}

export function createGround(): Ground {
  return { hasPlane: false, normal: vec3(0, 1, 0), contactDrop: 0, onEdge: false, mesh: 0, triangle: 0, character: 0 };
}

export function copyGround(out: Ground, ground: Ground): void {
  out.hasPlane = ground.hasPlane;
  copyVec3(out.normal, ground.normal);
  out.contactDrop = ground.contactDrop;
  out.onEdge = ground.onEdge;
  out.mesh = ground.mesh;
  out.triangle = ground.triangle;
  out.character = ground.character;
}

/** The result of one sweep or placement, which `commit` writes to a character. */
export interface Resolve {
  /** The soles of the feet. */
  readonly position: Vec3;
  /** Where the soles were heading, had nothing been in the way. */
  readonly wanted: Vec3;
  /** Metres that the sweep took it, which leaves out being carried. */
  readonly moved: Vec3;
  readonly ground: Ground;
  /** What stopped the last part of the move. */
  readonly walls: Walls;
  /** It was put here, and did not travel. */
  isPlacement: boolean;
  /** The cell that a spawn or teleport prefers, or that the host says a remote body is in. */
  cell: string | null | undefined;
  /** The solver found no way onward, and left it at its last sound place. */
  isStuck: boolean;
  /** A feature held it up against gravity, so the move is no fall. */
  isHeldUp: boolean;
  /** It stood on something during the move, even if it then left it. */
  hasStood: boolean;
  /** x, y and z of the lower sphere's centre at the start and after each accepted part. Kept only for hooks. */
  readonly path: number[];
  /** How many numbers of `path` are in use. */
  pathEnd: number;
  keepsPath: boolean;
}

export const MAX_WALLS = 10;

export function createResolve(): Resolve {
  return {
    position: vec3(),
    wanted: vec3(),
    moved: vec3(),
    ground: createGround(),
    walls: createWalls(MAX_WALLS),
    isPlacement: false,
    cell: undefined,
    isStuck: false,
    isHeldUp: false,
    hasStood: false,
    path: [],
    pathEnd: 0,
    keepsPath: false,
  };
}

export function extendPath(resolve: Resolve, centre: Vec3): void {
  if (!resolve.keepsPath) return;
  writeVec3(resolve.path, resolve.pathEnd, centre);
  resolve.pathEnd += 3;
}
