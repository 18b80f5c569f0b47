// Straight cables to ride. Each is a volume with no thickness, which lies along its own y.

import { checkRange, checkVec3, MAX_COORDINATE } from "../../base/check.ts";
import { KEY } from "../../base/keys.ts";
import { type OptionTable, readOptions } from "../../base/options.ts";
import { createPose, toWorld } from "../../base/pose.ts";
import { findFrameRotation, readUp } from "../../base/up.ts";
import {
  clamp,
  copyVec3,
  distance,
  dot,
  emptyBox,
  lerpVec3,
  padBox,
  subtractVec3,
  type Vec3,
  vec3,
} from "../../base/vector.ts";
import type { Stage } from "../../character/stage.ts";
import { findPose } from "../../collision/mesh.ts";
import { checkHandle, checkIsPoint } from "../handles.ts";
import { findPart, type PartKey } from "../part.ts";
import { checkBetweenTicks, checkWorld, type World } from "../world.ts";
import { defineVolumes, listVolumes, type VolumeType } from "./part.ts";
import { findVolumes, keepPosed, type VolumeSet } from "./set.ts";
import { createVolume, VOLUME_OPTIONS, type Volume, type VolumeOptions } from "./volume.ts";

/** What `addZipLine` takes. */
export interface ZipLineOptions extends Omit<VolumeOptions, "min" | "max" | "rotation"> {
  /** One end of the cable, in metres. Which end is which makes no difference. */
  from: Readonly<Vec3>;
  /** The other end. */
  to: Readonly<Vec3>;
}

/** A straight cable. */
export interface ZipLine extends Volume {
  /** One end, in world space. */
  readonly from: Readonly<Vec3>;
  /** The other end. */
  readonly to: Readonly<Vec3>;
  /** @internal In its mesh's frame, or else in the world's. */
  readonly localEnds: CableEnds;
}

/** The two ends of a cable. */
export type CableEnds = Pick<ZipLine, "from" | "to">;

/** Metres. */
export const MIN_CABLE_LENGTH = 0.01;

const ZIP_LINE_OPTIONS: OptionTable<ZipLineOptions> = {
  from: { aka: "start|a|top|min|points|path|ends|position", hint: "A cable is given by its two ends, from and to." },
  to: { aka: "end|b|bottom|max" },
  mesh: VOLUME_OPTIONS.mesh,
  key: KEY,
  fromNode: {},
  name: {},
  userData: {},
};

const ZIP_LINE_SET: PartKey<VolumeSet<ZipLine>> = { name: "zipLines" };

export const ZIP_LINES: VolumeType<ZipLine, ZipLineOptions> = /* @__PURE__ */ defineVolumes({
  key: ZIP_LINE_SET,
  name: "zipLine",
  field: "zipLines",
  create: createZipLine,
  describe: ({ localEnds }: ZipLine) => localEnds,
  build: buildZipLine,
  derive({ from, to, localEnds, mesh }: ZipLine): void {
    const frame = mesh && findPose(mesh);
    if (!frame) return;
    toWorld(from, localEnds.from, frame);
    toWorld(to, localEnds.to, frame);
  },
});

const around = /* @__PURE__ */ emptyBox();
const span = /* @__PURE__ */ vec3();
const nearest = /* @__PURE__ */ vec3();

function copyEnds({ from, to }: CableEnds): CableEnds {
  return { from: copyVec3(vec3(), from), to: copyVec3(vec3(), to) };
}

function buildZipLine(volume: Volume, ends: CableEnds): ZipLine {
  return { ...volume, ...copyEnds(ends), localEnds: copyEnds(ends) };
}

function createZipLine(caller: string, options: ZipLineOptions): ZipLine {
  readOptions(caller, options, ZIP_LINE_OPTIONS);
  const { from, to } = options;
  checkVec3(`${caller}: from`, from);
  checkVec3(`${caller}: to`, to);
  const length = distance(from, to);
  checkRange(`${caller}: the distance between from and to`, length, MIN_CABLE_LENGTH, MAX_COORDINATE);
  const middle = lerpVec3(vec3(), from, to, 0.5);
  const rotation = findFrameRotation(createPose().rotation, readUp(subtractVec3(vec3(), to, from)));
  const volume = createVolume(caller, { ...options, min: middle, max: middle, rotation });
  return buildZipLine({ ...volume, halfSize: vec3(0, length / 2, 0) }, options);
}

/** Adds a cable, which is not solid. Characters with the `zipLine` feature ride it. */
export function addZipLine(world: World, options: ZipLineOptions): ZipLine {
  return ZIP_LINES.addNew("addZipLine", world, options);
}

/** Removes a zip line, and drops whoever is on it. Removing it again does nothing. */
export function removeZipLine(world: World, zipLine: ZipLine): void {
  checkBetweenTicks("removeZipLine", world);
  checkHandle("removeZipLine", zipLine, "localEnds", "a zip line, as from addZipLine");
  ZIP_LINES.delete(world, zipLine);
}

/** A world's zip lines, in the order of adding. */
export function listZipLines(world: Stage): ZipLine[] {
  checkWorld("listZipLines", world);
  return listVolumes(world, ZIP_LINE_SET);
}

/** Whether the world has any. It costs next to nothing, so a feature can ask on every tick. */
export function hasZipLines(world: Stage): boolean {
  return (findPart(world, ZIP_LINE_SET)?.byId.size ?? 0) > 0;
}

/** The zip line that has an `id`, where it is in this tick, or null. */
export function getZipLine(world: Stage, id: number): ZipLine | null {
  const set = findPart(world, ZIP_LINE_SET);
  if (set) keepPosed(world, set);
  return set?.byId.get(id) ?? null;
}

/** The point of a cable that is nearest to `point`. */
export function findNearestOnCable(out: Vec3, { from, to }: CableEnds, point: Readonly<Vec3>): Vec3 {
  subtractVec3(span, to, from);
  return lerpVec3(out, from, to, clamp(dot(subtractVec3(out, point, from), span) / dot(span, span), 0, 1));
}

/** The nearest zip line within `reach` metres of a point, or null. `ignore` is the `id` of one to leave out. */
export function findZipLine(world: Stage, point: Readonly<Vec3>, reach: number, ignore = 0): ZipLine | null {
  checkWorld("findZipLine", world);
  checkIsPoint("findZipLine: point", point);
  checkRange("findZipLine: reach", reach, 0, MAX_COORDINATE);
  const set = findPart(world, ZIP_LINE_SET);
  if (!set) return null;
  copyVec3(around.min, point);
  copyVec3(around.max, point);
  let found: ZipLine | null = null;
  let least = reach;
  for (let i = 0, count = findVolumes(world, set, padBox(around, around, reach)); i < count; i++) {
    const gap = distance(findNearestOnCable(nearest, set.near[i], point), point);
    if (gap >= least || set.near[i].id === ignore) continue;
    found = set.near[i];
    least = gap;
  }
  return found;
}
