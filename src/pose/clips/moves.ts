// The parkour moves, as a key pose for each moment from 0 to 1. The view then fits each to its ledge, wall or rope.
import { ease, lerp, spline, wave } from "./curves.ts";
import type { Arm, KeyPose } from "./key-pose.ts";

const OVERHEAD: Arm = { swing: 2.7, spread: 0.28, elbow: 0.5, palm: 1.4, shrug: 0.08, grip: 0.4 };

function hang(t: number): KeyPose {
  return {
    hips: [0.006 * wave(t), 0, -0.1],
    pelvis: [0.32, 0, 0],
    chest: [-0.22 + 0.015 * wave(t), 0, 0],
    head: [-0.35, 0.2 * wave(t + 0.25), 0],
    arm: () => OVERHEAD,
    foot: (side) => ({ x: 0.03, y: side ? 0.04 : 0.16, z: 0.04 + 0.015 * wave(t + side / 2), pitch: 0.5 }),
  };
}

/** To its left, or with a `sign` of -1 to its right. The hips swing after the leading hand. */
function shimmy(t: number, sign: number): KeyPose {
  return {
    ...hang(0),
    hips: [sign * 0.03 * wave(t), 0, -0.1],
    pelvis: [0.32, 0, -sign * 0.07 * wave(t - 0.15)],
    chest: [-0.22, sign * 0.1, sign * 0.09 * wave(t)],
    head: [-0.2, sign * 0.7, 0],
    arm: (side) => ({ ...OVERHEAD, spread: 0.3 + 0.15 * wave(t + side / 2) }),
    foot: (side) => ({ x: 0.05 + 0.07 * wave(t - 0.2), y: 0.12 + 0.04 * wave(t + side / 2), z: 0.04, pitch: 0.5 }),
  };
}

/** It pulls, presses down on the edge, brings a knee up and stands. Its soles are level with the top at 0.7. */
function pullUp(t: number): KeyPose {
  const at = (...values: number[]): number => spline(t, values);
  return {
    hips: [0, at(0, 0, 0, 0, -0.05, -0.22, -0.42, -0.5, -0.42, -0.22, -0.04), at(-0.1, -0.06, 0, -0.06, -0.08, 0)],
    pelvis: [at(0.32, 0.28, 0.4, 0.85, 0.7, 0.08), 0, 0],
    chest: [at(-0.22, 0.05, 0.45, 0.5, 0.4, 0.05), 0, 0],
    head: [at(-0.35, -0.3, -0.4, -0.7, -0.6, -0.1), 0, 0],
    arm: () => ({
      ...OVERHEAD,
      swing: at(2.7, 1.1, 0.3, 1.1, 0.9, 0.1),
      elbow: at(0.5, 2, 1.3, 0.4, 0.5, 0.4),
      grip: 0.15,
    }),
    foot: (side) =>
      side
        ? {
            y: Math.max(0, at(0.04, 0.04, 0.04, 0, 0, 0)),
            z: at(0.04, -0.05, -0.15, -0.35, -0.25, -0.03),
            pitch: at(0.5, 0.6, 0.7, 0.8, 0.6, 0),
          }
        : {
            x: 0.07,
            y: Math.max(0, at(0.16, 0.25, 0.25, 0.15, 0, 0)),
            z: at(0.04, 0.05, 0, 0.05, 0.12, 0.03),
            pitch: at(0.5, 0.4, 0.4, 0.2, 0, 0),
          },
  };
}

/** It dives for the top, swings its legs by on the right, and reaches for the ground. It is over the near edge at 0.4. */
function vault(t: number): KeyPose {
  const at = (...values: number[]): number => spline(t, values);
  const aside = at(0, 0.5, 1, 1, 0.45, 0);
  return {
    hips: [-0.12 * aside, at(-0.06, -0.25, -0.42, -0.43, -0.3, -0.08), 0],
    pelvis: [at(0.25, 0.65, 0.6, 0.05, -0.05, 0.15), 0.3 * aside, -0.75 * aside],
    chest: [at(0.1, 0.35, 0.4, 0.3, 0.2, 0.1), -0.2 * aside, 0.1 * aside],
    head: [at(-0.2, -0.6, -0.6, -0.2, -0.1, -0.1), 0, 0.45 * aside],
    arm: (side) =>
      side
        ? { swing: at(0.6, 1.2, 0.9, 0.7, 0.6, 0.3), spread: 0.3 + 0.9 * aside, elbow: 0.7, grip: 0.2 }
        : { swing: at(0.8, 1.4, 0.9, -0.1, -0.5, -0.3), spread: 0.25 + 0.45 * aside, elbow: 0.3, palm: 1.3, grip: 0.1 },
    foot: (side) =>
      side
        ? {
            x: 0.5 * aside,
            y: at(0.1, 0.1, 0.25, 0.28, 0.2, 0.15),
            z: at(-0.3, -0.4, -0.15, 0.2, 0.1, -0.15),
            pitch: 0.6,
          }
        : {
            x: -0.5 * aside,
            y: at(0.15, 0.12, 0.2, 0.2, 0.08, 0.02),
            z: at(0.15, -0.05, 0.15, 0.5, 0.5, 0.25),
            pitch: 0.3,
          },
  };
}

