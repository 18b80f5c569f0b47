// Volumes in which down is towards or away from a point or an axis, or is one direction.

import { checkRange, checkVec3, MAX_COORDINATE } from "../../base/check.ts";
import { nullable } from "../../base/kinds.ts";
import { type OptionTable, readOptions } from "../../base/options.ts";
import { createPose, rotateVec3 } from "../../base/pose.ts";
import { checkUp, findFrameRotation, normalizeUp, readUp } from "../../base/up.ts";
import { copyVec3, padBox, type Vec3, vec3 } from "../../base/vector.ts";
import { allowConditions } from "../../character/conditions.ts";
import type { Stage } from "../../character/stage.ts";
import { findPose } from "../../collision/mesh.ts";
import { checkHandle } from "../handles.ts";
import type { PartKey } from "../part.ts";
import { checkBetweenTicks, checkWorld, MAX_GRAVITY, type World } from "../world.ts";
import { findPull } from "./gravity.ts";
import { defineVolumes, listVolumes, type VolumeType } from "./part.ts";
import type { VolumeSet } from "./set.ts";
import type { SphereOptions } from "./triggers.ts";
import { createVolume, VOLUME_OPTIONS, type Volume, type VolumeOptions } from "./volume.ts";

/** A ball round a point, or with an `axis` a cylinder round a line through that point. */
export interface RoundFieldOptions extends SphereOptions {
  /** The direction of the line. */
  axis?: Readonly<Vec3>;
  /** Metres along the axis, half on each side of `position`. Default 2,000 km. */
  length?: number;
  /** Down is away from the point or line, as on the inside of a ring. Default false. */
  repels?: boolean;
}

/** What `addGravityField` takes: a ball, a cylinder or a box. */
export type GravityFieldOptions = (RoundFieldOptions | VolumeOptions) & {
  /** The one direction in which it pulls. `rotation` does not turn it. A box pulls along its own -y by default. */
  down?: Readonly<Vec3> | null;
  /** Metres per second squared. Default the world's gravity. */
  strength?: number | null;
  /** Where fields overlap, only the highest pulls. Default 0. */
  priority?: number;
};

/** A volume with gravity of its own. */
export interface GravityField extends Volume {
  /** Metres from its centre or axis, or 0 for a box. A cylinder's axis is its own y, and `halfSize.y` half its length. */
  readonly radius: number;
  /** Whether down is away from its centre or axis. */
  readonly repels: boolean;
  /** The one direction in which it pulls, in world space and of length 1, or null. */
  readonly down: Readonly<Vec3> | null;
  /** Metres per second squared, or null for the world's gravity. */
  readonly strength: number | null;
  /** Where fields overlap, only the highest pulls. */
  readonly priority: number;
  /** @internal */
  readonly localDown: Readonly<Vec3> | null;
}

type Pulling = Pick<GravityField, "radius" | "repels" | "down" | "strength" | "priority">;

/** Metres. The longest that a cylinder can be, and the default. */
export const MAX_LENGTH = 2e6;
const ROUND_ONLY = ["position", "radius", "axis", "length", "repels"];

const BOX_OPTIONS = {
  ...VOLUME_OPTIONS,
  position: {},
  radius: {},
  down: { default: null, check: nullable(checkUp), aka: "direction|up", hint: "It is the way that things fall." },
  strength: { default: null, check: nullable(checkStrength), aka: "gravity|force|acceleration|magnitude" },
  priority: { default: 0, range: [-MAX_COORDINATE, MAX_COORDINATE] },
} satisfies OptionTable;
const ROUND_OPTIONS = {
  ...BOX_OPTIONS,
  min: {},
  position: { aka: "pos|x|center|centre" },
  axis: { check: checkUp },
  length: { default: MAX_LENGTH, range: [1e-3, MAX_LENGTH], aka: "height" },
  repels: { default: false, aka: "away|outward|invert(ed)?|repel" },
} satisfies OptionTable;

const FIELD_SET: PartKey<VolumeSet<GravityField>> = { name: "gravityFields" };

