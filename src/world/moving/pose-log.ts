// The last poses that a moved mesh was given, each with the tick at which it gets there.
import { copyPose, createPose, isSamePose, type Pose } from "../../base/pose.ts";
import { NO_TICK } from "./motion.ts";

export interface LoggedPose extends Pose {
  tick: number;
  /** It did not travel there. */
  isTeleport: boolean;
}

/** A ring of entries in rising order of tick. It is never empty. */
export interface PoseLog {
  readonly entries: LoggedPose[];
  readonly capacity: number;
  newest: number;
  count: number;
}

export function createPoseLog(pose: Pose, capacity: number): PoseLog {
  const first = { ...copyPose(createPose(), pose), tick: NO_TICK, isTeleport: false };
  return { entries: [first], capacity, newest: 0, count: 1 };
}

/** Age 0 is the newest entry. */
export function entryOfAge({ entries, capacity, newest }: PoseLog, age: number): LoggedPose {
  return entries[(newest - age + capacity) % capacity];
}

/** The entry in force at a tick. Before the log begins, that is its oldest. */
export function findEntry(log: PoseLog, tick: number): LoggedPose {
  let age = 0;
  while (age < log.count - 1 && entryOfAge(log, age).tick > tick) age++;
  return entryOfAge(log, age);
}

/** Forgets the past: the mesh has always been at `pose`. */
export function resetLog(log: PoseLog, pose: Pose): void {
  const entry = entryOfAge(log, 0);
  copyPose(entry, pose);
  entry.tick = NO_TICK;
  entry.isTeleport = false;
  log.count = 1;
}

/** Replaces whatever was logged for that tick and later ones. */
export function logPose(log: PoseLog, tick: number, pose: Pose, isTeleport: boolean): void {
  for (; log.count > 1 && entryOfAge(log, 0).tick >= tick; log.count--) {
    log.newest = (log.newest + log.capacity - 1) % log.capacity;
  }
  if (entryOfAge(log, 0).tick >= tick) resetLog(log, pose);
  if (isSamePose(entryOfAge(log, 0), pose)) return;
  log.newest = (log.newest + 1) % log.capacity;
  log.count = Math.min(log.count + 1, log.capacity);
  log.entries[log.newest] ??= { ...createPose(), tick, isTeleport };
  const entry = log.entries[log.newest];
  copyPose(entry, pose);
  entry.tick = tick;
  entry.isTeleport = isTeleport;
}

export function isTeleportAt(log: PoseLog, tick: number): boolean {
  const entry = findEntry(log, tick);
  return entry.tick === tick && entry.isTeleport;
}
