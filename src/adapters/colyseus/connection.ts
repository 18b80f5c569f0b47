// A player's end. It imports only types from Colyseus, as the game hands it the SDK's client.
import type { Room, Client as Server } from "@colyseus/sdk";
import { show } from "../../base/check.ts";
import { checkFunction, refuse } from "../../base/kinds.ts";
import { type OptionTable, readOptions } from "../../base/options.ts";
import type { World } from "../../index.ts";
import { countPieces, withholdEdits } from "../../net/client/level.ts";
import {
  type Client,
  createClient,
  disposeClient,
  receiveFromHost,
  type SimulatedLinkConditions,
  stepClient,
} from "../../net/index.ts";
import { CONDITIONS } from "../../net/link.ts";
import { readPass } from "./pass.ts";
import {
  CLOSED,
  type Journey,
  MOVEMENT,
  PASS,
  PASS_OPTION,
  PING,
  RENEW,
  type RoomDestination,
  TRAVEL,
} from "./protocol.ts";
import { abandon, enterWithin, watchForSilence } from "./silence.ts";
import { createWire, type Wire } from "./wire.ts";

/** What `joinRoom` joins with. */
export interface ConnectionOptions {
  /** It has the room's level, knows its features and holds no characters. */
  world: World;
  /** Colyseus's join options, which the room's `spawnPlayer` is given. Default: none. */
  joinOptions?: Record<string, unknown>;
  /** An earlier connection's `pass`, to take its seat and character back, as after a reload. */
  pass?: string | null;
  /** Called with each room as it is entered, the first too: the time to listen to its state and messages. */
  onRoom?(room: Room): void;
  /** Called before travelling. If the other room has another level, return a world that has it. */
  onTravel?(destination: RoomDestination): World | undefined | Promise<World | undefined>;
  /** Makes each direction worse, to try a game out. Later changes to this object take effect. */
  simulate?: Partial<SimulatedLinkConditions>;
  /** Seconds to keep trying, once a room is lost. Default 60. */
  recoverSeconds?: number;
}

/** A player's hold on a room, which outlasts dropped sockets, journeys and the loss of a server. */
export interface Connection<Input = object> {
  /** Write its `input`, and call `advanceClient` each frame. It is replaced if `onTravel` returns another world. */
  client: Client<Input>;
  /** The Colyseus room, for the game's own state and messages. Travel and recovery replace it. */
  room: Room;
  /** Only `closed` is for good. The character stands still while it is `reconnecting`. */
  status: "connected" | "reconnecting" | "travelling" | "closed";
  /** Why it closed, unless the player left. */
  error: Error | null;
  /** A secret with which `joinRoom` gets this seat back, once. Travel and recovery replace it. */
  pass: string | null;
  /** @internal */
  destination: RoomDestination;
  /** @internal */
  readonly servers: readonly Server[];
  /** @internal */
  readonly options: ConnectionOptions;
  /** @internal */
  readonly wire: Wire;
}

const CONNECTION_OPTIONS: OptionTable<ConnectionOptions> = {
  world: {},
  joinOptions: { aka: "(room)?Options" },
  pass: { aka: "reconnectionToken", hint: "It is an earlier connection's pass." },
  onRoom: { check: checkFunction, aka: "onJoin(ed)?" },
  onTravel: { check: checkFunction },
  simulate: {
    check: (name, conditions) => void (conditions && readOptions(name, conditions, CONDITIONS)),
    aka: "(simulate)?Latency",
    hint: "It is { latency, jitter, loss }, in seconds and shares.",
  },
  recoverSeconds: { range: [0, Infinity], aka: "reconnect(ion)?(Seconds|Timeout)", hint: "It is in seconds." },
};

const RECOVER_SECONDS = 60;
/** Of the SDK's own, which try only the same process. They take 1.4 s together. */
const QUICK_RETRIES = 3;
/** Milliseconds between rounds of the servers, on average. Chance keeps a crowd from coming back at once. */
const RETRY_PAUSE = 1000;
/** Seconds that a room has to answer a hello, or to let in a player who is under way. */
const MAX_GREETING = 20;
/** Seconds that it has to give a seat back, which leave time for a second try while that is kept. */
const MAX_RETURN = 8;
/** Seconds that it has to answer a goodbye. */
const MAX_FAREWELL = 2;
const LOSSES = [CLOSED.abnormal, CLOSED.shutdown, CLOSED.failedToReconnect, CLOSED.mayReconnect];
/** The first and last of the codes with which Colyseus's matchmaker says no. */
const [FIRST_REFUSAL, LAST_REFUSAL] = [520, 526];

const latestCalls: Map<string, symbol> = /* @__PURE__ */ new Map();

const pause = (milliseconds: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, milliseconds));
const isClosed = ({ status }: Connection): boolean => status === "closed";

