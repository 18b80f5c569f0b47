// Rotations for the built-in clips. No motion is measured from those, so they can use the engine's quicker trigonometry.
import type { Quat } from "../../base/pose.ts";

/** Radians over to the right, then forward, and then to the left. */
export function toTurn(pitch: number, yaw = 0, roll = 0): Quat {
  const sx = Math.sin(pitch / 2);
  const cx = Math.cos(pitch / 2);
  const sy = Math.sin(yaw / 2);
  const cy = Math.cos(yaw / 2);
  const sz = Math.sin(roll / 2);
  const cz = Math.cos(roll / 2);
  return {
    x: sx * cy * cz + cx * sy * sz,
    y: cx * sy * cz - sx * cy * sz,
    z: cx * cy * sz - sx * sy * cz,
    w: cx * cy * cz + sx * sy * sz,
  };
}

/** The angle of a triangle between the sides `a` and `b`. */
export function findAngle(a: number, b: number, opposite: number): number {
  return Math.acos(Math.max(-1, Math.min((a * a + b * b - opposite * opposite) / (2 * a * b || 1), 1)));
}