export const GRAVITY_FIELDS: VolumeType<GravityField, GravityFieldOptions> = /* @__PURE__ */ defineVolumes({
  key: FIELD_SET,
  name: "gravityField",
  field: "gravityFields",
  create: createField,
  describe: ({ radius, repels, localDown, strength, priority }: GravityField): Pulling => ({
    radius,
    repels,
    down: localDown,
    strength,
    priority,
  }),
  build: buildField,
  derive({ reach, radius, down, localDown, mesh }: GravityField): void {
    padBox(reach, reach, radius);
    const frame = mesh && findPose(mesh);
    if (frame && down && localDown) normalizeUp(rotateVec3(down, localDown, frame.rotation));
  },
  createHooks(world, set) {
    allowConditions(world);
    world.findPull = (pull): void => findPull(world, set, pull);
    return {};
  },
});

function checkStrength(name: string, strength: unknown): void {
  checkRange(name, strength, 0, MAX_GRAVITY, "To push away from the centre, pass `repels: true`.");
}

function isGiven(options: unknown, name: string): boolean {
  return Object(options)[name] !== undefined;
}

/** An option of another shape of field would do nothing. */
function refuse(caller: string, options: object, names: readonly string[], owner: string): void {
  const stray = names.find((name) => isGiven(options, name));
  if (stray) throw new RangeError(`${caller}: ${stray} is for ${owner}.`);
}

function buildField(volume: Volume, { radius, repels, down, strength, priority }: Pulling): GravityField {
  const [inWorld, localDown] = [down, down].map((it) => it && copyVec3(vec3(), it));
  return { ...volume, radius, repels, down: inWorld, strength, priority, localDown };
}

function createBox(caller: string, options: GravityFieldOptions & VolumeOptions): GravityField {
  const { down, strength, priority } = readOptions(caller, options, BOX_OPTIONS);
  refuse(caller, options, ROUND_ONLY, "a round field, which has no min and max");
  const volume = createVolume(caller, options);
  const way = readUp(down ?? rotateVec3(vec3(), vec3(0, -1, 0), volume.local.rotation));
  return buildField(volume, { radius: 0, repels: false, down: way, strength, priority });
}

function createRound(caller: string, options: GravityFieldOptions & RoundFieldOptions): GravityField {
  const { position, radius, axis, length, repels, down, strength, priority } = readOptions(
    caller,
    options,
    ROUND_OPTIONS,
  );
  refuse(caller, options, ["rotation"], "a box. A cylinder is turned by its axis");
  if (!axis) refuse(caller, options, ["length"], "a cylinder, so give an axis too");
  checkVec3(`${caller}: position`, position);
  checkRange(`${caller}: radius`, radius, 1e-3, MAX_COORDINATE, "It is how far the field reaches, in metres.");
  const half = vec3(0, axis ? length / 2 : 0, 0);
  const rotation = axis && findFrameRotation(createPose().rotation, readUp(axis));
  const volume = createVolume(caller, { ...options, min: position, max: position, rotation });
  return buildField({ ...volume, halfSize: half }, { radius, repels, down: down && readUp(down), strength, priority });
}

function createField(caller: string, options: GravityFieldOptions): GravityField {
  const isBox = isGiven(options, "min") || isGiven(options, "max");
  return isBox ? createBox(caller, options as VolumeOptions) : createRound(caller, options as RoundFieldOptions);
}

/** Adds a volume with gravity of its own. Characters in it turn their up against its pull, and projectiles fall in it. */
export function addGravityField(world: World, options: GravityFieldOptions): GravityField {
  return GRAVITY_FIELDS.addNew("addGravityField", world, options);
}

/** Removes a gravity field. Removing it again does nothing. */
export function removeGravityField(world: World, field: GravityField): void {
  checkBetweenTicks("removeGravityField", world);
  checkHandle("removeGravityField", field, "repels", "a gravity field, as from addGravityField");
  GRAVITY_FIELDS.delete(world, field);
}

/** A world's gravity fields, in the order of adding. */
export function listGravityFields(world: Stage): GravityField[] {
  checkWorld("listGravityFields", world);
  return listVolumes(world, FIELD_SET);
}