/**
 * Joins or creates a `SurefootRoom`, and resolves once `connection.client.character` is there. Rejects with the
 * reason if the room refuses. `server` is a `Client` of `@colyseus/sdk`, or several of one cluster to try in turn.
 */
export async function joinRoom<Input = object>(
  server: Server | readonly Server[],
  name: string,
  options: ConnectionOptions,
): Promise<Connection<Input>> {
  const servers = [server].flat();
  if (servers.length === 0 || !servers.every((it) => it?.joinOrCreate)) {
    throw new TypeError(
      `joinRoom: expected \`new Client(url)\` of @colyseus/sdk, got ${show(server)}. Run: npm install @colyseus/sdk@0.18`,
    );
  }
  const { world } = readOptions("joinRoom", options, CONNECTION_OPTIONS);
  if (!world?.meshes) refuse("joinRoom: options.world", "a world", world);
  if (options.pass) await yieldToLaterCall(options.pass);
  const client = createClient(world, { send: (bytes) => connection.wire.send(bytes) });
  const wire = createWire(
    () => connection.room,
    (bytes) => receiveFromHost(connection.client, bytes),
    options.simulate,
  );
  const destination = { name, joinOptions: options.joinOptions ?? {} };
  const pass = options.pass ?? null;
  const connection = {
    client,
    status: "reconnecting",
    error: null,
    pass,
    destination,
    servers,
    options,
    wire,
  } as unknown as Connection;
  const { token, roomName = name } = readPass(pass) ?? {};
  let hasReturned = false;
  async function attempt(it: Server): Promise<Room> {
    const seat = token && roomName === name ? await takeSeatBack(it, token) : null;
    hasReturned = seat !== null;
    return seat ?? join(connection, it);
  }
  try {
    const room = await tryEach(connection, attempt);
    enter(connection, room);
    options.onRoom?.(room);
    await greet(connection);
    if (hasReturned) await renewPass(connection);
  } catch (error) {
    // The pass is still good for a page that does better.
    if (hasReturned) {
      close(connection, null);
      abandon(connection.room);
    }
    await leaveRoom(connection);
    throw error;
  }
  return connection as Connection<Input>;
}

/** React's StrictMode joins twice at once and then leaves the first, so it must be the second that gets the seat. */
async function yieldToLaterCall(pass: string): Promise<void> {
  const call = Symbol();
  latestCalls.set(pass, call);
  await null;
  if (latestCalls.get(pass) !== call) throw new Error("joinRoom: a later call has the same pass, and takes the seat.");
  latestCalls.delete(pass);
}

/** Leaves for good, and takes the room's characters and edits out of the world. Leaving again does nothing. */
export async function leaveRoom(connection: Connection): Promise<void> {
  close(connection, null);
  disposeClient(connection.client);
  await quit(connection.room);
}

function close(connection: Connection, error: Error | null): void {
  if (isClosed(connection)) return;
  connection.status = "closed";
  connection.error = error;
  connection.wire.stop();
}

async function quit(room: Room | undefined): Promise<void> {
  if (!room) return;
  room.reconnection.enabled = false;
  // A retry may be waiting already.
  room.onReconnect(() => room.leave());
  if (!room.connection.isOpen) return;
  const timer = setTimeout(() => abandon(room), 1000 * MAX_FAREWELL);
  await room.leave();
  clearTimeout(timer);
}

/** Null if the server says that the seat is gone. Any other failure says nothing of the seat, and rejects. */
async function takeSeatBack(server: Server, token: string): Promise<Room | null> {
  try {
    return await enterWithin(MAX_RETURN, server.reconnect(token));
  } catch (error) {
    const { code } = error as { code: number };
    if (code >= FIRST_REFUSAL && code <= LAST_REFUSAL) return null;
    throw error;
  }
}

async function renewPass(connection: Connection): Promise<void> {
  const { room } = connection;
  await room.request(RENEW);
  room.reconnectionToken = readPass(connection.pass)?.token ?? room.reconnectionToken;
}

function join({ destination, pass }: Connection, server: Server): Promise<Room> {
  return server.joinOrCreate(destination.name, { ...destination.joinOptions, ...(pass && { [PASS_OPTION]: pass }) });
}

async function tryEach({ servers }: Connection, attempt: (server: Server) => Promise<Room>): Promise<Room> {
  let failure: unknown;
  for (const server of servers) {
    try {
      return await attempt(server);
    } catch (error) {
      failure = error;
    }
  }
  throw failure;
}

