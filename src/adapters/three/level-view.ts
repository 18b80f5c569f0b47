// Keeps the drawn copy of a level file in step with the copy that collides.
import { Matrix4, type Object3D, Quaternion, Vector3 } from "three";
import { type AddedLevel, getMeshPose, type Mesh, type World } from "../../index.ts";
import { invertPose, toPose } from "../../level/platforms/frames.ts";
import { toStandIn } from "../../level/scene/nodes.ts";
import { checkAdded, matchScene } from "../shared/level-view.ts";
import { checkObject } from "./nodes.ts";
import { readScene } from "./scene/read.ts";

/** Moves the nodes of a level's model with its platforms. */
export interface LevelView {
  /** The world that the level is in. */
  readonly world: World;
  /** The model. Add it to the scene. */
  readonly object: Object3D;
  /** The node that draws each platform, whose `matrix` the view owns. A platform with no node is left out. */
  readonly platforms: ReadonlyMap<Mesh, Object3D>;
  /** @internal What a platform's pose leaves out of each node's matrix in the world, such as its scale. */
  readonly shapes: ReadonlyMap<Object3D, Matrix4>;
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
  checkAdded(added);
  const scene = readScene(object, { readMeshes: (_, matrix) => [toStandIn(matrix)] });
  const { hidden, platforms } = matchScene(level, added, scene);
  for (const drawer of hidden) drawer.layers.disableAll();
  const shapes = new Map([...platforms.values()].map((node) => [node, findShape(node)]));
  return { world, object, platforms, shapes };
}

function findShape({ matrixWorld, pivot }: Object3D): Matrix4 {
  // In a file that three.js exported, the node is where the object's pivot is.
  const { elements } = pivot ? new Matrix4().makeTranslation(pivot).premultiply(matrixWorld) : matrixWorld;
  return new Matrix4().fromArray(invertPose(toPose(elements))).multiply(matrixWorld);
}

/** Puts each platform's node where it is to be drawn. Call it each frame, after the world has advanced. */
export function updateLevelView(view: LevelView): void {
  for (const [mesh, node] of view.platforms) {
    getMeshPose(view.world, mesh, pose);
    // A matrix, since under an unevenly scaled parent no position, rotation and scale can give this pose.
    node.matrixAutoUpdate = false;
    node.matrix.makeRotationFromQuaternion(pose.rotation).setPosition(pose.position);
    node.matrix.multiply(view.shapes.get(node) as Matrix4);
    node.parent?.updateWorldMatrix(true, false);
    if (node.parent) node.matrix.premultiply(inverse.copy(node.parent.matrixWorld).invert());
    node.matrixWorldNeedsUpdate = true;
  }
}
