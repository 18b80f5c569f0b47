// Works out how key poses turn the bones of one body.
import type { Quat } from "../../base/pose.ts";
import { addVec3, clamp, lengthOf, subtractVec3, type Vec3, vec3 } from "../../base/vector.ts";
import { ARM, type BoneName, FINGERS, LEG, listFingerBones, SIDES } from "../humanoid/bones.ts";
import { curlFingers, RELAXED } from "../humanoid/hands.ts";
import { type HumanoidPose, type Joint, measureBone, type Physique, type Turns } from "../humanoid/physique.ts";
import { compose, LEFT, NO_TURN, rotate, turnBetween, unit } from "../humanoid/rotations.ts";
import type { Sole } from "../humanoid/sole.ts";
import { findAngle, toTurn } from "./angles.ts";
import { ease, lerp } from "./curves.ts";
import { type Arm, type KeyPose, LEG_LENGTH, type Triple } from "./key-pose.ts";
import { findRollShare, rollFoot } from "./roll.ts";

/** One side of a body, measured once for all its keys. Lengths are in the model's units. */
interface Half {
  index: number;
  /** 1 on the left, and -1 on the right. */
  sign: number;
  /** From the collar to the hand, and from the thigh to the toes. */
  arm: readonly BoneName[];
  leg: readonly BoneName[];
  hasFingers: boolean;
  /** Takes the arm from a T-pose to hanging. */
  hang: Quat;
  /** The hip joint, from midway between the two. */
  socket: Vec3;
  thigh: number;
  shin: number;
  sole: Sole;
  rollShare: number;
}

