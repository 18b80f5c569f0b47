import type { Mesh } from "../../collision/mesh.ts";
import {
  describeItem,
  findKind,
  findRiddenMesh,
  type ItemEntry,
  insertItem,
  prepareReturn,
  removeItem,
} from "../../world/level/edits.ts";
import type { LevelItemTypes } from "../../world/level/find.ts";
import { fingerprintDescription } from "../../world/level/fingerprint.ts";
import { colliderMeshes } from "../../world/level/hosted.ts";
import type { Item, ItemKindName } from "../../world/level/items.ts";
import { isHeld, setAside, standIns } from "../../world/level/keys.ts";
import type { MeshData } from "../../world/level/meshes.ts";
import { detachMesh } from "../../world/meshes.ts";
import { ITEM_KINDS } from "../../world/registry.ts";
import { findCellMap } from "../../world/rooms/map.ts";
import type { World } from "../../world/world.ts";
import { type PrintedItem, printItem } from "../wire/level.ts";
import { buildSentShape, createShapeStore, findShape, forgetMesh, type ShapeStore } from "./shapes.ts";
import { fingerprintRoute, isScripted } from "./shared.ts";
import { createSuccessorCheck } from "./successors.ts";
import type { Edit } from "./wire.ts";

/** Something that a host has put into a client's level, or that has gone from it. A platform is a "mesh". */
export type LevelEdit = { readonly type: "add" | "remove" } & {
  [Kind in ItemKindName]: { readonly kind: Kind; readonly item: LevelItemTypes[Kind] };
}[ItemKindName];

/** One of the game's own items that a host has removed. */
export interface TakenItem extends PrintedItem {
  readonly putBack: () => void;
}

/** Its maps are by print. It lasts as long as its client, through every session. */
export interface Mirror {
  readonly world: World;
  /** What the host has added. The world holds a stand-in for each, unless the game has added the same. */
  readonly given: Map<number, Edit>;
  /** Those that lack their shape, or the mesh that they ride. */
  readonly waiting: Map<number, Edit>;
  /** Removals of meshes that wait for what replaces them. */
  readonly leaving: Map<number, Edit>;
  readonly taken: Map<number, TakenItem>;
  /** The last few copies of the host's additions that the game had made, and a host has removed. */
  readonly outrun: Map<number, TakenItem>;
  /** What the game had made when it last said hello, less what a host's edits have named since. */
  own: Map<number, PrintedItem>;
  readonly shapes: ShapeStore;
  /** The fingerprints of the shapes that are waited for. */
  readonly wanted: Set<string>;
  /** What the game has yet to be told. */
  readonly news: LevelEdit[];
  /** The game's collider meshes that have turned out to be the host's too. Until then the game moved them itself. */
  readonly matched: Item[];
  /** Something has come that one of the waiting may need. */
  mayProceed: boolean;
  /** The change that the world is announcing is the mirror's own. */
  isEditing: boolean;
  /** It has changed the level since the prediction last ran again. */
  hasChanged: boolean;
}

const MAX_OUTRUN = 256;

export function createMirror(world: World): Mirror {
  const maps = { given: new Map(), waiting: new Map(), leaving: new Map(), own: new Map() };
  const kept = { taken: new Map(), outrun: new Map() };
  const flags = { mayProceed: false, isEditing: false, hasChanged: false };
  return { world, ...maps, ...kept, shapes: createShapeStore(), wanted: new Set(), news: [], matched: [], ...flags };
}

export function watchAdded(mirror: Mirror, kind: ItemKindName, item: Item): void {
  if (mirror.isEditing) mirror.news.push({ type: "add", kind, item } as LevelEdit);
  if (kind === "mesh") mirror.shapes.unread.add(item as Mesh);
  mirror.mayProceed = true;
}

