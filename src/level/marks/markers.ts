// Finds the nodes that stand for volumes, zip lines, cells and portals.

import { vec3 } from "../../base/vector.ts";
import { toWords } from "../../base/words.ts";
import { quote } from "../errors.ts";
import { fitBox, type TurnedBox, toPose } from "../platforms/frames.ts";
import { flatten, type Soup } from "../scene/flatten.ts";
import { findBranchesWithMeshes, type Geometry, type PlacedMesh, type PlacedNode } from "../scene/nodes.ts";
import { findMovers } from "../solids.ts";
import { findCableEnds } from "./cables.ts";
import { isCollisionName, isSpawnMeshName, type Marks, TAG_KEY, toKey } from "./marks.ts";
import { findProperty, readFlag } from "./properties.ts";
import { isSurfaceName } from "./surfaces.ts";

const KINDS = ["gravityField", "water", "ladder", "wind", "zipLine", "seat", "trigger", "cell", "portal"] as const;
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
  gravityField: /\bgravity (field|zone|volume)\b/,
  water: /\bwater( (volume|zone|plane|surface))?( no ?col)?$/,
  ladder: /\bladder( (volume|zone))?( no ?col)?$/,
  wind: /^wind$|\bwind (volume|zone)$|\bup ?dra(f|ugh)t( (volume|zone))?$/,
  zipLine: /\bzip ?line( cable)?( no ?col)?$/,
  // A mesh that is only called "Seat" is furniture.
  seat: /\bseat (volume|zone)$/,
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

export function kindOfName(name: string, allowed: readonly MarkerKind[] = KINDS): MarkerKind | undefined {
  const words = toWords(name);
  // "Trigger_water" is a trigger, so the kinds whose word comes first are tried first.
  return allowed.findLast((kind) => NAMES[kind].test(words));
}

/** Whether a mesh's name marks it in any way. */
export function isMarkedName(name: string): boolean {
  return isCollisionName(name) || isSpawnMeshName(name) || kindOfName(name) !== undefined || isSurfaceName(name);
}

function readMark(node: PlacedNode): Mark | undefined {
  const { given, allowed } =
    Object.keys(node.extras).length > 0 ? readKinds(node) : { given: undefined, allowed: KINDS };
  const kind = given ?? kindOfName(node.name, allowed);
  return kind && { kind, node, hasProperty: given !== undefined };
}

/** The kind that a node's properties give it, and those that they do not rule out. */
function readKinds(node: PlacedNode): { given: MarkerKind | undefined; allowed: readonly MarkerKind[] } {
  const tags = Object.entries(node.extras).flatMap(([key, value]) =>
    TAG_KEY.test(toKey(key)) && typeof value === "string" ? toKey(value) : [],
  );
  const allowed = KINDS.filter((kind) => readFlag(node, toKey(kind)) !== false);
  // Artists tick `wind` on the trees that are to sway.
  const sways = node.meshes.length > 0 && findProperty(node, "velocity") === undefined;
  const isTicked = (kind: MarkerKind): boolean => readFlag(node, toKey(kind)) === true && !(kind === "wind" && sways);
  return { given: allowed.find((kind) => tags.includes(toKey(kind)) || isTicked(kind)), allowed };
}

/** Whether a node's own mark makes its mesh stand for something, and not be solid. */
export function isMarker(node: PlacedNode): boolean {
  return readMark(node) !== undefined || isSpawnMeshName(node.name);
}

/** Null for one that is scaled to nothing, unless a radius gives it its size. */
function shapeMarker(mark: Mark, members: PlacedNode[], frame: PlacedNode): Marker | null {
  const asCube = ({ matrix }: PlacedNode): PlacedMesh[] => [{ geometries: [EMPTY_CUBE], matrix, instances: null }];
  const shape = flatten(members.map((it) => (it.meshes.length > 0 ? it : { ...it, meshes: asCube(it) })));
  if (shape.indices.length > 0) return { ...mark, members, shape, box: fitBox(shape, frame.matrix) };
  const isSphere =
    (mark.kind === "trigger" || mark.kind === "gravityField") && findProperty(mark.node, "radius") !== undefined;
  return isSphere ? { ...mark, members, shape, box: { ...toPose(frame.matrix), half: vec3() } } : null;
}

