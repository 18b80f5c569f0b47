import type { Object3D } from "three";
import type { RigNode } from "../../../animation/rig.ts";
import { nameOf } from "../nodes.ts";

/** Nodes as they stand, in no engine's terms. Parents come before their children. */
export function toRigNodes(nodes: readonly Object3D[]): Required<RigNode>[] {
  return nodes.map((node) => ({
    name: nameOf(node),
    parent: nodes.indexOf(node.parent as Object3D),
    translation: node.position.toArray(),
    rotation: node.quaternion.toArray(),
    scale: node.scale.toArray(),
  }));
}
