// Every clip of the mannequin, as a posture for each moment from 0 to 1.
import { MathUtils } from "three";
import { TIMING } from "../../../motion/mannequin.ts";
import { GAITS, tiptoe, wave } from "./gaits.ts";
import type { Posture } from "./skeleton.ts";

const { lerp, smoothstep } = MathUtils;

function idle(t: number): Posture {
  return {
    hips: [0.008 * wave(t + 0.25), -0.014 + 0.005 * wave(t), 0],
    chest: [0.02 - 0.02 * wave(t), 0, 0],
    head: [0.015 * wave(t - 0.1), 0.06 * wave(t + 0.3), 0],
    arm: () => ({ swing: -0.03, spread: 0.13 + 0.015 * wave(t - 0.1), elbow: 0.28, roll: -0.2 }),
    foot: (side) => ({ x: 0.025, y: 0, z: side ? -0.03 : 0.02, pitch: 0 }),
  };
}

function jump(t: number): Posture {
  const tuck = smoothstep(t, 0, 0.7);
  return {
    hips: [0, 0, 0],
    pelvis: [0.1 * tuck, 0, 0],
    chest: [-0.1, -0.2 * tuck, 0],
    arm: (side) => ({ swing: (side ? 1.3 : -0.7) * lerp(0.4, 1, tuck), spread: 0.35, elbow: 1.1 }),
    foot: (side) =>
      side ? { y: 0.16 * tuck, z: -0.3 * tuck, pitch: 0.9 } : { y: 0.42 * tuck, z: 0.16 * tuck, pitch: 0.4 },
  };
}

function fall(t: number): Posture {
  return {
    hips: [0, 0, 0],
    chest: [0.12, 0, 0],
    head: [0.15, 0, 0],
    arm: (side) => ({
      swing: 0.2 + 0.2 * wave(t + side / 2),
      spread: 1.15 + 0.12 * wave(t + 0.25),
      elbow: 0.7,
      roll: 0.6,
    }),
    foot: (side) => ({ x: 0.04, y: (side ? 0.1 : 0.2) + 0.04 * wave(t + side / 2), z: side ? -0.14 : 0.1, pitch: 0.4 }),
  };
}

function land(t: number): Posture {
  const dip = lerp(0.35, 1, smoothstep(t, 0, 0.25)) * (1 - smoothstep(t, 0.25, 1));
  return {
    ...idle(0),
    hips: [0, -0.01 - 0.33 * dip, -0.12 * dip],
    pelvis: [0.4 * dip, 0, 0],
    chest: [0.3 * dip, 0, 0],
    head: [-0.35 * dip, 0, 0],
    arm: () => ({ swing: 0.7 * dip, spread: 0.14 + 0.4 * dip, elbow: 0.28 + 0.6 * dip }),
  };
}

function crouchIdle(t: number): Posture {
  return {
    hips: [0, -0.52 + 0.006 * wave(t), -0.2],
    pelvis: [0.5, 0, 0],
    chest: [0.5 - 0.02 * wave(t), 0, 0],
    head: [-0.75, 0.1 * wave(t + 0.3), 0],
    arm: () => ({ swing: 0.9, spread: 0.35, elbow: 1.2, roll: -0.4 }),
    foot: (side) => ({ ...(side ? tiptoe(-0.2, 0.6) : tiptoe(0.08, 0)), x: 0.06 }),
  };
}

function swimIdle(t: number): Posture {
  return {
    isAfloat: true,
    hips: [0, 0.02 * wave(2 * t), 0],
    pelvis: [0.15, 0, 0],
    head: [-0.15, 0, 0],
    arm: () => ({ swing: 0.6, spread: 0.85 + 0.2 * wave(t), elbow: 0.7 - 0.4 * wave(t + 0.15) }),
    foot: (side) => ({ x: 0.05, y: 0.17 + 0.1 * wave(t + side / 2), z: 0.13 * wave(t + side / 2 - 0.25), pitch: 0.6 }),
  };
}

function swim(t: number): Posture {
  return {
    isAfloat: true,
    hips: [0, 0.15, -0.2],
    pelvis: [1.3, 0, 0],
    chest: [-0.1, -0.45 * wave(t - 0.25), 0],
    head: [-0.75, 0.3 * wave(t - 0.25), 0],
    // A crawl: each arm goes right round, and bends as it comes over.
    arm: (side) => ({ swing: Math.PI * (1 - 2 * t - side), spread: 0.3, elbow: 0.45 - 0.25 * wave(t + side / 2) }),
    foot: (side) => ({ x: -0.02, y: 0.04, z: 0.15 * wave(2 * t + side / 2), pitch: 1.2 }),
  };
}

/** A limb goes down evenly while it holds a rung, and back up in the other half of the lap. From 1 to 0 and back. */
function rung(phase: number): number {
  const lap = phase % 1;
  return lap < 0.5 ? 1 - 2 * lap : smoothstep(lap, 0.5, 1);
}

function climb(t: number): Posture {
  const step = (TIMING.climb.speed * TIMING.climb.duration) / 2;
  return {
    hips: [0.025 * wave(t - 0.25), 0, 0.02],
    chest: [0.08, 0, 0.06 * wave(t)],
    head: [-0.35, 0, 0],
    arm: (side) => {
      const high = rung(t + side / 2 + 0.5);
      return { swing: lerp(0.6, 2.4, high), spread: 0.15, elbow: lerp(1.9, 0.4, high) };
    },
    foot: (side) => ({ y: 0.03 + step * rung(t + side / 2), z: 0.17 + 0.04 * wave(t + side / 2 - 0.25), pitch: 0.1 }),
  };
}

function mantle(t: number): Posture {
  const pull = smoothstep(t, 0, 0.7);
  const knee = smoothstep(t, 0.2, 0.9);
  return {
    hips: [0, -0.2 * knee, 0],
    pelvis: [0.35 * pull, 0, 0],
    chest: [0.4 * pull, 0, 0],
    head: [-0.4, 0, 0],
    arm: () => ({ swing: lerp(2.3, 0.5, pull), spread: 0.3, elbow: 0.4 + 1.1 * Math.sin(Math.PI * pull) }),
    foot: (side) =>
      side ? { y: 0.05, z: -0.3 * knee, pitch: 0.7 } : { y: 0.3 * Math.sin(2.6 * knee), z: 0.25 * knee, pitch: 0.2 },
  };
}

function greet(t: number): Posture {
  const rest = idle(0);
  const up = smoothstep(t, 0, 0.2) * (1 - smoothstep(t, 0.82, 1));
  const { swing, spread, elbow } = rest.arm(1);
  const raised = {
    swing,
    spread: lerp(spread, 1.75, up),
    elbow: lerp(elbow, 1.05 + 0.4 * wave(4 * t), up),
    roll: 1.45 * up,
  };
  return {
    ...rest,
    chest: [0, 0, -0.08 * up],
    head: [-0.05 * up, 0, 0.15 * up],
    arm: (side) => (side ? raised : rest.arm(0)),
  };
}

export const POSTURES: Record<keyof typeof TIMING, (t: number) => Posture> = {
  ...GAITS,
  idle,
  jump,
  fall,
  land,
  crouchIdle,
  swimIdle,
  swim,
  climb,
  climbIdle: (t) => ({ ...climb(0.12), head: [-0.25, 0.15 * wave(t), 0] }),
  mantle,
  wave: greet,
};
