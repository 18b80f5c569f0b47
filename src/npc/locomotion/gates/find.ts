// A gate is a door or a lift that game code moves. Nothing says what opens it, so it is found by its shape and place.

import { type Pose, rotateVec3, toWorld } from "../../../base/pose.ts";
import { distance, flatDistance, lerpVec3, subtractVec3, type Vec3, vec3 } from "../../../base/vector.ts";
import type { Mesh } from "../../../collision/mesh.ts";
import type { MovingMesh } from "../../../world/moving/motion.ts";
import { findMovedMeshes } from "../../../world/moving/moved.ts";
import { locate, placeInside } from "../../navigation/locate.ts";
import type { Polygon } from "../../navigation/mesh.ts";
import type { Navigation } from "../../navigation/navigation.ts";
import type { PathOptions, PathSearch } from "../../navigation/paths/search.ts";
import { mayPass } from "../../navigation/paths/visit.ts";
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

/** A mesh's box in a pose: the middle of its base, its height, and its two level half axes, the shorter first. */
interface Block {
  readonly base: Vec3;
  readonly height: number;
  readonly axes: Vec3[];
}

/** Radii from a gate at which one waits for it. */
const STANDOFF = 2;
const ORIGIN = vec3();

function measureBlock(mesh: Mesh, pose: Pose): Block {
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

/** The places beyond the two ends of an axis from a point. */
function listSides({ mesh, settings }: Navigation, middle: Vec3, axis: Vec3, rise: number): Side[] {
  const share = 1 + (STANDOFF * settings.radius) / flatDistance(axis, ORIGIN);
  return [share, -share].flatMap((along) => {
    const point = vec3(middle.x + along * axis.x, middle.y, middle.z + along * axis.z);
    const polygon = locate(vec3(), mesh, point, { across: settings.radius, up: rise, down: rise });
    return polygon ? [{ point: placeInside(polygon, point, settings.radius / 2), polygon }] : [];
  });
}

/** The ways through each door, where it was baked. */
function listDoorways(navigation: Navigation): Entrance[] {
  return [...navigation.ledger.doors].flatMap(([mesh, { copied }]) => {
    const { base, axes } = measureBlock(mesh, copied);
    const sides = axes[1].x || axes[1].z ? listSides(navigation, base, axes[0], navigation.settings.height / 2) : [];
    return sides.length < 2 ? [] : sides.map((near, i) => ({ mesh, near, far: sides[1 - i] }));
  });
}

/** The ways on to a lift in a pose. A mesh that is too narrow to stand on has none. */
function listLandings(navigation: Navigation, mesh: Mesh, pose: Pose): Entrance[] {
  const { radius, height } = navigation.settings;
  const { base, height: tall, axes } = measureBlock(mesh, pose);
  if (!(flatDistance(axes[0], ORIGIN) >= radius)) return [];
  const top = vec3(base.x, base.y + tall, base.z);
  // One that is taller than a body may be a cabin, whose deck is its base.
  return (tall > height ? [top, base] : [top])
    .flatMap((deck) => axes.flatMap((axis) => listSides(navigation, deck, axis, height / 4)))
    .map((near) => ({ mesh, near, far: { point: vec3(base.x, near.point.y, base.z), polygon: null } }));
}

/** The ways on to each lift, wherever it is known to stop. */
function listLiftEntrances(navigation: Navigation): Entrance[] {
  const { world, ledger } = navigation;
  return [...ledger.doors].flatMap(([mesh, { copied }]) => {
    const moved = findMovedMeshes(world).get(mesh.id);
    const known = moved
      ? [moved.first, ...moved.tweens.filter(({ end }) => end > world.tick).flatMap(({ from, to }) => [from, to])]
      : [];
    const here = listLandings(navigation, mesh, copied);
    return here.concat(known.flatMap((pose) => listLandings(navigation, mesh, poseToUpright(world, pose))));
  });
}

/** A question of what leads to one polygon, if every door opens. */
interface Quest {
  readonly target: number;
  readonly options: PathOptions;
  readonly doorways: Entrance[];
  /** The ids of polygons that are known not to. */
  readonly seen: Set<number>;
  readonly isRuledOut: (id: number) => boolean;
}

function leadsToTarget(
  navigation: Navigation,
  { target, options, doorways, seen, isRuledOut }: Quest,
  from: Polygon,
): boolean {
  const ahead = [from.id];
  for (let id = ahead.pop(); id !== undefined; id = ahead.pop()) {
    if (id === target) return true;
    if (seen.has(id) || isRuledOut(id)) continue;
    seen.add(id);
    for (const portal of navigation.mesh.polygons[id].portals) {
      if (mayPass(portal, options, navigation)) ahead.push(portal.to.id);
    }
    for (const { near, far } of doorways) if (near.polygon.id === id && far.polygon) ahead.push(far.polygon.id);
  }
  return false;
}

/**
 * For a search that has failed: the best door that stands between it and its target, or failing that the best lift.
 * It adds the polygons that it looks at to the search's work.
 */
export function findEntrance(
  navigation: Navigation,
  search: PathSearch,
  options: PathOptions,
  shunned: number[],
): Entrance | null {
  const { frontier, from, finish, last } = search;
  const isReached = (id: number): boolean => frontier.marks[id] === -frontier.mark;
  if (search.shortfall === Infinity) return null;
  const isUntried = ({ mesh }: Entrance): boolean => !shunned.includes(mesh.id);
  const measure = ({ near, far }: Entrance): number => distance(from, near.point) + distance(far.point, finish);
  const rank = (entrances: Entrance[]): Entrance[] =>
    entrances
      .filter(({ near }) => isReached(near.polygon.id))
      .sort((a, b) => measure(a) - measure(b) || a.mesh.id - b.mesh.id);
  const doorways = listDoorways(navigation).filter(isUntried);
  const quest = { target: last, options, doorways, seen: new Set<number>(), isRuledOut: isReached };
  const door = rank(doorways).find(({ far }) => far.polygon && leadsToTarget(navigation, quest, far.polygon));
  search.work += quest.seen.size;
  return door ?? rank(listLiftEntrances(navigation).filter(isUntried))[0] ?? null;
}

/** Whether a lift in a pose is at a floor from which a destination can be reached. */
export function leadsOn(
  navigation: Navigation,
  lift: Mesh,
  pose: Pose,
  destination: Vec3,
  options: PathOptions,
): boolean {
  const target = locate(vec3(), navigation.mesh, destination, navigation.reach)?.id;
  if (target === undefined) return false;
  const quest = {
    target,
    options,
    doorways: listDoorways(navigation),
    seen: new Set<number>(),
    isRuledOut: () => false,
  };
  return listLandings(navigation, lift, pose).some(({ near }) => leadsToTarget(navigation, quest, near.polygon));
}

/** The middle of a lift in a pose, in plan. */
export function findMiddle(lift: Mesh, pose: Pose): Vec3 {
  return measureBlock(lift, pose).base;
}
