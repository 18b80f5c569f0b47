import { MAX_COORDINATE } from "../math/check.ts";
import { type Quat, rotateVec3, toLocal } from "../math/pose.ts";
import { addVec3, subtractVec3, vec3 } from "../math/vector.ts";
import type { LevelVolume } from "../world/level.ts";
import type { TriggerOptions } from "../world/triggers.ts";
import type { VolumeOptions } from "../world/volume.ts";
import type { WaterOptions } from "../world/water.ts";
import { type TurnedBox, toPose } from "./frames.ts";
import type { Level } from "./level.ts";
import type { Marker, MarkerKind } from "./markers.ts";
import { compose, type Matrix, multiply } from "./matrix.ts";
import { defined, readLayers, readNumber, readVelocity } from "./properties.ts";
import type { Ride } from "./solids.ts";

/** Metres. Water that is thinner is only a surface, and reaches down from there. */
const MIN_WATER_DEPTH = 0.25;
/** Metres per second, for a `current` that is only ticked. */
const CURRENT_SPEED = 1;

/** A box in the level's frame, as the platform that carries it sees it. */
function toRideFrame(box: TurnedBox, { rest }: Ride): TurnedBox {
  const turn = ({ x, y, z, w }: Quat, sense: number): Matrix => compose(undefined, [x, y, z, sense * w]);
  const { rotation } = toPose(multiply(turn(rest.rotation, -1), turn(box.rotation, 1)));
  return { position: toLocal(vec3(), box.position, rest), rotation, half: box.half };
}

function toVolume({ node, members, box }: Marker, ride: Ride | undefined): LevelVolume<VolumeOptions> {
  const { position, rotation, half } = ride ? toRideFrame(box, ride) : box;
  const [own] = members.length === 1 ? members : [node];
  return {
    name: own.name,
    min: subtractVec3(vec3(), position, half),
    max: addVec3(vec3(), position, half),
    rotation,
    ...defined({ platform: ride?.platform }),
    userData: { ...node.extras, ...own.extras },
  };
}

function toWater(
  marker: Marker,
  ride: Ride | undefined,
  levelBottom: number,
  warnings: string[],
): LevelVolume<WaterOptions> {
  const { node, box } = marker;
  const top = box.position.y + box.half.y;
  const natural = 2 * box.half.y < MIN_WATER_DEPTH ? Math.max(top - levelBottom, 2 * box.half.y) : 2 * box.half.y;
  const depth = readNumber(node, "depth", { high: MAX_COORDINATE }, warnings) ?? natural;
  const down = rotateVec3(vec3(), vec3(0, box.half.y - depth / 2, 0), box.rotation);
  const deepened = { ...box, position: addVec3(down, down, box.position), half: { ...box.half, y: depth / 2 } };
  const current = readVelocity(node, "current", CURRENT_SPEED, warnings);
  if (current && ride) rotateVec3(current, current, ride.rest.rotation, -1);
  return { ...toVolume({ ...marker, box: deepened }, ride), ...defined({ current }) };
}

function toTrigger(marker: Marker, ride: Ride | undefined, warnings: string[]): LevelVolume<TriggerOptions> {
  const { min, max, rotation, ...shared } = toVolume(marker, ride);
  const { position } = ride ? toRideFrame(marker.box, ride) : marker.box;
  const radius = readNumber(marker.node, "radius", { high: MAX_COORDINATE }, warnings);
  const shape = radius === undefined ? { min, max, rotation } : { position, radius };
  return { ...shared, ...shape, ...defined({ layers: readLayers(marker.node, warnings) }) };
}

/** `levelBottom` is the height of the file's lowest point. */
export function makeVolumes(
  markers: Marker[],
  rides: Map<Marker, Ride>,
  levelBottom: number,
  warnings: string[],
): Pick<Level, "water" | "ladders" | "triggers"> {
  const listKind = (kind: MarkerKind): Marker[] => markers.filter((marker) => marker.kind === kind);
  return {
    water: listKind("water").map((marker) => toWater(marker, rides.get(marker), levelBottom, warnings)),
    ladders: listKind("ladder").map((marker) => toVolume(marker, rides.get(marker))),
    triggers: listKind("trigger").map((marker) => toTrigger(marker, rides.get(marker), warnings)),
  };
}
