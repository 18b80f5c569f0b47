// What a camera sees of a crowd, and how large. Matrices are in column order, and begin in the crowd's own space.

import { type Vec3, vec3 } from "../../base/vector.ts";
import { createTable, INSTANCE, IS_DRAWN, POSITION, reserveTexels, type Table } from "./table.ts";

/** Six planes that face inwards, each a unit normal and an offset. */
export type Frustum = Float64Array;

/** A character's range is how far from a 60° lens it would look as large as it does. */
export interface Viewpoint {
  readonly frustum: Frustum;
  readonly eye: Vec3;
  /** The way along which distance makes nothing smaller: an orthographic camera's axis, or else zero. */
  readonly axis: Vec3;
  /** The range for each metre from the eye, and at the eye itself. */
  zoom: number;
  base: number;
}

/** The characters that share a mesh, and those of them that the last cull kept. */
export interface DrawList {
  readonly slots: Set<number>;
  /** Metres from the soles within which the mesh stays. */
  readonly radius: number;
  /** The slot of each instance to draw. */
  readonly order: Table;
  count: number;
  /** What it was last culled by. */
  readonly frustum: Frustum;
  instancesVersion: number;
}

const PLANES = 6;
/** The tangent of half of 60°. */
const LENS = 0.577;
/** An orthographic camera draws all at one size, so those in the middle of its picture go first. */
const OFF_CENTRE = 0.5;

export function createFrustum(): Frustum {
  return new Float64Array(4 * PLANES);
}

/** `toClip` may have any range of depth, since this takes the widest. */
export function setFrustum(out: Frustum, toClip: ArrayLike<number>): void {
  for (let plane = 0; plane < PLANES; plane++) {
    const at = 4 * plane;
    const sign = plane & 1 ? -1 : 1;
    for (let i = 0; i < 4; i++) out[at + i] = toClip[4 * i + 3] + sign * toClip[4 * i + (plane >> 1)];
    const length = Math.sqrt(out[at] * out[at] + out[at + 1] * out[at + 1] + out[at + 2] * out[at + 2]) || 1;
    for (let i = 0; i < 4; i++) out[at + i] /= length;
  }
}

/** Whether a sphere round the soles of the instance whose numbers begin at `at` reaches into a frustum. */
export function isInFrustum(frustum: Frustum, data: Float32Array, at: number, sphere: { radius: number }): boolean {
  const x = data[at + POSITION];
  const y = data[at + POSITION + 1];
  const z = data[at + POSITION + 2];
  for (let i = 0; i < 4 * PLANES; i += 4) {
    if (frustum[i] * x + frustum[i + 1] * y + frustum[i + 2] * z + frustum[i + 3] < -sphere.radius) return false;
  }
  return true;
}

export function createViewpoint(): Viewpoint {
  return { frustum: createFrustum(), eye: vec3(), axis: vec3(), zoom: 0.5, base: 0.5 };
}

/** `camera` takes the camera's space to the crowd's, and `toClip` the crowd's to clip space. */
export function aimViewpoint(out: Viewpoint, camera: ArrayLike<number>, toClip: ArrayLike<number>): void {
  const { eye, axis } = out;
  setFrustum(out.frustum, toClip);
  eye.x = camera[12];
  eye.y = camera[13];
  eye.z = camera[14];
  const perMetreUp = Math.sqrt(toClip[1] * toClip[1] + toClip[5] * toClip[5] + toClip[9] * toClip[9]);
  const perMetreAway = Math.sqrt(toClip[3] * toClip[3] + toClip[7] * toClip[7] + toClip[11] * toClip[11]);
  const isOrthographic = perMetreAway === 0;
  const length = Math.sqrt(camera[8] * camera[8] + camera[9] * camera[9] + camera[10] * camera[10]);
  const along = isOrthographic ? 1 / length : 0;
  axis.x = camera[8] * along;
  axis.y = camera[9] * along;
  axis.z = camera[10] * along;
  out.zoom = isOrthographic ? OFF_CENTRE : perMetreAway / (perMetreUp * LENS);
  out.base = isOrthographic ? 1 / (perMetreUp * LENS) : 0;
}

export function createDrawList(radius: number): DrawList {
  return { slots: new Set(), radius, order: createTable(1), count: 0, frustum: createFrustum(), instancesVersion: -1 };
}

function isCurrent(list: DrawList, instances: Table, frustum: Frustum): boolean {
  for (let i = 0; i < frustum.length; i++) if (frustum[i] !== list.frustum[i]) return false;
  return list.instancesVersion === instances.version;
}

/** Lists the instances that a camera or a light may see. Asking again for the same costs nothing. */
export function cullList(list: DrawList, instances: Table, frustum: Frustum): void {
  if (isCurrent(list, instances, frustum)) return;
  list.frustum.set(frustum);
  list.instancesVersion = instances.version;
  reserveTexels(list.order, list.slots.size);
  const { data } = instances;
  const order = list.order.data;
  let count = 0;
  for (const slot of list.slots) {
    const at = slot * INSTANCE;
    if (data[at + IS_DRAWN] !== 0 && isInFrustum(frustum, data, at, list)) order[count++] = slot;
  }
  list.count = count;
  list.order.version++;
}
