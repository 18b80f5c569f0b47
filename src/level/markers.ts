// Finds the nodes that stand for water, ladders, triggers, cells and portals.
import { quote } from "./errors.ts";
import { flatten, type Soup } from "./flatten.ts";
import { fitBox, type TurnedBox } from "./frames.ts";
import { findBranchesWithMeshes, type Marks, TAG_KEY, toKey, toWords } from "./marks.ts";
import type { Geometry, PlacedNode } from "./nodes.ts";
import { readFlag } from "./properties.ts";
import { findMovers } from "./solids.ts";

const KINDS = ["water", "ladder", "trigger", "cell", "portal"] as const;
export type MarkerKind = (typeof KINDS)[number];

export interface Marker {
  kind: MarkerKind;
  /** The node that has the mark, and so the name and properties. */
  node: PlacedNode;
  /** False if only its name marks it. */
  hasProperty: boolean;
  /** The nodes that give it its shape. */
  members: PlacedNode[];
  shape: Soup;
  box: TurnedBox;
}

type Mark = Pick<Marker, "kind" | "node" | "hasProperty">;

// Where the word must stand keeps "Water tower" and "Prison cell" ordinary.
const NAMES: Record<MarkerKind, RegExp> = {
  water: /\bwater( (volume|zone|plane|surface))?( no ?col)?$/,
  ladder: /\bladder( (volume|zone))?( no ?col)?$/,
  trigger: /^trigger\b|\btrigger( (volume|zone))?$/,
  cell: /^cell\b/,
  portal: /^portal\b/,
};
/** Metres. A thicker mesh called "Portal" is scenery. */
const MAX_PORTAL_THICKNESS = 0.5;

/** An empty stands for a cube 2 units wide, as Blender draws it. Only the corners and one face are needed. */
const EMPTY_CUBE: Geometry = {
  positions: Float32Array.from([-1, 1].flatMap((x) => [-1, 1].flatMap((y) => [x, y, -1, x, y, 1]))),
  indices: Uint32Array.of(0, 1, 2),
};

function readMark(node: PlacedNode): Mark | undefined {
  const tags = Object.entries(node.extras).flatMap(([key, value]) =>
    TAG_KEY.test(toKey(key)) && typeof value === "string" ? toWords(value) : [],
  );
  const allowed = KINDS.filter((kind) => readFlag(node, kind) !== false);
  const given = allowed.find((kind) => tags.includes(kind) || readFlag(node, kind));
  const words = toWords(node.name);
  // "Trigger_water" is a trigger, so the kinds whose word comes first are tried first.
  const kind = given ?? allowed.findLast((it) => NAMES[it].test(words));
  return kind && { kind, node, hasProperty: given !== undefined };
}

/** An empty passes its mark down. Under a ladder the meshes are its pieces; elsewhere each is a marker of its own. */
function findMarkers(marks: Map<PlacedNode, Marks>): Marker[] {
  const nodes = [...marks].flatMap(([node, { ignored, spawn }]) => (ignored || spawn ? [] : node));
  const withMeshes = findBranchesWithMeshes(nodes);
  const parents = new Set(nodes.map((node) => node.parent));
  const passed = new Map<PlacedNode | null, Mark>();
  const groups = new Map<PlacedNode, Mark & { members: PlacedNode[] }>();
  for (const node of nodes) {
    const above = passed.get(node.parent);
    const own = readMark(node);
    const mark = above?.kind === "ladder" && own?.kind === "ladder" ? above : (own ?? above);
    if (!mark) continue;
    const hasMesh = node.geometries.length > 0;
    if (!hasMesh) passed.set(node, mark);
    const isBare = !withMeshes.has(node) && !parents.has(node);
    const isBareMarker = isBare && (own?.hasProperty || (own?.kind === "trigger" && !node.isLightOrCamera));
    if (!hasMesh && !isBareMarker) continue;
    const key = mark.kind === "ladder" ? mark.node : node;
    if (!groups.get(key)?.members.push(node)) groups.set(key, { ...mark, members: [node] });
  }
  return [...groups].map(([{ matrix }, group]) => {
    const shape = flatten(
      group.members.map((it) => (it.geometries.length > 0 ? it : { ...it, geometries: [EMPTY_CUBE] })),
    );
    return { ...group, shape, box: fitBox(shape, matrix) };
  });
}

/** The other kinds are volumes. */
export function isRoomPart({ kind }: Pick<Marker, "kind">): boolean {
  return kind === "cell" || kind === "portal";
}

function isFlat({ box: { half } }: Marker): boolean {
  return 2 * Math.min(half.x, half.y, half.z) <= MAX_PORTAL_THICKNESS;
}

/** "Cell" and "Portal" are also names for scenery, so alone they count only in a level that has both. */
function dropScenery(markers: Marker[]): Marker[] {
  const shaped = markers.filter((it) => it.hasProperty || it.kind !== "portal" || isFlat(it));
  const hasBoth = shaped.some(({ kind }) => kind === "cell") && shaped.some(({ kind }) => kind === "portal");
  return shaped.filter((it) => hasBoth || it.hasProperty || !isRoomPart(it));
}

/** Collects the markers, and takes their meshes out of what is solid. Only water and ladders are still drawn. */
export function takeMarkers(marks: Map<PlacedNode, Marks>, warnings: string[]): Marker[] {
  const markers = dropScenery(findMarkers(marks));
  const movers = findMovers([...marks.keys()]);
  for (const { kind, node, members } of markers) {
    const isSeen = kind === "water" || kind === "ladder";
    for (const member of members)
      Object.assign(marks.get(member) ?? {}, { solid: false }, isSeen ? {} : { drawn: false });
    if (isRoomPart({ kind }) && movers.has(members[0])) {
      warnings.push(`${quote(node.name)} is animated, but a ${kind} stays where it is at rest.`);
    }
  }
  return markers;
}
