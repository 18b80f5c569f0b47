// Walking, running and sneaking. A planted foot moves back at exactly the gait's speed, so it cannot slide.
import { TIMING } from "../../motion/built-in.ts";
import { ease, lerp, spline, wave } from "./curves.ts";
import type { Foot, KeyPose } from "./key-pose.ts";

interface Timing {
  duration: number;
  speed: number;
}

interface Footwork {
  /** The share of a stride for which a foot is down. */
  duty: number;
  /** The share of its way over the ground that lies ahead of the hips. */
  lead: number;
  /** Radians that the toes are raised as it lands, and the heel as it leaves. */
  strike: number;
  push: number;
  /** The share of its time on the ground after which the heel rises. */
  heelOff: number;
  /** The shares of the ground's speed that it has as it leaves, and as it lands. */
  followThrough: number;
  pullBack: number;
  /** Through the swing: its clearance in metres, and its pitch between the two ends. */
  lifts: number[];
  pitches: number[];
  /** Metres outward. */
  x: number;
}

const WALK: Footwork = {
  duty: 0.6,
  lead: 0.39,
  strike: 0.3,
  push: 0.9,
  heelOff: 0.42,
  followThrough: 0.8,
  pullBack: 0.7,
  lifts: [0, 0.03, 0.035, 0.035, 0.035, 0],
  pitches: [0.95, 0.5, 0.08, -0.22],
  x: -0.015,
};
const RUN: Footwork = {
  duty: 0.24,
  lead: 0.38,
  strike: 0.12,
  push: 0.85,
  heelOff: 0.3,
  followThrough: 0.7,
  pullBack: 0.55,
  lifts: [0, 0.19, 0.29, 0.22, 0.16, 0.11, 0],
  pitches: [1.55, 1.75, 1.1, 0.35, -0.1],
  x: -0.02,
};
/** Played in reverse, so it lands on its toes and leaves from its heel. */
const BACKPEDAL: Footwork = {
  ...RUN,
  duty: 0.34,
  lead: 0.32,
  push: 0.6,
  followThrough: 0.55,
  pullBack: 0.55,
  lifts: [0, 0.1, 0.14, 0.08, 0],
  pitches: [0.85, 0.6, 0.15],
  x: 0,
};
const SNEAK: Footwork = {
  ...WALK,
  duty: 0.52,
  lead: 0.43,
  strike: 0.2,
  push: 0.75,
  lifts: [0, 0.05, 0.06, 0.05, 0],
  x: 0.04,
};

/** The share of its time on the ground in which a foot comes down flat. */
const SLAP = 0.18;
/** Radians. */
const TOE_OUT = 0.07;
/** Metres that a stride of twice the usual length leaves the ground by. */
const HOP = 0.25;

function placeFoot(work: Footwork, { duration, speed }: Timing, phase: number, side: number): Foot {
  const { duty, lead, strike, push, heelOff, followThrough, pullBack, lifts, pitches, x } = work;
  const stride = speed * duration;
  const landing = lead * duty * stride;
  const lap = (phase + side / 2 + 1) % 1;
  const yaw = side ? -TOE_OUT : TOE_OUT;
  if (lap <= duty) {
    const rise = Math.max(0, (lap / duty - heelOff) / (1 - heelOff));
    return {
      x,
      y: 0,
      z: landing - stride * lap,
      pitch: push * rise * rise - strike * (1 - ease(lap / duty, 0, SLAP)),
      yaw,
    };
  }
  const t = (lap - duty) / (1 - duty);
  const carried = stride * (1 - duty) * t * (1 - t) * (followThrough * (1 - t) - pullBack * t);
  const z = lerp(landing - stride * duty, landing, ease(t, 0, 1)) - carried;
  return { x, y: spline(t, lifts), z, pitch: spline(t, [push, ...pitches, -strike]), yaw };
}

/** The hips ride over the planted foot and drop on the free side, the chest turns against them, and the head is steady. */
function walk(phase: number, timing: Timing, vigour = 1): KeyPose {
  const turn = vigour * wave(phase);
  const tilt = wave(phase - 0.16);
  return {
    hips: [0.02 * wave(phase - 0.29), -0.011 - 0.019 * vigour * (1 + wave(2 * phase - 0.06)), 0],
    pelvis: [0.04, -0.11 * turn, 0.055 * tilt],
    chest: [0.05 + 0.012 * wave(2 * phase - 0.2), 0.21 * turn, -0.075 * tilt],
    head: [-0.03 - 0.012 * wave(2 * phase - 0.25), -0.09 * turn, 0.02 * tilt],
    arm(side) {
      // Each joint down the arm lags behind the one above.
      const back = (lag: number): number => vigour * wave(phase + side / 2 - lag);
      return {
        swing: -0.06 - 0.33 * back(0.02),
        spread: 0.17 + 0.03 * back(0.02),
        elbow: 0.48 - 0.17 * back(0.08),
        roll: -0.12,
        wrist: 0.1 + 0.06 * back(0.2),
      };
    },
    foot: (side) => placeFoot(WALK, timing, phase, side),
  };
}

/** A body that bounds covers more ground in the air, and as much as any other on its feet. */
function lengthenFlight(work: Footwork, bound: number): Footwork {
  const { duty, followThrough, pullBack } = work;
  const reach = (1 - duty) / (bound - duty);
  return { ...work, duty: duty / bound, followThrough: followThrough * reach, pullBack: pullBack * reach };
}

/** Metres by which a bound lifts both feet while neither is down, so that short legs do not skim the floor. */
function findHop(phase: number, { duty }: Footwork, bound: number): number {
  const flight = Math.max(0, (((2 * phase + 2) % 1) - 2 * duty) / (1 - 2 * duty));
  return HOP * (bound - 1) * 4 * flight * (1 - flight);
}

