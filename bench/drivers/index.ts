import { CLIPS } from "../clips.ts";
import type { Driver } from "./driver.ts";

/** Loaded on demand, so that a measuring process holds one engine only. */
export const DRIVERS: Record<string, () => Promise<{ createStage: Driver }>> = {
  surefoot: () => import("./surefoot.ts"),
  jolt: () => import("./jolt.ts"),
  rapier: () => import("./rapier.ts"),
  crashcat: () => import("./crashcat.ts"),
};

/** Surefoot as a game has it: with game feel, and with characters that block each other, which no peer's do here. */
export const VARIANTS: typeof DRIVERS = {
  defaults: async () => {
    const { createStage } = await import("./surefoot.ts");
    return { createStage: (level) => createStage(level, {}) };
  },
  animated: async () => {
    const { createStage } = await import("./surefoot.ts");
    const { guessMotionTable } = await import("surefoot/animation");
    const { createMotion } = await import("surefoot/features");
    const features = [createMotion(guessMotionTable({ clips: CLIPS }))];
    return { createStage: (level) => createStage(level, { features }) };
  },
};
