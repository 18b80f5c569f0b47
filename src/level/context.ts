// Some marks depend on the rest of the level: a scene's name, a hull's rock, a room's portal, the bed under water.
// They are settled here once, so that a part that keeps changing can be read alone and still mean the same.
import { isRoomPart, type Marker, takeMarkers } from "./marks/markers.ts";
import { readMarks } from "./marks/marks.ts";
import { takeMarkedSpawns } from "./marks/spawns.ts";
import { unmarkFileScenes } from "./scene/file-scenes.ts";
import { flatten } from "./scene/flatten.ts";
import type { PlacedNode } from "./scene/nodes.ts";
import { joinPieces } from "./scene/pieces.ts";
import { findBottoms } from "./survey/beds.ts";

/** What the whole level decides about one node. */
export interface NodeContext {
  /** It is a file's scene whose name marks nothing, and these are the properties that count. */
  unmarked?: PlacedNode["extras"];
  /** Properties that say outright what its name means only in this level. */
  implied?: PlacedNode["extras"];
  roomPart?: Marker["kind"];
  /** For water, the height of its bed. */
  bottom?: number;
}

export function readContext(given: PlacedNode[]): Map<PlacedNode, NodeContext> {
  const context = new Map<PlacedNode, NodeContext>();
  const note = (node: PlacedNode, facts: NodeContext): unknown => context.set(node, { ...context.get(node), ...facts });
  unmarkFileScenes(given);
  for (const node of given) if (node.isFileScene && node.name === "") note(node, { unmarked: node.extras });

  const marks = readMarks(joinPieces(given));
  takeMarkedSpawns(marks, []);
  const markers = takeMarkers(marks, []);
  const shapes = new Set(markers.flatMap(({ members }) => members));
  const solids: PlacedNode[] = [];
  for (const [node, { solid }] of marks) {
    if (solid) solids.push(node);
    else if (node.meshes.length > 0 && !shapes.has(node)) note(node, { implied: { collision: false } });
  }
  for (const { kind, node, members } of markers.filter(isRoomPart)) {
    note(node, { implied: { [kind]: true } });
    note(members[0], { roomPart: kind });
  }
  const waters = markers.filter(({ kind }) => kind === "water");
  for (const [at, bottom] of findBeds(waters, solids).entries()) note(waters[at].members[0], { bottom });
  return context;
}

function findBeds(waters: Marker[], solids: PlacedNode[]): number[] {
  if (waters.length === 0) return [];
  const ground = flatten(solids);
  const surfaces = waters.map(({ shape }) => shape);
  return findBottoms(surfaces, ground).map((bottom) => Math.max(bottom, ground.bounds.min.y));
}

/** Gives a node, read again as one of a part, the meaning that it has in the whole. */
export function applyContext(node: PlacedNode, { unmarked, implied }: NodeContext): void {
  if (unmarked) Object.assign(node, { name: "", extras: unmarked });
  if (implied) node.extras = { ...node.extras, ...implied };
}
