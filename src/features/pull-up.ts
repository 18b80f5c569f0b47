import { type Character, emitEvent, type Step, type Timing, type Vec3 } from "../index.ts";
import { beginHaul, type Haul, type Ledge } from "../kit/index.ts";

declare module "../index.ts" {
  interface EventTypes {
    /** It began to pull itself up to `ledge`, which is `height` metres over its soles. */
    mantle: { character: Character; ledge: Vec3; height: number };
  }
}

/** Starts on to a ledge, from the air, from water or from a ladder. `speed` is in metres per second. */
export function pullUp(step: Step, haul: Haul, ledge: Ledge, speed: number): Timing {
  emitEvent(step.world, "mantle", { character: step.character, ledge: ledge.target, height: ledge.height });
  return beginHaul(step, haul, ledge, speed);
}
