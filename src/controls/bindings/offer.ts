// The buttons that a player has: those of the character, and of the mounts that it drives.
import { toWords } from "../../base/words.ts";
import type { ButtonBinding, Feature } from "../../character/features/feature.ts";
import { listDriven } from "../../character/mounts/reins.ts";
import type { Character, World } from "../../index.ts";

/** By a button's name in the input. One with no key or place is the game's to bind or to write. */
export type Bindings = Readonly<Record<string, ButtonBinding>>;

/** A new one comes only with another character, mount or list of features, so a device can tell a change by that. */
export interface Offer {
  readonly bodies: readonly Character[];
  readonly features: readonly (readonly Feature[])[];
  readonly bindings: Bindings;
}

/** What to call a button that has no label: "letGo" is "Let go". */
export function toLabel(name: string): string {
  const words = /^[a-z]+$/i.test(name) ? toWords(name) : name;
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** Every button of some features. Where two have the same one, the later says where it is. */
export function collectBindings(features: Iterable<Feature>): Bindings {
  const all = new Map<string, ButtonBinding>([["jump", {}]]);
  for (const { input = {}, bindings = {} } of features) {
    for (const [name, value] of Object.entries(input)) {
      if (typeof value === "boolean") all.set(name, { ...all.get(name), ...bindings[name] });
    }
  }
  return Object.fromEntries(all);
}

/** Returns `last` if that still holds. */
export function findOffer(world: World, character: Character, last?: Offer): Offer {
  const bodies = [...listDriven(world, character).reverse(), character];
  const isSame = (body: Character, i: number): boolean =>
    body === last?.bodies[i] && body.features === last.features[i];
  if (last?.bodies.length === bodies.length && bodies.every(isSame)) return last;
  const features = bodies.map((body) => body.features);
  return { bodies, features, bindings: collectBindings(features.flat()) };
}
