// Reads the nodes and animations of a glTF. Meshes are never fetched or unpacked.
import type { Rig, RigAnimation, RigNode, RigTrack } from "../../animation/rig.ts";
import { isMirrored, type Matrix } from "../../base/matrix.ts";
import { damaged, LevelError, quote } from "../errors.ts";
import { listMotions, readChannel, readDuration } from "../gltf/animations.ts";
import { openData } from "../gltf/data.ts";
import { listRoots, lookUp, parseGltf, unpackGlb } from "../gltf/document.ts";
import type { Gltf } from "../gltf/schema.ts";
import { checkNodeDepth } from "../limits.ts";
import { toPose } from "../platforms/frames.ts";
import type { ReadSibling } from "../source.ts";

const MAX_CLIPS = 2000;

/** glTF promises that a node's matrix has no shear. */
function splitMatrix(m: Matrix): Pick<RigNode, "translation" | "rotation" | "scale"> {
  const scale = [0, 4, 8].map((at) => Math.sqrt(m[at] * m[at] + m[at + 1] * m[at + 1] + m[at + 2] * m[at + 2]));
  if (isMirrored(m)) scale[0] = -scale[0];
  const { x, y, z, w } = toPose(m).rotation;
  return { translation: m.slice(12, 15), rotation: [x, y, z, w], scale };
}

/** Puts parents before children. `places` gives each of the file's nodes its new index. */
function sortNodes(gltf: Gltf): { nodes: RigNode[]; places: Map<number, number> } {
  const nodes: RigNode[] = [];
  const places = new Map<number, number>();
  function visit(at: number, parent: number, depth: number): void {
    const { name, children, matrix, translation, rotation, scale } = lookUp(gltf.nodes, at, "node");
    if (places.has(at)) throw damaged(`${quote(name)} is in a cycle or has two parents`);
    checkNodeDepth(depth);
    const place = nodes.length;
    nodes.push({ name, parent, ...(matrix ? splitMatrix(matrix) : { translation, rotation, scale }) });
    places.set(at, place);
    for (const child of children) visit(child, place, depth + 1);
  }
  for (const root of listRoots(gltf)) visit(root, -1, 1);
  if (nodes.length < gltf.nodes.length) throw damaged("its nodes form a cycle");
  return { nodes, places };
}

/** Reads a glTF or GLB as a rig. A clip with no name is called as three.js calls it: "animation_0". */
export async function readRig(bytes: Uint8Array, isGlb: boolean, readSibling: ReadSibling): Promise<Rig> {
  const { json, binary } = isGlb ? unpackGlb(bytes) : { json: bytes, binary: undefined };
  const gltf = parseGltf(json);
  if (gltf.animations.length > MAX_CLIPS) {
    throw new LevelError(`${gltf.animations.length} clips is over the limit of ${MAX_CLIPS}. Export fewer.`);
  }
  const data = openData(gltf, binary, readSibling);
  const { nodes, places } = sortNodes(gltf);

  const animations: RigAnimation[] = [];
  for (const [at, clip] of gltf.animations.entries()) {
    const tracks: RigTrack[] = [];
    for (const { node, property, sampler } of listMotions(gltf, clip)) {
      const channel = await readChannel(data, gltf.nodes[node].name, property, sampler);
      tracks.push({ node: places.get(node) ?? 0, path: property, ...channel });
    }
    animations.push({ name: clip.name || `animation_${at}`, duration: await readDuration(data, clip), tracks });
  }
  return { nodes, animations };
}
