// Rounds a character's place, up and facing for its sample. wire/stance.ts reads them back.
import { type Pose, rotateVec3, toLocal } from "../../base/pose.ts";
import { TURN } from "../../base/trig.ts";
import { copyVec3, isSameVec3, vec3, zeroVec3 } from "../../base/vector.ts";
import { findFacing } from "../../character/facing.ts";
import { findSampledCentre } from "../../character/remote.ts";
import type { World } from "../../world/world.ts";
import { findPoseYaw } from "../wire/frame.ts";
import { UNITS, YAW_STEPS } from "../wire/sample.ts";
import { FACING_STEPS, packDirection, TILTED, TILTED_WITH_PLATFORM, UP_STEPS, UPRIGHT } from "../wire/tilt.ts";
import type { Track } from "./tracks.ts";

const centre = vec3();
const direction = vec3();

/**
 * Packs the up in the platform's frame, and returns whether it belongs there. A client shows the platform at another
 * tick, so must know whether the up turns with it. One that stays as it was while the platform turns does not.
 */
function packUpOnPlatform({ character: { state }, latest, next, up }: Track, { rotation }: Pose): boolean {
  packDirection(next.up, rotateVec3(direction, state.up, rotation, -1), UP_STEPS);
  if (state.hold === "attached" && state.tiltsWithSeat) return true;
  if (latest.platform !== next.platform || latest.teleports !== state.teleports)
    return !isSameVec3(state.up, state.ownUp);
  return !isSameVec3(state.up, up) || (latest.tilt === TILTED_WITH_PLATFORM && isSameVec3(latest.up, next.up));
}

function packTilt(track: Track, pose: Pose | null): void {
  const { character, next } = track;
  const { up, yaw } = character.state;
  if (pose && next.platform > 0 && packUpOnPlatform(track, pose)) next.tilt = TILTED_WITH_PLATFORM;
  else if (up.y !== 1) {
    next.tilt = TILTED;
    packDirection(next.up, up, UP_STEPS);
  } else {
    next.tilt = UPRIGHT;
    next.yaw = Math.round(((pose ? yaw - findPoseYaw(pose) : yaw) * YAW_STEPS) / TURN) & (YAW_STEPS - 1);
    zeroVec3(next.up);
    zeroVec3(next.facing);
    return;
  }
  findFacing(direction, character);
  packDirection(next.facing, pose ? rotateVec3(direction, direction, pose.rotation, -1) : direction, FACING_STEPS);
  next.yaw = 0;
}

/** Fills the track's next sample. `pose` is that of its platform or carrier. */
export function packStance(world: World, track: Track, pose: Pose | null): void {
  const { character, next } = track;
  findSampledCentre(centre, world, character);
  if (pose) toLocal(centre, centre, pose);
  next.x = Math.round(centre.x * UNITS) + 0;
  next.y = Math.round(centre.y * UNITS) + 0;
  next.z = Math.round(centre.z * UNITS) + 0;
  packTilt(track, pose);
  copyVec3(track.up, character.state.up);
}
