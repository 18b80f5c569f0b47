// A guessed spawn on the roof, or outside the walls, would make a sealed level seem open all round.
import { castRay, cos, overlapCapsule, sin, type Vec3 } from "../index.ts";
import { findSpawn } from "../level/find-spawn.ts";
import { type Spot, surveyFloors } from "../level/floors.ts";
import { vec3 } from "../math/vector.ts";
import { type Bot, facesUp, lookDown } from "./bot.ts";
import type { Survey } from "./floors.ts";
import { findCentral, findNearest, flood, raise } from "./points.ts";

const LOOKS = 16;
/** The share of level looks that meet a wall, from inside one. */
const ENCLOSED = 0.75;
/** A walled area smaller than this share of the open one is a building in it. */
const MIN_SHARE = 1 / 3;
/** Metres. */
const MAX_ROOF = 1;
/** A closed shape this tall, with nothing on top, is likelier a room with its faces turned outwards than a slab. */
const MIN_ROOM = 2.5;

function isEnclosed({ world, settings }: Bot, feet: Vec3): boolean {
  const eye = raise(feet, settings.height / 2);
  const angles = Array.from({ length: LOOKS }, (_, i) => (2 * Math.PI * i) / LOOKS);
  return angles.filter((angle) => castRay(world, eye, vec3(cos(angle), 0, sin(angle)))).length >= ENCLOSED * LOOKS;
}

/** Whether a point is on a lid over a real floor. A ceiling that was modelled facing up looks like the best floor. */
function isOnLid(bot: Bot, feet: Vec3): boolean {
  const below = lookDown(bot, raise(feet, -MAX_ROOF - bot.settings.radius));
  return feet.y > bot.bounds.max.y - MAX_ROOF && !!below && (facesUp(below) || feet.y - below.point.y >= MIN_ROOM);
}

/** The largest first. */
function splitFloors(spots: Spot[]): Spot[][] {
  return flood(spots, (spot) => spot.neighbours).sort((a, b) => b.length - a.length);
}

function findRoomyMiddle({ world, settings: { radius, height } }: Bot, area: Spot[]): Vec3 | null {
  const isRoomy = ({ position, neighbours }: Spot): boolean =>
    neighbours.length === 4 && !overlapCapsule(world, raise(position, radius / 2), { radius, height });
  const roomy = area.filter(isRoomy);
  return roomy.length > 0 ? findCentral(roomy).position : null;
}

/** The loader's guess, unless that is in the open and much of the level is walled in. */
export function guessSpawn(bot: Bot, { soup, spots }: Survey, guess = findSpawn(soup)): Vec3 {
  if (!guess) throw new RangeError("auditLevel: no floor has room to stand on. Give the level `spawns`.");
  if (spots.length === 0 || isEnclosed(bot, guess)) return guess;
  const nearest = findNearest(spots, guess);
  const floors = splitFloors(spots);
  const openSize = floors.find((area) => area.includes(nearest))?.length ?? 0;
  for (const area of isOnLid(bot, guess) ? splitFloors(surveyFloors(soup, false)) : floors) {
    if (area.length < openSize * MIN_SHARE) break;
    const middle = area.includes(nearest) ? null : findRoomyMiddle(bot, area);
    if (middle && isEnclosed(bot, middle)) return middle;
  }
  return guess;
}
