import { randomUUID } from "node:crypto";
import { type Client, matchMaker, Room, type RoomOptions, TimestepException } from "@colyseus/core";
import { checkRange } from "../../base/check.ts";
import { type Character, removeCharacter, spawnCharacter, type World, type WorldEvent } from "../../index.ts";
import { DEFAULT_SNAPSHOT_RATE, MIN_INPUT_RATE } from "../../net/host/host.ts";
import {
  addPeer,
  createHost,
  type Host,
  type HostOptions,
  receiveFromPeer,
  removePeer,
  stepHost,
} from "../../net/index.ts";
import { dropCheckpoint, isClustered, keepListed, saveCheckpoint } from "./checkpoints.ts";
import { beginFeatureHistory } from "./feature-changes.ts";
import { guardHooks } from "./hooks.ts";
import { type Loop, startLoop } from "./loop.ts";
import { unpackPlayer } from "./packed-player.ts";
import { readPass } from "./pass.ts";
import type { Arrival, Player } from "./player.ts";
import { CLOSED, MOVEMENT, PASS, PING, RENEW } from "./protocol.ts";
import { describeRoomLevel, noteFirstLevel } from "./room-level.ts";
import { countAsJoined, cutOff, findFault, isReturning, lendWebSocket, turnAway } from "./sockets.ts";
import { spawnOrUndo } from "./spawns.ts";
import {
  type Claim,
  claimPlayer,
  endHandOver,
  handOver,
  type Offer,
  sendPlayer,
  type TravelOptions,
} from "./travel.ts";

/** Seconds between looks at the connections. */
const PATROL = 0.25;
const MAX_CHECKPOINT_SECONDS = 60;
/** Closes that nobody chose. Colyseus also ends a stale socket `withError` when its client is back on a new one. */
const ACCIDENTS = [CLOSED.goingAway, CLOSED.noStatus, CLOSED.abnormal, CLOSED.withError, CLOSED.mayReconnect];

function createPass({ roomId }: Room): string {
  return `${roomId}:${randomUUID()}`;
}

function isStopping(): boolean {
  return matchMaker.state === matchMaker.MatchMakerState.SHUTTING_DOWN;
}

/**
 * A Colyseus room that runs a world and gives each client a character. The room's `state`, messages and timestep stay
 * the game's own. An override of `onCreate`, `onJoin`, `onDrop`, `onReconnect`, `onLeave` or `onDispose` calls `super`.
 */
export abstract class SurefootRoom<Types extends RoomOptions = RoomOptions> extends Room<Types> {
  /** By session id, those who are reconnecting too. */
  readonly players: ReadonlyMap<string, Player> = new Map();
  /** Those of `createHost`, read once after `createWorld`. Here `inputRate` is by default the snapshot rate. */
  hostOptions: HostOptions = {};
  /** Seconds for which a dropped player's character and seat are kept. Default 20. */
  reconnectSeconds = 20;
  /** Seconds between copies of each player to a cluster's store, from 0.1 to 60. Default 5. */
  checkpointSeconds = 5;
  /** A client with more than this waiting in the server's memory is disconnected. Default 1 MB. */
  maxUnreadBytes = 1 << 20;
  /** Default 1,000. A client sends up to one a tick, and a stalled connection delivers many seconds' worth at once. */
  override maxMessagesPerSecond = 1000;

  #host: Host | null = null;
  #loop: Loop | null = null;
  #isSaving = false;
  /** Of the clients that are in `onJoin`. */
  readonly #arrivals = new WeakMap<Client, Arrival>();

  /** Makes this room's world. `options` are those of `onCreate`, and come partly from a client. */
  abstract createWorld(options: unknown): World | Promise<World>;

  /** Spawns a client's character, by default at the origin. One that comes from another room then takes its place. */
  spawnPlayer(_client: Client, _options: unknown): Character {
    return spawnCharacter(this.world);
  }

  /** Called after each tick, with what happened in it. The ticks of one batch of inputs run together. */
  onStep?(events: readonly WorldEvent[]): void;

