// Messages that no honest end would send.
import { createWriter, endMessage, writeBytes } from "../src/net/wire/bytes.ts";
import type { Random } from "./random.ts";

/** Gives a body a true checksum, so that it reaches the decoders. */
export function seal(body: readonly number[]): Uint8Array {
  const writer = createWriter();
  writeBytes(writer, Uint8Array.from(body));
  return endMessage(writer);
}

export function damage(bytes: Uint8Array, random: Random): number[] {
  const body = [...bytes];
  const pick = (count: number): number => Math.floor(random(0, count));
  for (let edits = 1 + pick(3); edits > 0; edits--) {
    const put = [[], [pick(256)], [0], [255], [pick(8)], Array(pick(9)).fill(255)][pick(6)];
    body.splice(pick(body.length), random() < 0.1 ? Infinity : pick(2), ...put);
  }
  return body;
}
