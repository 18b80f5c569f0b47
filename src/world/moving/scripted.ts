// Platforms whose pose comes from the game's callback. It is asked before a tick, so never in the middle of a solve.

import { isSoundVec3 } from "../../base/check.ts";
import { checkNames } from "../../base/options.ts";
import {
  checkPose,
  copyPose,
  createPose,
  isSoundQuat,
  normalizeQuat,
  type Pose,
  poseToWorld,
} from "../../base/pose.ts";
import { clearBox, emptyBox } from "../../base/vector.ts";
import { sweepBox } from "../../character/riding/movers.ts";
import type { Mesh } from "../../collision/mesh.ts";
import { type PartKey, usePart, type WorldPart } from "../part.ts";
import type { World } from "../world.ts";
import {
  createSpan,
  extendReach,
  findRadius,
  giveMotion,
  growByPose,
  IDENTITY,
  isReachSlack,
  type MovingMesh,
  NO_TICK,
  POSE,
  type Span,
} from "./motion.ts";
import { type Moment, sampleSpan, type Timeline } from "./timeline.ts";

export type PoseAt = (seconds: number, pose: Pose) => void;

export interface ScriptedPlatform {
  readonly mesh: MovingMesh;
  /** Its pose at 0 seconds, if it has one then. */
  readonly first: Pose;
  /** Plain data that tells its route from others. It asks the callback. */
  describeRoute?(): unknown;
  /** The span of the world's own tick, which is what a capture records. */
  present: Span;
  /** The span of the tick being run or rewound to. */
  next: Span;
  /** Fills the span of a tick. A replay replaces it, to feed back what was recorded. */
  fill(out: Span, tick: number, earlier: Span): void;
}

export interface ScriptedPlatforms extends WorldPart {
  /** In the order of adding. */
  platforms: ScriptedPlatform[];
}

export const SCRIPTED_PLATFORMS: PartKey<ScriptedPlatforms> = { name: "platforms" };

/** Seconds at which a route is sampled for a key. They are not round, since routes often meet at round ones. */
const ROUTE_MOMENTS = [0.73, 11.3];

/** An arrow function may return anything by accident, so only a pose's own members count. */
function takeReturned(pose: Pose, { position, rotation }: Partial<Pose>): void {
  pose.position = position ?? pose.position;
  pose.rotation = rotation ?? pose.rotation;
}

/** Refuses a pose that was written or returned under other names. */
function checkWritten(name: string, { position: _, rotation: __, ...added }: Pose, returned: object): void {
  checkNames(name, added, POSE);
  if ("position" in returned || "rotation" in returned || "quaternion" in returned) checkNames(name, returned, POSE);
}

function createTimeline(name: string, mesh: Mesh, poseAt: PoseAt, tickRate: number): Timeline {
  // The callback may replace the pose's members with objects of its own, which must not be written to.
  const own = createPose();
  const pose = { ...own };
  let isFirst = true;
  const sample = ({ seconds }: Moment, out: Pose): void => {
    copyPose(own, IDENTITY);
    pose.position = own.position;
    pose.rotation = own.rotation;
    const returned: unknown = poseAt(seconds, pose);
    if (isFirst) checkWritten(`${name}: poseAt's pose`, pose, Object(returned));
    isFirst = false;
    if (typeof returned === "object" && returned !== null) takeReturned(pose, returned);
    if (!pose.position || !isSoundVec3(pose.position) || !isSoundQuat(pose.rotation)) {
      checkPose(`${name} at ${seconds} s: poseAt's pose`, pose);
    }
    normalizeQuat(copyPose(out, pose).rotation);
    if (mesh.pose) poseToWorld(out, mesh.pose);
  };
  return { sample, tickRate, radius: findRadius(mesh) };
}

/** Null where the route has no pose, as before the start of one that is added in play. */
function trySample(timeline: Timeline, seconds: number): Pose | null {
  const pose = createPose();
  try {
    timeline.sample({ seconds }, pose);
    return pose;
  } catch {
    return null; // A tick that comes to a fault reports it.
  }
}

/** Asks the callback for the present pose, and throws if that is faulty. */
export function createScriptedPlatform(name: string, world: World, mesh: Mesh, poseAt: PoseAt): ScriptedPlatform {
  const timeline = createTimeline(name, mesh, poseAt, world.tickRate);
  const fill = (out: Span, tick: number, earlier: Span): void => sampleSpan(out, timeline, tick, earlier);
  const first = trySample(timeline, 0) ?? mesh.pose ?? createPose();
  const present = createSpan();
  fill(present, world.tick, present);
  const extent = emptyBox();
  growByPose(extent, mesh, present.to);

  const moving = giveMotion(mesh, extent, (tick) => {
    const { from, to } =
      tick === platform.present.tick || tick !== platform.next.tick ? platform.present : platform.next;
    copyPose(moving.motion.from, from);
    copyPose(moving.motion.to, to);
    moving.motion.tick = tick;
  });
  const describeRoute = (): unknown => ROUTE_MOMENTS.map((seconds) => trySample(timeline, seconds));
  const platform: ScriptedPlatform = { mesh: moving, first, present, next: createSpan(), fill, describeRoute };
  return platform;
}

function prepareSpan({ scene }: World, platform: ScriptedPlatform, tick: number): void {
  const { mesh, present, next } = platform;
  if (present.tick === tick) return;
  try {
    platform.fill(next, tick, present.tick === tick - 1 ? present : next);
  } catch (error) {
    next.tick = NO_TICK;
    throw error;
  }
  mesh.motion.tick = NO_TICK;
  const swept = sweepBox(mesh, next.from, next.to);
  if (isReachSlack(mesh, swept)) {
    clearBox(mesh.reach);
    extendReach(scene, mesh, sweepBox(mesh, present.from, present.to));
    extendReach(scene, mesh, sweepBox(mesh, next.from, next.to));
  } else extendReach(scene, mesh, swept);
}

function takeSpan(platform: ScriptedPlatform, tick: number): void {
  const { present, next } = platform;
  if (next.tick !== tick || present.tick === tick) return;
  platform.present = next;
  platform.next = present;
}

function restoreSpan(world: World, platform: ScriptedPlatform): void {
  platform.present.tick = NO_TICK;
  platform.next.tick = NO_TICK;
  try {
    prepareSpan(world, platform, world.tick);
    takeSpan(platform, world.tick);
  } catch {
    // A restore is never left half done. The next tick asks for this pose again, and reports the fault.
  }
}

function createScriptedPlatforms(world: World): ScriptedPlatforms {
  const part: ScriptedPlatforms = {
    platforms: [],
    prepareTick(tick: number): void {
      const { platforms } = part;
      for (let i = 0; i < platforms.length; i++) prepareSpan(world, platforms[i], tick);
    },
    finishTick(tick: number): void {
      for (let i = 0; i < part.platforms.length; i++) takeSpan(part.platforms[i], tick);
    },
    onRemoveItem(_, item): void {
      if ((item as Mesh).motion) part.platforms = part.platforms.filter(({ mesh }) => mesh !== item);
    },
    onRestore(): void {
      for (const platform of part.platforms) restoreSpan(world, platform);
    },
  };
  return part;
}

export function addScriptedPlatform(world: World, platform: ScriptedPlatform): void {
  usePart(world, SCRIPTED_PLATFORMS, createScriptedPlatforms).platforms.push(platform);
}