export function watchRemoved(mirror: Mirror, kind: ItemKindName, item: Item): void {
  if (mirror.isEditing || !isHeld(item)) mirror.news.push({ type: "remove", kind, item } as LevelEdit);
  if (kind === "mesh") forgetMesh(mirror.shapes, item as Mesh);
  const ridden = findRiddenMesh(item);
  if (!ridden || mirror.world.meshes.get(ridden.id) === ridden) return;
  // It went with its mesh, which may only be giving way to another.
  const it = printItem({ kind: findKind(kind), item });
  const edit = mirror.given.get(it.print);
  if (mirror.isEditing && !standIns.has(ridden)) keepIfOwn(mirror, it, prepareReturn(mirror.world, it));
  if (edit) mirror.waiting.set(edit.print, edit);
}

function change(mirror: Mirror, run: () => void): void {
  mirror.world.displaceMesh = detachMesh;
  mirror.isEditing = true;
  mirror.hasChanged = true;
  try {
    run();
  } finally {
    mirror.isEditing = false;
  }
}

/** Whatever has the kind and id that an edit names. */
function findHolder({ world }: Mirror, { kind: name, id }: Edit): PrintedItem | null {
  const kind = findKind(name);
  const item = kind.find(world, id);
  return item ? printItem({ kind, item }) : null;
}

/**
 * The game's own items are kept, as another host may have them. So are its copies of this host's, for a while: its
 * messages may be ahead of ours, so that a removal meets the copy that was made for the next addition.
 */
function keepIfOwn({ given, taken, outrun }: Mirror, it: PrintedItem, putBack: () => void): void {
  if (standIns.has(it.item)) return;
  const isCopy = given.has(it.print) && !given.get(it.print)?.isBase;
  setAside.add(it.item);
  (isCopy ? outrun : taken).set(it.print, { ...it, putBack });
  if (outrun.size > MAX_OUTRUN) outrun.delete(outrun.keys().next().value as number);
}

function take(mirror: Mirror, it: PrintedItem): void {
  const putBack = prepareReturn(mirror.world, it);
  change(mirror, () => removeItem(mirror.world, it));
  keepIfOwn(mirror, it, putBack);
}

/** False once the game has removed it too, or the mesh that it rides. */
export function mayReturn(world: World, { item }: TakenItem): boolean {
  const ridden = findRiddenMesh(item);
  return setAside.has(item) && (!ridden || world.meshes.get(ridden.id) === ridden || setAside.has(ridden));
}

function hasPortalNamed(world: World, name: string): boolean {
  return findCellMap(world)?.portals.has(name) === true;
}

/** Does nothing if the game has put something else in its place. */
function giveBack(mirror: Mirror, { kind, item, print, putBack }: TakenItem): void {
  const { world } = mirror;
  const ridden = findRiddenMesh(item);
  const isTaken = kind.find(world, item.id) || (kind.name === "portal" && hasPortalNamed(world, item.name));
  const hasPlace = !isTaken && (!ridden || world.meshes.get(ridden.id) === ridden);
  mirror.taken.delete(print);
  mirror.outrun.delete(print);
  if (hasPlace && setAside.has(item)) change(mirror, putBack);
}

/** Meshes go first, as volumes may ride them. */
export function giveBackAll(mirror: Mirror, items: readonly TakenItem[]): void {
  const rank = ({ kind }: TakenItem): number => ITEM_KINDS.indexOf(kind.name);
  for (const it of [...items].sort((a, b) => rank(a) - rank(b))) giveBack(mirror, it);
}

/** The host sends the poses of a platform that follows a function. */
function toStandIn(entry: ItemEntry): ItemEntry {
  return entry.motion && isScripted(entry.motion) ? { ...entry, motion: { ...entry.motion, by: "game" } } : entry;
}

/** Default names are numbered in each end's order of adding, so another portal may have the host's here. */
function withFreeName(world: World, entry: ItemEntry): ItemEntry {
  const { kind, data } = entry;
  if (kind !== "portal") return entry;
  let { name } = data;
  for (let count = 2; hasPortalNamed(world, name); count++) name = `${data.name}-${count}`;
  return { ...entry, data: { ...data, name } };
}

