// Gives the bone finder what a loaded file knows: a VRM's own map, and which nodes are meshes.
import type { Object3D, SkinnedMesh } from "three";
import { refuseName } from "../../../animation/table.ts";
import { show } from "../../../base/check.ts";
import { BONES, type BoneName, type Humanoid } from "../../../pose/humanoid/bones.ts";
import { findHumanoid, type HumanoidGuess, type HumanoidHints } from "../../../pose/humanoid/find.ts";
import { toRigNodes } from "../character/rig-nodes.ts";
import { listNodes, nameOf } from "../nodes.ts";
import { findIdleNodes } from "./deformers.ts";

/** The name of the node that is each bone. Null means that there is none. */
export type BoneNames = Partial<Record<BoneName, string | null>>;

type Known = NonNullable<HumanoidHints["known"]>;
type FileMap = Record<string, { node: number }> | { bone: string; node: number }[];

/** What GLTFLoader and three-vrm leave on their results. */
export interface Loaded {
  scene: Object3D;
  humanoid?: { getRawBoneNode?(bone: string): Object3D | null };
  userData?: { vrm?: Loaded };
  parser?: {
    json: { extensions?: Record<string, { humanoid?: { humanBones?: FileMap } }> };
    associations: Map<unknown, { nodes?: number }>;
  };
}

const VRM_EXTENSIONS = ["VRMC_vrm", "VRMC_vrm_animation", "VRM"];

/** VRM 0.x keeps a list, and names the thumb's bones as it does a finger's. */
function readFileMap(map: FileMap): Map<string, number> {
  if (!Array.isArray(map)) return new Map(Object.entries(map).map(([bone, it]) => [bone, it?.node]));
  const rename = (bone: string): string =>
    bone.replace("ThumbProximal", "ThumbMetacarpal").replace("ThumbIntermediate", "ThumbProximal");
  return new Map(map.map(({ bone, node }) => [rename(String(bone)), node]));
}

/** The object that was made from one of a glTF's nodes. */
export function findFileNode({ scene, parser }: Loaded, index: number | undefined): Object3D | undefined {
  if (index === undefined) return undefined;
  return listNodes(scene).find((node) => parser?.associations.get(node)?.nodes === index);
}

function readVrmBones(source: Loaded, nodes: Object3D[]): Known {
  const { parser } = source;
  const { humanoid } = source.userData?.vrm ?? source;
  const map = VRM_EXTENSIONS.map((name) => parser?.json?.extensions?.[name]?.humanoid?.humanBones).find(Boolean);
  const inFile = readFileMap(map ?? []);
  function find(bone: BoneName): number {
    const node = humanoid?.getRawBoneNode ? humanoid.getRawBoneNode(bone) : findFileNode(source, inFile.get(bone));
    return nodes.indexOf(node as Object3D);
  }
  if (find("hips") < 0) return {};
  return Object.fromEntries(BONES.map((bone) => [bone, find(bone) < 0 ? null : find(bone)]));
}

function readChosenBones(chosen: BoneNames, nodes: Object3D[], where: string): Known {
  if (typeof chosen !== "object" || chosen === null || Array.isArray(chosen)) {
    throw new TypeError(`${where} must give nodes' names by bone, as in { hips: "Pelvis" }, got ${show(chosen)}.`);
  }
  const known: Known = {};
  for (const [bone, name] of Object.entries(chosen) as [BoneName, string | null | undefined][]) {
    if (!BONES.includes(bone)) throw refuseName(where, "bone", bone, BONES);
    if (name === undefined) continue;
    const node = name === null ? null : nodes.findIndex((it) => nameOf(it) === name || it.name === name);
    if (node === -1) throw refuseName(`${where}.${bone}`, "node", name, nodes.map(nameOf).filter(Boolean));
    known[bone] = node;
  }
  return known;
}

/** One node cannot turn as two bones do. */
function refuseRepeats(bones: Humanoid, chosen: Known, nodes: Object3D[], where: string): void {
  for (const [bone, node] of Object.entries(chosen)) {
    const twin = BONES.find((it) => it !== bone && bones[it] === node);
    if (!twin) continue;
    const name = show(nameOf(nodes[node as number]));
    throw new RangeError(`${where}.${bone}: ${name} is also the ${twin}. Give that bone another node, or null.`);
  }
}

/** The indices are into `listNodes(source.scene)`. `option` is the one that `chosen` came in. */
export function findBones(source: { scene: Object3D }, chosen: BoneNames = {}, option = "bones"): HumanoidGuess {
  const where = `createCharacterModel: ${option}`;
  const nodes = listNodes(source.scene);
  const named = readChosenBones(chosen, nodes, where);
  const known = { ...readVrmBones(source, nodes), ...named };
  const hasSkin = nodes.some((node) => (node as SkinnedMesh).isSkinnedMesh);
  // A body with no skin may be built of meshes alone, each a limb.
  const isProp = (node: Object3D): boolean => hasSkin && "isMesh" in node;
  const idle = findIdleNodes(nodes);
  const guess = (isLeftOut: (node: Object3D) => boolean): HumanoidGuess =>
    findHumanoid(toRigNodes(nodes), { known, mayBeBone: (node) => !isLeftOut(nodes[node]) });
  const likeliest = guess((node) => isProp(node) || idle.has(node) || ("isMesh" in node && node.children.length === 0));
  const found = likeliest.bones ? likeliest : guess(isProp);
  if (found.bones) refuseRepeats(found.bones, named, nodes, where);
  return found;
}

export function nameBones(scene: Object3D, bones: Humanoid | null): BoneNames {
  const nodes = listNodes(scene);
  return Object.fromEntries(Object.entries(bones ?? {}).map(([bone, node]) => [bone, nodes[node].name]));
}
