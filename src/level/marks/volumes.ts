import { MAX_COORDINATE } from "../../base/check.ts";
import { groupBy } from "../../base/group.ts";
import { compose, type Matrix, multiply } from "../../base/matrix.ts";
import { type Quat, rotateVec3, toLocal } from "../../base/pose.ts";
import { addVec3, lengthOf, scaleVec3, subtractVec3, vec3 } from "../../base/vector.ts";
import { toWords } from "../../base/words.ts";
import type { LevelVolume } from "../../world/level/level.ts";
import type { GravityFieldOptions } from "../../world/volumes/gravity-fields.ts";
import { MAX_CLIP_NAME, type SeatOptions } from "../../world/volumes/seats.ts";
import type { SphereOptions, TriggerOptions } from "../../world/volumes/triggers.ts";
import type { VolumeOptions } from "../../world/volumes/volume.ts";
import type { WaterOptions } from "../../world/volumes/water.ts";
import type { WindOptions } from "../../world/volumes/wind.ts";
import type { ZipLineOptions } from "../../world/volumes/zip-lines.ts";
import type { Level } from "../level.ts";
import { type TurnedBox, toPose } from "../platforms/frames.ts";
import { flatten } from "../scene/flatten.ts";
import type { PlacedNode } from "../scene/nodes.ts";
import type { Ride } from "../solids.ts";
import { findBottoms } from "../survey/beds.ts";
import { findCableEnds } from "./cables.ts";
import { type Pulling, readPulling } from "./gravity.ts";
import { findNamesake, type Marker, type MarkerKind } from "./markers.ts";
import { alongFront, defined, findOwnUp, MAX_SPEED, readLayers, readNumber, readVelocity } from "./properties.ts";

/** What water may lie on. */
interface Ground {
  still: PlacedNode[];
  /** With platforms at rest. */
  all: PlacedNode[];
  /** The height of the file's lowest point. */
  bottom: number;
}

/** Metres. Water that is thinner is only a surface, and reaches down from there. */
const MIN_WATER_DEPTH = 0.25;
/** Metres per second, for a `current` that is only ticked. */
const CURRENT_SPEED = 1;
/** Metres per second, for a wind that has none of its own. */
const WIND_SPEED = 8;
const UPDRAUGHT = /\bup ?dra(f|ugh)t\b/;

/** A box in the level's frame, as the platform that carries it sees it. */
function toRideFrame(box: TurnedBox, { rest }: Ride): TurnedBox {
  const turn = ({ x, y, z, w }: Quat, sense: number): Matrix => compose(undefined, [x, y, z, sense * w]);
  const { rotation } = toPose(multiply(turn(rest.rotation, -1), turn(box.rotation, 1)));
  return { position: toLocal(vec3(), box.position, rest), rotation, half: box.half };
}

function toVolume(marker: Marker, ride: Ride | undefined): LevelVolume<VolumeOptions> {
  const { node, members, box } = marker;
  const { name, label } = findNamesake(marker);
  const { position, rotation, half } = ride ? toRideFrame(box, ride) : box;
  const [own] = members.length === 1 ? members : [node];
  return {
    name: name || label,
    min: subtractVec3(vec3(), position, half),
    max: addVec3(vec3(), position, half),
    rotation,
    ...defined({ platform: ride?.platform }),
    userData: { ...node.extras, ...own.extras },
  };
}

function toBall(marker: Marker, ride: Ride | undefined, radius: number): LevelVolume<SphereOptions> {
  const { min, max, rotation, ...shared } = toVolume(marker, ride);
  const { position } = ride ? toRideFrame(marker.box, ride) : marker.box;
  return { ...shared, position, radius };
}

/** The metres that each water which is only a surface reaches down. */
function findDepths(waters: Marker[], rides: Map<Marker, Ride>, ground: Ground): Map<Marker, number> {
  const surfaces = waters.filter(({ box }) => 2 * box.half.y < MIN_WATER_DEPTH);
  const depths = new Map<Marker, number>();
  for (const [isAboard, markers] of groupBy(surfaces, (marker) => rides.get(marker)?.isSolid ?? false)) {
    const shapes = markers.map(({ shape }) => shape);
    const bottoms = findBottoms(shapes, flatten(isAboard ? ground.all : ground.still));
    for (const [at, marker] of markers.entries()) {
      const { position, half } = marker.box;
      // A tide must still reach its bed when it is in.
      const rise = isAboard ? 0 : (rides.get(marker)?.rise ?? 0);
      const top = bottoms[at] > ground.bottom ? marker.shape.bounds.max.y : position.y + half.y;
      depths.set(marker, Math.max(top + rise - Math.max(bottoms[at], ground.bottom), 2 * half.y));
    }
  }
  return depths;
}

