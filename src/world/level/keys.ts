// Gives each item a key that no other of its kind has. Keys are stored, so how they are derived may never change.
import { show } from "../../base/check.ts";
import { createHash, type Hash, hashNumbers, hashText, hashToText } from "../../base/hash.ts";
import { createKeyed, type Keyed } from "../../base/keys.ts";
import type { Pose } from "../../base/pose.ts";

/** The items of one kind, by id. */
export interface TakenIds {
  get(id: number): Keyed | undefined;
}

/** What a client has added for its host. If the game adds the same itself, that takes its key and its place. */
export const standIns: WeakSet<Keyed> = /* @__PURE__ */ new WeakSet();

/**
 * The game's own items that a client has removed for its host, and may put back. The game may not know of either, so one
 * that is back gives way as a stand-in does. One that the game removes meanwhile is dropped from here, and stays gone.
 */
export const setAside: WeakSet<Keyed> = /* @__PURE__ */ new WeakSet();

/** Whether there is a holder that keeps its key, or its name, from a new item. */
export function isHeld(holder: Keyed | undefined): boolean {
  return holder !== undefined && !standIns.has(holder) && !setAside.has(holder);
}

/** For derived keys that repeat, a number below which none is free. It spares counting from 1 for each of thousands. */
export type Repeats = Map<string, number>;

/** Steps in a metre. Engines disagree on the last bits of `Math.sin`, by which a game may have placed a thing. */
const KEY_STEPS = 4096;
const TRAIT_DIGITS = 8;

/** It walks the data, since going by way of JSON makes adding thousands of copies half as dear again. */
function hashData(hash: Hash, data: unknown): Hash {
  if (typeof data === "number") return hashNumbers(hash, [Math.round(data * KEY_STEPS)]);
  if (typeof data !== "object" || !data) hashText(String(data), hash);
  else for (const value of Object.values(data)) hashData(hash, value);
  return hashText(",", hash);
}

function digest(data: unknown[]): string {
  return hashToText(hashData(createHash(), data));
}

/**
 * A key such as "gate#5f0c…". `content` is plain data that says what a thing is and where it starts. Its name and any
 * `traits` tell it from others of that content, and a save still finds it once a patch has changed those.
 */
export function deriveKey(name: string, content: unknown[], traits?: unknown[]): string {
  return `${name}${traits ? `~${digest(traits).slice(0, TRAIT_DIGITS)}` : ""}#${digest(content)}`;
}

export function packPose({ position: p, rotation: q }: Pose): number[] {
  return [p.x, p.y, p.z, q.x, q.y, q.z, q.w];
}

/** Refuses a given key that is taken. An item with none gets the derived one, with the lowest free number if it repeats. */
export function claimKey(caller: string, item: Keyed, derive: () => string, taken: TakenIds, repeats: Repeats): void {
  if (isHeld(taken.get(item.id))) {
    throw new RangeError(`${caller}: the key ${show(item.key)} is taken. Remove what has it, or give another.`);
  }
  if (item.key) return;
  const stem = derive();
  for (let count = repeats.get(stem) ?? 1; !item.key || isHeld(taken.get(item.id)); count++) {
    Object.assign(item, createKeyed(count > 1 ? `${stem} ${count}` : stem));
    if (count > 1) repeats.set(stem, count);
  }
}
