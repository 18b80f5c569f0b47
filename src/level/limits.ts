import { LevelError } from "./errors.ts";

export const MAX_TRIANGLES = 20_000_000;
const MAX_NODE_DEPTH = 1000;
/** For one file, and for all that a glTF's data unpacks to. */
export const MAX_BYTES = 2_000_000_000;
/** Just under the longest string that V8 can hold. */
export const MAX_TEXT_BYTES = 500_000_000;
/** Cutting up a concave face can take time that grows with the square of this. */
export const MAX_FACE_CORNERS = 20_000;

/** Nodes posed while turning animations into keyframes. Past it, the remaining nodes stay still. */
export const MAX_POSES = 3_000_000;

export function checkTriangleCount(triangles: number): void {
  checkLimit(triangles, MAX_TRIANGLES, "triangles with instances expanded");
}

export function checkNodeDepth(depth: number): void {
  if (depth <= MAX_NODE_DEPTH) return;
  throw new LevelError(`its nodes are nested deeper than the limit of ${MAX_NODE_DEPTH}. Flatten the hierarchy.`);
}

export function checkLimit(count: number, limit: number, what: string): void {
  if (count <= limit) return;
  throw new LevelError(
    `${count.toLocaleString("en")} ${what} is over the limit of ${limit.toLocaleString("en")}. ` +
      "Export simpler meshes, or split it into several files.",
  );
}
