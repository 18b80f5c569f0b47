// Draws many characters for the price of a few: the closest have views, and the rest are instances.

import type { World } from "../../index.ts";
import type { Figure } from "../figure.ts";
import { createBakedClips, type PaletteBone } from "./bake.ts";
import { createDrawList, createViewpoint } from "./culling.ts";
import { giveLevels, MAX_RANGE, rankMember } from "./levels.ts";
import { followWorld } from "./members.ts";
import { coast, readPlace, readVelocity } from "./places.ts";
import { readMotion, runOn, writeFrames } from "./playheads.ts";
import { createTable, INSTANCE, IS_DRAWN } from "./table.ts";
import { type CrowdAdapter, type CrowdView, type DrawnCrowd, FAR, type Troop } from "./types.ts";
import { canOpenView, needsView, openView, updateView } from "./views.ts";

/** In a crowd of more than this, the characters take turns to be read. */
const MAX_READ_AT_ONCE = 500;
/** Metres of range for each frame between reads of a place. Motions are dearer, and wait this many times as long. */
const RANGE_PER_FRAME = 10;
const MOTION_WAITS = 3;
/** Seconds within which each is read, however far away. */
const MAX_PLACE_WAIT = 0.11;
const MAX_MOTION_WAIT = 0.21;
/** Views that are opened in one frame, since each may copy a model. */
const MAX_OPENINGS = 6;
/** How much farther from its soles than it is long a body may reach, as when its arms are up. */
const REACH = 1.5;
/** Updates for which what nobody uses is kept, so that a respawn does not bake and compile it again. */
export const KEEP_FRAMES = 600;

/** `palette` is null for a model that cannot be instanced. `length` is its longest side, in metres. */
export function createTroop(figure: Figure, palette: readonly PaletteBone[] | null, length: number): Troop {
  return { figure, baked: palette && createBakedClips(figure, palette), list: createDrawList(REACH * length) };
}

export function createDrawnCrowd<View extends CrowdView>(
  world: World,
  adapter: CrowdAdapter<View>,
  settings: DrawnCrowd["settings"],
): DrawnCrowd<View> {
  return {
    world,
    adapter,
    settings,
    viewpoint: createViewpoint(),
    members: new Map(),
    roster: [],
    known: [],
    undrawn: [],
    freeSlots: [],
    instances: createTable(4),
    velocities: new Float32Array(),
    playheads: new Float32Array(),
    fades: new Float32Array(),
    closest: [],
    ranges: [],
    closestCount: 0,
    closeRange: MAX_RANGE,
    closeCount: 0,
    viewed: [],
    frame: 0,
    seconds: 0,
    worldSeconds: 0,
    worldTime: 0,
    canInstance: true,
    isMirrored: false,
  };
}

/** The most frames that a read may wait. It is 1 once the world has jumped in time, as on a restore. */
function countWaits({ worldSeconds }: DrawnCrowd, seconds: number, most: number): number {
  return Math.max(1, Math.min(Math.floor(seconds / worldSeconds), most));
}

/** Brings every instance up to date, ranks all the members, and lists those that have a view or may need one. */
function moveMembers(crowd: DrawnCrowd): number {
  const { roster, viewed, frame } = crowd;
  const turns = Math.ceil(roster.length / MAX_READ_AT_ONCE);
  const maxPlaceWait = countWaits(crowd, MAX_PLACE_WAIT, turns);
  const maxMotionWait = countWaits(crowd, MAX_MOTION_WAIT, 2 * turns - 1);
  let count = 0;
  for (let i = 0; i < roster.length; i++) {
    const member = roster[i];
    const isViewed = member.view !== null || member.isNew || member.level !== FAR || needsView(crowd, member);
    const wait = isViewed ? 1 : Math.ceil(member.range / RANGE_PER_FRAME);
    const turn = frame + member.slot;
    const steadyWait = Math.min(wait, maxPlaceWait);
    if (turn % (member.isSteady ? steadyWait : (steadyWait + 1) >> 1) === 0) {
      readPlace(crowd, member);
      if (turns > 1) readVelocity(crowd, member);
    } else coast(crowd, member);
    // One that has just come close has a view at once, unless it has coasted.
    if ((rankMember(crowd, member) && turns === 1) || isViewed) {
      viewed[count++] = member;
      continue;
    }
    if (turn % Math.min(MOTION_WAITS * wait, maxMotionWait) === 0) readMotion(crowd, member);
    else runOn(crowd, member);
    writeFrames(crowd, member);
  }
  return count;
}

function poseViewed(crowd: DrawnCrowd, count: number): void {
  let openings = 0;
  for (let i = 0; i < count; i++) {
    const member = crowd.viewed[i];
    const mustOpen = needsView(crowd, member);
    const wantsView = mustOpen || member.level !== FAR;
    if (member.view) updateView(crowd, member, member.view);
    else if (member.isNew && wantsView) openView(crowd, member);
    else {
      readMotion(crowd, member);
      writeFrames(crowd, member);
      if (mustOpen || (wantsView && canOpenView(crowd, member) && openings++ < MAX_OPENINGS)) openView(crowd, member);
    }
    member.isNew = false;
    if (member.view) crowd.instances.data[member.slot * INSTANCE + IS_DRAWN] = 0;
  }
}

/** Call it each frame, once the world has advanced by `seconds` and the viewpoint is aimed. */
export function updateDrawnCrowd(crowd: DrawnCrowd, seconds: number): void {
  const { world } = crowd;
  const time = (world.tick + world.clock.blend) / world.tickRate;
  crowd.worldSeconds = time - crowd.worldTime;
  crowd.worldTime = time;
  crowd.seconds = seconds;
  crowd.frame++;
  followWorld(crowd);
  const count = moveMembers(crowd);
  giveLevels(crowd);
  poseViewed(crowd, count);
  crowd.instances.version++;
}
