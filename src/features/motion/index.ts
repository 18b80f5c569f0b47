export { type ActionOptions, playAction, setCommand, setStance } from "./commands.ts";
export { createMotion, findMotion, type Motion, type MotionOptions } from "./motion.ts";
export { type ClipPose, getMotionPose, getMotionQueue, type MotionPose } from "./pose.ts";
export type { MotionResult, MotionState } from "./state.ts";
