import { type Box, copyVec3, emptyBox, vec3 } from "../base/vector.ts";
import { findInIndex } from "./box-index.ts";
import type { Cast } from "./cast/path.ts";
import { type Capsule, type Contact, TOUCH, touchTriangle } from "./closest.ts";
import type { Mesh } from "./mesh.ts";
import { touchSoup } from "./nearest.ts";
import { appendInFrame, appendStill, type Gathering } from "./posed.ts";
import { findMovingMeshes, type Scene, toWorldBox } from "./scene.ts";
import { createTriangleList, ONE_WAY, RECORD, releaseTriangles, type TriangleList } from "./triangle-list.ts";

// Queries keep a list of their own, so that one made in the middle of a step leaves the body's focus alone.
const around = createTriangleList();
const box = emptyBox();
const gathering: Gathering = { layers: 0, progress: 1 };
/** Metres from a shape's axis that an overlap searches first, and the factor by which it then widens. */
const FIRST_REACH = 1.25;
const WIDENING = 2;
/** Metres of radius up to which it is a quarter quicker to unpack all that a shape covers than to go nearest first. */
const SLIM = 0.5;
const searched: Capsule = { centre: /* @__PURE__ */ vec3(), span: 0, radius: 0 };
const found = { still: 0 };

export function boxCapsule(box: Box, { centre, span, radius }: Capsule): void {
  const reach = radius + TOUCH;
  box.min.x = centre.x - reach;
  box.min.y = centre.y - reach;
  box.min.z = centre.z - reach;
  box.max.x = centre.x + reach;
  box.max.y = centre.y + span + reach;
  box.max.z = centre.z + reach;
}

/** The triangles that may touch a capsule. The list is valid until the next call. */
export function gatherAround(scene: Scene, capsule: Capsule, layers: number): TriangleList {
  boxCapsule(box, capsule);
  around.end = 0;
  gathering.layers = layers;
  appendStill(around, scene, box, gathering);
  scene.appendMoving?.(around, scene, box, gathering);
  return around;
}

/** As `gatherAround`, narrowed to one mesh or to those that never move. */
export function gatherOnly(scene: Scene, capsule: Capsule, layers: number, only: Cast["only"]): TriangleList {
  if (!only) return gatherAround(scene, capsule, layers);
  boxCapsule(box, capsule);
  around.end = 0;
  gathering.layers = layers;
  if (only === "still") appendStill(around, scene, box, gathering);
  else appendInFrame(around, scene, only, box);
  return around;
}

/** Finds the triangle of a list that is deepest in a capsule, and says whether any is. One-way ones are left out. */
export function touchAny(out: Contact, capsule: Capsule, { data, end }: TriangleList): boolean {
  out.depth = TOUCH;
  for (let at = 0; at < end; at += RECORD) if (data[at + ONE_WAY] === 0) touchTriangle(out, capsule, data, at);
  return out.depth > TOUCH;
}

/** Call it after `gatherAround`, unless the capsule is known to be small. The `data` that it gave stays valid. */
export function releaseAround(): void {
  releaseTriangles(around);
}

/** Deepens `out` by what of a mesh is in `searched`. */
function touchMesh(out: Contact, scene: Scene, capsule: Capsule, mesh: Mesh): void {
  const { source, oneWay } = mesh;
  if (oneWay) return;
  if (source.generator || searched.radius <= SLIM) {
    const { data, end } = gatherOnly(scene, searched, 0, mesh);
    for (let at = 0; at < end; at += RECORD) touchTriangle(out, capsule, data, at);
    releaseAround();
  } else touchSoup(out, scene, capsule, mesh, source);
}

/** Fills `near` in both of the scene's indexes with the meshes that may touch a capsule. Returns how many there are in all. */
function findMeshesAround(scene: Scene, capsule: Capsule): number {
  boxCapsule(box, capsule);
  const reach = toWorldBox(scene, box);
  found.still = findInIndex(scene.still, reach);
  return found.still + findMovingMeshes(scene, reach);
}

function getMeshAround({ still, moving }: Scene, place: number): Mesh {
  return place < found.still ? still.near[place] : moving.near[place - found.still];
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
  // The deepest triangle is the one nearest the axis, so a wide shape need not look at all that it covers.
  for (let reach = FIRST_REACH; ; reach *= WIDENING) {
    const least = Math.max(TOUCH, capsule.radius - reach);
    searched.radius = Math.min(reach, capsule.radius);
    out.depth = least;
    for (let i = 0, count = only ? 1 : findMeshesAround(scene, searched); i < count; i++) {
      const mesh = only ?? getMeshAround(scene, i);
      if (mesh.layers & layers) touchMesh(out, scene, capsule, mesh);
    }
    if (out.depth > least || least === TOUCH) break;
  }
  scene.solids?.overlap(out, scene, capsule, layers, only);
  return out.depth > TOUCH;
}

/** Reports what is deepest of each mesh that is in a capsule, in no order. `report` must not search the scene. */
export function overlapEach(
  out: Contact,
  scene: Scene,
  capsule: Cast,
  report: (contact: Contact, mesh: Mesh) => void,
): void {
  for (let i = 0, count = findMeshesAround(scene, capsule); i < count; i++) {
    const mesh = getMeshAround(scene, i);
    if (mesh.layers & capsule.layers && overlapScene(out, scene, capsule, capsule.layers, mesh)) report(out, mesh);
  }
}
