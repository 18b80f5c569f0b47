// Moves reach far, so each point of the outline has a great many places to try. This leaves out most of them.

import { flatDistance, type Vec3 } from "../../../base/vector.ts";

export interface Thrift {
  /** Whether a start has failed too often, or already leads to a floor as high that lies on the way to the end. */
  skips(start: Vec3, end: Vec3): boolean;
  note(start: Vec3, end: Vec3, isJoined: boolean): void;
}

const MAX_FAILURES = 2;

/** Starts are told apart by identity. `height` is the body's. */
export function createThrift(height: number): Thrift {
  const failures = new Map<Vec3, number>();
  const reached = new Map<Vec3, Vec3[]>();
  return {
    skips(start, end): boolean {
      const isOnWay = (floor: Vec3): boolean =>
        floor.y > end.y - height / 2 &&
        flatDistance(start, floor) + flatDistance(floor, end) < flatDistance(start, end) + height;
      return failures.get(start) === MAX_FAILURES || (reached.get(start)?.some(isOnWay) ?? false);
    },
    note(start, end, isJoined): void {
      if (isJoined) reached.set(start, [...(reached.get(start) ?? []), end]);
      else failures.set(start, (failures.get(start) ?? 0) + 1);
    },
  };
}
