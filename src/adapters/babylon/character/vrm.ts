import { Node } from "@babylonjs/core/node.js";
import { type KnownBones, listKnownBones } from "../../../pose/model/bones.ts";
import { findNotes } from "../scene/gltf-files.ts";
import { findIndex } from "../scene/gltf-nodes.ts";
import type { Part } from "./read.ts";

/** What a VRM or VRMA says of its skeleton, and whether it faces -z. Any other file has its bones guessed. */
export function readVrm(parts: readonly Part[]): { bones: KnownBones; isBackward: boolean } {
  const file = parts.map((part) => part && findNotes(part)).find((notes) => notes?.vrmBones.size);
  if (!file) return { bones: {}, isBackward: false };
  const { vrmBones, isBackward } = file;
  const indices = parts.map((part) => (part instanceof Node ? findIndex(part) : undefined));
  return {
    bones: listKnownBones((bone) => (vrmBones.has(bone) ? indices.indexOf(vrmBones.get(bone)) : -1)),
    isBackward,
  };
}
