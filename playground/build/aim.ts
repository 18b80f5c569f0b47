// Turns what the pointer is on into a place for a piece.
import { type CastHit, castRayAll, type Mesh, type Vec3, type World } from "surefoot";
import type { PieceKind } from "./pieces.ts";

/** Metres. The sides of pieces snap to this in plan. */
const GRID = 0.5;
const MAX_DISTANCE = 200;

/** The first thing on a ray, other than the piece that is being carried. */
export function findTarget(world: World, origin: Vec3, direction: Vec3, carried: Mesh | null): CastHit | null {
  return (
    castRayAll(world, origin, direction, { maxDistance: MAX_DISTANCE }).find(({ mesh }) => mesh !== carried) ?? null
  );
}

/** A piece stands on a floor, hangs from a ceiling, and leans on a wall. */
export function findPosition({ size }: PieceKind, turns: number, { point, normal }: CastHit): Vec3 {
  const half = { x: (turns % 2 ? size.z : size.x) / 2, y: size.y / 2, z: (turns % 2 ? size.x : size.z) / 2 };
  const snap = (axis: keyof Vec3, step: number): number =>
    Math.round((point[axis] - half[axis]) / step) * step + half[axis];
  const position = { x: snap("x", GRID), y: snap("y", GRID / 2), z: snap("z", GRID) };
  const [facing] = (["y", "x", "z"] as const).toSorted((a, b) => Math.abs(normal[b]) - Math.abs(normal[a]));
  position[facing] = point[facing] + Math.sign(normal[facing]) * half[facing];
  return position;
}
