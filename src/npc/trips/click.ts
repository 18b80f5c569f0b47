import { addScaled, normalizeVec3, type Vec3, vec3 } from "../../base/vector.ts";
import type { Character } from "../../character/character.ts";
import type { Controls } from "../../controls/controls.ts";
import { checkHandle } from "../../world/handles.ts";
import { castRay } from "../../world/queries/first.ts";
import { findWater, measureToWater } from "../../world/volumes/water.ts";
import type { World } from "../../world/world.ts";
import { checkNavigation, type Navigation } from "../navigation/navigation.ts";
import { findNearestPoint } from "../navigation/points.ts";
import { cancelTrip, getTrip, sendCharacterTo } from "./trip.ts";

/** Heights from the mesh within which a click on a wall or a prop counts for the floor beside it. */
const REACH = 2;

/** What a ray meets, nearest first: the surface of water, unless it starts under that, and then the level. */
function listSeenPoints(
  world: World,
  { settings }: Character,
  origin: Readonly<Vec3>,
  direction: Readonly<Vec3>,
): Vec3[] {
  const hit = castRay(world, origin, direction, { layers: settings.collidesWith, characters: false });
  const points = hit ? [hit.point] : [];
  if (findWater(world, origin)) return points;
  const way = normalizeVec3(vec3(), direction);
  const toWater = measureToWater(world, origin, way, hit?.distance ?? Infinity);
  return toWater < Infinity ? [addScaled(vec3(), origin, way, toWater), ...points] : points;
}

/** Makes a click or a tap on the level send the controls' character there. With null, it no longer does. */
export function setClickToMove(controls: Controls, navigation: Navigation | null): void {
  checkHandle("setClickToMove", controls, "intent", "what createControls returned");
  if (navigation !== null) {
    checkNavigation("setClickToMove", navigation);
  }
  controls.guide?.cancel(controls.character);
  controls.guide = navigation && {
    send(character, origin, direction): void {
      if (controls.world !== navigation.world) return;
      const options = { maxDistance: REACH * character.settings.height };
      const place = listSeenPoints(controls.world, character, origin, direction)
        .map((point) => findNearestPoint(navigation, point, options))
        .find(Boolean);
      if (place) sendCharacterTo(navigation, character, place);
    },
    isSteering: (character): boolean => getTrip(character) !== null,
    cancel: cancelTrip,
  };
}
