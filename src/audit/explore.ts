// The order of the work: spread over the level, then try harder wherever a finding hangs on it, until nothing is new.

import { listTriggers, type Vec3 } from "../index.ts";
import { flood } from "../level/survey/flood.ts";
import { boxToUpright, toUpright } from "../npc/upright/frame.ts";
import { aimAt } from "./bots/aim.ts";
import type { Task } from "./bots/task.ts";
import { listUnreachedSpots, type Survey } from "./findings/floors.ts";
import { findHome, type Start } from "./findings/marks.ts";
import { listDeadEnds } from "./findings/traps.ts";
import { listFootholds, type Place } from "./graph.ts";
import { listNear, raise, thin, toPlaced } from "./points.ts";
import { expandAll, runTasks, type Search, STUNT_BATCH } from "./search.ts";
import { planStunts } from "./stunts/plan.ts";

/** Steps. */
export const DEFAULT_BUDGET = 12_000_000;
/** The share of the budget after which spreading waits, so that a run that is cut short has confirmed its traps. */
const SPREAD_SHARE = 0.9;
/** Every so many places, one is roamed from. */
const ROAM_STRIDE = 12;
const ROAM_MOVES = 2;
/** Roaming moves for a dead end or round a missed mark, shared between the places there. */
const HARD_MOVES = 240;
const LEAPS_PER_FLOOR = 2;
const LEAPS_PER_MARK = 12;
/** Places for each way of ranking them. */
const STUNTS_PER_FLOOR = 1;
const STUNTS_PER_MARK = 3;
/** Square metres. A smaller floor gets no stunts, unless it has a mark. */
const MIN_STUNT_AREA = 2;
/** Shares of the budget: what stunts may use, and what all the work may have used, before floors get no more of them. */
const STUNT_SHARE = 0.25;
const STUNT_DEADLINE = 0.7;

function roamFrom(places: readonly Place[], round: number, moves: number): Task[] {
  return places.map(({ id, position }) => ({ type: "roam", place: id, from: position, round, moves }));
}

function roamHard(places: readonly Place[]): Task[] {
  return roamFrom(places, 1, Math.ceil(HARD_MOVES / places.length));
}

function listMissedMarks({ bot, triggers }: Search, starts: readonly Start[], home: Set<Place>): Vec3[] {
  const missed = listTriggers(bot.world).filter(({ id }) => !triggers.has(id));
  return [
    ...missed.map((trigger) => {
      const [position, reach] = [toUpright(bot.world, trigger.position), boxToUpright(bot.world, trigger.reach)];
      return raise(position, Math.max(reach.min.y - position.y, -bot.jumpLength) - bot.settings.height / 2);
    }),
    ...starts.flatMap(({ place }) => (place && !home.has(place) ? [place.position] : [])),
  ];
}

/** Jumps at the floors and marks that the first spawn does not lead to. */
function planOutreach(search: Search, starts: readonly Start[], survey: Survey): Task[] {
  const { bot } = search;
  const home = findHome(starts);
  const places = listFootholds(home);
  const marks = listMissedMarks(search, starts, home);
  const floors = thin(listUnreachedSpots(search, survey, home), bot.spacing);
  return [
    ...aimAt(
      bot,
      "leap",
      places,
      floors.map(({ position }) => position),
      LEAPS_PER_FLOOR,
    ),
    ...aimAt(bot, "leap", places, marks, LEAPS_PER_MARK),
    ...marks.flatMap((mark) => roamHard(listNear(search.squares, mark, bot.jumpLength, bot.jumpLength))),
  ];
}

/** Stunts at the marks that are still missed. They are dear, so they wait until nothing else leads anywhere new. */
function planFeats(search: Search, starts: readonly Start[]): Task[] {
  if (search.bot.stunts.length === 0) return [];
  const home = findHome(starts);
  const places = listFootholds(home);
  const marks = toPlaced(listMissedMarks(search, starts, home));
  return marks.flatMap((mark) => planStunts(search.bot, places, [mark], STUNTS_PER_MARK));
}

