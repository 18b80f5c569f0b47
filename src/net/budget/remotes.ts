// The remotes of a snapshot that may leave some out. Each has a baseline of its own, and stays until it is said to go.
import { addScaled, clamp, dot, lengthOf, subtractVec3, vec3 } from "../../base/vector.ts";
import type { Character } from "../../character/character.ts";
import type { Host } from "../host/host.ts";
import type { Peer } from "../host/peer.ts";
import type { Track } from "../host/tracks.ts";
import { writeInt, writeUint } from "../wire/bytes.ts";
import { writeDescription } from "../wire/description.ts";
import { REMOTE_DELAY, SAMPLE_HISTORY } from "../wire/limits.ts";
import { type Sample, writeSample } from "../wire/sample.ts";
import { HAS_BASELINE, HAS_DESCRIPTION, KEY_COUNT, KEY_REPEATS } from "../wire/snapshot.ts";
import { type Claim, createClaim, findPeriod, type Pace } from "./allot.ts";
import type { Offering } from "./shares.ts";
import { extendTimeline, isAtRest, isTooSoon, planSamples, type TimedSample, type Timeline } from "./timeline.ts";

/** What one peer has been told of one character. */
export interface Viewed extends Timeline {
  track: Track;
  readonly claim: Claim;
  /** The snapshot from which the client must be told of it afresh, and the one at which it left the view, or Infinity. */
  since: number;
  goneAt: number;
  /** What its newest entry holds that no earlier one did. */
  planned: readonly TimedSample[];
}

/** What one peer has been told of characters. */
export interface View {
  /** By id. */
  readonly remotes: Map<number, Viewed>;
  readonly pace: Pace;
}

/** Seconds for which a remote is followed ahead. One that is coming near must have made up its delay by then. */
const FORESIGHT = 0.5;
/** Seconds. A player is taken to run straight on for no longer than this. */
const MAX_HEAD_START = 1;
/** Bytes of a runner's entry. Its introduction says nothing of what the next will take. */
const USUAL_SIZE = 12;

const offset = vec3();
const closing = vec3();

/** Snapshots by which to hold a remote back, beyond the usual, so that its next sample is there. */
function findDelay(period: number): number {
  return Math.max(0, Math.ceil(period) - REMOTE_DELAY);
}

/**
 * Metres: the nearest that a remote will soon be drawn to the player, if they go on as they are. By the time that it is
 * shown where it is now, the player is `headStart` seconds further on.
 */
function findApproach({ state }: Character, { state: own }: Character, headStart: number): number {
  addScaled(offset, subtractVec3(offset, state.position, own.position), own.velocity, -headStart);
  subtractVec3(closing, own.velocity, state.velocity);
  const seconds = clamp(dot(offset, closing) / dot(closing, closing) || 0, 0, FORESIGHT);
  return lengthOf(addScaled(offset, offset, closing, -seconds));
}

function findBaseline({ world }: Host, { sent, claim: { heard }, since, track }: Viewed): number {
  if (heard < since || heard < track.refittedAt) return -1;
  let index = sent.length - 1;
  while (index >= 0 && sent[index].snapshot !== heard) index--;
  return index >= 0 && sent[index].tick >= world.tick - SAMPLE_HISTORY * world.tickRate ? index : -1;
}

/** The keys of the last few turns that follow the baseline, and so which the client may lack. */
function listRepeats({ sent, track }: Viewed, baseline: number): TimedSample[] {
  const repeats: TimedSample[] = [];
  for (let i = sent.length - 1, turns = 0; i > baseline; i--) {
    if (sent[i].snapshot >= 0 && ++turns === KEY_REPEATS) break;
    const { sample, isPause } = sent[i];
    if ((sample.isKey || isPause) && sample.features === track.archetype.features) repeats.unshift(sent[i]);
  }
  return repeats;
}

function isDescribed({ claim: { heard }, since, track }: Viewed): boolean {
  return heard >= since && heard >= track.describedAt;
}

function writeSamples(host: Host, viewed: Viewed, view: View): void {
  const { entries, world, cadence } = host;
  const { track, claim, sent } = viewed;
  const { interval } = cadence;
  const most = SAMPLE_HISTORY * world.tickRate;
  const wanted = Math.min(most, Math.round(interval * findDelay(findPeriod(view.pace, claim.distance))));
  viewed.planned = planSamples(viewed, track.samples, { interval, wanted });
  const baseline = findBaseline(host, viewed);
  const hasDescription = !isDescribed(viewed);
  const all = listRepeats(viewed, baseline);
  for (const it of viewed.planned) if (it.sample.features === track.archetype.features) all.push(it);

  writeUint(
    entries,
    (baseline >= 0 ? HAS_BASELINE : 0) + (hasDescription ? HAS_DESCRIPTION : 0) + all.length * KEY_COUNT,
  );
  if (hasDescription) writeDescription(entries, track.character, track.archetype);
  if (baseline >= 0) writeInt(entries, sent[baseline].tick - world.tick);
  let base = baseline >= 0 ? sent[baseline].sample : track.archetype.firstSample;
  for (const { sample, tick } of all) {
    writeInt(entries, tick - world.tick);
    writeSample(entries, sample, base);
    base = sample;
  }
}

