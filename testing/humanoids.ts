// Makes humanoid skeletons as different tools would: with their names, bone axes, twist bones, units and rest poses.
import { Bone, Group, Matrix4, type Object3D, Quaternion, Vector3 } from "three";

/** Trunk from the hips up, then collar to hand, thigh to toes, and a finger. `*` is the side, `%` the finger, `#` its joint. */
export const NAMINGS = {
  mixamo: [
    "Left Right",
    "mixamorig:",
    "Hips Spine Spine1 Neck Head *Shoulder *Arm *ForeArm *Hand *UpLeg *Leg *Foot *ToeBase *Hand%#",
  ],
  unreal: [
    "l r",
    "",
    "pelvis spine_01 spine_02 neck_01 head clavicle_* upperarm_* lowerarm_* hand_* thigh_* calf_* foot_* ball_* %_0#_*",
  ],
  rigify: [
    "L R",
    "DEF-",
    "spine spine.001 spine.003 spine.004 spine.006 shoulder.* upper_arm.* forearm.* hand.* thigh.* shin.* foot.* toe.* f_%.0#.*",
  ],
  daz: [
    "l r",
    "",
    "hip abdomenLower chestUpper neckLower head *Collar *ShldrBend *ForearmBend *Hand *ThighBend *Shin *Foot *Toe *%#",
  ],
  biped: [
    "L R",
    "Bip01_",
    "Pelvis Spine Spine1 Neck Head *_Clavicle *_UpperArm *_Forearm *_Hand *_Thigh *_Calf *_Foot *_Toe0 *_Finger@#",
  ],
  vroid: [
    "L R",
    "J_Bip_",
    "C_Hips C_Spine C_Chest C_Neck C_Head *_Shoulder *_UpperArm *_LowerArm *_Hand *_UpperLeg *_LowerLeg *_Foot *_ToeBase *_%#",
  ],
  capture: [
    "l r",
    "",
    "root lowerback thorax upperneck head *clavicle *humerus *radius *wrist *femur *tibia *foot *toes *%#",
  ],
  smpl: [
    "L R",
    "",
    "Pelvis Spine1 Spine3 Neck Head *_Collar *_Shoulder *_Elbow *_Wrist *_Hip *_Knee *_Ankle *_Foot *_%#",
  ],
  quaternius: [
    "L R",
    "",
    "Hips Abdomen Torso Neck Head Shoulder.* UpperArm.* LowerArm.* Fist.* UpperLeg.* LowerLeg.* Foot.* Toe.* %#.*",
  ],
  maya: ["Lf Rt", "jnt_", "pelvis spine1 spine2 neck head *Clav *Shoulder *Elbow *Wrist *Hip *Knee *Ankle *Ball *%#"],
  mmd: ["左 右", "", "センター 上半身 上半身2 首 頭 *肩 *腕 *ひじ *手首 *足 *ひざ *足首 *つま先 *指@#"],
  numbered: ["L R", "", "body1 body2 body3 neck head arm0_* arm1_* arm2_* hand_* leg1_* leg2_* foot_* toe_* f@#_*"],
  nameless: ["1 2", "Bone_", "a b c d e f* g* h* i* j* k* m* n* o*@#"],
};

export interface Build {
  naming?: keyof typeof NAMINGS;
  /** Turns each bone's axes at random. */
  random?: () => number;
  /** Radians by which the arms hang below level. */
  droop?: number;
  hasTwists?: boolean;
  /** The size of a metre, in the skeleton's units. */
  unit?: number;
  /** Of the whole figure. */
  turn?: Quaternion;
  /** Metres. */
  thigh?: number;
  shin?: number;
  /** Bones to leave out, by VRM's names. */
  without?: RegExp;
}

const FINGERS = { Thumb: 0.05, Index: 0.03, Middle: 0.01, Ring: -0.01, Little: -0.03 };

