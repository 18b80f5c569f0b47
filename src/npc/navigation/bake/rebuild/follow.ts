// Navigation follows its level by itself. It works only when it is used, so one that a game has dropped costs nothing.

import { boxesTouch, copyVec3, emptyBox, growBox, padBox, type Vec3 } from "../../../../base/vector.ts";
import { boxToUpright } from "../../../upright/frame.ts";
import { type Navigation, stopFollowing } from "../../navigation.ts";
import { withBaker } from "../baker-node.ts";
import { lookAtDoors } from "../level/ledger.ts";

/** The cost of the work done in a second of the game. It is counted, not timed, so that crowds stay deterministic. */
const WORK_PER_SECOND = 120;
/** Seconds for which a door must keep still before it is baked where it is. */
const REST_SECONDS = 0.25;
/** Seconds after a call that spreads the work out, for which its caller is taken to be in charge of it. */
const IN_CHARGE_SECONDS = 1;

const way = emptyBox();

function isRecent({ world }: Navigation, tick: number, seconds: number): boolean {
  return Math.abs(world.tick - tick) < seconds * world.tickRate;
}

function fetchBaker(navigation: Navigation): void {
  withBaker(navigation, ({ advanceRebuild }) => Object.assign(navigation, { advanceRebuild }));
}

function spend(navigation: Navigation, budget: number): void {
  const { pace, world } = navigation;
  if (!navigation.follows || isRecent(navigation, pace.gameTick, IN_CHARGE_SECONDS)) return;
  // It looks on the world's beat, so that a game that is restored looks on the ticks that it would have.
  const beat = world.tick - (world.tick % Math.ceil(REST_SECONDS * world.tickRate));
  if (pace.doorTick !== beat) {
    pace.doorTick = beat;
    lookAtDoors(navigation.ledger, true);
  }
  if (!navigation.advanceRebuild && isBehind(navigation)) fetchBaker(navigation);
  const { advanceRebuild } = navigation;
  if (!advanceRebuild) return;
  try {
    for (pace.debt -= budget; pace.debt < 0; ) pace.debt += advanceRebuild(navigation) ?? Infinity;
  } catch (error) {
    stopFollowing(navigation, error);
  }
  if (!navigation.rebuild) pace.debt = 0;
}

/** Does one tick's share of any rebuilding that is due, however many crowds ask. */
export function followInSteps(navigation: Navigation): void {
  const { pace, world } = navigation;
  if (pace.crowdTick === world.tick) return;
  pace.crowdTick = world.tick;
  spend(navigation, WORK_PER_SECOND / world.tickRate);
}

/** Does all of it, before a query. If a crowd or the game is spreading it out, the query makes do with the old mesh. */
export function followAtOnce(navigation: Navigation): void {
  if (!isRecent(navigation, navigation.pace.crowdTick, IN_CHARGE_SECONDS)) spend(navigation, Number.MAX_VALUE);
}

export function isBehind({ follows, ledger }: Navigation): boolean {
  return follows && ledger.pending.size + ledger.touched.size > 0;
}

/** Whether something in the box between two points has yet to be baked, so that the mesh there is not to be judged. */
export function isComing(navigation: Navigation, from: Readonly<Vec3>, to = from): boolean {
  if (!isBehind(navigation)) return false;
  const { pending, touched, present } = navigation.ledger;
  copyVec3(way.max, copyVec3(way.min, from));
  growBox(way, to);
  padBox(way, way, navigation.settings.height);
  for (const { own } of pending.values())
    if (boxesTouch(boxToUpright(navigation.world, own.item.reach), way)) return true;
  for (const name of touched) if (boxesTouch(present.get(name)?.box ?? navigation.stock[name], way)) return true;
  return false;
}
