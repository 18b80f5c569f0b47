// Keys a file's platforms and volumes by their nodes' names, so that saves outlive moving or reshaping them.
import { groupBy } from "../../base/group.ts";
import { addVec3, type Box, scaleVec3, type Vec3, vec3 } from "../../base/vector.ts";
import type { NodeKeyOption } from "../../world/level/node-keys.ts";
import type { TriggerOptions } from "../../world/volumes/triggers.ts";
import type { Level } from "../level.ts";
import type { PlacedNode } from "../scene/nodes.ts";
import { findNamesake, type Marker } from "./markers.ts";
import { readText } from "./properties.ts";

interface Entry {
  readonly options: NodeKeyOption;
  readonly node: PlacedNode;
  readonly position: Readonly<Vec3>;
}

/** Metres by which a chunk may overhang its neighbours. */
const OVERHANG = 2;
/** Metres by which a storey's ground may be above its lowest point, and its top above the next one's ground. */
const SLAB = 1;
/** Metres. It is a power of two, and above any coordinate. */
const WIDEST_STEP = 0x1000_0000;

/** The number in a range that is a multiple of the highest power of two. Widening the range seldom changes it. */
function findRoundest(low: number, high: number): number {
  let step = WIDEST_STEP;
  while (step > 1 && Math.ceil(low / step) * step > high) step /= 2;
  return Math.ceil(low / step) * step;
}

/**
 * What tells a chunk's "Door" from its neighbour's, in whichever order they are loaded: a round point within the chunk.
 * A file's name would not do, as bundlers change it and bytes have none. It is "" for a level round the origin.
 */
function namePlace({ min, max }: Box): string {
  const [x, z] = (["x", "z"] as const).map((axis) => {
    const margin = Math.min(OVERHANG, (max[axis] - min[axis]) / 4);
    return findRoundest(min[axis] + margin, max[axis] - margin);
  });
  const y = findRoundest(min.y - SLAB, Math.max(min.y + SLAB, max.y - SLAB));
  return x || y || z ? `@${x},${y},${z}` : "";
}

function findMiddle(options: TriggerOptions): Readonly<Vec3> {
  return "radius" in options ? options.position : scaleVec3(vec3(), addVec3(vec3(), options.min, options.max), 0.5);
}

/** A key that two nodes would share says nothing of which is which, so those go by their content. */
function noteKeys(entries: readonly Entry[], place: string): void {
  let left = entries;
  const readers = [(node: PlacedNode) => readText(node, "key"), ({ name, label }: PlacedNode) => name && label + place];
  for (const readKey of readers) {
    for (const [key, [{ options, position }, other]] of groupBy(left, ({ node }) => readKey(node))) {
      if (key && !other) options.fromNode = { key, position };
    }
    left = left.filter(({ options }) => !options.fromNode);
  }
}

/** `movers` and `markers` are what the level's platforms and volumes were made of, in their order. */
export function keyByNodes(level: Level, movers: readonly PlacedNode[], markers: readonly Marker[]): void {
  const place = namePlace(level.bounds);
  const platforms = level.platforms.map((options, i) => {
    const position = options.keyframes?.findLast(({ time }) => time === 0)?.position ?? vec3();
    return { options, node: movers[i], position };
  });
  noteKeys(platforms, place);
  for (const [kind, volumes] of [
    ["trigger", level.triggers],
    ["water", level.water],
    ["ladder", level.ladders],
  ] as const) {
    const nodes = markers.filter((marker) => marker.kind === kind).map(findNamesake);
    noteKeys(
      volumes.map((options, i) => ({ options, node: nodes[i], position: findMiddle(options) })),
      place,
    );
  }
}
