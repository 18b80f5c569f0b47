// Keys the built-in clips for one body.
import type { RigAnimation } from "../../animation/rig.ts";
import { type BuiltInName, findBound, TIMING } from "../../motion/built-in.ts";
import { createKeyWriter } from "../humanoid/keys.ts";
import type { Physique } from "../humanoid/physique.ts";
import { GAITS } from "./gaits.ts";
import { type KeyPose, LEG_LENGTH } from "./key-pose.ts";
import { MODES } from "./modes.ts";
import { createSolver } from "./solve.ts";
import { STANDING } from "./standing.ts";

/** Steps between a clip's keys. A stride needs more, or its planted foot would dip between them. */
const [STEPS, STRIDE_STEPS] = [24, 40];
/** These shake or flutter. */
const QUICK = ["wave", "clap", "cheer", "swim"];

/** A size keeps this many parts, so that a table does not differ by a rounding. */
const PRECISION = 1e4;

/** The length of a body's legs, as a share of those that the clips are drawn for. `scale` is the metres in its unit. */
export function measureSize({ legLength }: Physique, scale: number): number {
  return Math.round((PRECISION * legLength * scale) / LEG_LENGTH) / PRECISION;
}

export function fitBuiltInClips(physique: Physique, names: readonly BuiltInName[], size = 1): RigAnimation[] {
  const keyPoses: Record<BuiltInName, (t: number, bound: number) => KeyPose> = { ...GAITS, ...STANDING, ...MODES };
  const writeKeys = createKeyWriter(physique);
  const solve = createSolver(physique);
  return names.map((name) => {
    const { duration } = TIMING[name];
    const steps = name in GAITS || QUICK.includes(name) ? STRIDE_STEPS : STEPS;
    const moments = Array.from({ length: steps + 1 }, (_, step) => step / steps);
    const bound = findBound(name, size);
    const poses = solve(moments.map((t) => keyPoses[name](t, bound)));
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
