// The mannequin's bones. At rest it stands straight, arms down.

export type Triple = [x: number, y: number, z: number];

export interface MannequinBone {
  readonly name: string;
  /** An earlier bone, or -1. */
  readonly parent: number;
  /** Metres from its parent, and from the origin. No bone is turned. */
  readonly offset: Triple;
  readonly place: Triple;
}

/** Metres. */
const HIPS_HEIGHT = 0.95;
const ANKLE_HEIGHT = 0.08;
const LEG_BONE = 0.41;
const LEG_SPREAD = 0.105;
const HIP_DROP = HIPS_HEIGHT - ANKLE_HEIGHT - 2 * LEG_BONE;

/** The left is towards +x. */
export const SIDES = [
  ["left", 1],
  ["right", -1],
] as const;

/** The hips come first. */
export function listMannequinBones(): MannequinBone[] {
  const bones: MannequinBone[] = [];
  function add(name: string, parent: number, ...offset: Triple): number {
    const place = offset.map((part, axis) => part + (bones[parent]?.place[axis] ?? 0)) as Triple;
    return bones.push({ name, parent, offset, place }) - 1;
  }
  const hips = add("hips", -1, 0, HIPS_HEIGHT, 0);
  const chest = add("chest", add("spine", hips, 0, 0.08, 0), 0, 0.14, 0);
  add("head", chest, 0, 0.29, 0);
  for (const [side, sign] of SIDES) {
    const arm = add(`${side}Arm`, chest, sign * 0.235, 0.19, 0);
    add(`${side}Hand`, add(`${side}Forearm`, arm, 0, -0.26, 0), 0, -0.24, 0);
    const thigh = add(`${side}Thigh`, hips, sign * LEG_SPREAD, -HIP_DROP, 0);
    const foot = add(`${side}Foot`, add(`${side}Shin`, thigh, 0, -LEG_BONE, 0), 0, -LEG_BONE, 0);
    add(`${side}Toes`, foot, 0, -0.05, 0.1);
  }
  return bones;
}