function writeEntry(host: Host, viewed: Viewed, view: View): void {
  const { entries } = host;
  const { claim, track } = viewed;
  claim.start = entries.at;
  writeUint(entries, track.character.id);
  if (viewed.goneAt === Infinity) writeSamples(host, viewed, view);
  else writeUint(entries, 0);
  claim.size = entries.at - claim.start;
}

function useViewed(host: Host, view: View, track: Track): Viewed {
  const { tick } = host.world;
  const known = view.remotes.get(track.character.id);
  if (known?.track === track && known.goneAt === Infinity) return known;
  if (known) {
    // Where it went meanwhile is not sent. Its times must still rise, as the client may have kept the old ones.
    const still = track.samples.at(-2) ?? null;
    const isLater = still && still.tick > (known.sent.at(-1)?.sample.tick ?? Infinity);
    return Object.assign(known, { track, since: tick, goneAt: Infinity, still: isLater ? still : null });
  }
  const claim = createClaim(-1, tick - host.cadence.interval, () => writeEntry(host, viewed, view));
  const viewed: Viewed = { track, claim, since: tick, goneAt: Infinity, sent: [], still: null, planned: [] };
  view.remotes.set(track.character.id, viewed);
  return viewed;
}

/** Offers word of those who have left the view, until the client has it. */
function offerDepartures({ tick }: Offering, view: View, offered: Claim[]): void {
  for (const [id, viewed] of view.remotes) {
    const { claim, sent } = viewed;
    if (claim.offeredAt === tick) continue;
    viewed.goneAt = Math.min(viewed.goneAt, tick);
    viewed.planned = [];
    claim.isIntroduction = false;
    if (sent.length > 0 && claim.heard < viewed.goneAt) offered.push(claim);
    else if (tick > (sent.at(-1)?.tick ?? -1)) view.remotes.delete(id);
  }
}

/** Lists the claims of those in sight of whom there is news, and of those who have left it. */
export function offerRemotes(host: Host, offering: Offering, view: View, peer: Peer): Claim[] {
  const { sight, character, commands } = peer;
  const { tick, confirmed } = offering;
  // A client that can read no snapshot may have lost a remote.
  const isStuck = confirmed >= 0 && tick - confirmed > SAMPLE_HISTORY * host.world.tickRate;
  const headStart = Math.min(commands.heldViewLag / host.world.tickRate, MAX_HEAD_START);
  const offered: Claim[] = [];
  for (const track of sight.tracks) {
    // A carrier is in sight even if it has not been placed.
    if (!track.isPlaced) continue;
    const viewed = useViewed(host, view, track);
    const { claim } = viewed;
    if (isStuck && claim.heard >= viewed.since) viewed.since = tick;
    claim.offeredAt = tick;
    claim.distance = findApproach(track.character, character, headStart);
    if (claim.isIntroduction && claim.heard >= viewed.since) claim.size = USUAL_SIZE;
    claim.isIntroduction = claim.heard < viewed.since;
    claim.dueAt = (viewed.sent.at(-1)?.tick ?? tick) + REMOTE_DELAY * offering.interval;
    if (isDescribed(viewed) && isAtRest(viewed, track.samples, claim.heard))
      viewed.still = track.samples.at(-1) ?? null;
    else if (!isTooSoon(viewed, tick)) offered.push(claim);
  }
  offerDepartures(offering, view, offered);
  return offered;
}

/** Call it once the snapshot is filled. */
export function noteSent({ world: { tick, tickRate } }: Host, view: View): void {
  for (const viewed of view.remotes.values())
    if (viewed.claim.sentAt === tick) extendTimeline(viewed, viewed.planned, tick - SAMPLE_HISTORY * tickRate);
}

/** A character's samples, each with the tick at which a peer shows it. With no view, that is the tick of its taking. */
export function findShownSamples(view: View | undefined, { character, samples }: Track): readonly Sample[] {
  const shown = view?.remotes.get(character.id)?.sent.map(({ sample, tick }) => ({ ...sample, tick }));
  // It stands at the last until another comes.
  return shown?.length ? [...shown, { ...shown[shown.length - 1], tick: Infinity }] : samples;
}
