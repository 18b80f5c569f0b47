// The one way to extend a world. A part is made when a game first uses it, so other games neither bundle nor run it.

import type { Value } from "../base/layout.ts";
import type { RecentList } from "../base/recent.ts";
import type { HookLists, StepHooks } from "../character/hooks.ts";
import { commitOutside, hearOutside } from "../character/outside.ts";
import type { Stage } from "../character/stage.ts";
import type { Handle } from "./handles.ts";
import type { Item, ItemKind, ItemKindName } from "./level/items.ts";
import type { World } from "./world.ts";

/**
 * Parts run, and are saved and hashed, in this order, whichever of them a game uses first. Snapshots and captures store
 * the names of those that have state, so those keep their names and their order among themselves.
 */
const PART_ORDER = [
  "movingMeshes",
  "platforms",
  "portals",
  "projectiles",
  "rapier",
  "regions",
  "crates",
  // Volumes ride the meshes that were posed above. They may raise events, so they follow whatever may refuse a tick.
  "triggers",
  "water",
  "ladders",
  "gravityFields",
  "winds",
  "zipLines",
  "seats",
  // These only watch, and must see what all the others have done.
  "navigation",
  "probes",
  "host",
  "client",
  "recorder",
] as const;

export interface WorldHooks extends StepHooks {
  /**
   * Runs before characters move, and for each tick that one character is rewound through. It may throw, and must then
   * have changed nothing that is saved.
   */
  prepareTick(tick: number): void;
  /** Runs once in each tick, when nothing can refuse it any more and characters are still to move. */
  moveBodies(tick: number): void;
  /** Runs after characters have moved. */
  finishTick(tick: number): void;
  /** A mesh, volume, cell or portal has been added. It must not throw. */
  onAddItem(kind: ItemKindName, item: Item): void;
  /** One has been removed. The volumes that ride a mesh go with it. It must not throw. */
  onRemoveItem(kind: ItemKindName, item: Item): void;
  /** A snapshot is in place, so whatever follows from the tick is out of date. It must not throw. */
  onRestore(): void;
}

const HOOK_NAMES: readonly (keyof WorldHooks)[] = [
  "prepareTick",
  "moveBodies",
  "onResolve",
  "onMove",
  "onCommit",
  "onFinish",
  "finishTick",
  "onEvent",
  "onRemove",
  "onAddItem",
  "onRemoveItem",
  "onRestore",
];

/** Of a part whose values end in a row of one length for each of its items. With it, a recorder skips those at rest. */
export interface PartRows<Row = unknown> {
  /** It has every item, and is told of whatever is done to one. */
  readonly recent: RecentList<Row>;
  /** In the order of their rows. */
  list(): Row[];
  save(item: Row): Value[];
  /** Whether its row will stay as it is in later ticks, until something is done to it. */
  isSettled(item: Row): boolean;
}

/** All of a part that affects later ticks, as one list of values. Saving, hashing and captures know no more of it. */
export interface PartState<Own extends Handle = Handle> {
  /** Raise it when the meaning of the values changes. */
  readonly version: number;
  /** It says what this one world has loaded. Captures hold it, and snapshots and hashes do not. */
  readonly isLocal?: boolean;
  /** With nothing to save, an empty list. */
  save(): Value[];
  readonly rows?: PartRows;
  /**
   * Checks what `save` gave, and throws if it cannot be used. Returns what puts it in place, which must not throw. A
   * snapshot that lacks the part gives an empty list. `kept` has, by id, the handles that the values were saved from.
   */
  prepareRestore(values: readonly Value[], version: number, kept?: ReadonlyMap<number, Own>): () => void;
  /** What the value at a place is, for reports of a mismatch. */
  nameValue?(values: readonly Value[], at: number): string;
  /** Its things that the game holds on to. Snapshots keep their labels, and bring the same handles back. */
  readonly handles?: readonly Own[];
}

/** Something besides meshes and characters that lives in one world. Its hooks are called with no `this`. */
export interface WorldPart extends Partial<WorldHooks> {
  readonly state?: PartState;
  /** The kinds of level item that it holds. They are listed in registry.ts too. */
  readonly itemKinds?: readonly ItemKind[];
}

/** The key by which a world's part is found. It holds no code, so looking for a part does not bundle it. */
export interface PartKey<Part extends WorldPart = WorldPart> {
  readonly name: (typeof PART_ORDER)[number];
  /** Never set. It only carries the type. */
  readonly part?: Part;
}

export type Parts = ReadonlyMap<PartKey, WorldPart>;

/** For sorting parts, or what was saved of them. */
export function compareParts(a: { name: string }, b: { name: string }): number {
  const order: readonly string[] = PART_ORDER;
  return order.indexOf(a.name) - order.indexOf(b.name);
}

export function listHooks(parts: readonly WorldPart[]): HookLists<WorldHooks> {
  const lists = HOOK_NAMES.map((name) => [name, parts.flatMap((part) => part[name] ?? [])]);
  return Object.fromEntries(lists);
}

/** Call it after giving a part a hook or taking one away. A list that is being run is left as it was. */
export function updateHooks(world: World): void {
  const hooks = listHooks([...world.parts.values()]);
  const [onResolve, onMove, onCommit, onFinish] = [hooks.onResolve, hooks.onMove, hooks.onCommit, hooks.onFinish].map(
    (list) => list.map((hook) => commitOutside(world, hook)),
  );
  const onEvent = hooks.onEvent.map((hook) => hearOutside(world, hook));
  world.hooks = { ...hooks, onResolve, onMove, onCommit, onFinish, onEvent };
  world.hasCommitHooks = onResolve.length + onMove.length + onCommit.length + onFinish.length > 0;
}

/** Undefined in a world that has never used it. */
export function findPart<Part extends WorldPart>(world: Stage, key: PartKey<Part>): Part | undefined {
  return world.parts.get(key) as Part | undefined;
}

/** The world's part, which is made and added if it is not there yet. */
export function usePart<Part extends WorldPart>(
  world: World,
  key: PartKey<Part>,
  create: (world: World) => Part,
): Part {
  const known = findPart(world, key);
  if (known) return known;
  const part = create(world);
  world.parts = new Map([...world.parts, [key, part] as const].sort(([a], [b]) => compareParts(a, b)));
  updateHooks(world);
  return part;
}

export function removePart(world: World, key: PartKey): void {
  world.parts = new Map([...world.parts].filter(([it]) => it !== key));
  updateHooks(world);
}

/** The state of each part that has any, under the name by which it is stored. */
export function listPartStates({ parts }: World): [name: string, state: PartState][] {
  const states: [string, PartState][] = [];
  for (const [{ name }, { state }] of parts) if (state) states.push([name, state]);
  return states;
}
