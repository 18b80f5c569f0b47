// Keys the built-in clips for one body.
import type { RigAnimation } from "../../animation/rig.ts";
import { type BuiltInName, findBound, TIMING } from "../../motion/built-in.ts";
import { createKeyWriter } from "../humanoid/keys.ts";
import type { Physique } from "../humanoid/physique.ts";
import { GAITS } from "./gaits.ts";
import { type KeyPose, LEG_LENGTH } from "./key-pose.ts";
import { MODES } from "./modes.ts";
import { MOVES } from "./moves.ts";
import { createSolver } from "./solve.ts";
import { STANDING } from "./standing.ts";

/** Steps between a clip's keys. A stride needs more, or its planted foot would dip between them. */
const [STEPS, STRIDE_STEPS] = [24, 40];
/** These shake or flutter. */
const QUICK = ["wave", "clap", "cheer", "swim", "dance"];

/** A size keeps this many parts, so that a table does not differ by a rounding. */
const PRECISION = 1e4;

/** The length of a body's legs, as a share of those that the clips are drawn for. `scale` is the metres in its unit. */
export function measureSize({ legLength }: Physique, scale: number): number {
  return Math.round((PRECISION * legLength * scale) / LEG_LENGTH) / PRECISION;
}

const KEY_POSES: Record<BuiltInName, (t: number, bound: number) => KeyPose> = {
  ...GAITS,
  ...STANDING,
  ...MODES,
  ...MOVES,
};

/** Returns what keys a built-in clip for one body. Every clip has the same tracks, in the same order. */
export function createClipFitter(physique: Physique, size = 1): (name: BuiltInName, steps?: number) => RigAnimation {
  const writeKeys = createKeyWriter(physique);
  const solve = createSolver(physique);
  return (name, steps = "speed" in TIMING[name] || QUICK.includes(name) ? STRIDE_STEPS : STEPS) => {
    const { duration } = TIMING[name];
    const moments = Array.from({ length: steps + 1 }, (_, step) => step / steps);
    const bound = findBound(name, size);
    const poses = solve(moments.map((t) => KEY_POSES[name](t, bound)));
    const times = Float32Array.from(moments, (t) => t * duration);
    return { name, duration, tracks: writeKeys(times, poses) };
  };
}