/** Stunts at the floors that are still missed, the largest first. */
function planFloorFeats(search: Search, starts: readonly Start[], survey: Survey): Task[] {
  if (search.bot.stunts.length === 0) return [];
  const home = findHome(starts);
  const places = listFootholds(home);
  return flood(listUnreachedSpots(search, survey, home), (spot) => spot.neighbours)
    .filter(({ length }) => length * survey.spacing * survey.spacing >= MIN_STUNT_AREA)
    .sort((a, b) => b.length - a.length)
    .flatMap((floor) => planStunts(search.bot, places, floor, STUNTS_PER_FLOOR));
}

/** The next few of those, while stunts are within their share. No error hangs on them, so the rest may go untried. */
function rationFloorFeats(search: Search, starts: readonly Start[], survey: Survey): Task[] {
  const tasks = planFloorFeats(search, starts, survey).filter((task) => !search.tried.has(keyOf(task)));
  const isSpent = search.stuntSteps >= STUNT_SHARE * search.budget || search.steps >= STUNT_DEADLINE * search.budget;
  search.skippedStunts = isSpent ? tasks.length : 0;
  return isSpent ? [] : tasks.slice(0, STUNT_BATCH);
}

/** Roams in a dead end, and jumps from it at every place near. */
function planEscape({ bot, squares, places }: Search, area: Place[]): Task[] {
  const near = new Set(area.flatMap(({ position }) => listNear(squares, position, bot.jumpLength, bot.jumpLength)));
  for (const place of area) near.delete(place);
  const targets = Array.from(near, ({ position }) => position);
  const inside = new Set(area);
  const outside = bot.stunts.length > 0 ? places.filter((place) => !inside.has(place)) : [];
  const stunts = planStunts(bot, area, outside, STUNTS_PER_MARK);
  return [...roamHard(area), ...aimAt(bot, "leap", listFootholds(area), targets, LEAPS_PER_FLOOR), ...stunts];
}

/** Returns false if the steps ran out first. */
async function confirmTraps(search: Search, starts: readonly Start[]): Promise<boolean> {
  for (;;) {
    const areas = listDeadEnds(search, starts).filter((area) => area.some((place) => !search.searched.has(place)));
    if (areas.length === 0) return true;
    const tasks = areas.flatMap((area) => planEscape(search, area));
    if ((await runTasks(search, tasks)) < tasks.length) return false;
    for (const place of areas.flat()) search.searched.add(place);
    if (!(await expandAll(search))) return false;
  }
}

function keyOf(task: Task): string {
  return JSON.stringify(task.type === "roam" ? [task.place, task.round] : task);
}

/** Returns false if the steps ran out first. */
async function spread(search: Search, starts: readonly Start[], survey: Survey): Promise<boolean> {
  const { tried } = search;
  for (;;) {
    if (!(await expandAll(search))) return false;
    const roams = roamFrom(
      search.places.filter(({ id }) => id % ROAM_STRIDE === 0),
      0,
      ROAM_MOVES,
    );
    const isNew = (task: Task): boolean => !tried.has(keyOf(task)) && !!tried.add(keyOf(task));
    const plain = [...planOutreach(search, starts, survey), ...roams].filter(isNew);
    const needed = plain.length > 0 ? plain : planFeats(search, starts).filter(isNew);
    const tasks = needed.length > 0 ? needed : rationFloorFeats(search, starts, survey).filter(isNew);
    if (tasks.length === 0) return true;
    const undone = tasks.slice(await runTasks(search, tasks));
    for (const task of undone) tried.delete(keyOf(task));
    if (undone.length > 0) return false;
  }
}

/** Explores until nothing new turns up. Returns false if the budget ran out first. */
export async function explore(search: Search, starts: readonly Start[], survey: Survey): Promise<boolean> {
  const { budget } = search;
  search.limit = budget * SPREAD_SHARE;
  await spread(search, starts, survey);
  search.limit = budget;
  // A way out of a dead end may lead somewhere new, and that to another dead end.
  for (let steps = -1; steps < search.steps; ) {
    steps = search.steps;
    if (!(await confirmTraps(search, starts)) || !(await spread(search, starts, survey))) return false;
  }
  const { bot, places } = search;
  const missed = thin(listUnreachedSpots(search, survey), bot.spacing).map(({ position }) => position);
  const tasks = aimAt(bot, "measure", listFootholds(places), missed, 1);
  return (await runTasks(search, tasks)) === tasks.length;
}
