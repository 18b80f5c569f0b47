import type { Character, CharacterInput } from "../../character/character.ts";
import type { WorldEvent } from "../../character/events.ts";
import { show } from "../../math/check.ts";
import { vec3 } from "../../math/vector.ts";
import { removeCharacter } from "../../world/characters.ts";
import { advanceWorld, publishEvents } from "../../world/tick.ts";
import type { World } from "../../world/world.ts";
import { asBytes, createReader, createWriter, type Reader, type Writer } from "../wire/bytes.ts";
import type { Kind } from "../wire/description.ts";
import type { Door } from "../wire/doors.ts";
import { findLevel, type KnownLevel, type Refusal, writeHello } from "../wire/handshake.ts";
import { MAX_HOST_BYTES } from "../wire/limits.ts";
import { FIRST_LOCAL_ID } from "./characters.ts";
import { createDrawn, type Drawn, fade, hideJump, noteDrawn } from "./fade.ts";
import { noteButtons, type Prediction, predictTick, writeInputs } from "./predict.ts";
import { readInbox } from "./receive.ts";
import { dropRemote, playRemotes, type Remote } from "./remotes.ts";
import { createTiming, findPace, type Timing } from "./timing.ts";
import { createTold, type Told, tellMissedEdges } from "./told.ts";

export interface ClientOptions {
  /** Hands a message to the transport, which may keep the bytes. */
  send(bytes: Uint8Array): void;
}

/** The first field in which the host's state differed from the prediction. */
export interface Mismatch {
  readonly tick: number;
  /** Such as "position.x" or "features.dash.cooldown". */
  readonly field: string;
  readonly predicted: unknown;
  readonly actual: unknown;
}

/** Totals since the client was made, and two present delays. */
export interface ClientStats {
  bytesSent: number;
  bytesReceived: number;
  /** Messages that were damaged, out of range, or too old to read. */
  rejected: number;
  /** How often the host's state differed from the prediction. */
  corrections: number;
  /** Metres by which those moved the character. */
  correctedDistance: number;
  /** Seconds, on average of late, to the nearest tick. */
  roundTrip: number;
  /** Seconds for which remotes are held back, to ride out jitter and loss. */
  remoteDelay: number;
}

/** One player's view of a host's world. `Input` is what the character's features add to its input. */
export interface Client<Input = object> {
  readonly world: World;
  /** Write it at any time. The character's own `input` is a rounded copy, which each tick overwrites. */
  readonly input: CharacterInput & Input;
  /** The predicted character, or null until the host has answered. */
  character: Character<Input> | null;
  /** The other characters in view, in id order. It is a new array whenever one comes or goes. */
  remotes: readonly Character[];
  /** What happened in the last step or advance, as in `world.events`. A remote's `tick` is that of the host. */
  readonly events: readonly WorldEvent[];
  status: "joining" | "playing" | "refused" | "closed";
  /** Why the status is `refused`. */
  refusal: Refusal | null;
  /** The cause of the last correction. */
  mismatch: Mismatch | null;
  /** The host's tick at which remotes are shown. The character is ahead of the host, at `world.tick`. */
  remoteTick: number;
  readonly stats: ClientStats;
  /** @internal */
  readonly send: (bytes: Uint8Array) => void;
  /** @internal */
  session: number;
  /** @internal */
  readonly inbox: Uint8Array[];
  /** @internal */
  inboxBytes: number;
  /** @internal The tick of the newest snapshot, or -1. */
  newest: number;
  /** @internal Ticks between snapshots. */
  interval: number;
  /** @internal */
  timing: Timing;
  /** @internal */
  prediction: Prediction | null;
  /** @internal */
  told: Told;
  /** @internal */
  readonly drawn: Drawn;
  /** @internal By id. */
  readonly followed: Map<number, Remote>;
  /** @internal The last pose sent for each moved mesh. */
  readonly doors: Map<number, Door>;
  /** @internal The ticks that each has left to get there. */
  readonly glides: Map<number, number>;
  /** @internal */
  readonly kinds: Kind[];
  /** @internal */
  readonly level: KnownLevel;
  /** @internal */
  readonly reader: Reader;
  /** @internal */
  readonly writer: Writer;
}

/** Messages that wait for the next step. Beyond this the oldest are dropped, as a link might drop them. */
const MAX_INBOX = 256;
/** Ticks by which a command is meant to reach the host early, so that a lost message does no harm. */
const MARGIN = 2;
/** Seconds without a snapshot after which the character waits for the host. */
const MAX_SILENCE = 1;

