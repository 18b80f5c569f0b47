import { show } from "../../base/check.ts";
import { type OptionTable, readOptions } from "../../base/options.ts";
import { vec3 } from "../../base/vector.ts";
import type { Character, CharacterInput } from "../../character/character.ts";
import type { WorldEvent } from "../../character/events.ts";
import { removeCharacter } from "../../world/characters.ts";
import type { Crate } from "../../world/crates/crate.ts";
import type { Projectile } from "../../world/projectiles/projectile.ts";
import type { World } from "../../world/world.ts";
import type { Receiver } from "../channels/channel.ts";
import type { Intake } from "../level/intake.ts";
import { createMirror, type LevelEdit, type Mirror } from "../level/mirror.ts";
import type { StepWatch } from "../second-loop.ts";
import { asBytes, createReader, createWriter, type Reader, type Writer } from "../wire/bytes.ts";
import type { Cadence } from "../wire/cadence.ts";
import type { Archetype } from "../wire/description.ts";
import type { Assemblies } from "../wire/fragments.ts";
import type { Refusal } from "../wire/handshake.ts";
import { MAX_HOST_BYTES } from "../wire/limits.ts";
import { FIRST_LOCAL_ID } from "./characters.ts";
import { createDrawn, type Drawn } from "./fade.ts";
import { createLedger, type EventLedger } from "./ledger.ts";
import { unwatchLevel, watchLevel } from "./level.ts";
import type { Prediction } from "./predict.ts";
import { dropRemote, type Remote } from "./remotes.ts";
import type { Ride } from "./riders.ts";
import { createTiming, type Timing } from "./timing.ts";

/** How a client reaches its host. */
export interface ClientOptions {
  /** Hands a message to the transport, which may keep the bytes. */
  send(bytes: Uint8Array): void;
}

/** The first field in which the host's state differed from the prediction. */
export interface PredictionMismatch {
  /** The tick after which they differed. */
  readonly tick: number;
  /** Such as "position.x" or "features.dash.cooldown". */
  readonly field: string;
  /** The client's value. */
  readonly predicted: unknown;
  /** The host's value. */
  readonly actual: unknown;
}

/** Totals since the client was made, and two present delays. */
export interface ClientStats {
  /** Bytes handed to `send`. */
  bytesSent: number;
  /** Bytes handed to `receiveFromHost`. */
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
  /** The world that it steps, and puts the host's characters in. */
  readonly world: World;
  /** Write it at any time. Writing `character.input` does the same, once there is a character. */
  readonly input: CharacterInput & Input;
  /** The predicted character, or null until the host has answered. */
  character: Character<Input> | null;
  /** The other characters in view, in id order. It is a new array whenever one comes or goes. */
  remotes: readonly Character[];
  /** The projectiles in view: the player's own shots as predicted, and the rest at `remoteTick`. It too is replaced, never changed. */
  projectiles: readonly Projectile[];
  /** The host's crates in view, in id order, each with its state where it is shown. It too is replaced, never changed. */
  crates: readonly Crate[];
  /** What happened in the last step or advance, as in `world.events`. A remote's `tick` is that of the host. */
  readonly events: readonly WorldEvent[];
  /** What the host's edits did to the level in the last step or advance, in order. */
  edits: readonly LevelEdit[];
  /** It is `joining` until the host answers, and again after a new connection. The last two are for good. */
  status: "joining" | "playing" | "refused" | "disposed";
  /** Why the status is `refused`. */
  refusal: Refusal | null;
  /** The cause of the last correction. */
  mismatch: PredictionMismatch | null;
  /** The host's tick at which remotes are shown. The character is ahead of the host, at `world.tick`. */
  remoteTick: number;
  /** Its traffic, corrections and delays. */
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
  /** @internal Which of the snapshots before that have come, or null if the host has no budget. */
  receipts: number | null;
  /** @internal */
  readonly assemblies: Assemblies;
  /** @internal Ticks by which remotes are drawn behind `remoteTick`, for a while after that has jumped. */
  arrears: number;
  /** @internal The tick at which they were drawn before this step, which is the picture that the player acted on. */
  viewTick: number;
  /** @internal */
  cadence: Cadence;
  /** @internal */
  timing: Timing;
  /** @internal */
  prediction: Prediction | null;
  /** @internal */
  ledger: EventLedger;
  /** @internal */
  readonly drawn: Drawn;
  /** @internal By id. */
  readonly followed: Map<number, Remote>;
  /** @internal */
  readonly rides: Map<Character, Ride>;
  /** @internal */
  readonly archetypes: Archetype[];
  /** @internal One for each channel, once it has joined. */
  receivers: readonly Receiver[];
  /** @internal The character's input as it was left, so that the game's writes to it can be told. */
  shownInput: object;
  /** @internal */
  readonly watch: StepWatch;
  /** @internal */
  readonly mirror: Mirror;
  /** @internal Null until the session's first hello. */
  intake: Intake | null;
  /** @internal */
  readonly reader: Reader;
  /** @internal */
  readonly writer: Writer;
}

/** Messages that wait for the next step. Beyond this the oldest are dropped, as a link might drop them. */
const MAX_INBOX = 256;

const CLIENT_OPTIONS: OptionTable<ClientOptions> = {
  send: { aka: "sendBytes|socket", hint: "It is a function of bytes." },
};

/** Joins a host. The world must have the host's level and tick rate, know its features, and hold no characters. */
export function createClient<Input = object>(world: World, options: ClientOptions): Client<Input> {
  const { send } = readOptions("createClient", options, CLIENT_OPTIONS);
  if (typeof send !== "function")
    throw new TypeError(`createClient: send must be a function of bytes, got ${show(send)}.`);
  if (world.characters.length > 0) {
    throw new RangeError(
      `createClient: the world must hold no characters, as the host sends them, and it has ${world.characters.length}. ` +
        "If they are an earlier client's, call disposeClient first.",
    );
  }
  world.nextCharacterId = Math.max(world.nextCharacterId, FIRST_LOCAL_ID);
  const input = { move: vec3(), jump: false, face: vec3(), aim: vec3() };
  for (const feature of world.features.values()) Object.assign(input, feature.input);
  const client: Client<Input> = {
    world,
    input: input as CharacterInput & Input,
    character: null,
    remotes: [],
    projectiles: [],
    crates: [],
    get events(): readonly WorldEvent[] {
      return world.events;
    },
    edits: [],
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
    arrears: 0,
    viewTick: 0,
    receipts: null,
    assemblies: new Map(),
    cadence: { interval: 1, batch: 1, headStart: 0 },
    timing: createTiming(0),
    prediction: null,
    ledger: createLedger(),
    drawn: createDrawn(),
    followed: new Map(),
    rides: new Map(),
    archetypes: [],
    receivers: [],
    shownInput: {},
    watch: { tick: world.tick, intrusions: 0 },
    mirror: createMirror(world),
    intake: null,
    reader: createReader(),
    writer: createWriter(),
  };
  watchLevel(client as Client);
  return client;
}

export function isOver({ status }: Client): boolean {
  return status === "refused" || status === "disposed";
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

/** Ends a client for good, and takes its characters and its host's edits out of the world, which can then serve another. */
export function disposeClient(client: Client): void {
  for (const remote of client.followed.values()) dropRemote(client, remote);
  client.rides.clear();
  if (client.character) removeCharacter(client.world, client.character);
  for (const receiver of client.receivers) receiver.close?.();
  client.receivers = [];
  if (client.status !== "disposed") unwatchLevel(client);
  client.character = null;
  client.prediction = null;
  client.inbox.length = 0;
  client.status = "disposed";
}
