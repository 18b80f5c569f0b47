// A peer's commands. Each is for one tick and each tick runs one, so no way of sending them can gain time.

import { renumberBits } from "../../base/fields.ts";
import type { Character } from "../../character/character.ts";
import { listDriven } from "../../character/mounts/reins.ts";
import { MALFORMED, readUint, readWord } from "../wire/bytes.ts";
import {
  applyCommand,
  BUTTONS,
  type Command,
  type CommandLayout,
  convertCommand,
  copyCommand,
  MOVE,
  readCommand,
} from "../wire/command.ts";
import type { Archetype } from "../wire/description.ts";
import { findOwnArchetype } from "../wire/driver.ts";
import { MAX_COAST, MAX_COMMANDS, MAX_LATENESS, MAX_LEAD, MAX_SILENCE, MAX_TICK } from "../wire/limits.ts";
import { releaseSteering, resumeSteering } from "./driving.ts";
import type { Host } from "./host.ts";
import type { Peer } from "./peer.ts";
import { findWaitingButtons, type Press, queuePress, runPress } from "./presses.ts";

interface Slot {
  tick: number;
  readonly command: Command;
  /** That of the features which the client believed the character to have. */
  layout: CommandLayout;
  /** Of the state that the client predicted after this tick, if that is a snapshot's. */
  hash: number;
  /** The tick at which the remotes on its screen were. */
  viewTick: number;
  /** The newest snapshot that the client had. */
  confirmed: number;
}

export interface CommandQueue {
  /** A ring, by tick. */
  readonly slots: (Slot | undefined)[];
  /** Those that have run. Left in the ring, they would grow to 20 kB a peer. */
  readonly spare: Slot[];
  /** What a message holds, newest first, until all of that is known to be sound. */
  readonly incoming: Slot[];
  /** Each layout that the client has been told of, and the first snapshot that told it. Oldest first. */
  readonly described: { readonly tick: number; readonly layout: CommandLayout }[];
  /** `held`, `applied` and `presses` are in the layout of this. */
  archetype: Archetype;
  /** The command that ran last. It runs again if the next is missing: held buttons stay held, so no press repeats. */
  held: Command;
  heldAt: number;
  /** What the character is given, which is `held` with late presses added or, after a silence, let go. */
  applied: Command;
  newestTick: number;
  /** Those that came after their tick had run, and any that must wait for them. Oldest first. */
  readonly presses: Press[];
  /** The newest of any command that has been held. Having acted on one picture, a player cannot claim an older. */
  viewTick: number;
  /** Ticks by which the remotes on its screen were behind the tick that ran last. */
  viewLag: number;
  /** Ticks by which the newest snapshot that it had was. */
  snapshotLag: number;
  /** The same two for `held`. */
  heldViewLag: number;
  heldSnapshotLag: number;
  /** Ticks by which the input that ran last was late, if it was a press. */
  lateness: number;
}

/** Changes of features that are remembered. A client that has heard of none of them is long gone. */
const MAX_DESCRIBED = 128;

export function createCommandQueue({ world, archetypes }: Host, character: Character): CommandQueue {
  const archetype = findOwnArchetype(archetypes, world, character);
  const { idle } = archetype.commands;
  return {
    slots: new Array(Math.ceil(MAX_LEAD * world.tickRate) + MAX_COMMANDS).fill(undefined),
    spare: [],
    incoming: [],
    described: [],
    archetype,
    held: resumeSteering(world, character, archetype.commands),
    heldAt: -1,
    applied: [...idle],
    newestTick: -1,
    presses: [],
    viewTick: -1,
    viewLag: 0,
    snapshotLag: 0,
    heldViewLag: 0,
    heldSnapshotLag: 0,
    lateness: 0,
  };
}

/** The layout of the character's commands now. The game may have changed its features or its mount since the last call. */
function updateLayout({ world, archetypes }: Host, { commands: queue, character }: Peer): CommandLayout {
  const from = queue.archetype.commands;
  queue.archetype = findOwnArchetype(archetypes, world, character, queue.archetype);
  const to = queue.archetype.commands;
  if (to === from) return from;
  queue.held = convertCommand(queue.held, from, to);
  queue.applied = convertCommand(queue.applied, from, to);
  for (const press of queue.presses) press.command = convertCommand(press.command, from, to);
  return to;
}

/** The snapshot of `tick` tells the client of its character's features. */
export function noteDescribed({ described }: CommandQueue, tick: number, layout: CommandLayout): void {
  if (described.at(-1)?.layout !== layout && described.push({ tick, layout }) > MAX_DESCRIBED) described.shift();
}

/** The layout in which a client writes commands while the newest snapshot that it has is of `tick`. */
export function findClientLayout({ described, archetype }: CommandQueue, tick: number): CommandLayout {
  let at = described.length - 1;
  while (at > 0 && described[at].tick > tick) at--;
  return at < 0 ? archetype.commands : described[at].layout;
}

function takeSlot({ archetype: { commands }, spare }: CommandQueue): Slot {
  return spare.pop() ?? { tick: -1, command: [...commands.zero], layout: commands, hash: 0, viewTick: 0, confirmed: 0 };
}

