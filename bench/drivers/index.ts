import type { Driver } from "./driver.ts";

/** Loaded on demand, so that a measuring process holds one engine only. */
export const DRIVERS: Record<string, () => Promise<{ createStage: Driver }>> = {
  surefoot: () => import("./surefoot.ts"),
  jolt: () => import("./jolt.ts"),
  rapier: () => import("./rapier.ts"),
  crashcat: () => import("./crashcat.ts"),
};
