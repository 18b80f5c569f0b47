// A gate is a door or a lift that game code moves. Nothing says what opens it, so it is found by its shape and place.

import { type Pose, rotateVec3, toWorld } from "../../../base/pose.ts";
import { flatDistance, lerpVec3, subtractVec3, type Vec3, vec3 } from "../../../base/vector.ts";
import type { Mesh } from "../../../collision/mesh.ts";
import type { MovingMesh } from "../../../world/moving/motion.ts";
import { findMovedMeshes } from "../../../world/moving/moved.ts";
import { castRay } from "../../../world/queries/first.ts";
import { findPolygons, locate, measureGap, placeInside } from "../../navigation/locate.ts";
import type { Polygon } from "../../navigation/mesh.ts";
import type { Navigation } from "../../navigation/navigation.ts";
import { fromUpright, poseToUpright } from "../../upright/frame.ts";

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
  /** The ways on: wherever it is known to stop, and from each floor beside its shaft. */
  readonly landings: Entrance[];
  readonly storeys: Entrance[];
  /** The floors that it might serve: those, and any that it would come to by going straight across. */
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

function holdsBody({ settings }: Navigation, { axes }: Block): boolean {
  return flatDistance(axes[0], ORIGIN) >= settings.radius;
}

function boardFrom(near: Side, mesh: Mesh, middle: Vec3): Entrance {
  return { mesh, near, far: { point: vec3(middle.x, near.point.y, middle.z), polygon: null } };
}

/** The ways on to a lift in a pose. */
export function listLandings(navigation: Navigation, mesh: Mesh, pose: Pose): Entrance[] {
  const { height } = navigation.settings;
  const block = measureBlock(mesh, pose);
  if (!holdsBody(navigation, block)) return [];
  const { base, height: tall, axes } = block;
  const top = vec3(base.x, base.y + tall, base.z);
  // One that is taller than a body may be a cabin, whose deck is its base.
  return (tall > height ? [top, base] : [top])
    .flatMap((deck) => axes.flatMap((axis) => listSides(navigation, deck, axis, height / 4)))
    .map((near) => boardFrom(near, mesh, base));
}

/** Whether nothing lies between a lift and a point that is straight over or under it. */
function isInShaft({ world, settings }: Navigation, lift: Mesh, point: Vec3): boolean {
  const origin = fromUpright(world, vec3(point.x, point.y + settings.radius, point.z));
  const options = { layers: settings.collidesWith, characters: false };
  return ENDS.some((y) => castRay(world, origin, fromUpright(world, vec3(0, y, 0)), options)?.mesh === lift);
}

/** The ways on to a lift from each floor beside its shaft, were it to come there. */
function listStoreys(navigation: Navigation, mesh: Mesh, { base, axes }: Block): Entrance[] {
  const { radius } = navigation.settings;
  return axes
    .flatMap((axis) => ENDS.map((end) => stepBeyond(base, axis, end, STANDOFF * radius)))
    .flatMap((place) => {
      const min = vec3(place.x - radius, -Infinity, place.z - radius);
      const max = vec3(place.x + radius, Infinity, place.z + radius);
      return findPolygons([], navigation.mesh, { min, max })
        .filter((polygon) => measureGap(polygon, place) <= radius)
        .map((polygon) => boardFrom({ point: placeInside(polygon, place, radius / 2), polygon }, mesh, base));
    })
    .filter(({ far }) => isInShaft(navigation, mesh, far.point));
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

/** Each is known to stop where it was baked, where it was added and where it is being sent. */
export function listLifts(navigation: Navigation): Lift[] {
  const { world, ledger } = navigation;
  return [...ledger.doors].flatMap(([mesh, { copied }]) => {
    const moved = findMovedMeshes(world).get(mesh.id);
    const known = moved
      ? [moved.first, ...moved.tweens.filter(({ end }) => end > world.tick).flatMap(({ from, to }) => [from, to])]
      : [];
    const poses = [copied, ...known.map((pose) => poseToUpright(world, pose))];
    const block = measureBlock(mesh, copied);
    if (!holdsBody(navigation, block)) return [];
    const landings = poses.flatMap((pose) => listLandings(navigation, mesh, pose));
    const storeys = listStoreys(navigation, mesh, block);
    const shores = landings.length > 0 ? listShores(navigation, landings[0].far.point, block.axes) : [];
    const floors = [...landings, ...storeys].map(({ near }) => near.polygon).concat(shores);
    return [{ mesh, landings, storeys, floors }];
  });
}
