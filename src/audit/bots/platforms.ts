// Where moving meshes go, so that a bot can turn up when one is near.

import { rotateVec3 } from "../../base/pose.ts";
import { AXES, addVec3, distance, padBox, vec3 } from "../../base/vector.ts";
import { findOwnBounds } from "../../collision/placement.ts";
import { type Box, getMeshPose, type Mesh, type Vec3, type World } from "../../index.ts";
import { toUpright } from "../../npc/upright/frame.ts";
import { listLevelMeshes } from "../../world/level/meshes.ts";
import { prepareTick } from "../../world/tick.ts";
import { boxRound, middleOf } from "../points.ts";

export interface Route {
  readonly mesh: Mesh;
  /** Metres from the middle of its top to its farthest corner. */
  readonly radius: number;
  /** The middle of its top, at regular ticks. */
  readonly stops: readonly { tick: number; position: Vec3 }[];
  readonly reach: Box;
}

const WATCHED_SECONDS = 90;
const STOPS = 300;

/** Puts the world, and so its platforms, at a tick. */
export function setTick(world: World, tick: number): void {
  world.tick = tick;
  prepareTick(world, tick);
}

/** Where the middle of a mesh's top is now. */
export function findDeck(world: World, mesh: Mesh): Vec3 {
  const { position, rotation } = getMeshPose(world, mesh);
  return toUpright(world, addVec3(vec3(), position, rotateVec3(vec3(), findOwnTop(world, mesh), rotation)));
}

/** The middle of the top of a mesh's own box. Where the world's up is not +y, its top is whichever side faces up now. */
function findOwnTop(world: World, mesh: Mesh): Vec3 {
  const bounds = findOwnBounds(mesh);
  const up = world.up.y === 1 ? world.up : rotateVec3(vec3(), world.up, getMeshPose(world, mesh).rotation, -1);
  const axis = AXES.reduce((best, it) => (Math.abs(up[it]) > Math.abs(up[best]) ? it : best));
  const top = middleOf(bounds);
  top[axis] = (up[axis] > 0 ? bounds.max : bounds.min)[axis];
  return top;
}

export function traceRoutes(world: World): Route[] {
  const moving = listLevelMeshes(world).filter(({ motion, source }) => motion && source.triangleCount > 0);
  return moving.map((mesh) => {
    const stops = Array.from({ length: STOPS }, (_, i) => {
      const tick = Math.round((i * WATCHED_SECONDS * world.tickRate) / STOPS);
      setTick(world, tick);
      return { tick, position: findDeck(world, mesh) };
    });
    const { min, max } = findOwnBounds(mesh);
    const top = findOwnTop(world, mesh);
    const radius = Math.max(distance(min, top), distance(max, top));
    const reach = boxRound(stops);
    return { mesh, radius, stops, reach: padBox(reach, reach, radius) };
  });
}
