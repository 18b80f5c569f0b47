// Gives the closest members the most detail. Each keeps its level until it is well past the limit, or well outranked.

import { isInFrustum } from "./culling.ts";
import { INSTANCE, IS_DRAWN, POSITION } from "./table.ts";
import { type DrawnCrowd, FAR, type Member, MIDDLE, NEAR } from "./types.ts";

/** A member's range counts for this much less, for each level that it is above `FAR`. */
const HYSTERESIS = 0.85;
const SQUARED_FAVOUR = [HYSTERESIS ** 4, HYSTERESIS ** 2, 1];
/** One that is out of sight counts as twice as far away. */
const SQUARED_UNSEEN = 4;
/** Metres. */
export const MAX_RANGE = 1000;
/** About how many may fade joint by joint, which takes the graphics card several times as long as blending matrices. */
const MAX_CLOSE = 250;

/** Notes whether the camera sees a member, and puts it in its place among the closest. Returns whether it has one so far. */
export function rankMember(crowd: DrawnCrowd, member: Member): boolean {
  const { viewpoint, settings, closest, ranges } = crowd;
  const { eye, axis, zoom, base } = viewpoint;
  const { data } = crowd.instances;
  const { list, figure } = member.troop;
  const at = member.slot * INSTANCE;
  member.isSeen = isInFrustum(viewpoint.frustum, data, at, list);
  const x = data[at + POSITION] - eye.x;
  const y = data[at + POSITION + 1] - eye.y;
  const z = data[at + POSITION + 2] - eye.z;
  const along = x * axis.x + y * axis.y + z * axis.z;
  const weight = (SQUARED_FAVOUR[member.level] * (member.isSeen ? 1 : SQUARED_UNSEEN)) / (figure.size * figure.size);
  const range = ((x * x + y * y + z * z - along * along) * zoom * zoom + base * base) * weight;
  member.level = FAR;
  member.range = (Math.min(Math.sqrt(range), MAX_RANGE - 1) | 0) + 1;
  if (member.range <= crowd.closeRange) crowd.closeCount++;
  if (data[at + IS_DRAWN] === 0 || !(range < settings.farDistance * settings.farDistance)) return false;

  let place = crowd.closestCount;
  if (place < settings.maxViews) crowd.closestCount++;
  else if (place === 0 || range >= ranges[--place]) return false;
  for (; place > 0 && ranges[place - 1] > range; place--) {
    closest[place] = closest[place - 1];
    ranges[place] = ranges[place - 1];
  }
  closest[place] = member;
  ranges[place] = range;
  return true;
}

/** Call it once all have been ranked. */
export function giveLevels(crowd: DrawnCrowd): void {
  const { closest, ranges, settings } = crowd;
  const near = settings.nearDistance * HYSTERESIS;
  for (let i = 0; i < crowd.closestCount; i++) {
    closest[i].level = i < settings.maxNear && ranges[i] < near * near ? NEAR : MIDDLE;
  }
  // It goes only part of the way in each frame, since the count may rise steeply with the range.
  const growth = Math.min((MAX_CLOSE / crowd.closeCount) ** 0.25, 2);
  crowd.closeRange = Math.min(crowd.closeRange * growth, MAX_RANGE);
  crowd.closestCount = crowd.closeCount = 0;
}