function toWater(
  marker: Marker,
  ride: Ride | undefined,
  natural: number,
  warnings: string[],
): LevelVolume<WaterOptions> {
  const { node, box } = marker;
  const depth = readNumber(node, "depth", { high: MAX_COORDINATE }, warnings) ?? natural;
  const down = rotateVec3(vec3(), vec3(0, box.half.y - depth / 2, 0), box.rotation);
  const deepened = { ...box, position: addVec3(down, down, box.position), half: { ...box.half, y: depth / 2 } };
  const current = readVelocity(node, "current", CURRENT_SPEED, warnings);
  if (current && ride) rotateVec3(current, current, ride.rest.rotation, -1);
  const radius = readNumber(node, "radius", { low: MIN_WATER_DEPTH, high: MAX_COORDINATE }, warnings);
  const volume = radius === undefined ? toVolume({ ...marker, box: deepened }, ride) : toBall(marker, ride, radius);
  return { ...volume, ...defined({ current }) };
}

function toTrigger(marker: Marker, ride: Ride | undefined, warnings: string[]): LevelVolume<TriggerOptions> {
  const radius = readNumber(marker.node, "radius", { high: MAX_COORDINATE }, warnings);
  const volume = radius === undefined ? toVolume(marker, ride) : toBall(marker, ride, radius);
  return { ...volume, ...defined({ layers: readLayers(marker.node, warnings) }) };
}

function toField(marker: Marker, pulling: Pulling, ride: Ride | undefined): LevelVolume<GravityFieldOptions> {
  const [down, axis] = [pulling.down ?? undefined, pulling.axis].map((way) =>
    way && ride ? rotateVec3(vec3(), way, ride.rest.rotation, -1) : way,
  );
  const shape = pulling.radius === undefined ? toVolume(marker, ride) : toBall(marker, ride, pulling.radius);
  return { ...pulling, ...shape, ...defined({ down, axis }) };
}

/** With no `velocity`, an updraught blows the way that its top points, and any other wind the way that it faces. */
function toWind(marker: Marker, ride: Ride | undefined, warnings: string[]): LevelVolume<WindOptions> {
  const { node } = marker;
  const speed = readNumber(node, "speed", { high: MAX_SPEED }, warnings) ?? WIND_SPEED;
  const usual = UPDRAUGHT.test(toWords(node.name))
    ? scaleVec3(vec3(), findOwnUp(node), speed)
    : alongFront(node, speed);
  const velocity = readVelocity(node, "velocity", speed, warnings) ?? usual;
  if (ride) rotateVec3(velocity, velocity, ride.rest.rotation, -1);
  return { ...toVolume(marker, ride), velocity };
}

function toSeat(marker: Marker, ride: Ride | undefined): LevelVolume<SeatOptions> {
  const facing = alongFront(marker.node, 1);
  const clip = marker.node.extras.clip;
  if (ride) rotateVec3(facing, facing, ride.rest.rotation, -1);
  const isNamed = typeof clip === "string" && clip.length <= MAX_CLIP_NAME;
  return { ...toVolume(marker, ride), ...(lengthOf(facing) > 0 && { facing }), ...(isNamed && { clip }) };
}

function toZipLines(marker: Marker, ride: Ride | undefined): LevelVolume<ZipLineOptions>[] {
  const { min, max, rotation, ...shared } = toVolume(marker, ride);
  const ends = findCableEnds(marker);
  if (!ends) return [];
  const [from, to] = [ends.from, ends.to].map((end) => (ride ? toLocal(end, end, ride.rest) : end));
  return [{ ...shared, from, to }];
}

/** The fields whose marks are sound, by their markers. */
export function readFields(markers: Marker[], warnings: string[]): Map<Marker, Pulling> {
  const fields = markers
    .filter(({ kind }) => kind === "gravityField")
    .map((it) => [it, readPulling(it, warnings)] as const);
  return new Map(fields.flatMap(([marker, pulling]) => (pulling ? [[marker, pulling]] : [])));
}

/** With no `rides`, each is in the level's frame, as it is at rest. */
export function makeFields(fields: Map<Marker, Pulling>, rides?: Map<Marker, Ride>): Level["gravityFields"] {
  return Array.from(fields, ([marker, pulling]) => toField(marker, pulling, rides?.get(marker)));
}

export function makeVolumes(
  markers: Marker[],
  rides: Map<Marker, Ride>,
  ground: Ground,
  warnings: string[],
): Pick<Level, "water" | "ladders" | "triggers" | "winds" | "zipLines" | "seats"> {
  const listKind = (kind: MarkerKind): Marker[] => markers.filter((marker) => marker.kind === kind);
  const depths = findDepths(listKind("water"), rides, ground);
  return {
    water: listKind("water").map((it) => toWater(it, rides.get(it), depths.get(it) ?? 2 * it.box.half.y, warnings)),
    ladders: listKind("ladder").map((marker) => toVolume(marker, rides.get(marker))),
    triggers: listKind("trigger").map((marker) => toTrigger(marker, rides.get(marker), warnings)),
    seats: listKind("seat").map((marker) => toSeat(marker, rides.get(marker))),
    winds: listKind("wind").map((marker) => toWind(marker, rides.get(marker), warnings)),
    zipLines: listKind("zipLine").flatMap((marker) => toZipLines(marker, rides.get(marker))),
  };
}
