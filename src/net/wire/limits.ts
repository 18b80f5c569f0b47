// What a host and its clients must agree on. Times are in seconds.

/** How long samples are kept, to code others against and to rewind to. */
export const SAMPLE_HISTORY = 2;
/** How far ahead of the host a command may be. */
export const MAX_LEAD = 2;
/** Commands in one message. */
export const MAX_COMMANDS = 32;
export const MAX_PEER_BYTES = 4096;
export const MAX_HOST_BYTES = 1 << 22;
/** Ticks. Sums of ticks must stay exact. */
export const MAX_TICK = 1e15;
