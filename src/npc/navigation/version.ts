// A navigation's version is a sum of digests, so that a rebuild need only look at the tiles that it changed.

import { createHash, type Hash, hashNumbers, hashText } from "../../base/hash.ts";
import type { NavigationLink, Tile, TilePolygon } from "./mesh.ts";

function hashPolygon(hash: Hash, { corners, relief, neighbours, terrain, cost, belt }: TilePolygon): Hash {
  return [corners, relief, neighbours, [cost ?? 0], belt ?? []].reduce(hashNumbers, hashText(terrain ?? "", hash));
}

function hashLink(hash: Hash, { kind, start, end, seconds }: NavigationLink): Hash {
  return hashNumbers(hashText(kind, hash), [start.x, start.y, start.z, end.x, end.y, end.z, seconds]);
}

export function digestTile({ polygons, links }: Tile): number {
  return links.reduce(hashLink, polygons.reduce(hashPolygon, createHash())).high;
}

/** For the links that belong to no tile. */
export function digestLinks(links: readonly NavigationLink[]): number {
  return links.reduce(hashLink, createHash()).high;
}

/** Thirty bits of a number, which engines hold with no allocation. */
export function toVersion(sum: number): number {
  return (sum << 2) >> 2;
}
