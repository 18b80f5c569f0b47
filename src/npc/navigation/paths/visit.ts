// One step of a search: what the ways out of a polygon cost, and who may take them.

import { clamp, copyVec3, distance, lerpVec3, readVec3, type Vec3, vec3 } from "../../../base/vector.ts";
import type { CharacterSettings } from "../../../character/settings.ts";
import { canCross } from "../links/plans.ts";
import { type NavigationLink, type Portal, side } from "../mesh.ts";
import type { Navigation } from "../navigation.ts";
import { findCost } from "./belts.ts";
import { COST, END, EXIT, type Exits, FIRST_EXIT, IS_PLAIN, LEFT, PORTAL, packPolygon, RIGHT, TO } from "./exits.ts";
import { acceptOffer } from "./frontier.ts";
import { canEnter } from "./gaits.ts";
import type { PathOptions, PathSearch } from "./search.ts";

/** Seconds of walking that a link costs beyond its own time, for the stop before it. */
const LINK_PENALTY = 1;
/** Overrating the way still to go keeps a search from trying every route of nearly the same length. */
export const HASTE = 1.05;
/** Those routes multiply with distance, so the part beyond this many metres is overrated by that much more. */
const FAR = 100;
const FAR_HASTE = 0.07;

const here = vec3();
const edge = { left: vec3(), right: vec3() };

export function canTake(
  link: NavigationLink,
  { character, links = true }: PathOptions,
  { settings }: Navigation,
): boolean {
  return links && (!character || canCross(character, link, settings));
}

export function mayPass({ link, from, to }: Portal, options: PathOptions, navigation: Navigation): boolean {
  const { character } = options;
  if (link && !canTake(link, options, navigation)) return false;
  return !character || to.terrain === from.terrain || canEnter(character, to, navigation);
}

export function priceLink({ from, to }: Portal, link: NavigationLink, { speed }: CharacterSettings): number {
  return (link.seconds + LINK_PENALTY) * speed + distance(link.start, link.end) * Math.max(from.cost, to.cost);
}

/** The share of the way from a portal's left to its right at which the walk between two points is shortest. */
export function findCrossing(
  { left, right }: Pick<Portal, "left" | "right">,
  from: Readonly<Vec3>,
  to: Readonly<Vec3>,
): number {
  const x = right.x - left.x;
  const z = right.z - left.z;
  const before = Math.abs(side(left, right, from));
  const after = Math.abs(side(left, right, to));
  const first = (from.x - left.x) * x + (from.z - left.z) * z;
  const last = (to.x - left.x) * x + (to.z - left.z) * z;
  return clamp((first + ((last - first) * before) / (before + after || 1)) / (x * x + z * z), 0, 1);
}

/** Fills in `offer` for going through a portal where the straight line to the target comes nearest to doing so. */
function priceCrossing(
  portal: Portal,
  { finish, frontier: { offer } }: PathSearch,
  settings: CharacterSettings,
  body: CharacterSettings,
): void {
  const { left, right, link } = portal;
  const { cost } = portal.from;
  if (link) {
    copyVec3(offer.place, link.end);
    const approach = distance(here, link.start) * findCost(portal.from, here, link.start, body);
    offer.cost = approach + priceLink(portal, link, settings);
    return;
  }
  lerpVec3(offer.place, left, right, findCrossing(portal, here, finish));
  // Without a toll for entering, dearer ground could be cut across at a corner for nothing.
  const toll = Math.max(0, portal.to.cost - cost) * settings.radius;
  offer.cost =
    distance(here, offer.place) * (portal.from.belt ? findCost(portal.from, here, offer.place, body) : cost) + toll;
}

/** Offers the frontier each way out of a polygon. */
export function visit(navigation: Navigation, search: PathSearch, exits: Exits, id: number): void {
  const { mesh, settings } = navigation;
  const { frontier, finish, options, last } = search;
  const { offer, marks, mark } = frontier;
  const body = options.character?.settings ?? settings;
  const start = exits.starts[id] || packPolygon(exits, mesh.polygons[id]);
  const { data } = exits;
  readVec3(here, frontier.places, 3 * id);
  for (let at = start + FIRST_EXIT, end = data[start + END] | 0; at < end; at += EXIT) {
    const to = data[at + TO] | 0;
    if (marks[to] === -mark) continue;
    offer.id = to;
    offer.entry = data[at + PORTAL] | 0;
    if (data[at + IS_PLAIN]) {
      const left = readVec3(edge.left, data, at + LEFT);
      const right = readVec3(edge.right, data, at + RIGHT);
      lerpVec3(offer.place, left, right, findCrossing(edge, here, finish));
      offer.cost = distance(here, offer.place) * data[start + COST];
    } else if (mayPass(mesh.portals[offer.entry], options, navigation)) {
      priceCrossing(mesh.portals[offer.entry], search, settings, body);
    } else continue;
    offer.cost += frontier.costs[id];
    const beyond = distance(offer.place, finish);
    offer.rank = offer.cost + HASTE * beyond + FAR_HASTE * Math.max(0, beyond - FAR);
    // The search ends as soon as it takes the target's polygon, so the ways into that are compared with the last stretch.
    if (to === last) {
      offer.cost += Math.max(HASTE, findCost(mesh.polygons[to], offer.place, finish, body)) * beyond;
      offer.rank = offer.cost;
    }
    acceptOffer(frontier);
  }
}
