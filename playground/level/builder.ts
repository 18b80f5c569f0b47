// The built-in level is plain data, with no three.js, DOM or engine trigonometry, so that Node gets the same bits.
import type { Box, LevelContents, MeshPart, Vec3 } from "surefoot";

export interface Spawn {
  readonly name: string;
  readonly position: Vec3;
  readonly yaw: number;
}

/** A label that floats over a test piece. */
export interface Sign {
  readonly text: string;
  readonly position: Vec3;
  /** Whether it names a whole area. */
  readonly isTitle: boolean;
}

export interface PaintedPart extends MeshPart {
  /** 0xRRGGBB. */
  readonly color?: number;
}

/** What `loadLevel` gives, and optionally what dresses it. */
export interface PlaygroundLevel extends LevelContents {
  readonly name: string;
  readonly positions: ArrayLike<number>;
  readonly indices: ArrayLike<number>;
  readonly parts: readonly PaintedPart[];
  /** Never empty. The first is the start. */
  readonly spawns: readonly Spawn[];
  /** The nodes of its model that are not to be drawn. */
  readonly hidden?: readonly string[];
  readonly signs?: readonly Sign[];
  readonly lamps?: readonly Vec3[];
  /** Whether its ground is streamed, by `landscape/`. */
  readonly isLandscape?: boolean;
  /** Whether it is run against the clock, by `course/`. */
  readonly isCourse?: boolean;
  /** The part that NPCs use, if not all of it. */
  readonly npcBounds?: Box;
}

/** A mesh being made. */
export interface Piece {
  readonly positions: number[];
  readonly indices: number[];
  readonly parts: PaintedPart[];
}

type Lists = Required<Omit<LevelContents, keyof Piece | "instancing" | "streamed">>;
type GrowingLists = { readonly [Name in keyof Lists]: Lists[Name][number][] };

/** A level being made. As a piece, it is the main mesh. */
export interface Builder extends Piece, GrowingLists {
  readonly spawns: Spawn[];
  readonly signs: Sign[];
  readonly lamps: Vec3[];
}

export type Point = readonly [x: number, y: number, z: number];
export type Span = readonly [from: number, to: number];

/** Yaws. North is -z, so that east is +x. */
export const FACING = { south: 0, east: Math.PI / 2, north: Math.PI, west: -Math.PI / 2 };

export function createBuilder(): Builder {
  const contents = {
    meshes: [],
    platforms: [],
    triggers: [],
    water: [],
    ladders: [],
    gravityFields: [],
    winds: [],
    zipLines: [],
    seats: [],
    cells: [],
    portals: [],
  };
  return { ...createPiece(), ...contents, spawns: [], signs: [], lamps: [] };
}

export function createPiece(): Piece {
  return { positions: [], indices: [], parts: [] };
}

/** Names and colours all the shapes that follow, up to the next part. */
export function beginPart(builder: Piece, name: string, color: number, surface?: MeshPart["surface"]): void {
  builder.parts.push({ name, color, firstTriangle: builder.indices.length / 3, ...(surface && { surface }) });
}

/** Adds a place that the panel offers to go to. */
export function addSpawn(builder: Builder, name: string, [x, y, z]: Point, yaw = FACING.north): void {
  builder.spawns.push({ name, position: { x, y, z }, yaw });
}

export function addSign(builder: Builder, text: string, [x, y, z]: Point): void {
  builder.signs.push({ text, position: { x, y, z }, isTitle: false });
}

export function addTitle(builder: Builder, text: string, [x, y, z]: Point): void {
  builder.signs.push({ text, position: { x, y, z }, isTitle: true });
}

export function box(x: Span, y: Span, z: Span): Box {
  return {
    min: { x: Math.min(...x), y: Math.min(...y), z: Math.min(...z) },
    max: { x: Math.max(...x), y: Math.max(...y), z: Math.max(...z) },
  };
}
