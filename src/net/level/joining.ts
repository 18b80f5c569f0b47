// What a client tells a host of its level, and how it clears what an earlier host left there.

import { addPrint } from "../../world/level/fingerprint.ts";
import { setAside, standIns } from "../../world/level/keys.ts";
import { type LevelSummary, type PrintedItem, summarize } from "../wire/level.ts";
import { applyEdit, giveBackAll, type Mirror, mayReturn, withdraw } from "./mirror.ts";
import { isTooBig, listSharedItems } from "./shared.ts";
import type { Edit, Manifest } from "./wire.ts";

/** The level as it was at the first hello. What the game adds later may be newer than the host's answer. */
export interface Holdings {
  /** The game's own, of which no host has said anything. */
  readonly plain: readonly PrintedItem[];
  /** What a host added, which the game added too, or which has a stand-in; and what a host took away. */
  readonly adopted: readonly PrintedItem[];
  readonly lent: readonly PrintedItem[];
  readonly taken: readonly PrintedItem[];
}

type Group = Exclude<keyof Holdings, "plain">;

/**
 * What a new host's level may have begun with, likeliest first. It may be the game's own level; or be built from the
 * last host's, as after a restart; or the game may have put another level in place of the one that it had.
 */
const CHOICES: readonly (readonly Group[])[] = [
  ["taken"],
  ["taken", "adopted"],
  ["adopted", "lent"],
  ["taken", "adopted", "lent"],
  ["adopted"],
  [],
];

export function listHoldings({ world, given, taken }: Mirror): Holdings {
  const items = listSharedItems(world);
  const made = items.filter(({ item }) => !standIns.has(item));
  const isAdopted = ({ print }: PrintedItem): boolean => given.has(print) && !given.get(print)?.isBase;
  const prints = new Set(made.map(({ print }) => print));
  return {
    plain: made.filter((it) => !isAdopted(it)),
    adopted: made.filter(isAdopted),
    lent: items.filter(({ item }) => standIns.has(item)),
    taken: [...taken.values()].filter((it) => !prints.has(it.print) && mayReturn(world, it)),
  };
}

/** Whether a host that has made no edits can judge the level by its summary alone. */
export function isPristine({ given, taken }: Mirror, { plain }: Holdings): boolean {
  return given.size + taken.size === 0 && !plain.some(isTooBig);
}

function choose(holdings: Holdings, groups: readonly Group[]): PrintedItem[] {
  return [holdings.plain, ...groups.map((group) => holdings[group])].flat();
}

export function summarizeOwn(holdings: Holdings): LevelSummary {
  return summarize(choose(holdings, CHOICES[0]));
}

/**
 * Brings the world to a host's present level, if it holds what is left of that host's first. Otherwise it is left
 * alone. Returns the summary of what it holds of that, for the host to judge.
 */
export function adoptLevel(
  mirror: Mirror,
  holdings: Holdings,
  edits: readonly Edit[],
  manifest: Manifest,
): LevelSummary {
  const named = new Set(edits.map(({ print }) => print));
  const big = new Set(manifest.big);
  const counts = (it: PrintedItem): boolean => !named.has(it.print) && (!isTooBig(it) || big.has(it.print));
  const sum = (items: PrintedItem[]): number => items.reduce((total, { print }) => addPrint(total, print), 0);
  const groups = CHOICES.find((it) => sum(choose(holdings, it).filter(counts)) === manifest.fingerprint);
  const base = choose(holdings, groups ?? CHOICES[0]).filter(counts);
  if (!groups) return summarize(base);

  const kept = new Set(base.map(({ print }) => print));
  for (const edit of [...mirror.given.values()])
    if (!named.has(edit.print) && !kept.has(edit.print)) withdraw(mirror, edit);
  for (const print of mirror.taken.keys()) if (!named.has(print) && !kept.has(print)) mirror.taken.delete(print);
  giveBackAll(
    mirror,
    [...mirror.taken.values()].filter(({ print }) => kept.has(print)),
  );
  for (const edit of edits) applyEdit(mirror, edit);
  return summarize(base);
}

/** Leaves the level as the game made it. If the game has taken that apart meanwhile, nothing is put back. */
export function restoreLevel(mirror: Mirror): void {
  const { world, given, taken } = mirror;
  const isIntact = [...mirror.own.values()].every(
    ({ kind, item, print }) => kind.find(world, item.id) || taken.has(print),
  );
  for (const edit of [...given.values()]) withdraw(mirror, edit, true);
  if (isIntact) giveBackAll(mirror, [...taken.values()]);
  taken.clear();
  mirror.outrun.clear();
  for (const { item } of listSharedItems(world)) setAside.delete(item);
}
