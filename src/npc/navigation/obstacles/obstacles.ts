// Boxes and cylinders that paths go round. They are never baked, so adding or moving one costs no rebuild.

import { checkRange, checkVec3, MAX_COORDINATE } from "../../../base/check.ts";
import { createNameCheck, type OptionTable, readOptions, SIGNED, YAW } from "../../../base/options.ts";
import { copyVec3, isSameVec3, type Vec3, vec3 } from "../../../base/vector.ts";
import { checkWorld, type World } from "../../../world/world.ts";
import { toUpright } from "../../upright/frame.ts";
import type { Navigation } from "../navigation.ts";
import type { PathOptions, PathSearch } from "../paths/search.ts";
import { type Layer, layOutlines } from "./layer.ts";
import { toOutline } from "./outline.ts";
import { reroute } from "./reroute.ts";

/** Where an obstacle is. */
export interface ObstaclePlace {
  /** The middle of its base. */
  position?: Readonly<Vec3>;
  /** Radians about the world's up. */
  yaw?: number;
}

/** A box has a `size`, and a cylinder has a `radius`. */
export interface ObstacleOptions extends ObstaclePlace {
  /** A box's width, height and depth, in metres. Default 1 each. */
  size?: Readonly<Vec3>;
  /** A cylinder's, in metres. */
  radius?: number;
  /** A cylinder's, in metres. Default 2. */
  height?: number;
}

/** Something that paths go round. Nothing collides with it. */
export interface Obstacle {
  /** No other in its world has the same, and saves keep it. */
  readonly id: number;
  /** Which of the two it is. */
  readonly shape: "box" | "cylinder";
  /** The middle of its base. Change it with `moveObstacle`. */
  readonly position: Readonly<Vec3>;
  /** Radians about the world's up. */
  readonly yaw: number;
  /** Its width, height and depth, in metres. */
  readonly size: Readonly<Vec3>;
}

interface Obstacles {
  byId: Map<number, Obstacle>;
  lastId: number;
  /** Counts changes. */
  version: number;
  layers: WeakMap<object, Layer>;
  /** Held here so that a page which adds no obstacle does not download the search among them. */
  readonly avoid: typeof avoidObstacles;
}

/** Plain data, which JSON keeps exactly. */
export interface SavedObstacles {
  readonly version: number;
  readonly list: Obstacle[];
}

const EXTENT = [0, MAX_COORDINATE] as const;
const PLACE = {
  position: { check: checkVec3, aka: "pos|x|center|centre", hint: "It is the middle of the base." },
  yaw: { ...YAW, aka: `${YAW.aka}|angle` },
} satisfies OptionTable<ObstaclePlace>;
const OBSTACLE_OPTIONS = {
  ...PLACE,
  size: { check: checkVec3, aka: "width|depth|(half)?Extents|halfSize|scale|min|max", hint: "It is { x, y, z }." },
  radius: { range: EXTENT },
  height: { default: 2, range: EXTENT },
} satisfies OptionTable<ObstacleOptions>;

const checkPlaceNames = /* @__PURE__ */ createNameCheck(PLACE);

const sets: WeakMap<World, Obstacles> = /* @__PURE__ */ new WeakMap();
const owners: WeakMap<Obstacle, World> = /* @__PURE__ */ new WeakMap();

function avoid(navigation: Navigation, search: PathSearch, options: PathOptions): void {
  reroute(navigation, search, findObstacleLayer(navigation), options);
}

/** Returns a world's obstacles, for a caller that is about to change them. */
function change(world: World): Obstacles {
  const set = sets.get(world) ?? { byId: new Map(), lastId: 0, version: 0, layers: new WeakMap(), avoid };
  sets.set(world, set);
  set.version++;
  set.layers = new WeakMap();
  return set;
}

function readSize(options: ObstacleOptions): Vec3 {
  const { size = vec3(1, 1, 1), radius, height } = readOptions("addObstacle", options, OBSTACLE_OPTIONS);
  if (radius === undefined ? options.height !== undefined : options.size !== undefined) {
    throw new RangeError("addObstacle: give a box its size, or a cylinder its radius and height, but not a mix.");
  }
  for (const axis of ["x", "y", "z"] as const) checkRange(`addObstacle: size.${axis}`, size[axis], ...EXTENT);
  return radius === undefined ? vec3(size.x, size.y, size.z) : vec3(2 * radius, height, 2 * radius);
}

