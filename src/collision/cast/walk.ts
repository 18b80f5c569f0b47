import { rotateVec3, toLocal } from "../../base/pose.ts";
import { type Box, copyVec3, type Vec3, vec3 } from "../../base/vector.ts";
import { type Boxed, type BoxIndex, LEFT, MAX_INDEX_DEPTH, RIGHT } from "../box-index.ts";
import { findPose, type Mesh } from "../mesh.ts";
import { NODE, SKIP, type Tree } from "../tree.ts";
import type { Cast, Impact } from "./path.ts";

/** A visit to the leaves of a tree that a cast passes through, roughly nearest first. */
export interface Walk {
  /** The middle of the cast's box at its start, and that box's half size, in the tree's frame. */
  readonly start: Vec3;
  readonly half: Vec3;
  /** How far it goes along each axis for each metre that it travels, and one over that. */
  readonly heading: Vec3;
  readonly pace: Vec3;
  /** Nodes still to visit, and the distance at which the cast enters each. */
  readonly nodes: Int32Array;
  readonly entries: Float64Array;
  count: number;
  /** The distances at which it enters and leaves the box that `crossesBox` last passed. */
  entry: number;
  exit: number;
}

export const NO_LEAF = -1;
/** Over the depth of any index, and of any shape's tree, which has 48 levels split by space and then halves. */
const MAX_DEPTH = MAX_INDEX_DEPTH + 2;
/** Metres added to boxes, so that rounding never hides a triangle that lies in a box's side. */
const PADDING = 1e-6;
/** Stands in for infinity, which would give NaN when multiplied by zero. */
const NEVER = 1e30;

export function createWalk(): Walk {
  return {
    start: vec3(),
    half: vec3(),
    heading: vec3(),
    pace: vec3(),
    nodes: new Int32Array(MAX_DEPTH),
    entries: new Float64Array(MAX_DEPTH),
    count: 0,
    entry: 0,
    exit: 0,
  };
}

function divide(vector: Vec3, by: Readonly<Vec3>): void {
  vector.x /= by.x;
  vector.y /= by.y;
  vector.z /= by.z;
}

/** `mesh` is the one whose tree it is, if any. */
export function aimWalk({ start, half, heading, pace }: Walk, cast: Cast, mesh: Mesh | null): void {
  const pose = mesh && findPose(mesh);
  copyVec3(start, cast.centre);
  copyVec3(heading, cast.direction);
  half.x = 0;
  half.y = cast.span / 2;
  half.z = 0;
  start.y += half.y;
  if (cast.frame !== null) {
    rotateVec3(start, start, cast.frame.rotation);
    rotateVec3(heading, heading, cast.frame.rotation);
    rotateVec3(half, half, cast.frame.rotation);
  }
  if (pose) {
    toLocal(start, start, pose);
    rotateVec3(heading, heading, pose.rotation, -1);
    rotateVec3(half, half, pose.rotation, -1);
  }
  half.x = Math.abs(half.x) + cast.radius + PADDING;
  half.y = Math.abs(half.y) + cast.radius + PADDING;
  half.z = Math.abs(half.z) + cast.radius + PADDING;
  if (pose) {
    divide(start, mesh.scale);
    divide(heading, mesh.scale);
    divide(half, mesh.scale);
    half.x = Math.abs(half.x);
    half.y = Math.abs(half.y);
    half.z = Math.abs(half.z);
  }
  pace.x = Math.max(-NEVER, Math.min(1 / heading.x, NEVER));
  pace.y = Math.max(-NEVER, Math.min(1 / heading.y, NEVER));
  pace.z = Math.max(-NEVER, Math.min(1 / heading.z, NEVER));
}

