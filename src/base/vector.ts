/** A point or direction. A three.js `Vector3` is one. */
export interface Vec3 {
  /** To the left of a character at yaw 0. */
  x: number;
  /** Up. */
  y: number;
  /** Ahead of a character at yaw 0. */
  z: number;
}

/** An axis-aligned box. A three.js `Box3` is one. */
export interface Box {
  /** The least corner, in metres. */
  min: Vec3;
  /** The greatest corner, in metres. */
  max: Vec3;
}

export const AXES = ["x", "y", "z"] as const;

// Engines give every `{ x, y, z }` literal one hidden class. If any code in the page puts something other than a
// number in one, every write to any of them allocates. Plain objects from a constructor of our own are safe from that.
function PlainVec3(this: Vec3, x: number, y: number, z: number): void {
  this.x = x;
  this.y = y;
  this.z = z;
}
PlainVec3.prototype = Object.prototype;

/** A new vector, of a kind that the engine keeps fast. */
export function vec3(x = 0, y = 0, z = 0): Vec3 {
  return new (PlainVec3 as unknown as new (x: number, y: number, z: number) => Vec3)(x, y, z);
}

/** Writes `from` into `out`, and returns that. */
export function copyVec3(out: Vec3, from: Readonly<Vec3>): Vec3 {
  out.x = from.x;
  out.y = from.y;
  out.z = from.z;
  return out;
}

/** Writes the three numbers from `at` into `out`, and returns that. */
export function readVec3(out: Vec3, numbers: ArrayLike<number>, at: number): Vec3 {
  out.x = numbers[at];
  out.y = numbers[at + 1];
  out.z = numbers[at + 2];
  return out;
}

export function writeVec3(numbers: number[] | Float64Array, at: number, { x, y, z }: Readonly<Vec3>): void {
  numbers[at] = x;
  numbers[at + 1] = y;
  numbers[at + 2] = z;
}

/** Makes a vector zero. */
export function zeroVec3(out: Vec3): void {
  out.x = 0;
  out.y = 0;
  out.z = 0;
}

/** `out` becomes `a` less `b`. */
export function subtractVec3(out: Vec3, a: Readonly<Vec3>, b: Readonly<Vec3>): Vec3 {
  out.x = a.x - b.x;
  out.y = a.y - b.y;
  out.z = a.z - b.z;
  return out;
}

export function addVec3(out: Vec3, a: Readonly<Vec3>, b: Readonly<Vec3>): Vec3 {
  out.x = a.x + b.x;
  out.y = a.y + b.y;
  out.z = a.z + b.z;
  return out;
}

/** The dot product. */
export function dot(a: Readonly<Vec3>, b: Readonly<Vec3>): number {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

/** `out` becomes the cross product. It must be neither `a` nor `b`. */
export function cross(out: Vec3, a: Readonly<Vec3>, b: Readonly<Vec3>): Vec3 {
  out.x = a.y * b.z - a.z * b.y;
  out.y = a.z * b.x - a.x * b.z;
  out.z = a.x * b.y - a.y * b.x;
  return out;
}

/** Metres between two points in plan. */
export function flatDistance(a: Readonly<Vec3>, b: Readonly<Vec3>): number {
  return Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.z - b.z) * (a.z - b.z));
}

/** `out` becomes the point `share` of the way from `a` to `b`. */
export function lerpVec3(out: Vec3, a: Readonly<Vec3>, b: Readonly<Vec3>, share: number): Vec3 {
  out.x = a.x + (b.x - a.x) * share;
  out.y = a.y + (b.y - a.y) * share;
  out.z = a.z + (b.z - a.z) * share;
  return out;
}

export function distance(a: Readonly<Vec3>, b: Readonly<Vec3>): number {
  const x = a.x - b.x;
  const y = a.y - b.y;
  const z = a.z - b.z;
  return Math.sqrt(x * x + y * y + z * z);
}

export function isSameVec3(a: Readonly<Vec3>, b: Readonly<Vec3>): boolean {
  return a.x === b.x && a.y === b.y && a.z === b.z;
}

/** Whether all three numbers are 0. */
export function isZeroVec3(a: Readonly<Vec3>): boolean {
  return a.x === 0 && a.y === 0 && a.z === 0;
}

