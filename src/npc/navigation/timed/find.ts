// Finds the links that wait for a platform: rides between its landings, and ways through the space that it sweeps.

import { type Box, boxesTouch, emptyBox, padBox } from "../../../base/vector.ts";
import { listOwners } from "../bake/level/sweeps.ts";
import type { Work } from "../bake/work.ts";
import type { Navigation } from "../navigation.ts";
import { findDetourLimit } from "./find/landings.ts";
import { findDoors } from "./find/passes.ts";
import { findRides } from "./find/rides.ts";
import { isSameSurvey, listNetworks, type Network, surveyNetwork } from "./find/survey.ts";
import type { TimedLink } from "./passage.ts";
import type { Site } from "./timetable.ts";

interface Rebuild {
  readonly before: Pick<Navigation, "mesh" | "timed">;
  readonly changes: readonly Box[];
}

/** Body heights from a platform's path within which a passenger may meet a thing. */
const PASSENGER_RANGE = 3;

/** A change that no passenger meets may still move a landing, or join two. The links are kept if it does neither. */
function* linkNetwork(site: Site, network: Network, rebuild?: Rebuild): Work<TimedLink[]> {
  const { settings, tileSize } = site.profile;
  const { paths, box } = network;
  const isChanged = (range: number): boolean => {
    const near = padBox(emptyBox(), box, PASSENGER_RANGE * settings.height + range);
    return rebuild?.changes.some((change) => boxesTouch(change, near)) ?? true;
  };
  const kept = rebuild?.before.timed.filter(({ timed }) => paths.some(({ mesh }) => mesh.id === timed.platform)) ?? [];
  if (!isChanged(Math.max(tileSize, findDetourLimit(site, box)))) return kept;
  const survey = yield* surveyNetwork(site, network);
  const earlier = rebuild && !isChanged(0) && (yield* surveyNetwork({ ...site, mesh: rebuild.before.mesh }, network));
  if (earlier && isSameSurvey(earlier, survey)) return kept;
  const ground = { ...site, tried: new Map() };
  const links = yield* findRides(ground, survey);
  for (const line of survey.lines) links.push(...(yield* findDoors(ground, line)));
  return links;
}

/** The links of every platform. In a rebuild, those that the `changes` leave alone are kept from `before`. */
export function* findTimedLinks(baking: Site, rebuild?: Rebuild): Work<TimedLink[]> {
  const { profile, scratch } = baking;
  const site = { ...baking, platforms: listOwners(scratch.sweeps) };
  const links: TimedLink[] = [];
  if (!profile.links || profile.settings.speed === 0) return links;
  for (const network of yield* listNetworks(site)) links.push(...(yield* linkNetwork(site, network, rebuild)));
  return links;
}
