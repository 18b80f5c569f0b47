export type { Clip, ClipMarker, RootKey } from "./clip.ts";
export { type ClipRoles, type GuessedTable, type GuessOptions, guessMotionTable } from "./guess.ts";
export { type ClipSet, type MeasureOptions, measureClips } from "./measure.ts";
export type { PlayOptions } from "./node.ts";
export { getTimeAtPhase } from "./pace.ts";
export type { Rig, RigAnimation, RigNode, RigTrack } from "./rig.ts";
export type { ClipRole } from "./roles.ts";
export { type RootMotion, sampleRoot } from "./root.ts";
export {
  advanceSequencer,
  cancelSequencerLinks,
  clearSequencer,
  createSequencer,
  type QueueOptions,
  queueClip,
  type Sequencer,
  type SequencerEvent,
  type SequencerOptions,
  setSequencerRate,
  setSequencerTail,
} from "./sequencer.ts";
export type {
  ClipPart,
  ClipParts,
  MotionAction,
  MotionCycle,
  MotionLink,
  MotionStance,
  MotionStride,
  MotionTable,
} from "./table.ts";
