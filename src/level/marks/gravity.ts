// Turns a marker into a ball, cylinder or box of gravity.

import { MAX_COORDINATE } from "../../base/check.ts";
import { rotateVec3, toLocal } from "../../base/pose.ts";
import { AXES, dot, readVec3, scaleVec3, type Vec3, vec3 } from "../../base/vector.ts";
import { splitWords } from "../../base/words.ts";
import { type GravityFieldOptions, MAX_LENGTH } from "../../world/volumes/gravity-fields.ts";
import { MAX_GRAVITY } from "../../world/world.ts";
import { quote } from "../errors.ts";
import type { Marker } from "./markers.ts";
import {
  defined,
  findOwnUp,
  findProperty,
  readDirection,
  readFlag,
  readNumber,
  readText,
  warnOfProperty,
} from "./properties.ts";

type Form = "ball" | "cylinder" | "box";
type Axis = (typeof AXES)[number];

/** A field's options in the level's frame, but for its place. With no `radius` it is its marker's box. */
export type Pulling = Pick<GravityFieldOptions, "down" | "strength" | "priority"> & {
  radius?: number;
  axis?: Vec3;
  length?: number;
  repels?: boolean;
};

const FORMS: ReadonlyMap<string, Form> = new Map([
  ["ball", "ball"],
  ["sphere", "ball"],
  ["cylinder", "cylinder"],
  ["box", "box"],
  ["cube", "box"],
]);
/** In half sizes of its box, a round mesh reaches 1 from its middle, and a square one 1.41. */
const ROUND_REACH = 1.2;
/** A round field's marker may be this many times wider one way than another, as a mesh with few sides is. */
const MAX_STRETCH = 1.2;
/** Metres. */
const SIZE = { low: 1e-3, high: MAX_COORDINATE };

function findDirection({ box }: Marker, axis: Axis): Vec3 {
  return rotateVec3(vec3(), Object.assign(vec3(), { [axis]: 1 }), box.rotation);
}

/** Whether a marker's mesh is round when seen along each of the axes that are left out. */
function isRoundIn({ shape: { positions }, box }: Marker, axes: readonly Axis[]): boolean {
  const point = vec3();
  for (let at = 0; at < positions.length; at += 3) {
    toLocal(point, readVec3(point, positions, at), box);
    const shares = axes.map((axis) => point[axis] / box.half[axis]);
    if (!(shares.reduce((sum, share) => sum + share * share, 0) < ROUND_REACH * ROUND_REACH)) return false;
  }
  return true;
}

function listOthers(axis: Axis): Axis[] {
  return AXES.filter((it) => it !== axis);
}

/** The axis of its box about which its mesh is round, or else that which is nearest to its own up. */
function findAxis(marker: Marker): Axis {
  const up = findOwnUp(marker.members[0]);
  const rise = (axis: Axis): number => Math.abs(dot(findDirection(marker, axis), up));
  const axes = AXES.toSorted((a, b) => rise(b) - rise(a));
  return axes.find((axis) => isRoundIn(marker, listOthers(axis))) ?? axes[0];
}

/** A property beats a word of its name, and that the shape of its mesh. An empty is a ball. */
function readForm(marker: Marker, warnings: string[]): Form {
  const { node } = marker;
  const given = FORMS.get(readText(node, "shape")?.toLowerCase() ?? "");
  if (!given && findProperty(node, "shape") !== undefined)
    warnOfProperty(node, "shape", "ball, cylinder or box", warnings);
  const form = given ?? splitWords(node.name).flatMap((word) => FORMS.get(word) ?? [])[0];
  if (form) return form;
  if (node.meshes.length === 0 || isRoundIn(marker, AXES)) return "ball";
  if (isRoundIn(marker, listOthers(findAxis(marker)))) return "cylinder";
  return findProperty(node, "radius") === undefined ? "box" : "ball";
}

function readRound(marker: Marker, form: Form, warnings: string[]): Pulling {
  const { node, box } = marker;
  const axis = form === "cylinder" ? findAxis(marker) : null;
  const halves = (axis ? listOthers(axis) : AXES).map((it) => box.half[it]);
  const given = readNumber(node, "radius", SIZE, warnings);
  if (given === undefined && Math.max(...halves) > MAX_STRETCH * Math.min(...halves)) {
    warnings.push(
      `The gravity field ${quote(node.label)} is stretched, but a ${form} is round, so its widest side counts. ` +
        'For a box, give it the property shape: "box".',
    );
  }
  const repels = readFlag(node, "repels");
  if (repels === undefined && findProperty(node, "repels") !== undefined)
    warnOfProperty(node, "repels", "true or false", warnings);
  const ball = { radius: given ?? Math.max(...halves), ...defined({ repels }) };
  if (!axis) return ball;
  const length =
    readNumber(node, "length", { ...SIZE, high: MAX_LENGTH }, warnings) ?? Math.min(2 * box.half[axis], MAX_LENGTH);
  return { ...ball, axis: findDirection(marker, axis), length };
}

/** Null for one that has no room inside. */
export function readPulling(marker: Marker, warnings: string[]): Pulling | null {
  const { node, box } = marker;
  const form = readForm(marker, warnings);
  const unused = { ball: ["length"], cylinder: [], box: ["radius", "length", "repels"] }[form];
  for (const key of unused.filter((it) => findProperty(node, it) !== undefined)) {
    warnings.push(`The ${key} of ${quote(node.label)} was left out, because that gravity field is a ${form}.`);
  }
  const shared = defined({
    down: readDirection(node, "down", warnings),
    strength: readNumber(node, "strength", { high: MAX_GRAVITY }, warnings),
    priority: readNumber(node, "priority", { low: -MAX_COORDINATE, high: MAX_COORDINATE }, warnings),
  });
  const own = form === "box" ? { down: scaleVec3(vec3(), findOwnUp(node), -1) } : readRound(marker, form, warnings);
  const { radius, length = Infinity }: Pulling = own;
  const size = Math.min(radius ?? Math.min(box.half.x, box.half.y, box.half.z), length);
  if (size >= SIZE.low) return { ...own, ...shared };
  warnings.push(
    `The gravity field ${quote(node.label)} was left out, because it is flat. It must hold whoever it pulls.`,
  );
  return null;
}
