// Root motion is the change between two poses on one path, so that however time is cut, the pieces add up alike.
import { cos, sin } from "../base/trig.ts";
import type { Clip } from "./clip.ts";
import type { Node } from "./node.ts";

/** A move and a turn, both in the frame that the body had before them. */
export interface RootMotion {
  /** Metres to the left. */
  x: number;
  /** Metres up. */
  y: number;
  /** Metres ahead. */
  z: number;
  /** Radians about y. */
  yaw: number;
}

export function createRootMotion(): RootMotion {
  return { x: 0, y: 0, z: 0, yaw: 0 };
}

export function zeroRootMotion(out: RootMotion): void {
  out.x = 0;
  out.y = 0;
  out.z = 0;
  out.yaw = 0;
}

/** Where a clip has carried its root by `time`. A renderer takes this off the model, since the body moves instead. */
export function sampleRoot(clip: Clip, time: number, out: RootMotion = createRootMotion()): RootMotion {
  const { root } = clip;
  zeroRootMotion(out);
  if (!root || root.length === 0) return out;
  let low = 0;
  let high = root.length - 1;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (root[middle].time <= time) low = middle;
    else high = middle;
  }
  const a = root[low];
  const b = root[high];
  const share = time >= b.time ? 1 : time <= a.time ? 0 : (time - a.time) / (b.time - a.time);
  out.x = (a.x ?? 0) * (1 - share) + (b.x ?? 0) * share;
  out.y = (a.y ?? 0) * (1 - share) + (b.y ?? 0) * share;
  out.z = (a.z ?? 0) * (1 - share) + (b.z ?? 0) * share;
  out.yaw = (a.yaw ?? 0) * (1 - share) + (b.yaw ?? 0) * share;
  return out;
}

/** Turns the horizontal move about y. */
export function rotateMove(move: RootMotion, radians: number): void {
  if (radians === 0) return;
  const { x, z } = move;
  const c = cos(radians);
  const s = sin(radians);
  move.x = x * c + z * s;
  move.z = z * c - x * s;
}

/** Makes `next` from where `out` ends. `next` is left in `out`'s starting frame. */
function follow(out: RootMotion, next: RootMotion): void {
  rotateMove(next, out.yaw);
  out.x += next.x;
  out.y += next.y;
  out.z += next.z;
  out.yaw += next.yaw;
}

const keyed = createRootMotion();
const start = createRootMotion();
const end = createRootMotion();

/** The clip's own path, carried along the arc of the node's constant velocity and turn rate. */
function sampleNode(out: RootMotion, { clip, velocity, turnRate }: Node, time: number): void {
  const half = (turnRate * time) / 2;
  const chord = half === 0 ? time : (time * sin(half)) / half;
  out.x = velocity.x * chord;
  out.y = velocity.y * time;
  out.z = velocity.z * chord;
  out.yaw = 2 * half;
  rotateMove(out, half);
  follow(out, sampleRoot(clip, time, keyed));
}

/** Adds the root's change between two clip times. */
export function addRootSpan(out: RootMotion, node: Node, from: number, to: number): void {
  sampleNode(start, node, from);
  sampleNode(end, node, to);
  end.x -= start.x;
  end.y -= start.y;
  end.z -= start.z;
  end.yaw -= start.yaw;
  rotateMove(end, -start.yaw);
  follow(out, end);
}
