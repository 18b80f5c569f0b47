// Keeps an NPC out of obstacles that have come since it found its path, or that others steer it towards.

import { dot, flatDistance, vec3 } from "../../base/vector.ts";
import type { Navigation } from "../navigation/navigation.ts";
import { findOutlines, type Layer, meetsOutline } from "../navigation/obstacles/layer.ts";
import { findObstacleLayer, getObstacleVersion } from "../navigation/obstacles/obstacles.ts";
import { findWayOut, measureDepth } from "../navigation/obstacles/outline.ts";
import { BEND, beginCorner, createCorner } from "../navigation/paths/route.ts";
import type { Npc } from "../npc.ts";
import { isTravelling, wantPlan } from "./leg.ts";

/** Radii from a bend within which it goes straight on if it can. In a throng, few get to the very spot. */
const NEAR_BEND = 4;
/** Metres from an outline at which it is stopped, and the share of its move that it must lose to look for a new way. */
const SKIN = 0.02;
const HEAD_ON = 0.5;

const corner = /* @__PURE__ */ createCorner();
const outward = vec3();
const bend = vec3();

function isPathShut(layer: Layer, { mesh }: Navigation, { character, state: { corridor } }: Npc): boolean {
  return meetsOutline(layer, mesh, corridor, beginCorner(corner, corridor, character.state.position, corridor.polygon));
}

function passBend(layer: Layer, navigation: Navigation, npc: Npc): void {
  const { corridor, leg } = npc.state;
  const { bends } = corridor;
  const { state, settings } = npc.character;
  bend.x = bends[bends.length - BEND];
  bend.z = bends[bends.length - BEND + 2];
  // What has held it up is not in this layer.
  if (leg.blockages.length > 0 || flatDistance(state.position, bend) > NEAR_BEND * settings.radius) return;
  const passed = bends.splice(-BEND);
  if (isPathShut(layer, navigation, npc)) bends.push(...passed);
  else corridor.ticksLeft = 0;
}

/** Runs at each decision. It searches again if obstacles have changed so as to shut its way, or perhaps open a better. */
export function watchObstacles(navigation: Navigation, npc: Npc): void {
  const { state } = npc;
  const { corridor, leg } = state;
  if (corridor.status !== "walking" || corridor.version !== navigation.edition) return;
  const version = getObstacleVersion(navigation.world);
  const layer = findObstacleLayer(navigation);
  if (layer && corridor.bends.length > 0) passBend(layer, navigation, npc);
  if (leg.obstacleVersion === version) return;
  leg.obstacleVersion = version;
  if (corridor.isDetour || (layer && isPathShut(layer, navigation, npc))) wantPlan(npc);
}

/** Takes from `input.move` whatever would carry a walking body into an obstacle. */
export function keepOutOfObstacles(navigation: Navigation, npc: Npc): void {
  const layer = findObstacleLayer(navigation);
  const { corridor, cruise } = npc.state;
  if (!layer || corridor.status === "crossing" || corridor.version !== navigation.edition) return;
  const { state, settings, input } = npc.character;
  const { move } = input;
  const outlines = findOutlines(layer, corridor.polygon);
  const stride = (settings.speed * Math.sqrt(dot(move, move))) / navigation.world.tickRate;
  for (let i = 0; i < outlines.length; i++) {
    const gap = -measureDepth(outlines[i], state.position);
    if (gap < settings.radius) cruise.ticks = 0;
    if (gap > SKIN + stride) continue;
    const inward = -dot(move, findWayOut(outward, outlines[i], state.position));
    const excess = inward - (Math.max(0, gap) * navigation.world.tickRate) / settings.speed;
    if (!(excess > 0)) continue;
    if (excess * excess > HEAD_ON * HEAD_ON * dot(move, move) && isTravelling(npc)) wantPlan(npc);
    move.x += outward.x * excess;
    move.z += outward.z * excess;
  }
}
