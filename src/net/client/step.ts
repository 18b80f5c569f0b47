// One tick of a client.

import { advanceAs } from "../../world/frame.ts";
import { publishEvents } from "../../world/tick.ts";
import { coastRemotes } from "../budget/coast.ts";
import { createIntake, describeLevel, writeDueReceipt } from "../level/intake.ts";
import { watchForSecondLoop } from "../second-loop.ts";
import { writeHello } from "../wire/handshake.ts";
import { MAX_SILENCE } from "../wire/limits.ts";
import { type Client, isOver } from "./client.ts";
import { fade, hideJump, noteDrawn } from "./fade.ts";
import { areInputsDue, writeInputs } from "./inputs.ts";
import { raiseMissedEdges } from "./ledger.ts";
import { publishEdits } from "./level.ts";
import { listPredicted, noteButtons, type Prediction, predictTick } from "./predict.ts";
import { readInbox } from "./receive.ts";
import { playRemotes } from "./remotes.ts";
import { drawRiders } from "./riders.ts";
import { findPace } from "./timing.ts";

/** Ticks by which a command is meant to reach the host early, so that a lost message does no harm. */
const MARGIN = 2;

function isCutOff({ timing, world, cadence, prediction }: Client): boolean {
  return prediction !== null && timing.steps - timing.heardAt > MAX_SILENCE * world.tickRate + cadence.interval;
}

/** Runs as many ticks as bring the character to where its commands reach the host just in time: nearly always one. */
function predict(client: Client, prediction: Prediction): void {
  const { world, timing, drawn } = client;
  const { character } = prediction;
  const isPlaced = drawn.teleports !== character.state.teleports;
  const lead = timing.up.usual + client.cadence.headStart + MARGIN;
  const target = Math.min(timing.steps + lead, client.newest + prediction.frames.length - 1);
  const pace = drawn.teleports < 0 ? target - world.tick : findPace(timing, world.tick, target, world.tickRate);
  const ticks = isCutOff(client) ? 0 : pace;
  if (isPlaced) raiseMissedEdges(client.ledger, world, character, true);
  for (let left = ticks; left > 1; left--) {
    const starts = listPredicted(client, character).map((it) => [it, { ...it.state.position }] as const);
    predictTick(client, prediction, false);
    for (const [it, from] of starts) hideJump(it, from);
  }
  if (ticks > 0) predictTick(client, prediction, true);
  else noteButtons(client, prediction);
  raiseMissedEdges(client.ledger, world, character, false);
  fade(drawn, character, world.tickRate);
}

function sayHello(client: Client): Uint8Array {
  const { writer, session, world, timing } = client;
  client.intake ??= createIntake(client);
  return writeHello(writer, session, world, { ...describeLevel(client, client.intake), stamp: timing.steps });
}

function send(client: Client, message: Uint8Array | null): void {
  if (!message) return;
  client.stats.bytesSent += message.length;
  client.send(message);
}

function runStep(client: Client): Uint8Array | null {
  const { world } = client;
  watchForSecondLoop("stepClient", client.watch, world);
  // If it is the host that has stopped, counting on would leave the client far ahead of it.
  if (!isCutOff(client)) client.timing.steps++;
  if (client.character) noteDrawn(client.drawn, client.character, world.tickRate);
  readInbox(client);
  const { prediction } = client;
  if (client.character && (!prediction || client.refusal)) fade(client.drawn, client.character, world.tickRate);
  if (isOver(client)) return null;
  if (!prediction) return sayHello(client);
  predict(client, prediction);
  if (client.receipts === null) playRemotes(client);
  else coastRemotes(client, playRemotes);
  drawRiders(client);
  for (const receiver of client.receivers) receiver.afterStep?.();
  prediction.unsent++;
  return areInputsDue(client, prediction) ? writeInputs(client, prediction) : null;
}

/** Runs one tick: reads what has come, predicts the character, moves the remotes, and sends input if that is due. */
export function stepClient(client: Client): void {
  const { world } = client;
  const { isRunning } = world.clock;
  let message: Uint8Array | null = null;
  // The world may run several ticks or none, and the remotes' events belong in the same batch.
  world.clock.isRunning = true;
  try {
    if (!isOver(client)) message = runStep(client);
  } finally {
    client.watch.tick = world.tick;
    world.clock.isRunning = isRunning;
  }
  if (!isRunning) {
    world.clock.blend = 1;
    publishEvents(world);
    publishEdits(client);
  }
  send(client, message);
  if (client.intake && !isOver(client)) send(client, writeDueReceipt(client, client.intake));
}

/** Runs as many ticks as `seconds` of real time make due, as `advanceWorld` does, and returns how many. */
export function advanceClient(client: Client, seconds: number): number {
  if (client.prediction) noteButtons(client, client.prediction);
  // The prediction keeps taps between ticks, so the world must not as well.
  if (client.character) for (const it of listPredicted(client, client.character)) it.flippedButtons = 0;
  const ticks = advanceAs("advanceClient", client.world, seconds, () => stepClient(client));
  publishEdits(client);
  return ticks;
}
