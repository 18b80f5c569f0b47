// Level items as plain data, and back. Hosts send edits, and captures record them, in these terms.
import { copyPose, type Pose } from "../../base/pose.ts";
import { createMesh, type Mesh } from "../../collision/mesh.ts";
import type { Shape } from "../../collision/shape.ts";
import { detachMesh } from "../meshes.ts";
import type { KeyframeTrack } from "../moving/keyframes.ts";
import { insertMesh, nameMesh } from "../moving/motion.ts";
import { findMovedMeshes, makeMovable } from "../moving/moved.ts";
import { findTrack, followTrack } from "../moving/platforms.ts";
import { addScriptedPlatform, SCRIPTED_PLATFORMS } from "../moving/scripted.ts";
import { findPart } from "../part.ts";
import { LEVEL_PARTS } from "../registry.ts";
import type { World } from "../world.ts";
import type { Item, ItemKind, ItemKindName, LevelItem, PartItemKind } from "./items.ts";
import { MESH_KIND, type MeshData } from "./meshes.ts";

/** How a mesh moves. One that runs on the time and has no track follows a function, which is not data. */
export type MotionData = { by: "game"; first: Pose } | { by: "time"; track?: KeyframeTrack };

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

function describeMotion(world: World, mesh: Mesh): MotionData {
  const moved = findMovedMeshes(world).get(mesh.id);
  return moved ? { by: "game", first: moved.first } : { by: "time", track: findTrack(mesh) };
}

/** The item must be in the world. */
export function describeItem(world: World, it: LevelItem): ItemEntry {
  const mesh = asMesh(it);
  const entry = { kind: it.kind.name, data: it.kind.describe(it.item) };
  return mesh?.motion ? { ...entry, motion: describeMotion(world, mesh) } : entry;
}

/** A still mesh, which is in no world yet. */
export function buildMesh(data: MeshData, shape: Shape): Mesh {
  const { key, id, position, rotation } = data;
  const mesh = Object.assign(createMesh(`mesh ${nameMesh(data)}`, { ...data, shape }), { key, id });
  // Making a rotation of length 1 a second time can change its last bit.
  if (mesh.pose && position && rotation) copyPose(mesh.pose, { position, rotation });
  return mesh;
}

/** Nothing of its kind may have its id. A mesh needs its `shape`, and a volume the mesh that it rides. */
export function insertItem(world: World, { kind, data, motion }: ItemEntry, shape?: Shape): Item {
  if (!shape) return (findPartKind(kind) as PartItemKind).insert(world, data);
  const mesh = buildMesh(data as MeshData, shape);
  if (motion?.by === "game") makeMovable(world, mesh, motion.first);
  else if (motion?.track) followTrack(world, mesh, motion.track);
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
