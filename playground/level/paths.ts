import { cos, type PlatformKeyframe, sin } from "surefoot";
import type { Point } from "./builder.ts";

/** Keyframes through places, each at a time in seconds. */
export function pathThrough(...stops: [time: number, at: Point][]): PlatformKeyframe[] {
  return stops.map(([time, [x, y, z]]) => ({ time, position: { x, y, z } }));
}

/** Keyframes for one full turn on the spot, by quarters. */
export function spinAbout(axis: "y" | "z", [x, y, z]: Point, seconds: number): PlatformKeyframe[] {
  return [0, 0.25, 0.5, 0.75, 1].map((share) => ({
    time: share * seconds,
    position: { x, y, z },
    rotation: { x: 0, y: 0, z: 0, [axis]: sin(Math.PI * share), w: cos(Math.PI * share) },
  }));
}
