// Carries a clip's expressions and gaze over to a VRM.
import { type AnimationClip, type KeyframeTrack, type Object3D, VectorKeyframeTrack } from "three";
import type { VrmRig } from "../../../pose/model/clips/borrow.ts";
import { findFileNode, type Loaded } from "../avatar/bones.ts";
import { makeFindable, readTarget } from "../avatar/track-names.ts";
import { listNodes } from "../nodes.ts";
import type { VrmSource } from "./source.ts";

type NodeRef = { node: number };

interface VrmaFace {
  expressions?: Partial<Record<"preset" | "custom", Record<string, NodeRef>>>;
  lookAt?: NodeRef;
}

/** For each node of a VRMA that stands for an expression or the gaze: its name, and the model's node for the same. */
function matchNodes(
  { expressions, gaze }: VrmSource,
  file: Partial<Loaded>,
): Map<string | undefined, number | undefined> {
  const face = (file.parser?.json?.extensions?.VRMC_vrm_animation ?? {}) as VrmaFace;
  const nameAt = (it: NodeRef | undefined): string | undefined => it && findFileNode(file as Loaded, it.node)?.name;
  const named = Object.entries({ ...face.expressions?.preset, ...face.expressions?.custom });
  return new Map([
    [nameAt(face.lookAt), gaze],
    ...named.map(([name, it]) => [nameAt(it), expressions.get(name)] as const),
  ]);
}

/** `clip` is one of a VRMA `file`, or one that three-vrm-animation made for this VRM. `scene` is the model's. */
function listFaceTracks(scene: Object3D, vrm: VrmSource, file: Partial<Loaded>, clip: AnimationClip): KeyframeTrack[] {
  const nodes = listNodes(scene);
  const matches = matchNodes(vrm, file);
  for (const node of [vrm.gaze, ...vrm.expressions.values()]) matches.set((vrm.nodes[node] ?? nodes[node]).name, node);
  return clip.tracks.flatMap((track) => {
    const { node: name, property } = readTarget(track);
    const node = matches.get(name);
    if (node === undefined) return [];
    const target = makeFindable(scene, nodes[node], node);
    if (property !== "weight") return Object.assign(track.clone(), { name: `${target}.${property}` });
    const values = Array.from(track.values).flatMap((weight) => [weight, 0, 0]);
    return new VectorKeyframeTrack(`${target}.position`, track.times, values);
  });
}

/** `scene` is the model's. */
export function toVrmRig(scene: Object3D, vrm: VrmSource): VrmRig {
  const { nodes, normalized: bones, gaze, expressions } = vrm;
  return {
    normalized: bones && { bones, ids: new Set(Object.values(bones).map((node) => nodes[node].name)) },
    face: [gaze, ...expressions.values()],
    listFaceTracks: (file, clip: AnimationClip) => listFaceTracks(scene, vrm, file, clip),
  };
}
