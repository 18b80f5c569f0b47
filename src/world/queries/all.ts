// Queries that find everything. Each refills `out` if it is given one, and reuses the objects in it.

import { NO_OPTIONS } from "../../base/options.ts";
import type { Vec3 } from "../../base/vector.ts";
import type { Character } from "../../character/character.ts";
import { capsuleOf } from "../../character/crowd/cast.ts";
import type { Stage } from "../../character/stage.ts";
import { castAtCapsule, touchCapsule } from "../../collision/cast/capsule.ts";
import { createCast, createImpact, NO_MESH, ON_SURFACE } from "../../collision/cast/path.ts";
import { castThroughScene } from "../../collision/cast/through.ts";
import { createContact, TOUCH } from "../../collision/closest.ts";
import { listOverlapped, overlapScene } from "../../collision/overlap.ts";
import { checkWorld } from "../world.ts";
import {
  aim,
  type BoxSize,
  type CapsuleSize,
  type CastOptions,
  checkBoxCastNames,
  checkCapsuleCastNames,
  checkCapsuleNames,
  checkRayNames,
  checkSphereCastNames,
  checkSphereNames,
  placeBox,
  placeCapsule,
  placePoint,
  placeSphere,
  type QueryOptions,
  readLayers,
  type SphereSize,
} from "./options.ts";
import type { QueryContact } from "./results.ts";
import { type CastHit, type Overlap, writeHit, writeOverlap } from "./results.ts";

const cast = createCast();
const impact = createImpact();
const contact = createContact();

function listCharacters({ characters }: Stage, options: QueryOptions): Character[] {
  return options.characters ? characters.filter((it) => it !== options.ignore && it.state.hold !== "unplaced") : [];
}

/** Breaks a tie as the queries for one thing do. Characters are found in id order, and the sort keeps that. */
function compareContacts(a: QueryContact, b: QueryContact): number {
  return a.mesh && b.mesh ? a.mesh.id - b.mesh.id || a.triangle - b.triangle : +!a.mesh - +!b.mesh;
}

/** A ray through an edge or a corner meets each triangle that shares it. Only the first is kept. */
function dropRepeats(hits: CastHit[]): void {
  let count = 0;
  for (const hit of hits) {
    let isRepeat = false;
    for (let i = count - 1; i >= 0 && hit.distance - hits[i].distance <= ON_SURFACE; i--) {
      isRepeat ||= hit.mesh !== null && hit.mesh === hits[i].mesh;
    }
    if (!isRepeat) hits[count++] = hit;
  }
  hits.length = count;
}

function listHits(out: CastHit[], world: Stage, options: CastOptions): CastHit[] {
  let count = 0;
  castThroughScene(world.scene, cast, (found) => {
    out[count] = writeHit(out[count], world, found, null);
    count++;
  });
  for (const character of listCharacters(world, options)) {
    impact.distance = cast.maxDistance;
    impact.mesh = NO_MESH;
    if (!castAtCapsule(impact, cast, capsuleOf(character))) continue;
    out[count] = writeHit(out[count], world, impact, character);
    count++;
  }
  out.length = count;
  dropRepeats(out.sort((a, b) => a.distance - b.distance || compareContacts(a, b)));
  return out;
}

function listOverlaps(out: Overlap[], world: Stage, options: QueryOptions): Overlap[] {
  let count = 0;
  for (const mesh of listOverlapped(world.scene, cast, cast.layers)) {
    if (!overlapScene(contact, world.scene, cast, cast.layers, mesh)) continue;
    out[count] = writeOverlap(out[count], world, contact, null);
    count++;
  }
  for (const character of listCharacters(world, options)) {
    contact.depth = TOUCH;
    if (!touchCapsule(contact, cast, capsuleOf(character))) continue;
    out[count] = writeOverlap(out[count], world, contact, character);
    count++;
  }
  out.length = count;
  return out.sort((a, b) => b.depth - a.depth || compareContacts(a, b));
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
  aim(cast, "castSphereAll", direction, options);
  placeSphere(cast, "castSphereAll", "origin", origin, options);
  return listHits(out, world, options);
}

/** As `castSphereAll`, for an upright capsule whose lowest point starts at `feet`. */
export function castCapsuleAll(
  world: Stage,
  feet: Readonly<Vec3>,
  direction: Readonly<Vec3>,
  options: CastOptions & CapsuleSize = NO_OPTIONS,
  out: CastHit[] = [],
): CastHit[] {
  checkWorld("castCapsuleAll", world);
  checkCapsuleCastNames("castCapsuleAll", options);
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
  readLayers(cast, "overlapSphereAll", options);
  placeSphere(cast, "overlapSphereAll", "centre", centre, options);
  return listOverlaps(out, world, options);
}

/** As `overlapSphereAll`, for an upright capsule whose lowest point is at `feet`. */
export function overlapCapsuleAll(
  world: Stage,
  feet: Readonly<Vec3>,
  options: QueryOptions & CapsuleSize = NO_OPTIONS,
  out: Overlap[] = [],
): Overlap[] {
  checkWorld("overlapCapsuleAll", world);
  checkCapsuleNames("overlapCapsuleAll", options);
  readLayers(cast, "overlapCapsuleAll", options);
  placeCapsule(cast, "overlapCapsuleAll", feet, options);
  return listOverlaps(out, world, options);
}