  /** The host that serves the players. It throws until `onCreate` has made it. */
  get host(): Host {
    if (this.#host) return this.#host;
    throw new Error(
      `${this.constructor.name} has no world yet. Begin its onCreate with \`await super.onCreate(options)\`.`,
    );
  }

  /** What `createWorld` gave. */
  get world(): World {
    return this.host.world;
  }

  /**
   * Sends a player, with its character's state, to a room called `name` in any process. Resolves to whether it got
   * there: if not, it is still here. Rejects if there is no such room, or it is full.
   */
  async travel(client: Client, name: string, options: TravelOptions = {}): Promise<boolean> {
    const player = this.players.get(client.sessionId);
    return player ? sendPlayer(this, player, name, options) : false;
  }

  /** Makes the world, and starts it. */
  override async onCreate(options: unknown): Promise<void> {
    checkRange("SurefootRoom: reconnectSeconds", this.reconnectSeconds, 0, 86_400);
    checkRange("SurefootRoom: checkpointSeconds", this.checkpointSeconds, 0.1, MAX_CHECKPOINT_SECONDS);
    const world = await this.createWorld(options);
    const { snapshotRate = DEFAULT_SNAPSHOT_RATE, inputRate = Math.max(snapshotRate, MIN_INPUT_RATE) } =
      this.hostOptions;
    this.#host = createHost(world, { ...this.hostOptions, inputRate });
    this.onMessageBytes(MOVEMENT, (client: Client, bytes: Uint8Array) => this.#receive(client, bytes));
    this.onMessage(PING, (client: Client) => client.send(PING));
    this.onMessage(RENEW, (client: Client) => this.#renewPass(client));
    guardHooks(this, world, {
      afterJoin: (client, hasJoined, ghosts) => this.#endJoin(client, hasJoined, ghosts),
      afterLeave: (client) => this.#remove(client),
      afterDispose: () => this.#loop?.stop(),
    });
    this.#loop = startLoop(this.#host, () => this.#runTick());
  }

  /** Adds the player, whose character is then in `players`. */
  override async onJoin(client: Client, options?: unknown): Promise<void> {
    const arrival = await claimPlayer(this, options);
    const packed = arrival?.packed;
    if (arrival) this.#arrivals.set(client, arrival);
    client.auth ??= packed?.auth;
    const character = spawnOrUndo(this.world, () => this.spawnPlayer(client, options));
    const player: Player = {
      character,
      featureHistory: beginFeatureHistory(character),
      arrival: packed ? (packed.isTravelling ? "travelled" : "recovered") : "new",
      data: packed?.data,
      client,
      peer: null,
      pass: createPass(this),
      comeback: null,
      soundAt: 0,
      departure: null,
      giveUpSeat: null,
      isExpelled: false,
    };
    (this.players as Map<string, Player>).set(client.sessionId, player);
    noteFirstLevel(this.world);
    if (packed) unpackPlayer(this.world, this.roomName, player, packed);
    this.#connect(player, client);
    if (isClustered()) saveCheckpoint(this, player, describeRoomLevel(this.world));
  }

  /** Keeps the player for `reconnectSeconds`, if nobody chose to close its connection. */
  override onDrop(client: Client, code?: number): void {
    const player = this.players.get(client.sessionId);
    if (!player) return;
    this.#disconnect(player);
    cutOff(client);
    if (player.isExpelled || !ACCIDENTS.includes(code ?? CLOSED.noStatus)) return;
    if (player.comeback) countAsJoined(client);
    const least = player.comeback === "asked" ? this.seatReservationTimeout : 0;
    const seat = this.allowReconnection(client, Math.max(this.reconnectSeconds, least));
    // A client that had not finished joining gets a plain promise, already rejected.
    player.giveUpSeat = () => seat.reject?.(false);
    seat.catch(() => {});
  }

  /** Gives the player its character back. */
  override onReconnect(client: Client): void {
    const player = this.players.get(client.sessionId);
    lendWebSocket(client);
    if (!player) return;
    player.comeback = "made";
    this.#connect(player, client);
  }

  /** Removes the player and its character. */
  override onLeave(client: Client, _code?: number): Promise<void> {
    return this.#remove(client);
  }

  /** Stops the world. */
  override onDispose(): void {
    this.#loop?.stop();
  }

  /** @internal Colyseus calls it for a client that asks for a seat back, and closes a connection that still has that. */
  override checkReconnectionToken(token: string): string {
    const player = this.#findByPass(`${this.roomId}:${token}`);
    if (player && isReturning(player.client)) return "";
    if (player?.peer) {
      player.comeback = "asked";
      player.client.leave(CLOSED.withError, "This player has joined from elsewhere.");
    }
    return super.checkReconnectionToken(token);
  }

  /** @internal Colyseus calls it for each new socket. One that replaces a dead socket would wait for that to time out. */
  override hasReservedSeat(sessionId: string, token?: string): boolean {
    const isTaken = token && this.clients.get(sessionId)?.reconnectionToken === token;
    if (isTaken && !this.checkReconnectionToken(token)) return false;
    return super.hasReservedSeat(sessionId, token);
  }

  /** @internal Other rooms call it by name, from any process and release. */
  handOverPlayer(claim: Claim): Offer | null {
    const player = this.#findByPass(claim.pass);
    // Those who left a stopping process are in its checkpoints, which the caller reads only if this call fails.
    if (!player && isStopping()) throw new Error("This room is closing.");
    return player ? handOver(this, player, claim, describeRoomLevel(this.world)) : null;
  }

  /** @internal Likewise. */
  settleHandOver(claim: Claim, hasJoined: boolean): boolean {
    const player = this.#findByPass(claim.pass);
    return player ? endHandOver(this, player, claim, hasJoined) : false;
  }

  #findByPass(pass: string): Player | undefined {
    return [...this.players.values()].find((it) => it.pass === pass && !it.isExpelled);
  }

  async #endJoin(client: Client, hasJoined: boolean, ghosts: readonly Character[]): Promise<void> {
    // The player's own character is still there for `onLeave`, which follows.
    const own = this.players.get(client.sessionId)?.character;
    for (const ghost of ghosts) if (ghost !== own) removeCharacter(this.world, ghost);
    await this.#arrivals.get(client)?.settle?.(hasJoined);
  }

  async #remove(client: Client): Promise<void> {
    const player = this.players.get(client.sessionId);
    if (!player) return;
    (this.players as Map<string, Player>).delete(client.sessionId);
    this.#disconnect(player);
    player.departure?.finish(false);
    removeCharacter(this.world, player.character);
    if (!isClustered()) return;
    // When a process is stopped, as for a new release, its players go on in another.
    const isMovingOn = isStopping() && !player.isExpelled;
    await (isMovingOn ? saveCheckpoint(this, player, describeRoomLevel(this.world)) : dropCheckpoint(player));
  }

