// A cast that nothing stops.

import type { BoxIndex } from "../box-index.ts";
import type { Mesh } from "../mesh.ts";
import type { Scene } from "../scene.ts";
import { castAtMesh } from "./cast.ts";
import { type Cast, createImpact, type Impact, NO_MESH } from "./path.ts";
import { lookAlong } from "./ray.ts";
import { isBlockedAtStart } from "./start.ts";
import { aimWalk, beginIndexWalk, createWalk, nextItem } from "./walk.ts";

type Report = (impact: Impact) => void;

const walk = /* @__PURE__ */ createWalk();
const limit = /* @__PURE__ */ createImpact();
const first = /* @__PURE__ */ createImpact();

function castThroughIndex(scene: Scene, index: BoxIndex<Mesh>, cast: Cast, report: Report): void {
  beginIndexWalk(walk, index, limit);
  for (let mesh = nextItem(walk, index, limit); mesh; mesh = nextItem(walk, index, limit)) {
    first.distance = limit.distance;
    first.mesh = NO_MESH;
    cast.onHit = cast.radius === 0 && !mesh.source.solid ? report : null;
    castAtMesh(first, scene, cast, mesh);
    if (first.mesh !== NO_MESH) report(first);
  }
}

/**
 * Reports where a cast first touches each mesh, in no order. One that blocks it at the start may be reported again
 * further on. A ray reports every triangle that it meets, unless the mesh is a solid.
 */
export function castThroughScene(scene: Scene, cast: Cast, report: Report): void {
  limit.distance = cast.maxDistance;
  cast.onHit = report;
  if (cast.radius > 0) isBlockedAtStart(first, scene, cast);
  lookAlong(cast);
  aimWalk(walk, cast, null);
  castThroughIndex(scene, scene.still, cast, report);
  castThroughIndex(scene, scene.moving, cast, report);
  cast.onHit = null;
}
