// Where a body hangs from an edge.

import { overlapCapsule, type Step, type Vec3 } from "../../../index.ts";
import { addScaled, dot, fitQuery, flatten, type PlacedEdge, vec3 } from "../../../kit/index.ts";

/** From the edge down to the soles, in heights of the body. */
const DEPTH = 1.1;
/** Metres between the body and the wall. */
const GAP = 0.01;
/** How many times the body may be nudged clear of a leaning wall or a corner, and how far in all, in radii. */
const NUDGES = 4;
const MAX_NUDGE = 1.5;
/** The level share of a contact's normal, squared, below which it is a floor or a ceiling. */
const MIN_LEVEL = 0.5;

const aside = /* @__PURE__ */ vec3();
const body = { radius: 0, height: 0, layers: 0, up: /* @__PURE__ */ vec3() };

/** Metres from the edge down to the soles. */
export function getDepth({ character }: Step): number {
  return DEPTH * character.settings.height;
}

/** `out` becomes where the soles hang from an edge. Says whether the body fits there. */
export function findHangPlace(out: Vec3, step: Step, { point, normal }: PlacedEdge): boolean {
  const { world, character, up } = step;
  body.radius = character.settings.radius;
  body.height = character.settings.height;
  fitQuery(body, step);
  addScaled(out, addScaled(out, point, normal, body.radius + GAP), up, -getDepth(step));

  let play = MAX_NUDGE * body.radius;
  for (let nudge = 0; nudge < NUDGES && play > 0; nudge++) {
    const overlap = overlapCapsule(world, out, body);
    if (!overlap) return true;
    const level = dot(flatten(aside, overlap.normal, up), aside);
    if (level < MIN_LEVEL) return false;
    addScaled(out, out, aside, (overlap.depth + GAP) / level);
    play -= overlap.depth;
  }
  return false;
}
