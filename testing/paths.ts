// What a player would notice about the path that a walker took.
import type { Vec3 } from "surefoot";
import { expect } from "vitest";
import { describeSample, MAX_GAP, type Path, type Sample, type Walker } from "./walker.ts";

/** Movement (m) too small to see. */
const UNSEEN = 0.01;

export function highest(path: Path): number {
  return Math.max(...path.map((sample) => sample.y));
}

export function furthest(path: Path): number {
  return Math.max(...path.map((sample) => sample.x));
}

export function eventsOf(path: Path): string[] {
  return path.flatMap((sample) => sample.events.map((event) => event.type));
}

/** How far it moved in each tick. */
export function strides(path: Path): Vec3[] {
  return path.slice(1).map(({ x, y, z }, i) => ({ x: x - path[i].x, y: y - path[i].y, z: z - path[i].z }));
}

export function isGrounded(sample: Sample): boolean {
  return sample.support === "ground";
}

export function expectNear(actual: number, wanted: number, tolerance: number, what: string): void {
  const message = `${what} is ${actual.toFixed(4)}, not ${wanted.toFixed(4)}`;
  expect(Math.abs(actual - wanted), message).toBeLessThanOrEqual(tolerance);
}

export function expectStanding(walker: Walker, y: number): void {
  const { now } = walker;
  const stands = isGrounded(now) && Math.abs(now.y - y) <= MAX_GAP;
  expect(stands, `should stand at y = ${y.toFixed(3)} but is ${describeSample(now)}`).toBe(true);
}

export function expectGrounded(path: Path): void {
  const lost = path.find((sample) => !isGrounded(sample));
  expect(lost && describeSample(lost), "loses the ground").toBeUndefined();
}

/** The whole way travelled counts, so that jitter fails as well as creep. */
export function expectStill(path: Path): void {
  const travel = strides(path).reduce((sum, { x, y, z }) => sum + Math.hypot(x, y, z), 0);
  expect(travel, `moves when it should be still, ${describeSample(path[0])}`).toBeLessThan(UNSEEN);
  expect(new Set(path.map((sample) => sample.support)).size, "kinds of support while still").toBe(1);
}

export function expectLevel(path: Path): void {
  expect(Math.max(...strides(path).map(({ y }) => Math.abs(y))), "largest bump").toBeLessThanOrEqual(UNSEEN);
}

/** Every tick advances along x by `stride` metres, within a tenth. */
export function expectPace(path: Path, stride: number): void {
  const error = Math.max(...strides(path).map(({ x }) => Math.abs(x / stride - 1)));
  expect(error, "largest error of pace in one tick").toBeLessThanOrEqual(0.1);
}

/** Never off the ground for just one tick, which would flash the falling pose. */
export function expectNoFlicker(path: Path): void {
  const middle = path.slice(1, -1);
  const blink = middle.find((sample, i) => isGrounded(path[i]) && !isGrounded(sample) && isGrounded(path[i + 2]));
  expect(blink && describeSample(blink), "loses the ground for one tick").toBeUndefined();
}

/** Pushing on for a while comes to a dead stop. */
export function expectBlocked(walker: Walker, push: { x?: number; z?: number }, seconds = 2): void {
  walker.hold(seconds, push);
  expectStill(walker.hold(0.5, push));
}