/** Joins a host. The world must have the host's level and tick rate, know its features, and hold no characters. */
export function createClient<Input = object>(world: World, options: ClientOptions): Client<Input> {
  const send = options?.send;
  if (typeof send !== "function")
    throw new TypeError(`createClient: send must be a function of bytes, got ${show(send)}.`);
  if (world.characters.length > 0) {
    throw new RangeError(
      `createClient: the world has ${world.characters.length} characters, and must have none: the host sends them. ` +
        "If they are an earlier client's, call closeClient first.",
    );
  }
  world.nextCharacterId = Math.max(world.nextCharacterId, FIRST_LOCAL_ID);
  const input = { move: vec3(), jump: false, face: vec3(), aim: vec3() };
  for (const feature of world.features.values()) Object.assign(input, feature.input);
  return {
    world,
    input: input as CharacterInput & Input,
    character: null,
    remotes: [],
    get events(): readonly WorldEvent[] {
      return world.events;
    },
    status: "joining",
    refusal: null,
    mismatch: null,
    remoteTick: 0,
    stats: {
      bytesSent: 0,
      bytesReceived: 0,
      rejected: 0,
      corrections: 0,
      correctedDistance: 0,
      roundTrip: 0,
      remoteDelay: 0,
    },
    send: send.bind(options),
    session: 0,
    inbox: [],
    inboxBytes: 0,
    newest: -1,
    interval: 1,
    timing: createTiming(0),
    prediction: null,
    told: createTold(),
    drawn: createDrawn(),
    followed: new Map(),
    doors: new Map(),
    glides: new Map(),
    kinds: [],
    level: { tick: -1, fingerprint: "" },
    reader: createReader(),
    writer: createWriter(),
  };
}

function isOver({ status }: Client): boolean {
  return status === "refused" || status === "closed";
}

/** Takes one message from the host, for the next step to read. It never throws or sends, and copies the bytes. */
export function receiveFromHost(client: Client, message: Uint8Array | ArrayBuffer): void {
  const { inbox, stats } = client;
  const bytes = asBytes(message);
  if (isOver(client)) return;
  stats.bytesReceived += bytes?.length ?? 0;
  if (!bytes || bytes.length > MAX_HOST_BYTES) {
    stats.rejected++;
    return;
  }
  inbox.push(new Uint8Array(bytes));
  client.inboxBytes += bytes.length;
  while (inbox.length > MAX_INBOX || client.inboxBytes > MAX_HOST_BYTES)
    client.inboxBytes -= inbox.shift()?.length ?? 0;
}

function isCutOff({ timing, world, interval, prediction }: Client): boolean {
  return prediction !== null && timing.steps - timing.heardAt > MAX_SILENCE * world.tickRate + interval;
}

/** Runs as many ticks as bring the character to where its commands reach the host just in time: nearly always one. */
function predict(client: Client, prediction: Prediction): void {
  const { world, timing, drawn } = client;
  const { character } = prediction;
  const isPlaced = drawn.teleports !== character.state.teleports;
  const target = Math.min(timing.steps + timing.up.usual + MARGIN, client.newest + prediction.frames.length - 1);
  const pace = drawn.teleports < 0 ? target - world.tick : findPace(timing, world.tick, target, world.tickRate);
  const ticks = isCutOff(client) ? 0 : pace;
  if (isPlaced) tellMissedEdges(client.told, world, character, true);
  for (let left = ticks; left > 1; left--) {
    const from = { ...character.state.position };
    predictTick(client, prediction, false);
    hideJump(character, from);
  }
  if (ticks > 0) predictTick(client, prediction, true);
  else noteButtons(client, prediction);
  tellMissedEdges(client.told, world, character, false);
  fade(drawn, character, world.tickRate);
}

function runStep(client: Client): Uint8Array | null {
  const { world } = client;
  // If it is the host that has stopped, counting on would leave the client far ahead of it.
  if (!isCutOff(client)) client.timing.steps++;
  if (client.character) noteDrawn(client.drawn, client.character, world.tickRate);
  readInbox(client);
  const { prediction, timing } = client;
  if (client.character && (!prediction || client.refusal)) fade(client.drawn, client.character, world.tickRate);
  if (isOver(client)) return null;
  if (!prediction)
    return writeHello(client.writer, client.session, world, findLevel(world, client.level), timing.steps);
  predict(client, prediction);
  playRemotes(client);
  return writeInputs(client, prediction);
}

/** Runs one tick: reads what has come, predicts the character, moves the remotes, and sends the input. */
export function stepClient(client: Client): void {
  const { world } = client;
  const { isRunning } = world.clock;
  let message: Uint8Array | null = null;
  // The world may run several ticks or none, and the remotes' events belong in the same batch.
  world.clock.isRunning = true;
  try {
    if (!isOver(client)) message = runStep(client);
  } finally {
    world.clock.isRunning = isRunning;
  }
  if (!isRunning) {
    world.clock.blend = 1;
    publishEvents(world);
  }
  if (!message) return;
  client.stats.bytesSent += message.length;
  client.send(message);
}

/** Runs as many ticks as `seconds` of real time make due, as `advanceWorld` does, and returns how many. */
export function advanceClient(client: Client, seconds: number): number {
  if (client.prediction) noteButtons(client, client.prediction);
  return advanceWorld(client.world, seconds, () => stepClient(client));
}

/** Ends a client for good, and takes its characters out of the world, which can then serve another. */
export function closeClient(client: Client): void {
  for (const remote of client.followed.values()) dropRemote(client, remote);
  if (client.character) removeCharacter(client.world, client.character);
  client.character = null;
  client.prediction = null;
  client.inbox.length = 0;
  client.status = "closed";
}
