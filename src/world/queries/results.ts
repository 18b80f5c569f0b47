// What queries give.

import { copyVec3, type Vec3, vec3 } from "../../base/vector.ts";
import type { Character } from "../../character/character.ts";
import type { Stage } from "../../character/stage.ts";
import type { Impact } from "../../collision/cast/path.ts";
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

function writeContact(
  out: Partial<QueryContact>,
  world: Stage,
  from: Impact | Contact,
  character: Character | null,
): void {
  out.point = copyVec3(out.point ?? vec3(), from.point);
  out.normal = copyVec3(out.normal ?? vec3(), from.normal);
  out.mesh = world.scene.byId.get(from.mesh) ?? null;
  out.triangle = from.triangle;
  out.character = character;
}

/** Fills `out`, which may be empty, or else a new object. */
export function writeHit(
  out: Partial<CastHit> | undefined,
  world: Stage,
  impact: Impact,
  character: Character | null,
): CastHit {
  const hit = out ?? { distance: 0, point: vec3(), normal: vec3(), mesh: null, triangle: 0, character };
  hit.distance = impact.distance;
  writeContact(hit, world, impact, character);
  return hit as CastHit;
}

export function writeOverlap(
  out: Partial<Overlap> | undefined,
  world: Stage,
  contact: Contact,
  character: Character | null,
): Overlap {
  const overlap = out ?? { depth: 0, point: vec3(), normal: vec3(), mesh: null, triangle: 0, character };
  overlap.depth = contact.depth;
  writeContact(overlap, world, contact, character);
  return overlap as Overlap;
}
