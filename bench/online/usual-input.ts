import type { Steering } from "./field.ts";

export const USUAL_INPUT = 0;

/** One tick's input in the usual stack: a direction, a sequence number and a button. */
export function writeUsualInput({ move, jump }: Steering, tick: number): Uint8Array {
  const view = new DataView(new ArrayBuffer(11));
  view.setFloat32(0, move.x);
  view.setFloat32(4, move.z);
  view.setUint16(8, tick);
  view.setUint8(10, Number(jump));
  return new Uint8Array(view.buffer);
}