/** Adds a box or a cylinder that every path in the world goes round, from now on. */
export function addObstacle(world: World, options: ObstacleOptions): Obstacle {
  checkWorld("addObstacle", world);
  const size = readSize(options);
  const { position = vec3(), yaw = 0, radius } = options;
  const set = change(world);
  const shape = radius === undefined ? "box" : "cylinder";
  const obstacle: Obstacle = { id: ++set.lastId, shape, position: copyVec3(vec3(), position), yaw, size };
  set.byId.set(obstacle.id, obstacle);
  owners.set(obstacle, world);
  return obstacle;
}

/** A restore may have made a new record for an obstacle that the game still knows by its old one. */
function findLive(caller: string, world: World, obstacle: Obstacle): Obstacle | undefined {
  checkWorld(caller, world);
  if (owners.get(obstacle) === world) return sets.get(world)?.byId.get(obstacle.id);
  throw new RangeError(`${caller}: that is not an obstacle of this world. Pass what addObstacle returned.`);
}

/** Gives an obstacle a new position, or yaw, or both. It may be called in every tick. */
export function moveObstacle(world: World, obstacle: Obstacle, place: ObstaclePlace): void {
  const live = findLive("moveObstacle", world, obstacle);
  if (!live) throw new RangeError(`moveObstacle: obstacle ${obstacle.id} has been removed. Add a new one.`);
  checkPlaceNames("moveObstacle", place);
  const { position = live.position, yaw = live.yaw } = place;
  checkVec3("moveObstacle: position", position);
  checkRange("moveObstacle: yaw", yaw, ...SIGNED);
  if (isSameVec3(position, live.position) && yaw === live.yaw) return;
  change(world);
  for (const it of [live, obstacle]) Object.assign(it, { position: copyVec3(vec3(), position), yaw });
}

/** Removes an obstacle. Removing it again does nothing. */
export function removeObstacle(world: World, obstacle: Obstacle): void {
  if (findLive("removeObstacle", world, obstacle)) change(world).byId.delete(obstacle.id);
}

/** A world's obstacles, oldest first. */
export function listObstacles(world: World): Obstacle[] {
  checkWorld("listObstacles", world);
  return [...(sets.get(world)?.byId.values() ?? [])];
}

/** It is 0 in a world that has never had one. */
export function getObstacleVersion(world: World): number {
  return sets.get(world)?.version ?? 0;
}

export function saveObstacles(world: World): SavedObstacles {
  return { version: getObstacleVersion(world), list: listObstacles(world) };
}

export function restoreObstacles(world: World, { version, list }: SavedObstacles): void {
  const set = change(world);
  set.byId = new Map(list.map((saved) => [saved.id, Object.assign(set.byId.get(saved.id) ?? {}, saved)]));
  for (const obstacle of set.byId.values()) owners.set(obstacle, world);
  set.lastId = Math.max(set.lastId, list.at(-1)?.id ?? 0);
  set.version = version;
}

/** The outlines of the world's obstacles on a navigation's mesh, or null if it has none. */
export function findObstacleLayer({ world, mesh, settings }: Navigation): Layer | null {
  const set = sets.get(world);
  if (!set || set.byId.size === 0) return null;
  let layer = set.layers.get(mesh);
  if (!layer) {
    const outlines = [...set.byId.values()].map(({ position, size, yaw, shape }) =>
      toOutline({ position: toUpright(world, position), size, yaw, isRound: shape === "cylinder" }, settings),
    );
    layer = layOutlines(mesh, outlines, settings);
    set.layers.set(mesh, layer);
  }
  return layer;
}

/** Takes the path of a finished search round the world's obstacles, if it has any. */
export function avoidObstacles(navigation: Navigation, search: PathSearch, options: PathOptions): void {
  sets.get(navigation.world)?.avoid(navigation, search, options);
}
