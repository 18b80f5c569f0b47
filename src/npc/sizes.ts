// Bodies of several sizes share a crowd. Each finds its way on navigation that it fits, which is baked if there is none.

import type { CharacterSettings } from "../character/settings.ts";
import type { World } from "../world/world.ts";
import { findMover } from "./locomotion/drivers.ts";
import { withBaker } from "./navigation/bake/baker-node.ts";
import { checkNavigation, type Navigation } from "./navigation/navigation.ts";
import type { Crowd, Npc } from "./npc.ts";

/** The settings that decide where a body can walk. */
export type Size = Pick<CharacterSettings, "radius" | "height" | "stepHeight" | "maxSlopeDegrees">;

/** Sizes are rounded to these many metres, or degrees, so that a horde of nearly equal bodies shares a few bakes. */
const GRAIN: Size = { radius: 0.05, height: 0.1, stepHeight: 0.05, maxSlopeDegrees: 1 };
/** The share of a grain that is put down to rounding. */
const HAIR = 1e-6;

/** What has been baked from each navigation, by size. Crowds that share the one share these too. */
const resized: WeakMap<Navigation, Map<string, Navigation | null>> = /* @__PURE__ */ new WeakMap();

/** Checks what a crowd is given, and returns it as a list. */
export function readNavigations(caller: string, world: World, given: Navigation | readonly Navigation[]): Navigation[] {
  const navigations: Navigation[] = Array.isArray(given) && given.length > 0 ? [...given] : [given];
  for (const navigation of navigations) {
    checkNavigation(caller, navigation);
    if (navigation.world === world) continue;
    throw new RangeError(`${caller}: that navigation belongs to another world. Bake or load it for this one.`);
  }
  return navigations;
}

/** Whether a body could walk everywhere that a mesh for `baked` says it can. */
function fits(body: Size, baked: Size): boolean {
  const isSmallEnough = body.radius <= baked.radius && body.height <= baked.height;
  return isSmallEnough && body.stepHeight >= baked.stepHeight && body.maxSlopeDegrees >= baked.maxSlopeDegrees;
}

/** The size to bake for, so that both a body and those that `baked` was made for fit. */
function roundSize(body: Size, baked: Size): Size {
  const round = (key: keyof Size, sense: 1 | -1): number => {
    const [own, least] = [sense * body[key], sense * baked[key]];
    const rounded = Math.ceil(own / GRAIN[key] - HAIR) / Math.round(1 / GRAIN[key]);
    return sense * (own <= least ? least : rounded) || body[key];
  };
  const radius = round("radius", 1);
  const height = Math.max(round("height", 1), 2 * radius);
  return { radius, height, stepHeight: round("stepHeight", -1), maxSlopeDegrees: round("maxSlopeDegrees", -1) };
}

function resize(navigation: Navigation, size: Size): Navigation | null {
  const known = resized.get(navigation) ?? new Map<string, Navigation | null>();
  const key = Object.values(size).join();
  resized.set(navigation, known);
  if (!known.has(key)) {
    const bake = ({ bakeResized }: Pick<Navigation, "bakeResized">): void => {
      if (!known.get(key)) known.set(key, bakeResized?.(navigation, size) ?? null);
    };
    if (navigation.bakeResized) bake(navigation);
    else withBaker(navigation, bake);
    known.set(key, known.get(key) ?? null);
  }
  return known.get(key) ?? null;
}

/** The narrowest navigation that a body fits. Null while there is none at all, or a page is fetching the baker. */
export function chooseNavigation(navigations: readonly Navigation[], body: Size): Navigation | null {
  const [narrowest] = navigations
    .filter(({ settings }) => fits(body, settings))
    .sort(({ settings: a }, { settings: b }) => a.radius - b.radius || a.height - b.height);
  const [first] = navigations;
  return narrowest ?? (first ? resize(first, roundSize(body, first.settings)) : null);
}

/** Gives an NPC the navigation for its body as it is now, or for the mount that it drives. It must not be called in the upright frame. */
export function fitNavigation(crowd: Crowd, npc: Npc): Navigation | null {
  const { character } = npc;
  const { id, settings } = findMover(crowd.world, character);
  if (npc.fitted === settings && npc.navigation) return npc.navigation;
  const before = npc.navigation;
  npc.fitted = settings;
  try {
    npc.navigation = chooseNavigation(crowd.navigations, settings);
  } catch (error) {
    // One that has outgrown the whole level must not stop the game.
    console.warn(`There is no navigation for the size of character ${id}. ${(error as Error).message}`);
    npc.navigation = crowd.navigation;
  }
  if (npc.navigation !== before && crowd.queue[0] === npc) crowd.isSearching = false;
  return npc.navigation;
}
