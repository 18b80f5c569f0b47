// Finds a rig's feet by their names.

import { show } from "../base/check.ts";
import { dot, subtractVec3, type Vec3, vec3 } from "../base/vector.ts";
import { splitInitialsAndWords } from "../base/words.ts";
import type { Posed, Rig } from "./rig.ts";
import { refuseName } from "./table.ts";

/** A point fixed to a node, which is still while that part of the foot is planted. */
export interface Sole {
  node: number;
  point: Vec3;
  /** Its height in the rest pose. */
  restY: number;
}

export interface Foot {
  node: number;
  /** The ankle, and the toe if there is one. */
  soles: Sole[];
  /** It is the end of a leg with no ankle, which swings and is never planted. */
  isPeg: boolean;
}

const SIDES = [/^(l|left)$/, /^(r|right)$/];
const FOOT = /^(foot|ankle)$/;
const LEG = /^(leg|shin|calf|lowerleg)$/;
const TOE = /toe|ball/i;
/** Rigs carry handles for animators, named after the bones that they steer. */
const HANDLE = /^(ik|ctrl|control|target|pole|roll|mch|org|end)$/;

/** The nodes from the top of the rig down to `node`. */
export function listAncestry({ nodes }: Rig, node: number): number[] {
  const line: number[] = [];
  for (let at = node; at >= 0; at = nodes[at].parent) line.push(at);
  return line.reverse();
}

function findNamed({ nodes }: Rig, part: RegExp, side: RegExp): number[] {
  return nodes.flatMap(({ name }, index) => {
    // three.js drops the dot of "foot.l".
    const words = splitInitialsAndWords(name).flatMap(
      (word) => /^(foot|ankle|leg)([lr])$/.exec(word)?.slice(1) ?? word,
    );
    const has = (pattern: RegExp): boolean => words.some((word) => pattern.test(word));
    return has(part) && has(side) && !has(HANDLE) ? index : [];
  });
}

/** The point of the floor under a node at rest, in the node's own frame. */
function findPointBelow(rest: Posed, node: number): Vec3 {
  const origin = rest(node);
  const [x, y, z] = [vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1)].map((unit) => {
    const axis = subtractVec3(vec3(), rest(node, unit), origin);
    return (-origin.y * axis.y) / (dot(axis, axis) || 1);
  });
  return vec3(x, y, z);
}

function describeFoot(rig: Rig, rest: Posed, node: number): Foot {
  const toe = rig.nodes.findIndex(({ name, parent }) => parent === node && TOE.test(name));
  const joints = toe < 0 ? [node] : [node, toe];
  return { node, soles: joints.map((it) => ({ node: it, point: vec3(), restY: rest(it).y })), isPeg: false };
}

function guessFoot(rig: Rig, rest: Posed, side: RegExp): Foot | undefined {
  const [foot] = findNamed(rig, FOOT, side);
  if (foot !== undefined) return describeFoot(rig, rest, foot);
  const node = findNamed(rig, LEG, side).at(-1);
  if (node === undefined) return undefined;
  return { node, soles: [{ node, point: findPointBelow(rest, node), restY: 0 }], isPeg: true };
}

export function findNode(where: string, { nodes }: Rig, name: string): number {
  const names = nodes.map((node) => node.name);
  if (!names.includes(name)) throw refuseName(where, "node", name, names);
  return names.indexOf(name);
}

/** The left foot and the right, or neither. */
export function findFeet(rig: Rig, rest: Posed, names?: readonly string[]): Foot[] {
  if (names && !(Array.isArray(names) && names.length === SIDES.length)) {
    throw new TypeError(`measureClips: feet must be two names, [left, right], got ${show(names)}.`);
  }
  if (names) return names.map((name) => describeFoot(rig, rest, findNode("measureClips: feet", rig, name)));
  const feet = SIDES.flatMap((side) => guessFoot(rig, rest, side) ?? []);
  return feet.length === SIDES.length ? feet : [];
}
