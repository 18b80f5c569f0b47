// What can be built. It needs no DOM, so that the server and the page have the same pieces.
import { cos, createShape, type Mesh, type MeshOptions, type ShapeOptions, sin, type Vec3 } from "surefoot";
import { PALETTE } from "../level/palette.ts";

export interface PieceKind extends Pick<MeshOptions, "surface"> {
  readonly name: string;
  readonly color: number;
  /** Of the box that holds it. */
  readonly size: Vec3;
  readonly geometry: ShapeOptions;
}

/** Where a piece's middle is, and how many quarter turns it has about y. */
export interface Placing {
  readonly position: Vec3;
  readonly turns: number;
}

/** A piece's key is this and a number. */
export const KEY_PREFIX = "built piece ";

function makeBox(name: string, color: number, x: number, y: number, z: number): PieceKind {
  return { name, color, size: { x, y, z }, geometry: { box: { x, y, z } } };
}

const WEDGE = [-1, 1].flatMap((x) => [
  { x, y: -0.5, z: 1 },
  { x, y: -0.5, z: -1 },
  { x, y: 0.5, z: -1 },
]);

export const PIECES: readonly PieceKind[] = [
  makeBox("Block", PALETTE.jump, 1, 1, 1),
  makeBox("Floor", PALETTE.planks, 2, 0.25, 2),
  makeBox("Wall", PALETTE.roof, 4, 2.5, 0.5),
  { name: "Ramp", color: PALETTE.walk, size: { x: 2, y: 1, z: 2 }, geometry: { hull: WEDGE } },
  { ...makeBox("Pillar", PALETTE.obstacle, 1, 3, 1), geometry: { cylinder: { radius: 0.5, height: 3 } } },
  { ...makeBox("Spring", PALETTE.spring, 1, 0.25, 1), surface: { bounce: 13 } },
];

const SHAPES = new Map(PIECES.map((kind) => [kind, createShape(kind.geometry)]));

export function findKind(name: unknown): PieceKind | undefined {
  return PIECES.find((kind) => kind.name === name);
}

/** Undefined for a mesh that was not built by a player. */
export function findKindOf({ key, name }: Mesh): PieceKind | undefined {
  return key.startsWith(KEY_PREFIX) ? findKind(name) : undefined;
}

export function describePiece(kind: PieceKind, { position, turns }: Placing): MeshOptions {
  const half = (turns * Math.PI) / 4;
  const rotation = { x: 0, y: sin(half), z: 0, w: cos(half) };
  return { name: kind.name, shape: SHAPES.get(kind), surface: kind.surface, position, rotation };
}