/** The game's loop has not begun, so the client is stepped here until the host has answered. */
async function greet(connection: Connection): Promise<void> {
  const { client } = connection;
  let deadline = performance.now() + 1000 * MAX_GREETING;
  let received = 0;
  for (;;) {
    stepClient(client);
    const { refusal, world, status } = client;
    // The game needs them to draw the level, so they are kept for its own first step.
    withholdEdits(client);
    if (status === "playing") return;
    if (refusal) throw new Error(refusal.message, { cause: refusal });
    if (connection.error) throw connection.error;
    // A level that has been built on a great deal takes a while to come.
    if (countPieces(client) > received) deadline = performance.now() + 1000 * MAX_GREETING;
    received = countPieces(client);
    if (performance.now() > deadline)
      throw new Error(`The room did not answer in ${MAX_GREETING} s. Is it a SurefootRoom?`);
    await pause(1000 / world.tickRate);
  }
}

function explainClose({ client: { refusal } }: Connection, code: number, reason?: string): Error {
  if (refusal) return new Error(refusal.message, { cause: refusal });
  return new Error(reason || `The room closed with code ${code}.`);
}

/** The room's `onJoin` may send the game more of its level, so the level is not judged until a ping has followed that. */
function holdHello(connection: Connection, room: Room): void {
  const { wire } = connection;
  wire.heldFor = room;
  const stop = room.onMessage(PING, () => {
    stop();
    if (wire.heldFor !== room) return;
    wire.heldFor = null;
    connection.client.intake = null;
  });
  room.send(PING);
}

function enter(connection: Connection, room: Room): void {
  connection.room = room;
  connection.status = "connected";
  Object.assign(room.reconnection, { minUptime: 0, maxRetries: QUICK_RETRIES });
  const isPresent = (): boolean => connection.room === room && !isClosed(connection);
  const isSettled = (): boolean => isPresent() && connection.status !== "travelling";

  room.onMessage(MOVEMENT, (bytes: Uint8Array) => isPresent() && connection.wire.receive(bytes));
  room.onMessage(PASS, (pass: string) => isPresent() && Object.assign(connection, { pass }));
  room.onMessage(TRAVEL, (journey: Journey) => isSettled() && travel(connection, journey));
  room.onDrop(() => isSettled() && Object.assign(connection, { status: "reconnecting" }));
  room.onReconnect(() => isSettled() && Object.assign(connection, { status: "connected" }));
  room.onLeave((code, reason) => {
    if (!isSettled()) return;
    if (LOSSES.includes(code)) recover(connection, room.reconnectionToken);
    else close(connection, explainClose(connection, code, reason));
  });
  if (connection.client.status === "joining") holdHello(connection, room);
  watchForSilence(room, () => isSettled() || !isPresent());
}

/** Enters a room after the first. Nobody awaits this, so a fault of the game's is logged, and play goes on. */
function enterNext(connection: Connection, room: Room): void {
  if (isClosed(connection)) return void quit(room);
  enter(connection, room);
  try {
    connection.options.onRoom?.(room);
  } catch (error) {
    console.error("surefoot: onRoom failed.", error);
  }
}

/** Gets the same seat back if its room still stands, and otherwise shows the pass to another room. */
async function recover(connection: Connection, token: string): Promise<void> {
  const { options } = connection;
  const deadline = performance.now() + 1000 * (options.recoverSeconds ?? RECOVER_SECONDS);
  const attempt = async (server: Server): Promise<Room> =>
    (await takeSeatBack(server, token)) ?? enterWithin(MAX_GREETING, join(connection, server));
  connection.status = "reconnecting";
  while (!isClosed(connection)) {
    const found = await tryEach(connection, attempt).catch((error: Error) => error);
    if (!(found instanceof Error)) return enterNext(connection, found);
    if (performance.now() < deadline) await pause(RETRY_PAUSE * (0.5 + Math.random()));
    else close(connection, new Error(`The server could not be reached again: ${found.message}`, { cause: found }));
  }
}

/** The player stays in the old room until the new one has taken it, so a journey that fails loses nothing. */
async function travel(connection: Connection, { seat, ...destination }: Journey): Promise<void> {
  const { room: origin, servers, options, wire } = connection;
  connection.status = "travelling";
  let room: Room;
  let client = connection.client;
  try {
    const world = await options.onTravel?.(destination);
    if (isClosed(connection)) return;
    if (world && world !== client.world) client = createClient(world, { send: wire.send });
    room = await enterWithin(MAX_GREETING, servers[0].consumeSeatReservation(seat));
  } catch (error) {
    console.warn(`surefoot: could not travel to ${show(destination.name)}.`, error);
    if (isClosed(connection)) return;
    if (origin.connection.isOpen) connection.status = "connected";
    else {
      const token = origin.reconnectionToken;
      abandon(origin);
      await recover(connection, token);
    }
    return;
  }
  if (client !== connection.client && !isClosed(connection)) {
    disposeClient(connection.client);
    connection.client = client;
  }
  connection.destination = destination;
  enterNext(connection, room);
  await quit(origin);
}
