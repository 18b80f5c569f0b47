// What a host and its clients must agree on. Times are in seconds.

/** How long samples are kept, to code others against and to rewind to. */
export const SAMPLE_HISTORY = 2;
/** How far ahead of the host a command may be. */
export const MAX_LEAD = 2;
/** How late a press may be, and still count. */
export const MAX_LATENESS = 1;
/** The longest that a late press waits after the one before it. */
export const MAX_PRESS_GAP = 0.25;
/** How long a character walks on with no command. */
export const MAX_COAST = 0.25;
/** How long either end plays on without hearing from the other. */
export const MAX_SILENCE = 1;
/** A message that is later than others by more than this was stalled, which says nothing of the next. */
export const MAX_JITTER = 0.25;
/** Snapshots for which a client remembers jitter. */
export const JITTER_MEMORY = 40;
/** Snapshots by which remotes are played late: one to move towards, and one that may be lost. */
export const REMOTE_DELAY = 2;
/** Commands in one message. */
export const MAX_COMMANDS = 32;
/** What any link carries in one datagram. */
export const DATAGRAM_BYTES = 1200;
export const MIN_SNAPSHOT_BUDGET = 300;
export const MAX_PEER_BYTES = 4096;
export const MAX_HOST_BYTES = 1 << 22;
/** Ticks. Sums of ticks must stay exact. */
export const MAX_TICK = 1e15;
