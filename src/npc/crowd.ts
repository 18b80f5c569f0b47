// A crowd, and its tick.

import { show } from "../base/check.ts";
import { checkNames, mergeOptions, type OptionTable, readOptions } from "../base/options.ts";
import type { World } from "../world/world.ts";
import { finishOrder, think } from "./brain/brain.ts";
import { reviewBlockages } from "./locomotion/blockers.ts";
import { createBodies } from "./locomotion/bodies.ts";
import { keepPath, waitsForOwnGround } from "./locomotion/changes.ts";
import { borrowAbilities, lowerDrivers, raiseDrivers, returnAbilities } from "./locomotion/drivers.ts";
import { isTravelling } from "./locomotion/leg.ts";
import { watchObstacles } from "./locomotion/obstacles.ts";
import { queuePlan, runSearches } from "./locomotion/planner.ts";
import { groundNpc, liftWhileWaiting, noteTeleport, rescueIfNeeded } from "./locomotion/rescue.ts";
import { steer } from "./locomotion/steer.ts";
import { watchProgress } from "./locomotion/watchdog.ts";
import { followInSteps } from "./navigation/bake/follow.ts";
import type { Navigation } from "./navigation/navigation.ts";
import { createPathSearch } from "./navigation/paths/search.ts";
import { type Crowd, checkCrowd, type Npc } from "./npc.ts";
import { CROWD_SETTINGS, type CrowdSettings, createCrowdSettings } from "./settings.ts";
import { chooseNavigation, fitNavigation, readNavigations } from "./sizes.ts";
import { recordTrace } from "./trace.ts";
import { turnBack, turnUpright } from "./upright/bodies.ts";
import { isWorldUp } from "./upright/frame.ts";
import { dropTilted } from "./upright/tilted.ts";

/** What `createCrowd` takes. */
export interface CrowdOptions extends Partial<CrowdSettings> {
  /** A whole number that decides where NPCs wander. Default 1. */
  seed?: number;
}

/** Its multiples are spread evenly between whole numbers, so the ids spread decisions evenly over ticks. */
const GOLDEN_RATIO = 0.618033988749895;

/** Besides the settings. */
const CROWD_OPTIONS = {
  seed: { default: 1, range: [Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER], aka: "randomSeed" },
} satisfies OptionTable<Omit<CrowdOptions, keyof CrowdSettings>>;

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
  return {
    world,
    navigation: navigations[0] ?? null,
    navigations,
    settings: Object.freeze(mergeOptions("createCrowd", createCrowdSettings(), options, CROWD_SETTINGS)),
    npcs: [],
    tick: 0,
    navigationWait: 0,
    steppedAt: world.tick,
    seed: seed | 0,
    byCharacter: new WeakMap(),
    suspects: new Map(),
    queue: [],
    search: createPathSearch(),
    isSearching: false,
    bodies: createBodies(),
    trace: null,
  };
}

/** Gives a crowd its navigation, or a new one, or one for each size of body. NPCs that are under way search again. */
export function setNavigation(crowd: Crowd, navigation: Navigation | readonly Navigation[]): void {
  checkCrowd("setNavigation", crowd);
  const navigations = readNavigations("setNavigation", crowd.world, navigation);
  const chosen = crowd.npcs.map(({ character }) => chooseNavigation(navigations, character.settings));
  for (const [i, npc] of crowd.npcs.entries()) npc.navigation = chosen[i];
  Object.assign(crowd, { navigation: navigations[0], navigations, isSearching: false });
}

/** Lets go of NPCs whose characters have been removed. */
export function dropRemoved({ npcs }: Crowd): void {
  let kept = 0;
  for (let i = 0; i < npcs.length; i++) if (!npcs[i].character.isRemoved) npcs[kept++] = npcs[i];
  if (kept < npcs.length) npcs.length = kept;
}

function isDecisionDue({ tick, settings, world }: Crowd, { character }: Npc): boolean {
  const perTick = settings.decisionRate / world.tickRate;
  const phase = character.id * GOLDEN_RATIO;
  return Math.floor(phase + tick * perTick) > Math.floor(phase + (tick - 1) * perTick);
}

function decide(crowd: Crowd, navigation: Navigation, npc: Npc): void {
  npc.state.decisions++;
  if (isTravelling(npc)) {
    watchObstacles(navigation, npc);
    reviewBlockages(npc);
    watchProgress(crowd, navigation, npc);
  }
  if (!npc.isGuest) rescueIfNeeded(crowd, navigation, npc);
  think(crowd, navigation, npc);
}

function followLevel(crowd: Crowd): void {
  const { npcs, navigations } = crowd;
  for (let i = 0; i < navigations.length; i++) followInSteps(navigations[i]);
  for (let i = 0; i < npcs.length; i++) {
    const navigation = fitNavigation(crowd, npcs[i]);
    if (navigation && navigation !== crowd.navigation) followInSteps(navigation);
  }
}

function driveNpcs(crowd: Crowd): void {
  const { npcs, world } = crowd;
  runSearches(crowd);
  for (let i = 0; i < npcs.length; i++) {
    const npc = npcs[i];
    const { state, navigation } = npc;
    if (state.teleports !== npc.character.state.teleports) noteTeleport(npc);
    if (!isWorldUp(world, npc.character.state.up)) {
      dropTilted(crowd, npc);
      continue;
    }
    if (navigation) keepPath(navigation, npc);
    if (!navigation || waitsForOwnGround(navigation, npc)) {
      if (isDecisionDue(crowd, npc)) liftWhileWaiting(crowd, npc);
      continue;
    }
    if (!state.isGrounded) groundNpc(crowd, navigation, npc);
    if (isDecisionDue(crowd, npc)) decide(crowd, navigation, npc);
    borrowAbilities(world, npc.character);
    steer(crowd, navigation, npc);
    if (state.activity === "go") finishOrder(crowd, npc);
    if (state.leg.plan === "wanted") queuePlan(crowd, npc);
    returnAbilities();
  }
}

/** Writes every NPC's input for the next tick. Call it once before each `stepWorld`, or from `onBeforeTick`. */
export function stepCrowd(crowd: Crowd): void {
  checkCrowd("stepCrowd", crowd);
  const { navigation, world } = crowd;
  dropRemoved(crowd);
  crowd.tick++;
  crowd.steppedAt = world.tick;
  crowd.bodies.isFresh = false;
  if (crowd.suspects.size > 0) crowd.suspects.clear();
  if (navigation) followLevel(crowd);
  else crowd.navigationWait += 1 / world.tickRate;
  lowerDrivers(crowd);
  turnUpright(crowd);
  try {
    driveNpcs(crowd);
  } finally {
    turnBack();
    raiseDrivers();
  }
  if (crowd.trace) recordTrace(crowd, crowd.trace);
}