/**
 * An empty passes its mark down. Under a ladder the meshes are its pieces, and under a zip line with no mesh the empties
 * are its ends. Elsewhere each mesh is a marker of its own.
 */
function findMarkers(marks: Map<PlacedNode, Marks>): Marker[] {
  const nodes = [...marks].flatMap(([node, { ignored, spawn }]) => (ignored || spawn ? [] : node));
  const withMeshes = findBranchesWithMeshes(nodes);
  const parents = new Set(nodes.map((node) => node.parent));
  const fieldParents = new Set(nodes.flatMap((node) => (readMark(node)?.kind === "gravityField" ? node.parent : [])));
  const passed = new Map<PlacedNode | null, Mark>();
  const groups = new Map<PlacedNode, Mark & { members: PlacedNode[] }>();
  for (const node of nodes) {
    const above = passed.get(node.parent);
    const own = readMark(node);
    const mark = above?.kind === "ladder" && own?.kind === "ladder" ? above : (own ?? above);
    if (!mark) continue;
    const hasMesh = node.meshes.length > 0;
    if (mark.kind === "gravityField") {
      // It passes nothing down, so that a planet may be under its field. An empty that holds other fields is a folder.
      if (!hasMesh && !own?.hasProperty && (node.isLightOrCamera || fieldParents.has(node))) continue;
      groups.set(node, { ...mark, members: [node] });
      continue;
    }
    if (!hasMesh) passed.set(node, mark);
    const isBare = !withMeshes.has(node) && !parents.has(node);
    const isNamedBox =
      (own?.kind === "trigger" || own?.kind === "wind" || own?.kind === "seat") && !node.isLightOrCamera;
    const isEnd = isBare && above?.kind === "zipLine" && mark.kind === "zipLine" && !withMeshes.has(above.node);
    if (!hasMesh && !isEnd && !(isBare && (own?.hasProperty || isNamedBox))) continue;
    const key = isEnd ? above.node : mark.kind === "ladder" ? mark.node : node;
    if (!groups.get(key)?.members.push(node)) groups.set(key, { ...mark, members: [node] });
  }
  return [...groups].flatMap(([frame, { members, ...mark }]) => shapeMarker(mark, members, frame) ?? []);
}

/** The node that names a marker: its one mesh or, if that has no name, the node that has the mark. */
export function findNamesake({ node, members }: Marker): PlacedNode {
  return members.length === 1 && (members[0].name || !node.name) ? members[0] : node;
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

/** A whole model that is called "Zip line", towers and all, is scenery too. */
function isRideable(marker: Marker, warnings: string[]): boolean {
  if (marker.kind !== "zipLine" || findCableEnds(marker)) return true;
  warnings.push(
    `${quote(marker.node.label)} is not taken for a zip line. Mark one thin, straight mesh, or an empty that holds two empties.`,
  );
  return false;
}

/** Collects the markers, and takes their meshes out of what is solid. Only water, ladders and cables are still drawn. */
export function takeMarkers(marks: Map<PlacedNode, Marks>, warnings: string[]): Marker[] {
  const markers = dropScenery(findMarkers(marks)).filter((marker) => isRideable(marker, warnings));
  const movers = findMovers([...marks.keys()]);
  for (const { kind, node, members } of markers) {
    const isSeen = kind === "water" || kind === "ladder" || kind === "zipLine";
    for (const member of members)
      Object.assign(marks.get(member) ?? {}, { solid: false }, isSeen ? {} : { drawn: false });
    if (isRoomPart({ kind }) && movers.has(members[0])) {
      warnings.push(`${quote(node.label)} is animated, but a ${kind} stays where it is at rest.`);
    }
  }
  return markers;
}
