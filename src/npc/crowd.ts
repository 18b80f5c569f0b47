// A crowd, and its tick.

import { show } from "../base/check.ts";
import { checkNames, mergeOptions, type OptionTable, readOptions } from "../base/options.ts";
import type { World } from "../world/world.ts";
import { finishOrder, think } from "./brain/brain.ts";
import { createBodies } from "./locomotion/bodies.ts";
import { keepPaths, waitsForOwnGround } from "./locomotion/changes.ts";
import { lowerDrivers, raiseDrivers } from "./locomotion/drivers.ts";
import { isTravelling } from "./locomotion/leg.ts";
import { queuePlan, runSearches } from "./locomotion/planner.ts";
import { groundNpc, noteTeleport, rescueIfNeeded } from "./locomotion/rescue.ts";
import { steer } from "./locomotion/steer.ts";
import { watchProgress } from "./locomotion/watchdog.ts";
import { followInSteps } from "./navigation/bake/follow.ts";
import { checkNavigation, type Navigation } from "./navigation/navigation.ts";
import { createPathSearch } from "./navigation/paths/search.ts";
import { type Crowd, checkCrowd, type Npc } from "./npc.ts";
import { CROWD_SETTINGS, type CrowdSettings, createCrowdSettings } from "./settings.ts";
import { checkFit } from "./spawn.ts";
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

/** NPCs that share one navigation. If that is still being baked, pass null, and call `setNavigation` later. */
export function createCrowd(world: World, navigation: Navigation | null, options: CrowdOptions = {}): Crowd {
  if (!world?.scene) throw new TypeError(`createCrowd: expected a world from createWorld, got ${show(world)}.`);
  checkNames("createCrowd", options, CROWD_SETTINGS);
  const { seed } = readOptions("createCrowd", options, CROWD_OPTIONS);
  if (navigation !== null) checkOwnNavigation("createCrowd", world, navigation);
  return {
    world,
    navigation,
    settings: Object.freeze(mergeOptions("createCrowd", createCrowdSettings(), options, CROWD_SETTINGS)),
    npcs: [],
    tick: 0,
    navigationWait: 0,
    steppedAt: world.tick,
    seed: seed | 0,
    byCharacter: new WeakMap(),
    teams: new WeakMap(),
    suspects: new Map(),
    queue: [],
    search: createPathSearch(),
    isSearching: false,
    pathVersion: navigation?.version ?? 0,
    bodies: createBodies(),
    trace: null,
  };
}

function checkOwnNavigation(caller: string, world: World, navigation: Navigation): void {
  checkNavigation(caller, navigation);
  if (navigation.world === world) return;
  throw new RangeError(`${caller}: that navigation belongs to another world. Bake or load it for this one.`);
}

/** Gives a crowd its navigation, or a new one. NPCs that are under way search again. */
export function setNavigation(crowd: Crowd, navigation: Navigation): void {
  checkCrowd("setNavigation", crowd);
  checkOwnNavigation("setNavigation", crowd.world, navigation);
  for (const { character } of crowd.npcs) checkFit("setNavigation", navigation, character.settings);
  crowd.navigation = navigation;
  crowd.isSearching = false;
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
  if (isTravelling(npc)) watchProgress(crowd, navigation, npc);
  if (!npc.isGuest) rescueIfNeeded(crowd, navigation, npc);
  think(crowd, navigation, npc);
}

function driveNpcs(crowd: Crowd, navigation: Navigation): void {
  const { npcs, world } = crowd;
  keepPaths(crowd, navigation);
  runSearches(crowd, navigation);
  for (let i = 0; i < npcs.length; i++) {
    const npc = npcs[i];
    const { state } = npc;
    if (state.teleports !== npc.character.state.teleports) noteTeleport(npc);
    if (!isWorldUp(world, npc.character.state.up)) {
      dropTilted(crowd, npc);
      continue;
    }
    if (waitsForOwnGround(navigation, npc)) continue;
    if (!state.isGrounded) groundNpc(crowd, navigation, npc);
    if (isDecisionDue(crowd, npc)) decide(crowd, navigation, npc);
    steer(crowd, navigation, npc);
    if (state.activity === "go") finishOrder(crowd, npc);
    if (state.leg.plan === "wanted") queuePlan(crowd, npc);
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
  if (navigation) followInSteps(navigation);
  else crowd.navigationWait += 1 / world.tickRate;
  lowerDrivers(crowd);
  turnUpright(crowd);
  try {
    if (navigation) driveNpcs(crowd, navigation);
  } finally {
    turnBack();
    raiseDrivers();
  }
  if (crowd.trace) recordTrace(crowd, crowd.trace);
}
