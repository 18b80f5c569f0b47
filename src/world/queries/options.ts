// What queries take. They may run many times a frame, so a check builds no message until it has found a fault.

import { checkRange, checkVec3, isSoundVec3, MAX_COORDINATE, show } from "../../base/check.ts";
import { createNameCheck, type OptionTable } from "../../base/options.ts";
import { checkPose, isSoundQuat, type Quat } from "../../base/pose.ts";
import { checkUp, normalizeUp } from "../../base/up.ts";
import { copyVec3, dot, isZeroVec3, type Vec3, vec3 } from "../../base/vector.ts";
import type { Character } from "../../character/character.ts";
import type { Stage } from "../../character/stage.ts";
import { shapeAsBox } from "../../collision/cast/box.ts";
import { setCastUp, toCastFrame } from "../../collision/cast/frame.ts";
import { aimCast, type Cast } from "../../collision/cast/path.ts";
import { ALL_LAYERS } from "../../collision/mesh.ts";

/** What a query can find. */
export interface QueryOptions {
  /** Only meshes that share a bit with this mask count. Default: every layer. */
  layers?: number;
  /** Characters count too. Default false. */
  characters?: boolean;
  /** A character to leave out, such as the one who is looking. */
  ignore?: Character | null;
  /** The way that a capsule stands, and from which one-way floors are solid. Default the world's up. */
  up?: Readonly<Vec3>;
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

/** The size of a capsule. */
export interface CapsuleSize extends SphereSize {
  /** Metres from the feet to the top, at least twice the radius. Default 1.8, as for a character. */
  height?: number;
}

/** The size of a box, and how it is turned. */
export interface BoxSize {
  /** The whole lengths of its sides, in metres. Default 1 each way. */
  size?: Readonly<Vec3>;
  /** A quaternion. Default unturned. */
  rotation?: Readonly<Quat>;
}

export const DEFAULT_RADIUS = 0.35;
export const DEFAULT_HEIGHT = 1.8;
const DEFAULT_SIZE = /* @__PURE__ */ vec3(1, 1, 1);
const UNTURNED: Quat = { x: 0, y: 0, z: 0, w: 1 };
/** Below this many metres a shape is smaller than the tolerances. */
const MIN_SIZE = 1e-4;

const given = /* @__PURE__ */ vec3();
const turn: Quat = { x: 0, y: 0, z: 0, w: 1 };

const QUERY_OPTIONS: OptionTable<QueryOptions> = {
  layers: { aka: "(layer|collision.*)?Mask|collidesWith|(collision|filter)Groups", hint: "It is a mask of 32 bits." },
  characters: { aka: "(hits?|include)Characters", hint: "It is true or false. To leave one out, use ignore." },
  ignore: {
    aka: "exclude|(filter)?Exclude(Collider|RigidBody)|(ignored?|exclude)(Actor|Character)|skip",
    hint: "It is one character.",
  },
  up: { aka: "axis|upVector|upDirection", hint: "It is a direction { x, y, z }." },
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

const BOX_SIZE: OptionTable<BoxSize> = {
  size: { aka: "box|(half)?Extents|halfSize|dimensions", hint: "It is the whole size { x, y, z }." },
  rotation: { aka: "quaternion|orientation|yaw", hint: "It is a quaternion { x, y, z, w }." },
};

export const checkRayNames = /* @__PURE__ */ createNameCheck(CAST_OPTIONS);
export const checkSphereCastNames = /* @__PURE__ */ createNameCheck(CAST_OPTIONS, SPHERE_SIZE);
export const checkCapsuleCastNames = /* @__PURE__ */ createNameCheck(CAST_OPTIONS, CAPSULE_SIZE);
export const checkSphereNames = /* @__PURE__ */ createNameCheck(SPHERE_SIZE, QUERY_OPTIONS);
export const checkCapsuleNames = /* @__PURE__ */ createNameCheck(CAPSULE_SIZE, QUERY_OPTIONS);
export const checkBoxCastNames = /* @__PURE__ */ createNameCheck(CAST_OPTIONS, BOX_SIZE);

export function checkOut(caller: string, out: object | undefined): void {
  if (out === undefined || (typeof out === "object" && !Array.isArray(out))) return;
  throw new TypeError(`${caller}: out must be an object to fill, such as {}, got ${show(out)}.`);
}

export function checkOutList(caller: string, out: object): void {
  if (!Array.isArray(out))
    throw new TypeError(`${caller}: out must be an array to fill, such as [], got ${show(out)}.`);
}

/** Copies it by hand, because the kinds of a game's vectors would slow the helpers that the step shares. */
function adoptVec3(out: Vec3, from: Readonly<Vec3>): boolean {
  if (!from) return false;
  const { x, y, z } = from;
  if (typeof x !== "number" || typeof y !== "number" || typeof z !== "number") return false;
  out.x = x;
  out.y = y;
  out.z = z;
  return true;
}

function adoptQuat(out: Quat, from: Readonly<Quat>): boolean {
  if (!from) return false;
  // As in `isSoundQuat`, what is not a number ends as NaN.
  out.x = +from.x;
  out.y = +from.y;
  out.z = +from.z;
  out.w = +from.w;
  return true;
}

/** `out` becomes an option's up, of length 1, or else the world's. */
export function adoptUp(out: Vec3, caller: string, world: Stage, up: Readonly<Vec3> | undefined): Vec3 {
  if (up === undefined) return copyVec3(out, world.up);
  if (!adoptVec3(out, up) || !isSoundVec3(out) || !(dot(out, out) > 0)) checkUp(`${caller}: up`, up);
  // A character's up keeps its bits, and so its frame.
  return Math.abs(dot(out, out) - 1) < 1e-14 && out.y !== 1 ? out : normalizeUp(out);
}

/** Call it before aiming or placing the cast. */
export function orient(cast: Cast, caller: string, world: Stage, { up }: QueryOptions): void {
  setCastUp(cast, adoptUp(given, caller, world, up));
}

/** Makes the cast a ray. `what` is the argument's name. */
export function placePoint(cast: Cast, caller: string, what: string, point: Readonly<Vec3>): void {
  if (!adoptVec3(cast.centre, point) || !isSoundVec3(cast.centre)) checkVec3(`${caller}: ${what}`, point);
  toCastFrame(cast.centre, cast);
  cast.radius = 0;
  cast.span = 0;
  cast.box = null;
}

export function placeSphere(cast: Cast, caller: string, what: string, centre: Readonly<Vec3>, size: SphereSize): void {
  const { radius = DEFAULT_RADIUS } = size;
  if (!(typeof radius === "number" && radius >= MIN_SIZE && radius <= MAX_COORDINATE)) {
    checkRange(`${caller}: radius`, radius, MIN_SIZE, MAX_COORDINATE, "For a line, use castRay.");
  }
  placePoint(cast, caller, what, centre);
  cast.radius = radius;
}

export function placeCapsule(cast: Cast, caller: string, feet: Readonly<Vec3>, size: CapsuleSize): void {
  placeSphere(cast, caller, "feet", feet, size);
  const { radius } = cast;
  const height = size.height === undefined ? Math.max(DEFAULT_HEIGHT, 2 * radius) : size.height;
  if (!(typeof height === "number" && height >= 2 * radius && height <= MAX_COORDINATE)) {
    checkRange(`${caller}: height`, height, 2 * radius, MAX_COORDINATE, "It includes both rounded ends.");
  }
  cast.centre.y += radius;
  cast.span = height - 2 * radius;
}

export function placeBox(cast: Cast, caller: string, centre: Readonly<Vec3>, options: BoxSize): void {
  const { size = DEFAULT_SIZE, rotation = UNTURNED } = options;
  placePoint(cast, caller, "centre", centre);
  if (
    !adoptVec3(given, size) ||
    !isSoundVec3(given) ||
    given.x < MIN_SIZE ||
    given.y < MIN_SIZE ||
    given.z < MIN_SIZE
  ) {
    checkVec3(`${caller}: size`, size);
    for (const axis of ["x", "y", "z"] as const) checkRange(`${caller}: size.${axis}`, size[axis], MIN_SIZE, Infinity);
  }
  if (!adoptQuat(turn, rotation) || !isSoundQuat(turn))
    checkPose(`${caller}: options`, { position: centre, rotation: Object(rotation) });
  shapeAsBox(cast, given, turn);
}

export function readLayers(cast: Cast, caller: string, { layers }: QueryOptions): void {
  if (layers !== undefined && !(typeof layers === "number" && layers >= -0x8000_0000 && layers <= ALL_LAYERS)) {
    checkRange(`${caller}: layers`, layers, -0x8000_0000, ALL_LAYERS, "It is a mask of 32 bits.");
  }
  cast.layers = layers === undefined ? ALL_LAYERS | 0 : layers | 0;
}

export function aim(cast: Cast, caller: string, direction: Readonly<Vec3>, options: CastOptions): void {
  // Only the heading matters, so any finite length will do.
  const isSound =
    adoptVec3(given, direction) && Number.isFinite(given.x) && Number.isFinite(given.y) && Number.isFinite(given.z);
  if (!isSound) checkVec3(`${caller}: direction`, direction);
  if (isZeroVec3(given)) {
    throw new RangeError(`${caller}: direction is (0, 0, 0), which points nowhere. Skip the cast when nothing moves.`);
  }
  aimCast(cast, given);
  toCastFrame(cast.direction, cast);
  readLayers(cast, caller, options);
  const { maxDistance = Infinity } = options;
  if (!(typeof maxDistance === "number" && maxDistance >= 0)) {
    checkRange(`${caller}: maxDistance`, maxDistance, 0, Infinity, "It is in metres.");
  }
  cast.maxDistance = maxDistance;
}
