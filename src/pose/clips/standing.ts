// What a body does on the spot, as a key pose for each moment from 0 to 1.
import { ease, hold, lerp, spline, wave } from "./curves.ts";
import type { Arm, KeyPose } from "./key-pose.ts";

const AT_EASE: Required<Arm> = {
  swing: -0.04,
  spread: 0.15,
  elbow: 0.32,
  roll: -0.15,
  wrist: 0.1,
  palm: 0.2,
  shrug: 0,
  grip: 0.3,
  close: 0,
};

/** An arm that has gone a share of the way from hanging at ease. */
function raise(arm: Partial<Arm>, share: number): Arm {
  const moved = { ...AT_EASE };
  for (const key of Object.keys(arm) as (keyof Arm)[]) moved[key] = lerp(AT_EASE[key], arm[key] as number, share);
  return moved;
}

/** It breathes, and its weight drifts from one leg to the other. */
export function idle(t: number): KeyPose {
  const shift = wave(t + 0.25);
  const breath = wave(t - 0.1);
  return {
    hips: [0.02 * shift, -0.009, 0.015],
    pelvis: [0.01, 0.02 * shift, 0.025 * shift],
    chest: [0.015 - 0.015 * breath, -0.02 * shift, -0.04 * shift],
    head: [0.012 * breath, 0.05 * wave(t + 0.3), 0.015 * shift],
    arm: () => ({
      ...AT_EASE,
      spread: AT_EASE.spread + 0.012 * breath,
      elbow: AT_EASE.elbow + 0.02 * wave(t - 0.2),
      shrug: 0.012 * breath,
    }),
    foot: (side) => ({ x: 0.04, y: 0, z: side ? -0.035 : 0.025, pitch: 0, yaw: side ? -0.14 : 0.12 }),
  };
}

/** A quarter turn in two steps. The body turns evenly, so what is planted turns back against it. */
function turn(t: number, sign: number): KeyPose {
  const rest = idle(0);
  const ahead = (start: number, end: number): number => ((sign * Math.PI) / 2) * (ease(t, start, end) - t);
  return {
    ...rest,
    hips: [sign * 0.03 * wave(t + 0.25), -0.012 - 0.015 * hold(t, 0.3, 0.7), 0.015],
    pelvis: [0.01, ahead(0, 1), 0],
    head: [0, (ahead(0, 0.6) - ahead(0, 1)) / 2, 0],
    foot(side) {
      const start = side === (sign > 0 ? 0 : 1) ? 0.05 : 0.52;
      const lift = ease(t, start - 0.05, start + 0.2) * (1 - ease(t, start + 0.2, start + 0.48));
      return { ...rest.foot(side), y: 0.05 * lift, pitch: 0.25 * lift, around: ahead(start, start + 0.43) };
    },
  };
}

/** On a seat as high as its knees, with its hips over the character's position. */
function sit(t: number): KeyPose {
  const breath = wave(t);
  return {
    hips: [0, -0.39, 0],
    pelvis: [-0.15, 0, 0],
    chest: [0.24 - 0.015 * breath, 0, 0],
    head: [-0.06, 0.08 * wave(t + 0.3), 0],
    arm: () => ({ swing: 0.3, spread: 0.12, elbow: 0.85, roll: -0.4, palm: 1.2, wrist: -0.1, shrug: 0.012 * breath }),
    foot: (side) => ({ x: 0.04, y: 0, z: side ? 0.38 : 0.43, pitch: 0, yaw: side ? -0.12 : 0.12 }),
  };
}

/** Astride a saddle that is at the character's position, with reins in its hands. */
function ride(t: number): KeyPose {
  const bob = wave(2 * t);
  return {
    hips: [0, -0.79 + 0.006 * bob, 0],
    pelvis: [0.02 * bob, 0, 0],
    chest: [0.12 - 0.025 * bob, 0, 0],
    head: [-0.1, 0.06 * wave(t), 0],
    arm: () => ({ swing: 0.35 + 0.03 * bob, spread: 0.12, elbow: 1.2, roll: -0.45, grip: 0.9 }),
    foot: (side) => ({ x: 0.27, y: -0.6, z: 0.12, pitch: 0, yaw: side ? -0.45 : 0.45 }),
  };
}

/** Four beats: the hips swing from side to side, each heel pops in turn, and the fists pump. */
function dance(t: number): KeyPose {
  const sway = wave(2 * t);
  const beat = wave(4 * t);
  return {
    hips: [0.08 * sway, -0.075 - 0.04 * beat, 0],
    pelvis: [0.06, 0.25 * sway, 0.12 * sway],
    chest: [0.06 + 0.07 * beat, -0.45 * sway, -0.2 * wave(2 * t - 0.05)],
    head: [0.1 * wave(4 * t - 0.15), 0.15 * sway, 0.1 * sway],
    arm(side) {
      const high = ease(wave(t + side / 2 - 0.125), -0.6, 0.6);
      const pump = wave(4 * t - 0.1);
      return {
        swing: lerp(0.1, 2.3, high) - 0.25 * pump,
        spread: 0.45,
        elbow: lerp(1.7, 0.9, high) + 0.45 * pump,
        grip: 0.9,
      };
    },
    foot: (side) => ({ x: 0.1, y: 0, z: 0, pitch: 0.45 * ease(side ? sway : -sway, 0, 1), yaw: side ? -0.2 : 0.2 }),
  };
}

