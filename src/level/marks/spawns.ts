import { createPose, rotateVec3 } from "../../base/pose.ts";
import { atan2 } from "../../base/trig.ts";
import { findFrameRotation, UP } from "../../base/up.ts";
import { addScaled, dot, readVec3, type Vec3, vec3 } from "../../base/vector.ts";
import { toWords } from "../../base/words.ts";
import { quote } from "../errors.ts";
import type { Spawn } from "../level.ts";
import { checkFinite, flatten, longestSide, type Soup } from "../scene/flatten.ts";
import type { PlacedNode } from "../scene/nodes.ts";
import type { FindUp } from "../survey/gravity.ts";
import type { Marks } from "./marks.ts";

/** Metres. Anything larger is taken for a room or floor that happens to be called "spawn", and stays solid. */
const MAX_MARKER_SIZE = 4;
/** Metres by which a marker's origin may lie outside its mesh. */
const ORIGIN_MARGIN = 0.5;
const NOT_FOR_PLAYERS = /\b(enemy|enemies|npc|monster|mob|boss|item|weapon|ammo|health|pickup|coin|loot|vehicle)/;

/** A marked spawn, whose place and yaw depend on which way is up there. */
export interface SpawnMark {
  readonly node: PlacedNode;
  /** Its mesh, or null for an empty. */
  readonly shape: Soup | null;
}

/** Collects the spawns that the author marked, and takes the meshes that stand for them out of the level. */
export function takeMarkedSpawns(marks: Map<PlacedNode, Marks>, warnings: string[]): SpawnMark[] {
  const spawns: SpawnMark[] = [];
  for (const [node, branch] of findSpawnBranches(marks)) {
    const soup = flatten(branch);
    const shape = soup.indices.length > 0 ? soup : null;
    if (shape && longestSide(shape.bounds) > MAX_MARKER_SIZE) {
      warnings.push(
        `${quote(node.label)} is over ${MAX_MARKER_SIZE} m across, so it is scenery and not a spawn marker.`,
      );
      continue;
    }
    for (const member of branch) Object.assign(marks.get(member) ?? {}, { solid: false, drawn: false });
    checkFinite(node.label, node.matrix);
    spawns.push({ node, shape });
  }
  return spawns;
}

export function makeSpawns(marks: SpawnMark[], findUp: FindUp | null): Spawn[] {
  const spawns = marks.map(({ node, shape }) => {
    const position = positionOf(node, shape, findUp);
    return { name: node.name || node.label, position, yaw: yawOf(node, findUp?.(position) ?? UP), marked: true };
  });
  return spawns.sort((a, b) => rank(a) - rank(b));
}

/** Each spawn with itself and the nodes beneath it. One that holds other spawns is only their folder. */
function findSpawnBranches(marks: Map<PlacedNode, Marks>): Map<PlacedNode, PlacedNode[]> {
  const owners = new Map<PlacedNode | null, PlacedNode>();
  const branches = new Map<PlacedNode, PlacedNode[]>();
  for (const [node, { spawn }] of marks) {
    const above = owners.get(node.parent);
    const owner = spawn === "one" && !(above && node.meshes.length > 0) ? node : above;
    if (!owner) continue;
    if (owner === node) branches.set(node, []);
    if (owner === node && above?.meshes.length === 0) branches.delete(above);
    owners.set(node, owner);
    branches.get(owner)?.push(node);
  }
  return branches;
}

/** The node's origin or, if that was lost or left behind when transforms were applied, the foot of its mesh. */
function positionOf({ matrix, hasOrigin }: PlacedNode, shape: Soup | null, findUp: FindUp | null): Vec3 {
  const origin = vec3(matrix[12], matrix[13], matrix[14]);
  if (!shape) return origin;
  const { min, max } = shape.bounds;
  const isNear = (["x", "y", "z"] as const).every(
    (axis) => origin[axis] >= min[axis] - ORIGIN_MARGIN && origin[axis] <= max[axis] + ORIGIN_MARGIN,
  );
  if (hasOrigin && isNear) return origin;
  const middle = vec3((min.x + max.x) / 2, (min.y + max.y) / 2, (min.z + max.z) / 2);
  const up = findUp?.(middle) ?? UP;
  if (up.y === 1) return vec3(middle.x, min.y, middle.z);
  let lowest = Infinity;
  for (let at = 0; at < shape.positions.length; at += 3)
    lowest = Math.min(lowest, dot(readVec3(origin, shape.positions, at), up));
  return addScaled(middle, middle, up, lowest - dot(middle, up));
}

/** The heading of the node's +z or, where that points up as in a z-up file, of its -y. It is in the frame of that up. */
function yawOf({ matrix }: PlacedNode, up: Readonly<Vec3>): number {
  const frame = findFrameRotation(createPose().rotation, up);
  const [y, z] = [4, 8].map((at) => rotateVec3(vec3(), readVec3(vec3(), matrix, at), frame, -1));
  return (Math.abs(z.y) <= Math.abs(y.y) ? atan2(z.x, z.z) : atan2(-y.x, -y.z)) || 0;
}

function rank({ name }: Spawn): number {
  return NOT_FOR_PLAYERS.test(toWords(name)) ? 1 : 0;
}
