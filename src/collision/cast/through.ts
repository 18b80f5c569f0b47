// A cast that nothing stops.

import type { Scene } from "../scene.ts";
import { poseMesh } from "../scene.ts";
import { castAtScene } from "./cast.ts";
import { type Cast, createImpact, type Impact } from "./path.ts";
import { aimWalk, beginIndexWalk, createWalk, nextItem } from "./walk.ts";

const walk = /* @__PURE__ */ createWalk();
const limit = /* @__PURE__ */ createImpact();
const first = /* @__PURE__ */ createImpact();

/**
 * Reports where a cast first touches each mesh, in no order. A ray reports every triangle that it meets, unless the
 * mesh is a solid. The impact is overwritten after each call.
 */
export function castThroughScene(scene: Scene, cast: Cast, report: (impact: Impact) => void): void {
  limit.distance = cast.maxDistance;
  aimWalk(walk, cast, null);
  for (const index of [scene.still, scene.moving]) {
    beginIndexWalk(walk, index, limit);
    for (let mesh = nextItem(walk, index, limit); mesh; mesh = nextItem(walk, index, limit)) {
      if (!(mesh.layers & cast.layers)) continue;
      poseMesh(scene, mesh);
      cast.only = mesh;
      cast.onHit = cast.radius === 0 && !mesh.source.solid ? report : null;
      if (castAtScene(first, scene, cast)) report(first);
    }
  }
  cast.only = null;
  cast.onHit = null;
}
