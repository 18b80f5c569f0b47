// When the client sends its commands, and which.
import { beginMessage, endMessage, INPUTS, writeUint, writeWord } from "../wire/bytes.ts";
import { writeCommand } from "../wire/command.ts";
import { DATAGRAM_BYTES, MAX_COMMANDS } from "../wire/limits.ts";
import type { Client } from "./client.ts";
import { type Frame, findFrame, type Prediction } from "./predict.ts";

/** Commands sent again, beyond those that may still be in time. A late one can still give its press. */
const SPARE_COMMANDS = 5;
/** Seconds for which a lost snapshot marks the link as one that loses messages. */
const LOSS_MEMORY = 10;

export function areInputsDue({ world, timing, cadence: { batch } }: Client, prediction: Prediction): boolean {
  // The next batch would come too late to make up for a lost one, so such a link gets a message each tick.
  if (timing.steps - timing.lostAt < LOSS_MEMORY * world.tickRate) return true;
  const hasEndedBatch = Math.floor(world.tick / batch) !== Math.floor(prediction.sentTick / batch);
  return hasEndedBatch || prediction.unsent >= batch;
}

function countFrames({ world, timing: { up, down, steps, echo }, cadence, newest }: Client): number {
  // While the host's answer is overdue, any command since the last that it heard may have been lost, with its press.
  const isOverdue = steps - echo > up.usual + down.usual + 2 * (cadence.interval + cadence.batch) + SPARE_COMMANDS;
  return isOverdue ? steps - echo : Math.min(world.tick - newest, up.usual - up.best + cadence.batch + SPARE_COMMANDS);
}

function listFrames(client: Client, prediction: Prediction): Frame[] {
  const { world } = client;
  const most = Math.min(MAX_COMMANDS, countFrames(client));
  const frames: Frame[] = [];
  while (frames.length < most) {
    const frame = findFrame(prediction, world.tick - frames.length);
    if (!frame) break;
    frames.push(frame);
  }
  return frames;
}

/** Each command is coded against the one after it. */
function writeFrames(client: Client, prediction: Prediction, frames: readonly Frame[]): Uint8Array {
  const { writer, world, timing, cadence } = client;
  const { zero } = prediction.description.archetype.commands;
  beginMessage(writer, INPUTS, client.session);
  writeUint(writer, timing.steps);
  writeUint(writer, client.newest);
  if (client.receipts !== null) writeUint(writer, client.receipts);
  writeUint(writer, world.tick);
  writeUint(writer, Math.max(0, world.tick - client.viewTick));
  writeUint(writer, frames.length);
  for (const [i, { tick, command, hash }] of frames.entries()) {
    writeCommand(writer, command, i > 0 ? frames[i - 1].command : zero);
    if (tick % cadence.interval === 0) writeWord(writer, hash);
  }
  return endMessage(writer);
}

/** The newest commands. For a host with a budget, they are no more than fit a datagram. */
export function writeInputs(client: Client, prediction: Prediction): Uint8Array {
  const frames = listFrames(client, prediction);
  prediction.sentTick = client.world.tick;
  prediction.unsent = 0;
  let message = writeFrames(client, prediction, frames);
  while (client.receipts !== null && message.length > DATAGRAM_BYTES && frames.length > 1) {
    frames.pop();
    message = writeFrames(client, prediction, frames);
  }
  return message;
}