/** The number from `low` to `high` that is nearest to `value`. */
export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(value, high));
}

// Where each of a box's six numbers lies, when it is packed at the start of a record in an array.
export const MIN_X = 0;
export const MIN_Y = 1;
export const MIN_Z = 2;
export const MAX_X = 3;
export const MAX_Y = 4;
export const MAX_Z = 5;

/** A box that holds nothing, ready to be grown. */
export function emptyBox(): Box {
  return { min: vec3(Infinity, Infinity, Infinity), max: vec3(-Infinity, -Infinity, -Infinity) };
}

/** Makes a box empty again. */
export function clearBox(box: Box): Box {
  box.min.x = box.min.y = box.min.z = Infinity;
  box.max.x = box.max.y = box.max.z = -Infinity;
  return box;
}

export function growBox({ min, max }: Box, point: Readonly<Vec3>): void {
  min.x = Math.min(min.x, point.x);
  min.y = Math.min(min.y, point.y);
  min.z = Math.min(min.z, point.z);
  max.x = Math.max(max.x, point.x);
  max.y = Math.max(max.y, point.y);
  max.z = Math.max(max.z, point.z);
}

export function padBox(out: Box, { min, max }: Box, margin: number): Box {
  out.min.x = min.x - margin;
  out.min.y = min.y - margin;
  out.min.z = min.z - margin;
  out.max.x = max.x + margin;
  out.max.y = max.y + margin;
  out.max.z = max.z + margin;
  return out;
}

/** Stretches a box along each axis, which may mirror it. `sense` -1 applies the inverse. `out` may be `box`. */
export function scaleBox(out: Box, { min, max }: Box, { x, y, z }: Readonly<Vec3>, sense: 1 | -1 = 1): Box {
  const { x: minX, y: minY, z: minZ } = min;
  const { x: maxX, y: maxY, z: maxZ } = max;
  const sx = sense > 0 ? x : 1 / x;
  const sy = sense > 0 ? y : 1 / y;
  const sz = sense > 0 ? z : 1 / z;
  out.min.x = Math.min(minX * sx, maxX * sx);
  out.min.y = Math.min(minY * sy, maxY * sy);
  out.min.z = Math.min(minZ * sz, maxZ * sz);
  out.max.x = Math.max(minX * sx, maxX * sx);
  out.max.y = Math.max(minY * sy, maxY * sy);
  out.max.z = Math.max(minZ * sz, maxZ * sz);
  return out;
}

export function boxesTouch({ min, max }: Box, { min: low, max: high }: Box): boolean {
  return min.x <= high.x && max.x >= low.x && min.z <= high.z && max.z >= low.z && min.y <= high.y && max.y >= low.y;
}

export function boxHolds({ min, max }: Box, { min: low, max: high }: Box): boolean {
  return min.x <= low.x && max.x >= high.x && min.z <= low.z && max.z >= high.z && min.y <= low.y && max.y >= high.y;
}

/** `out` becomes `a` plus `b` times `scale`. */
export function addScaled(out: Vec3, a: Readonly<Vec3>, b: Readonly<Vec3>, scale: number): Vec3 {
  out.x = a.x + b.x * scale;
  out.y = a.y + b.y * scale;
  out.z = a.z + b.z * scale;
  return out;
}

/** `out` becomes `vector` times `scale`. */
export function scaleVec3(out: Vec3, vector: Readonly<Vec3>, scale: number): Vec3 {
  out.x = vector.x * scale;
  out.y = vector.y * scale;
  out.z = vector.z * scale;
  return out;
}

/** `out` becomes `vector` laid flat on the plane whose normal is `up`. */
export function flatten(out: Vec3, vector: Readonly<Vec3>, up: Readonly<Vec3>): Vec3 {
  return addScaled(out, vector, up, -dot(vector, up));
}

/** The length of a vector. */
export function lengthOf(vector: Readonly<Vec3>): number {
  return Math.sqrt(dot(vector, vector));
}

/** `out` becomes `vector` with the length 1, or zero if it has no length. */
export function normalizeVec3(out: Vec3, vector: Readonly<Vec3>): Vec3 {
  return scaleVec3(out, vector, 1 / (lengthOf(vector) || 1));
}
