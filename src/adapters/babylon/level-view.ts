// Keeps the drawn copy of a level file in step with the copy that collides.
import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Node } from "@babylonjs/core/node.js";
import { multiply } from "../../base/matrix.ts";
import { createPose } from "../../base/pose.ts";
import { type AddedLevel, getMeshPose, type Mesh, type World } from "../../index.ts";
import type { Level } from "../../level/index.ts";
import { invertPose, toPose } from "../../level/platforms/frames.ts";
import { toStandIn } from "../../level/scene/nodes.ts";
import { checkAdded, matchScene } from "../shared/level-view.ts";
import { listRoots, type Nodes } from "./nodes.ts";
import { isDrawnLeftHanded, listFileRoots } from "./scene/gltf-nodes.ts";
import { hasTriangles, hideMesh } from "./scene/meshes.ts";
import { readMatrix, readScene } from "./scene/read.ts";

/** Moves the nodes of a level's model with its platforms. */
export interface LevelView {
  /** The world that the level is in. */
  readonly world: World;
  /** The model's root. */
  readonly object: Node;
  /** The node that draws each platform, whose transform the view owns. A platform with no node is left out. */
  readonly platforms: ReadonlyMap<Mesh, TransformNode>;
  /** @internal What a platform's pose leaves out of each node's matrix in the world, such as its scale. */
  readonly shapes: ReadonlyMap<TransformNode, Matrix>;
}

/**
 * Joins `model`, as Babylon's loader made it, to the `level` that `loadLevel` read from the same file and `addLevel`
 * gave back as `added`. What the level lists as `hidden` is made invisible. Scale and turn the model first.
 */
export function createLevelView(
  world: World,
  level: { readonly hidden?: readonly string[]; readonly source?: Level["source"] },
  added: AddedLevel,
  model: Nodes,
): LevelView {
  const roots = listRoots("createLevelView", model);
  checkAdded(added);
  if (level.source) matchHands(level.source.leftHanded ?? false, roots);
  const scene = readScene(roots, {
    isScene: false,
    readMeshes: (mesh, matrix) => (hasTriangles(mesh) ? [toStandIn(matrix)] : []),
  });
  const matched = matchScene(level, added, scene);
  matched.hidden.forEach(hideMesh);

  const platforms = matched.platforms as Map<Mesh, TransformNode>;
  const shapes = new Map([...platforms.values()].map((node) => [node, findShape(node)]));
  // The loader starts a file's first animation, which would move them by a clock of its own.
  for (const playing of [...(roots[0]?.getScene().animatables ?? [])]) if (shapes.has(playing.target)) playing.stop();
  return { world, object: listFileRoots(roots)[0] ?? roots[0], platforms, shapes };
}

/** The level may be a server's too, so it is the picture that gives way. */
function matchHands(leftHanded: boolean, roots: Node[]): void {
  if (isDrawnLeftHanded(roots) === leftHanded) return;
  const files = listFileRoots(roots);
  for (const root of new Set(files.length > 0 ? files.slice(0, 1) : roots)) {
    if (root instanceof TransformNode) root.scaling.x *= -1;
  }
  console.warn(
    `createLevelView: the level was loaded ${leftHanded ? "left" : "right"}-handed and its model was not, so the ` +
      "model is now drawn mirrored to match. To see it as it was made, use " +
      `loadLevel(file, { scene }) from "surefoot/babylon", or pass { leftHanded: ${!leftHanded} }.`,
  );
}

function findShape(node: Node): Matrix {
  const matrix = readMatrix(node);
  return Matrix.FromArray(multiply(invertPose(toPose(matrix)), matrix));
}

const pose = /* @__PURE__ */ createPose();
const ONE = /* @__PURE__ */ Vector3.One();
const local = /* @__PURE__ */ new Matrix();
const other = /* @__PURE__ */ new Matrix();

/** Puts each platform's node where it is to be drawn. Call it each frame, after the world has advanced. */
export function updateLevelView(view: LevelView): void {
  for (const [mesh, node] of view.platforms) {
    const { position, rotation } = getMeshPose(view.world, mesh, pose);
    node.position.set(position.x, position.y, position.z);
    node.rotationQuaternion ??= new Quaternion();
    const turn = node.rotationQuaternion.set(rotation.x, rotation.y, rotation.z, rotation.w);
    (view.shapes.get(node) as Matrix).multiplyToRef(Matrix.ComposeToRef(ONE, turn, node.position, other), local);
    if (node.parent) local.multiplyToRef(node.parent.computeWorldMatrix(true).invertToRef(other), local);
    local.decompose(node.scaling, turn, node.position, node);
    // Under an unevenly scaled parent, no position, rotation and scale can give this pose. This is the rest of it.
    Matrix.ComposeToRef(node.scaling, turn, node.position, other).invert();
    node.setPreTransformMatrix(local.multiplyToRef(other, local)).computeWorldMatrix(true);
  }
}
