import { Box3, type Camera, Frustum, Matrix4, Mesh, type Object3D, OrthographicCamera, Vector3 } from "three";
import { show } from "../../../base/check.ts";
import { boxesTouch, type Vec3 } from "../../../base/vector.ts";
import { cellBeyond } from "../../../cells/portal.ts";
import type { Character } from "../../../character/character.ts";
import { checkIsCharacter } from "../../../character/check-character.ts";
import { getCells } from "../../../world/rooms/cells.ts";
import { findCellMap, findExits } from "../../../world/rooms/map.ts";
import { findCameraCell, findVisibleCells } from "../../../world/rooms/view.ts";
import type { World } from "../../../world/world.ts";
import { type CellNames, findCellsOfBox, splitMesh } from "./sorting.ts";

/** Owns the `visible` flag of the objects that it is given. */
export interface PortalCulling {
  /** The world whose cells it uses. */
  readonly world: World;
  /** The camera's cell at the last update. */
  cameraCell: string | null;
  /** The cells in sight at the last update. Null is the outdoors. */
  visibleCells: ReadonlySet<string | null>;
  /** @internal Each object, with its cells or the character that it draws. */
  readonly objects: Map<Object3D, CellNames | Character>;
}

/** Metres back from which an orthographic camera's parallel rays seem to come. */
const FAR_BEHIND = 1e5;

const frustum = /* @__PURE__ */ new Frustum();
const projection = /* @__PURE__ */ new Matrix4();
const crown = /* @__PURE__ */ new Vector3();
const eye = /* @__PURE__ */ new Vector3();
const forward = /* @__PURE__ */ new Vector3();
const bounds = /* @__PURE__ */ new Box3();

/** Hides rooms that are out of sight. Give it objects, then call `updatePortalCulling` before each frame is drawn. */
export function createPortalCulling(world: World): PortalCulling {
  return { world, cameraCell: null, visibleCells: new Set([null]), objects: new Map() };
}

/**
 * Shows an object only while one of its cells is in sight. `where` is a list of cells, such as `[null]` for the sky, or
 * the character that the object draws. By default the cells are found from where the object stands now.
 */
export function addCulledObject(
  culling: PortalCulling,
  object: Object3D,
  where?: readonly (string | null)[] | Character,
): void {
  const { world, objects } = culling;
  if (where !== undefined && !Array.isArray(where) && !(where as Character)?.state) {
    throw new TypeError(
      `addCulledObject: expected a character, or a list of cells such as ["hall"], got ${show(where)}.`,
    );
  }
  if (where && "state" in where) checkIsCharacter("addCulledObject", where);
  const missing = Array.isArray(where) ? where.findIndex((it) => it !== null && !getCells(world).has(it)) : -1;
  if (missing >= 0) {
    throw new RangeError(
      `addCulledObject: there is no cell ${show((where as CellNames)[missing])}. Add the cells first.`,
    );
  }
  if (where) objects.set(object, where);
  else {
    object.updateWorldMatrix(true, true);
    if (!bounds.setFromObject(object).isEmpty()) objects.set(object, findCellsOfBox(world, bounds));
  }
}

/** Skinned, instanced, morphing and partly drawn meshes, and those of several materials, cannot be cut up. */
function canSplit(mesh: Mesh): boolean {
  const isPlain = mesh.type === "Mesh" && !("isInstancedMesh" in mesh || "isBatchedMesh" in mesh);
  const { start, count } = mesh.geometry.drawRange;
  return isPlain && start === 0 && count === Infinity && !Array.isArray(mesh.material) && !mesh.morphTargetInfluences;
}

/** Culls all the meshes under `root`, which must not move. One that spans several cells is replaced by its pieces. */
export function addCulledScenery(culling: PortalCulling, root: Object3D): void {
  const meshes: Mesh[] = [];
  root.updateWorldMatrix(true, true);
  root.traverseVisible((object) => object instanceof Mesh && meshes.push(object));
  for (const mesh of meshes) {
    addCulledObject(culling, mesh);
    const cells = culling.objects.get(mesh) as CellNames | undefined;
    if (!cells || cells.length < 2 || !mesh.parent || !canSplit(mesh)) continue;
    culling.objects.delete(mesh);
    for (const [piece, own] of splitMesh(culling.world, mesh)) culling.objects.set(piece, own);
  }
}

/** Shows and forgets an object and all under it, or with none given, everything. */
export function removeCulledObjects(culling: PortalCulling, root?: Object3D): void {
  const { objects } = culling;
  const release = (object: Object3D): void => {
    if (objects.delete(object)) object.visible = true;
  };
  if (root) root.traverse(release);
  else for (const object of objects.keys()) release(object);
}

/** A body near a portal may stick out through it. */
function isCharacterSeen({ world, visibleCells }: PortalCulling, { state, settings }: Character): boolean {
  if (visibleCells.has(state.cell)) return true;
  const map = findCellMap(world);
  bounds.min.copy(state.position);
  bounds.max.copy(state.position);
  bounds.expandByPoint(crown.copy(state.position).addScaledVector(state.up, state.height));
  bounds.expandByScalar(settings.radius);
  const exits = (map && findExits(map, state.cell)) ?? [];
  return exits.some((portal) => boxesTouch(portal.reach, bounds) && visibleCells.has(cellBeyond(portal, state.cell)));
}

/** Sets what is visible to a camera that follows `character`. `pivot` is as for `findCameraCell`. */
export function updatePortalCulling(
  culling: PortalCulling,
  camera: Camera,
  character: Character,
  pivot?: Readonly<Vec3>,
): void {
  checkIsCharacter("updatePortalCulling", character);
  const { world, objects } = culling;
  camera.getWorldPosition(eye);
  projection.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
  frustum.setFromProjectionMatrix(projection, camera.coordinateSystem, camera.reversedDepth);
  const cell = findCameraCell(world, character, eye, pivot);
  if (camera instanceof OrthographicCamera) eye.addScaledVector(camera.getWorldDirection(forward), -FAR_BEHIND);
  const seen = findVisibleCells(world, { cell, eye, planes: frustum.planes });
  culling.cameraCell = cell;
  culling.visibleCells = seen;
  for (const [object, where] of objects) {
    object.visible = "state" in where ? isCharacterSeen(culling, where) : where.some((name) => seen.has(name));
  }
}
