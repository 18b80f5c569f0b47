// What queries give.

import { copyVec3, emptyBox, padBox, type Vec3, vec3 } from "../../base/vector.ts";
import type { Character } from "../../character/character.ts";
import type { Stage } from "../../character/stage.ts";
import { type BoxIndex, findInIndex } from "../../collision/box-index.ts";
import { type Impact, NO_MESH } from "../../collision/cast/path.ts";
import type { Contact } from "../../collision/closest.ts";
import type { Mesh } from "../../collision/mesh.ts";

/** What a query touched: a mesh's triangle or a character. */
export interface QueryContact {
  /** On the surface that was touched. */
  point: Vec3;
  /** Of length 1, pointing from that surface to the query's shape. */
  normal: Vec3;
  /** Null for a character. */
  mesh: Mesh | null;
  /** Counts from 0 in the order that the mesh was given, and is -1 for a character. */
  triangle: number;
  /** Null for a mesh. */
  character: Character | null;
}

/** What a cast met first. */
export interface CastHit extends QueryContact {
  /** Metres travelled before touching. */
  distance: number;
}

/** What is deepest in a shape. */
export interface Overlap extends QueryContact {
  /** Metres that the shape must move along the normal to be clear of this one thing. */
  depth: number;
}

/** Metres round a point of contact within which its mesh is looked for. */
const NEAR = 1e-3;
const spot = /* @__PURE__ */ emptyBox();

function findAtSpot(index: BoxIndex<Mesh>, from: Impact | Contact): Mesh | null {
  for (let i = findInIndex(index, spot); i-- > 0; ) if (index.near[i].id === from.mesh) return index.near[i];
  return null;
}

export function findMeshById({ scene }: Stage, from: Impact | Contact): Mesh | null {
  return scene.byId.get(from.mesh) ?? null;
}

/** The same mesh as `findMeshById` gives. An id is too large for V8 to pass to a `Map` without allocating. */
export function findMeshByPlace(world: Stage, from: Impact | Contact): Mesh | null {
  if (from.mesh === NO_MESH) return null;
  copyVec3(spot.min, from.point);
  copyVec3(spot.max, from.point);
  padBox(spot, spot, NEAR);
  return findAtSpot(world.scene.still, from) ?? findAtSpot(world.scene.moving, from) ?? findMeshById(world, from);
}

export function createHit(): CastHit {
  return { distance: 0, point: vec3(), normal: vec3(), mesh: null, triangle: 0, character: null };
}

export function createOverlap(): Overlap {
  return { depth: 0, point: vec3(), normal: vec3(), mesh: null, triangle: 0, character: null };
}

function writeContact(
  out: Partial<QueryContact>,
  from: Impact | Contact,
  mesh: Mesh | null,
  character: Character | null,
): void {
  out.point = copyVec3(out.point ?? vec3(), from.point);
  out.normal = copyVec3(out.normal ?? vec3(), from.normal);
  out.mesh = mesh;
  out.triangle = from.triangle;
  out.character = character;
}

/** Fills `out`, which may be empty. */
export function writeHit(
  out: Partial<CastHit>,
  impact: Impact,
  mesh: Mesh | null,
  character: Character | null,
): CastHit {
  out.distance = impact.distance;
  writeContact(out, impact, mesh, character);
  return out as CastHit;
}

export function writeOverlap(
  out: Partial<Overlap>,
  contact: Contact,
  mesh: Mesh | null,
  character: Character | null,
): Overlap {
  out.depth = contact.depth;
  writeContact(out, contact, mesh, character);
  return out as Overlap;
}
