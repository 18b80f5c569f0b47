// After a stall a client's remotes are drawn behind their timeline, and make that up. The host allows for the same.

/** The share of the arrears that is made up in a second, were they not to shrink. */
const RATE = 8;
/** Up to `SMALL` seconds of arrears, remotes move no more than this share faster. More would look like a sprint. */
const GENTLE = 0.18;
const SMALL = 0.15;
/** Ticks. */
const NONE = 1e-3;

/** What is left of some ticks of arrears, one tick later. They are negative for remotes that are drawn early. */
export function catchUp(arrears: number, tickRate: number): number {
  const seconds = Math.abs(arrears) / tickRate;
  const gain = Math.min(seconds * RATE, GENTLE + Math.max(0, seconds - SMALL) * RATE);
  const left = Math.abs(arrears) - gain;
  return left < NONE ? 0 : Math.sign(arrears) * left;
}
