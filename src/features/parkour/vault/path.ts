// The way over an obstacle: a few straight stretches, each proved clear before the body sets off.

import type { Step, Timing, Vec3 } from "../../../index.ts";
import { addScaled, dot, getTickPose, isWayClear, subtractVec3, toLocal, toWorld, vec3 } from "../../../kit/index.ts";
import { feelDown, type Obstacle } from "./obstacle.ts";

/** Metres ahead of where the soles began, and metres over that. */
type Corner = readonly [distance: number, height: number];

/** For each corner, the seconds at which the soles pass it, then its x, y and z in the frame of the obstacle's mesh. */
type Path = number[];
const STRIDE = 4;

/** Metres kept between the body and the obstacle. */
const CLEARANCE = 0.04;
/** The body's base is round. So it may be `DIP` radii under the top as it comes to it, and level `LEVEL_AT` radii before. */
const DIP = 0.4;
const LEVEL_AT = 0.3;
/** The corner at which it is level with the top. */
const CREST = 2;
/** Metres per second. Only a body that starts too near to rise in time loses any pace. */
const MAX_RISE_SPEED = 8;
/** Metres per second at which it comes down to a floor. */
const DESCENT_SPEED = 4.5;
/** Metres by which that floor may be lower than the top, besides the highest vault. From there on it falls. */
const LANDING_RANGE = 0.3;

const from = /* @__PURE__ */ vec3();
const way = /* @__PURE__ */ vec3();

function locate({ up }: Step, { feet, ahead }: Obstacle, [distance, height]: Corner): Vec3 {
  const point = addScaled(vec3(), feet, ahead, distance);
  return addScaled(point, point, up, height);
}

function isClear(step: Step, obstacle: Obstacle, corners: readonly Corner[]): boolean {
  const points = corners.map((corner) => locate(step, obstacle, corner));
  return points.every((point, i) => i === 0 || isWayClear(step, points[i - 1], point));
}

/** Up to the top, across it, and clear of its far side. */
function listCrossing({ character }: Step, { near, far, top, margin }: Obstacle): Corner[] {
  const high = top + CLEARANCE;
  const low = high - DIP * character.settings.radius;
  return [
    [0, 0],
    [Math.max(0, near - margin - CLEARANCE), Math.max(0, low)],
    [Math.max(0, near - LEVEL_AT * margin), high],
    [far + LEVEL_AT * margin, high],
    [far + margin + CLEARANCE, low],
  ];
}

/** Where it comes down from the last corner, if there is a floor near enough and a clear way to it. */
function findLanding(step: Step, obstacle: Obstacle, last: Corner, pace: number, highest: number): Corner | null {
  const distance = last[0] + (pace * Math.max(last[1], obstacle.margin)) / DESCENT_SPEED;
  const floor = feelDown(step, locate(step, obstacle, [distance, 0]), last[1], obstacle.top - highest - LANDING_RANGE);
  if (!floor) return null;
  const height = dot(subtractVec3(way, floor.point, obstacle.feet), step.up);
  // The path ends just under the floor, so that the body is sure to land.
  return isClear(step, obstacle, [last, [distance, height + CLEARANCE]]) ? [distance, height - CLEARANCE] : null;
}

/** The way over at `pace` metres per second, or null if there is no room for it, or none to go on beyond it. */
export function planPath(step: Step, obstacle: Obstacle, pace: number, highest: number): Path | null {
  const corners = listCrossing(step, obstacle);
  const last = corners[corners.length - 1];
  if (!isClear(step, obstacle, [...corners, [last[0] + step.character.settings.radius, last[1]]])) return null;
  const landing = findLanding(step, obstacle, last, pace, highest);
  if (landing) corners.push(landing);

  const pose = getTickPose(step, step.world.meshes.get(obstacle.edge.mesh));
  let time = 0;
  return corners.flatMap((corner, i) => {
    const [distance, height] = corners[Math.max(0, i - 1)];
    time += Math.max((corner[0] - distance) / pace, (corner[1] - height) / MAX_RISE_SPEED);
    const { x, y, z } = toLocal(way, locate(step, obstacle, corner), pose);
    return [time, x, y, z];
  });
}

export function measurePath(path: Path): Timing {
  return { crest: path[CREST * STRIDE], duration: path[path.length - STRIDE] };
}

function readCorner(out: Vec3, path: Path, at: number): Vec3 {
  out.x = path[at + 1];
  out.y = path[at + 2];
  out.z = path[at + 3];
  return out;
}

/** `out` becomes where the soles are at a time, in the world. Past its end the path goes straight on. */
export function samplePath(out: Vec3, step: Step, own: { path: Path; time: number; edge: Obstacle["edge"] }): Vec3 {
  const { path, time, edge } = own;
  let to = STRIDE;
  while (to + STRIDE < path.length && path[to] <= time) to += STRIDE;
  const began = path[to - STRIDE];
  subtractVec3(way, readCorner(way, path, to), readCorner(from, path, to - STRIDE));
  addScaled(out, from, way, (time - began) / (path[to] - began));
  return toWorld(out, out, getTickPose(step, step.world.meshes.get(edge.mesh)));
}
