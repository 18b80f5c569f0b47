// Finds when hops work, over a cycle of their platform, and whether the rides between them do.

import type { Vec3 } from "../../../../base/vector.ts";
import { GLANCE_COST, type Work } from "../../bake/work.ts";
import { findTryGap, type Hop, isResting, isWithinReach, isWorthTrying } from "../hop.ts";
import { tryHop, trySeat } from "../rehearsal.ts";
import type { Site, StandIn } from "../timetable.ts";

/** A site, and what has been tried there. Rides to several stops begin alike, so most tries are asked for again. */
export interface ProvingGround extends Site {
  readonly tried: Map<string, number>;
}

/** A stretch of ticks. */
export interface Window {
  readonly first: number;
  readonly length: number;
}

/** A hop, and a tick at which it works. */
export interface Chance {
  readonly hop: Hop;
  readonly tick: number;
}

/** Seconds between the ticks at which a hop is tried, to learn how long one waits for it, or while nothing moves. */
const SAMPLE_SECONDS = 0.5;
const MAX_WAIT_SAMPLES = 12;
/** Seconds after which a rider is put back on its seat, as it would shuffle back. */
const SHUFFLE_SECONDS = 2;
/** A deck rules most ticks out by being far away, but a door does not. */
const MAX_TRIES = { board: 50, alight: 50, pass: 200 };
/** The tries round a chance that must all work, as ticks may fall otherwise. A failure of the first rules out most. */
const WHILE_MOVING = [2, -1, 0, 1];
const WHILE_RESTING = [2];
const TICKS_A_PIECE = 128;

function* recall({ tried }: ProvingGround, question: unknown[], work: Work<number | boolean>): Work<number> {
  const key = JSON.stringify(question);
  if (!tried.has(key)) tried.set(key, Number(yield* work));
  return tried.get(key) as number;
}

function describeHop({ kind, platform, source, from, to, speed, leaps }: Hop): unknown[] {
  return [kind, platform.id, source?.id, from, to, speed, leaps];
}

/** The first tick in a window at which a hop works, or NaN. */
function* findChance(site: Site, hop: Hop, { first, length }: Window): Work<number> {
  const gap = findTryGap(site.world);
  const least = hop.kind === "pass" ? length / MAX_TRIES.pass : 0;
  for (let tick = first, tries = 0; tick <= first + length + gap && tries < MAX_TRIES[hop.kind]; tick++) {
    if (tick % TICKS_A_PIECE === 0) yield GLANCE_COST;
    if (!isWorthTrying(site, hop, tick)) continue;
    const rests = isResting(site, hop, tick);
    const offsets = rests ? WHILE_RESTING : WHILE_MOVING;
    let done = 0;
    while (done < offsets.length && (yield* tryHop(site, hop, Math.max(0, tick + offsets[done] * gap)))) done++;
    if (done === offsets.length) return tick;
    tries++;
    tick += Math.floor(Math.max(least, rests ? SAMPLE_SECONDS * site.world.tickRate : (offsets[done] + 1) * gap));
  }
  return Number.NaN;
}

/** The first chance in a window, with a leap only if the plan allows one and it is needed. */
export function* findHop(site: ProvingGround, plan: Hop, window: Window): Work<Chance | null> {
  for (const leaps of plan.leaps ? [false, true] : [false]) {
    const hop = { ...plan, leaps };
    const tick = yield* recall(site, [describeHop(hop), window.first], findChance(site, hop, window));
    if (!Number.isNaN(tick)) return { hop, tick };
  }
  return null;
}

function* sampleWait(site: Site, { hop, tick }: Chance, period: number): Work<number> {
  const { tickRate } = site.world;
  const samples = Math.min(MAX_WAIT_SAMPLES, Math.ceil(period / tickRate / SAMPLE_SECONDS));
  const gap = period / samples;
  let wait = 0;
  let total = 0;
  for (let i = samples - 1; i > 0; i--) {
    const at = tick + Math.round(i * gap);
    wait = isWithinReach(site, hop, at) && (yield* tryHop(site, hop, at)) ? 0 : wait + gap;
    total += wait;
  }
  return total / samples / tickRate;
}

/** The mean seconds for which one who comes at any time waits for a hop. Its platform's `period` is in ticks. */
export function measureWait(site: ProvingGround, chance: Chance, period: number): Work<number> {
  return recall(site, ["wait", describeHop(chance.hop)], sampleWait(site, chance, period));
}

/** Whether a rider at a seat comes to no harm from one tick to another. */
export function* staysSeated(
  site: ProvingGround,
  platform: StandIn,
  seat: Vec3,
  first: number,
  last: number,
): Work<boolean> {
  const piece = Math.ceil(SHUFFLE_SECONDS * site.world.tickRate);
  for (let tick = first; tick < last; tick += piece) {
    const end = Math.min(last, tick + piece);
    if (!(yield* recall(site, [platform.id, seat, tick, end], trySeat(site, platform, seat, tick, end)))) return false;
  }
  return true;
}