interface Leg {
  half: Half;
  /** From the hip joint to the ankle. */
  reach: Vec3;
  /** Radians to the left that the knee points. */
  yaw: number;
  foot: Quat;
  toes: Quat;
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
const NONE: Triple = [0, 0, 0];

function measureHalf(physique: Physique, index: number): Half {
  const [side, sign, sole] = [SIDES[index], index ? -1 : 1, physique.soles[index]];
  const offsetOf = (bone: BoneName): Vec3 => (physique.joints.get(bone) as Joint).offset;
  return {
    index,
    sign,
    arm: [`${side}Shoulder`, ...ARM.map((joint) => `${side}${joint}` as const)],
    leg: [...LEG.map((joint) => `${side}${joint}` as const), `${side}Toes`],
    hasFingers: FINGERS.some((finger) => listFingerBones(side, finger).some((bone) => physique.joints.has(bone))),
    hang: toTurn(0, 0, (-sign * Math.PI) / 2),
    socket: addVec3(vec3(), offsetOf("hips"), offsetOf(`${side}UpperLeg`)),
    thigh: measureBone(physique, `${side}UpperLeg`, `${side}LowerLeg`),
    shin: measureBone(physique, `${side}LowerLeg`, `${side}Foot`),
    sole,
    rollShare: findRollShare(sole, physique.legLength),
  };
}

function bend(base: Quat, angles: Triple, share: number): Quat {
  return compose(base, toTurn(share * angles[0], share * angles[1], share * angles[2]));
}

/** A bend is shared along the spine, so that no one joint wrings the mesh. */
function turnTrunk({ pelvis = NONE, chest = NONE, head = NONE }: KeyPose): Turns {
  const hips = bend(NO_TURN, pelvis, 1);
  const upperChest = bend(hips, chest, 1);
  return {
    hips,
    spine: bend(hips, chest, 0.35),
    chest: bend(hips, chest, 0.7),
    upperChest,
    neck: bend(upperChest, head, 0.45),
    head: bend(upperChest, head, 1),
  } as Turns;
}

/** The `roll` at which the palms meet in front of the chest. */
function findClosingRoll(physique: Physique, out: number, elbow: number): number {
  const upper = measureBone(physique, "leftUpperArm", "leftLowerArm");
  const lower = measureBone(physique, "leftLowerArm", "leftHand");
  const elbowX = measureBone(physique, "leftUpperArm", "rightUpperArm") / 2 + upper * Math.sin(out);
  return -Math.asin(clamp((elbowX - WRIST_GAP * lower) / (lower * Math.sin(elbow) * Math.cos(out)), 0, 0.9));
}

function turnArm(turns: Turns, physique: Physique, half: Half, arm: Arm): void {
  const { swing, spread, elbow, wrist = 0.1, palm = 0.2, shrug = 0, grip = RELAXED, close = 0 } = arm;
  const { sign, hang, arm: bones } = half;
  // The collarbone drops with a hanging arm, and follows one that swings or is raised.
  const lift = shrug - 0.07 + 0.13 * Math.min(Math.max(Math.abs(swing), spread), 2.5);
  const out = spread + Math.max(0, physique.armSpread - SLIM) * Math.max(0, 1 - spread) * (1 - close);
  const roll = lerp(arm.roll ?? 0, close && findClosingRoll(physique, out, elbow), close);
  const upper = compose(turns.upperChest, toTurn(-swing, 0, sign * out), toTurn(0, sign * roll));
  const lower = compose(upper, toTurn(-elbow));
  turns[bones[0]] = compose(turns.upperChest, toTurn(0, -sign * 0.12 * clamp(swing, -1, 1), sign * lift));
  turns[bones[1]] = compose(upper, hang);
  turns[bones[2]] = compose(lower, toTurn(0, (-sign * palm) / 2), hang);
  turns[bones[3]] = compose(lower, toTurn(0, -sign * palm, -sign * wrist), hang);
  if (half.hasFingers) curlFingers(turns, half.index, grip);
}

function turnLeft(vector: Vec3, yaw: number): Vec3 {
  return yaw === 0 ? vector : rotate(toTurn(0, yaw), vector);
}

function placeLeg({ legLength }: Physique, keyPose: KeyPose, half: Half, pelvis: Quat): Leg {
  const { sign, socket, sole } = half;
  const size = legLength / LEG_LENGTH;
  const { x = 0, y, z, pitch, yaw = 0, around = 0 } = keyPose.foot(half.index);
  const rolled = rollFoot(sole, pitch * half.rollShare, y);
  const facing = around + yaw;
  const reach = turnLeft(vec3(socket.x + sign * x * size, y * size, z * size), around);
  addVec3(reach, reach, turnLeft(rolled.ankle, facing));
  const hips = keyPose.isAfloat ? NONE : keyPose.hips;
  subtractVec3(reach, reach, vec3(hips[0] * size, sole.height + legLength + hips[1] * size, hips[2] * size));
  subtractVec3(reach, reach, keyPose.isAfloat ? socket : rotate(pelvis, socket));
  const foot = toTurn(rolled.pitch, facing);
  return {
    half,
    reach,
    yaw: facing,
    foot,
    toes: rolled.toePitch === rolled.pitch ? foot : toTurn(rolled.toePitch, facing),
  };
}

/** How far the hips must sink for a leg to reach. */
function findShortfall({ reach: { x, y, z }, half: { thigh, shin } }: Leg): number {
  const longest = STRAIGHT * (thigh + shin);
  return -y - Math.sqrt(Math.max(longest * longest - x * x - z * z, (longest * longest) / 2));
}

function turnLeg(turns: Turns, { half, reach, yaw, foot, toes }: Leg, frame?: Quat): void {
  const { thigh, shin, leg: bones } = half;
  const length = Math.min(lengthOf(reach), STRAIGHT * (thigh + shin));
  const own = turnBetween(DOWN, unit(reach), LEFT);
  const aim = frame ? compose(frame, own) : own;
  turns[bones[0]] = compose(aim, toTurn(-findAngle(thigh, length, shin), yaw));
  turns[bones[1]] = compose(aim, toTurn(findAngle(shin, length, thigh), yaw));
  turns[bones[2]] = frame ? compose(frame, foot) : foot;
  turns[bones[3]] = frame ? compose(frame, toes) : toes;
}

/** Spreads each peak over the keys round it, so that the hips sink ahead of a long step and do not jerk. */
function soften(sinks: readonly number[]): number[] {
  const laps = sinks.length - 1;
  const weights = sinks.map((_, gap) => 1 - ease(Math.min(gap, laps - gap) / laps, 0, SINK_SPREAD));
  const softened = sinks.slice();
  for (let peak = 0; peak <= laps; peak++) {
    for (let key = 0; key <= laps && sinks[peak] > 0; key++)
      softened[key] = Math.max(softened[key], sinks[peak] * weights[Math.abs(key - peak)]);
  }
  return softened;
}

/**
 * Returns what solves a clip's key poses, which are at even times. The legs are solved for the body's own thighs, shins
 * and soles, so a planted foot lies on the floor and is still.
 */
export function createSolver(physique: Physique): (keyPoses: readonly KeyPose[]) => HumanoidPose[] {
  const halves = SIDES.map((_, index) => measureHalf(physique, index));
  const size = physique.legLength / LEG_LENGTH;
  const height = physique.soles[0].height + physique.legLength;
  return (keyPoses) => {
    const trunks = keyPoses.map(turnTrunk);
    const legs = keyPoses.map((it, key) => halves.map((half) => placeLeg(physique, it, half, trunks[key].hips)));
    const sinks = soften(
      legs.map((both, key) => (keyPoses[key].isAfloat ? 0 : Math.max(0, ...both.map(findShortfall)))),
    );
    return keyPoses.map((keyPose, key) => {
      const turns = trunks[key];
      for (const leg of legs[key]) {
        leg.reach.y += sinks[key];
        turnLeg(turns, leg, keyPose.isAfloat ? turns.hips : undefined);
        turnArm(turns, physique, leg.half, keyPose.arm(leg.half.index));
      }
      const { hips } = keyPose;
      return { turns, hips: vec3(hips[0] * size, height + hips[1] * size - sinks[key], hips[2] * size) };
    });
  };
}
