import { copyVec3, emptyBox, vec3 } from "../base/vector.ts";
import { findInIndex } from "./box-index.ts";
import type { Cast } from "./cast/path.ts";
import { type Capsule, type Contact, TOUCH, touchTriangle } from "./closest.ts";
import type { Mesh } from "./mesh.ts";
import { appendTriangles } from "./posed.ts";
import { findMovingMeshes, type Scene } from "./scene.ts";
import { createTriangleList, ONE_WAY, RECORD, releaseTriangles, type TriangleList } from "./triangle-list.ts";

// Queries keep a list of their own, so that one made in the middle of a step leaves the body's focus alone.
const around = createTriangleList();
const box = emptyBox();
/** Metres from a shape's axis that an overlap searches first, and the factor by which it then widens. */
const FIRST_REACH = 2;
const WIDENING = 2;
const searched: Capsule = { centre: vec3(), span: 0, radius: 0 };

function boxCapsule({ centre, span, radius }: Capsule): void {
  const reach = radius + TOUCH;
  box.min.x = centre.x - reach;
  box.min.y = centre.y - reach;
  box.min.z = centre.z - reach;
  box.max.x = centre.x + reach;
  box.max.y = centre.y + span + reach;
  box.max.z = centre.z + reach;
}

/** The triangles that may touch a capsule. The list is valid until the next call. */
export function gatherAround(scene: Scene, capsule: Capsule, layers: number, only: Cast["only"]): TriangleList {
  boxCapsule(capsule);
  around.end = 0;
  if (only && only !== "still") {
    appendTriangles(around, only, box);
    return around;
  }
  for (let i = 0, count = findInIndex(scene.still, box); i < count; i++) {
    const mesh = scene.still.near[i];
    if (mesh.layers & layers) appendTriangles(around, mesh, box);
  }
  for (let i = 0, count = only ? 0 : findMovingMeshes(scene, box); i < count; i++) {
    const mesh = scene.moving.near[i];
    if (mesh.layers & layers) appendTriangles(around, mesh, box);
  }
  return around;
}

/** Call it after `gatherAround`, unless the capsule is known to be small. The `data` that it gave stays valid. */
export function releaseAround(): void {
  releaseTriangles(around);
}

/** Finds the triangle that is deepest in a capsule, or the way out of a solid that holds it. One-way meshes are left out. */
export function overlapScene(
  out: Contact,
  scene: Scene,
  capsule: Capsule,
  layers: number,
  only: Mesh | null = null,
): boolean {
  copyVec3(searched.centre, capsule.centre);
  searched.span = capsule.span;
  // The deepest triangle is the one nearest the axis, so a wide shape need not unpack all that it covers.
  for (let reach = FIRST_REACH; ; reach *= WIDENING) {
    searched.radius = Math.min(reach, capsule.radius);
    const { data, end } = gatherAround(scene, searched, layers, only);
    out.depth = TOUCH;
    for (let at = 0; at < end; at += RECORD) if (data[at + ONE_WAY] === 0) touchTriangle(out, capsule, data, at);
    if (out.depth >= capsule.radius - reach) break;
  }
  releaseAround();
  scene.solids?.overlap(out, scene, capsule, layers, only);
  return out.depth > TOUCH;
}

/** The meshes that may touch a capsule, posed. */
export function listOverlapped(scene: Scene, capsule: Capsule, layers: number): Mesh[] {
  boxCapsule(capsule);
  const still = scene.still.near.slice(0, findInIndex(scene.still, box));
  const moving = scene.moving.near.slice(0, findMovingMeshes(scene, box));
  return [...still, ...moving].filter((mesh) => mesh.layers & layers);
}
