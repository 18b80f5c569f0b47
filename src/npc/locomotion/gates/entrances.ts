// A gate is a door or a lift that game code moves. Nothing says what opens it, so it is found by its shape and place.

import { type Pose, rotateVec3, toWorld } from "../../../base/pose.ts";
import { flatDistance, lerpVec3, subtractVec3, type Vec3, vec3 } from "../../../base/vector.ts";
import type { Mesh } from "../../../collision/mesh.ts";
import type { MovingMesh } from "../../../world/moving/motion.ts";
import { findMovedMeshes } from "../../../world/moving/moved.ts";
import { findPolygons, locate, measureGap, placeInside } from "../../navigation/locate.ts";
import type { Polygon } from "../../navigation/mesh.ts";
import type { Navigation } from "../../navigation/navigation.ts";
import { poseToUpright } from "../../upright/frame.ts";

/** A place on the navigation mesh beside a gate. */
interface Side {
  readonly point: Vec3;
  readonly polygon: Polygon;
}

/** A way into a gate. */
export interface Entrance {
  readonly mesh: Mesh;
  readonly near: Side;
  /** The other side of a door, or the middle of a lift's deck, where there may be no polygon. */
  readonly far: Side | { readonly point: Vec3; readonly polygon: null };
}

/** A mesh that may be a lift. */
export interface Lift {
  readonly mesh: Mesh;
  /** The ways on, wherever it is known to stop. */
  readonly entrances: Entrance[];
  /** The floors that it might serve: those, and any that it would come to by going straight up, down or across. */
  readonly floors: Polygon[];
}

/** A mesh's box in a pose: the middle of its base, its height, and its two level half axes, the shorter first. */
interface Block {
  readonly base: Vec3;
  readonly height: number;
  readonly axes: Vec3[];
}

/** Radii from a gate at which one waits for it. */
const STANDOFF = 2;
/** Metres that a deck is taken to go on the level, at most. */
const FERRY_RANGE = 100;
const ENDS = [1, -1];
const ORIGIN = vec3();

export function measureBlock(mesh: Mesh, pose: Pose): Block {
  const { min, max } = (mesh as MovingMesh).motion.bounds;
  const size = subtractVec3(vec3(), max, min);
  const halves = [vec3(size.x / 2, 0, 0), vec3(0, size.y / 2, 0), vec3(0, 0, size.z / 2)];
  const rise = (axis: Vec3): number => Math.abs(rotateVec3(vec3(), axis, pose.rotation).y);
  const rises = [vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1)].map(rise);
  const [upright] = halves.splice(rises.indexOf(Math.max(...rises)), 1);
  const base = toWorld(vec3(), lerpVec3(vec3(), min, max, 0.5), pose);
  base.y -= rise(upright);
  // A door may be a sheet with no thickness, whose axis still needs a direction.
  const [long, short] = halves
    .map((half) => rotateVec3(vec3(), half, pose.rotation))
    .sort((a, b) => flatDistance(b, ORIGIN) - flatDistance(a, ORIGIN));
  const share = Math.max(flatDistance(short, ORIGIN) / flatDistance(long, ORIGIN), 1e-6);
  return { base, height: 2 * rise(upright), axes: [vec3(share * long.z, 0, -share * long.x), long] };
}

/** The point that is some metres beyond one end of an axis from a point. */
function stepBeyond(middle: Vec3, axis: Vec3, end: number, metres: number): Vec3 {
  const along = end * (1 + metres / flatDistance(axis, ORIGIN));
  return vec3(middle.x + along * axis.x, middle.y, middle.z + along * axis.z);
}

/** The places beyond the two ends of an axis from a point. */
function listSides({ mesh, settings }: Navigation, middle: Vec3, axis: Vec3, rise: number): Side[] {
  return ENDS.flatMap((end) => {
    const point = stepBeyond(middle, axis, end, STANDOFF * settings.radius);
    const polygon = locate(vec3(), mesh, point, { across: settings.radius, up: rise, down: rise });
    return polygon ? [{ point: placeInside(polygon, point, settings.radius / 2), polygon }] : [];
  });
}

/** The ways through each door, where it was baked. */
export function listDoorways(navigation: Navigation): Entrance[] {
  return [...navigation.ledger.doors].flatMap(([mesh, { copied }]) => {
    const { base, axes } = measureBlock(mesh, copied);
    const sides = axes[1].x || axes[1].z ? listSides(navigation, base, axes[0], navigation.settings.height / 2) : [];
    return sides.length < 2 ? [] : sides.map((near, i) => ({ mesh, near, far: sides[1 - i] }));
  });
}

/** The ways on to a lift in a pose. A mesh that is too narrow to stand on has none. */
export function listLandings(navigation: Navigation, mesh: Mesh, pose: Pose): Entrance[] {
  const { radius, height } = navigation.settings;
  const { base, height: tall, axes } = measureBlock(mesh, pose);
  if (!(flatDistance(axes[0], ORIGIN) >= radius)) return [];
  const top = vec3(base.x, base.y + tall, base.z);
  // One that is taller than a body may be a cabin, whose deck is its base.
  return (tall > height ? [top, base] : [top])
    .flatMap((deck) => axes.flatMap((axis) => listSides(navigation, deck, axis, height / 4)))
    .map((near) => ({ mesh, near, far: { point: vec3(base.x, near.point.y, base.z), polygon: null } }));
}

/** The floors over and under the places beside a block. */
function listStoreys({ mesh, settings: { radius } }: Navigation, { base, axes }: Block): Polygon[] {
  return axes.flatMap((axis) =>
    ENDS.flatMap((end) => {
      const { x, z } = stepBeyond(base, axis, end, STANDOFF * radius);
      const shaft = { min: vec3(x - radius, -Infinity, z - radius), max: vec3(x + radius, Infinity, z + radius) };
      return findPolygons([], mesh, shaft).filter((polygon) => measureGap(polygon, vec3(x, 0, z)) <= radius);
    }),
  );
}

/** The first floor that is level with a deck, in each direction. */
function listShores({ mesh, settings: { radius, height } }: Navigation, deck: Vec3, axes: Vec3[]): Polygon[] {
  const reach = { across: radius, up: height / 4, down: height / 4 };
  return axes.flatMap((axis) =>
    ENDS.flatMap((end) => {
      for (let metres = STANDOFF * radius; metres < FERRY_RANGE; metres += 2 * radius) {
        const polygon = locate(vec3(), mesh, stepBeyond(deck, axis, end, metres), reach);
        if (polygon) return [polygon];
      }
      return [];
    }),
  );
}

/** The meshes that can be boarded where they were baked or added, or where they are being sent. */
export function listLifts(navigation: Navigation): Lift[] {
  const { world, ledger } = navigation;
  return [...ledger.doors].flatMap(([mesh, { copied }]) => {
    const moved = findMovedMeshes(world).get(mesh.id);
    const known = moved
      ? [moved.first, ...moved.tweens.filter(({ end }) => end > world.tick).flatMap(({ from, to }) => [from, to])]
      : [];
    const poses = [copied, ...known.map((pose) => poseToUpright(world, pose))];
    const entrances = poses.flatMap((pose) => listLandings(navigation, mesh, pose));
    if (entrances.length === 0) return [];
    const block = measureBlock(mesh, copied);
    const floors = [
      ...entrances.map(({ near }) => near.polygon),
      ...listStoreys(navigation, block),
      ...listShores(navigation, entrances[0].far.point, block.axes),
    ];
    return [{ mesh, entrances, floors }];
  });
}
