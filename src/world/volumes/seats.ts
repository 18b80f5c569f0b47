// Places to sit. They act only on characters that have the `sit` feature.

import { checkVec3, show } from "../../base/check.ts";
import { type OptionTable, readOptions } from "../../base/options.ts";
import { createPose, rotateVec3, toWorld } from "../../base/pose.ts";
import { checkUp, findFrameRotation, readUp } from "../../base/up.ts";
import { addScaled, copyVec3, type Vec3, vec3 } from "../../base/vector.ts";
import type { Stage } from "../../character/stage.ts";
import { findPose } from "../../collision/mesh.ts";
import { checkHandle } from "../handles.ts";
import { IDENTITY } from "../moving/motion.ts";
import type { PartKey } from "../part.ts";
import { checkBetweenTicks, checkWorld, type World } from "../world.ts";
import { defineVolumes, listVolumes, type VolumeType } from "./part.ts";
import type { VolumeSet } from "./set.ts";
import { createVolume, VOLUME_OPTIONS, type Volume, type VolumeOptions } from "./volume.ts";

/** What `addSeat` takes. The box goes round the chair. */
export interface SeatOptions extends VolumeOptions {
  /** The sitter's position, in metres. Default the middle of the box's underside. */
  feet?: Readonly<Vec3> | null;
  /** The way that the sitter faces. Default the box's +z, as `rotation` turns that. */
  facing?: Readonly<Vec3> | null;
  /** Where to get off, if there is room there. Default in front of it, or else the nearest clear place. */
  exit?: Readonly<Vec3> | null;
  /** The cycle of the sitter's motion table to play. Default "sit". */
  clip?: string;
}

/** As given, so in the frame of its mesh if it has one. */
type SeatData = Required<Pick<SeatOptions, "feet" | "facing" | "exit" | "clip">>;

/** A place for one character to sit. */
export interface Seat extends Volume {
  /** The sitter's position, in world space. */
  readonly feet: Readonly<Vec3>;
  /** The way that the sitter faces, in world space and of length 1. */
  readonly facing: Readonly<Vec3>;
  /** In world space, or null if it was given none. */
  readonly exit: Readonly<Vec3> | null;
  /** As given. */
  readonly clip: string;
  /** @internal */
  readonly seatData: SeatData;
}

export const MAX_CLIP_NAME = 64;
const AHEAD = /* @__PURE__ */ vec3(0, 0, 1);

const SEAT_OPTIONS = {
  ...VOLUME_OPTIONS,
  feet: { aka: "position|offset|anchor|sitAt", hint: "It is the sitter's position, as { x, y, z }." },
  facing: { aka: "direction|forward", hint: "It is a direction { x, y, z }." },
  exit: { aka: "dismount|exitPoint|exitPosition" },
  clip: { default: "sit", aka: "animation|pose|cycle|command" },
} satisfies OptionTable;

export const SEAT_SET: PartKey<VolumeSet<Seat>> = { name: "seats" };

export const SEATS: VolumeType<Seat, SeatOptions> = /* @__PURE__ */ defineVolumes({
  key: SEAT_SET,
  name: "seat",
  field: "seats",
  create(caller, options: SeatOptions): Seat {
    const { feet = null, facing = null, exit = null, clip } = readOptions(caller, options, SEAT_OPTIONS);
    if (feet) checkVec3(`${caller}: feet`, feet);
    if (facing) checkUp(`${caller}: facing`, facing);
    if (exit) checkVec3(`${caller}: exit`, exit);
    if (typeof clip !== "string" || clip.length > MAX_CLIP_NAME)
      throw new TypeError(`${caller}: clip must be a name of up to ${MAX_CLIP_NAME} letters, got ${show(clip)}.`);
    return buildSeat(createVolume(caller, options), { feet, facing: facing && readUp(facing), exit, clip });
  },
  describe: ({ seatData }: Seat) => seatData,
  build: buildSeat,
  derive: poseSeat,
});

const way = /* @__PURE__ */ vec3();
const upright = /* @__PURE__ */ createPose();

function copyPoint(point: Readonly<Vec3> | null): Vec3 | null {
  return point && vec3(point.x, point.y, point.z);
}

function buildSeat(volume: Volume, { feet, facing, exit, clip }: SeatData): Seat {
  const seatData = { feet: copyPoint(feet), facing: copyPoint(facing), exit: copyPoint(exit), clip };
  return { ...volume, feet: vec3(), facing: vec3(), exit: copyPoint(exit), clip, seatData };
}

function poseSeat(
  { feet, facing, exit, seatData, mesh, position, rotation, halfSize }: Seat,
  up: Readonly<Vec3>,
): void {
  const frame = (mesh && findPose(mesh)) ?? IDENTITY;
  if (exit && seatData.exit) toWorld(exit, seatData.exit, frame);
  if (seatData.facing) rotateVec3(facing, seatData.facing, frame.rotation);
  else rotateVec3(facing, rotateVec3(facing, AHEAD, findFrameRotation(upright.rotation, up)), rotation);
  if (seatData.feet) toWorld(feet, seatData.feet, frame);
  else {
    // The box's own down, so that a chair on a wall has its underside on that wall.
    const depth = Math.abs(up.x) * halfSize.x + Math.abs(up.y) * halfSize.y + Math.abs(up.z) * halfSize.z;
    addScaled(feet, position, rotateVec3(way, copyVec3(way, up), rotation), -depth);
  }
}

/** Adds a seat, which a character with the `sit` feature takes and leaves by `input.sit`. It is not solid. */
export function addSeat(world: World, options: SeatOptions): Seat {
  return SEATS.addNew("addSeat", world, options);
}

/** Removes a seat. Its sitter gets up in the next tick. Removing it again does nothing. */
export function removeSeat(world: World, seat: Seat): void {
  checkBetweenTicks("removeSeat", world);
  checkHandle("removeSeat", seat, "seatData", "a seat, as from addSeat");
  SEATS.delete(world, seat);
}

/** A world's seats, in the order of adding. */
export function listSeats(world: Stage): Seat[] {
  checkWorld("listSeats", world);
  return listVolumes(world, SEAT_SET);
}
