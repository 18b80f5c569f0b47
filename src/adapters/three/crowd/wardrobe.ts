// Keeps what each member of a crowd holds in step between its view and its instance.
// A view that is closed is kept if the game has changed it, or for as long as the game holds any part of it.

import type { Object3D } from "three";
import type { Character } from "../../../index.ts";
import type { PoseSettings } from "../../../pose/animator.ts";
import type { Member } from "../../../pose/crowd/types.ts";
import type { CharacterView } from "../character/view.ts";
import type { Batch } from "./batch.ts";
import { type Held, isAltered, listAdded } from "./changes.ts";
import type { Part } from "./geometry.ts";
import { findJoint, type Outfit } from "./outfit.ts";
import { type Palette, readHeldParts } from "./palette.ts";
import { getHeldBatch, type ModelTroop } from "./troops.ts";

export type ViewMember = Member<CharacterView>;

export interface Wardrobe {
  readonly outfits: WeakMap<Character, Outfit>;
  /** Those with which views are made. */
  readonly settings: Readonly<PoseSettings & { shadows: boolean }>;
  /** Each member's view, open or not, with the one that was reviewed longest ago first. */
  readonly views: Map<ViewMember, WeakRef<CharacterView>>;
  readonly changed: Map<ViewMember, CharacterView>;
  /** Those whose views have gained or lost a child since the last update. */
  readonly stale: Set<ViewMember>;
  readonly batches: Map<ViewMember, Batch[]>;
}

const SETTINGS = ["fadeTime", "feet", "holds", "rungSpacing", "lean", "lookAt"] as const;

const attachedParts = new WeakMap<object, Part[] | null>();
/** Where each mesh that a game added was first seen on its joint, or null once it has moved there. */
const firstPlaces = new WeakMap<Object3D, Part | null>();

/** It is read once, as it was when it was attached. */
function readAttached(model: ModelTroop["model"], palette: Palette, it: Outfit["attached"][number]): Part[] | null {
  if (!attachedParts.has(it)) {
    const joint = findJoint(model, it.bone);
    attachedParts.set(it, joint < 0 ? [] : readHeldParts(palette, joint, it.object));
  }
  return attachedParts.get(it) ?? null;
}

/** Null for what the game moves on its bone, which would need another batch in every frame. */
function readAdded(palette: Palette, { joint, object }: Held): Part[] | null {
  const parts = readHeldParts(palette, joint, object);
  for (const part of parts ?? []) {
    const first = firstPlaces.get(part.mesh);
    const hasMoved = first === null || (first?.bones[0] === joint && !first.matrix.equals(part.matrix));
    firstPlaces.set(part.mesh, hasMoved ? null : part);
    if (hasMoved) return null;
  }
  return parts;
}

export function createWardrobe(outfits: Wardrobe["outfits"], settings: Wardrobe["settings"]): Wardrobe {
  return { outfits, settings, views: new Map(), changed: new Map(), stale: new Set(), batches: new Map() };
}

function setBatches({ batches }: Wardrobe, member: ViewMember, own: Batch[]): void {
  for (const { list } of batches.get(member) ?? []) list.slots.delete(member.slot);
  for (const { list } of own) list.slots.add(member.slot);
  if (own.length > 0) batches.set(member, own);
  else batches.delete(member);
}

/** Gives a member's instance all that it holds, or sets `keepsView` if an instance could not show it as it is. */
export function review(wardrobe: Wardrobe, member: ViewMember): void {
  const { outfits, settings, views, changed } = wardrobe;
  const troop = member.troop as ModelTroop;
  const { model, palette } = troop;
  if (!palette) return;
  const view = views.get(member)?.deref();
  const hasAlterations = view !== undefined && isAltered(view, troop);
  const added = view && !hasAlterations ? listAdded(view) : [];
  const attached = (outfits.get(member.character)?.attached ?? []).map((it) => readAttached(model, palette, it));
  const things = [...attached, ...added.map((it) => readAdded(palette, it))];
  member.keepsView = hasAlterations || things.includes(null);
  const batches = (member.keepsView ? [] : (things as Part[][])).flatMap((parts, i) =>
    parts.map((part) => getHeldBatch(troop, part, settings.shadows && i < attached.length)),
  );
  setBatches(wardrobe, member, batches);
  if (view && (added.length > 0 || SETTINGS.some((name) => view[name] !== settings[name]))) changed.set(member, view);
  else changed.delete(member);
}

export function watch({ views, stale }: Wardrobe, member: ViewMember, view: CharacterView): void {
  views.set(member, new WeakRef(view));
  // Through this, a bone that the game holds keeps the whole view alive.
  const note = (): unknown => views.get(member)?.deref() === view && stale.add(member);
  for (const node of [view.object, ...view.nodes]) {
    node.addEventListener("childadded", note);
    node.addEventListener("childremoved", note);
  }
}

/** Reviews the stale members. Other changes raise no event, so one more is looked at in each update. */
export function reviewChanges(wardrobe: Wardrobe): void {
  const { views, stale } = wardrobe;
  for (const [member, view] of views) {
    views.delete(member);
    if (!view.deref()) break;
    views.set(member, view);
    if (!member.view || member.keepsView) stale.add(member);
    break;
  }
  if (stale.size === 0) return;
  for (const member of stale) review(wardrobe, member);
  stale.clear();
}

export function forget(wardrobe: Wardrobe, member: ViewMember): void {
  setBatches(wardrobe, member, []);
  for (const kept of [wardrobe.views, wardrobe.changed, wardrobe.stale]) kept.delete(member);
}