/** A blow from in front: the chest goes first, and the head and arms are left behind. */
function hit(t: number): KeyPose {
  const recoil = spline(t, [0, 1, 0.8, 0.4, 0.1, 0]);
  const whip = spline(t, [0, -0.6, 0.7, 0.5, 0.1, 0]);
  return {
    ...idle(0),
    hips: [0, -0.012 - 0.04 * recoil, 0.015 - 0.06 * recoil],
    chest: [-0.28 * recoil, 0.2 * recoil, 0],
    head: [-0.3 * whip, 0, 0],
    arm: () => raise({ swing: 0.35, spread: 0.35, elbow: 1, shrug: 0.12, grip: 0.6 }, recoil),
  };
}

/** It skids on a wide, low stance and flails for its balance. The view leans it the way that it was thrown. */
function knockBack(t: number): KeyPose {
  const sway = wave(t);
  return {
    hips: [0.015 * sway, -0.13 + 0.012 * wave(2 * t), -0.05],
    pelvis: [0.16, 0.25, 0.03 * sway],
    chest: [0.12 + 0.05 * wave(2 * t - 0.2), -0.15 + 0.12 * sway, -0.07 * sway],
    head: [0.1 + 0.06 * wave(2 * t - 0.35), -0.1, 0.06 * wave(t - 0.15)],
    arm: (side) => ({
      swing: 1 + 0.4 * wave(t + side / 2),
      spread: 0.75 + 0.25 * wave(t + side / 2 + 0.25),
      elbow: 0.75 + 0.25 * wave(t + side / 2 - 0.15),
      palm: 1,
      wrist: -0.3,
      shrug: 0.12,
      grip: 0.1,
    }),
    foot: (side) => ({ x: 0.08, y: 0, z: side ? 0.2 : -0.26, pitch: 0, yaw: side ? -0.05 : 0.55 }),
  };
}

function greet(t: number): KeyPose {
  const up = hold(t, 0.2, 0.8);
  const hand = {
    swing: 0.35,
    spread: 1.1,
    elbow: 1.95 + 0.28 * wave(4 * t),
    roll: 1.3,
    palm: 0,
    wrist: -0.1,
    grip: 0.05,
  };
  // The forearm comes up first, or the arm would swing out straight.
  const elbow = lerp(AT_EASE.elbow, hand.elbow, hold(t, 0.12, 0.86));
  return {
    ...idle(0),
    chest: [0, 0, -0.07 * up],
    head: [-0.05 * up, 0, 0.12 * up],
    arm: (side) => (side ? { ...raise(hand, up), elbow } : AT_EASE),
  };
}

function cheer(t: number): KeyPose {
  const up = hold(t, 0.2, 0.78);
  const pump = up * (0.5 + 0.5 * wave(3 * t));
  return {
    ...idle(0),
    hips: [0, -0.012 - 0.05 * pump, 0.015],
    chest: [-0.15 * up, 0, 0],
    head: [-0.2 * up, 0, 0],
    arm: () => raise({ swing: 2.75 - 0.5 * pump, spread: 0.45, elbow: 0.3 + 0.8 * pump, grip: 1 }, up),
  };
}

function clap(t: number): KeyPose {
  const up = hold(t, 0.15, 0.85);
  const hands = {
    swing: 0.5,
    spread: 0.1,
    elbow: 1.45,
    roll: -0.1,
    close: 1 - 0.6 * Math.abs(wave(2.5 * t - 0.25)),
    palm: 0,
    wrist: -0.5,
    grip: 0.08,
  };
  return { ...idle(0), head: [0.05 * up, 0, 0], arm: () => raise(hands, up) };
}

function bow(t: number): KeyPose {
  const down = hold(t, 0.4, 0.58);
  return {
    ...idle(0),
    hips: [0, -0.012 - 0.01 * down, 0.015 - 0.1 * down],
    pelvis: [0.5 * down, 0, 0],
    chest: [0.3 * down, 0, 0],
    head: [0.15 * down, 0, 0],
    arm: (side) => raise(side ? { swing: 0.45, elbow: 1.6, roll: -1.2 } : { swing: -0.2 }, down),
  };
}

function shrug(t: number): KeyPose {
  const up = hold(t, 0.35, 0.6);
  return {
    ...idle(0),
    head: [0, 0, 0.16 * up],
    arm: () => raise({ spread: 0.2, elbow: 1.5, roll: 0.65, palm: -1.3, wrist: -0.3, shrug: 0.28, grip: 0.08 }, up),
  };
}

export const STANDING = {
  idle,
  turnLeft: (t: number): KeyPose => turn(t, 1),
  turnRight: (t: number): KeyPose => turn(t, -1),
  sit,
  ride,
  dance,
  hit,
  knockBack,
  wave: greet,
  cheer,
  clap,
  bow,
  shrug,
};
