// Queries that find one thing. Each fills `out` if it is given one, and then allocates nothing.

import { NO_OPTIONS } from "../../base/options.ts";
import { copyVec3, type Vec3, vec3 } from "../../base/vector.ts";
import { castAtCharacters, overlapCharacters } from "../../character/crowd/cast.ts";
import type { Stage } from "../../character/stage.ts";
import { castAtScene } from "../../collision/cast/cast.ts";
import { fromCastFrame, toCastFrame } from "../../collision/cast/frame.ts";
import { createCast, createImpact } from "../../collision/cast/path.ts";
import { createContact } from "../../collision/closest.ts";
import { overlapScene } from "../../collision/overlap.ts";
import { checkWorld } from "../world.ts";
import {
  aim,
  type BoxSize,
  type CapsuleSize,
  type CastOptions,
  checkBoxCastNames,
  checkCapsuleCastNames,
  checkCapsuleNames,
  checkOut,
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
  findMeshById,
  findMeshByPlace,
  type Overlap,
  writeHit,
  writeOverlap,
} from "./results.ts";

/** Feet that rounding has put this many metres under a floor still find it. */
const FLOOR_SLACK = 1e-3;
const DOWN = vec3(0, -1, 0);

const cast = createCast();
const impact = createImpact();
const contact = createContact();

function runCast(out: Partial<CastHit> | undefined, world: Stage, options: CastOptions): CastHit | null {
  const hitsMesh = castAtScene(impact, world.scene, cast);
  const character = options.characters ? castAtCharacters(impact, world, cast, options.ignore ?? null) : null;
  if (!hitsMesh && !character) return null;
  fromCastFrame(impact, cast);
  return writeHit(out ?? createHit(), impact, (out ? findMeshByPlace : findMeshById)(world, impact), character);
}

function runOverlap(out: Partial<Overlap> | undefined, world: Stage, options: QueryOptions): Overlap | null {
  world.scene.frame = cast.frame;
  const touchesMesh = overlapScene(contact, world.scene, cast, cast.layers);
  world.scene.frame = null;
  const character = options.characters ? overlapCharacters(contact, world, cast, options.ignore ?? null) : null;
  if (!touchesMesh && !character) return null;
  fromCastFrame(contact, cast);
  return writeOverlap(
    out ?? createOverlap(),
    contact,
    (out ? findMeshByPlace : findMeshById)(world, contact),
    character,
  );
}

/** The first thing along a line, or null. `direction` may have any length but zero. */
export function castRay(
  world: Stage,
  origin: Readonly<Vec3>,
  direction: Readonly<Vec3>,
  options: CastOptions = NO_OPTIONS,
  out?: Partial<CastHit>,
): CastHit | null {
  checkWorld("castRay", world);
  checkRayNames("castRay", options);
  checkOut("castRay", out);
  orient(cast, "castRay", world, options);
  aim(cast, "castRay", direction, options);
  placePoint(cast, "castRay", "origin", origin);
  return runCast(out, world, options);
}

/** The first thing that a moving sphere touches, or null. What it starts in counts only if it moves further in. */
export function castSphere(
  world: Stage,
  origin: Readonly<Vec3>,
  direction: Readonly<Vec3>,
  options: CastOptions & SphereSize = NO_OPTIONS,
  out?: Partial<CastHit>,
): CastHit | null {
  checkWorld("castSphere", world);
  checkSphereCastNames("castSphere", options);
  checkOut("castSphere", out);
  orient(cast, "castSphere", world, options);
  aim(cast, "castSphere", direction, options);
  placeSphere(cast, "castSphere", "origin", origin, options);
  return runCast(out, world, options);
}

/** As `castSphere`, for a capsule whose lowest point starts at `feet`. */
export function castCapsule(
  world: Stage,
  feet: Readonly<Vec3>,
  direction: Readonly<Vec3>,
  options: CastOptions & CapsuleSize = NO_OPTIONS,
  out?: Partial<CastHit>,
): CastHit | null {
  checkWorld("castCapsule", world);
  checkCapsuleCastNames("castCapsule", options);
  checkOut("castCapsule", out);
  orient(cast, "castCapsule", world, options);
  aim(cast, "castCapsule", direction, options);
  placeCapsule(cast, "castCapsule", feet, options);
  return runCast(out, world, options);
}

/** As `castSphere`, for a box that may be turned. */
export function castBox(
  world: Stage,
  centre: Readonly<Vec3>,
  direction: Readonly<Vec3>,
  options: CastOptions & BoxSize = NO_OPTIONS,
  out?: Partial<CastHit>,
): CastHit | null {
  checkWorld("castBox", world);
  checkBoxCastNames("castBox", options);
  checkOut("castBox", out);
  orient(cast, "castBox", world, options);
  aim(cast, "castBox", direction, options);
  placeBox(cast, "castBox", centre, options);
  return runCast(out, world, options);
}

/** The thing that is deepest in a sphere, or null. Touching is not overlap. */
export function overlapSphere(
  world: Stage,
  centre: Readonly<Vec3>,
  options: QueryOptions & SphereSize = NO_OPTIONS,
  out?: Partial<Overlap>,
): Overlap | null {
  checkWorld("overlapSphere", world);
  checkSphereNames("overlapSphere", options);
  checkOut("overlapSphere", out);
  orient(cast, "overlapSphere", world, options);
  readLayers(cast, "overlapSphere", options);
  placeSphere(cast, "overlapSphere", "centre", centre, options);
  return runOverlap(out, world, options);
}

/** As `overlapSphere`, for a capsule whose lowest point is at `feet`. */
export function overlapCapsule(
  world: Stage,
  feet: Readonly<Vec3>,
  options: QueryOptions & CapsuleSize = NO_OPTIONS,
  out?: Partial<Overlap>,
): Overlap | null {
  checkWorld("overlapCapsule", world);
  checkCapsuleNames("overlapCapsule", options);
  checkOut("overlapCapsule", out);
  orient(cast, "overlapCapsule", world, options);
  readLayers(cast, "overlapCapsule", options);
  placeCapsule(cast, "overlapCapsule", feet, options);
  return runOverlap(out, world, options);
}

/** The first surface at or below a point, however steep, or null. It is at the result's `point`. */
export function findFloor(
  world: Stage,
  point: Readonly<Vec3>,
  options: CastOptions = NO_OPTIONS,
  out?: Partial<CastHit>,
): CastHit | null {
  checkWorld("findFloor", world);
  checkRayNames("findFloor", options);
  checkOut("findFloor", out);
  orient(cast, "findFloor", world, options);
  aim(cast, "findFloor", DOWN, options);
  placePoint(cast, "findFloor", "point", point);
  copyVec3(cast.direction, DOWN);
  const { y } = cast.centre;
  cast.centre.y += FLOOR_SLACK;
  cast.maxDistance += FLOOR_SLACK;
  const hit = runCast(out, world, options);
  if (hit) hit.distance = Math.max(0, y - toCastFrame(impact.point, cast).y);
  return hit;
}
