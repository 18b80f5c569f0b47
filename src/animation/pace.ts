// A stride keeps "even time", which runs with the distance covered. A clip's `pace` turns that into its own time.
import { type Clip, LEFT_FOOTSTEP } from "./clip.ts";

export function toClipTime(clip: Clip, evenTime: number): number {
  const playhead = { time: evenTime };
  applyPace(playhead, clip);
  return playhead.time;
}

/** `toClipTime` in place, for what runs in each frame. */
export function applyPace(playhead: { time: number }, { pace, duration }: Pick<Clip, "pace" | "duration">): void {
  if (!pace || pace.length < 2 || duration === 0) return;
  const steps = (playhead.time / duration) * (pace.length - 1);
  const step = Math.max(0, Math.min(Math.floor(steps), pace.length - 2));
  playhead.time = pace[step] + (pace[step + 1] - pace[step]) * (steps - step);
}

/** Where a value falls in a rising list, from 0 at its first item to 1 at its last. */
export function findShare(list: readonly number[], value: number): number {
  const next = list.findIndex((item) => item > value);
  if (next <= 0) return next === 0 ? 0 : 1;
  return (next - 1 + (value - list[next - 1]) / (list[next] - list[next - 1])) / (list.length - 1);
}

export function toEvenTime({ pace, duration }: Clip, clipTime: number): number {
  return pace && pace.length >= 2 ? findShare(pace, clipTime) * duration : clipTime;
}

/** The even time at which its left foot lands, which is phase 0 of a stride. */
export function findStrideStart(clip: Clip): number {
  return toEvenTime(clip, clip.markers?.find(({ name }) => name === LEFT_FOOTSTEP)?.time ?? 0);
}

/** The clip seconds at a phase of the stride, from 0 to 1. Clips shown at one phase have their feet in step. */
export function getTimeAtPhase(clip: Clip, phase: number): number {
  if (clip.duration === 0) return 0;
  const laps = findStrideStart(clip) / clip.duration + phase;
  return toClipTime(clip, (laps - Math.floor(laps)) * clip.duration);
}
