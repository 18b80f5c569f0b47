// What the client does with the messages that have come since its last step.
import { removeCharacter } from "../../world/characters.ts";
import { createReceivers } from "../channels/list.ts";
import { applyDueEdits, receiveLevelPiece } from "../level/intake.ts";
import { FRAGMENT, MALFORMED, openMessage, PARTIAL_SNAPSHOT, PIECE, REFUSAL, RESET, SNAPSHOT } from "../wire/bytes.ts";
import { resumeCommand } from "../wire/command.ts";
import { type Description, FeatureError } from "../wire/description.ts";
import { receiveFragment } from "../wire/fragments.ts";
import { readRefusal } from "../wire/handshake.ts";
import { shiftReceipts } from "../wire/receipts.ts";
import { applyDescription, insertCharacter } from "./characters.ts";
import type { Client } from "./client.ts";
import { readSnapshot, type Snapshot } from "./decode.ts";
import { adoptInput, matchInput, offerControls } from "./game-input.ts";
import { createLedger } from "./ledger.ts";
import { adoptState, createPrediction, dropRepeatedEvents, fitOwnFeatures, reconcile } from "./predict.ts";
import { dropRemote } from "./remotes.ts";
import { createTiming, findRoundTrip, noteSnapshot } from "./timing.ts";
import { receiveRemotes } from "./updates.ts";

/** The host does not know this session, as after a new connection. Characters stay as they are until it answers. */
function joinAgain(client: Client): void {
  client.session = (client.session + 1) % 256;
  client.prediction = null;
  client.status = "joining";
  client.newest = -1;
  client.intake = null;
  client.assemblies.clear();
}

/** Keeps the handle that the game holds, if the host has given it the same character again. */
function takeCharacter(client: Client, id: number, description: Description): NonNullable<Client["character"]> {
  const { world, character: former } = client;
  if (former?.id === id && !former.isRemoved) {
    fitOwnFeatures(client, former, description);
    applyDescription(former, description);
    return former;
  }
  adoptInput(client);
  if (former) removeCharacter(world, former);
  const character = insertCharacter(world, id, description);
  matchInput(client, character);
  client.ledger = createLedger();
  return character;
}

function join(client: Client, snapshot: Snapshot): void {
  const { world } = client;
  const { tick, ownId, description, state } = snapshot;
  if (!description || !state) return;
  const present = new Set(snapshot.remotes.map(({ id }) => id));
  for (const remote of client.followed.values()) {
    remote.samples.length = 0;
    remote.reached = null;
    if (!present.has(remote.character.id)) dropRemote(client, remote);
  }
  world.tick = tick;
  world.scene.tick = tick;
  for (const receiver of client.receivers) receiver.close?.();
  client.receivers = createReceivers(client);
  client.character = takeCharacter(client, ownId, description);
  offerControls(client, client.character, description.archetype.commands);
  client.prediction = createPrediction(world, client.character, description);
  client.ledger.entries.length = 0;
  client.ledger.settledAt = tick;
  client.timing = createTiming(client.timing.steps);
  client.cadence = snapshot.cadence;
  client.remoteTick = -Infinity;
  client.status = "playing";
  adoptState(client, client.prediction, tick, state);
  // The ticks that catch up are sent as commands too, and must not end a mode.
  client.prediction.last = resumeCommand(client.character, description.archetype.commands.idle);
  // Nothing leads up to where it now is, so drawing must cut.
  client.drawn.teleports = -1;
}

/** Returns the snapshot that a message holds, if it is one. */
function read(client: Client, bytes: Uint8Array): Snapshot | null {
  const { reader } = client;
  try {
    if (!openMessage(reader, bytes)) throw MALFORMED;
    if (bytes[1] !== client.session) return null;
    if (bytes[0] === SNAPSHOT || bytes[0] === PARTIAL_SNAPSHOT) return readSnapshot(client, reader);
    if (bytes[0] === FRAGMENT) {
      const whole = receiveFragment(client.assemblies, reader);
      if (whole && whole[0] !== PARTIAL_SNAPSHOT) throw MALFORMED;
      return whole && read(client, whole);
    }
    if (bytes[0] === PIECE) receiveLevelPiece(client, reader);
    else if (bytes[0] === REFUSAL) client.refusal = readRefusal(reader);
    else if (bytes[0] !== RESET) throw MALFORMED;
    else if (client.prediction) joinAgain(client);
  } catch (error) {
    if (error instanceof FeatureError) client.refusal = { reason: "feature", message: error.message };
    else client.stats.rejected++;
  }
  if (client.refusal) client.status = "refused";
  return null;
}

/** Taking a trigger or a cell away raises events for whoever is in it, and the host will report the same. */
function editLevel(client: Client): void {
  const { world, intake, character } = client;
  if (!intake || client.refusal) return;
  const firstEvent = world.pending.length;
  applyDueEdits(client, intake);
  if (character) dropRepeatedEvents(client, character, firstEvent);
}

export function readInbox(client: Client): void {
  const { world, stats, inbox } = client;
  let newest: Snapshot | null = null;
  for (let i = 0; i < inbox.length && !client.refusal; i++) {
    const snapshot = read(client, inbox[i]);
    if (!snapshot) continue;
    const isNewest = snapshot.tick > client.newest;
    const isFirst = !client.prediction;
    if (isFirst) join(client, snapshot);
    else if (snapshot.tick > client.newest + client.cadence.interval) client.timing.lostAt = client.timing.steps;
    receiveRemotes(client, snapshot, isNewest);
    if (!isNewest) continue;
    const { tick, isPartial, cadence } = snapshot;
    const arrival = { tick, interval: cadence.interval, isFirst, isPartial };
    const snapshots = isFirst ? Infinity : (tick - client.newest) / cadence.interval;
    client.receipts = isPartial ? shiftReceipts(client.receipts ?? 0, snapshots) : null;
    for (const [index, receiver] of client.receivers.entries()) receiver.receive(snapshot.channels[index], arrival);
    client.newest = snapshot.tick;
    newest = snapshot;
  }
  inbox.length = 0;
  client.inboxBytes = 0;
  editLevel(client);
  if (!newest || !client.prediction || client.refusal) return;

  // The owner's description is repeated until it is confirmed, so the newest snapshot says all that there is to know.
  noteSnapshot(client.timing, newest, world.tickRate);
  reconcile(client, client.prediction, newest);
  stats.roundTrip = findRoundTrip(client.timing) / world.tickRate;
}
