// Keeps the drawn copy of a level file in step with the copy that collides.
import { Matrix4, type Object3D, Quaternion, Vector3 } from "three";
import { type AddedLevel, getMeshPose, type Mesh, type World } from "../../index.ts";
import { show } from "../../math/check.ts";
import { checkObject, hasTriangles, listNodes, nameOf } from "./nodes.ts";

/** Moves the nodes of a level's model with its platforms. */
export interface LevelView {
  /** The world that the level is in. */
  readonly world: World;
  /** The model. Add it to the scene. */
  readonly object: Object3D;
  /** The node that draws each platform, whose `matrix` the view owns. A platform with no node is left out. */
  readonly platforms: ReadonlyMap<Mesh, Object3D>;
  /** @internal Each node's scale in the world, which a platform's pose leaves out. */
  readonly scales: ReadonlyMap<Object3D, Vector3>;
}

const pose = { position: /* @__PURE__ */ new Vector3(), rotation: /* @__PURE__ */ new Quaternion() };
const inverse = /* @__PURE__ */ new Matrix4();

/**
 * Joins `object`, as GLTFLoader made it, to the `level` that `loadLevel` read from the same file and `addLevel` gave
 * back as `added`. What the level lists as `hidden` is taken off every layer. Scale and turn the object first.
 */
export function createLevelView(
  world: World,
  level: { readonly hidden?: readonly string[] },
  added: AddedLevel,
  object: Object3D,
): LevelView {
  checkObject("createLevelView", object);
  if (!Array.isArray(added?.platforms) || "hidden" in added) {
    throw new TypeError(`createLevelView: after the level, expected what addLevel returned, got ${show(added)}.`);
  }
  const nodes = listNodes(object);
  const hidden = new Set(level.hidden);
  for (const node of nodes) if (hasTriangles(node) && hidden.has(findMeshName(node))) node.layers.disableAll();

  const platforms = matchPlatforms(added.platforms, nodes);
  const scales = new Map([...platforms.values()].map((node) => [node, node.getWorldScale(new Vector3())]));
  return { world, object, platforms, scales };
}

/** A glTF node with several materials becomes a group of meshes, and only the group keeps the node's name. */
function findMeshName(mesh: Object3D): string {
  return mesh.userData.name ?? mesh.parent?.userData.name ?? mesh.name;
}

/** Namesakes are paired in the order of the file. Parents stay before their children, which are placed from them. */
function matchPlatforms(platforms: readonly Mesh[], nodes: readonly Object3D[]): Map<Mesh, Object3D> {
  const waiting = new Map<string, Mesh[]>();
  for (const mesh of platforms) waiting.set(mesh.name, [...(waiting.get(mesh.name) ?? []), mesh]);
  waiting.delete("");
  const matched = new Map<Mesh, Object3D>();
  for (const node of nodes) {
    const mesh = waiting.get(nameOf(node))?.shift();
    if (mesh) matched.set(mesh, node);
  }
  return matched;
}

/** Puts each platform's node where it is to be drawn. Call it each frame, after the world has advanced. */
export function updateLevelView(view: LevelView): void {
  for (const [mesh, node] of view.platforms) {
    getMeshPose(view.world, mesh, pose);
    // A matrix, since under an unevenly scaled parent no position, rotation and scale can give this pose.
    node.matrixAutoUpdate = false;
    node.matrix.compose(pose.position, pose.rotation, view.scales.get(node) as Vector3);
    node.parent?.updateWorldMatrix(true, false);
    if (node.parent) node.matrix.premultiply(inverse.copy(node.parent.matrixWorld).invert());
    node.matrixWorldNeedsUpdate = true;
  }
}
