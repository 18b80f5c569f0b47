// Proves rides and doors with the real step, over one cycle of the platform.

import { distance, type Vec3, vec3 } from "../../../base/vector.ts";
import { TRIAL_COST, type Work } from "../bake/work.ts";
import type { Cycle } from "./cycle.ts";
import {
  findTimeLimit,
  findTryGap,
  type Hop,
  isAboard,
  isWorthTrying,
  putAtTick,
  rehearse,
  type Stride,
  stepUnharmed,
} from "./hop.ts";
import { placeAtTick, type Site, type StandIn, withPlatforms } from "./timetable.ts";

/** A platform that links are being found for. */
export interface Line {
  readonly site: Site;
  readonly platform: StandIn;
  readonly cycle: Cycle;
}

/** Seconds between the ticks at which a hop is tried, to learn how long one waits for it. */
const WAIT_SAMPLE_SECONDS = 0.5;
const MAX_WAIT_SAMPLES = 24;
/** Seconds of riding that are tried in one piece of work. */
const RIDE_PIECE_SECONDS = 2;

const MAX_REHEARSALS = 200;

const seated = vec3();

/** The first tick within a cycle of `from` at which a hop works, or NaN. The next try must work too, as ticks may fall otherwise. */
export function* findChance({ site, cycle }: Line, hop: Hop, from: number): Work<number> {
  const gap = findTryGap(site.world);
  // A deck rules most ticks out by being far away, but a door does not.
  const skip = hop.kind === "pass" ? Math.floor(cycle.length / MAX_REHEARSALS) : 0;
  for (let tick = from, tries = 0; tick <= from + cycle.length + gap && tries < MAX_REHEARSALS; tick++) {
    if (!isWorthTrying(site, hop, tick)) continue;
    if (rehearse(site, hop, tick) && rehearse(site, hop, tick + gap)) return tick;
    tries++;
    tick += skip;
    yield TRIAL_COST;
  }
  return Number.NaN;
}

/** The mean seconds for which one who comes at any time waits for a hop, which is known to work at `chance`. */
export function* measureWait({ site, cycle }: Line, hop: Hop, chance: number): Work<number> {
  const { tickRate } = site.world;
  const samples = Math.min(MAX_WAIT_SAMPLES, Math.ceil(cycle.length / tickRate / WAIT_SAMPLE_SECONDS));
  const gap = cycle.length / samples;
  let wait = 0;
  let total = 0;
  for (let i = samples - 1; i >= 0; i--) {
    wait = rehearse(site, hop, chance + Math.round(i * gap)) ? 0 : wait + gap;
    total += wait;
    yield TRIAL_COST;
  }
  return total / samples / tickRate;
}

/** Whether a body that stands at a seat stays there, unharmed, from one tick to another. */
function* staysSeated({ site, platform }: Line, seat: Vec3, first: number, last: number): Work<boolean> {
  const { world, body } = site.scratch;
  const piece = Math.ceil(RIDE_PIECE_SECONDS * world.tickRate);
  for (let tick = first; tick < last; tick += piece) {
    const stays = withPlatforms(site, platform.reach, () => {
      putAtTick(site, placeAtTick(seated, platform, seat, tick), tick);
      while (world.tick < Math.min(last, tick + piece)) if (!stepUnharmed(site)) return false;
      const drift = distance(body.state.position, placeAtTick(seated, platform, seat, world.tick));
      return isAboard(body, platform) && drift < body.settings.radius;
    });
    if (!stays) return false;
    yield TRIAL_COST;
  }
  return true;
}

/** A hop, and a tick at which it works. */
export interface Chance {
  readonly hop: Hop;
  readonly tick: number;
}

/** As `findChance`, with a leap only if the stride allows one and it is needed. */
export function* findHop(line: Line, plan: Omit<Hop, "platform">, from: number): Work<Chance | null> {
  for (const leaps of plan.leaps ? [false, true] : [false]) {
    const hop = { ...plan, leaps, platform: line.platform };
    const tick = yield* findChance(line, hop, from);
    if (!Number.isNaN(tick)) return { hop, tick };
  }
  return null;
}

/** Seconds from boarding until a rider has got off at `end`, or NaN if it cannot. */
export function* proveRide(line: Line, boarding: Chance, end: Vec3, stride: Stride): Work<number> {
  const { tickRate } = line.site.world;
  const { hop, tick } = boarding;
  const seatedAt = tick + Math.ceil(findTimeLimit(hop, tick) * tickRate);
  const leaving = yield* findHop(line, { ...stride, kind: "alight", from: hop.to, to: end }, seatedAt);
  if (!leaving || !(yield* staysSeated(line, hop.to, seatedAt, leaving.tick))) return Number.NaN;
  return (leaving.tick - tick) / tickRate + findTimeLimit(leaving.hop, leaving.tick);
}
