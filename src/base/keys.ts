// A key names a mesh, volume, cell or portal. State holds numbers, so it holds the key's id.
import { show } from "./check.ts";
import { hashText } from "./hash.ts";
import type { Option } from "./options.ts";
import { scramble } from "./random.ts";

/** What a level is made of. One that was given no key has "", and the id 0, until it is added. */
export interface Keyed {
  /** Names it in saves, in captures and online: as given, or else derived from what it is. */
  readonly key: string;
  /** A hash of `key`: a whole number from 1 to 2⁵², which is the same in every world. */
  readonly id: number;
}

/** The option that every `add…` takes. */
export interface KeyOption {
  /** Names it in saves, in captures and online. No other of its kind may have it. By default one is derived. */
  key?: string;
}

export const KEY = {
  check(name: string, key: unknown): void {
    if (!key || typeof key !== "string") throw new TypeError(`${name} must be some text, got ${show(key)}.`);
  },
} satisfies Option;

/** Ids are stored, so this may never change. */
export function createKeyed(key = ""): Keyed {
  const { low, high } = hashText(key);
  return { key, id: key ? (scramble(high) >>> 12) * 0x1_0000_0000 + scramble(low) + 1 : 0 };
}

export function compareIds(a: Pick<Keyed, "id">, b: Pick<Keyed, "id">): number {
  return a.id - b.id;
}
