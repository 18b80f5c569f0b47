// Takes a crowd's bodies along their legs for one tick, by writing only their input. All else is up to its keeper.

import type { World } from "../world/world.ts";
import { reviewBlockages } from "./locomotion/blockers.ts";
import { createBodies } from "./locomotion/bodies.ts";
import { keepPath, waitsForOwnGround } from "./locomotion/changes.ts";
import { borrowAbilities, lowerDrivers, raiseDrivers, returnAbilities } from "./locomotion/drivers.ts";
import { isTravelling, noteTeleport } from "./locomotion/leg.ts";
import { watchObstacles } from "./locomotion/obstacles.ts";
import { queuePlan, runSearches } from "./locomotion/planner.ts";
import { steer } from "./locomotion/steer.ts";
import { watchProgress } from "./locomotion/watchdog.ts";
import { followInSteps } from "./navigation/bake/rebuild/follow.ts";
import type { Navigation } from "./navigation/navigation.ts";
import { createPathSearch } from "./navigation/paths/search.ts";
import type { Crowd, Npc } from "./npc.ts";
import { createCrowdSettings } from "./settings.ts";
import { fitNavigation } from "./sizes.ts";
import { turnBack, turnUpright } from "./upright/bodies.ts";
import { isWorldUp } from "./upright/frame.ts";
import { dropTilted } from "./upright/tilted.ts";

/** What a crowd does for bodies that it owns: it thinks for them, moves them when they are lost, and raises events. */
export interface Keeper {
  /** Runs at each decision while there is no navigation under an NPC. */
  wait(crowd: Crowd, npc: Npc): void;
  /** Runs once, when there first is. */
  ground(crowd: Crowd, navigation: Navigation, npc: Npc): void;
  decide(crowd: Crowd, navigation: Navigation, npc: Npc): void;
  /** Runs each time that it has chosen how to get round others. */
  squeeze(crowd: Crowd, npc: Npc): void;
  /** Runs in each tick of an order to go somewhere. */
  finishOrder(crowd: Crowd, npc: Npc): void;
}

/** Its multiples are spread evenly between whole numbers, so the ids spread decisions evenly over ticks. */
const GOLDEN_RATIO = 0.618033988749895;

/** A crowd with default settings and no keeper. */
export function createBareCrowd(world: World, navigations: readonly Navigation[]): Crowd {
  return {
    world,
    navigation: navigations[0] ?? null,
    navigations,
    settings: createCrowdSettings(),
    npcs: [],
    tick: 0,
    navigationWait: 0,
    steppedAt: world.tick,
    seed: 0,
    keeper: null,
    byCharacter: new WeakMap(),
    suspects: new Map(),
    queue: [],
    search: createPathSearch(),
    isSearching: false,
    bodies: createBodies(),
    trace: null,
  };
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
  crowd.keeper?.decide(crowd, navigation, npc);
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
  const { npcs, world, keeper } = crowd;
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
      if (isDecisionDue(crowd, npc)) keeper?.wait(crowd, npc);
      continue;
    }
    if (!state.isGrounded) keeper?.ground(crowd, navigation, npc);
    if (isDecisionDue(crowd, npc)) decide(crowd, navigation, npc);
    borrowAbilities(world, npc.character);
    steer(crowd, navigation, npc);
    if (state.activity === "go") keeper?.finishOrder(crowd, npc);
    if (state.leg.plan === "wanted") queuePlan(crowd, npc);
    returnAbilities();
  }
}

export function driveCrowd(crowd: Crowd): void {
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
}
