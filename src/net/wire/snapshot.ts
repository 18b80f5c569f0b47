// The flags of a snapshot, which the host writes in host/broadcast.ts and the client reads in client/decode.ts.

/** The cadence, and the owner's id and description, follow. */
export const OWN_DESCRIPTION = 1;
/** The owner's exact state and its unconfirmed events follow, as the client's hash of it was wrong or missing. */
export const OWN_STATE = 2;

/** A remote's samples are coded against its sample at the snapshot's baseline. */
export const HAS_BASELINE = 1;
export const HAS_DESCRIPTION = 2;
/**
 * The rest of a remote's flags count its samples from before the snapshot's tick. In a partial snapshot they count all
 * its samples, and with none it has left the view.
 */
export const KEY_COUNT = 4;
/** A take-off or landing is repeated in this many snapshots, unless one of them is confirmed. */
export const KEY_REPEATS = 4;
