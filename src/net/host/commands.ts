// A peer's commands. Each is for one tick and each tick runs one, so no way of sending them can gain time.
import type { Character } from "../../character/character.ts";
import { MALFORMED, type Reader, readUint, readWord } from "../wire/bytes.ts";
import {
  applyCommand,
  BUTTONS,
  type Command,
  copyCommand,
  createCommand,
  createIdleCommand,
  MOVE,
  readCommand,
  releaseCommand,
} from "../wire/command.ts";
import { MAX_COAST, MAX_COMMANDS, MAX_LATENESS, MAX_LEAD, MAX_SILENCE, MAX_TICK } from "../wire/limits.ts";
import type { Host } from "./host.ts";
import type { Peer } from "./peer.ts";

interface Slot {
  tick: number;
  readonly command: Command;
  /** Of the state that the client predicted after this tick, if that is a snapshot's. */
  hash: number;
  /** Ticks by which the remotes on its screen were behind. */
  viewLag: number;
}

export interface CommandQueue {
  /** A ring, by tick. */
  readonly slots: (Slot | undefined)[];
  /** Those that have run. Left in the ring, they would grow to 20 kB a peer. */
  readonly spare: Slot[];
  /** What a message holds, newest first, until all of that is known to be sound. */
  readonly incoming: Slot[];
  readonly zero: Command;
  readonly idle: Command;
  /** The command that ran last. It runs again if the next is missing: held buttons stay held, so no press repeats. */
  readonly held: Command;
  heldAt: number;
  /** What the character is given, which is `held` with late presses added or, after a silence, let go. */
  readonly applied: Command;
  newestTick: number;
  /** Presses that came after their tick had run. */
  latePresses: number;
  viewLag: number;
}

export function createCommandQueue(character: Character, tickRate: number): CommandQueue {
  return {
    slots: new Array(Math.ceil(MAX_LEAD * tickRate) + MAX_COMMANDS).fill(undefined),
    spare: [],
    incoming: [],
    zero: createCommand(character),
    idle: createIdleCommand(character),
    held: createIdleCommand(character),
    heldAt: -1,
    applied: createCommand(character),
    newestTick: -1,
    latePresses: 0,
    viewLag: 0,
  };
}

function takeSlot({ zero, spare }: CommandQueue): Slot {
  return spare.pop() ?? { tick: -1, command: [...zero], hash: 0, viewLag: 0 };
}

export function findSlot({ slots }: CommandQueue, tick: number): Slot | null {
  const slot = slots[tick % slots.length];
  return slot?.tick === tick ? slot : null;
}

function releaseSlot(queue: CommandQueue, tick: number): void {
  const slot = findSlot(queue, tick);
  if (!slot) return;
  queue.slots[tick % queue.slots.length] = undefined;
  queue.spare.push(slot);
}

/** Reads commands, newest first, as far as one that is known already. Returns how many. */
function readIncoming(host: Host, queue: CommandQueue, reader: Reader, oldestView: number): number {
  const newest = readUint(reader, MAX_TICK);
  const viewLag = readUint(reader, MAX_TICK);
  const count = readUint(reader, MAX_COMMANDS);
  if (count > newest) throw MALFORMED;
  for (let i = 0; i < count; i++) {
    const tick = newest - i;
    if (tick <= queue.newestTick && (tick <= host.world.tick || findSlot(queue, tick))) return i;
    queue.incoming[i] ??= takeSlot(queue);
    const slot = queue.incoming[i];
    slot.tick = tick;
    slot.viewLag = Math.max(0, Math.min(viewLag, tick - oldestView));
    readCommand(slot.command, reader, i > 0 ? queue.incoming[i - 1].command : queue.zero);
    slot.hash = tick % host.cadence.interval === 0 ? readWord(reader) : 0;
  }
  return count;
}

/** A command that cannot run at its own tick still says what the player holds. */
function holdUntimely({ world }: Host, queue: CommandQueue, { tick, command }: Slot): void {
  if (world.tick - tick > MAX_LATENESS * world.tickRate) return;
  queue.latePresses |= command[BUTTONS] & ~queue.held[BUTTONS];
  copyCommand(queue.held, command);
  queue.heldAt = world.tick;
}

/** Throws, and changes nothing, if the commands are malformed. None is believed to have seen before `oldestView`. */
export function receiveCommands(host: Host, { commands: queue }: Peer, reader: Reader, oldestView: number): void {
  const { tick, tickRate } = host.world;
  const { slots, incoming } = queue;
  for (let i = readIncoming(host, queue, reader, oldestView) - 1; i >= 0; i--) {
    const slot = incoming[i];
    if (slot.tick > tick + MAX_LEAD * tickRate) {
      if (i === 0) holdUntimely(host, queue, slot);
      continue;
    }
    queue.newestTick = Math.max(queue.newestTick, slot.tick);
    if (slot.tick <= tick) holdUntimely(host, queue, slot);
    else {
      incoming[i] = slots[slot.tick % slots.length] ?? takeSlot(queue);
      slots[slot.tick % slots.length] = slot;
    }
  }
}

/** Whether a peer had sent no command for some time when `tick` ran. */
function isSilent({ heldAt }: CommandQueue, tick: number, tickRate: number): boolean {
  return heldAt >= 0 && tick - heldAt > MAX_SILENCE * tickRate;
}

/** Writes the input of a peer's character for the coming tick. */
export function runCommand({ world }: Host, { commands: queue, character, stats }: Peer): void {
  const { held } = queue;
  releaseSlot(queue, world.tick);
  const slot = findSlot(queue, world.tick + 1);
  if (slot) {
    copyCommand(held, slot.command);
    queue.heldAt = slot.tick;
    queue.viewLag = slot.viewLag;
  } else if (queue.heldAt >= 0) {
    stats.missedInputs++;
    if (world.tick - queue.heldAt >= MAX_COAST * world.tickRate) held.fill(0, MOVE, MOVE + 3);
  }
  const applied = copyCommand(queue.applied, held);
  if (isSilent(queue, world.tick + 1, world.tickRate)) releaseCommand(applied, queue.idle);
  applied[BUTTONS] |= queue.latePresses;
  applyCommand(character, applied);
  queue.latePresses = 0;
}

/** After a tick. Buttons that a silence let go of still count as down, or their return would be a second press. */
export function rememberButtons({ world }: Host, { commands: queue, character }: Peer): void {
  if (isSilent(queue, world.tick, world.tickRate)) character.state.buttons |= queue.held[BUTTONS];
}
