export { playAction, setMotionCommand, setMotionStance } from "./commands.ts";
export { getHandhold } from "./handhold.ts";
export { mannequinMotion } from "./mannequin.ts";
export { createMotion, findMotion, type Motion, type MotionOptions } from "./motion.ts";
export {
  getMotionPose,
  listQueuedClips,
  type MotionPose,
} from "./pose.ts";
export type { MotionState } from "./state.ts";
