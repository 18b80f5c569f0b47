// Walking, running and sneaking. A planted foot moves back at exactly the gait's speed, so it cannot slide.
import { MathUtils } from "three";
import { TIMING } from "../../../motion/mannequin.ts";
import { ANKLE_HEIGHT, type Foot, type Posture } from "./skeleton.ts";

interface Footwork {
  duration: number;
  speed: number;
  /** The share of a stride for which a foot is down. */
  duty: number;
  /** Metres ahead of the hips' resting place at which it lands. */
  landing: number;
  /** Metres that it rises on the way forward. */
  lift: number;
  /** Radians that the heel has risen by when it leaves. */
  push: number;
}

/** Metres from under the ankle to the ball of the foot. */
const BALL = 0.13;
/** The share of its time on the ground after which the heel rises. */
const HEEL_OFF = 0.6;
/** The share of the ground's speed that a foot has as it leaves and lands. More would fling it too far. */
const FOLLOW_THROUGH = 0.3;

const WALK = { ...TIMING.walk, duty: 0.55, landing: 0.33, lift: 0.09, push: 0.6 };
const RUN = { ...TIMING.run, duty: 0.26, landing: 0.33, lift: 0.36, push: 0.85 };
const SNEAK = { ...TIMING.crouchWalk, duty: 0.52, landing: 0.3, lift: 0.08, push: 0.7 };

/** A cosine of so many turns. */
export function wave(turns: number): number {
  return Math.cos(2 * Math.PI * turns);
}

/** A foot that is `z` metres ahead when flat, rolled on to its ball. */
export function tiptoe(z: number, pitch: number): Foot {
  const [sin, cos] = [Math.sin(pitch), Math.cos(pitch)];
  return { y: BALL * sin + ANKLE_HEIGHT * (cos - 1), z: z + BALL * (1 - cos) + ANKLE_HEIGHT * sin, pitch };
}

function placeFoot({ duration, speed, duty, landing, lift, push }: Footwork, phase: number): Foot {
  const stride = speed * duration;
  const lap = phase % 1;
  if (lap <= duty) return tiptoe(landing - stride * lap, push * MathUtils.smoothstep(lap / duty, HEEL_OFF, 1));
  const t = (lap - duty) / (1 - duty);
  const eased = MathUtils.smoothstep(t, 0, 1);
  const from = tiptoe(landing - stride * duty, push);
  const carried = FOLLOW_THROUGH * stride * (1 - duty) * t * (1 - t) * (1 - 2 * t);
  return {
    y: from.y * (1 - eased) + lift * Math.sin(Math.PI * t ** 0.8),
    z: MathUtils.lerp(from.z, landing, eased) - carried,
    pitch: push * (1 - eased) + 2.2 * lift * Math.sin(2 * Math.PI * t) * (1 - t),
  };
}

/** Each takes a phase from 0 to 1, at whose start the left foot lands. */
export const GAITS = {
  walk: (phase: number): Posture => ({
    hips: [0.018 * wave(phase - 0.27), -0.046 - 0.028 * wave(2 * phase - 0.06), 0],
    pelvis: [0.03, -0.12 * wave(phase), 0.03 * wave(phase - 0.2)],
    chest: [0.03, 0.24 * wave(phase), -0.04 * wave(phase - 0.2)],
    head: [-0.03, -0.11 * wave(phase), 0],
    arm: (side) => ({
      swing: -0.45 * wave(phase + side / 2),
      spread: 0.11,
      elbow: 0.35 - 0.2 * wave(phase + side / 2 - 0.08),
    }),
    foot: (side) => placeFoot(WALK, phase + side / 2),
  }),
  run: (phase: number): Posture => ({
    hips: [0.012 * wave(phase - 0.15), -0.075 - 0.04 * wave(2 * phase - 0.22), 0.02],
    pelvis: [0.17, -0.16 * wave(phase + 0.1), 0],
    chest: [0.1, 0.42 * wave(phase + 0.1), 0],
    head: [-0.18, -0.24 * wave(phase + 0.1), 0],
    arm: (side) => {
      const back = wave(phase + side / 2 + 0.1);
      return { swing: -0.85 * back, spread: 0.18, elbow: 1.45 - 0.25 * back, roll: -0.2 };
    },
    foot: (side) => ({ ...placeFoot(RUN, phase + side / 2), x: -0.02 }),
  }),
  crouchWalk: (phase: number): Posture => ({
    hips: [0.02 * wave(phase - 0.25), -0.43 - 0.012 * wave(2 * phase), -0.16],
    pelvis: [0.65, -0.1 * wave(phase), 0],
    chest: [0.5, 0.16 * wave(phase), 0],
    head: [-0.8, 0, 0],
    arm: (side) => ({ swing: 0.7 - 0.35 * wave(phase + side / 2), spread: 0.35, elbow: 1.4 }),
    foot: (side) => ({ ...placeFoot(SNEAK, phase + side / 2), x: 0.04 }),
  }),
};