/** Whether the cast enters the box at offset `node` of `bounds` no later than `best`. */
export function crossesBox(walk: Walk, bounds: Float32Array, node: number, best: Impact): boolean {
  const { start, half, pace } = walk;
  const x0 = (bounds[node] - half.x - start.x) * pace.x;
  const y0 = (bounds[node + 1] - half.y - start.y) * pace.y;
  const z0 = (bounds[node + 2] - half.z - start.z) * pace.z;
  const x1 = (bounds[node + 3] + half.x - start.x) * pace.x;
  const y1 = (bounds[node + 4] + half.y - start.y) * pace.y;
  const z1 = (bounds[node + 5] + half.z - start.z) * pace.z;
  let entry = 0;
  let exit = best.distance;
  const nearX = pace.x < 0 ? x1 : x0;
  const nearY = pace.y < 0 ? y1 : y0;
  const nearZ = pace.z < 0 ? z1 : z0;
  const farX = pace.x < 0 ? x0 : x1;
  const farY = pace.y < 0 ? y0 : y1;
  const farZ = pace.z < 0 ? z0 : z1;
  if (nearX > entry) entry = nearX;
  if (nearY > entry) entry = nearY;
  if (nearZ > entry) entry = nearZ;
  if (farX < exit) exit = farX;
  if (farY < exit) exit = farY;
  if (farZ < exit) exit = farZ;
  if (entry > exit) return false;
  walk.entry = entry;
  walk.exit = exit;
  return true;
}

/** Queues a node if the cast crosses its box. */
function enterBox(walk: Walk, bounds: Float32Array, node: number, best: Impact): void {
  if (!crossesBox(walk, bounds, node, best)) return;
  walk.nodes[walk.count] = node;
  walk.entries[walk.count++] = walk.entry;
}

/** What the cast sweeps while it is in the box that it last crossed, and within that box. */
export function boundCrossing({ min, max }: Box, walk: Walk, bounds: Float32Array, node: number): void {
  const { start, half, heading, entry, exit } = walk;
  min.x = Math.max(bounds[node], start.x - half.x + heading.x * (heading.x < 0 ? exit : entry));
  min.y = Math.max(bounds[node + 1], start.y - half.y + heading.y * (heading.y < 0 ? exit : entry));
  min.z = Math.max(bounds[node + 2], start.z - half.z + heading.z * (heading.z < 0 ? exit : entry));
  max.x = Math.min(bounds[node + 3], start.x + half.x + heading.x * (heading.x < 0 ? entry : exit));
  max.y = Math.min(bounds[node + 4], start.y + half.y + heading.y * (heading.y < 0 ? entry : exit));
  max.z = Math.min(bounds[node + 5], start.z + half.z + heading.z * (heading.z < 0 ? entry : exit));
}

export function beginWalk(walk: Walk, tree: Tree, best: Impact): void {
  walk.count = 0;
  if (tree.end > 0) enterBox(walk, tree.bounds, 0, best);
}

/** Queues the two children of a node that the cast enters, so that the nearer comes first. */
function enterChildren(walk: Walk, bounds: Float32Array, left: number, right: number, best: Impact): void {
  const { nodes, entries, count: top } = walk;
  enterBox(walk, bounds, right, best);
  enterBox(walk, bounds, left, best);
  if (walk.count < top + 2 || entries[top + 1] <= entries[top]) return;
  const nearer = entries[top];
  entries[top] = entries[top + 1];
  entries[top + 1] = nearer;
  nodes[top] = left;
  nodes[top + 1] = right;
}

/** The next leaf that could hold something no farther than `best`, or NO_LEAF. */
export function nextLeaf(walk: Walk, { bounds, links }: Tree, best: Impact): number {
  while (walk.count > 0) {
    if (walk.entries[--walk.count] > best.distance) continue;
    const node = walk.nodes[walk.count];
    const left = node + NODE;
    if (links[node + SKIP] === left) return node;
    enterChildren(walk, bounds, left, links[left + SKIP], best);
  }
  return NO_LEAF;
}

export function beginIndexWalk(walk: Walk, { bounds, root }: BoxIndex<Boxed>, best: Impact): void {
  walk.count = 0;
  if (root !== 0) enterBox(walk, bounds, root, best);
}

/** The next item that could hold something no farther than `best`, or null. */
export function nextItem<Item extends Boxed>(walk: Walk, index: BoxIndex<Item>, best: Impact): Item | null {
  const { items, bounds, links } = index;
  while (walk.count > 0) {
    if (walk.entries[--walk.count] > best.distance) continue;
    const node = walk.nodes[walk.count];
    const left = links[node + LEFT];
    if (left < 0) return items[~left];
    enterChildren(walk, bounds, left, links[node + RIGHT], best);
  }
  return null;
}
