// Pieces of level that several scenarios share, and what a body of the usual size does on them.
import type { Random } from "./random.ts";
import { box, floor, grade, type Point, place, profile, repeat, type Shape } from "./shapes.ts";

export const RADIUS = 0.35;
export const STEP_HEIGHT = 0.35;
/** How high (m) the usual jump of 7 m/s rises under a gravity of 20 m/s². */
export const APEX = 1.225;

/** A floor that steps up (or down) by `height` at x = 0. */
export function kerb(height: number, width = 40): Shape {
  return profile(
    [
      [-20, 0],
      [0, 0],
      [0, height],
      [20, height],
    ],
    { width },
  );
}

/** A floor that turns into a slope, 8 m long, at x = 0. */
export function hillside(degrees: number, cell = 2): Shape {
  const slope = profile(
    [
      [0, 0],
      [8, 8 * grade(degrees)],
    ],
    { width: 12, cell },
  );
  return [...floor({ x: [-20, 0] }), ...slope];
}

/** Where the feet are when the body hangs `gap` metres off a hillside. */
export function onHillside(degrees: number, x: number, gap = 0.02): Point {
  return [x, x * grade(degrees) + (RADIUS + gap) * Math.hypot(1, grade(degrees)) - RADIUS, 0];
}

/** A V-shaped trench along x, 4 m wide, whose sides may differ. */
export function gully(degrees: number, otherDegrees = degrees): Shape {
  const across = profile(
    [
      [-2, 2 * grade(degrees)],
      [0, 0],
      [2, 2 * grade(otherDegrees)],
    ],
    { width: 24, cell: 2 },
  );
  return place(across, { yawDegrees: 90 });
}

/** Boxes at all angles, on the floor and overhead, from 2 to 5.5 m around the origin. */
export function clutter(random: Random, count: number): Shape {
  return repeat(count, (i) => {
    const [x, y, z] = [random(0.05, 0.9), random(0.05, 0.6), random(0.05, 0.9)];
    const at: Point = [random(2, 5.5), i % 4 === 0 ? random(1, 2.8) : random(-0.1, 0.5), 0];
    const tiltDegrees = i % 2 === 0 ? 0 : random(0, 86);
    const piece = place(box([-x, -y, -z], [x, y, z]), { tiltDegrees, yawDegrees: random(0, 360), at });
    return place(piece, { yawDegrees: random(0, 360) });
  });
}
