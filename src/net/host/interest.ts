// What each peer is told about. A grid keeps the cost per peer the same however much there is.
import type { Vec3 } from "../../base/vector.ts";

/** The host's record of a character or a projectile. */
export interface Watched {
  readonly position: Readonly<Vec3>;
  isPlaced: boolean;
  /** Which search for a peer's view last found it already in that view, and since what tick it has been there. */
  search: number;
  seenSince: number;
}

export interface Interest {
  /** Metres. */
  readonly radius: number;
  /** For each bucket its first track, and for each track the next in its bucket, or -1. */
  heads: Int32Array;
  links: Int32Array;
  /** x, y and z of each track, so that a search touches only those that it finds. */
  points: Float64Array;
  searches: number;
}

/** The tracks that a peer was last sent, and for each, the tick since which it has been in every snapshot. */
export interface Sight<Track extends Watched> {
  readonly tracks: Track[];
  readonly since: number[];
}

/** One that is in view stays so this much further out, or it would flicker at the border. */
const LEEWAY = 1.1;
/** The buckets that one search has read. */
const visited = new Int32Array(9);

export function createInterest(radius: number): Interest {
  return { radius, heads: new Int32Array(), links: new Int32Array(), points: new Float64Array(), searches: 0 };
}

function bucketOf({ heads }: Interest, column: number, row: number): number {
  return (column + Math.imul(row, 0x9e37_79b1)) & (heads.length - 1);
}

/** Files every track by where it is. With an endless radius they all share one cell. */
export function fillGrid(interest: Interest, tracks: readonly Watched[]): void {
  if (interest.links.length < tracks.length) {
    interest.heads = new Int32Array(1 << (34 - Math.clz32(tracks.length)));
    interest.links = new Int32Array(2 * tracks.length);
    interest.points = new Float64Array(6 * tracks.length);
  }
  const { heads, links, points } = interest;
  const size = interest.radius * LEEWAY;
  heads.fill(-1);
  for (let i = tracks.length - 1; i >= 0; i--) {
    const { position, isPlaced } = tracks[i];
    if (!isPlaced) continue;
    const bucket = bucketOf(interest, Math.floor(position.x / size) | 0, Math.floor(position.z / size) | 0);
    links[i] = heads[bucket];
    heads[bucket] = i;
    points[3 * i] = position.x;
    points[3 * i + 1] = position.y;
    points[3 * i + 2] = position.z;
  }
}

/** Brings a sight up to date for the snapshot of `tick`. */
export function updateSight<Track extends Watched>(
  interest: Interest,
  tracks: readonly Track[],
  sight: Sight<Track>,
  own: Watched,
  tick: number,
): void {
  const { heads, links, points, radius } = interest;
  const { x, y, z } = own.position;
  const search = ++interest.searches;
  const size = radius * LEEWAY;
  for (let i = 0; i < sight.tracks.length; i++) {
    sight.tracks[i].search = search;
    sight.tracks[i].seenSince = sight.since[i];
  }

  let count = 0;
  const column = Math.floor(x / size) | 0;
  const row = Math.floor(z / size) | 0;
  for (let cell = 0; cell < visited.length; cell++) {
    const bucket = bucketOf(interest, column + (cell % 3) - 1, row + Math.floor(cell / 3) - 1);
    let isNew = true;
    for (let earlier = 0; earlier < cell; earlier++) isNew &&= visited[earlier] !== bucket;
    visited[cell] = bucket;
    for (let i = isNew ? heads[bucket] : -1; i >= 0; i = links[i]) {
      const dx = points[3 * i] - x;
      const dy = points[3 * i + 1] - y;
      const dz = points[3 * i + 2] - z;
      const square = dx * dx + dy * dy + dz * dz;
      if (square > size * size) continue;
      const track = tracks[i];
      const wasSeen = track.search === search;
      if (track === own || (!wasSeen && square > radius * radius)) continue;
      sight.tracks[count] = track;
      sight.since[count++] = wasSeen ? track.seenSince : tick;
    }
  }
  if (sight.tracks.length > count) sight.tracks.length = count;
}