/** A print leaves out how a mesh moves. Where a moved mesh starts does not matter, as its pose is sent. */
function isSameItem({ world }: Mirror, held: PrintedItem, { print, route }: Edit, entry: ItemEntry): boolean {
  if (held.print !== print) return false;
  const [ours, theirs] = [
    describeItem(world, held).motion,
    (standIns.has(held.item) ? toStandIn(entry) : entry).motion,
  ];
  if (ours?.by !== "time" || theirs?.by !== "time") return ours?.by === theirs?.by;
  if (route !== undefined && route !== fingerprintRoute(world, held.item as Mesh)) return false;
  return fingerprintDescription("", ours.track ?? {}) === fingerprintDescription("", theirs.track ?? {});
}

/** Returns false if it has to wait. Throws if the edit is faulty. */
function tryToAdd(mirror: Mirror, edit: Edit): boolean {
  const { world, shapes } = mirror;
  const entry = edit.entry as ItemEntry;
  const { kind, data } = entry;
  const taken = mirror.taken.get(edit.print) ?? mirror.outrun.get(edit.print);
  if (taken && !findHolder(mirror, edit)) giveBack(mirror, taken);
  const held = findHolder(mirror, edit);
  if (held && isSameItem(mirror, held, edit, entry)) {
    if (colliderMeshes.has(held.item)) mirror.matched.push(held.item);
    return true;
  }
  const { shape: fingerprint, mesh: ridden } = data as MeshData & { mesh?: number };
  let shape = kind === "mesh" ? findShape(shapes, fingerprint) : undefined;
  if (kind === "mesh" && !shape) {
    if (edit.shape) shape = buildSentShape(fingerprint, edit.shape);
    else mirror.wanted.add(fingerprint);
  }
  const isReady = kind === "mesh" ? shape : ridden === undefined || world.meshes.has(ridden);
  if (!isReady) return false;
  if (held) take(mirror, held);
  change(mirror, () => standIns.add(insertItem(world, withFreeName(world, toStandIn(entry)), shape)));
  return true;
}

/** Makes the removals of meshes, but for those that should stay a while. */
export function removeLeaving(mirror: Mirror, stays?: (mesh: Mesh) => boolean): void {
  for (const edit of mirror.leaving.values()) {
    const held = findHolder(mirror, edit);
    if (held?.print !== edit.print || !stays?.(held.item as Mesh)) withdraw(mirror, edit);
  }
}

/** Makes the edits that can be made, and returns how many were faulty. */
export function addWaiting(mirror: Mirror): number {
  let faults = 0;
  while (mirror.mayProceed) {
    mirror.mayProceed = false;
    mirror.wanted.clear();
    for (const [print, edit] of mirror.waiting) {
      try {
        if (!tryToAdd(mirror, edit)) continue;
      } catch {
        faults++;
      }
      mirror.waiting.delete(print);
    }
    if (mirror.leaving.size > 0) removeLeaving(mirror, createSuccessorCheck(mirror.world, mirror.waiting.values()));
  }
  return faults;
}

/** Undoes an addition. An item that the game made is left to the game, if it `staysIfOwn`. */
export function withdraw(mirror: Mirror, edit: Edit, staysIfOwn = false): void {
  const held = findHolder(mirror, edit);
  if (held?.print === edit.print && (standIns.has(held.item) || !staysIfOwn)) take(mirror, held);
  mirror.given.delete(edit.print);
  mirror.waiting.delete(edit.print);
  mirror.leaving.delete(edit.print);
  mirror.mayProceed = true;
}

/** Call `addWaiting` after the last. */
export function applyEdit(mirror: Mirror, edit: Edit): void {
  const { given, waiting, leaving } = mirror;
  // A removal of what was never given says whether the item is one to keep.
  given.set(edit.print, edit);
  mirror.own.delete(edit.print);
  waiting.delete(edit.print);
  leaving.delete(edit.print);
  if (edit.entry) waiting.set(edit.print, edit);
  else if (edit.kind === "mesh") leaving.set(edit.print, edit);
  else withdraw(mirror, edit);
  mirror.mayProceed = true;
}
