import type * as Rapier from "@dimforge/rapier3d-compat";
import { dotQuat, type Pose } from "../../base/pose.ts";
import { vec3 } from "../../base/vector.ts";

/** Puts a body at `to`, with the velocity that takes it there from `from` in a tick. */
export function driveBody(body: Rapier.RigidBody, from: Pose, to: Pose, tickRate: number, wakes: boolean): void {
  const { position: p, rotation: a } = from;
  const { position: q, rotation: b } = to;
  // Twice the vector part of b times a's inverse is the axis times the angle, for the small turn of one tick.
  const scale = (dotQuat(a, b) < 0 ? -2 : 2) * tickRate;
  const spin = vec3(
    (a.w * b.x - b.w * a.x - b.y * a.z + b.z * a.y) * scale,
    (a.w * b.y - b.w * a.y - b.z * a.x + b.x * a.z) * scale,
    (a.w * b.z - b.w * a.z - b.x * a.y + b.y * a.x) * scale,
  );
  body.setTranslation(q, wakes);
  body.setRotation(b, wakes);
  body.setLinvel(vec3((q.x - p.x) * tickRate, (q.y - p.y) * tickRate, (q.z - p.z) * tickRate), wakes);
  body.setAngvel(spin, wakes);
}
