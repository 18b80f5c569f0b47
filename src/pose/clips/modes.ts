// Jumping, crouching, swimming, climbing and flying, as a key pose for each moment from 0 to 1.
import { sin } from "../../base/trig.ts";
import { TIMING } from "../../motion/built-in.ts";
import { ease, lerp, wave } from "./curves.ts";
import type { KeyPose } from "./key-pose.ts";
import { idle } from "./standing.ts";

function jump(t: number): KeyPose {
  const tuck = ease(t, 0, 0.7);
  return {
    hips: [0, 0, 0],
    pelvis: [0.1 * tuck, 0, 0],
    chest: [-0.1, -0.2 * tuck, 0],
    arm: (side) => ({ swing: (side ? 0.8 : -0.7) * lerp(0.4, 1, tuck), spread: 0.4, elbow: 1.2, grip: 0.6 }),
    foot: (side) =>
      side ? { y: 0.06 * tuck, z: -0.1 - 0.3 * tuck, pitch: 0.9 } : { y: 0.34 * tuck, z: 0.14 * tuck, pitch: 0.4 },
  };
}

function fall(t: number): KeyPose {
  return {
    hips: [0, 0, 0],
    chest: [0.12, 0, 0],
    head: [0.15, 0, 0],
    arm: (side) => ({
      swing: 0.2 + 0.2 * wave(t + side / 2),
      spread: 0.9 + 0.12 * wave(t + 0.25),
      elbow: 0.7,
      roll: 0.6,
    }),
    foot: (side) => ({
      x: 0.04,
      y: (side ? 0.05 : 0.14) + 0.04 * wave(t + side / 2),
      z: side ? -0.14 : 0.1,
      pitch: 0.4,
    }),
  };
}

function land(t: number): KeyPose {
  const dip = lerp(0.35, 1, ease(t, 0, 0.25)) * (1 - ease(t, 0.25, 1));
  return {
    ...idle(0),
    hips: [0, -0.009 - 0.33 * dip, 0.015 - 0.13 * dip],
    pelvis: [0.4 * dip, 0, 0],
    chest: [0.3 * dip, 0, 0],
    head: [-0.35 * dip, 0, 0],
    arm: () => ({ swing: 0.7 * dip, spread: 0.15 + 0.4 * dip, elbow: 0.32 + 0.6 * dip }),
  };
}

function crouchIdle(t: number): KeyPose {
  return {
    hips: [0, -0.47 + 0.006 * wave(t), -0.15],
    pelvis: [0.5, 0, 0],
    chest: [0.5 - 0.02 * wave(t), 0, 0],
    head: [-0.75, 0.1 * wave(t + 0.3), 0],
    arm: () => ({ swing: 0.9, spread: 0.35, elbow: 1.2, roll: -0.4 }),
    foot: (side) => ({ x: 0.06, y: 0, z: side ? -0.2 : 0.1, pitch: side ? 0.6 : 0, yaw: side ? -0.15 : 0.15 }),
  };
}

function swimIdle(t: number): KeyPose {
  return {
    isAfloat: true,
    hips: [0, 0.02 * wave(2 * t), 0],
    pelvis: [0.15, 0, 0],
    head: [-0.15, 0, 0],
    arm: () => ({ swing: 0.6, spread: 0.85 + 0.2 * wave(t), elbow: 0.7 - 0.4 * wave(t + 0.15) }),
    foot: (side) => ({ x: 0.05, y: 0.08 + 0.1 * wave(t + side / 2), z: 0.13 * wave(t + side / 2 - 0.25), pitch: 0.6 }),
  };
}

