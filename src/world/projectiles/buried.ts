// A projectile whose centre is in a solid shape. A sweep would meet that solid's own surface from within.

import { addScaled, copyVec3 } from "../../base/vector.ts";
import { createCast } from "../../collision/cast/path.ts";
import { castThroughScene } from "../../collision/cast/through.ts";
import type { Capsule, Contact } from "../../collision/closest.ts";
import type { Scene } from "../../collision/scene.ts";

const wayOut = /* @__PURE__ */ createCast();

/** If the overlap is with such a solid, moves the sphere out: by the shortest way, or upward if another mesh bars that. */
export function unburySphere(scene: Scene, sphere: Capsule, layers: number, overlap: Contact): boolean {
  if (overlap.depth <= sphere.radius || !scene.byId.get(overlap.mesh)?.source.solid) return false;
  copyVec3(wayOut.centre, sphere.centre);
  copyVec3(wayOut.direction, overlap.normal);
  wayOut.maxDistance = overlap.depth;
  wayOut.layers = layers;
  let isBarred = false;
  castThroughScene(scene, wayOut, ({ mesh }) => {
    isBarred ||= mesh !== overlap.mesh;
  });
  if (isBarred) scene.solids?.lift({ scene, layers, ignoresMoving: false, progress: 1 }, sphere);
  else addScaled(sphere.centre, sphere.centre, overlap.normal, overlap.depth);
  return true;
}
