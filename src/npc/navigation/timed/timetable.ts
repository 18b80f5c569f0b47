// Where a platform will be, and stand-ins that take the same poses in the scratch world.

import { copyPose, createPose, type Pose, toWorld } from "../../../base/pose.ts";
import { type Box, boxesTouch, emptyBox, padBox, type Vec3 } from "../../../base/vector.ts";
import { RIDING_RULES } from "../../../character/riding/rules.ts";
import { createMesh, type Mesh } from "../../../collision/mesh.ts";
import { addToScene, poseMesh, removeFromScene } from "../../../collision/scene.ts";
import { giveMotion, type MovingMesh } from "../../../world/moving/motion.ts";
import { poseToUpright } from "../../upright/frame.ts";
import { isCollider } from "../bake/level/solids.ts";
import { createSampler, findSweep, type Sweep } from "../bake/level/sweeps.ts";
import type { Navigation } from "../navigation.ts";

/** As much of a navigation as exists while it is being baked. */
export interface Site extends Pick<Navigation, "world" | "profile" | "scratch" | "mesh"> {
  /** Those that a bake began with, since the game may add and remove some meanwhile. Left out for the world's own. */
  readonly platforms?: readonly Mesh[];
}

/** A copy of a platform in the upright frame, which may be posed at any tick. It has the platform's key and id. */
export type StandIn = MovingMesh;

/** Metres by which a platform may stray from the poses that were sampled. */
const SWEEP_MARGIN = 2;

const standIns: WeakMap<Sweep, StandIn> = /* @__PURE__ */ new WeakMap();

function createStandIn({ world }: Site, platform: MovingMesh, { box }: Sweep): StandIn {
  const { key, shape, scale, surface, parts, oneWay, layers } = platform;
  const mesh = createMesh("bakeNavigation", { key, shape, scale, surface, parts, oneWay, layers, ...createPose() });
  const sample = createSampler(world, platform);
  const standIn = giveMotion(mesh, padBox(emptyBox(), box, SWEEP_MARGIN + platform.motion.radius), (tick) => {
    const { motion } = standIn;
    motion.tick = tick;
    try {
      const { from, to } = sample(tick);
      copyPose(motion.from, poseToUpright(world, from));
      copyPose(motion.to, poseToUpright(world, to));
    } catch {
      // A `poseAt` that has no answer for this time is taken to stay where it is.
      copyPose(motion.from, copyPose(motion.to, poseToUpright(world, platform.motion.to)));
    }
    poseMesh(world.scene, platform);
  });
  return standIn;
}

/** Null for a mesh that is gone, or is not a platform. */
export function findStandIn(site: Site, platform: Mesh | undefined): StandIn | null {
  const sweep = platform && findSweep(site.world, site.profile, platform);
  if (!sweep) return null;
  if (!standIns.has(sweep)) standIns.set(sweep, createStandIn(site, platform as MovingMesh, sweep));
  return standIns.get(sweep) as StandIn;
}

/** The answer is good until the stand-in is posed again. */
export function poseAtTick({ motion }: StandIn, tick: number): Pose {
  if (motion.tick !== tick) motion.catchUp?.(tick);
  return motion.to;
}

/** Where a point of a platform is at the end of a tick. */
export function placeAtTick(out: Vec3, standIn: StandIn, local: Readonly<Vec3>, tick: number): Vec3 {
  return toWorld(out, local, poseAtTick(standIn, tick));
}

/** Does some work with every platform that comes into a box put in the scratch world, and leaves that as it was. */
export function withPlatforms<Result>(site: Site, box: Box, work: () => Result): Result {
  const { world } = site.scratch;
  const { scene, riding, tick } = world;
  const { isPlain } = scene;
  const staged = (site.platforms ?? site.world.scene.moving.items)
    .filter((mesh) => isCollider(mesh, site.profile))
    .flatMap((mesh) => findStandIn(site, mesh) ?? [])
    .filter(({ reach }) => boxesTouch(reach, box));
  for (const standIn of staged) addToScene(scene, standIn);
  world.riding = RIDING_RULES;
  try {
    return work();
  } finally {
    for (const standIn of staged) removeFromScene(scene, standIn);
    Object.assign(world, { riding, tick });
    Object.assign(scene, { isPlain, tick });
  }
}
