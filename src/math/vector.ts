/** A point or direction. A three.js `Vector3` is one. */
export interface Vec3 {
  x: number;
  y: number;
  z: number;
}

/** An axis-aligned box. A three.js `Box3` is one. */
export interface Box {
  min: Vec3;
  max: Vec3;
}

export function vec3(x = 0, y = 0, z = 0): Vec3 {
  return { x, y, z };
}

export function copyVec3(out: Vec3, from: Readonly<Vec3>): Vec3 {
  out.x = from.x;
  out.y = from.y;
  out.z = from.z;
  return out;
}

export function zeroVec3(out: Vec3): void {
  out.x = 0;
  out.y = 0;
  out.z = 0;
}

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

export function dot(a: Readonly<Vec3>, b: Readonly<Vec3>): number {
  return a.x * b.x + a.y * b.y + a.z * b.z;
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

export function isZeroVec3(a: Readonly<Vec3>): boolean {
  return a.x === 0 && a.y === 0 && a.z === 0;
}

export function clamp(value: number, low: number, high: number): number {
  return value < low ? low : value > high ? high : value;
}
