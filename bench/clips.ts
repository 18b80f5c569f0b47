import type { Clip } from "surefoot/animation";

function stride(name: string, duration: number, speed: number): Clip {
  const markers = ["leftFootstep", "rightFootstep"].map((foot, i) => ({ name: foot, time: (i * duration) / 2 }));
  return { name, duration, speed, markers };
}

/** What a typical character file holds. */
export const CLIPS = [
  stride("Walk", 1.3, 1.1),
  stride("Run", 0.9, 5.5),
  ...["Idle", "Jump_Start", "Jump_Loop", "Jump_Land"].map((name) => ({ name, duration: 1.25 })),
];
