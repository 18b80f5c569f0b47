import { checkRange, checkVec3, MAX_COORDINATE } from "../base/check.ts";
import { createNameCheck, NO_OPTIONS, type OptionTable } from "../base/options.ts";
import { copyVec3, isZeroVec3, type Vec3, vec3 } from "../base/vector.ts";
import type { Character } from "../character/character.ts";
import { castAtCharacters, overlapCharacters } from "../character/crowd/cast.ts";
import type { Stage } from "../character/stage.ts";
import { castAtScene } from "../collision/cast/cast.ts";
import { aimCast, createCast, createImpact } from "../collision/cast/path.ts";
import { createContact } from "../collision/closest.ts";
import { ALL_LAYERS, type Mesh } from "../collision/mesh.ts";
import { overlapScene } from "../collision/overlap.ts";
import { checkWorld } from "./world.ts";

/** What a query can find. */
export interface QueryOptions {
  /** Only meshes that share a bit with this mask count. Default: every layer. */
  layers?: number;
  /** Characters count too. Default false. */
  characters?: boolean;
  /** A character to leave out, such as the one who is looking. */
  ignore?: Character | null;
}

/** What a cast can find, and how far it goes. */
export interface CastOptions extends QueryOptions {
  /** Metres. Default Infinity. */
  maxDistance?: number;
}

/** The size of a sphere. */
export interface SphereSize {
  /** Metres. Default 0.35, as for a character. */
  radius?: number;
}

/** The size of an upright capsule. */
export interface CapsuleSize extends SphereSize {
  /** Metres from the feet to the top, at least twice the radius. Default 1.8, as for a character. */
  height?: number;
}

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

export const DEFAULT_RADIUS = 0.35;
export const DEFAULT_HEIGHT = 1.8;
/** Below this many metres a shape is smaller than the tolerances. */
const MIN_RADIUS = 1e-4;
/** Feet that rounding has put this many metres under a floor still find it. */
const FLOOR_SLACK = 1e-3;
const DOWN = vec3(0, -1, 0);

const QUERY_OPTIONS: OptionTable<QueryOptions> = {
  layers: { aka: "(layer|collision.*)?Mask|collidesWith|(collision|filter)Groups", hint: "It is a mask of 32 bits." },
  characters: { aka: "(hits?|include)Characters", hint: "It is true or false. To leave one out, use ignore." },
  ignore: {
    aka: "exclude|(filter)?Exclude(Collider|RigidBody)|(ignored?|exclude)(Actor|Character)|skip",
    hint: "It is one character.",
  },
};

export const CAST_OPTIONS: OptionTable<CastOptions> = {
  maxDistance: { aka: "far|distance|(max|ray)?Length|(max)?Range|maxToi|maxTimeOfImpact", hint: "It is in metres." },
  ...QUERY_OPTIONS,
};

const SPHERE_SIZE: OptionTable<SphereSize> = { radius: { aka: "(sphere|capsule|agent)Radius|diameter" } };

export const CAPSULE_SIZE: OptionTable<CapsuleSize> = {
  ...SPHERE_SIZE,
  height: { aka: "(capsule|agent|half)+Height", hint: "It is the whole height: 2 * (halfHeight + radius)." },
};

const checkRayNames = /* @__PURE__ */ createNameCheck(CAST_OPTIONS);
const checkSphereCastNames = /* @__PURE__ */ createNameCheck(CAST_OPTIONS, SPHERE_SIZE);
const checkCapsuleCastNames = /* @__PURE__ */ createNameCheck(CAST_OPTIONS, CAPSULE_SIZE);
const checkSphereNames = /* @__PURE__ */ createNameCheck(SPHERE_SIZE, QUERY_OPTIONS);
const checkCapsuleNames = /* @__PURE__ */ createNameCheck(CAPSULE_SIZE, QUERY_OPTIONS);

const cast = createCast();
const impact = createImpact();
const contact = createContact();

function placeSphere(name: string, centre: Readonly<Vec3>, radius: number): void {
  checkVec3(name, centre);
  copyVec3(cast.centre, centre);
  cast.radius = radius;
  cast.span = 0;
}

function readRadius(caller: string, { radius = DEFAULT_RADIUS }: SphereSize): number {
  return checkRange(`${caller}: radius`, radius, MIN_RADIUS, MAX_COORDINATE, "For a line, use castRay.");
}

function placeCapsule(caller: string, feet: Readonly<Vec3>, size: CapsuleSize): void {
  const radius = readRadius(caller, size);
  const { height = Math.max(DEFAULT_HEIGHT, 2 * radius) } = size;
  checkRange(`${caller}: height`, height, 2 * radius, MAX_COORDINATE, "It includes both rounded ends.");
  placeSphere(`${caller}: feet`, feet, radius);
  cast.centre.y += radius;
  cast.span = height - 2 * radius;
}

function readLayers(caller: string, { layers = ALL_LAYERS }: QueryOptions): number {
  return checkRange(`${caller}: layers`, layers, -0x8000_0000, ALL_LAYERS, "It is a mask of 32 bits.") | 0;
}

