// The parts of a model that drawing treats apart: the root that travels, the waist and the upper body.

import type { Object3D } from "three";
import { refuseName } from "../../../animation/table.ts";
import type { FigureParts } from "../../../pose/figure.ts";
import { listNodes, nameOf } from "../nodes.ts";
import type { Tracks } from "./tracks.ts";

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

function holds(branch: Object3D, node: Object3D): boolean {
  return branch.getObjectById(node.id) !== undefined;
}

/** What grows from the hips, other than the legs. */
function findUpperBranches(feet: Object3D[]): Object3D[] {
  let hips: Object3D | null = feet[0] ?? null;
  while (hips && !holds(hips, feet[1])) hips = hips.parent;
  return hips?.children.filter((child) => !feet.some((foot) => holds(child, foot))) ?? [];
}

/** The spine goes on for as long as one child holds most of what is above. */
function followSpine(first: Object3D): Object3D[] {
  const spine = [first];
  while (spine.length < MAX_WAIST_JOINTS) {
    const last = spine[spine.length - 1];
    const next = last.children.find((child) => listNodes(child).length > 0.75 * listNodes(last).length);
    if (!next) break;
    spine.push(next);
  }
  return spine;
}

/** `scene` has no parent, and is at rest. */
export function findAnatomy(scene: Object3D, { weights }: Tracks, names: PartNames, scale: number): Anatomy {
  const nodes = listNodes(scene);
  const indexOf = (node: Object3D | null): number => nodes.indexOf(node as Object3D);
  function find(name: string): Object3D {
    const node = nodes.find((it) => nameOf(it) === name || it.name === name);
    if (!node) throw refuseName("createCharacterModel", "node", name, nodes.map(nameOf));
    return node;
  }
  const branches = names.upperBody ? [find(names.upperBody)] : findUpperBranches(names.feet.map(find));
  const transforms = nodes.flatMap((node) => [...node.position, ...node.quaternion, ...node.scale]);
  return {
    skeleton: {
      parents: Int32Array.from(nodes, ({ parent }) => indexOf(parent)),
      rest: Float32Array.from([...transforms, ...weights]),
      scale,
    },
    root: names.root === null ? -1 : indexOf(find(names.root)),
    upperBody: new Set([
      ...(branches.length > 0 ? branches.flatMap(listNodes) : nodes).map(indexOf),
      ...(names.face ?? []),
    ]),
    waist: branches
      .map(followSpine)
      .flatMap((spine) => spine.map((node) => ({ joint: indexOf(node), share: 1 / spine.length }))),
    feet: names.feet.map(find).map(indexOf),
  };
}
