export type { Clip } from "./clip.ts";
export { type GuessedTable, guessMotionTable } from "./guess.ts";
export { type ClipSet, measureClips } from "./measure.ts";
export { getTimeAtPhase } from "./pace.ts";
export type { Rig } from "./rig.ts";
export type { ClipRole } from "./roles.ts";
export { sampleRoot } from "./root.ts";
export {
  advanceSequencer,
  cancelSequencerLinks,
  clearSequencer,
  createSequencer,
  queueClip,
  type Sequencer,
  type SequencerEvent,
  setSequencerRate,
  setSequencerTail,
} from "./sequencer.ts";
export type { MotionTable } from "./table.ts";
