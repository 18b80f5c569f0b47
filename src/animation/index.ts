export type { Clip, Marker, RootKey } from "./clip.ts";
export { type GuessedTable, guessMotionTable, type Roles } from "./guess.ts";
export { type ClipSet, type MeasureOptions, measureClips } from "./measure.ts";
export type { PlayOptions } from "./node.ts";
export { findTimeAtPhase } from "./pace.ts";
export type { Rig, RigAnimation, RigNode, RigTrack } from "./rig.ts";
export type { Role } from "./roles.ts";
export { type RootMotion, sampleRoot } from "./root.ts";
export {
  advanceSequencer,
  clearSequencer,
  createSequencer,
  dropLinks,
  type QueueOptions,
  queueClip,
  type Sequencer,
  type SequencerEvent,
  type SequencerOptions,
  setSequencerRate,
  setTail,
} from "./sequencer.ts";
export type { Action, ClipPart, ClipParts, Cycle, Link, MotionTable, Stance, Stride } from "./table.ts";
