import type { UpFrame } from "../../base/up.ts";
import { copyVec3, type Vec3, vec3 } from "../../base/vector.ts";
import type { Capsule, Contact } from "../closest.ts";
import { ALL_LAYERS, type Mesh } from "../mesh.ts";

/** An upright capsule that moves in a straight line. With no span it is a sphere, and with no radius either, a ray. */
export interface Cast extends Capsule {
  /** Of length 1. */
  readonly direction: Vec3;
  maxDistance: number;
  /** Set by `setCastUp`. Its centre, its direction and what it finds are in this frame. Null is the world's. */
  frame: UpFrame | null;
  /** Keep it a signed 32-bit number: V8 allocates for a larger one that crosses a call. */
  layers: number;
  /** Narrows the cast to one mesh, or to those that never move. */
  only: Mesh | "still" | null;
  /** Makes it a box, which its sphere then only bounds. */
  box: BoxRules | null;
  /** Is told of each triangle in its way, none of which then stops it. The impact is overwritten after the call. */
  onHit: ((impact: Impact) => void) | null;
}

/** A capsule whose axis runs along `up`, which is of length 1. */
export interface LeaningCapsule extends Capsule {
  readonly up: Vec3;
}

/** A box's own forms of `sweepToTriangle`, `touchTriangle` and `castAtCapsule`. Games that cast no box bundle none. */
export interface BoxRules {
  sweep(out: Impact, cast: Cast, triangle: Corners): boolean;
  touch(out: Contact, triangle: Corners): boolean;
  meetCapsule(out: Impact, cast: Cast, target: LeaningCapsule): boolean;
}

/** Where a cast first touches something. */
export interface Impact {
  distance: number;
  readonly point: Vec3;
  /** Of length 1, pointing from what was hit to what was cast. */
  readonly normal: Vec3;
  /** A mesh's id, or NO_MESH. */
  mesh: number;
  triangle: number;
}

/** A triangle, measured from the point where a cast starts. */
export interface Corners {
  readonly a: Vec3;
  readonly b: Vec3;
  readonly c: Vec3;
  /** Of length 1 and never pointing down, or zero for a triangle with no area. */
  readonly normal: Vec3;
}

export const NO_MESH = 0;
export const NO_TRIANGLE = -1;
/** A cast that starts within this many metres of a surface starts on it. */
export const ON_SURFACE = 1e-7;
/** A cast that closes on a surface by less than this per metre only slides along it. */
export const GRAZE = 1e-6;
/** Under this squared sine of a corner's angle, a triangle's normal is mostly rounding. */
const MIN_SINE_SQUARED = 1e-20;

export function createCast(): Cast {
  return {
    centre: vec3(),
    span: 0,
    radius: 0,
    direction: vec3(),
    maxDistance: Infinity,
    frame: null,
    layers: ALL_LAYERS | 0,
    only: null,
    box: null,
    onHit: null,
  };
}

export function createImpact(): Impact {
  return { distance: 0, point: vec3(), normal: vec3(), mesh: NO_MESH, triangle: NO_TRIANGLE };
}

export function copyImpact(out: Impact, { distance, point, normal, mesh, triangle }: Impact): void {
  out.distance = distance;
  out.mesh = mesh;
  out.triangle = triangle;
  copyVec3(out.point, point);
  copyVec3(out.normal, normal);
}

/** Points a cast along a vector of any length but zero. */
export function aimCast({ direction }: Cast, { x, y, z }: Readonly<Vec3>): void {
  // Scaling first keeps the squares from overflowing or vanishing.
  const scale = Math.max(Math.abs(x), Math.abs(y), Math.abs(z));
  const sx = x / scale;
  const sy = y / scale;
  const sz = z / scale;
  const length = Math.sqrt(sx * sx + sy * sy + sz * sz);
  direction.x = sx / length;
  direction.y = sy / length;
  direction.z = sz / length;
}

/** Works out a triangle's normal from its corners. */
export function findNormal({ a, b, c, normal }: Corners): void {
  const ux = b.x - a.x;
  const uy = b.y - a.y;
  const uz = b.z - a.z;
  const vx = c.x - a.x;
  const vy = c.y - a.y;
  const vz = c.z - a.z;
  const x = uy * vz - uz * vy;
  const y = uz * vx - ux * vz;
  const z = ux * vy - uy * vx;
  const square = x * x + y * y + z * z;
  const hasArea = square > MIN_SINE_SQUARED * (ux * ux + uy * uy + uz * uz) * (vx * vx + vy * vy + vz * vz);
  const scale = hasArea ? (y < 0 ? -1 : 1) / Math.sqrt(square) : 0;
  normal.x = x * scale;
  normal.y = y * scale;
  normal.z = z * scale;
}

/** One-way triangles stop only what comes down through their upper side and lands on top. */
export function landsOnTop({ direction }: Cast, face: Vec3, contact: Vec3): boolean {
  return (
    face.y > GRAZE &&
    contact.y > GRAZE &&
    face.x * direction.x + face.y * direction.y + face.z * direction.z < 0 &&
    face.x * contact.x + face.y * contact.y + face.z * contact.z > 0
  );
}
