// The client's own character, and the bodies that it touches: run ahead of the host, and run again from the host's state when the two differ.

import { readValues, type Value } from "../../base/layout.ts";
import { copyVec3, distance, vec3 } from "../../base/vector.ts";
import type { Character } from "../../character/character.ts";
import type { WorldEvent } from "../../character/events.ts";
import { hasFeatures } from "../../character/features/refit.ts";
import { stepSome, stepWorld } from "../../world/tick.ts";
import type { World } from "../../world/world.ts";
import { findAuthor, watchFeatureEvents } from "../authors.ts";
import type { Rollback } from "../channels/channel.ts";
import {
  applyCommand,
  BUTTONS,
  type Command,
  convertButtons,
  convertCommand,
  copyCommand,
  MOVE,
  takeButtons,
  takeCommand,
} from "../wire/command.ts";
import type { Archetype, Description } from "../wire/description.ts";
import { MAX_COAST } from "../wire/limits.ts";
import { findDifference, hashExactState } from "../wire/state.ts";
import { applyDescription, fitFeatures, takeState } from "./characters.ts";
import type { Client, PredictionMismatch } from "./client.ts";
import type { Snapshot } from "./decode.ts";
import { measureRounding, moveRemotesAhead, putRemotesBack } from "./extrapolate.ts";
import { type Attitude, hideJump, hideTurn, noteAttitude } from "./fade.ts";
import { adoptInput, matchInput, offerControls, showInput } from "./game-input.ts";
import { confirmEvents, isNews, settleEvents, undoEvents } from "./ledger.ts";

export interface Frame {
  tick: number;
  command: Command;
  /** How many events the character raised. */
  eventCount: number;
  /** The state after a snapshot's tick, and a hash of that and of the count of events since the last. */
  state: Value[] | null;
  hash: number;
}

export interface Prediction {
  readonly character: Character;
  /** The newest that the host has sent. Every command here is in the layout of its archetype. */
  description: Description;
  /** The snapshot that brought the last change of features, or -1. */
  refittedAt: number;
  /** A ring, by tick. */
  readonly frames: (Frame | undefined)[];
  /** The command of the last tick. */
  last: Command;
  /** Buttons that changed in steps that ran no tick. */
  flipped: number;
  /** The tick at which commands were last sent, and the steps since. */
  sentTick: number;
  unsent: number;
  /** The remote that carried it at the last correction, and what rounding took from that one's sample. */
  carrier: { readonly id: number; readonly rounding: readonly number[] } | null;
}

/** Seconds of commands that are kept, which bounds the round trip. */
const HISTORY = 8;
const NO_HOOKS: readonly (() => void)[] = [];

const before = vec3();
const attitude: Attitude = { up: vec3(), yaw: 0 };

export function createPrediction(world: World, character: Character, description: Description): Prediction {
  const frames = new Array(Math.ceil(HISTORY * world.tickRate)).fill(undefined);
  const last = [...description.archetype.commands.idle];
  watchFeatureEvents(character);
  return { character, description, refittedAt: -1, frames, last, flipped: 0, sentTick: 0, unsent: 0, carrier: null };
}

/** The features are the host's to decide, so a change that the client's own game makes to them is undone too. */
export function fitOwnFeatures(client: Client, character: Character, description: Description): void {
  const { features } = description.archetype;
  if (hasFeatures(character, features)) return;
  adoptInput(client);
  fitFeatures(character, features, description);
  matchInput(client, character);
}

/** Takes the description in a snapshot. Returns whether the character's settings or features changed. */
function redescribe(client: Client, prediction: Prediction, tick: number, description: Description): boolean {
  const { character, frames } = prediction;
  const from = prediction.description.archetype.commands;
  const to = description.archetype.commands;
  prediction.description = description;
  fitOwnFeatures(client, character, description);
  const isReconfigured = applyDescription(character, description);
  if (from === to) return isReconfigured;
  offerControls(client, character, to);
  prediction.refittedAt = tick;
  prediction.last = convertCommand(prediction.last, from, to);
  prediction.flipped = convertButtons(prediction.flipped, from, to);
  for (const frame of frames) if (frame) frame.command = convertCommand(frame.command, from, to);
  return true;
}

