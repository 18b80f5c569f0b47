// A whole path, found at once, as a game reads it.

import { checkVec3 } from "../../../base/check.ts";
import { createNameCheck, NO_OPTIONS, type OptionTable } from "../../../base/options.ts";
import { copyVec3, distance, type Vec3, vec3 } from "../../../base/vector.ts";
import { fromUpright, toUpright } from "../../upright/frame.ts";
import { showLink } from "../../upright/links.ts";
import { followAtOnce } from "../bake/rebuild/follow.ts";
import { setHeight } from "../locate.ts";
import type { NavigationLink } from "../mesh.ts";
import { checkNavigation, type Navigation, settleOnFloor } from "../navigation.ts";
import { avoidObstacles } from "../obstacles/obstacles.ts";
import { advanceCorner, beginCorner, createCorner, passLink } from "./route.ts";
import {
  advancePathSearch,
  beginPathSearch,
  hasPath,
  type PathOptions,
  type PathSearch,
  type PathStatus,
} from "./search.ts";

/** What `findPath` found. */
export interface Path {
  /** Whether it gets to the target. */
  readonly status: PathStatus;
  /** The start, each turn, both ends of each link, and the end. Empty unless it is complete or partial. */
  readonly points: Vec3[];
  /** The links, in the order that they are taken. */
  readonly links: NavigationLink[];
  /** Metres along the points. */
  readonly length: number;
}

const corner = /* @__PURE__ */ createCorner();

/** Metres along a line of points. */
export function measureLine(points: readonly Vec3[]): number {
  return points.reduce((sum, point, i) => (i > 0 ? sum + distance(points[i - 1], point) : 0), 0);
}

/** The result of a search that has finished, in the upright frame. */
export function readPath({ mesh, scratch }: Navigation, search: PathSearch): Path {
  const { route, entry } = search;
  const status = search.status as PathStatus;
  if (!hasPath(search)) return { status, points: [], links: [], length: 0 };

  const points = [settleOnFloor(copyVec3(vec3(), search.start), scratch)];
  if (entry) points.unshift(copyVec3(vec3(), entry.start));
  beginCorner(corner, route, search.start, search.first);
  for (advanceCorner(corner, mesh, route); corner.kind !== "end"; advanceCorner(corner, mesh, route)) {
    const point = copyVec3(vec3(), corner.point);
    points.push(
      corner.kind === "link" ? point : settleOnFloor(setHeight(point, mesh.polygons[corner.polygon]), scratch),
    );
    if (corner.kind !== "link") continue;
    passLink(corner, mesh, route);
    points.push(copyVec3(vec3(), corner.point));
  }
  points.push(copyVec3(vec3(), search.goal));
  const links = route.portals
    .flatMap((id) => mesh.portals[id].link ?? [])
    .concat(entry ?? [])
    .reverse();
  return { status, points, links, length: measureLine(points) };
}

const checkPathNames = /* @__PURE__ */ createNameCheck({
  character: { aka: "agent|npc" },
  links: { aka: "(use|allow)?(OffMesh)?(Links|Connections)" },
} satisfies OptionTable<PathOptions>);

/** Finds the way between two points, at once. A crowd finds its own NPCs' paths, within a budget for each tick. */
export function findPath(
  navigation: Navigation,
  from: Readonly<Vec3>,
  to: Readonly<Vec3>,
  options: PathOptions = NO_OPTIONS,
): Path {
  checkNavigation("findPath", navigation);
  checkPathNames("findPath", options);
  followAtOnce(navigation);
  const { search, world } = navigation;
  checkVec3("findPath: from", from);
  checkVec3("findPath: to", to);
  beginPathSearch(navigation, search, toUpright(world, from), toUpright(world, to), options);
  advancePathSearch(navigation, search);
  avoidObstacles(navigation, search, options);
  const path = readPath(navigation, search);
  const points = path.points.map((point) => fromUpright(world, point));
  return { ...path, points, links: path.links.map((link) => showLink(world, link)) };
}
