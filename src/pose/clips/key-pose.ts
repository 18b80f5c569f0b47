// A key pose in plain words. Lengths are metres on legs of `LEG_LENGTH`.

export type Triple = readonly [x: number, y: number, z: number];

/** Metres from hip joint to ankle, on the body that the clips are drawn for. */
export const LEG_LENGTH = 0.82;

/** Radians from hanging straight. `swing` is forward, `spread` outward, and `roll` turns the bent forearm outward. */
export interface Arm {
  swing: number;
  spread: number;
  elbow: number;
  roll?: number;
  /** Towards the palm. */
  wrist?: number;
  /** Turns the palm from facing the thigh to facing behind. */
  palm?: number;
  /** Lifts the shoulder. */
  shrug?: number;
  /** From 0 for a flat hand to 1 for a fist. */
  grip?: number;
  /** From 0 to 1, where the forearm has rolled in to meet the other hand. */
  close?: number;
}

/** Where a foot would be if it lay flat, from under its hip joint, and how it has rolled from there. */
export interface Foot {
  /** Outward. */
  x?: number;
  /** The height of its lowest point. */
  y: number;
  z: number;
  /** Radians that the toes point down. */
  pitch: number;
  /** Radians that the toes point to the left. */
  yaw?: number;
  /** Radians to the left by which all of this is turned about the body. */
  around?: number;
}

export interface KeyPose {
  /** From where straight legs would hold them. */
  hips: Triple;
  /** Radians forward, to the left and over to the right, each on top of the one below. */
  pelvis?: Triple;
  chest?: Triple;
  head?: Triple;
  /** `side` is 0 for the left and 1 for the right. */
  arm(side: number): Arm;
  foot(side: number): Foot;
  /** The feet go with the hips, and not with the ground. */
  isAfloat?: boolean;
}
