// What a model keeps of a VRM from three-vrm's loader. That library is never imported: its objects bring their classes.
import { Object3D } from "three";
import { BONES, type Humanoid } from "../../../pose/humanoid/bones.ts";
import { listNodes } from "../nodes.ts";
import type { Vrm } from "./types.ts";

export interface VrmSource {
  readonly vrm: Vrm;
  /** The VRM's own nodes, in the order of the model's copies of them. */
  readonly nodes: readonly Object3D[];
  /** The bones of its normalized rig, for which three-vrm's helpers make clips. */
  readonly normalized: Humanoid | null;
  /** By name, the node whose `position.x` a clip keys to show an expression, as in a VRMA. */
  readonly expressions: ReadonlyMap<string, number>;
  /** The node that a clip turns to turn the eyes. */
  readonly gaze: number;
}

/** What three-vrm-animation calls the node for the gaze. */
const GAZE = "VRMLookAtQuaternionProxy";

/** `loaded` is what GLTFLoader gave, or the VRM in its `userData`. `scene` is its copy, which gains a node for the gaze. */
export function readVrm(loaded: { scene: Object3D; userData?: { vrm?: Vrm } }, scene: Object3D): VrmSource | null {
  const vrm = loaded.userData?.vrm ?? (loaded as Vrm);
  if (!vrm.humanoid?.getRawBoneNode) return null;
  const nodes = listNodes(loaded.scene);
  if (!scene.getObjectByName(GAZE)) scene.add(Object.assign(new Object3D(), { name: GAZE }));
  const indexOf = (node: Object3D | null): number => nodes.indexOf(node as Object3D);
  const bones = BONES.map((bone) => [bone, indexOf(vrm.humanoid.getNormalizedBoneNode(bone))] as const);
  const normalized = Object.fromEntries(bones.filter(([, node]) => node >= 0));
  const expressions = (vrm.expressionManager?.expressions ?? []).filter((it) => nodes.includes(it));
  return {
    vrm,
    nodes,
    normalized: "hips" in normalized ? (normalized as Humanoid) : null,
    expressions: new Map(expressions.map((it) => [it.expressionName, indexOf(it)])),
    gaze: listNodes(scene).findIndex(({ name }) => name === GAZE),
  };
}
