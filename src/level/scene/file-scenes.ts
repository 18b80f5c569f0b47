// A glTF's scene has a name and properties too, and a renderer hands it over as if it were one more node.
import { isMarkedName } from "../marks/markers.ts";
import { readMarks, toKey } from "../marks/marks.ts";
import { listAncestry, type PlacedNode } from "./nodes.ts";

/** The properties that make sense for a level as a whole. */
const LEVEL_KEY = /^((no)?collision(only)?|friction|ice|conveyor|bounce|oneway|material|layers)$/;

export function keepLevelProperties(extras: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(Object.entries(extras).filter(([key]) => LEVEL_KEY.test(toKey(key))));
}

/** A scene called "Water" is not water. One that stands as a prop among other solid things keeps its marks. */
export function unmarkFileScenes(nodes: PlacedNode[]): void {
  const isMarked = ({ name, extras }: PlacedNode): boolean => isMarkedName(name) || Object.keys(extras).length > 0;
  const scenes = nodes.filter((node) => node.isFileScene && isMarked(node));
  if (scenes.length === 0) return;
  const solids = [...readMarks(nodes)].flatMap(([node, { solid }]) => (solid && node.meshes.length > 0 ? node : []));
  for (const scene of scenes) {
    if (!solids.every((node) => listAncestry(node).includes(scene))) continue;
    scene.name = "";
    scene.extras = keepLevelProperties(scene.extras);
  }
}
