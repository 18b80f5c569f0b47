// A body on a planet has another frame in every tick, so its cache lasts for only one. This keeps the corners round it in
// the world's frame for several, and each tick turns only those.

import { rotateVec3 } from "../base/pose.ts";
import { boxHolds, copyVec3, emptyBox, isSameVec3, padBox, vec3 } from "../base/vector.ts";
import { type Candidates, leadBox, type TriangleCache } from "./candidates.ts";
import { appendStillCorners } from "./posed.ts";
import { hasChangedIn, toWorldBox } from "./scene.ts";
import { createTriangleList, finishRecords } from "./triangle-list.ts";
import { appendTurned } from "./turned.ts";

/** Shares of its width by which what is first asked for is widened and deepened, to serve the rest of the tick. */
const MARGIN = 0.04;
const DEPTH = 0.9;
/** Seconds of travel that it allows for: a tick, at the usual rate. */
const LEAD_TIME = 1 / 60;

const velocity = vec3();

export function createRefill(): NonNullable<TriangleCache["refill"]> {
  const corners = createTriangleList();
  const held = emptyBox();
  const lastUp = vec3();
  let version = -1;
  let layers = 0;
  let repeats = 0;

  return (candidates: Candidates): boolean => {
    const { scene, cache, box } = candidates;
    // One tick may ask twice. More than that in one frame, and the body has stopped turning.
    repeats = isSameVec3(lastUp, cache.up) ? repeats + 1 : 0;
    copyVec3(lastUp, cache.up);
    if (scene.frame === null || repeats > 1) return false;
    const width = box.max.x - box.min.x;
    const { min, max } = padBox(cache.box, box, MARGIN * width);
    const { x, z } = candidates.velocity;
    (x < 0 ? min : max).x += x * LEAD_TIME;
    (z < 0 ? min : max).z += z * LEAD_TIME;
    min.y -= DEPTH * width;
    max.y += (DEPTH * width) / 2;

    const needed = toWorldBox(scene, cache.box);
    const isStale = layers !== candidates.layers || (version !== scene.version && hasChangedIn(scene, held, version));
    if (isStale || !boxHolds(held, needed)) {
      corners.end = 0;
      leadBox(held, needed, rotateVec3(velocity, candidates.velocity, scene.frame.rotation));
      appendStillCorners(corners, scene, held, candidates);
    }
    version = scene.version;
    layers = candidates.layers;
    appendTurned(cache.list, corners, 0, scene.frame.rotation, cache.box);
    finishRecords(cache.list, 0);
    return true;
  };
}