export function findFrame({ frames }: Prediction, tick: number): Frame | null {
  const frame = frames[tick % frames.length];
  return frame?.tick === tick ? frame : null;
}

function listRollbacks({ receivers }: Client): Rollback[] {
  return receivers.flatMap(({ rollback }) => rollback ?? []);
}

/** Every character that is predicted, in the order of stepping. */
export function listPredicted(client: Client, own: Character): Character[] {
  return [...listRollbacks(client).flatMap(({ characters = [] }) => characters), own];
}

function recordState({ cadence, receivers }: Client, prediction: Prediction, frame: Frame): void {
  const { character } = prediction;
  frame.state = frame.tick % cadence.interval === 0 ? readValues([], character.state) : null;
  if (!frame.state) return;
  let eventCount = 0;
  for (let age = 0; age < cadence.interval; age++)
    eventCount += findFrame(prediction, frame.tick - age)?.eventCount ?? 0;
  frame.hash = hashExactState(character, eventCount);
  for (const { rollback } of receivers) frame.hash = rollback?.record(frame.tick, frame.hash) ?? frame.hash;
}

/** Returns how many events the character raised, told or not. */
export function dropRepeatedEvents(
  { world: { pending, tickRate }, ledger }: Client,
  character: Character,
  first: number,
): number {
  let kept = first;
  let count = 0;
  for (let i = first; i < pending.length; i++) {
    const event = pending[i];
    const isOwn = findAuthor(event) === character;
    if (isOwn) count++;
    if (!isOwn || isNews(ledger, event, tickRate)) pending[kept++] = event;
  }
  pending.length = kept;
  return count;
}

/** Remembers a press, in case it is over before a tick runs. */
export function noteButtons(client: Client, prediction: Prediction): void {
  adoptInput(client);
  prediction.flipped |= takeButtons(prediction.description.archetype.commands, client.input) ^ prediction.last[BUTTONS];
}

/** Runs the world's next tick. Without `takesInput` the last command goes on, as it will on the host. */
export function predictTick(client: Client, prediction: Prediction, takesInput: boolean): void {
  const { world } = client;
  const { character, description, frames, last } = prediction;
  const hooks = world.beforeTick;
  // Hooks may write input, so they run before it is rounded.
  for (const hook of hooks) hook();
  fitOwnFeatures(client, character, description);
  adoptInput(client);
  if (takesInput) {
    noteButtons(client, prediction);
    const buttons = last[BUTTONS] ^ prediction.flipped;
    takeCommand(last, description.archetype.commands, client.input);
    last[BUTTONS] = buttons;
    prediction.flipped = 0;
  }
  const firstEvent = world.pending.length;
  const laterHooks = world.beforeTick;
  for (const receiver of client.receivers) receiver.beforeTick?.();
  world.beforeTick = NO_HOOKS;
  moveRemotesAhead(client, world.tick + 1);
  try {
    applyCommand(character, description.archetype.commands, last);
    stepWorld(world);
  } finally {
    putRemotesBack(client);
    showInput(client);
    world.beforeTick = laterHooks;
  }
  const eventCount = dropRepeatedEvents(client, character, firstEvent);

  const frame = frames[world.tick % frames.length] ?? { tick: 0, command: [...last], eventCount, state: null, hash: 0 };
  frames[world.tick % frames.length] = frame;
  frame.tick = world.tick;
  frame.eventCount = eventCount;
  copyCommand(frame.command, last);
  recordState(client, prediction, frame);
}

/** The ticks that catch up after a pause run on the last command, and must not act on what was let go of meanwhile. */
function forgetCommand(client: Client, prediction: Prediction): void {
  const { description, last } = prediction;
  adoptInput(client);
  last[BUTTONS] &= takeButtons(description.archetype.commands, client.input);
  last.fill(0, MOVE, MOVE + 3);
  prediction.flipped = 0;
}

