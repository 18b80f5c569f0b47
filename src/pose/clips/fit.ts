// Keys the built-in clips for one figure.
import type { RigAnimation } from "../../animation/rig.ts";
import { type BuiltInName, TIMING } from "../../motion/built-in.ts";
import type { Figure } from "../humanoid/figure.ts";
import { createKeyWriter } from "../humanoid/keys.ts";
import { GAITS } from "./gaits.ts";
import { MODES } from "./modes.ts";
import { type Posture, solvePostures } from "./posture.ts";
import { STANDING } from "./standing.ts";

/** Steps between a clip's keys. A stride needs more, or its planted foot would dip between them. */
const [STEPS, STRIDE_STEPS] = [24, 40];
/** These shake or flutter. */
const QUICK = ["wave", "clap", "cheer", "swim"];

export function fitBuiltInClips(figure: Figure, names: readonly BuiltInName[]): RigAnimation[] {
  const postures: Record<BuiltInName, (t: number) => Posture> = { ...GAITS, ...STANDING, ...MODES };
  const writeKeys = createKeyWriter(figure);
  return names.map((name) => {
    const { duration } = TIMING[name];
    const steps = name in GAITS || QUICK.includes(name) ? STRIDE_STEPS : STEPS;
    const moments = Array.from({ length: steps + 1 }, (_, step) => step / steps);
    const poses = solvePostures(figure, moments.map(postures[name]));
    return {
      name,
      duration,
      tracks: writeKeys(
        Float32Array.from(moments, (t) => t * duration),
        poses,
      ),
    };
  });
}