  #givePass({ client, pass }: Player): void {
    client.reconnectionToken = readPass(pass)?.secret ?? client.reconnectionToken;
    client.send(PASS, `${pass}:${this.roomName}`);
  }

  /** A pass works once, so that the page that had the seat before cannot take it back. */
  #renewPass(client: Client): void {
    const player = this.players.get(client.sessionId);
    if (player?.comeback !== "made") return;
    player.departure?.finish(false);
    if (isClustered()) dropCheckpoint(player);
    Object.assign(player, { pass: createPass(this), arrival: "recovered", comeback: null });
    this.#givePass(player);
    if (isClustered()) saveCheckpoint(this, player, describeRoomLevel(this.world));
  }

  #runTick(): void {
    const { world } = this;
    const isDue = (seconds: number): boolean => world.tick % Math.ceil(seconds * world.tickRate) === 0;
    try {
      stepHost(this.host);
      if (isDue(PATROL)) this.#patrol();
      if (isDue(this.checkpointSeconds) && isClustered()) this.#saveCheckpoints();
      this.onStep?.(world.events);
    } catch (cause) {
      if (!this.onUncaughtException) throw cause;
      this.onUncaughtException(new TimestepException(cause as Error, (cause as Error).message), "setTimestep");
    }
  }

  #connect(player: Player, client: Client): void {
    const send = (bytes: Uint8Array): void => client.sendBytes(MOVEMENT, bytes);
    const peer = addPeer(this.host, { character: player.character, send });
    Object.assign(player, { client, peer, soundAt: performance.now(), giveUpSeat: null });
    this.#givePass(player);
  }

  #disconnect(player: Player): void {
    // Riders are set down once the player has left for good, as its character is removed.
    if (player.peer) removePeer(this.host, player.peer, { keepsReins: true });
    player.peer = null;
  }

  #receive(client: Client, bytes: Uint8Array): void {
    const player = this.players.get(client.sessionId);
    this.#loop?.noteOverdue();
    if (player?.peer) receiveFromPeer(this.host, player.peer, bytes);
    else if (!player) client.leave(CLOSED.consented, "The room's onJoin must await super.onJoin(client, options).");
  }

  #patrol(): void {
    const now = performance.now();
    for (const player of this.players.values()) {
      const fault = findFault(player, this.maxUnreadBytes, now);
      if (fault) turnAway(this, player, fault);
    }
  }

  async #saveCheckpoints(): Promise<void> {
    // They would pile up in the client of a store that is away.
    if (this.#isSaving) return;
    const level = describeRoomLevel(this.world);
    const saves = [...this.players.values()].map((player) => saveCheckpoint(this, player, level));
    this.#isSaving = true;
    await Promise.all([...saves, keepListed(this)]);
    this.#isSaving = false;
  }
}
