// Games dig and build by replacing a mesh. If the old one went before the new one's shape came, there would be a hole.

import { AXES, type Box } from "../../base/vector.ts";
import type { Stage } from "../../character/stage.ts";
import type { Mesh } from "../../collision/mesh.ts";
import type { Edit } from "./wire.ts";

/** Metres by which a mesh may lie above or below the one that it replaces. */
const MAX_RISE = 1;
/** How many waiting meshes are looked through, which bounds the work of a change of map. */
const MAX_CANDIDATES = 64;

type Axis = (typeof AXES)[number];

function sharesMostOf(axis: Axis, a: Box, b: Box): boolean {
  const shared = Math.min(a.max[axis], b.max[axis]) - Math.max(a.min[axis], b.min[axis]);
  return 2 * shared >= Math.max(a.max[axis] - a.min[axis], b.max[axis] - b.min[axis]);
}

function isAlike(a: Box, b: Box, upright: Axis): boolean {
  const isLevel = a.min[upright] <= b.max[upright] + MAX_RISE && b.min[upright] <= a.max[upright] + MAX_RISE;
  return isLevel && AXES.every((axis) => axis === upright || sharesMostOf(axis, a, b));
}

/** The axes that may be up. With gravity fields, any may. */
function listUprights({ up, findPull }: Stage): readonly Axis[] {
  return findPull ? AXES : AXES.filter((axis) => Math.abs(up[axis]) > 0.5);
}

/** Returns what tells whether one of the waiting meshes has a mesh's key, or fills much the same space. */
export function createSuccessorCheck(stage: Stage, waiting: Iterable<Edit>): (mesh: Mesh) => boolean {
  const meshes = [...waiting].filter(({ kind }) => kind === "mesh");
  const ids = new Set(meshes.map(({ id }) => id));
  const boxes = meshes.flatMap(({ reach }) => reach ?? []).slice(0, MAX_CANDIDATES);
  const uprights = listUprights(stage);
  return ({ id, reach }) => ids.has(id) || boxes.some((box) => uprights.some((axis) => isAlike(box, reach, axis)));
}