/** Coiled against the wall, it kicks out, throws its arms up and draws a knee after it. */
function wallJump(t: number): KeyPose {
  const kick = ease(t, 0, 0.45);
  const tuck = ease(t, 0.35, 1);
  return {
    hips: [0, -0.15 * (1 - kick), 0],
    pelvis: [lerp(0.35, 0.05, kick), 0.2 * kick, 0],
    chest: [lerp(0.3, -0.25, kick) + 0.2 * tuck, -0.4 * kick, 0],
    head: [-0.25, 0.2 * kick, 0],
    arm: (side) => ({ swing: lerp(0.4, side ? 2.5 : -0.7, kick), spread: 0.5, elbow: lerp(1.6, 0.7, kick), grip: 0.8 }),
    foot: (side) =>
      side
        ? { y: lerp(0.2, 0.02, kick) + 0.15 * tuck, z: -0.35 * kick, pitch: 0.9 }
        : { y: lerp(0.15, 0.42, kick), z: 0.2 * kick, pitch: 0.4 },
  };
}

/** Feet first on one hip, with a leg folded and a hand trailing. It is right down from 0.35 to 0.6. */
function slide(t: number): KeyPose {
  const down = lerp(0.45, 1, ease(t, 0, 0.35)) * (1 - ease(t, 0.6, 1));
  return {
    hips: [0, -0.01 - 0.73 * down, -0.08 * down],
    pelvis: [-1.15 * down, 0.3 * down, 0],
    chest: [0.25 * down, 0.1 * down, 0],
    head: [0.7 * down, -0.3 * down, 0],
    arm: (side) =>
      side
        ? { swing: 0.5 * down, spread: 0.15 + 0.5 * down, elbow: 0.3 + 0.9 * down, grip: 0.6 }
        : { swing: -0.55 * down, spread: 0.15 + 0.7 * down, elbow: 0.4, palm: 1.2, wrist: -0.5 * down, grip: 0.1 },
    foot: (side) =>
      side
        ? { y: 0, z: 0.72 * down, pitch: -0.7 * down }
        : { x: 0.03, y: 0, z: 0.32 * down, pitch: 0, yaw: 0.7 * down },
  };
}

/** Spread out on the air. */
function glide(t: number): KeyPose {
  const rock = wave(t);
  return {
    isAfloat: true,
    hips: [0, 0.1 + 0.015 * wave(2 * t), -0.1],
    pelvis: [1.1, 0, 0],
    chest: [-0.25, 0.08 * rock, 0],
    head: [-0.65, -0.08 * rock, 0],
    arm: (side) => ({ swing: -0.1, spread: 1.45 + 0.05 * wave(2 * t + side / 4), elbow: 0.2, palm: 1.2, grip: 0.05 }),
    foot: (side) => ({ x: 0.16, y: 0.02, z: -0.2 + 0.04 * wave(t + side / 2), pitch: 1.1 }),
  };
}

/** By the right hand, with the other out for balance. */
function swing(t: number): KeyPose {
  return {
    hips: [0, 0, 0.03],
    pelvis: [-0.15, 0, -0.06],
    chest: [0.1, 0.15, -0.1],
    head: [-0.15, -0.1, 0.05],
    arm: (side) =>
      side
        ? { ...OVERHEAD, swing: 2.9, spread: 0.15, palm: 0.2, grip: 1 }
        : { swing: -0.35 + 0.1 * wave(t), spread: 0.85, elbow: 0.7, grip: 0.3 },
    foot: (side) => ({ y: side ? 0.06 : 0.3, z: (side ? 0.12 : 0.2) + 0.05 * wave(t + side / 2), pitch: 0.7 }),
  };
}

/** By both hands, with its knees drawn up. */
function zip(t: number): KeyPose {
  const sway = wave(t);
  return {
    hips: [0.012 * sway, 0, 0.1],
    pelvis: [-0.35, 0, 0.02 * sway],
    chest: [0.3, 0, 0],
    head: [0.35, 0, 0],
    arm: () => ({ ...OVERHEAD, palm: 0.2, grip: 1 }),
    foot: (side) => ({
      x: -0.02,
      y: side ? 0.26 : 0.33,
      z: (side ? 0.4 : 0.5) + 0.03 * wave(t + side / 4),
      pitch: 0.4,
    }),
  };
}

/** A lunge, with the arms swept back. It is at full stretch from 0.4 to 0.6. */
function dash(t: number): KeyPose {
  const out = lerp(0.5, 1, ease(t, 0, 0.4)) * (1 - ease(t, 0.6, 1));
  return {
    hips: [0, -0.01 - 0.2 * out, 0.05 * out],
    pelvis: [0.75 * out, 0, 0],
    chest: [0.15 * out, 0, 0],
    head: [-0.7 * out, 0, 0],
    arm: () => ({ swing: -0.85 * out, spread: 0.15 + 0.25 * out, elbow: 0.25, grip: 0.2 }),
    foot: (side) =>
      side ? { y: 0.12 * out, z: -0.62 * out, pitch: 1.3 * out } : { y: 0.14 * out, z: 0.14 * out, pitch: 0.5 * out },
  };
}

export const MOVES = {
  hang,
  shimmyLeft: (t: number): KeyPose => shimmy(t, 1),
  shimmyRight: (t: number): KeyPose => shimmy(t, -1),
  pullUp,
  vault,
  wallJump,
  slide,
  glide,
  swing,
  zip,
  dash,
};
