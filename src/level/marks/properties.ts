// Reads a node's custom properties as authors type them. One that makes no sense is left out, with a warning.

import { isUpright } from "../../base/matrix.ts";
import { rotateVec3 } from "../../base/pose.ts";
import { lengthOf, type Vec3, vec3 } from "../../base/vector.ts";
import { toBoolean } from "../../base/words.ts";
import { quote } from "../errors.ts";
import { toPose } from "../platforms/frames.ts";
import type { PlacedNode } from "../scene/nodes.ts";
import { toKey } from "./marks.ts";

/** Metres per second. */
export const MAX_SPEED = 1000;

/** `key` is in lower case, and matches whatever the case and separators. */
export function findProperty({ extras }: PlacedNode, key: string): unknown {
  return Object.entries(extras).find(([name]) => toKey(name) === key)?.[1] ?? undefined;
}

export function readText(node: PlacedNode, key: string): string | undefined {
  const value = findProperty(node, key);
  return value === undefined || typeof value === "object" ? undefined : String(value).trim();
}

/** Undefined unless the property is a plain yes or no. */
export function readFlag(node: PlacedNode, key: string): boolean | undefined {
  return toBoolean(readText(node, key));
}

/** A number, a list, or text such as "(1, 0, 2)". */
function toNumbers(value: unknown): number[] {
  const items = Array.isArray(value) ? value : typeof value === "object" ? [] : String(value).match(/[^\s,;()[\]]+/g);
  return (items ?? []).map((item) => (typeof item === "object" ? Number.NaN : Number(item)));
}

export function warnOfProperty(node: PlacedNode, key: string, expected: string, warnings: string[]): undefined {
  const value = findProperty(node, key);
  const shown = typeof value === "object" ? "" : ` ${quote(String(value))}`;
  warnings.push(`The ${key}${shown} of ${quote(node.label)} was left out: it must be ${expected}.`);
}

/** `whenYes` stands for a ticked box, and `low` for an unticked one. */
export function readNumber(
  node: PlacedNode,
  key: string,
  { low = 0, high, whenYes }: { low?: number; high: number; whenYes?: number },
  warnings: string[],
): number | undefined {
  const value = findProperty(node, key);
  if (value === undefined) return undefined;
  const numbers = toNumbers(value);
  if (numbers.length === 1 && numbers[0] >= low && numbers[0] <= high) return numbers[0];
  const flag = readFlag(node, key);
  if (whenYes !== undefined && flag !== undefined) return flag ? whenYes : low;
  return warnOfProperty(node, key, `a number from ${low} to ${high}`, warnings);
}

/** A vector along the node's own axes, in the level's frame. */
function turnWithNode({ matrix, isLeftHanded }: PlacedNode, own: Vec3): Vec3 {
  return rotateVec3(vec3(), isLeftHanded ? vec3(-own.x, own.y, own.z) : own, toPose(matrix).rotation);
}

/** The way that a node's top points, in the level's frame. */
export function findOwnUp(node: PlacedNode): Vec3 {
  return turnWithNode(node, node.isZUp ? vec3(0, 0, 1) : vec3(0, 1, 0));
}

/** A speed the way that the node faces: its +z or, where that points up as in a z-up file, its -y. */
export function alongFront(node: PlacedNode, speed: number): Vec3 {
  return turnWithNode(node, isUpright(node.matrix) ? vec3(0, 0, speed) : vec3(0, -speed, 0));
}

/** Three numbers along the node's own axes, or one along its front. `whenYes` is the speed of a ticked box. */
export function readVelocity(node: PlacedNode, key: string, whenYes: number, warnings: string[]): Vec3 | undefined {
  const value = findProperty(node, key);
  if (value === undefined) return undefined;
  const numbers = toNumbers(value);
  const isSound = numbers.every((number) => Math.abs(number) <= MAX_SPEED);
  if (isSound && numbers.length === 3) return turnWithNode(node, vec3(...numbers));
  if (isSound && numbers.length === 1) return alongFront(node, numbers[0]);
  const flag = readFlag(node, key);
  if (flag !== undefined) return alongFront(node, flag ? whenYes : 0);
  return warnOfProperty(node, key, `a speed or three, of at most ${MAX_SPEED} m/s`, warnings);
}

/** Three numbers along the node's own axes. */
export function readDirection(node: PlacedNode, key: string, warnings: string[]): Vec3 | undefined {
  const value = findProperty(node, key);
  if (value === undefined) return undefined;
  const numbers = toNumbers(value);
  const length = lengthOf(vec3(...numbers));
  if (numbers.length === 3 && length > 0 && length < Infinity)
    return turnWithNode(node, vec3(...numbers.map((it) => it / length)));
  return warnOfProperty(node, key, "three numbers that are not all zero", warnings);
}

/** A mask of 32 bits. */
export function readLayers(node: PlacedNode, warnings: string[]): number | undefined {
  return readNumber(node, "layers", { low: -0x8000_0000, high: 0xffff_ffff }, warnings);
}

/** Leaves out the fields that are undefined, so that spreading the result overrides nothing with them. */
export function defined<Fields extends object>(fields: Fields): Partial<Fields> {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Partial<Fields>;
}
