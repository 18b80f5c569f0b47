import { MAX_COORDINATE } from "../math/check.ts";
import { rotateVec3 } from "../math/pose.ts";
import { addVec3, subtractVec3, vec3 } from "../math/vector.ts";
import type { TriggerOptions } from "../world/triggers.ts";
import type { VolumeOptions } from "../world/volume.ts";
import type { WaterOptions } from "../world/water.ts";
import type { Level } from "./level.ts";
import type { Marker } from "./markers.ts";
import { defined, readLayers, readNumber, readVelocity } from "./properties.ts";

/** Metres. Water that is thinner is only a surface, and reaches down from there. */
const MIN_WATER_DEPTH = 0.25;
/** Metres per second, for a `current` that is only ticked. */
const CURRENT_SPEED = 1;

function toVolume({ node, members, box }: Marker): VolumeOptions {
  const { position, rotation, half } = box;
  const [own] = members.length === 1 ? members : [node];
  return {
    name: own.name,
    min: subtractVec3(vec3(), position, half),
    max: addVec3(vec3(), position, half),
    rotation,
    userData: { ...node.extras, ...own.extras },
  };
}

function toWater(marker: Marker, levelBottom: number, warnings: string[]): WaterOptions {
  const { node, box } = marker;
  const top = box.position.y + box.half.y;
  const natural = 2 * box.half.y < MIN_WATER_DEPTH ? Math.max(top - levelBottom, 2 * box.half.y) : 2 * box.half.y;
  const depth = readNumber(node, "depth", { high: MAX_COORDINATE }, warnings) ?? natural;
  const down = rotateVec3(vec3(), vec3(0, box.half.y - depth / 2, 0), box.rotation);
  const deepened = { ...box, position: addVec3(down, down, box.position), half: { ...box.half, y: depth / 2 } };
  const current = readVelocity(node, "current", CURRENT_SPEED, warnings);
  return { ...toVolume({ ...marker, box: deepened }), ...defined({ current }) };
}

function toTrigger(marker: Marker, warnings: string[]): TriggerOptions {
  const volume = toVolume(marker);
  const radius = readNumber(marker.node, "radius", { high: MAX_COORDINATE }, warnings);
  const { name, userData } = volume;
  const shape = radius === undefined ? volume : { name, position: marker.box.position, radius, userData };
  return { ...shape, ...defined({ layers: readLayers(marker.node, warnings) }) };
}

/** `levelBottom` is the height of the file's lowest point. */
export function makeVolumes(
  markers: Marker[],
  levelBottom: number,
  warnings: string[],
): Pick<Level, "water" | "ladders" | "triggers"> {
  return {
    water: markers.filter(({ kind }) => kind === "water").map((marker) => toWater(marker, levelBottom, warnings)),
    ladders: markers.filter(({ kind }) => kind === "ladder").map(toVolume),
    triggers: markers.filter(({ kind }) => kind === "trigger").map((marker) => toTrigger(marker, warnings)),
  };
}
