// The parts of a model that drawing treats apart: the root that travels, the waist and the upper body.

import { refuseName } from "../../animation/table.ts";
import type { FigureParts } from "../figure.ts";
import { createTree, findFork, holds, listBranch, type Tree } from "../humanoid/tree.ts";
import type { Tracks } from "./clips/tracks.ts";
import { findNamedNode, type SceneReader } from "./scene.ts";

export interface Anatomy extends Pick<FigureParts, "skeleton" | "root" | "upperBody" | "waist"> {
  /** The joints from which strides are measured. */
  readonly feet: readonly number[];
}

export interface PartNames {
  feet: readonly string[];
  root: string | null;
  upperBody?: string;
  /** Joints that belong to the upper body wherever they hang, as those that key a VRM's face do. */
  face?: readonly number[];
}

/** One joint that took a whole quarter turn would wring the mesh. */
const MAX_WAIST_JOINTS = 3;

/** What grows from the hips, other than the legs. */
function findUpperBranches(tree: Tree, feet: number[]): number[] {
  if (feet.length === 0) return [];
  const hips = findFork(tree, feet[0], feet[1]);
  return tree.children[hips].filter((child) => !feet.some((foot) => holds(tree, child, foot)));
}

/** The spine goes on for as long as one child holds most of what is above. */
function followSpine(tree: Tree, first: number): number[] {
  const spine = [first];
  while (spine.length < MAX_WAIST_JOINTS) {
    const last = spine[spine.length - 1];
    const most = 0.75 * listBranch(tree, last).length;
    const next = tree.children[last].find((child) => listBranch(tree, child).length > most);
    if (next === undefined) break;
    spine.push(next);
  }
  return spine;
}

/** `scene` is at rest. */
export function findAnatomy(scene: SceneReader, { weights }: Tracks, names: PartNames, scale: number): Anatomy {
  const nodes = scene.readNodes();
  const tree = createTree(nodes);
  function find(name: string): number {
    const node = findNamedNode(scene, name);
    if (node < 0)
      throw refuseName(
        "createCharacterModel",
        "node",
        name,
        nodes.map((it) => it.name),
      );
    return node;
  }
  const branches = names.upperBody ? [find(names.upperBody)] : findUpperBranches(tree, names.feet.map(find));
  const transforms = nodes.flatMap((node) =>
    [node.translation, node.rotation, node.scale].flatMap((part) => Array.from(part)),
  );
  return {
    skeleton: {
      parents: Int32Array.from(nodes, ({ parent }) => parent),
      rest: Float32Array.from([...transforms, ...weights]),
      scale,
    },
    root: names.root === null ? -1 : find(names.root),
    upperBody: new Set([
      ...(branches.length > 0 ? branches.flatMap((top) => listBranch(tree, top)) : nodes.keys()),
      ...(names.face ?? []),
    ]),
    waist: branches
      .map((first) => followSpine(tree, first))
      .flatMap((spine) => spine.map((joint) => ({ joint, share: 1 / spine.length }))),
    feet: names.feet.map(find),
  };
}
