import { isUpright } from "../../base/matrix.ts";
import { atan2 } from "../../base/trig.ts";
import { type Box, type Vec3, vec3 } from "../../base/vector.ts";
import { toWords } from "../../base/words.ts";
import { quote } from "../errors.ts";
import type { Spawn } from "../level.ts";
import { checkFinite, flatten, longestSide } from "../scene/flatten.ts";
import type { PlacedNode } from "../scene/nodes.ts";
import type { Marks } from "./marks.ts";

/** Metres. Anything larger is taken for a room or floor that happens to be called "spawn", and stays solid. */
const MAX_MARKER_SIZE = 4;
/** Metres by which a marker's origin may lie outside its mesh. */
const ORIGIN_MARGIN = 0.5;
const NOT_FOR_PLAYERS = /\b(enemy|enemies|npc|monster|mob|boss|item|weapon|ammo|health|pickup|coin|loot|vehicle)/;

/** Collects the spawns that the author marked, and takes the meshes that stand for them out of the level. */
export function takeMarkedSpawns(marks: Map<PlacedNode, Marks>, warnings: string[]): Spawn[] {
  const spawns: Spawn[] = [];
  for (const [node, branch] of findSpawnBranches(marks)) {
    const { indices, bounds } = flatten(branch);
    const shape = indices.length > 0 ? bounds : null;
    if (shape && longestSide(shape) > MAX_MARKER_SIZE) {
      warnings.push(
        `${quote(node.label)} is over ${MAX_MARKER_SIZE} m across, so it is scenery and not a spawn marker.`,
      );
      continue;
    }
    for (const member of branch) Object.assign(marks.get(member) ?? {}, { solid: false, drawn: false });
    checkFinite(node.label, node.matrix);
    spawns.push({ name: node.name || node.label, position: positionOf(node, shape), yaw: yawOf(node), marked: true });
  }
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
function positionOf({ matrix, hasOrigin }: PlacedNode, shape: Box | null): Vec3 {
  const origin = vec3(matrix[12], matrix[13], matrix[14]);
  if (!shape) return origin;
  const { min, max } = shape;
  const isNear = (["x", "y", "z"] as const).every(
    (axis) => origin[axis] >= min[axis] - ORIGIN_MARGIN && origin[axis] <= max[axis] + ORIGIN_MARGIN,
  );
  return hasOrigin && isNear ? origin : vec3((min.x + max.x) / 2, min.y, (min.z + max.z) / 2);
}

/** The heading of the node's +z or, where that points up as in a z-up file, of its -y. */
function yawOf({ matrix }: PlacedNode): number {
  return (isUpright(matrix) ? atan2(matrix[8], matrix[10]) : atan2(-matrix[4], -matrix[6])) || 0;
}

function rank({ name }: Spawn): number {
  return NOT_FOR_PLAYERS.test(toWords(name)) ? 1 : 0;
}
