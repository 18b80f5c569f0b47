// The triangle of a soup that is deepest in a capsule is the one nearest its axis. So a search goes to the nearest
// branches first, and what it finds there rules out most of the rest, however wide the capsule is.

import { boxToLocal, rotateVec3 } from "../base/pose.ts";
import { copyVec3, emptyBox, readVec3, scaleBox, vec3, writeVec3 } from "../base/vector.ts";
import { type Capsule, type Contact, TOUCH, touchTriangle } from "./closest.ts";
import { findPose, type Mesh, placeCorner } from "./mesh.ts";
import { type Scene, toWorldBox } from "./scene.ts";
import type { Soup } from "./soup.ts";
import { FIRST, NODE, OFFSETS, SKIP } from "./tree.ts";
import { A, finishRecord, MESH, RECORD, TRIANGLE } from "./triangle-list.ts";

/** Over the depth of any shape's tree. */
const MAX_DEPTH = 96;
/** A node's box is six numbers, as in `Tree.bounds`. */
const MAX = 3;

/** Nodes still to visit, and the square of each one's distance. */
const nodes = /* @__PURE__ */ new Int32Array(MAX_DEPTH);
const squares = /* @__PURE__ */ new Float64Array(MAX_DEPTH);
/** The box of the capsule's axis in the shape's frame, and the metres in one of its units along each side. */
const axis = /* @__PURE__ */ emptyBox();
const unit = /* @__PURE__ */ vec3();
/** The square of the distance within which a triangle could be deeper than the deepest so far. */
const limit = { square: 0.5 };
const record = /* @__PURE__ */ new Float64Array(RECORD);
const corner = /* @__PURE__ */ vec3();

function placeAxis(scene: Scene, { centre, span }: Capsule, mesh: Mesh): void {
  const pose = findPose(mesh);
  copyVec3(axis.min, centre);
  copyVec3(axis.max, centre).y += span;
  const { min, max } = toWorldBox(scene, axis);
  copyVec3(axis.min, min);
  copyVec3(axis.max, max);
  if (pose) scaleBox(axis, boxToLocal(axis, axis, pose), mesh.scale, -1);
  copyVec3(unit, mesh.scale);
}

function narrow({ depth }: Contact, { radius }: Capsule): void {
  const reach = Math.max(0, radius - depth) + TOUCH;
  limit.square = reach * reach;
}

/** Twice a number if it is positive, or else 0. A branch here would often be guessed wrong. */
const doubleExcess = (value: number): number => value + Math.abs(value);

/** Queues a node unless it is too far, and returns the new length of the queue. */
function enter(bounds: Float32Array, node: number, count: number): number {
  const { min, max } = axis;
  const x = (doubleExcess(bounds[node] - max.x) + doubleExcess(min.x - bounds[node + MAX])) * unit.x;
  const y = (doubleExcess(bounds[node + 1] - max.y) + doubleExcess(min.y - bounds[node + MAX + 1])) * unit.y;
  const z = (doubleExcess(bounds[node + 2] - max.z) + doubleExcess(min.z - bounds[node + MAX + 2])) * unit.z;
  const square = (x * x + y * y + z * z) / 4;
  nodes[count] = node;
  squares[count] = square;
  return count + +(square <= limit.square);
}

/** Whether the box of the triangle in a slot is near enough. */
function isNear({ positions, corners }: Soup, slot: number): boolean {
  const a = corners[3 * slot] & OFFSETS;
  const b = corners[3 * slot + 1] & OFFSETS;
  const c = corners[3 * slot + 2] & OFFSETS;
  let square = 0;
  for (let side = 0; side < 3; side++) {
    const first = positions[a + side];
    const second = positions[b + side];
    const third = positions[c + side];
    const low = first - doubleExcess(first - second) / 2;
    const high = first + doubleExcess(second - first) / 2;
    const from = side === 0 ? axis.min.x : side === 1 ? axis.min.y : axis.min.z;
    const to = side === 0 ? axis.max.x : side === 1 ? axis.max.y : axis.max.z;
    const before = doubleExcess(low - doubleExcess(low - third) / 2 - to);
    const after = doubleExcess(from - high - doubleExcess(third - high) / 2);
    const gap = (before + after) * (side === 0 ? unit.x : side === 1 ? unit.y : unit.z);
    square += gap * gap;
  }
  return square <= 4 * limit.square;
}

function unpack({ frame }: Scene, mesh: Mesh, { positions, corners, tree }: Soup, slot: number): void {
  for (let i = 0; i < 3; i++) {
    placeCorner(readVec3(corner, positions, corners[3 * slot + i]), mesh);
    if (frame !== null) rotateVec3(corner, corner, frame.rotation, -1);
    writeVec3(record, A + 3 * i, corner);
  }
  record[MESH] = mesh.id;
  record[TRIANGLE] = tree.order[slot];
  finishRecord(record, 0);
}

/** Deepens `out` by a mesh's triangles. The capsule and the result are in the scene's `frame`. */
export function touchSoup(out: Contact, scene: Scene, capsule: Capsule, mesh: Mesh, soup: Soup): void {
  const { bounds, links, end } = soup.tree;
  placeAxis(scene, capsule, mesh);
  narrow(out, capsule);
  for (let count = end > 0 ? enter(bounds, 0, 0) : 0; count > 0; ) {
    if (squares[--count] > limit.square) continue;
    const node = nodes[count] & OFFSETS;
    const left = node + NODE;
    if (links[node + SKIP] === left) {
      for (let slot = links[node + FIRST]; slot < links[left + FIRST]; slot++) {
        if (!isNear(soup, slot)) continue;
        unpack(scene, mesh, soup, slot);
        if (touchTriangle(out, capsule, record, 0)) narrow(out, capsule);
      }
      continue;
    }
    const top = count;
    count = enter(bounds, left, enter(bounds, links[left + SKIP], top));
    if (count < top + 2 || squares[top + 1] <= squares[top]) continue;
    const nearer = squares[top];
    squares[top] = squares[top + 1];
    squares[top + 1] = nearer;
    nodes[top + 1] = nodes[top];
    nodes[top] = left;
  }
}
