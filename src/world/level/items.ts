// The things that a level is made of, and the plain data that stands for each in fingerprints and captures.
import { compareIds, type Keyed } from "../../base/keys.ts";
import type { Mesh } from "../../collision/mesh.ts";
import { ITEM_KINDS } from "../registry.ts";
import type { World } from "../world.ts";
import type { LevelItemTypes } from "./find.ts";
import type { AddedLevel, LevelContents } from "./level.ts";
import { MESH_KIND } from "./meshes.ts";

/** What every level item has, and so has its data. */
export interface Item extends Keyed {
  readonly name: string;
}

/** The kinds of thing that a level is made of. A platform is a "mesh". */
export type ItemKindName = keyof LevelItemTypes;

/** One kind of level item, such as meshes or portals. */
export interface ItemKind<Own extends Item = Item, Data extends Item = Item> {
  /** Captures store it, and messages count by it. */
  readonly name: ItemKindName;
  /** In the order of adding. */
  list(world: World): Iterable<Own>;
  find(world: World, id: number): Own | undefined;
  /**
   * The fields that never change and that the step can see. Name them one by one, so that how an item is held in memory
   * changes no fingerprint. A field that is added later must be left out while it has its default.
   */
  describe(item: Own): Data;
}

/** A kind that belongs to a part. */
export interface PartItemKind<Own extends Item = Item, Data extends Item = Item> extends ItemKind<Own, Data> {
  /** Its list in what `addLevel` takes and returns. */
  readonly field: keyof LevelContents & keyof AddedLevel;
  /** Adds the item that `describe` gave this for. A field that an older capture lacks gets its default here. */
  insert(world: World, data: Data): Own;
  remove(world: World, item: Own): void;
  /** Adds an item that was removed, as the same handle. */
  putBack(world: World, item: Own): void;
}

/** A part's share of levels. */
export interface PartLevel {
  readonly kinds: readonly PartItemKind[];
  /**
   * Checks and builds its lists of a level, and leaves the world alone. Returns what adds them, which cannot fail.
   * `platforms` are the level's own, which are added first.
   */
  prepare(world: World, level: LevelContents, platforms: readonly Mesh[]): () => Partial<AddedLevel>;
  remove(world: World, added: AddedLevel): void;
}

export interface LevelItem {
  readonly kind: ItemKind;
  readonly item: Item;
}

/** Those that a world has ever had items of, in the order that a level's fingerprint takes them. */
export function listItemKinds({ parts }: World): ItemKind[] {
  const kinds = [...parts.values()].flatMap(({ itemKinds = [] }) => itemKinds);
  return [MESH_KIND, ...kinds].sort((a, b) => ITEM_KINDS.indexOf(a.name) - ITEM_KINDS.indexOf(b.name));
}

/** Undefined if the world has never had an item of that kind. */
export function findItemKind(world: World, name: ItemKindName): ItemKind | undefined {
  return listItemKinds(world).find((kind) => kind.name === name);
}

/** Kind by kind, each in id order. */
export function listLevelItems(world: World): LevelItem[] {
  return listItemKinds(world).flatMap((kind) => [...kind.list(world)].sort(compareIds).map((item) => ({ kind, item })));
}
