// Rules out a link with a few casts, which cost far less than simulating it.
import { distance, flatDistance, subtractVec3, type Vec3, vec3 } from "../../../base/vector.ts";
import { castRay, castSphere } from "../../../world/queries/first.ts";
import type { Scratch } from "../bake/level/scratch.ts";

/** In a link of fewer radii than this, a body comes down on the end from above, and cannot swing in from the side. */
const STEEP_SPAN = 7;
/** The radii that must then be clear round the way down. With less, the body is left standing on what is above. */
const SHAFT_RADIUS = 0.7;

const direction = vec3();

function isClear({ world }: Scratch, from: Vec3, to: Vec3, radius = 0): boolean {
  const maxDistance = distance(from, to);
  if (maxDistance === 0) return true;
  subtractVec3(direction, to, from);
  return !(radius > 0
    ? castSphere(world, from, direction, { maxDistance, radius })
    : castRay(world, from, direction, { maxDistance }));
}

/** Whether there is a way up from the start to a height, across, and down to the end. Most pairs have none. */
export function hasWayOver(scratch: Scratch, start: Vec3, end: Vec3, y: number): boolean {
  const { radius, height } = scratch.body.settings;
  const overStart = vec3(start.x, y, start.z);
  const overEnd = vec3(end.x, y, end.z);
  const middleAtEnd = vec3(end.x, end.y + height / 2, end.z);
  const isSteepDrop = start.y - end.y > height / 2 && flatDistance(start, end) < STEEP_SPAN * radius;
  return (
    isClear(scratch, overStart, overEnd) &&
    isClear(scratch, overEnd, middleAtEnd) &&
    isClear(scratch, overStart, vec3(start.x, start.y + height / 2, start.z)) &&
    (!isSteepDrop || isClear(scratch, overEnd, middleAtEnd, SHAFT_RADIUS * radius))
  );
}
