// Level items as plain data, and back. Hosts send edits, and captures record them, in these terms.

import { copyPose, createPose, type Pose } from "../../base/pose.ts";
import { type Box, vec3 } from "../../base/vector.ts";
import { createMesh, type Mesh } from "../../collision/mesh.ts";
import type { Shape } from "../../collision/shape.ts";
import { detachMesh } from "../meshes.ts";
import type { KeyframeTrack } from "../moving/keyframes.ts";
import { insertMesh, type MovingMesh, nameMesh } from "../moving/motion.ts";
import { findMovedMeshes, makeMovable } from "../moving/moved.ts";
import { findTrack, followTrack } from "../moving/platforms.ts";
import { addScriptedPlatform, SCRIPTED_PLATFORMS } from "../moving/scripted.ts";
import { findPart } from "../part.ts";
import { ITEM_KINDS, LEVEL_PARTS } from "../registry.ts";
import type { World } from "../world.ts";
import type { Item, ItemKind, ItemKindName, LevelItem, PartItemKind } from "./items.ts";
import { MESH_KIND, type MeshData } from "./meshes.ts";

/** How a mesh moves. */
export interface MotionData {
  readonly by: "game" | "time";
  /** Where it is known to go, for the default fall limit. Format 1 has only the height of its bottom. */
  readonly extent?: Box | null;
  readonly lowest?: number | null;
  /** Where the game's starts. */
  readonly first?: Pose;
  /** One that runs on the time and has no track follows something that is not data. */
  readonly track?: KeyframeTrack;
}

/** What a removal names. */
export interface ItemName {
  readonly kind: ItemKindName;
  readonly id: number;
}

/** All that it takes to make an item again, but for a mesh's shape, which its data names. */
export interface ItemEntry {
  readonly kind: ItemKindName;
  readonly data: Item;
  readonly motion?: MotionData;
}

function findPartKind(name: ItemKindName): PartItemKind | undefined {
  return LEVEL_PARTS.flatMap(({ kinds }) => kinds).find((kind) => kind.name === name);
}

export function findKind(name: ItemKindName): ItemKind {
  return findPartKind(name) ?? MESH_KIND;
}

export function asMesh({ kind, item }: LevelItem): Mesh | null {
  return kind === MESH_KIND ? (item as Mesh) : null;
}

/** The mesh that a volume rides, or null. */
export function findRiddenMesh(item: Item): Mesh | null {
  return (item as { mesh?: Mesh | null }).mesh ?? null;
}

/** The mesh must be in the world. */
export function describeMotion(world: World, mesh: Mesh): MotionData {
  const { extent } = (mesh as MovingMesh).motion;
  const { first } = findMovedMeshes(world).get(mesh.id) ?? {};
  return { by: first ? "game" : "time", extent, first, track: findTrack(mesh) };
}

/** An order in which they can be added: a volume comes after its mesh, and a portal after its cells. */
export function compareEntries(a: ItemEntry, b: ItemEntry): number {
  return ITEM_KINDS.indexOf(a.kind) - ITEM_KINDS.indexOf(b.kind) || a.data.id - b.data.id;
}

/** The item must be in the world. */
export function describeItem(world: World, it: LevelItem): ItemEntry {
  const mesh = asMesh(it);
  const entry = { kind: it.kind.name, data: it.kind.describe(it.item) };
  return mesh?.motion ? { ...entry, motion: describeMotion(world, mesh) } : entry;
}

function readExtent({ extent = null, lowest = null }: MotionData): Box | null {
  return lowest === null ? extent : { min: vec3(0, lowest, 0), max: vec3(0, lowest, 0) };
}

/** A still mesh, which is in no world yet. */
function buildMesh(data: MeshData, shape: Shape): Mesh {
  const { key, id, position, rotation } = data;
  const mesh = Object.assign(createMesh(`mesh ${nameMesh(data)}`, { ...data, shape }), { key, id });
  // Making a rotation of length 1 a second time can change its last bit.
  if (mesh.pose && position && rotation) copyPose(mesh.pose, { position, rotation });
  return mesh;
}

/**
 * Nothing of its kind may have its id. A mesh needs its `shape`, and a volume the mesh that it rides. A platform with
 * no track gets its motion from `animate`.
 */
export function insertItem(world: World, entry: ItemEntry, shape?: Shape, animate?: (mesh: Mesh) => void): Item {
  const { kind, data, motion } = entry;
  if (!shape) return (findPartKind(kind) as PartItemKind).insert(world, data);
  const mesh = buildMesh(data as MeshData, shape);
  if (motion?.by === "game") makeMovable(world, mesh, motion.first ?? createPose());
  else if (motion?.track) followTrack(world, mesh, motion.track);
  else if (motion) animate?.(mesh);
  if (mesh.motion) Object.assign(mesh.motion, { extent: motion ? readExtent(motion) : null });
  insertMesh(world, mesh);
  return mesh;
}

/** If the item is not there, nothing happens. */
export function removeItem(world: World, { kind, item }: LevelItem): void {
  if (kind === MESH_KIND) detachMesh(world, item as Mesh);
  else (kind as PartItemKind).remove(world, item);
}

/** Call it before removing an item. Returns what puts the same handle back, once its id is free again. */
export function prepareReturn(world: World, it: LevelItem): () => void {
  const mesh = asMesh(it);
  if (!mesh) return () => (it.kind as PartItemKind).putBack(world, it.item);
  const moved = findMovedMeshes(world).get(mesh.id);
  const scripted = mesh.motion && findPart(world, SCRIPTED_PLATFORMS)?.platforms.find((own) => own.mesh === mesh);
  return (): void => {
    if (moved) makeMovable(world, mesh, moved.first);
    if (scripted) addScriptedPlatform(world, scripted);
    insertMesh(world, mesh);
  };
}
