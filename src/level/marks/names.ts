// What a node is called, by one rule for files and for scenes.
import type { PlacedNode } from "../scene/nodes.ts";

export type Named = Pick<PlacedNode, "name" | "isNamedAfterMesh" | "label" | "extras">;

/** What a node and its mesh each have. */
export interface Nameable {
  name: string;
  extras: Record<string, unknown>;
}

/** The name of a mesh that has none, as three.js makes it up from its place in the file. */
export const MADE_UP_NAME: RegExp = /^mesh_\d+$/;

/** A name as three.js gives it to an object, before it numbers namesakes. */
export function rewriteName(name: string): string {
  return name.replace(/\s/g, "_").replace(/[[\].:/]/g, "");
}

/** three.js keeps a node's name among its properties, unless the author gave it a property that is called `name`. */
export function restoreName({ name, extras }: Nameable): Nameable {
  const { name: original, ...others } = extras;
  if (typeof original !== "string") return { name, extras };
  const rewritten = rewriteName(original);
  const isOriginal =
    name === original || (name.startsWith(rewritten) && /^(_\d+)?$/.test(name.slice(rewritten.length)));
  return isOriginal ? { name: original, extras: others } : { name, extras };
}

/** A node with no name takes that of its mesh, or else its `name` property. Its properties beat its mesh's. */
export function nameNode(node: Nameable, mesh?: Nameable): Named {
  const extras = mesh && Object.keys(mesh.extras).length > 0 ? { ...mesh.extras, ...node.extras } : node.extras;
  const label = node.name || mesh?.name || (typeof extras.name === "string" ? extras.name : "");
  return { name: MADE_UP_NAME.test(label) ? "" : label, isNamedAfterMesh: !node.name && !!mesh, label, extras };
}

/** What a name in a file has in common with that of the object which three.js makes. */
export function toNameKey(name: string): string {
  return rewriteName(name).replace(/(_\d+)+$/, "");
}
