// Keeps a node for each crate of a world, as they come and go.
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Quaternion } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { checkFunction } from "../../base/kinds.ts";
import { createPose } from "../../base/pose.ts";
import { type Crate, getCrateDrawPose, type World } from "../../index.ts";
import { checkWorld } from "../../world/world.ts";
import { matchCrates, WOOD } from "../shared/crates.ts";

/** Draws all the crates of a world. */
export interface CrateViews {
  /** The world that it follows. */
  readonly world: World;
  /** All of them hang beneath it. */
  readonly object: TransformNode;
  /** What stands at each crate's underside, as of the last update. */
  readonly byCrate: ReadonlyMap<Crate, TransformNode>;
  /** @internal */
  readonly createObject: (crate: Crate, scene: Scene) => Node;
  /** @internal The world's count of crates that had come or gone, at the last update. */
  changes: number;
}

const MATERIAL_NAME = "surefoot crate";

function createCrateBox({ size }: Crate, scene: Scene): Node {
  const box = CreateBox("crate", { width: size.x, height: size.y, depth: size.z }, scene);
  box.position.y = size.y / 2;
  box.receiveShadows = true;
  box.material =
    scene.getMaterialByName(MATERIAL_NAME) ??
    Object.assign(new StandardMaterial(MATERIAL_NAME, scene), { diffuseColor: Color3.FromHexString(WOOD) });
  return box;
}

/**
 * Draws each crate that is in a world, now or later. `createObject` makes what stands for one, with its origin at the
 * middle of the underside. By default that is a plain box, and the scene is the one that was made last.
 */
export function createCrateViews(
  world: World,
  createObject: (crate: Crate, scene: Scene) => Node = createCrateBox,
  scene?: Scene,
): CrateViews {
  checkWorld("createCrateViews", world);
  checkFunction("createCrateViews: createObject", createObject);
  const object = new TransformNode("crates", scene);
  object.metadata = { collision: false };
  return { world, object, byCrate: new Map(), createObject, changes: -1 };
}

function addHolder({ object, createObject }: CrateViews, crate: Crate): TransformNode {
  const model = createObject(crate, object.getScene());
  const holder = new TransformNode("crate holder", object.getScene());
  holder.rotationQuaternion = new Quaternion();
  holder.parent = object;
  model.parent = holder;
  return holder;
}

function removeHolder(holder: TransformNode): void {
  holder.dispose();
}

const pose = { yaw: 0, .../* @__PURE__ */ createPose() };

/** Adds, disposes of and places the nodes. Call it each frame, after the world has advanced. */
export function updateCrateViews(views: CrateViews): void {
  matchCrates(views, addHolder, removeHolder);
  for (const [crate, holder] of views.byCrate) {
    const { position, rotation } = getCrateDrawPose(views.world, crate, pose);
    holder.position.set(position.x, position.y, position.z);
    holder.rotationQuaternion?.set(rotation.x, rotation.y, rotation.z, rotation.w);
  }
}