/** A figure with no mesh, and its bones by VRM's names. */
export function buildHumanoid(build: Build = {}): { scene: Group; bones: Record<string, Object3D> } {
  const { naming = "mixamo", random, droop = 0, hasTwists, unit = 1, turn, thigh = 0.43, shin = 0.41 } = build;
  const [marks, prefix, list] = NAMINGS[naming];
  const names = list.split(" ");
  const scene = new Group();
  const bones: Record<string, Object3D> = {};
  const places = new Map<Object3D, Vector3>([[scene, new Vector3()]]);

  function add(name: string, parent: Object3D, offset: Vector3): Object3D {
    const bone = new Bone();
    bone.userData.name = prefix + name;
    bone.name = bone.userData.name.replace(/[.:]/g, "");
    const place = offset.clone().add(places.get(parent) as Vector3);
    const axes = random ? new Quaternion(...[0, 0, 0, 0].map(() => random() - 0.5)).normalize() : new Quaternion();
    const size = new Vector3().setScalar(random ? 0.5 + random() : 1);
    bone.applyMatrix4(new Matrix4().compose(place.clone().multiplyScalar(unit), axes, size));
    places.set(bone, place);
    parent.attach(bone);
    return bone;
  }
  function addLimb(name: string, parent: Object3D, offset: Vector3): Object3D {
    if (!hasTwists) return add(name, parent, offset);
    const half = offset.clone().divideScalar(2);
    return add(name, add(`${naming === "nameless" ? "x" : "twist"}_${name}`, parent, half), half);
  }
  const at = (x: number, y: number, z = 0): Vector3 => new Vector3(x, y, z);

  bones.hips = add(names[0], scene, at(0, thigh + shin + 0.14));
  bones.spine = add(names[1], bones.hips, at(0, 0.1));
  bones.chest = add(names[2], bones.spine, at(0, 0.2));
  bones.neck = add(names[3], bones.chest, at(0, 0.2));
  bones.head = add(names[4], bones.neck, at(0, 0.1));
  for (const [i, side] of ["left", "right"].entries()) {
    const sign = i ? -1 : 1;
    const named = (k: number): string => names[k].replace("*", marks.split(" ")[i]);
    const along = (length: number, z = 0): Vector3 => at(sign * length * Math.cos(droop), -length * Math.sin(droop), z);
    const collar = add(named(5), bones.chest, at(sign * 0.04, 0.14));
    const arm = add(named(6), collar, at(sign * 0.14, 0));
    const forearm = addLimb(named(7), arm, along(0.28));
    const hand = addLimb(named(8), forearm, along(0.26));
    const leg = add(named(9), bones.hips, at(sign * 0.09, -0.05));
    const knee = addLimb(named(10), leg, at(0, -thigh));
    const foot = addLimb(named(11), knee, at(0, -shin));
    const toes = add(named(12), foot, at(0, -0.07, 0.14));
    const joints = {
      Shoulder: collar,
      UpperArm: arm,
      LowerArm: forearm,
      Hand: hand,
      UpperLeg: leg,
      LowerLeg: knee,
      Foot: foot,
      Toes: toes,
    };
    for (const [joint, bone] of Object.entries(joints)) bones[side + joint] = bone;
    for (const [f, [finger, z]] of Object.entries(FINGERS).entries()) {
      let last = hand;
      for (const [k, joint] of (f
        ? ["Proximal", "Intermediate", "Distal"]
        : ["Metacarpal", "Proximal", "Distal"]
      ).entries()) {
        const name = named(13)
          .replace("%", finger)
          .replace("@", `${f}`)
          .replace("#", `${k + 1}`);
        last = add(name, last, k ? along(0.03) : along(f ? 0.09 : 0.02, z));
        bones[side + finger + joint] = last;
      }
    }
  }
  for (const [name, bone] of Object.entries(bones).filter(([name]) => build.without?.test(name))) {
    for (const child of [...bone.children]) bone.parent?.attach(child);
    bone.removeFromParent();
    delete bones[name];
  }
  if (turn) bones.hips.applyMatrix4(new Matrix4().makeRotationFromQuaternion(turn));
  scene.updateMatrixWorld(true);
  return { scene, bones };
}
