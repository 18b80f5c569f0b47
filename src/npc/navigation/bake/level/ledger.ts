// Keeps a navigation's copy of its level, and its stock, in step with the world. It looks only at what has changed.

import { copyPose, createPose, isSamePose, type Pose } from "../../../../base/pose.ts";
import { type Box, boxesTouch, clamp, emptyBox, padBox, type Vec3, vec3 } from "../../../../base/vector.ts";
import type { Mesh } from "../../../../collision/mesh.ts";
import type { Item, ItemKindName } from "../../../../world/level/items.ts";
import { isPlatform } from "../../../../world/moving/moved.ts";
import { type PartKey, usePart, type WorldPart } from "../../../../world/part.ts";
import type { World } from "../../../../world/world.ts";
import { SWIM_RANGE } from "../../water.ts";
import type { Profile } from "../profile.ts";
import { copyItem, dropItem, readPose, type Scratch } from "./scratch.ts";
import { listItems, type NavigationItem } from "./solids.ts";
import { type Changes, type Entry, isAfloat, isGravity, isHazard, noteItem, type Stock } from "./stock.ts";
import { isVolumeKind } from "./volumes.ts";

export interface Ledger {
  readonly world: World;
  readonly profile: Profile;
  /** What has come, gone or moved since `settleLedger`. */
  readonly pending: Map<Item, { readonly own: NavigationItem; readonly isPresent: boolean }>;
  /** The entries of each item that the copy holds. */
  readonly noted: Map<Item, readonly Entry[]>;
  /** The stock of the copy. Items that are just alike share a name, so they are counted. */
  readonly present: Map<string, { readonly box: Box; count: number }>;
  /** The names on which that may differ from the stock that is baked. */
  readonly touched: Set<string>;
  /** Each mesh that the game moves: where the copy has it, and where it was at the last look. */
  readonly doors: Map<Mesh, { readonly copied: Pose; readonly seen: Pose }>;
}

interface LedgerPart extends WorldPart {
  /** Held weakly, as a game lets go of a navigation without saying so. */
  readonly ledgers: Set<WeakRef<Ledger>>;
}

/** Metres from a mesh within which a gravity field may reach a body that stands on it, or jumps. */
const FIELD_MARGIN = 5;

const LEDGERS: PartKey<LedgerPart> = { name: "navigation" };

function createPart(): LedgerPart {
  const ledgers = new Set<WeakRef<Ledger>>();
  const report = (isPresent: boolean) => (kind: ItemKindName, item: Item) => {
    if (kind !== "mesh" && !isVolumeKind(kind)) return;
    for (const held of ledgers) {
      const ledger = held.deref();
      if (!ledger) ledgers.delete(held);
      else if (!isPresent && !ledger.noted.has(item)) ledger.pending.delete(item);
      else ledger.pending.set(item, { own: { kind, item } as NavigationItem, isPresent });
    }
  };
  return { ledgers, onAddItem: report(true), onRemoveItem: report(false) };
}

/** Returns whether the item makes any difference to navigation. */
function enter({ world, profile, noted, present, touched, doors }: Ledger, own: NavigationItem): boolean {
  const entries = noteItem(world, profile, own);
  if (entries.length === 0) return false;
  noted.set(own.item, entries);
  for (const [name, box] of entries) {
    present.set(name, { box, count: (present.get(name)?.count ?? 0) + 1 });
    touched.add(name);
  }
  if (own.kind === "mesh" && own.item.motion && !isPlatform(world, own.item)) {
    const pose = readPose(world, own.item) as Pose;
    doors.set(own.item, { copied: copyPose(createPose(), pose), seen: copyPose(createPose(), pose) });
  }
  return true;
}

function strike({ noted, present, touched, doors }: Ledger, item: Item): void {
  for (const [name] of noted.get(item) ?? []) {
    const entry = present.get(name);
    if (entry && --entry.count === 0) present.delete(name);
    touched.add(name);
  }
  noted.delete(item);
  doors.delete(item as Mesh);
}

function forgetBaked({ present, touched }: Ledger, baked: Stock): void {
  for (const name of touched) if (present.has(name) === name in baked) touched.delete(name);
}

/** For a copy that was just made of the world. What is `baked` may be older. */
export function createLedger(world: World, profile: Profile, baked: Stock): Ledger {
  const ledger: Ledger = {
    world,
    profile,
    pending: new Map(),
    noted: new Map(),
    present: new Map(),
    touched: new Set(Object.keys(baked)),
    doors: new Map(),
  };
  for (const own of listItems(world)) enter(ledger, own);
  forgetBaked(ledger, baked);
  usePart(world, LEDGERS, createPart).ledgers.add(new WeakRef(ledger));
  return ledger;
}

/** Notes the doors that are not where the copy has them. With `atRest`, only those that have kept still since the last look. */
export function lookAtDoors({ world, doors, pending }: Ledger, atRest: boolean): void {
  for (const [item, { copied, seen }] of doors) {
    if (pending.has(item)) continue;
    const pose = readPose(world, item) as Pose;
    const isDue = !isSamePose(pose, copied) && (!atRest || isSamePose(pose, seen));
    if (isDue) pending.set(item, { own: { kind: "mesh", item }, isPresent: true });
    copyPose(seen, pose);
  }
}

/** The part of a box that is in another, or else the nearest part of that one's surface. */
export function cropBox(box: Box, { min, max }: Box): Box {
  const crop = ({ x, y, z }: Vec3): Vec3 =>
    vec3(clamp(x, min.x, max.x), clamp(y, min.y, max.y), clamp(z, min.z, max.z));
  return { min: crop(box.min), max: crop(box.max) };
}

/** A gravity field or a sea may be far larger than the level. */
export function cropToMeshes(box: Box, { world }: Scratch, margin: number): Box[] {
  return [...world.meshes.values()]
    .map(({ reach }) => padBox(emptyBox(), reach, margin))
    .filter((reach) => boxesTouch(reach, box))
    .map((reach) => cropBox(reach, box));
}

/** Brings the copy up to date, and returns how it differs from what is `baked`. */
export function settleLedger(ledger: Ledger, scratch: Scratch, baked: Stock): Changes {
  const { world, profile, pending, noted, present, touched } = ledger;
  for (const [item, { own, isPresent }] of pending) {
    pending.delete(item);
    if (noted.has(item)) dropItem(scratch, profile, own);
    strike(ledger, item);
    if (isPresent && enter(ledger, own)) copyItem(scratch, world, profile, own);
  }
  forgetBaked(ledger, baked);
  const changes: Changes = { solids: [], hazards: [] };
  for (const name of touched) {
    const box = present.get(name)?.box ?? baked[name];
    if (isGravity(name)) changes.solids = changes.solids.concat(cropToMeshes(box, scratch, FIELD_MARGIN));
    else if (isAfloat(name)) {
      changes.solids = changes.solids.concat(cropToMeshes(box, scratch, SWIM_RANGE));
      // It may have been swum round a mesh that has gone as well.
      changes.hazards.push(box);
    } else changes[isHazard(name) ? "hazards" : "solids"].push(box);
  }
  return changes;
}

/** Call it once the changes that `settleLedger` gave are baked. */
export function updateStock({ present, touched }: Ledger, baked: Stock): void {
  for (const name of touched) {
    const entry = present.get(name);
    if (entry) baked[name] = entry.box;
    else delete baked[name];
  }
  touched.clear();
}
