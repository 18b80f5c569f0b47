// Recognises a tile that is one bare plane, which needs no voxels. `points` has nine numbers a triangle.
import { cross, lerpVec3, readVec3, subtractVec3, type Vec3, vec3 } from "../../../../base/vector.ts";
import { side } from "../../mesh.ts";

/** Metres that a point may be off a plane and still on it. */
const FLATNESS = 1e-3;
/** The share of a square that rounding may leave uncovered. */
const SLIVER = 1e-6;

const a = vec3();
const b = vec3();
const c = vec3();
const first = vec3();
const second = vec3();
const normal = vec3();

function findNormal(points: number[], triangle: number): void {
  readVec3(a, points, 9 * triangle);
  readVec3(b, points, 9 * triangle + 3);
  readVec3(c, points, 9 * triangle + 6);
  cross(normal, subtractVec3(first, b, a), subtractVec3(second, c, a));
}

/** The y of a triangle's upper normal, whichever way it is wound. */
export function findUpness(points: number[], triangle: number): number {
  findNormal(points, triangle);
  return Math.abs(normal.y) / Math.sqrt(normal.x * normal.x + normal.y * normal.y + normal.z * normal.z) || 0;
}

function clip(ring: Vec3[], depthOf: (point: Vec3) => number): Vec3[] {
  return ring.flatMap((from, i) => {
    const to = ring[(i + 1) % ring.length];
    const here = depthOf(from);
    const there = depthOf(to);
    const kept = here >= 0 ? [from] : [];
    return here >= 0 === there >= 0 ? kept : [...kept, lerpVec3(vec3(), from, to, here / (here - there))];
  });
}

/** The part of a triangle that lies over the square from 0 to `width`. */
export function clipToSquare(points: number[], triangle: number, width: number): Vec3[] {
  const ring = [0, 3, 6].map((at) => readVec3(vec3(), points, 9 * triangle + at));
  const sides: ((point: Vec3) => number)[] = [(p) => p.x, (p) => p.z, (p) => width - p.x, (p) => width - p.z];
  return sides.reduce(clip, ring);
}

function measureRing(ring: Vec3[]): number {
  return Math.abs(ring.reduce((sum, point, i) => (i > 1 ? sum + side(ring[0], ring[i - 1], point) : sum), 0)) / 2;
}

/** The height at each x and z, if the triangles lie in one plane. */
export function findPlane(points: number[]): ((x: number, z: number) => number) | null {
  findNormal(points, 0);
  const { x: x0, y: y0, z: z0 } = a;
  const riseX = -normal.x / normal.y;
  const riseZ = -normal.z / normal.y;
  const heightAt = (x: number, z: number): number => y0 + (x - x0) * riseX + (z - z0) * riseZ;
  for (let at = 0; at < points.length; at += 3) {
    if (Math.abs(heightAt(points[at], points[at + 2]) - points[at + 1]) > FLATNESS) return null;
  }
  return heightAt;
}

/** Whether the triangles cover the square from 0 to `width` just once. */
export function coversSquare(points: number[], width: number): boolean {
  // Repeated triangles count once, or a floor drawn from both sides would seem to cover twice what it does.
  const pieces = new Map<string, number>();
  for (let triangle = 0; 9 * triangle < points.length; triangle++) {
    const corners = [0, 3, 6].map((at) => `${points[9 * triangle + at]},${points[9 * triangle + at + 2]}`);
    pieces.set(corners.sort().join(), measureRing(clipToSquare(points, triangle, width)));
  }
  const covered = [...pieces.values()].reduce((sum, area) => sum + area, 0);
  return Math.abs(covered / (width * width) - 1) < SLIVER;
}
