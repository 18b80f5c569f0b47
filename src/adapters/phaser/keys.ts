import { InputBit } from "../../grid/index.ts";

/** What `createCursorKeys()` gives, or `addKeys({ up: "W", left: "A", down: "S", right: "D" })`. */
export type DirectionKeys = Record<"left" | "right" | "up" | "down", { isDown: boolean }>;

/** The value for `walker.input` from any number of sets of keys. */
export function readKeys(...sets: DirectionKeys[]): number {
  let input = 0;
  for (const { left, right, up, down } of sets) {
    if (left.isDown) input |= InputBit.left;
    if (right.isDown) input |= InputBit.right;
    if (up.isDown) input |= InputBit.up;
    if (down.isDown) input |= InputBit.down;
  }
  return input;
}
