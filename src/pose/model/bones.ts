// Finds a model's bones, from what its file says, what the game says, and which nodes are meshes.
import { refuseName } from "../../animation/table.ts";
import { show } from "../../base/check.ts";
import { BONES, type BoneName, type Humanoid } from "../humanoid/bones.ts";
import { findHumanoid, type HumanoidGuess, type HumanoidHints } from "../humanoid/find.ts";
import { createTree, type Tree } from "../humanoid/tree.ts";
import { findIdleNodes } from "./deformers.ts";
import { findNamedNode, type SceneReader } from "./scene.ts";

/** The name of the node that is each bone. Null means that there is none. */
export type BoneNames = Partial<Record<BoneName, string | null>>;

export type KnownBones = NonNullable<HumanoidHints["known"]>;
type FileMap = Record<string, { node: number }> | { bone: string; node: number }[];

/** The extensions of a glTF, as far as they tell of bones. */
export type VrmExtensions = Record<string, { humanoid?: { humanBones?: FileMap } }>;

const VRM_EXTENSIONS = ["VRMC_vrm", "VRMC_vrm_animation", "VRM"];

/** The file's node for each bone. VRM 0.x keeps a list, and names the thumb's bones as it does a finger's. */
export function readVrmMap(extensions: VrmExtensions | undefined): Map<string, number> {
  const map = VRM_EXTENSIONS.map((name) => extensions?.[name]?.humanoid?.humanBones).find(Boolean) ?? [];
  if (!Array.isArray(map)) return new Map(Object.entries(map).map(([bone, it]) => [bone, it?.node]));
  const rename = (bone: string): string =>
    bone.replace("ThumbProximal", "ThumbMetacarpal").replace("ThumbIntermediate", "ThumbProximal");
  return new Map(map.map(({ bone, node }) => [rename(String(bone)), node]));
}

/** A map that has the hips has the last word on every bone. `find` gives a bone's node, or -1. */
export function listKnownBones(find: (bone: BoneName) => number): KnownBones {
  if (find("hips") < 0) return {};
  return Object.fromEntries(BONES.map((bone) => [bone, find(bone) < 0 ? null : find(bone)]));
}

function readChosenBones(chosen: BoneNames, scene: SceneReader, where: string): KnownBones {
  if (typeof chosen !== "object" || chosen === null || Array.isArray(chosen)) {
    throw new TypeError(`${where} must give nodes' names by bone, as in { hips: "Pelvis" }, got ${show(chosen)}.`);
  }
  const known: KnownBones = {};
  for (const [bone, name] of Object.entries(chosen) as [BoneName, string | null | undefined][]) {
    if (!BONES.includes(bone)) throw refuseName(where, "bone", bone, BONES);
    if (name === undefined) continue;
    const node = name === null ? null : findNamedNode(scene, name);
    if (node === -1)
      throw refuseName(
        `${where}.${bone}`,
        "node",
        name,
        scene.readNodes().flatMap((it) => it.name || []),
      );
    known[bone] = node;
  }
  return known;
}

/** One node cannot turn as two bones do. */
function refuseRepeats(bones: Humanoid, chosen: KnownBones, { nodes }: Tree, where: string): void {
  for (const [bone, node] of Object.entries(chosen)) {
    const twin = BONES.find((it) => it !== bone && bones[it] === node);
    if (!twin) continue;
    const name = show(nodes[node as number].name);
    throw new RangeError(`${where}.${bone}: ${name} is also the ${twin}. Give that bone another node, or null.`);
  }
}

/** `option` is the one that `chosen` came in. */
export function findSceneBones(
  scene: SceneReader,
  inFile: KnownBones = {},
  chosen: BoneNames = {},
  option = "bones",
): HumanoidGuess {
  const where = `createCharacterModel: ${option}`;
  const tree = createTree(scene.readNodes());
  const named = readChosenBones(chosen, scene, where);
  const known = { ...inFile, ...named };
  const meshes = scene.readMeshes();
  const meshNodes = new Set(meshes.map(({ node }) => node));
  const hasSkin = meshes.some(({ skin }) => skin);
  // A body with no skin may be built of meshes alone, each a limb.
  const isProp = (node: number): boolean => hasSkin && meshNodes.has(node);
  const isLeafMesh = (node: number): boolean => meshNodes.has(node) && tree.children[node].length === 0;
  const idle = findIdleNodes(scene, tree, meshes);
  const guess = (isLeftOut: (node: number) => boolean): HumanoidGuess =>
    findHumanoid(tree.nodes, { known, mayBeBone: (node) => !isLeftOut(node) });
  const likeliest = guess((node) => isProp(node) || idle.has(node) || isLeafMesh(node));
  const found = likeliest.bones ? likeliest : guess(isProp);
  if (found.bones) refuseRepeats(found.bones, named, tree, where);
  return found;
}

export function nameBones(scene: SceneReader, bones: Humanoid | null): BoneNames {
  const names = scene.listNames();
  return Object.fromEntries(Object.entries(bones ?? {}).map(([bone, node]) => [bone, names[node]]));
}
