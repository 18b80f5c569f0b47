// Finds the node that carries a rig's root motion, and measures its path in a clip.
import { atan2, wrapAngle } from "../base/trig.ts";
import { distance, subtractVec3, type Vec3, vec3 } from "../base/vector.ts";
import { splitInitialsAndWords } from "../base/words.ts";
import type { RootKey } from "./clip.ts";
import { type Foot, listAncestry } from "./feet.ts";
import { createPoser, findDuration, type Posed, type Rig } from "./rig.ts";

export interface Body {
  rig: Rig;
  scale: number;
  feet: Foot[];
  /** -1 for none. */
  root: number;
  /** The root is the hips, whose swaying and twisting are part of the pose. */
  isRootRaised: boolean;
  /** These are in the model's units. */
  rootRestY: number;
  legLength: number;
}

/** Leg lengths between a root's first and last places, below which it plays in place. */
const MIN_TRAVEL = 0.1;
/** Radians. A smaller turn is part of a pose, as in taking aim. */
const MIN_TURN = 0.7;
/** Leg lengths by which hips may sway about an even, straight path. */
const SWAY = 0.15;
/** Leg lengths. A root that moves up or down by less is settling. */
const MIN_ROOT_RISE = 0.3;
/** Leg lengths. Soles that end less far up than this have taken a stair or two. */
const MIN_CLIMB = 0.6;
/** Stored numbers keep a hundredth of a millimetre. */
const PRECISION = 1e5;
const AXES = [vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1)];

function round(value: number): number {
  return Math.round(value * PRECISION) / PRECISION + 0;
}

/** The nodes from the top down to the last that both feet hang from. Without feet, those at the top. */
function listTrunk(rig: Rig, feet: Foot[]): number[] {
  if (feet.length === 0)
    return rig.nodes.flatMap(({ name, parent }, i) => (parent < 0 || /root|hips/i.test(name) ? i : []));
  const [left, right] = feet.map(({ node }) => listAncestry(rig, node));
  return left.filter((node, depth) => right[depth] === node);
}

/** How far a node has turned about y between two poses, by whichever of its axes starts most level. */
function findTurn(first: Posed, now: Posed, node: number): number {
  const direction = (pose: Posed, axis: Vec3): Vec3 => subtractVec3(vec3(), pose(node, axis), pose(node));
  const tilts = AXES.map((axis) => Math.abs(direction(first, axis).y));
  const level = AXES[tilts.indexOf(Math.min(...tilts))] ?? AXES[0];
  const [from, to] = [direction(first, level), direction(now, level)];
  return wrapAngle(atan2(to.x, to.z) - atan2(from.x, from.z));
}

export function isRaised(rest: Posed, node: number, legLength: number): boolean {
  return rest(node).y > legLength / 2;
}

export function travels(first: Posed, last: Posed, node: number, legLength: number): boolean {
  const [from, to] = [first(node), last(node)];
  to.y = from.y;
  if (distance(from, to) > MIN_TRAVEL * legLength) return true;
  return !isRaised(first, node, legLength) && Math.abs(findTurn(first, last, node)) > MIN_TURN;
}

function climbs(first: Posed, last: Posed, node: number, legLength: number): boolean {
  return !isRaised(first, node, legLength) && last(node).y - first(node).y > MIN_ROOT_RISE * legLength;
}

export function findRoot(rig: Rig, feet: Foot[], legLength: number): number {
  const ends = rig.animations.map((animation) => [0, findDuration(animation)].map(createPoser(rig, animation.tracks)));
  const findMoved = (moves: typeof travels): number | undefined =>
    listTrunk(rig, feet).find((node) => ends.some(([first, last]) => moves(first, last, node, legLength)));
  return findMoved(travels) ?? (feet.length > 0 ? findMoved(climbs) : undefined) ?? -1;
}

/** Metres by which each pose has carried the whole body up, or null for a clip that only bobs, crouches or springs. */
function measureRise(body: Body, name: string, poses: Posed[], isTravelling: boolean): number[] | null {
  const { root, feet, legLength, scale, isRootRaised, rootRestY } = body;
  if (feet.length === 0) return null;
  const toMetres = (heights: number[]): number[] => heights.map((height) => round(height * scale));
  const own = poses.map((pose) => pose(root).y - rootRestY);
  if (!isRootRaised && Math.max(...own) - Math.min(...own) > MIN_ROOT_RISE * legLength) return toMetres(own);
  if (!isTravelling) return null;

  // The height of hips is part of the pose, so the rise is that of whichever sole is lowest.
  const soles = feet.flatMap((foot) => foot.soles);
  const lowest = poses.map((pose) => Math.min(...soles.map(({ node, point, restY }) => pose(node, point).y - restY)));
  // A vault ends on the floor, so only its name tells it from a leap.
  const isVault = splitInitialsAndWords(name).some((word) => word.startsWith("vault"));
  return isVault || lowest[lowest.length - 1] - lowest[0] > MIN_CLIMB * legLength ? toMetres(lowest) : null;
}

export function measureRoot(body: Body, name: string, poses: Posed[], duration: number): RootKey[] | undefined {
  const { root, scale, legLength, isRootRaised } = body;
  const last = poses.length - 1;
  if (root < 0) return undefined;
  const isTravelling = travels(poses[0], poses[last], root, legLength);
  const rise = measureRise(body, name, poses, isTravelling);
  if (!isTravelling && !rise) return undefined;
  const start = poses[0](root);
  let yaw = 0;
  const keys = poses.map((pose, i) => {
    const { x, z } = subtractVec3(vec3(), pose(root), start);
    if (!isRootRaised) yaw += wrapAngle(findTurn(poses[0], pose, root) - yaw);
    return {
      time: duration * (i / last),
      x: round(x * scale),
      ...(rise && { y: rise[i] }),
      z: round(z * scale),
      yaw: round(yaw),
    };
  });
  const end = keys[last];
  const strays = ({ x, z }: typeof end, i: number): boolean =>
    Math.abs(x - (end.x * i) / last) + Math.abs(z - (end.z * i) / last) > SWAY * legLength * scale;
  return isRootRaised && !rise && !keys.some(strays)
    ? [keys[0], end]
    : keys.filter((_, i) => i % 2 === 0 || i === last);
}