/** Makes a command the one that the player holds, from the coming tick on. */
function holdCommand({ world }: Host, queue: CommandQueue, { command, layout, tick, viewTick, confirmed }: Slot): void {
  const { held, applied, presses } = queue;
  const now = world.tick + 1;
  const before = held[BUTTONS];
  copyCommand(held, convertCommand(command, layout, queue.archetype.commands));
  queue.viewTick = Math.max(queue.viewTick, viewTick);
  queue.heldViewLag = now - queue.viewTick;
  queue.heldSnapshotLag = now - confirmed;
  const pressed = held[BUTTONS] & ~before;
  const mustWait = tick === now ? pressed & (applied[BUTTONS] | findWaitingButtons(presses)) : pressed;
  if (mustWait === 0) return;
  const press = {
    command: [mustWait, ...held.slice(MOVE)],
    tick: Math.min(tick, now),
    viewTick: queue.viewTick,
    confirmed,
  };
  queuePress(presses, press, now, world.tickRate);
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
function readIncoming(
  host: Host,
  queue: CommandQueue,
  layout: CommandLayout,
  oldestView: number,
  confirmed: number,
): number {
  const { reader } = host;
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
    slot.layout = layout;
    slot.confirmed = confirmed - i;
    slot.viewTick = Math.min(Math.max(tick - viewLag, oldestView - i), host.world.tick);
    readCommand(slot.command, reader, i > 0 ? queue.incoming[i - 1].command : layout.zero);
    slot.hash = tick % host.cadence.interval === 0 ? readWord(reader) : 0;
  }
  return count;
}

/** A command that cannot run at its own tick still says what the player holds. */
function holdUntimely(host: Host, queue: CommandQueue, slot: Slot): void {
  const { tick, tickRate } = host.world;
  if (tick - slot.tick > MAX_LATENESS * tickRate) return;
  holdCommand(host, queue, slot);
  queue.heldAt = tick;
}

/** Throws, and changes nothing, if the commands are malformed. The newest is not believed to have seen before `oldestView`. */
export function receiveCommands(
  host: Host,
  queue: CommandQueue,
  layout: CommandLayout,
  oldestView: number,
  confirmed: number,
): void {
  const { tick, tickRate } = host.world;
  const { slots, incoming } = queue;
  for (let i = readIncoming(host, queue, layout, oldestView, confirmed) - 1; i >= 0; i--) {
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

/** Whether a peer had sent no command yet, or none for some time, when `tick` ran. */
function isSilent({ heldAt }: CommandQueue, tick: number, tickRate: number): boolean {
  return heldAt < 0 || tick - heldAt > MAX_SILENCE * tickRate;
}

/** `down` has the buttons of the tick before `now`. */
function addLatePress(queue: CommandQueue, down: number, now: number): void {
  const { applied, presses } = queue;
  applied[BUTTONS] &= ~findWaitingButtons(presses);
  // A tick has one aim, and a press that is in time has first claim on it.
  const press = applied[BUTTONS] & ~down ? null : runPress(applied, presses, down, now);
  queue.viewLag = press ? now - press.viewTick : queue.heldViewLag;
  queue.snapshotLag = press ? now - press.confirmed : queue.heldSnapshotLag;
  queue.lateness = press ? now - press.tick : 0;
}

/** Writes the input of a peer's character for the coming tick. */
export function runCommand(host: Host, peer: Peer): void {
  const { world } = host;
  const { commands: queue, character, stats } = peer;
  const layout = updateLayout(host, peer);
  const { held } = queue;
  releaseSlot(queue, world.tick);
  const slot = findSlot(queue, world.tick + 1);
  if (slot) {
    holdCommand(host, queue, slot);
    queue.heldAt = slot.tick;
  } else if (queue.heldAt >= 0) {
    stats.missedInputs++;
    if (world.tick - queue.heldAt >= MAX_COAST * world.tickRate) held.fill(0, MOVE, MOVE + 3);
  }
  const down = queue.applied[BUTTONS];
  const applied = copyCommand(queue.applied, held);
  if (isSilent(queue, world.tick + 1, world.tickRate)) releaseSteering(applied, world, character, layout);
  addLatePress(queue, down, world.tick + 1);
  applyCommand(character, layout, applied);
}

/** After a tick. Buttons that a silence let go of still count as down, or their return would be a second press. */
export function rememberButtons(host: Host, peer: Peer): void {
  if (!isSilent(peer.commands, host.world.tick, host.world.tickRate)) return;
  const { buttons } = updateLayout(host, peer);
  for (const it of [peer.character, ...listDriven(host.world, peer.character)])
    it.state.buttons |= renumberBits(peer.commands.held[BUTTONS], buttons, it.buttons);
}

/** Leaves a peer's character with no input but what keeps up its mode. */
export function releaseInput(host: Host, peer: Peer): void {
  const layout = updateLayout(host, peer);
  applyCommand(peer.character, layout, resumeSteering(host.world, peer.character, layout));
}
