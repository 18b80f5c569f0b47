// A key pose in plain words, and how it turns the bones of one body. Lengths are metres on legs of `LEG_LENGTH`.
import type { Quat } from "../../base/pose.ts";
import { atan2, cos, sin } from "../../base/trig.ts";
import { addVec3, clamp, lengthOf, subtractVec3, type Vec3, vec3 } from "../../base/vector.ts";
import { SIDES } from "../humanoid/bones.ts";
import { curlFingers, RELAXED } from "../humanoid/hands.ts";
import { type HumanoidPose, type Joint, measureBone, type Physique, type Turns } from "../humanoid/physique.ts";
import { AHEAD, compose, LEFT, NO_TURN, rotate, turnAbout, turnBetween, UP, unit } from "../humanoid/rotations.ts";
import { ease, lerp } from "./curves.ts";
import { rollFoot } from "./roll.ts";

type Triple = readonly [x: number, y: number, z: number];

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

/** The share of its length to which a leg straightens. A knee that locks seems to snap. */
const STRAIGHT = 0.996;
/** The share of a clip over which the hips sink for a leg that cannot reach, and again over which they rise. */
const SINK_SPREAD = 0.25;
const DOWN = /* @__PURE__ */ vec3(0, -1, 0);
/** Radians: the `spread` of an arm that hangs against a slim body. A stouter body adds what it needs beyond that. */
const SLIM = 0.08;
/** Forearm lengths from the middle to a wrist, when the palms meet. */
const WRIST_GAP = 0.16;

function toTurn([pitch, yaw, roll]: Triple = [0, 0, 0], share = 1): Quat {
  return compose(turnAbout(UP, share * yaw), turnAbout(LEFT, share * pitch), turnAbout(AHEAD, share * roll));
}

/** A bend is shared along the spine, so that no one joint wrings the mesh. */
function turnTrunk({ pelvis, chest, head }: KeyPose): Turns {
  const hips = toTurn(pelvis);
  const [spine, middle, upperChest] = [0.35, 0.7, 1].map((share) => compose(hips, toTurn(chest, share)));
  const [neck, skull] = [0.45, 1].map((share) => compose(upperChest, toTurn(head, share)));
  return { hips, spine, chest: middle, upperChest, neck, head: skull } as Turns;
}

/** The `roll` at which the palms meet in front of the chest. */
function findClosingRoll(physique: Physique, out: number, elbow: number): number {
  const [upper, lower] = [
    measureBone(physique, "leftUpperArm", "leftLowerArm"),
    measureBone(physique, "leftLowerArm", "leftHand"),
  ];
  const elbowX = measureBone(physique, "leftUpperArm", "rightUpperArm") / 2 + upper * sin(out);
  const sine = clamp((elbowX - WRIST_GAP * lower) / (lower * sin(elbow) * cos(out)), 0, 0.9);
  return -atan2(sine, Math.sqrt(1 - sine * sine));
}

function turnArm(turns: Turns, physique: Physique, index: number, arm: Arm): void {
  const { swing, spread, elbow, wrist = 0.1, palm = 0.2, shrug = 0, grip = RELAXED, close = 0 } = arm;
  const [side, sign] = [SIDES[index], index ? -1 : 1];
  // The collarbone drops with a hanging arm, and follows one that swings or is raised.
  const lift = shrug - 0.07 + 0.13 * Math.min(Math.max(Math.abs(swing), spread), 2.5);
  turns[`${side}Shoulder`] = compose(turns.upperChest, toTurn([0, -sign * 0.12 * clamp(swing, -1, 1), sign * lift]));
  const out = spread + Math.max(0, physique.armSpread - SLIM) * Math.max(0, 1 - spread) * (1 - close);
  const roll = lerp(arm.roll ?? 0, close && findClosingRoll(physique, out, elbow), close);
  const upper = compose(
    turns.upperChest,
    turnAbout(LEFT, -swing),
    turnAbout(AHEAD, sign * out),
    turnAbout(UP, sign * roll),
  );
  const lower = compose(upper, turnAbout(LEFT, -elbow));
  const hang = turnAbout(AHEAD, (-sign * Math.PI) / 2);
  turns[`${side}UpperArm`] = compose(upper, hang);
  turns[`${side}LowerArm`] = compose(lower, turnAbout(UP, (-sign * palm) / 2), hang);
  turns[`${side}Hand`] = compose(lower, turnAbout(UP, -sign * palm), turnAbout(AHEAD, -sign * wrist), hang);
  curlFingers(turns, index, grip);
}

/** The angle of a triangle between the sides `a` and `b`. */
function findAngle(a: number, b: number, opposite: number): number {
  const cosine = clamp((a * a + b * b - opposite * opposite) / (2 * a * b || 1), -1, 1);
  return atan2(Math.sqrt(1 - cosine * cosine), cosine);
}

