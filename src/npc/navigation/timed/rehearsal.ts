// Tries hops and rides with the real step, in the scratch world, a few ticks at a time.

import { readValues, type Value, writeValues } from "../../../base/layout.ts";
import { type Box, copyVec3, distance, emptyBox, growBox, padBox, type Vec3, vec3 } from "../../../base/vector.ts";
import { invalidateCache } from "../../../character/cache.ts";
import type { Character } from "../../../character/character.ts";
import { stepWorld } from "../../../world/tick.ts";
import type { World } from "../../../world/world.ts";
import { CROSSING_COST, finishWork, type Work } from "../bake/work.ts";
import { putAt } from "../links/prove.ts";
import { findTimeLimit, findTryGap, type Hop, isAboard, placeOrigin, placeTarget, steerHop } from "./hop.ts";
import { placeAtTick, type Site, type StandIn, withPlatforms } from "./timetable.ts";

/** Called before each tick. It may write the body's input, and says whether the try has worked, or null to go on. */
type Judge = (world: World, body: Character) => boolean | null;

const TICKS_A_PIECE = 24;
/** Without a leap, the seconds for which the feet may be off the ground. */
const MAX_AIR_SECONDS = 0.25;
/** Radii by which the feet may sink below both ends. One who scrambles over a wider gap does so only by luck. */
const MAX_SAG = 0.35;

const spot = vec3();

/** Puts the scratch body down at the end of a tick. */
export function putAtTick({ scratch }: Site, place: Readonly<Vec3>, tick: number): void {
  scratch.world.tick = tick;
  scratch.world.scene.tick = tick;
  putAt(scratch, place);
}

function runPiece({ scratch: { world, body } }: Site, judge: Judge): boolean | null {
  for (let i = 0; i < TICKS_A_PIECE; i++) {
    const verdict = judge(world, body);
    if (verdict !== null) return verdict;
    stepWorld(world);
    if (body.state.up.y !== 1 || world.events.some(({ type }) => type === "crushed")) return false;
  }
  return null;
}

/** Runs the body from rest, among the platforms that come into an area. Between pieces, others may use it. */
function* play(site: Site, area: Box, start: Readonly<Vec3>, first: number, judge: Judge): Work<boolean> {
  const { body } = site.scratch;
  const place = copyVec3(vec3(), start);
  let saved: Value[] | null = null;
  for (let tick = first; ; tick += TICKS_A_PIECE) {
    const verdict = withPlatforms(site, area, () => {
      putAtTick(site, place, tick);
      if (saved) writeValues(body.state, saved);
      invalidateCache(body);
      return runPiece(site, judge);
    });
    saved = verdict === null ? readValues([], body.state) : null;
    copyVec3(place, body.state.position);
    yield CROSSING_COST;
    if (verdict !== null) return verdict;
  }
}

function touchesMover(world: World, { hits }: Character): boolean {
  for (let i = 0; i < hits.count; i++) if (world.meshes.get(hits.items[i].mesh)?.motion) return true;
  return false;
}

/** Whether a hop works that begins from rest at a tick. */
export function tryHop(site: Site, hop: Hop, tick: number): Work<boolean> {
  const last = tick + findTimeLimit(hop, tick) * site.world.tickRate;
  const start = placeOrigin(vec3(), hop, tick);
  const area = emptyBox();
  growBox(area, start);
  growBox(area, placeTarget(spot, hop, tick));
  let groundedAt = tick;
  return play(site, padBox(area, area, site.profile.settings.height), start, tick, (world, body) => {
    const { state, settings } = body;
    if (state.support === "ground") groundedAt = world.tick;
    if (!hop.leaps && world.tick - groundedAt > MAX_AIR_SECONDS * world.tickRate) return false;
    if (hop.isThroughDoor && world.tick > tick && touchesMover(world, body)) return false;
    const lowest = Math.min(placeOrigin(spot, hop, world.tick).y, placeTarget(spot, hop, world.tick).y);
    if (state.position.y < lowest - MAX_SAG * settings.radius) return false;
    return steerHop(world, body, hop) || (world.tick > last ? false : null);
  });
}

/** Whether a hop works if it begins a little before a tick, and a little after. */
export function rehearse(site: Site, hop: Hop, tick: number): boolean {
  const gap = findTryGap(site.world);
  return finishWork(tryHop(site, hop, Math.max(0, tick - gap))) && finishWork(tryHop(site, hop, tick + gap));
}

/** Whether a body that stands at a seat stays there, unharmed, from one tick to another. */
export function trySeat(site: Site, platform: StandIn, seat: Vec3, first: number, last: number): Work<boolean> {
  return play(site, platform.reach, placeAtTick(vec3(), platform, seat, first), first, ({ tick }, body) => {
    if (tick < last) return null;
    const drift = distance(body.state.position, placeAtTick(spot, platform, seat, tick));
    return isAboard(body, platform) && drift < body.settings.radius;
  });
}
