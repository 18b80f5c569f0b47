// Gives the bone finder what a loaded file knows: a VRM's own map.
import type { Object3D } from "three";
import type { HumanoidGuess } from "../../../pose/humanoid/find.ts";
import {
  type BoneNames,
  findSceneBones,
  type KnownBones,
  listKnownBones,
  readVrmMap,
  type VrmExtensions,
} from "../../../pose/model/bones.ts";
import { listNodes } from "../nodes.ts";
import { readScene } from "./scene.ts";

/** What GLTFLoader and three-vrm leave on their results. */
export interface Loaded {
  scene: Object3D;
  humanoid?: { getRawBoneNode?(bone: string): Object3D | null };
  userData?: { vrm?: Loaded };
  parser?: {
    json: { extensions?: VrmExtensions };
    associations: Map<unknown, { nodes?: number }>;
  };
}

/** The object that was made from one of a glTF's nodes. */
export function findFileNode({ scene, parser }: Loaded, index: number | undefined): Object3D | undefined {
  if (index === undefined) return undefined;
  return listNodes(scene).find((node) => parser?.associations.get(node)?.nodes === index);
}

function readVrmBones(source: Loaded): KnownBones {
  const nodes = listNodes(source.scene);
  const { humanoid } = source.userData?.vrm ?? source;
  const inFile = readVrmMap(source.parser?.json?.extensions);
  return listKnownBones((bone) => {
    const node = humanoid?.getRawBoneNode ? humanoid.getRawBoneNode(bone) : findFileNode(source, inFile.get(bone));
    return nodes.indexOf(node as Object3D);
  });
}

/** The indices are into `listNodes(source.scene)`. `option` is the one that `chosen` came in. */
export function findBones(source: { scene: Object3D }, chosen?: BoneNames, option?: string): HumanoidGuess {
  return findSceneBones(readScene(source.scene), readVrmBones(source), chosen, option);
}
