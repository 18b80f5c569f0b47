import { BufferGeometry, Mesh, type Object3D, PlaneGeometry } from "three";
import type { Level } from "../../../level/index.ts";
import { extractLevel } from "../../three/collision.ts";

/** False for an object that is to be left out, with all beneath it. */
export type Filter = (object: Object3D) => boolean;

/** The name of the marker that `extractBranch` lends to a level. */
const LENT = "Spawn";

/**
 * Reads `branch` as a level of its own, with the marks that it inherits from the objects between it and `root`.
 * It may have no meshes. Only marked spawns are listed.
 */
export function extractBranch(root: Object3D, branch: Object3D, filter: Filter): Level {
  const above = new Set<Object3D>();
  for (let object = branch; object !== root && object.parent; object = object.parent) above.add(object.parent);
  const emptied = [...above].flatMap((it) => ("geometry" in it ? { mesh: it as Mesh, geometry: it.geometry } : []));
  // A level needs a triangle, and one with no spawn is searched for a place to start. This marker spares both.
  const marker = Object.assign(new Mesh(new PlaneGeometry(0.01, 0.01)), { name: LENT });
  root.add(marker);
  root.worldToLocal(branch.getWorldPosition(marker.position));
  for (const { mesh } of emptied) mesh.geometry = new BufferGeometry();
  try {
    const isWanted: Filter = (it) =>
      it === branch || it === marker || above.has(it) || (!above.has(it.parent as Object3D) && filter(it));
    const level = extractLevel(root, { filter: isWanted });
    return { ...level, spawns: level.spawns.slice(0, -1), passable: level.passable.filter((name) => name !== LENT) };
  } finally {
    root.remove(marker);
    for (const { mesh, geometry } of emptied) Object.assign(mesh, { geometry });
  }
}

/** Whether adding a level would change nothing. */
export function isBlank({ indices, meshes, triggers, water, ladders, cells, portals, spawns }: Level): boolean {
  return [indices, meshes, triggers, water, ladders, cells, portals, spawns].every(({ length }) => length === 0);
}
