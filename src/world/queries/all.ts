// Queries that find everything. Each refills `out` if it is given one, and reuses the objects in it.

import { NO_OPTIONS } from "../../base/options.ts";
import type { Vec3 } from "../../base/vector.ts";
import type { Character } from "../../character/character.ts";
import { findBodies } from "../../character/crowd/bodies.ts";
import { beginBodyWalk, canBeMet, capsuleOf, findBodiesNear, nextCharacter } from "../../character/crowd/cast.ts";
import type { Stage } from "../../character/stage.ts";
import { castAtCapsule, touchCapsule } from "../../collision/cast/capsule.ts";
import { fromCastFrame } from "../../collision/cast/frame.ts";
import { createCast, createImpact, type Impact, NO_MESH, ON_SURFACE } from "../../collision/cast/path.ts";
import { castThroughScene } from "../../collision/cast/through.ts";
import { type Contact, createContact, TOUCH } from "../../collision/closest.ts";
import type { Mesh } from "../../collision/mesh.ts";
import { overlapEach } from "../../collision/overlap.ts";
import { checkWorld } from "../world.ts";
import { shorten, sortInPlace, takeSlot } from "./list.ts";
import {
  aim,
  type BoxSize,
  type CapsuleSize,
  type CastOptions,
  checkBoxCastNames,
  checkCapsuleCastNames,
  checkCapsuleNames,
  checkOutList,
  checkRayNames,
  checkSphereCastNames,
  checkSphereNames,
  orient,
  placeBox,
  placeCapsule,
  placePoint,
  placeSphere,
  type QueryOptions,
  readLayers,
  type SphereSize,
} from "./options.ts";
import {
  type CastHit,
  createHit,
  createOverlap,
  findMeshByPlace,
  type Overlap,
  type QueryContact,
  writeHit,
  writeOverlap,
} from "./results.ts";

const cast = createCast();
const impact = createImpact();
const limit = /* @__PURE__ */ createImpact();
const contact = createContact();

/** The list that is being filled. It holds nothing between queries. */
const filling = { world: null as Stage | null, list: null as CastHit[] | Overlap[] | null, count: 0 };

/** Breaks a tie as the queries for one thing do. */
function losesTie(a: QueryContact, b: QueryContact): boolean {
  if (a.character) return !b.character || a.character.id > b.character.id;
  if (!a.mesh || !b.mesh) return false;
  return a.mesh === b.mesh ? a.triangle > b.triangle : a.mesh.id > b.mesh.id;
}

const isFarther = (a: CastHit, b: CastHit): boolean =>
  a.distance === b.distance ? losesTie(a, b) : a.distance > b.distance;
const isShallower = (a: Overlap, b: Overlap): boolean => (a.depth === b.depth ? losesTie(a, b) : a.depth < b.depth);

function addHit(found: Impact, character: Character | null = null): void {
  fromCastFrame(found, cast);
  const mesh = findMeshByPlace(filling.world as Stage, found);
  writeHit(takeSlot(filling.list as CastHit[], filling.count++, createHit), found, mesh, character);
}

function addOverlap(found: Contact, mesh: Mesh | null, character: Character | null = null): void {
  fromCastFrame(found, cast);
  writeOverlap(takeSlot(filling.list as Overlap[], filling.count++, createOverlap), found, mesh, character);
}

/** A ray meets each triangle that shares an edge, and a shape may meet again the mesh that it starts against. */
function isRepeat(hits: CastHit[], count: number, hit: CastHit): boolean {
  if (!hit.mesh) return false;
  for (let i = count - 1; i >= 0 && hit.distance - hits[i].distance <= ON_SURFACE; i--) {
    if (hits[i].mesh === hit.mesh) return true;
  }
  for (let i = 0; cast.radius > 0 && i < count && hits[i].distance === 0; i++)
    if (hits[i].mesh === hit.mesh) return true;
  return false;
}

function dropRepeats(hits: CastHit[]): void {
  let count = 0;
  for (let i = 0; i < hits.length; i++) {
    const hit = hits[i];
    if (isRepeat(hits, count, hit)) continue;
    hits[i] = hits[count];
    hits[count++] = hit;
  }
  shorten(hits, count);
}

function beginList(out: CastHit[] | Overlap[], world: Stage): void {
  filling.world = world;
  filling.list = out;
  filling.count = 0;
}

function endList<Item extends object>(out: Item[], isAfter: (a: Item, b: Item) => boolean): void {
  filling.world = null;
  filling.list = null;
  shorten(out, filling.count);
  sortInPlace(out, isAfter);
}

function addCharacterHits(world: Stage, { ignore }: CastOptions): void {
  limit.distance = cast.maxDistance;
  const bodies = beginBodyWalk(world, cast, limit);
  for (let character = nextCharacter(bodies, limit); character; character = nextCharacter(bodies, limit)) {
    impact.distance = cast.maxDistance;
    impact.mesh = NO_MESH;
    if (canBeMet(character, ignore) && castAtCapsule(impact, cast, capsuleOf(character, cast)))
      addHit(impact, character);
  }
}

