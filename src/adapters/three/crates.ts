// Keeps an object for each crate of a world, as they come and go.

import { BoxGeometry, Group, Mesh, MeshStandardMaterial, type Object3D, Quaternion, Vector3 } from "three";
import { checkFunction } from "../../base/kinds.ts";
import { type Crate, getCrateDrawPose, type World } from "../../index.ts";
import { checkWorld } from "../../world/world.ts";
import { matchCrates, WOOD } from "../shared/crates.ts";

/** Draws all the crates of a world. */
export interface CrateViews {
  /** The world that it follows. */
  readonly world: World;
  /** Add it to the scene. */
  readonly object: Object3D;
  /** What stands at each crate's underside, as of the last update. */
  readonly byCrate: ReadonlyMap<Crate, Object3D>;
  /** @internal */
  readonly createObject: (crate: Crate) => Object3D;
  /** @internal The world's count of crates that had come or gone, at the last update. */
  changes: number;
}

let plainBox: Mesh | undefined;

/** Copies share one geometry and one material, so none needs disposing of. */
export function createCrateBox({ size }: Crate): Object3D {
  plainBox ??= new Mesh(new BoxGeometry().translate(0, 0.5, 0), new MeshStandardMaterial({ color: WOOD }));
  const box = Object.assign(plainBox.clone(), { castShadow: true, receiveShadow: true });
  box.scale.copy(size);
  return box;
}

/**
 * Draws each crate that is in a world, now or later. `createObject` makes what stands for one, with its origin at the
 * middle of the underside. By default that is a plain box.
 */
export function createCrateViews(world: World, createObject: (crate: Crate) => Object3D = createCrateBox): CrateViews {
  checkWorld("createCrateViews", world);
  checkFunction("createCrateViews: createObject", createObject);
  return { world, object: new Group(), byCrate: new Map(), createObject, changes: -1 };
}

function addHolder({ object, createObject }: CrateViews, crate: Crate): Object3D {
  const holder = new Group().add(createObject(crate));
  object.add(holder);
  return holder;
}

function removeHolder(holder: Object3D): void {
  holder.removeFromParent();
}

const pose = { position: /* @__PURE__ */ new Vector3(), rotation: /* @__PURE__ */ new Quaternion(), yaw: 0 };

/** Adds, removes and places the objects. Call it each frame, after the world has advanced. */
export function updateCrateViews(views: CrateViews): void {
  matchCrates(views, addHolder, removeHolder);
  for (const [crate, holder] of views.byCrate) {
    getCrateDrawPose(views.world, crate, pose);
    holder.position.copy(pose.position);
    holder.quaternion.copy(pose.rotation);
  }
}
