// Draws many characters for the price of a few: the closest have views, and the rest are instances.

import { createPose } from "../../base/pose.ts";
import { blendView } from "../../character/draw.ts";
import type { World } from "../../index.ts";
import type { Figure } from "../figure.ts";
import { createBakedClips, type PaletteBone } from "./bake.ts";
import { createDrawList, createViewpoint } from "./culling.ts";
import { giveLevels, rankMember } from "./levels.ts";
import { followWorld } from "./members.ts";
import { readMotion, runOn, writeFrames } from "./playheads.ts";
import { createTable, INSTANCE, IS_DRAWN, POSITION, QUATERNION } from "./table.ts";
import { type CrowdAdapter, type CrowdView, type DrawnCrowd, FAR, type Member, type Troop } from "./types.ts";
import { canOpenView, needsView, openView, updateView } from "./views.ts";

/** Motions that are read in a frame, of members that are seen and of the others. In a larger crowd they take turns. */
const SEEN_READS = 800;
const UNSEEN_READS = 400;
/** Seconds within which each has its turn, however large the crowd. */
const MAX_READ_WAIT = 0.15;
/** Views that are opened in one frame, since each may copy a model. */
const MAX_OPENINGS = 6;
/** How much farther from its soles than it is long a body may reach, as when its arms are up. */
const REACH = 1.5;
/** Updates for which what nobody uses is kept, so that a respawn does not bake and compile it again. */
export const KEEP_FRAMES = 600;

const drawn = { yaw: 0, .../* @__PURE__ */ createPose() };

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
    playheads: new Float32Array(),
    fades: new Float32Array(),
    closest: [],
    ranges: [],
    closestCount: 0,
    seenCount: 0,
    frame: 0,
    seconds: 0,
    worldSeconds: 0,
    worldTime: 0,
    canInstance: true,
    isMirrored: false,
  };
}

function placeMember({ world, instances: { data } }: DrawnCrowd, { character, slot }: Member): void {
  blendView(world, drawn, character, world.clock);
  const { position, rotation } = drawn;
  const at = slot * INSTANCE;
  data[at + POSITION] = position.x;
  data[at + POSITION + 1] = position.y;
  data[at + POSITION + 2] = position.z;
  data[at + IS_DRAWN] = character.state.hold === "unplaced" ? 0 : 1;
  data[at + QUATERNION] = rotation.x;
  data[at + QUATERNION + 1] = rotation.y;
  data[at + QUATERNION + 2] = rotation.z;
  data[at + QUATERNION + 3] = rotation.w;
}

/** Frames between reads of each one's motion. It is 1 once the world has jumped in time, as on a restore. */
function findReadInterval({ worldSeconds }: DrawnCrowd, members: number, reads: number): number {
  return Math.max(1, Math.min(Math.ceil(members / reads), Math.floor(MAX_READ_WAIT / worldSeconds)));
}

function poseMembers(crowd: DrawnCrowd): void {
  const { roster, seenCount, frame } = crowd;
  const seenInterval = findReadInterval(crowd, seenCount, SEEN_READS);
  const unseenInterval = findReadInterval(crowd, roster.length - seenCount, UNSEEN_READS);
  let openings = 0;
  for (let i = 0; i < roster.length; i++) {
    const member = roster[i];
    const mustOpen = needsView(crowd, member);
    const wantsView = mustOpen || member.level !== FAR;
    if (member.view) updateView(crowd, member, member.view);
    else if (member.isNew && wantsView) openView(crowd, member);
    else {
      const isDue = (frame + member.slot) % (member.isSeen ? seenInterval : unseenInterval) === 0;
      if (isDue || wantsView || member.isNew) readMotion(crowd, member);
      else runOn(crowd, member);
      writeFrames(crowd, member);
      if (mustOpen || (wantsView && canOpenView(crowd, member) && openings++ < MAX_OPENINGS)) openView(crowd, member);
    }
    member.isNew = false;
    if (member.view) crowd.instances.data[member.slot * INSTANCE + IS_DRAWN] = 0;
  }
}

/** Call it each frame, once the world has advanced by `seconds` and the viewpoint is aimed. */
export function updateDrawnCrowd(crowd: DrawnCrowd, seconds: number): void {
  const { world, roster } = crowd;
  const time = (world.tick + world.clock.blend) / world.tickRate;
  crowd.worldSeconds = time - crowd.worldTime;
  crowd.worldTime = time;
  crowd.seconds = seconds;
  crowd.frame++;
  followWorld(crowd);
  let seen = 0;
  for (let i = 0; i < roster.length; i++) {
    placeMember(crowd, roster[i]);
    rankMember(crowd, roster[i]);
    if (roster[i].isSeen) seen++;
  }
  crowd.seenCount = seen;
  giveLevels(crowd);
  poseMembers(crowd);
  crowd.instances.version++;
}
