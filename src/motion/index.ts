export { type ActionOptions, playAction, setMotionCommand, setMotionStance } from "./commands.ts";
export { mannequinMotion } from "./mannequin.ts";
export { createMotion, findMotion, type Motion, type MotionOptions } from "./motion.ts";
export {
  type ClipPose,
  getMotionPose,
  listQueuedClips,
  type MotionPose,
  type QueuedClip,
} from "./pose.ts";
export type { MotionResult, MotionState } from "./state.ts";
