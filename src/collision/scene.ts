import { boxToLocal, type Pose } from "../base/pose.ts";
import { type Box, boxesTouch, emptyBox } from "../base/vector.ts";
import { addToIndex, type BoxIndex, createBoxIndex, findInIndex, removeFromIndex } from "./box-index.ts";
import type { Mesh, MeshMotion } from "./mesh.ts";
import type { SolidRules } from "./shapes/inside.ts";
import { isPlain } from "./surface.ts";

/** Everything solid in a world. */
export interface Scene {
  readonly byId: Map<number, Mesh>;
  readonly still: BoxIndex<Mesh>;
  readonly moving: BoxIndex<Mesh>;
  /** Counts the meshes and volumes that have come or gone. */
  version: number;
  /** Where the latest of them were, in a ring. */
  readonly changes: Box[];
  /** Moving meshes are where they are at this tick. */
  tick: number;
  /** No mesh can move or has had a surface that acts, so a step need not look at what is underfoot. */
  isPlain: boolean;
  /** While a body whose up is not +y is solved, its frame. Boxes and triangles are then in that frame. */
  frame: Pose | null;
  /** Unset until it is given a mesh that has an inside. */
  solids: SolidRules | undefined;
  /** Unset until it is given a mesh that moves. */
  appendMoving: MeshMotion["appendMoving"] | undefined;
}

/** A cache that is further behind is dropped, as checking it would cost more than filling it again. */
const KEPT_CHANGES = 256;

const worldBox = emptyBox();

export function createScene(): Scene {
  return {
    byId: new Map(),
    still: createBoxIndex(),
    moving: createBoxIndex(),
    version: 0,
    changes: [],
    tick: 0,
    isPlain: true,
    frame: null,
    solids: undefined,
    appendMoving: undefined,
  };
}

/** A box in the world that holds one in the scene's `frame`. The next call may overwrite it. */
export function toWorldBox({ frame }: Scene, box: Box): Box {
  return frame === null ? box : boxToLocal(worldBox, box, frame, -1);
}

/** Outdates the caches that reach into a box, which wakes whoever sleeps there. The box is kept, not copied. */
export function noteChange(scene: Scene, box: Box): void {
  scene.changes[scene.version++ % KEPT_CHANGES] = box;
}

/** Whether anything may have come or gone in a box since the scene had that version. */
export function hasChangedIn({ changes, version }: Scene, box: Box, since: number): boolean {
  if (since < 0 || version - since > KEPT_CHANGES) return true;
  for (let change = since; change < version; change++) if (boxesTouch(changes[change % KEPT_CHANGES], box)) return true;
  return false;
}

/** Where a mesh counts as being for the default fall limit, which must be the same whichever streamed ones a world holds. */
export function findExtent({ streamed, source, motion, reach }: Mesh): Box | null {
  return streamed || !source.triangleCount ? null : motion ? motion.extent : reach;
}

export function addToScene(scene: Scene, mesh: Mesh): void {
  scene.byId.set(mesh.id, mesh);
  const lowest = findExtent(mesh)?.min.y ?? Infinity;
  addToIndex(mesh.motion ? scene.moving : scene.still, mesh, lowest);
  scene.isPlain &&= !mesh.motion && isPlain(mesh.surface) && mesh.parts.every((part) => isPlain(part.surface));
  scene.solids ??= mesh.source.solid;
  scene.appendMoving ??= mesh.motion?.appendMoving;
  noteChange(scene, mesh.reach);
}

/** Returns false if the mesh was not there. */
export function removeFromScene(scene: Scene, mesh: Mesh): boolean {
  if (scene.byId.get(mesh.id) !== mesh) return false;
  scene.byId.delete(mesh.id);
  removeFromIndex(mesh.motion ? scene.moving : scene.still, mesh);
  noteChange(scene, mesh.reach);
  return true;
}

/** Makes sure that a moving mesh's poses are those of the scene's tick. */
export function poseMesh(scene: Scene, { motion }: Mesh): void {
  if (motion && motion.tick !== scene.tick) motion.catchUp?.(scene.tick);
}

/** Fills `scene.moving.near` with the moving meshes that may touch the box, posed, and returns how many. */
export function findMovingMeshes(scene: Scene, box: Box): number {
  const count = findInIndex(scene.moving, box);
  for (let i = 0; i < count; i++) poseMesh(scene, scene.moving.near[i]);
  return count;
}
