// What the game has been told of its own character, so that each event reaches it once however often a tick is run.

import { copyVec3, vec3 } from "../../base/vector.ts";
import type { Character } from "../../character/character.ts";
import type { WorldEvent } from "../../character/events.ts";
import { WALK } from "../../character/features/modes.ts";
import { listTriggers } from "../../world/volumes/triggers.ts";
import type { World } from "../../world/world.ts";
import type { HostEvent } from "../wire/events.ts";
import { MAX_LATENESS } from "../wire/limits.ts";

interface Entry {
  readonly event: WorldEvent;
  tick: number;
  /** It did not happen at its tick after all. If it happens about then, the game has heard of it already. */
  isUndone: boolean;
}

export interface EventLedger {
  /** Predicted events that the host has not confirmed, oldest first. */
  readonly entries: Entry[];
  /** The tick up to which the host's events are known. */
  settledAt: number;
  /** The state that the events so far add up to. */
  isSupported: boolean;
  cell: string | null;
  mode: string;
  readonly triggers: Set<number>;
  /** A correction may have changed that state without an event. */
  isInDoubt: boolean;
}

/** Seconds by which a correction may move an event that is still the same event. */
const SAME_EVENT = 0.25;
/** Seconds by which the host's event may follow its prediction, as it does when a press comes late. */
const SAME_ON_HOST = MAX_LATENESS + SAME_EVENT;

/** The fields that tell one event from another of its type. */
const IDENTITY = ["type", "name", "to", "trigger", "mesh"] as const;

export function createLedger(): EventLedger {
  return {
    entries: [],
    settledAt: -1,
    isSupported: false,
    cell: null,
    mode: WALK,
    triggers: new Set(),
    isInDoubt: false,
  };
}

function isSameEvent(a: object, b: object): boolean {
  return IDENTITY.every((key) => (a as Record<string, unknown>)[key] === (b as Record<string, unknown>)[key]);
}

/** Returns false for an edge into a state that the game already believes in. */
function noteEdge(ledger: EventLedger, event: WorldEvent): boolean {
  const { isSupported, cell, mode, triggers } = ledger;
  switch (event.type) {
    case "land":
    case "leaveGround":
      ledger.isSupported = event.type === "land";
      return ledger.isSupported !== isSupported;
    case "enterCell":
      event.from = cell;
      ledger.cell = event.to;
      return event.to !== cell;
    case "changeMode":
      event.from = mode;
      ledger.mode = event.to;
      return event.to !== mode;
    case "enterTrigger":
      return !triggers.has(event.trigger.id) && Boolean(triggers.add(event.trigger.id));
    case "exitTrigger":
      return triggers.delete(event.trigger.id);
    default:
      return true;
  }
}

/** Whether a predicted event is news. If so, it is remembered as told. */
export function isNews(ledger: EventLedger, event: WorldEvent, tickRate: number): boolean {
  for (const entry of ledger.entries) {
    const isNear = Math.abs(entry.tick - event.tick) <= SAME_EVENT * tickRate;
    if (!entry.isUndone || !isNear || !isSameEvent(entry.event, event)) continue;
    entry.isUndone = false;
    entry.tick = event.tick;
    ledger.isInDoubt = true;
    return false;
  }
  if (!noteEdge(ledger, event)) return false;
  ledger.entries.push({ event, tick: event.tick, isUndone: false });
  return true;
}

/** A correction is about to run every unconfirmed tick again. */
export function undoEvents(ledger: EventLedger): void {
  for (const entry of ledger.entries) entry.isUndone = true;
  ledger.isInDoubt = true;
}

/** The host has reached `tick` as predicted, so the events up to there are history. */
export function confirmEvents(ledger: EventLedger, { tickRate }: World, tick: number): void {
  const { entries } = ledger;
  let kept = 0;
  for (const entry of entries) {
    if (entry.tick > (entry.isUndone ? tick - SAME_ON_HOST * tickRate : tick)) entries[kept++] = entry;
  }
  entries.length = kept;
  ledger.settledAt = tick;
}

/** Removes the oldest prediction of an event, of those from tick `first` to `last`. Returns whether there was one. */
function takeEntry({ entries }: EventLedger, event: WorldEvent, first: number, last: number): boolean {
  const index = entries.findIndex(
    ({ tick, event: predicted }) => tick >= first && tick <= last && isSameEvent(predicted, event),
  );
  if (index >= 0) entries.splice(index, 1);
  return index >= 0;
}

/**
 * Holds what was predicted up to `tick` against what the host raised, and raises what the game has not heard of. An
 * event may be one that was predicted for later only if those ticks are about to be run again, to make up for it.
 */
export function settleEvents(
  ledger: EventLedger,
  world: World,
  tick: number,
  events: readonly HostEvent[],
  willReplay: boolean,
): void {
  const { entries, settledAt } = ledger;
  const { pending, tickRate } = world;
  const moved = events.filter(
    ({ event }) => event.tick > settledAt && !takeEntry(ledger, event, event.tick, event.tick),
  );
  for (const { event, isWhole } of moved) {
    const last = Math.min(event.tick + SAME_EVENT * tickRate, willReplay ? Infinity : tick);
    if (takeEntry(ledger, event, event.tick - SAME_ON_HOST * tickRate, last)) continue;
    if (isWhole && noteEdge(ledger, event)) pending.push(event);
  }
  for (const entry of entries) entry.isUndone ||= entry.tick <= tick;
  ledger.isInDoubt = true;
  confirmEvents(ledger, world, tick);
}

function listMissedEdges(ledger: EventLedger, world: World, character: Character, placement: boolean): WorldEvent[] {
  const { support, cell, mode, triggers, velocity } = character.state;
  const common = { tick: world.tick, character };
  const edges: WorldEvent[] = [];
  if (cell !== ledger.cell)
    edges.push({ type: "enterCell", ...common, from: ledger.cell, to: cell, portal: null, placement });
  if (support === "ground" && !ledger.isSupported) {
    edges.push({ type: "land", ...common, placement, velocity: copyVec3(vec3(), velocity), fallHeight: 0 });
  }
  if (support !== "ground" && ledger.isSupported) edges.push({ type: "leaveGround", ...common, placement });
  if (mode !== ledger.mode) edges.push({ type: "changeMode", ...common, from: ledger.mode, to: mode });
  if (triggers.length + ledger.triggers.size === 0) return edges;
  for (const trigger of listTriggers(world)) {
    const isIn = triggers.includes(trigger.id);
    if (isIn !== ledger.triggers.has(trigger.id))
      edges.push({ type: isIn ? "enterTrigger" : "exitTrigger", ...common, trigger });
  }
  return edges;
}

/** Raises the edges that bring the game's belief to the character's state, as on joining or after a jump that was undone. */
export function raiseMissedEdges(ledger: EventLedger, world: World, character: Character, placement: boolean): void {
  if (!ledger.isInDoubt) return;
  // An event that was told early is likely to come true in a moment.
  const isAwaited = ({ tick, isUndone }: Entry): boolean =>
    isUndone && world.tick - tick <= SAME_EVENT * world.tickRate;
  if (!placement && ledger.entries.some(isAwaited)) return;
  ledger.isInDoubt = false;
  for (const edge of listMissedEdges(ledger, world, character, placement)) {
    noteEdge(ledger, edge);
    world.pending.push(edge);
  }
}
