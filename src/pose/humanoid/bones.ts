// The bones of a humanoid, under the names that VRM 1.0 gives them.

export const SIDES = ["left", "right"] as const;
export const LEG = ["UpperLeg", "LowerLeg", "Foot"] as const;
export const ARM = ["UpperArm", "LowerArm", "Hand"] as const;
export const SPINE = ["spine", "chest", "upperChest"] as const;
export const FINGERS = ["Thumb", "Index", "Middle", "Ring", "Little"] as const;

export type Side = (typeof SIDES)[number];
export type Finger = (typeof FINGERS)[number];
export type LimbJoint = (typeof LEG | typeof ARM)[number];

/** A bone of a humanoid, as VRM names it. */
export type BoneName =
  | "hips"
  | "spine"
  | "chest"
  | "upperChest"
  | "neck"
  | "head"
  | `${"left" | "right"}${
      | `${"Upper" | "Lower"}${"Leg" | "Arm"}`
      | "Foot"
      | "Toes"
      | "Shoulder"
      | "Hand"
      | `Thumb${"Metacarpal" | "Proximal" | "Distal"}`
      | `${"Index" | "Middle" | "Ring" | "Little"}${"Proximal" | "Intermediate" | "Distal"}`}`;

/** The index of the node that is each bone. */
export type BoneMap = Partial<Record<BoneName, number>>;

/** A bone map with the hips and all four limbs. */
export type Humanoid = BoneMap & Record<"hips" | `${Side}${LimbJoint}`, number>;

/** A finger's three bones, from the hand outwards. */
export function listFingerBones(side: Side, finger: Finger): BoneName[] {
  const joints = finger === "Thumb" ? ["Metacarpal", "Proximal", "Distal"] : ["Proximal", "Intermediate", "Distal"];
  return joints.map((joint) => `${side}${finger}${joint}` as BoneName);
}

function listChains(): BoneName[][] {
  const limbs = SIDES.flatMap((side): BoneName[][] => [
    ["hips", ...LEG.map((joint) => `${side}${joint}` as const), `${side}Toes`],
    ["upperChest", `${side}Shoulder`, ...ARM.map((joint) => `${side}${joint}` as const)],
    ...FINGERS.map((finger): BoneName[] => [`${side}Hand`, ...listFingerBones(side, finger)]),
  ]);
  return [["hips", ...SPINE, "neck", "head"], ...limbs];
}

/** What each bone but the hips hangs from, in a humanoid that has them all. */
export const PARENTS: ReadonlyMap<BoneName, BoneName> = /* @__PURE__ */ (() =>
  new Map(listChains().flatMap((chain) => chain.slice(1).map((bone, i) => [bone, chain[i]] as const))))();

/** Parents before their children. */
export const BONES: readonly BoneName[] = /* @__PURE__ */ (() => ["hips" as const, ...PARENTS.keys()])();

export const LIMB_BONES: readonly BoneName[] = /* @__PURE__ */ SIDES.flatMap((side) =>
  [...LEG, ...ARM].map((joint) => `${side}${joint}` as const),
);

export function swapSides<Bones extends BoneMap>(bones: Bones): Bones {
  const swap = (bone: string): string => bone.replace(/^(left|right)/, (side) => (side === "left" ? "right" : "left"));
  return Object.fromEntries(Object.entries(bones).map(([bone, node]) => [swap(bone), node])) as Bones;
}

/** The nearest bone above this one that a map has. */
export function findParentBone(bones: BoneMap, bone: BoneName): BoneName | undefined {
  const parent = PARENTS.get(bone);
  return parent === undefined || bones[parent] !== undefined ? parent : findParentBone(bones, parent);
}
