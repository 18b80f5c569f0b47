// Which of a level's items the two ends share, and the shapes that those use.
import type { Mesh } from "../../collision/mesh.ts";
import { fingerprintShape, type Shape } from "../../collision/shape.ts";
import { asMesh, findRiddenMesh, type MotionData } from "../../world/level/edits.ts";
import { type LevelItem, listItemKinds } from "../../world/level/items.ts";
import { deriveKey } from "../../world/level/keys.ts";
import { findTrack } from "../../world/moving/platforms.ts";
import { SCRIPTED_PLATFORMS } from "../../world/moving/scripted.ts";
import { findPart } from "../../world/part.ts";
import type { World } from "../../world/world.ts";
import { type PrintedItem, printItem } from "../wire/level.ts";

/** By fingerprint, for as long as anything uses them. */
export type ShapeStock = Map<string, StockedShape>;

export interface StockedShape {
  readonly shape: Shape;
  users: number;
  /** As it is sent, once a peer has asked for it. */
  parcel?: Uint8Array;
}

/** In numbers, as are all weights: some 100,000 triangles, or 700 by 700 heights. */
export const MAX_WEIGHT = 500_000;
/** A shape of up to this weight costs less to send than to ask about. */
const SMALL_WEIGHT = 200;
/** What a mesh's part or keyframe weighs, with the names of its fields. */
const RECORD_WEIGHT = 20;

/** The mesh that an item is, or rides. */
export function findOwnMesh(it: LevelItem): Mesh | null {
  return asMesh(it) ?? findRiddenMesh(it.item);
}

export function isStreamed(it: LevelItem): boolean {
  return findOwnMesh(it)?.streamed === true;
}

/** Whether it follows `poseAt`. */
export function isScripted({ by, track }: MotionData): boolean {
  return by === "time" && !track;
}

/** Tells one `poseAt` from another, which a print does not. */
export function fingerprintRoute(world: World, mesh: Mesh): string {
  const platform = findPart(world, SCRIPTED_PLATFORMS)?.platforms.find((it) => it.mesh === mesh);
  return deriveKey("", [platform?.first, platform?.describeRoute?.()]);
}

export function listSharedItems(world: World): PrintedItem[] {
  const items = listItemKinds(world).flatMap((kind) => Array.from(kind.list(world), (item) => ({ kind, item })));
  return items.filter((it) => !isStreamed(it)).map(printItem);
}

export function weighShape({ soup, description }: Shape): number {
  return soup ? soup.positions.length + 3 * soup.triangleCount : (description?.heightfield?.heights.length ?? 0);
}

export function isSmall(shape: Shape): boolean {
  return weighShape(shape) <= SMALL_WEIGHT;
}

/** Whether it is or rides a mesh that is too big to send. */
export function isTooBig(it: LevelItem): boolean {
  const mesh = findOwnMesh(it);
  if (!mesh) return false;
  const track = findTrack(mesh);
  const records = mesh.parts.length + (track ? track.moves.length + track.turns.length : 0);
  return Math.max(weighShape(mesh.shape), RECORD_WEIGHT * records) > MAX_WEIGHT;
}

export function stockShape(stock: ShapeStock, shape: Shape): void {
  const stocked = stock.get(fingerprintShape(shape)) ?? { shape, users: 0 };
  stocked.users++;
  stock.set(fingerprintShape(shape), stocked);
}

export function releaseShape(stock: ShapeStock, shape: Shape): void {
  const stocked = stock.get(fingerprintShape(shape));
  if (stocked && --stocked.users === 0) stock.delete(fingerprintShape(shape));
}
