// Finds which of a renderer's nodes a level hides, and which its platforms move.
import { show } from "../../base/check.ts";
import type { AddedLevel, Mesh } from "../../index.ts";
import { toNameKey } from "../../level/marks/names.ts";
import type { PlacedMesh, PlacedNode } from "../../level/scene/nodes.ts";
import { type LevelOutline, matchLevel } from "../../level/scene/outline.ts";

/** A renderer's scene, as the nodes that the file readers give. */
export interface SceneNodes<Node, Drawer = Node> {
  /** Each node's object, parents first. */
  objects: Map<PlacedNode, Node>;
  /** The object that draws each mesh. */
  drawers: Map<PlacedMesh, Drawer>;
}

export function checkAdded(added: AddedLevel): void {
  if (Array.isArray(added?.platforms) && !("hidden" in added)) return;
  throw new TypeError(`createLevelView: after the level, expected what addLevel returned, got ${show(added)}.`);
}

/** The platforms come parents first. */
export function matchScene<Node, Drawer>(
  level: { readonly hidden?: readonly string[] },
  added: AddedLevel,
  { objects, drawers }: SceneNodes<Node, Drawer>,
): { hidden: Drawer[]; platforms: Map<Mesh, Node> } {
  const { hidden, movers } = matchLevel(level as LevelOutline, added.platforms, [...objects.keys()], toNameKey);
  return {
    hidden: hidden.flatMap(({ meshes }) => meshes).flatMap((mesh) => drawers.get(mesh) ?? []),
    platforms: new Map(movers.map(([mesh, node]) => [mesh, objects.get(node) as Node])),
  };
}
