import { type Box, distance, type Vec3, vec3 } from "../math/vector.ts";
import type { Soup } from "./flatten.ts";
import { HEADROOM, type Spot, surveyFloors } from "./floors.ts";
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

/** Finds level ground with room for a body 1 m wide and 2 m tall, well inside the level's main area. */
export function findSpawn(soup: Soup): Vec3 | null {
  if (soup.indices.length === 0) return null;
  return search(soup, surveyFloors(turnPropsOutward(soup), true)) ?? search(soup, surveyFloors(soup, false));
}

function search(soup: Soup, spots: Spot[]): Vec3 | null {
  let tries = Math.max(MIN_TRIES, MAX_TRIANGLE_TESTS / (soup.indices.length / 3));
  for (const area of rankAreas(spots)) {
    const ranked = rankSpots(area);
    // The best few stand side by side and may fail for one reason, so later tries spread out.
    for (let at = 0; at < ranked.length; at += 1 + Math.floor(at * SPREAD)) {
      if (tries-- <= 0) return null;
      if (!touchesBox(soup, bodyAt(ranked[at]))) return ranked[at].position;
    }
  }
  return null;
}

/** Splits the spots into connected areas, the likeliest place of play first. */
function rankAreas(spots: Spot[]): Spot[][] {
  const seen = new Set<Spot>();
  const areas: { members: Spot[]; score: number }[] = [];
  for (const start of spots) {
    if (seen.has(start)) continue;
    const members = [start];
    seen.add(start);
    for (const { neighbours } of members) {
      for (const next of neighbours) if (!seen.has(next) && seen.add(next)) members.push(next);
    }
    areas.push({ members, score: members.reduce((sum, spot) => sum + weigh(spot), 0) });
  }
  return areas.sort((a, b) => b.score - a.score).map(({ members }) => members);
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
  const oddness = (spot: Spot): number => Number(spot.isCovered !== isIndoors);
  return area
    .map((spot) => ({ spot, inset: insets.get(spot) ?? ENOUGH_INSET, offset: distance(spot.position, middle) }))
    .sort((a, b) => b.inset - a.inset || oddness(a.spot) - oddness(b.spot) || a.offset - b.offset)
    .map(({ spot }) => spot);
}

/** Grid steps to the nearest edge, step or slope, for the spots that are near one. */
function measureInsets(area: Spot[]): Map<Spot, number> {
  const insets = new Map<Spot, number>();
  for (const spot of area) {
    const even = spot.neighbours.filter(({ position }) => Math.abs(position.y - spot.position.y) <= FLOOR_ROUGHNESS);
    if (spot.neighbours.length < 4) insets.set(spot, 0);
    else if (even.length < 4 || spot.flatness < LEVEL_FLATNESS) insets.set(spot, spot.flatness);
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
