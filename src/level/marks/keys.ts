// Keys a file's platforms, instances and volumes by their nodes' names, so that saves outlive moving or reshaping them.
import { groupBy } from "../../base/group.ts";
import { boundsOf } from "../../base/hull.ts";
import { addVec3, type Box, lerpVec3, scaleVec3, type Vec3, vec3 } from "../../base/vector.ts";
import type { LevelInstance } from "../../world/level/instances.ts";
import { type NodeKeyOption, namePlace } from "../../world/level/node-keys.ts";
import { VOLUME_FIELDS } from "../../world/registry.ts";
import type { TriggerOptions } from "../../world/volumes/triggers.ts";
import type { ZipLineOptions } from "../../world/volumes/zip-lines.ts";
import type { Level } from "../level.ts";
import { layOut } from "../scene/flatten.ts";
import type { PlacedNode } from "../scene/nodes.ts";
import { findNamesake, type Marker } from "./markers.ts";
import { toNameKey } from "./names.ts";
import { readText } from "./properties.ts";

interface Entry {
  readonly options: NodeKeyOption;
  readonly node: PlacedNode;
  /** An instance needs none, since a game cannot put it elsewhere. */
  readonly position?: Readonly<Vec3>;
}

/** Metres by which a chunk may overhang its neighbours. */
const OVERHANG = 2;
/** Metres by which a storey's ground may be above its lowest point, and its top above the next one's ground. */
const SLAB = 1;

/** The part of a file's bounds that no neighbouring chunk or storey reaches into. */
function findRegion({ min, max }: Box): Box {
  const [x, z] = (["x", "z"] as const).map((axis) => Math.min(OVERHANG, (max[axis] - min[axis]) / 4));
  return {
    min: vec3(min.x + x, min.y - SLAB, min.z + z),
    max: vec3(max.x - x, Math.max(min.y + SLAB, max.y - SLAB), max.z - z),
  };
}

function findMiddle(options: TriggerOptions | ZipLineOptions): Readonly<Vec3> {
  if ("from" in options) return lerpVec3(vec3(), options.from, options.to, 0.5);
  return "radius" in options ? options.position : scaleVec3(vec3(), addVec3(vec3(), options.min, options.max), 0.5);
}

/** three.js loses the spelling of a mesh's name, and of that of a node with a property called `name`. */
function spell({ label, extras, isNamedAfterMesh, isRespelled }: PlacedNode): string {
  return isNamedAfterMesh || isRespelled || typeof extras.name === "string" ? toNameKey(label) : label;
}

/** A key that two nodes would share says nothing of which is which, so those go by their content. */
function noteKeys(entries: readonly Entry[], region: Box): void {
  for (const [key, [{ options, position }, other]] of groupBy(entries, ({ node }) => readText(node, "key"))) {
    if (key && !other) options.fromNode = { key, position };
  }
  const place = namePlace(region);
  const named = entries.filter(({ options, node }) => !options.fromNode && node.name);
  for (const [label, [{ options, position }, other]] of groupBy(named, ({ node }) => spell(node))) {
    if (!other) options.fromNode = { key: label + place, position, region };
  }
}

/** A level, and what it was made of. */
interface Sources {
  readonly level: Level;
  /** In the order of its platforms, and of its volumes. */
  readonly movers: readonly PlacedNode[];
  readonly volumes: readonly Marker[];
  readonly instances: ReadonlyMap<PlacedNode, readonly LevelInstance[]>;
  /** Its main mesh or, if that is empty, all that is solid. */
  readonly standing: PlacedNode[];
}

/** Bounds that stay as they are when a platform or a volume is moved, if the level has anything else. */
function findGround({ level, standing }: Sources, entries: readonly Entry[]): Box {
  if (standing.length === 0) return boundsOf(entries.flatMap(({ position }) => position ?? []));
  return level.platforms.length > 0 ? layOut(standing).bounds : level.bounds;
}

/** Returns the region that the keys name. For a part of a level, give that of the whole. */
export function keyByNodes(sources: Sources, whole?: Box): Box {
  const { level, movers, volumes, instances } = sources;
  const platforms = level.platforms.map((options, i) => {
    const position = options.keyframes?.findLast(({ time }) => time === 0)?.position ?? vec3();
    return { options, node: movers[i], position };
  });
  // A patch that drops one of a node's several instances renumbers the rest, so those go by their content.
  const copies = [...instances].flatMap(([node, [options, other]]) =>
    options && !other && options.instanceId === undefined ? { options, node } : [],
  );
  const kinds = Object.entries(VOLUME_FIELDS).map(([kind, field]) => {
    const nodes = volumes.filter((marker) => marker.kind === kind).map(findNamesake);
    return level[field].map((options, i) => ({ options, node: nodes[i], position: findMiddle(options) }));
  });
  const region = whole ?? findRegion(findGround(sources, kinds.flat()));
  for (const entries of [[...platforms, ...copies], ...kinds]) noteKeys(entries, region);
  return region;
}
