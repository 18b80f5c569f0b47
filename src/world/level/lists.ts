import type { Keyed } from "../../base/keys.ts";
import { checkList } from "../../base/kinds.ts";
import { claimKey, type Repeats, type TakenIds } from "./keys.ts";

/** Builds each item of a list, under a name that tells an error's reader which one it was. */
export function buildAll<Options, Built>(
  field: string,
  list: readonly Options[] = [],
  build: (caller: string, options: Options) => Built,
): Built[] {
  checkList(`addLevel: ${field}`, list);
  return list.map((options, i) => build(`addLevel: ${field}[${i}]`, options));
}

/** An item that has been checked and built, and has yet to claim its key. */
export interface Draft<Own extends Keyed = Keyed> {
  readonly caller: string;
  readonly item: Own;
  deriveKey(): string;
}

/** As `claimKey`, for items of one kind that are added together. Given keys go first, so that only they can clash. */
export function claimKeys(drafts: readonly Draft[], inWorld: TakenIds = new Map()): void {
  const claimed = new Map<number, Keyed>();
  const taken = { get: (id: number): Keyed | undefined => claimed.get(id) ?? inWorld.get(id) };
  const repeats: Repeats = new Map();
  const givenFirst = [...drafts.filter(({ item }) => item.key), ...drafts.filter(({ item }) => !item.key)];
  for (const { caller, item, deriveKey } of givenFirst) {
    claimKey(caller, item, deriveKey, taken, repeats);
    claimed.set(item.id, item);
  }
}