function swim(t: number): KeyPose {
  return {
    isAfloat: true,
    hips: [0, 0.15, -0.2],
    pelvis: [1.3, 0, 0],
    chest: [-0.1, -0.45 * wave(t - 0.25), 0],
    head: [-0.75, 0.3 * wave(t - 0.25), 0],
    // A crawl: each arm goes right round, bent as it pulls, and with its elbow high as it comes over.
    arm(side) {
      const over = wave(t + side / 2 + 0.25);
      const [pull, recovery] = [Math.min(0, over), Math.max(0, over)].map((it) => it * it);
      return {
        swing: Math.PI * (1 - 2 * t - side),
        spread: 0.25 + 0.3 * pull + 0.55 * recovery,
        elbow: 0.2 + 0.9 * pull + 1.2 * recovery,
        roll: 1.5 * Math.max(0, over) - 0.9 * pull,
        palm: 1.2,
        grip: 0.05,
      };
    },
    foot: (side) => ({ x: -0.02, y: -0.08, z: 0.15 * wave(2 * t + side / 2) - 0.18, pitch: 1.2 }),
  };
}

/** A limb goes down evenly while it holds a rung, and back up in the other half of the lap. From 1 to 0 and back. */
function rung(phase: number): number {
  const lap = phase % 1;
  return lap < 0.5 ? 1 - 2 * lap : ease(lap, 0.5, 1);
}

function climb(t: number): KeyPose {
  const step = (TIMING.climb.speed * TIMING.climb.duration) / 2;
  return {
    hips: [0.025 * wave(t - 0.25), 0, 0.02],
    chest: [0.08, 0, 0.06 * wave(t)],
    head: [-0.35, 0, 0],
    arm: (side) => {
      const high = rung(t + side / 2 + 0.5);
      return { swing: lerp(0.6, 2.4, high), spread: 0.15, elbow: lerp(1.9, 0.4, high), palm: 1.3, grip: 0.7 };
    },
    foot: (side) => ({ y: 0.03 + step * rung(t + side / 2), z: 0.17 + 0.04 * wave(t + side / 2 - 0.25), pitch: 0.1 }),
  };
}

function mantle(t: number): KeyPose {
  const pull = ease(t, 0, 0.7);
  const knee = ease(t, 0.2, 0.9);
  return {
    hips: [0, -0.2 * knee, 0],
    pelvis: [0.35 * pull, 0, 0],
    chest: [0.4 * pull, 0, 0],
    head: [-0.4, 0, 0],
    arm: () => ({
      swing: lerp(2.3, 0.5, pull),
      spread: 0.3,
      elbow: 0.4 + 1.1 * sin(Math.PI * pull),
      palm: 1.4,
      grip: 0.1,
    }),
    foot: (side) =>
      side ? { y: 0.05, z: -0.3 * knee, pitch: 0.7 } : { y: 0.3 * sin(2.6 * knee), z: 0.25 * knee, pitch: 0.2 },
  };
}

function flyIdle(t: number): KeyPose {
  return {
    isAfloat: true,
    hips: [0, 0.025 * wave(t), 0],
    pelvis: [0.05, 0, 0],
    arm: () => ({ swing: -0.05, spread: 0.4 + 0.06 * wave(t - 0.15), elbow: 0.4 }),
    foot: (side) => ({ y: side ? 0 : 0.12 + 0.015 * wave(t - 0.2), z: side ? -0.16 : -0.2, pitch: 0.9 }),
  };
}

function fly(t: number): KeyPose {
  return {
    ...flyIdle(t),
    pelvis: [1, 0, 0.03 * wave(t + 0.25)],
    chest: [-0.2, 0, 0],
    head: [-0.6, 0, 0],
    arm: () => ({ swing: -0.3, spread: 0.35 + 0.03 * wave(2 * t), elbow: 0.25, grip: 0.1 }),
  };
}

export const MODES = {
  jump,
  fall,
  land,
  crouchIdle,
  swimIdle,
  swim,
  climb,
  climbIdle: (t: number): KeyPose => ({ ...climb(0.12), head: [-0.25, 0.15 * wave(t), 0] }),
  mantle,
  flyIdle,
  fly,
};
