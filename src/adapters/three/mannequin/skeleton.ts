// The mannequin's bones, and how a posture in plain words turns them. At rest it stands straight, arms down.
import { Bone, Euler, MathUtils, Quaternion, Vector3 } from "three";

type Triple = [x: number, y: number, z: number];

/** Metres. */
export const HIPS_HEIGHT = 0.95;
export const ANKLE_HEIGHT = 0.08;
export const LEG_BONE = 0.41;
export const LEG_SPREAD = 0.105;
const HIP_DROP = HIPS_HEIGHT - ANKLE_HEIGHT - 2 * LEG_BONE;

/** The left is towards +x. */
export const SIDES = [
  ["left", 1],
  ["right", -1],
] as const;

/** Radians. `swing` is forward, `spread` is outward, and `roll` turns the bent forearm outward. */
export interface Arm {
  swing: number;
  spread: number;
  elbow: number;
  roll?: number;
}

/** The ankle's offset from its place at rest, in metres, and radians that the toes point down. `x` is outward. */
export interface Foot {
  x?: number;
  y: number;
  z: number;
  pitch: number;
}

export interface Posture {
  /** Metres from their place at rest. */
  hips: Triple;
  /** Radians forward, to the left and sideways, each on top of the one below. */
  pelvis?: Triple;
  chest?: Triple;
  head?: Triple;
  /** `side` is 0 for the left and 1 for the right. */
  arm(side: number): Arm;
  foot(side: number): Foot;
  /** The feet go with the hips, and not with the ground. */
  isAfloat?: boolean;
}

const DOWN = new Vector3(0, -1, 0);

/** The hips come first. */
export function createBones(): Bone[] {
  const bones: Bone[] = [];
  function add(name: string, parent: Bone | null, ...position: Triple): Bone {
    const bone = Object.assign(new Bone(), { name });
    bone.position.set(...position);
    parent?.add(bone);
    bones.push(bone);
    return bone;
  }
  const hips = add("hips", null, 0, HIPS_HEIGHT, 0);
  const chest = add("chest", add("spine", hips, 0, 0.08, 0), 0, 0.14, 0);
  add("head", chest, 0, 0.29, 0);
  for (const [side, sign] of SIDES) {
    const arm = add(`${side}Arm`, chest, sign * 0.235, 0.19, 0);
    add(`${side}Hand`, add(`${side}Forearm`, arm, 0, -0.26, 0), 0, -0.24, 0);
    const thigh = add(`${side}Thigh`, hips, sign * LEG_SPREAD, -HIP_DROP, 0);
    add(`${side}Foot`, add(`${side}Shin`, thigh, 0, -LEG_BONE, 0), 0, -LEG_BONE, 0);
  }
  return bones;
}

function rotate([x, y, z]: Triple = [0, 0, 0], order: Euler["order"] = "YXZ"): Quaternion {
  return new Quaternion().setFromEuler(new Euler(x, y, z, order));
}

/** Bends the knee forward so that the ankle is where the posture puts it. Gives the thigh, shin and foot. */
function solveLeg({ hips, pelvis, isAfloat }: Posture, { x = 0, y, z, pitch }: Foot, sign: number): Quaternion[] {
  const toPelvis = isAfloat ? new Quaternion() : rotate(pelvis).invert();
  const reach = new Vector3(sign * (LEG_SPREAD + x), ANKLE_HEIGHT + y - HIPS_HEIGHT, z);
  if (!isAfloat) reach.sub(new Vector3(...hips));
  reach.applyQuaternion(toPelvis).sub(new Vector3(sign * LEG_SPREAD, -HIP_DROP, 0));
  const bend = Math.acos(MathUtils.clamp(reach.length() / (2 * LEG_BONE), 0, 1));
  const thigh = new Quaternion().setFromUnitVectors(DOWN, reach.normalize()).multiply(rotate([-bend, 0, 0]));
  const shin = rotate([2 * bend, 0, 0]);
  const foot = thigh.clone().multiply(shin).invert().multiply(toPelvis);
  return [thigh, shin, foot.multiply(rotate([pitch, 0, 0]))];
}

/** The rotation of each bone that moves, by name. */
export function solvePosture(posture: Posture): Record<string, Quaternion> {
  const half = new Quaternion().slerp(rotate(posture.chest), 0.5);
  const turns: Record<string, Quaternion> = {
    hips: rotate(posture.pelvis),
    spine: half,
    chest: half,
    head: rotate(posture.head),
  };
  for (const [index, [side, sign]] of SIDES.entries()) {
    const { swing, spread, elbow, roll = 0 } = posture.arm(index);
    turns[`${side}Arm`] = rotate([-swing, 0, sign * spread], "XZY").multiply(rotate([0, sign * roll, 0]));
    turns[`${side}Forearm`] = rotate([-elbow, 0, 0]);
    [turns[`${side}Thigh`], turns[`${side}Shin`], turns[`${side}Foot`]] = solveLeg(posture, posture.foot(index), sign);
  }
  return turns;
}
