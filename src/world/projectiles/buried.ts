// A projectile whose centre is in a solid shape. A sweep would meet that solid's own surface from within.

import { toLocal, toWorld } from "../../base/pose.ts";
import { addScaled, copyVec3 } from "../../base/vector.ts";
import type { Stage } from "../../character/stage.ts";
import { createCast } from "../../collision/cast/path.ts";
import { castThroughScene } from "../../collision/cast/through.ts";
import type { Capsule, Contact } from "../../collision/closest.ts";
import { findFall, findFallFrame } from "./fall.ts";
import type { Projectile } from "./projectile.ts";

const wayOut = /* @__PURE__ */ createCast();

function liftSphere(world: Stage, projectile: Projectile, sphere: Capsule): void {
  const { scene } = world;
  const { centre } = sphere;
  const frame = findFallFrame(findFall(world, projectile, centre).up);
  scene.frame = frame;
  if (frame) toLocal(centre, centre, frame);
  scene.solids?.lift({ scene, layers: projectile.settings.layers, ignoresMoving: false, progress: 1 }, sphere);
  if (frame) toWorld(centre, centre, frame);
  scene.frame = null;
}

/** If the overlap is with such a solid, moves the sphere out: by the shortest way, or upward if another mesh bars that. */
export function unburySphere(world: Stage, projectile: Projectile, sphere: Capsule, overlap: Contact): boolean {
  const { scene } = world;
  const { layers } = projectile.settings;
  if (overlap.depth <= sphere.radius || !scene.byId.get(overlap.mesh)?.source.solid) return false;
  copyVec3(wayOut.centre, sphere.centre);
  copyVec3(wayOut.direction, overlap.normal);
  wayOut.maxDistance = overlap.depth;
  wayOut.layers = layers;
  let isBarred = false;
  castThroughScene(scene, wayOut, ({ mesh }) => {
    isBarred ||= mesh !== overlap.mesh;
  });
  if (isBarred) liftSphere(world, projectile, sphere);
  else addScaled(sphere.centre, sphere.centre, overlap.normal, overlap.depth);
  return true;
}
