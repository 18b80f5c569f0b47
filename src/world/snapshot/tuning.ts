// Lets a game keep the settings that it has given its characters over those in a snapshot.
import { show } from "../../base/check.ts";
import type { OptionTable } from "../../base/options.ts";

/** Options of `restoreWorld` and `restoreCrowd`. */
export interface RestoreOptions {
  /**
   * Characters that are in the world keep the settings that they have, so that new tuning outlives an old save. True
   * keeps all of them, and a list those that it names. Default false.
   */
  keepSettings?: boolean | readonly string[];
}

export type KeepSettings = Required<RestoreOptions>["keepSettings"];

function checkKeepSettings(name: string, value: unknown): void {
  if (typeof value === "boolean" || (Array.isArray(value) && value.every((it) => typeof it === "string"))) return;
  throw new TypeError(`${name} must be true, false or a list of the names of settings, got ${show(value)}.`);
}

export const RESTORE_OPTIONS = {
  keepSettings: { default: false, check: checkKeepSettings, aka: "settings|(keep)?Tuning" },
} satisfies OptionTable<RestoreOptions>;

/** Those of the present settings that are to be kept. */
export function pickKept<Settings extends object>(present: Settings, keep: KeepSettings): Partial<Settings> {
  const isKept = ([name]: [string, unknown]): boolean => (typeof keep === "boolean" ? keep : keep.includes(name));
  return Object.fromEntries(Object.entries(present).filter(isKept)) as Partial<Settings>;
}

/** Refuses a name that none of the records of settings has, as it would keep nothing. */
export function checkKeptNames(caller: string, keep: KeepSettings, present: readonly object[]): void {
  if (typeof keep === "boolean" || present.length === 0) return;
  const stray = keep.find((name) => !present.some((settings) => name in settings));
  if (stray !== undefined)
    throw new RangeError(`${caller}: keepSettings names ${show(stray)}, which is no setting here.`);
}
