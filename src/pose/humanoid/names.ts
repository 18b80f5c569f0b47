// Tells from a node's name which bone it may be.

import { distance } from "../../base/vector.ts";
import { splitInitialsAndWords } from "../../base/words.ts";
import { FINGERS, type Finger, SIDES, type Side } from "./bones.ts";
import { findBest, listBranch, listPath, type Tree } from "./tree.ts";

/** What each part goes by, with the words run together. `Leg` is a thigh in some rigs and a shin in others. */
const PARTS = {
  hips: "hips?|pelvis",
  spine: "spine|abdomen|torso",
  neck: "neck",
  head: "head",
  UpperLeg: "thigh|up(per)?leg|legup(per)?|femur",
  LowerLeg: "shin|calf|low(er)?leg|leglow(er)?|knee|tibia|foreleg",
  Leg: "leg",
  Foot: "foot|ankle",
  Toes: "toes?(base)?|ball",
  Shoulder: "shoulder|shldr",
  UpperArm: "up(per)?arm|armup(per)?|humerus",
  LowerArm: "forearm|low(er)?arm|armlow(er)?|elbow|radius",
  Arm: "arm",
  Hand: "hand|wrist",
  Palm: "palm|fist",
  Thumb: "thumb",
  Index: "index|pointer",
  Middle: "mid(dle)?",
  Ring: "ring",
  Little: "little|pinky|pinkie",
};
type Part = keyof typeof PARTS;

/** MikuMikuDance's names, which have no gaps between their words. Longer words come first. */
const JAPANESE: Record<string, string> = {
  左: "left",
  右: "right",
  足首: "ankle",
  足先: "toe",
  つま先: "toe",
  足: "thigh",
  ひざ: "knee",
  手首: "wrist",
  ひじ: "elbow",
  腕: "upperarm",
  肩: "shoulder",
  捩: "twist",
  首: "neck",
  頭: "head",
  親指: "thumb",
  人指: "index",
  中指: "middle",
  薬指: "ring",
  小指: "little",
};
const JAPANESE_WORD = /* @__PURE__ */ (() => new RegExp(Object.keys(JAPANESE).join("|"), "g"))();
const SIDE_WORDS = { left: /^(l|lf|lt|left)$/, right: /^(r|rt|right)$/ };

/** Rigs carry handles, twist bones and sockets, named after the bones that they serve. */
const HELPER =
  /^(ik|fk|ctrl|control|target|pole|roll|twist|tweak|mch|org|vis|end|nub|leaf|tip|top|share|socket|slot|normalized)$/;
/** Its words are tried alone and in pairs. */
const PATTERNS = /* @__PURE__ */ Object.entries(PARTS).map(([part, words]) => ({
  part: part as Part,
  // three.js drops the dot of "foot.l", and motion capture has "lfemur".
  pattern: new RegExp(`^(?<before>l|r|left|right)??(${words})(?<after>l|r|left|right)?$`),
}));

export interface Label {
  node: number;
  part: Part;
  side: Side | undefined;
  /** How many of its words say something else. */
  extras: number;
}

function toSide(word: string | undefined): Side | undefined {
  return SIDES.find((side) => SIDE_WORDS[side].test(word ?? ""));
}

function readLabel(name: string, node: number): Label | [] {
  const plain = name
    .normalize("NFKC")
    .replace(/^.*[:|]/, "")
    .replace(JAPANESE_WORD, (word) => ` ${JAPANESE[word]} `);
  const all = splitInitialsAndWords(plain);
  if (all.some((word) => HELPER.test(word))) return [];
  const words = all.filter((word) => !toSide(word) && word !== "def");
  const pairs = words.slice(1).map((word, i) => words[i] + word);
  // The last word says most: "LeftHandThumb1" is a thumb.
  for (const [i, text] of [...pairs, ...words.toReversed()].entries()) {
    for (const { part, pattern } of PATTERNS) {
      const marks = pattern.exec(text)?.groups;
      if (!marks) continue;
      const side = toSide(all.find(toSide) ?? marks.before ?? marks.after);
      // In a Rigify skeleton, only the bones marked DEF move the skin.
      return { node, part, side, extras: words.length - (i < pairs.length ? 2 : 1) - (all.includes("def") ? 1 : 0) };
    }
  }
  return [];
}

/** The plainest names come first, and among equals the higher nodes. */
export function readLabels({ nodes, mayBeBone }: Tree): Label[] {
  return nodes
    .flatMap(({ name }, node) => (mayBeBone(node) ? readLabel(name, node) : []))
    .sort((a, b) => a.extras - b.extras);
}

export function listNamed(labels: readonly Label[], part: Part, side?: Side): number[] {
  return labels.filter((label) => label.part === part && label.side === side).map(({ node }) => node);
}

/** For the upper, lower and end joints of each limb: the parts that they may be named as, best first. */
const LIMBS = {
  leg: [["UpperLeg", "Leg", "hips"], ["LowerLeg", "Leg"], ["Foot"]],
  arm: [
    ["UpperArm", "Arm", "Shoulder"],
    ["LowerArm", "Arm"],
    ["Hand", "Palm"],
  ],
} satisfies Record<string, Part[][]>;

/** Joints that are only numbered may include a collar or twist bones. The two that make long, even halves are the limb's. */
function chooseNumbered({ places }: Tree, joints: readonly number[], end: number): number[] | undefined {
  const pairs = joints.flatMap((upper, i) => joints.slice(i + 1).map((lower) => [upper, lower]));
  return findBest(pairs, ([upper, lower]) => {
    const [a, b] = [distance(places[upper], places[lower]), distance(places[lower], places[end])];
    return Math.min(a, b) - Math.abs(a - b);
  });
}

/** A limb's three joints, each of which may be missing. */
export function findNamedLimb(
  tree: Tree,
  labels: readonly Label[],
  limb: "leg" | "arm",
  side: Side,
): (number | undefined)[] {
  const [uppers, lowers, ends] = LIMBS[limb].map((parts) => parts.flatMap((part) => listNamed(labels, part, side)));
  const isBelow = (top: number | undefined, node: number): boolean =>
    top !== undefined && node !== top && listPath(tree, -1, node).includes(top);
  const upper = uppers.find((top) => lowers.some((node) => isBelow(top, node))) ?? uppers[0];
  const lower = lowers.find((node) => isBelow(upper, node)) ?? lowers.find((node) => node !== upper);
  // A foot may hang from a control, and not from its shin.
  const end = ends.find((node) => isBelow(lower, node)) ?? ends[0];
  const numbered = listNamed(labels, limb === "leg" ? "Leg" : "Arm", side).filter((node) => isBelow(node, end));
  const areNumbered = numbered.includes(upper) && numbered.includes(lower as number);
  return [...((areNumbered && chooseNumbered(tree, numbered, end)) || [upper, lower]), end];
}

/** The finger that a branch of a hand is named as. */
export function findNamedFinger(tree: Tree, labels: readonly Label[], top: number): Finger | undefined {
  const branch = listBranch(tree, top);
  const count = (finger: Finger): number =>
    labels.filter((it) => it.part === finger && branch.includes(it.node)).length;
  return findBest(FINGERS.filter(count), count);
}
