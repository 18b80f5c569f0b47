// How a follower gets through water and crawl spaces, and who may enter them.

import { flatDistance, type Vec3, vec3 } from "../../../base/vector.ts";
import type { Character } from "../../../character/character.ts";
import type { CharacterSettings } from "../../../character/settings.ts";
import { findWater } from "../../../world/volumes/water.ts";
import { findLowestHeight } from "../links/moves.ts";
import { type NavMesh, nearestOnSegment, type Polygon } from "../mesh.ts";
import type { Navigation } from "../navigation.ts";
import { canSwim } from "../water.ts";
import type { Corridor } from "./corridor.ts";

/** The share of `speed` that a full `input.move` is taken to give a body that swims or crawls. */
export const SLOW_GAIT = 0.5;
/** Radii before a crawl space at which it ducks. It must be more than it goes between two looks at its path. */
const DUCK_AHEAD = 4;

const spot = vec3();

/** Whether a character has what a polygon's terrain needs. */
export function canEnter(character: Character, { terrain }: Polygon, { features, settings }: Navigation): boolean {
  if (terrain === "swim") return canSwim(character);
  if (terrain !== "crawl") return true;
  return findLowestHeight(character.features, character.settings) <= findLowestHeight(features, settings);
}

/** Whether the body is in a crawl space, or about to be. */
export function mustCrawl({ polygons, portals }: NavMesh, corridor: Corridor, { state, settings }: Character): boolean {
  if (polygons[corridor.polygon].terrain === "crawl") return true;
  for (let at = corridor.portals.length - 1; at >= 0; at--) {
    const { to, left, right, link } = portals[corridor.portals[at]];
    const gap = flatDistance(nearestOnSegment(spot, left, right, state.position), state.position);
    if (link || gap > DUCK_AHEAD * settings.radius) break;
    if (to.terrain === "crawl") return true;
  }
  return false;
}

/** Turns `input.move` upstream, so that a swimmer goes the way that it pointed. */
export function allowForCurrent({ scratch }: Navigation, { input: { move }, state, settings }: Character): void {
  const current: Readonly<Vec3> | undefined = findWater(scratch.world, state.position, state.height / 2)?.current;
  const { swimSpeed = SLOW_GAIT * settings.speed }: CharacterSettings & { swimSpeed?: number } = settings;
  if (!current || swimSpeed === 0) return;
  const x = move.x - current.x / swimSpeed;
  const z = move.z - current.z / swimSpeed;
  const scale = 1 / Math.max(1, Math.sqrt(x * x + z * z));
  move.x = x * scale;
  move.z = z * scale;
}
