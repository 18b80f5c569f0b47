import { groupBy } from "../../../base/group.ts";

/** Something that should be in the world. Equal descriptions mean equal things. */
export interface Wanted<Added> {
  readonly description: string;
  add(): Added;
}

/** Something that is. */
export interface Kept<Added> {
  readonly description: string;
  readonly added: Added;
}

/**
 * Makes `kept` hold what is wanted, in that order, and leaves alone what it has already. Returns whether anything came
 * or went. The old go first, since the new may want their keys.
 */
export function updateKept<Added>(
  kept: Kept<Added>[],
  wanted: Wanted<Added>[],
  remove: (added: Added) => void,
): boolean {
  const spare = groupBy(kept, ({ description }) => description);
  const matches = wanted.map(({ description }) => spare.get(description)?.shift());
  const outdated = [...spare.values()].flat();
  for (const { added } of outdated) remove(added);
  const made: Kept<Added>[] = [];
  try {
    for (const [at, { description, add }] of wanted.entries()) made[at] = matches[at] ?? { description, added: add() };
  } finally {
    // After an error it must still list all that is in the world, to be taken out later.
    kept.length = 0;
    for (const at of wanted.keys()) if (made[at] ?? matches[at]) kept.push(made[at] ?? matches[at]);
  }
  return outdated.length > 0 || matches.includes(undefined);
}
