import { flatDistance, type Vec3 } from "../../base/vector.ts";
import { fromUpright } from "../upright/frame.ts";
import type { LinkKind, NavigationLink } from "./mesh.ts";
import { checkNavigation, type Navigation } from "./navigation.ts";

/** Navigation as arrays of x, y and z, ready for any renderer. */
export interface NavigationOverlay {
  /** Three points a triangle, which cover the mesh and face up. */
  readonly triangles: Float32Array;
  /** Two points a line, round the edge of the mesh. */
  readonly outline: Float32Array;
  /** Two points a line, which draw each link as an arc. Other kinds than the plain ones are there if it has any. */
  readonly links: Record<LinkKind, Float32Array>;
}

const ARC_PIECES = 8;
/** How high each kind of link bows, for each metre that it spans. */
const BOWS: Record<string, number> = { walk: 0, drop: 0.15, jump: 0.3, mantle: 0.3, ladder: 0 };

function pack({ world }: Navigation, points: readonly Vec3[]): Float32Array {
  return Float32Array.from(points.map((point) => fromUpright(world, point)).flatMap(({ x, y, z }) => [x, y, z]));
}

function drawArc({ kind, start, end }: NavigationLink): Vec3[] {
  const bow = (BOWS[kind] ?? 0) * (flatDistance(start, end) + Math.abs(end.y - start.y));
  return Array.from({ length: 2 * ARC_PIECES }, (_, i) => {
    const share = Math.ceil(i / 2) / ARC_PIECES;
    return {
      x: start.x + (end.x - start.x) * share,
      y: start.y + (end.y - start.y) * share + 4 * bow * share * (1 - share),
      z: start.z + (end.z - start.z) * share,
    };
  });
}

function faceUp(relief: readonly Vec3[]): Vec3[] {
  return relief.map((point, i) => {
    const first = i - (i % 3);
    const [a, b, c] = relief.slice(first, first + 3);
    const facesUp = (b.z - a.z) * (c.x - a.x) > (b.x - a.x) * (c.z - a.z);
    return facesUp ? point : relief[first + 2 - (i % 3)];
  });
}

/** What to draw to show navigation. Ask again when `navigation.version` changes. */
export function createNavigationOverlay(navigation: Navigation): NavigationOverlay {
  checkNavigation("createNavigationOverlay", navigation);
  const polygons = [...navigation.mesh.byTile.values()].flat();
  const links = [...navigation.tiles.flatMap((tile) => tile.links), ...navigation.timed];
  const kinds = new Set([...Object.keys(BOWS), ...links.map(({ kind }) => kind)]);
  const draw = (kind: LinkKind): Float32Array =>
    pack(navigation, links.filter((it) => it.kind === kind).flatMap(drawArc));
  return {
    triangles: pack(
      navigation,
      polygons.flatMap(({ relief }) => faceUp(relief)),
    ),
    outline: pack(
      navigation,
      polygons.flatMap(({ walls }) => walls),
    ),
    links: Object.fromEntries([...kinds].map((kind) => [kind, draw(kind)])) as NavigationOverlay["links"],
  };
}