interface Leg {
  /** From the hip joint to the ankle. */
  reach: Vec3;
  thigh: number;
  shin: number;
  /** Radians to the left that the knee points. */
  yaw: number;
  foot: Quat;
  toes: Quat;
}

function placeLeg(physique: Physique, keyPose: KeyPose, index: number, pelvis: Quat): Leg {
  const [side, sign] = [SIDES[index], index ? -1 : 1];
  const size = physique.legLength / LEG_LENGTH;
  const { x = 0, y, z, pitch, yaw = 0, around = 0 } = keyPose.foot(index);
  const offsetOf = (bone: "hips" | `${typeof side}UpperLeg`): Vec3 => (physique.joints.get(bone) as Joint).offset;
  const socket = addVec3(vec3(), offsetOf("hips"), offsetOf(`${side}UpperLeg`));
  const sole = physique.soles[index];
  const rolled = rollFoot(sole, pitch, y, physique.legLength);
  const facing = turnAbout(UP, around + yaw);
  const reach = rotate(turnAbout(UP, around), vec3(socket.x + sign * x * size, y * size, z * size));
  addVec3(reach, reach, rotate(facing, rolled.ankle));
  const [hipsX, hipsY, hipsZ] = keyPose.isAfloat ? [0, 0, 0] : keyPose.hips;
  subtractVec3(reach, reach, vec3(hipsX * size, sole.height + physique.legLength + hipsY * size, hipsZ * size));
  return {
    reach: subtractVec3(reach, reach, keyPose.isAfloat ? socket : rotate(pelvis, socket)),
    thigh: measureBone(physique, `${side}UpperLeg`, `${side}LowerLeg`),
    shin: measureBone(physique, `${side}LowerLeg`, `${side}Foot`),
    yaw: around + yaw,
    foot: compose(facing, turnAbout(LEFT, rolled.pitch)),
    toes: compose(facing, turnAbout(LEFT, rolled.toePitch)),
  };
}

/** How far the hips must sink for a leg to reach. */
function findShortfall({ reach: { x, y, z }, thigh, shin }: Leg): number {
  const longest = STRAIGHT * (thigh + shin);
  return -y - Math.sqrt(Math.max(longest * longest - x * x - z * z, (longest * longest) / 2));
}

function turnLeg(turns: Turns, index: number, { reach, thigh, shin, yaw, foot, toes }: Leg, frame: Quat): void {
  const side = SIDES[index];
  const length = Math.min(lengthOf(reach), STRAIGHT * (thigh + shin));
  const aim = compose(frame, turnBetween(DOWN, unit(reach), LEFT), turnAbout(UP, yaw));
  turns[`${side}UpperLeg`] = compose(aim, turnAbout(LEFT, -findAngle(thigh, length, shin)));
  turns[`${side}LowerLeg`] = compose(aim, turnAbout(LEFT, findAngle(shin, length, thigh)));
  turns[`${side}Foot`] = compose(frame, foot);
  turns[`${side}Toes`] = compose(frame, toes);
}

/** Spreads each peak over the keys round it, so that the hips sink ahead of a long step and do not jerk. */
function soften(sinks: readonly number[]): number[] {
  const laps = sinks.length - 1;
  return sinks.map((_, key) => {
    const weigh = (sink: number, other: number): number => {
      const gap = Math.abs(key - other) / laps;
      return sink * (1 - ease(Math.min(gap, 1 - gap), 0, SINK_SPREAD));
    };
    return Math.max(...sinks.map(weigh));
  });
}

/**
 * A clip's key poses, at even times. The legs are solved for the body's own thighs, shins and soles, so a planted foot
 * lies on the floor and is still.
 */
export function solveKeyPoses(physique: Physique, keyPoses: readonly KeyPose[]): HumanoidPose[] {
  const keys = keyPoses.map((keyPose) => {
    const turns = turnTrunk(keyPose);
    return { keyPose, turns, legs: SIDES.map((_, index) => placeLeg(physique, keyPose, index, turns.hips)) };
  });
  const sinks = soften(
    keys.map(({ keyPose, legs }) => (keyPose.isAfloat ? 0 : Math.max(0, ...legs.map(findShortfall)))),
  );
  return keys.map(({ keyPose, turns, legs }, key) => {
    for (const [index, leg] of legs.entries()) {
      leg.reach.y += sinks[key];
      turnLeg(turns, index, leg, keyPose.isAfloat ? turns.hips : NO_TURN);
      turnArm(turns, physique, index, keyPose.arm(index));
    }
    const [x, y, z] = keyPose.hips.map((metres) => (metres * physique.legLength) / LEG_LENGTH);
    return { turns, hips: vec3(x, physique.soles[0].height + physique.legLength + y - sinks[key], z) };
  });
}