/** Puts the host's state in place, and moves the world on to its tick if that is still to come. */
export function adoptState(client: Client, prediction: Prediction, tick: number, state: Value[]): void {
  const { world, ledger } = client;
  takeState(world, prediction.character, state);
  undoEvents(ledger);
  if (tick <= world.tick) return;
  if (tick - world.tick > MAX_COAST * world.tickRate) forgetCommand(client, prediction);
  world.tick = tick;
  world.scene.tick = tick;
}

/** Returns the character's events. Those of the bodies that it touches were raised when the tick first ran. */
function replayTick(
  client: Client,
  { character, description }: Prediction,
  { tick, command }: Frame,
): readonly WorldEvent[] {
  const rollbacks = listRollbacks(client);
  const characters = listPredicted(client, character);
  adoptInput(client);
  moveRemotesAhead(client, tick);
  try {
    applyCommand(character, description.archetype.commands, command);
    return stepSome(client.world, characters, tick, rollbacks).filter((event) => findAuthor(event) === character);
  } finally {
    putRemotesBack(client);
    showInput(client);
  }
}

function replay(client: Client, prediction: Prediction, from: number): void {
  const { world, ledger } = client;
  const { character } = prediction;
  const { lift } = character.view;
  for (let tick = from + 1; tick <= world.tick; tick++) {
    const frame = findFrame(prediction, tick);
    if (!frame) continue;
    const events = replayTick(client, prediction, frame);
    frame.eventCount = events.length;
    for (const event of events) {
      if (isNews(ledger, event, world.tickRate)) world.pending.push(event);
    }
    recordState(client, prediction, frame);
  }
  character.view.lift = lift;
}

function findMismatch(
  prediction: Prediction,
  { tick, state, description }: Snapshot,
  predicted: readonly Value[],
): PredictionMismatch | null {
  const { archetype } = prediction.description;
  if (description && description.archetype.features !== archetype.features) {
    const listNames = ({ features }: Archetype): string[] => features.map(({ name }) => name);
    return { tick, field: "features", predicted: listNames(archetype), actual: listNames(description.archetype) };
  }
  const difference = state && findDifference(archetype, predicted, state);
  return difference && { tick, ...difference };
}

/** Compares the prediction for a snapshot's tick with the host's state, which is null if the host found them alike. */
export function reconcile(client: Client, prediction: Prediction, snapshot: Snapshot): void {
  const { world, stats, mirror } = client;
  const { character } = prediction;
  const { tick, description, state, events } = snapshot;
  fitOwnFeatures(client, character, prediction.description);
  const predicted = findFrame(prediction, tick)?.state;
  const rollbacks = listRollbacks(client);
  const verdicts = rollbacks.map((it) => it.check(tick, state !== null));
  const mismatch =
    predicted &&
    (findMismatch(prediction, snapshot, predicted) ?? verdicts.find((it) => it !== null && it !== "stale"));
  const isRedescribed = description !== null && redescribe(client, prediction, tick, description);
  const agrees = !state || (Boolean(predicted) && !mismatch && !isRedescribed);
  // Ticks that were predicted without the host's latest edits or bodies run again, even from a state that was right.
  const isStale = mirror.hasChanged || verdicts.some(Boolean);
  const start = agrees && !isStale ? null : (state ?? predicted);
  if (state) settleEvents(client.ledger, world, tick, events, Boolean(start));
  else confirmEvents(client.ledger, world, tick);
  if (!start) return;
  mirror.hasChanged = false;

  noteAttitude(attitude, character);
  copyVec3(before, character.state.position);
  adoptState(client, prediction, tick, start);
  for (const rollback of rollbacks) rollback.rewind(tick, state !== null);
  if (state) measureRounding(client, prediction, tick, snapshot.carrier);
  replay(client, prediction, tick);
  for (const rollback of rollbacks) rollback.afterReplay?.();
  hideJump(character, before);
  hideTurn(character, attitude);
  if (!mismatch) return;
  stats.corrections++;
  stats.correctedDistance += distance(before, character.state.position);
  client.mismatch = mismatch;
}
