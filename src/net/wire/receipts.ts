// Under a budget each snapshot has other entries, so a client confirms those before its newest too, with a bit for each.

/** So many go in two bytes. */
const RECEIPT_BITS = 14;
export const MAX_RECEIPTS: number = (1 << RECEIPT_BITS) - 1;

/** The bits once the newest snapshot is `snapshots` later. The lowest is for the one just before it. */
export function shiftReceipts(receipts: number, snapshots: number): number {
  return snapshots > RECEIPT_BITS ? 0 : ((2 * receipts + 1) << (snapshots - 1)) & MAX_RECEIPTS;
}

/** `age` counts snapshots back from the newest. */
export function hasArrived(receipts: number, age: number): boolean {
  return age <= RECEIPT_BITS && (((2 * receipts + 1) >> age) & 1) === 1;
}
