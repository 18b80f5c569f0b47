// Sitting. A sitter is attached to its seat, so it may overlap the chair, and nothing pushes it off.

import { compareIds } from "../base/keys.ts";
import { toLocal } from "../base/pose.ts";
import { TURN, wrapAngle } from "../base/trig.ts";
import {
  addScaled,
  clamp,
  copyVec3,
  distance,
  emptyBox,
  lengthOf,
  lerpVec3,
  subtractVec3,
  vec3,
  zeroVec3,
} from "../base/vector.ts";
import { findLowerCentre } from "../character/centre.ts";
import { findYawTowards } from "../character/facing.ts";
import type { Step } from "../character/features/feature.ts";
import type { Stage } from "../character/stage.ts";
import { findWayOff } from "../world/mounts/way-off.ts";
import { findPart } from "../world/part.ts";
import { castRay } from "../world/queries/first.ts";
import { SEAT_SET, type Seat } from "../world/volumes/seats.ts";
import { findVolumes } from "../world/volumes/set.ts";
import { padForCapsule, touchesVolume } from "../world/volumes/volume.ts";
import { checkPhase, getTickPose } from "./hold.ts";

/** Metres per second at which a body moves into its seat. */
const SETTLING_SPEED = 3;
/** The share of its height at which a body looks for a seat, which is over most backs of chairs. */
const EYE_SHARE = 0.7;
/** Metres outside a seat's box that still count as the chair. */
const CHAIR_MARGIN = 0.05;

const place = /* @__PURE__ */ vec3();

/** The seat with that `id`, or null if it has been removed. */
export function getSeatById(world: Stage, id: number): Seat | null {
  return findPart(world, SEAT_SET)?.byId.get(id) ?? null;
}

function isInSight({ world, character: { state, settings }, up }: Step, seat: Seat): boolean {
  const eye = addScaled(vec3(), state.position, up, EYE_SHARE * state.height);
  const way = subtractVec3(vec3(), seat.feet, state.position);
  const maxDistance = lengthOf(way);
  const hit = maxDistance > 0 && castRay(world, eye, way, { layers: settings.collidesWith, up, maxDistance });
  return !hit || touchesVolume(seat, { centre: hit.point, span: 0, radius: CHAIR_MARGIN });
}

/** In `finish`, the seats whose boxes are within `reach` metres of the body and behind no wall, nearest first. */
export function listSeatsInReach(step: Step, reach: number): Seat[] {
  checkPhase("listSeatsInReach", step, "finish");
  const { world, character, up } = step;
  const { state, settings } = character;
  const set = findPart(world, SEAT_SET);
  if (!set) return [];
  const centre = findLowerCentre(vec3(), state.position, character);
  const capsule = { centre, span: Math.max(0, state.height - 2 * settings.radius), radius: settings.radius + reach };
  const box = emptyBox();
  copyVec3(box.max, copyVec3(box.min, centre));
  const count = findVolumes(world, set, padForCapsule(box, capsule, up));
  return set.near
    .slice(0, count)
    .filter((seat) => touchesVolume(seat, capsule, up) && isInSight(step, seat))
    .sort((a, b) => distance(a.feet, state.position) - distance(b.feet, state.position) || compareIds(a, b));
}

/** In `finish`, attaches the body to a seat, and eases it a tick's way into that. Call it on each tick of sitting. */
export function holdInSeat(step: Step, seat: Seat): void {
  checkPhase("holdInSeat", step, "finish");
  const { character, seconds } = step;
  const { state, settings } = character;
  const pose = getTickPose(step, seat.mesh);
  if (state.hold !== "attached") {
    const groundMesh = seat.mesh?.motion ? seat.mesh.id : 0;
    Object.assign(state, { hold: "attached", tiltsWithSeat: false, groundMesh, groundTriangle: 0 });
    Object.assign(state, { groundCharacter: 0, carrier: 0, anchorMesh: 0 });
    zeroVec3(state.velocity);
    zeroVec3(state.groundVelocity);
    toLocal(state.anchor, state.position, pose);
  }
  const left = distance(toLocal(place, seat.feet, pose), state.anchor);
  if (left <= SETTLING_SPEED * seconds) copyVec3(state.anchor, place);
  else lerpVec3(state.anchor, state.anchor, place, (SETTLING_SPEED * seconds) / left);
  // One that never turns by itself must still face the way of the seat.
  const most = (settings.turnSpeed || Infinity) * seconds;
  state.yaw = wrapAngle(state.yaw + clamp(wrapAngle(findYawTowards(character, seat.facing) - state.yaw), -most, most));
}

/** In `finish`, sets a sitter down at its seat's exit, or else somewhere clear. The seat is null if it has gone. */
export function leaveSeat(step: Step, seat: Seat | null): void {
  checkPhase("leaveSeat", step, "finish");
  const { world, character } = step;
  const { state, settings } = character;
  const { position, height } = state;
  // The first place that is tried is then straight ahead.
  const yaw = state.yaw - TURN / 4;
  const spot =
    (seat?.exit && findWayOff(place, world, character, { position: seat.exit, yaw, height, clearance: 0 })) ||
    findWayOff(place, world, character, { position, yaw, height, clearance: settings.radius });
  if (spot) copyVec3(position, spot);
  state.hold = "free";
}