function addCharacterOverlaps(world: Stage, { ignore }: QueryOptions): void {
  const bodies = findBodies(world);
  for (let i = 0, count = findBodiesNear(bodies, cast); i < count; i++) {
    const { character } = bodies.near[i];
    contact.depth = TOUCH;
    if (canBeMet(character, ignore) && touchCapsule(contact, cast, capsuleOf(character, cast)))
      addOverlap(contact, null, character);
  }
}

function listHits(out: CastHit[], world: Stage, options: CastOptions): CastHit[] {
  beginList(out, world);
  castThroughScene(world.scene, cast, addHit);
  if (options.characters) addCharacterHits(world, options);
  endList(out, isFarther);
  dropRepeats(out);
  return out;
}

function listOverlaps(out: Overlap[], world: Stage, options: QueryOptions): Overlap[] {
  beginList(out, world);
  world.scene.frame = cast.frame;
  overlapEach(contact, world.scene, cast, addOverlap);
  world.scene.frame = null;
  if (options.characters) addCharacterOverlaps(world, options);
  endList(out, isShallower);
  return out;
}

/** Every surface that a line passes through, nearest first. A solid shape or a character counts once. */
export function castRayAll(
  world: Stage,
  origin: Readonly<Vec3>,
  direction: Readonly<Vec3>,
  options: CastOptions = NO_OPTIONS,
  out: CastHit[] = [],
): CastHit[] {
  checkWorld("castRayAll", world);
  checkRayNames("castRayAll", options);
  checkOutList("castRayAll", out);
  orient(cast, "castRayAll", world, options);
  aim(cast, "castRayAll", direction, options);
  placePoint(cast, "castRayAll", "origin", origin);
  return listHits(out, world, options);
}

/** Where a moving sphere first touches each mesh and character, nearest first. */
export function castSphereAll(
  world: Stage,
  origin: Readonly<Vec3>,
  direction: Readonly<Vec3>,
  options: CastOptions & SphereSize = NO_OPTIONS,
  out: CastHit[] = [],
): CastHit[] {
  checkWorld("castSphereAll", world);
  checkSphereCastNames("castSphereAll", options);
  checkOutList("castSphereAll", out);
  orient(cast, "castSphereAll", world, options);
  aim(cast, "castSphereAll", direction, options);
  placeSphere(cast, "castSphereAll", "origin", origin, options);
  return listHits(out, world, options);
}

/** As `castSphereAll`, for a capsule whose lowest point starts at `feet`. */
export function castCapsuleAll(
  world: Stage,
  feet: Readonly<Vec3>,
  direction: Readonly<Vec3>,
  options: CastOptions & CapsuleSize = NO_OPTIONS,
  out: CastHit[] = [],
): CastHit[] {
  checkWorld("castCapsuleAll", world);
  checkCapsuleCastNames("castCapsuleAll", options);
  checkOutList("castCapsuleAll", out);
  orient(cast, "castCapsuleAll", world, options);
  aim(cast, "castCapsuleAll", direction, options);
  placeCapsule(cast, "castCapsuleAll", feet, options);
  return listHits(out, world, options);
}

/** As `castSphereAll`, for a box that may be turned. */
export function castBoxAll(
  world: Stage,
  centre: Readonly<Vec3>,
  direction: Readonly<Vec3>,
  options: CastOptions & BoxSize = NO_OPTIONS,
  out: CastHit[] = [],
): CastHit[] {
  checkWorld("castBoxAll", world);
  checkBoxCastNames("castBoxAll", options);
  checkOutList("castBoxAll", out);
  orient(cast, "castBoxAll", world, options);
  aim(cast, "castBoxAll", direction, options);
  placeBox(cast, "castBoxAll", centre, options);
  return listHits(out, world, options);
}

/** Each mesh and character that is in a sphere, deepest first. */
export function overlapSphereAll(
  world: Stage,
  centre: Readonly<Vec3>,
  options: QueryOptions & SphereSize = NO_OPTIONS,
  out: Overlap[] = [],
): Overlap[] {
  checkWorld("overlapSphereAll", world);
  checkSphereNames("overlapSphereAll", options);
  checkOutList("overlapSphereAll", out);
  orient(cast, "overlapSphereAll", world, options);
  readLayers(cast, "overlapSphereAll", options);
  placeSphere(cast, "overlapSphereAll", "centre", centre, options);
  return listOverlaps(out, world, options);
}

/** As `overlapSphereAll`, for a capsule whose lowest point is at `feet`. */
export function overlapCapsuleAll(
  world: Stage,
  feet: Readonly<Vec3>,
  options: QueryOptions & CapsuleSize = NO_OPTIONS,
  out: Overlap[] = [],
): Overlap[] {
  checkWorld("overlapCapsuleAll", world);
  checkCapsuleNames("overlapCapsuleAll", options);
  checkOutList("overlapCapsuleAll", out);
  orient(cast, "overlapCapsuleAll", world, options);
  readLayers(cast, "overlapCapsuleAll", options);
  placeCapsule(cast, "overlapCapsuleAll", feet, options);
  return listOverlaps(out, world, options);
}