function run(phase: number, { duration, speed }: Timing, bound: number, footwork = RUN, vigour = 1): KeyPose {
  const work = lengthenFlight(footwork, bound);
  const timing = { duration, speed: speed * bound };
  const turn = vigour * wave(phase + 0.1);
  const tilt = wave(phase - 0.12);
  const bounce = 0.036 * vigour * bound + (HOP / 3) * (bound - 1);
  return {
    hips: [0.012 * tilt, -0.052 - 0.036 * vigour + bounce * (1 - wave(2 * phase - work.duty)), 0.02 * vigour],
    pelvis: [0.2 * vigour, -0.13 * turn, 0.05 * tilt],
    chest: [0.07 + 0.03 * wave(2 * phase - 0.35), 0.42 * turn, -0.06 * tilt],
    head: [-0.2 * vigour - 0.03 * wave(2 * phase - 0.4), -0.25 * turn, 0.01 * tilt],
    arm(side) {
      const back = vigour * wave(phase + side / 2 + 0.1);
      return {
        swing: -0.15 - 0.7 * back,
        spread: 0.3 + 0.08 * back,
        elbow: 1.5 - 0.2 * back,
        roll: -0.1 + 0.05 * back,
        grip: 0.7,
      };
    },
    foot(side) {
      const foot = placeFoot(work, timing, phase, side);
      foot.y += findHop(phase, work, bound);
      return foot;
    },
  };
}

function crouchWalk(phase: number): KeyPose {
  return {
    hips: [0.02 * wave(phase - 0.25), -0.38 - 0.012 * wave(2 * phase), -0.12],
    pelvis: [0.6, -0.1 * wave(phase), 0],
    chest: [0.5, 0.16 * wave(phase), 0],
    head: [-0.8, 0, 0],
    arm: (side) => ({ swing: 0.7 - 0.35 * wave(phase + side / 2), spread: 0.35, elbow: 1.3, roll: -0.3, grip: 0.45 }),
    foot: (side) => placeFoot(SNEAK, TIMING.crouchWalk, phase, side),
  };
}

/** The legs stride to the left, or with a `sign` of -1 to the right. The spine turns back, to keep the head facing ahead. */
function strafe(ahead: KeyPose, sign: number): KeyPose {
  const {
    hips: [x, y, z],
    pelvis = [0, 0, 0],
    chest = [0, 0, 0],
    head = [0, 0, 0],
  } = ahead;
  return {
    ...ahead,
    hips: [sign * z, y, -sign * x],
    pelvis: [pelvis[0] / 2, pelvis[1] + sign * 0.95, pelvis[2]],
    chest: [chest[0], chest[1] - sign * 0.7, chest[2]],
    head: [head[0] / 2, head[1] - sign * 0.25, head[2]],
    foot: (side) => ({ ...ahead.foot(side), around: (sign * Math.PI) / 2, yaw: -sign * 0.35 }),
  };
}

/** Radians that a wall runner leans away from the wall, and metres from its hips at which its feet meet that. */
const [WALL_LEAN, WALL_GAP] = [0.42, 0.36];

/** The wall is on its left, or with a `sign` of -1 on its right. The near hand trails along it. */
function runAlongWall(phase: number, bound: number, sign: number): KeyPose {
  const level = run(phase, TIMING.wallRunLeft, bound);
  const { pelvis = [0, 0, 0], chest = [0, 0, 0], head = [0, 0, 0] } = level;
  const near = sign > 0 ? 0 : 1;
  return {
    hips: [0, level.hips[1], level.hips[2]],
    pelvis: [pelvis[0], pelvis[1], sign * WALL_LEAN],
    chest: [chest[0], chest[1] / 2, -sign * 0.15],
    head: [head[0], head[1] / 2, -sign * 0.2],
    arm: (side) => (side === near ? { swing: 0.3, spread: 0.8, elbow: 0.7, roll: 0.9, grip: 0.1 } : level.arm(side)),
    foot(side) {
      const foot = level.foot(side);
      const toWall = WALL_GAP - 0.7 * foot.y;
      return {
        ...foot,
        x: side === near ? toWall - 0.08 : -toWall - 0.08,
        y: 0.8 * foot.y + (side === near ? 0.18 : 0.08),
      };
    },
  };
}

/** Each takes a phase from 0 to 1, at whose start the left foot lands. A run also takes what `findBound` gives. */
export const GAITS = {
  walk: (phase: number): KeyPose => walk(phase, TIMING.walk),
  walkBackward: (phase: number): KeyPose => walk(WALK.duty - phase, TIMING.walkBackward, 0.6),
  walkLeft: (phase: number): KeyPose => strafe(walk(phase, TIMING.walkLeft, 0.7), 1),
  walkRight: (phase: number): KeyPose => strafe(walk(phase, TIMING.walkRight, 0.7), -1),
  run: (phase: number, bound: number): KeyPose => run(phase, TIMING.run, bound),
  runBackward: (phase: number, bound: number): KeyPose =>
    run(BACKPEDAL.duty / bound - phase, TIMING.runBackward, bound, BACKPEDAL, 0.5),
  runLeft: (phase: number, bound: number): KeyPose => strafe(run(phase, TIMING.runLeft, bound, RUN, 0.7), 1),
  runRight: (phase: number, bound: number): KeyPose => strafe(run(phase, TIMING.runRight, bound, RUN, 0.7), -1),
  crouchWalk,
  wallRunLeft: (phase: number, bound: number): KeyPose => runAlongWall(phase, bound, 1),
  wallRunRight: (phase: number, bound: number): KeyPose => runAlongWall(phase, bound, -1),
};
