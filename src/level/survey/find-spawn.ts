import { type Box, distance, type Vec3, vec3 } from "../../base/vector.ts";
import type { Soup } from "../scene/flatten.ts";
import { flood } from "./flood.ts";
import { HEADROOM, measureRise, type Spot, surveyFloors } from "./floors.ts";
import { isEnclosed } from "./section.ts";
import { touchesBox } from "./touches-box.ts";
import { turnPropsOutward } from "./winding.ts";

/** Metres. */
const HALF_WIDTH = 0.5;
const FLOOR_ROUGHNESS = 0.05;

/** About 5 degrees. */
const LEVEL_FLATNESS = 0.996;
/** Grid steps from a floor's edge beyond which further is no better. */
const ENOUGH_INSET = 4;
/** Each try skips this share of the spots passed so far. */
const SPREAD = 0.2;
/** Bounds the triangle tests, since each try looks at the whole level. */
const MAX_TRIANGLE_TESTS = 40_000_000;
const MIN_TRIES = 8;

/** How much a spot counts towards its area being the one that the level is played in. */
const OPEN_WEIGHT = 1;
const COVERED_WEIGHT = 3;
const ROOF_WEIGHT = 0.2;

/** A walled area smaller than this share of the open one is a building in it. */
const MIN_WALLED_SHARE = 1 / 3;
/** Metres. */
const EYE_HEIGHT = 1;
const MAX_ROOF_THICKNESS = 1;
/** A closed shape this tall, with nothing on top, is likelier a room with its faces turned outwards than a slab. */
const MIN_ROOM_HEIGHT = 2.5;

interface Search {
  readonly soup: Soup;
  /** How many more times the whole level may be looked at. */
  tries: number;
}

/** A spot with room for a body, and the connected floor that it is in. */
interface Choice {
  spot: Spot;
  area: Spot[];
}

/**
 * Finds level ground with room for a body 1 m wide and 2 m tall, well inside the level's main area.
 * A sealed level has a roof, and often ground round it, so a place in the open gives way to a large one that is walled in.
 */
export function findSpawn(soup: Soup): Vec3 | null {
  if (soup.indices.length === 0) return null;
  const areas = rankAreas(surveyFloors(turnPropsOutward(soup), true));
  const best = choose(soup, areas) ?? choose(soup, rankAreas(surveyFloors(soup, false)));
  if (!best || isWalledIn(soup, best.spot)) return best?.spot.position ?? null;

  const least = best.area.length * MIN_WALLED_SHARE;
  const rooms = listSpotsUnderLid(soup, best.spot);
  const rivals =
    rooms.length >= least ? rankAreas(rooms) : areas.filter((it) => it !== best.area && it.length >= least);
  return (choose(soup, rivals, isWalledIn) ?? best).spot.position;
}

/** The first area whose best spot is wanted. */
function choose(soup: Soup, areas: Spot[][], isWanted: typeof isWalledIn = () => true): Choice | null {
  const search = { soup, tries: Math.max(MIN_TRIES, MAX_TRIANGLE_TESTS / (soup.indices.length / 3)) };
  for (const area of areas) {
    if (search.tries <= 0) break;
    const spot = findRoomySpot(search, area);
    if (spot && isWanted(soup, spot)) return { spot, area };
  }
  return null;
}

function findRoomySpot(search: Search, area: Spot[]): Spot | null {
  const ranked = rankSpots(area);
  // The best few stand side by side and may fail for one reason, so later tries spread out.
  for (let at = 0; at < ranked.length && search.tries-- > 0; at += 1 + Math.floor(at * SPREAD)) {
    if (!touchesBox(search.soup, bodyAt(ranked[at]))) return ranked[at];
  }
  return null;
}

function isWalledIn(soup: Soup, { position: { x, y, z } }: Spot): boolean {
  return isEnclosed(soup, vec3(x, y + EYE_HEIGHT, z));
}

/**
 * A ceiling that was modelled facing up passes for the best floor, and the rooms beneath for the inside of a solid.
 * If a spot is on such a lid, this gives the level's covered floors, whichever way they face.
 */
function listSpotsUnderLid(soup: Soup, { position: { x, y, z } }: Spot): Spot[] {
  if (y < soup.bounds.max.y - MAX_ROOF_THICKNESS || y < soup.bounds.min.y + HEADROOM) return [];
  const covered = surveyFloors(soup, false).filter((spot) => spot.isCovered);
  const below = covered.findLast(({ position }) => position.x === x && position.z === z && position.y < y);
  return below && (below.facesUp || y - below.position.y >= MIN_ROOM_HEIGHT) ? covered : [];
}

/** Splits the spots into connected areas, the likeliest place of play first. */
function rankAreas(spots: Spot[]): Spot[][] {
  return flood(spots, (spot) => spot.neighbours)
    .map((members) => ({ members, score: members.reduce((sum, spot) => sum + weigh(spot), 0) }))
    .sort((a, b) => b.score - a.score)
    .map(({ members }) => members);
}

function weigh({ isCovered, isRaised }: Spot): number {
  if (isCovered) return COVERED_WEIGHT;
  return isRaised ? ROOF_WEIGHT : OPEN_WEIGHT;
}

/** Spots clear of edges and slopes first, then indoor ones if the area is mostly indoors, then those near the middle. */
function rankSpots(area: Spot[]): Spot[] {
  const insets = measureInsets(area);
  const mean = (axis: keyof Vec3): number => area.reduce((sum, spot) => sum + spot.position[axis], 0) / area.length;
  const middle = vec3(mean("x"), mean("y"), mean("z"));
  const isIndoors = area.filter((spot) => spot.isCovered).length > area.length / 2;
  return area
    .map((spot) => ({
      spot,
      inset: insets.get(spot) ?? ENOUGH_INSET,
      oddness: Number(spot.isCovered !== isIndoors),
      offset: distance(spot.position, middle),
    }))
    .sort((a, b) => b.inset - a.inset || a.oddness - b.oddness || a.offset - b.offset)
    .map(({ spot }) => spot);
}

function countEven(spot: Spot): number {
  let count = 0;
  for (const next of spot.neighbours) if (measureRise(spot, next) <= FLOOR_ROUGHNESS) count++;
  return count;
}

/** Grid steps to the nearest edge, step or slope, for the spots that are near one. */
function measureInsets(area: Spot[]): Map<Spot, number> {
  const insets = new Map<Spot, number>();
  for (const spot of area) {
    if (spot.neighbours.length < 4) insets.set(spot, 0);
    else if (spot.flatness < LEVEL_FLATNESS || countEven(spot) < 4) insets.set(spot, spot.flatness);
  }
  for (const [{ neighbours }, inset] of insets) {
    if (inset + 1 >= ENOUGH_INSET) continue;
    for (const next of neighbours) if (!insets.has(next)) insets.set(next, inset + 1);
  }
  return insets;
}

/** The space that a body needs, lifted just enough to clear the floor's own slope. */
function bodyAt({ position: { x, y, z }, flatness }: Spot): Box {
  const slope = Math.sqrt(Math.max(1 - flatness * flatness, 0)) / flatness;
  const lift = FLOOR_ROUGHNESS + slope * HALF_WIDTH * Math.SQRT2;
  return {
    min: vec3(x - HALF_WIDTH, y + lift, z - HALF_WIDTH),
    max: vec3(x + HALF_WIDTH, y + HEADROOM, z + HALF_WIDTH),
  };
}