function aim(caller: string, direction: Readonly<Vec3>, options: CastOptions): void {
  // Only the heading matters, so any finite length will do.
  const isSound = Number.isFinite(direction?.x) && Number.isFinite(direction.y) && Number.isFinite(direction.z);
  if (!isSound) checkVec3(`${caller}: direction`, direction);
  if (isZeroVec3(direction)) {
    throw new RangeError(`${caller}: direction is (0, 0, 0), which points nowhere. Skip the cast when nothing moves.`);
  }
  aimCast(cast, direction);
  cast.layers = readLayers(caller, options);
  const { maxDistance = Infinity } = options;
  cast.maxDistance = checkRange(`${caller}: maxDistance`, maxDistance, 0, Infinity, "It is in metres.");
}

function runCast(world: Stage, { characters = false, ignore = null }: CastOptions): CastHit | null {
  const hitsMesh = castAtScene(impact, world.scene, cast);
  const character = characters ? castAtCharacters(impact, world, cast, ignore) : null;
  if (!hitsMesh && !character) return null;
  return {
    distance: impact.distance,
    point: copyVec3(vec3(), impact.point),
    normal: copyVec3(vec3(), impact.normal),
    mesh: world.scene.byId.get(impact.mesh) ?? null,
    triangle: impact.triangle,
    character,
  };
}

function runOverlap(caller: string, world: Stage, options: QueryOptions): Overlap | null {
  const touchesMesh = overlapScene(contact, world.scene, cast, readLayers(caller, options));
  const character = options.characters ? overlapCharacters(contact, world, cast, options.ignore ?? null) : null;
  if (!touchesMesh && !character) return null;
  return {
    depth: contact.depth,
    point: copyVec3(vec3(), contact.point),
    normal: copyVec3(vec3(), contact.normal),
    mesh: world.scene.byId.get(contact.mesh) ?? null,
    triangle: contact.triangle,
    character,
  };
}

/** The first thing along a line, or null. `direction` may have any length but zero. */
export function castRay(
  world: Stage,
  origin: Readonly<Vec3>,
  direction: Readonly<Vec3>,
  options: CastOptions = NO_OPTIONS,
): CastHit | null {
  checkWorld("castRay", world);
  checkRayNames("castRay", options);
  aim("castRay", direction, options);
  placeSphere("castRay: origin", origin, 0);
  return runCast(world, options);
}

/** The first thing that a moving sphere touches, or null. What it starts in counts only if it moves further in. */
export function castSphere(
  world: Stage,
  origin: Readonly<Vec3>,
  direction: Readonly<Vec3>,
  options: CastOptions & SphereSize = NO_OPTIONS,
): CastHit | null {
  checkWorld("castSphere", world);
  checkSphereCastNames("castSphere", options);
  aim("castSphere", direction, options);
  placeSphere("castSphere: origin", origin, readRadius("castSphere", options));
  return runCast(world, options);
}

/** As `castSphere`, for an upright capsule whose lowest point starts at `feet`. */
export function castCapsule(
  world: Stage,
  feet: Readonly<Vec3>,
  direction: Readonly<Vec3>,
  options: CastOptions & CapsuleSize = NO_OPTIONS,
): CastHit | null {
  checkWorld("castCapsule", world);
  checkCapsuleCastNames("castCapsule", options);
  aim("castCapsule", direction, options);
  placeCapsule("castCapsule", feet, options);
  return runCast(world, options);
}

/** The thing that is deepest in a sphere, or null. Touching is not overlap. */
export function overlapSphere(
  world: Stage,
  centre: Readonly<Vec3>,
  options: QueryOptions & SphereSize = NO_OPTIONS,
): Overlap | null {
  checkWorld("overlapSphere", world);
  checkSphereNames("overlapSphere", options);
  placeSphere("overlapSphere: centre", centre, readRadius("overlapSphere", options));
  return runOverlap("overlapSphere", world, options);
}

/** As `overlapSphere`, for an upright capsule whose lowest point is at `feet`. */
export function overlapCapsule(
  world: Stage,
  feet: Readonly<Vec3>,
  options: QueryOptions & CapsuleSize = NO_OPTIONS,
): Overlap | null {
  checkWorld("overlapCapsule", world);
  checkCapsuleNames("overlapCapsule", options);
  placeCapsule("overlapCapsule", feet, options);
  return runOverlap("overlapCapsule", world, options);
}

/** The first surface at or below a point, however steep, or null. Its height is the result's `point.y`. */
export function findFloor(world: Stage, point: Readonly<Vec3>, options: CastOptions = NO_OPTIONS): CastHit | null {
  checkWorld("findFloor", world);
  checkRayNames("findFloor", options);
  aim("findFloor", DOWN, options);
  placeSphere("findFloor: point", point, 0);
  cast.centre.y += FLOOR_SLACK;
  cast.maxDistance += FLOOR_SLACK;
  const hit = runCast(world, options);
  if (hit) hit.distance = Math.max(0, point.y - hit.point.y);
  return hit;
}
