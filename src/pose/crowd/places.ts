// Keeps each instance's place. Reading a character means waiting for memory, so between reads it coasts.

import { createPose } from "../../base/pose.ts";
import { vec3 } from "../../base/vector.ts";
import { blendView } from "../../character/draw.ts";
import { INSTANCE, IS_DRAWN, POSITION, QUATERNION } from "./table.ts";
import type { DrawnCrowd, Member } from "./types.ts";

/** Metres per second along its up, and radians per second. A fall, a step or a turn that is faster may end at any moment. */
const MAX_STEADY_RISE = 1.5;
const MAX_STEADY_TURN = 3;

const drawn = { yaw: 0, .../* @__PURE__ */ createPose() };
/** Where it is at the farther end of the tick. */
const other = { yaw: 0, position: /* @__PURE__ */ vec3() };
const otherClock = { blend: 0.5 };

export function readPlace({ world, instances: { data } }: DrawnCrowd, { character, slot }: Member): void {
  blendView(world, drawn, character, world.clock);
  const { position, rotation } = drawn;
  const at = slot * INSTANCE;
  data[at + POSITION] = position.x;
  data[at + POSITION + 1] = position.y;
  data[at + POSITION + 2] = position.z;
  data[at + IS_DRAWN] = character.state.hold === "unplaced" ? 0 : 1;
  data[at + QUATERNION] = rotation.x;
  data[at + QUATERNION + 1] = rotation.y;
  data[at + QUATERNION + 2] = rotation.z;
  data[at + QUATERNION + 3] = rotation.w;
}

/** Call it after `readPlace`. It is the drawn speed, which counts platforms and leaves out teleports. */
export function readVelocity({ world, velocities }: DrawnCrowd, member: Member): void {
  const { character, slot } = member;
  const { blend } = world.clock;
  otherClock.blend = blend < 0.5 ? 1 : 0;
  blendView(world, other, character, otherClock);
  const rate = world.tickRate / (otherClock.blend - blend);
  const x = (other.position.x - drawn.position.x) * rate;
  const y = (other.position.y - drawn.position.y) * rate;
  const z = (other.position.z - drawn.position.z) * rate;
  velocities[3 * slot] = x;
  velocities[3 * slot + 1] = y;
  velocities[3 * slot + 2] = z;
  const { up } = character.state;
  member.isSteady =
    Math.abs(x * up.x + y * up.y + z * up.z) < MAX_STEADY_RISE &&
    Math.abs((other.yaw - drawn.yaw) * rate) < MAX_STEADY_TURN;
}

export function coast({ instances: { data }, velocities, worldSeconds }: DrawnCrowd, { slot }: Member): void {
  for (let axis = 0; axis < 3; axis++)
    data[slot * INSTANCE + POSITION + axis] += velocities[3 * slot + axis] * worldSeconds;
}
