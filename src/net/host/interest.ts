// What each peer is told about. A grid keeps the cost per peer the same however much there is.

import {
  clearCircles,
  createHashGrid,
  fileCircles,
  findCircles,
  type HashGrid,
  omitCircle,
  placePoint,
} from "../../base/hash-grid.ts";
import { createPose, type Quat, rotateVec3 } from "../../base/pose.ts";
import { findFrameRotation } from "../../base/up.ts";
import { type Vec3, vec3 } from "../../base/vector.ts";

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
  /** From the frame of the world's up. The grid is a plan, so it must lie as the ground does. */
  readonly frame: Quat;
  /** By index in the list of tracks. */
  readonly grid: HashGrid;
  /** x, y and z of each track, since vectors lie scattered in memory. */
  points: Float64Array;
  searches: number;
}

/** The tracks that a peer was last sent, and for each, the tick since which it has been in every snapshot. */
export interface Sight<Track extends Watched> {
  readonly tracks: Track[];
  readonly since: number[];
}

/** One that is in view stays so this much further out, or it would flicker at the border. */
export const LEEWAY = 1.1;

const area = { position: vec3(), reach: 0.5 };

export function createInterest(radius: number, up: Readonly<Vec3>): Interest {
  const frame = findFrameRotation(createPose().rotation, up);
  return { radius, frame, grid: createHashGrid(), points: new Float64Array(), searches: 0 };
}

/** Files every track by where it is. */
export function fillGrid(interest: Interest, tracks: readonly Watched[]): void {
  if (interest.points.length < 3 * tracks.length) interest.points = new Float64Array(6 * tracks.length);
  const { grid, points, radius, frame } = interest;
  clearCircles(grid, tracks.length);
  for (let i = 0; i < tracks.length; i++) {
    const { position, isPlaced } = tracks[i];
    if (isPlaced) placePoint(grid, i, rotateVec3(area.position, position, frame, -1));
    else omitCircle(grid, i);
    points[3 * i] = position.x;
    points[3 * i + 1] = position.y;
    points[3 * i + 2] = position.z;
  }
  grid.cellsPerMetre = 1 / (radius * LEEWAY);
  fileCircles(grid);
}

/** Brings a sight up to date for the snapshot of `tick`. */
export function updateSight<Track extends Watched>(
  interest: Interest,
  tracks: readonly Track[],
  sight: Sight<Track>,
  own: Watched,
  tick: number,
): void {
  const { grid, points, radius } = interest;
  const { found } = grid;
  const { x, y, z } = own.position;
  rotateVec3(area.position, own.position, interest.frame, -1);
  const search = ++interest.searches;
  const size = radius * LEEWAY;
  area.reach = size;
  for (let i = 0; i < sight.tracks.length; i++) {
    sight.tracks[i].search = search;
    sight.tracks[i].seenSince = sight.since[i];
  }

  let count = 0;
  for (let i = 0, total = findCircles(grid, area); i < total; i++) {
    const at = 3 * found[i];
    const dx = points[at] - x;
    const dy = points[at + 1] - y;
    const dz = points[at + 2] - z;
    const square = dx * dx + dy * dy + dz * dz;
    const track = tracks[found[i]];
    const wasSeen = track.search === search;
    if (track === own || square > (wasSeen ? size * size : radius * radius)) continue;
    sight.tracks[count] = track;
    sight.since[count++] = wasSeen ? track.seenSince : tick;
  }
  if (sight.tracks.length > count) sight.tracks.length = count;
}

/** After `updateSight`, adds one that is needed however far it is. It must not be there already. */
export function addToSight<Track extends Watched>(
  interest: Interest,
  sight: Sight<Track>,
  track: Track,
  tick: number,
): void {
  sight.since[sight.tracks.length] = track.search === interest.searches ? track.seenSince : tick;
  sight.tracks.push(track);
}
