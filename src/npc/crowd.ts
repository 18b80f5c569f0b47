// A crowd of NPCs, as a game makes and steps it.

import { show } from "../base/check.ts";
import { checkNames, mergeOptions, type OptionTable, readOptions } from "../base/options.ts";
import type { World } from "../world/world.ts";
import { finishOrder, think } from "./brain/brain.ts";
import { createBareCrowd, driveCrowd, type Keeper } from "./drive.ts";
import { squeezeIfWedged } from "./locomotion/avoid.ts";
import { groundNpc, liftWhileWaiting, rescueIfNeeded } from "./locomotion/rescue.ts";
import type { Navigation } from "./navigation/navigation.ts";
import { type Crowd, checkCrowd } from "./npc.ts";
import { CROWD_SETTINGS, type CrowdSettings } from "./settings.ts";
import { chooseNavigation, readNavigations } from "./sizes.ts";
import { recordTrace } from "./trace.ts";

/** What `createCrowd` takes. */
export interface CrowdOptions extends Partial<CrowdSettings> {
  /** A whole number that decides where NPCs wander. Default 1. */
  seed?: number;
}

/** Besides the settings. */
const CROWD_OPTIONS = {
  seed: { default: 1, range: [Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER], aka: "randomSeed" },
} satisfies OptionTable<Omit<CrowdOptions, keyof CrowdSettings>>;

const KEEPER: Keeper = {
  wait: liftWhileWaiting,
  ground: groundNpc,
  decide(crowd, navigation, npc): void {
    rescueIfNeeded(crowd, navigation, npc);
    think(crowd, navigation, npc);
  },
  squeeze: squeezeIfWedged,
  finishOrder,
};

/** Takes a navigation, or one for each size of body. If it is still being baked, pass null, and call `setNavigation`. */
export function createCrowd(
  world: World,
  navigation: Navigation | readonly Navigation[] | null,
  options: CrowdOptions = {},
): Crowd {
  if (!world?.scene) throw new TypeError(`createCrowd: expected a world from createWorld, got ${show(world)}.`);
  checkNames("createCrowd", options, CROWD_SETTINGS);
  const { seed } = readOptions("createCrowd", options, CROWD_OPTIONS);
  const navigations = navigation === null ? [] : readNavigations("createCrowd", world, navigation);
  const crowd = createBareCrowd(world, navigations);
  const settings = Object.freeze(mergeOptions("createCrowd", crowd.settings, options, CROWD_SETTINGS));
  return Object.assign(crowd, { settings, seed: seed | 0, keeper: KEEPER });
}

/** Gives a crowd its navigation, or a new one, or one for each size of body. NPCs that are under way search again. */
export function setNavigation(crowd: Crowd, navigation: Navigation | readonly Navigation[]): void {
  checkCrowd("setNavigation", crowd);
  const navigations = readNavigations("setNavigation", crowd.world, navigation);
  const chosen = crowd.npcs.map(({ character }) => chooseNavigation(navigations, character.settings));
  for (const [i, npc] of crowd.npcs.entries()) npc.navigation = chosen[i];
  Object.assign(crowd, { navigation: navigations[0], navigations, isSearching: false });
}

/** Writes every NPC's input for the next tick. Call it once before each `stepWorld`, or from `onBeforeTick`. */
export function stepCrowd(crowd: Crowd): void {
  checkCrowd("stepCrowd", crowd);
  driveCrowd(crowd);
  if (crowd.trace) recordTrace(crowd, crowd.trace);
}
