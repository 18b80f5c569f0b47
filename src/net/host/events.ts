// The events of each peer's character, kept until its client has confirmed a snapshot that covers them.
import type { WorldEvent } from "../../character/events.ts";
import { findAuthor } from "../authors.ts";
import { writeUint } from "../wire/bytes.ts";
import { writeEvent } from "../wire/events.ts";
import type { Host } from "./host.ts";
import type { Peer } from "./peer.ts";

export interface LoggedEvent {
  /** One that was raised between ticks counts as of the next, since the last one's snapshot has gone out. */
  readonly tick: number;
  readonly event: WorldEvent;
}

/** The newest that are kept for a peer. */
const MAX_EVENTS = 64;

/** Call it after a tick. `events` may also hold those of earlier ticks. */
export function recordEvents({ world: { tick }, owners }: Host, events: readonly WorldEvent[]): void {
  for (let i = 0; i < events.length; i++) {
    const event = events[i];
    const author = event.tick >= tick - 1 ? findAuthor(event) : null;
    const peer = author && owners.get(author);
    if (!peer || peer.firstSent < 0) continue;
    const log = peer.events;
    if (event.tick < tick && log.some((it) => it.event === event)) continue;
    while (log.length >= MAX_EVENTS || (log.length > 0 && log[0].tick < peer.confirmed)) log.shift();
    log.push({ tick, event });
  }
}

/** How many the peer's character has raised since the last snapshot. */
export function countEvents({ world, cadence }: Host, { events }: Peer): number {
  let first = events.length;
  while (first > 0 && events[first - 1].tick > world.tick - cadence.interval) first--;
  return events.length - first;
}

/** Whether some that the client may have got wrong are in no snapshot that it has confirmed. */
export function owesEvents({ events, confirmed, mispredictedAt }: Peer): boolean {
  return confirmed < mispredictedAt && events.some(({ tick }) => tick > confirmed && tick <= mispredictedAt);
}

export function writeEvents({ writer, world }: Host, peer: Peer): void {
  const unconfirmed = peer.events.filter(({ tick }) => tick > peer.confirmed);
  writeUint(writer, unconfirmed.length);
  for (const { tick, event } of unconfirmed) writeEvent(writer, world, tick, event);
}
