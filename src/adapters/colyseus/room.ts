import type { Client, RoomOptions } from "@colyseus/core";
import { type Character, removeCharacter, spawnCharacter, type World, type WorldEvent } from "../../index.ts";
import { checkRange } from "../../math/check.ts";
import {
  addPeer,
  advanceHost,
  createHost,
  type Host,
  type HostOptions,
  receiveFromPeer,
  removePeer,
} from "../../net/index.ts";
import { fingerprintLevel } from "../../world/fingerprint.ts";
import { core } from "./core.ts";
import { type Luggage, unpackCharacter } from "./luggage.ts";
import type { Player } from "./player.ts";
import { CLOSED, MOVEMENT, PASS } from "./protocol.ts";
import { cutOff, expel, findFault, lendWebSocket } from "./sockets.ts";
import {
  claimLuggage,
  createPass,
  dropCheckpoint,
  isClustered,
  packPlayer,
  saveCheckpoint,
  sendPlayer,
  type TravelOptions,
} from "./travel.ts";

/** Milliseconds between looks at the connections. */
const PATROL = 250;
const MAX_CHECKPOINT_SECONDS = 60;
/** Closes that nobody chose. Colyseus also ends a stale socket `withError` when its client is back on a new one. */
const ACCIDENTS = [CLOSED.goingAway, CLOSED.noStatus, CLOSED.abnormal, CLOSED.withError, CLOSED.mayReconnect];

function isStopping(): boolean {
  return core.matchMaker.state === core.matchMaker.MatchMakerState.SHUTTING_DOWN;
}

/**
 * A Colyseus room that runs a world and gives each client a character. The room's `state`, messages and timestep stay
 * the game's own. An override of `onCreate`, `onJoin`, `onDrop`, `onReconnect`, `onLeave` or `onDispose` calls `super`.
 */
export abstract class SurefootRoom<Types extends RoomOptions = RoomOptions> extends core.Room<Types> {
  /** By session id, those who are reconnecting too. */
  readonly players: ReadonlyMap<string, Player> = new Map();
  /** Snapshot rate and interest radius. They are read once, after `createWorld`. */
  hostOptions: HostOptions = {};
  /** Seconds for which a dropped player's character and seat are kept. */
  reconnectSeconds = 20;
  /** Seconds between copies of each player to a cluster's store, from 0.1 to 60. */
  checkpointSeconds = 5;
  /** A client with more than this waiting in the server's memory is disconnected. */
  maxUnreadBytes = 1 << 20;
  /** A client sends one message a tick, and a stalled connection delivers many seconds' worth at once. */
  override maxMessagesPerSecond = 1000;

  #host: Host | null = null;
  readonly #timers: NodeJS.Timeout[] = [];

  /** Makes this room's world. `options` are those of `onCreate`, and come partly from a client. */
  abstract createWorld(options: unknown): World | Promise<World>;

  /** Spawns a client's character, by default at the origin. One that comes from another room then takes its place. */
  spawnPlayer(_client: Client, _options: unknown): Character {
    return spawnCharacter(this.world);
  }

  /** Called after each step of the world, with what happened in it. */
  onStep?(events: readonly WorldEvent[]): void;

  get host(): Host {
    if (this.#host) return this.#host;
    throw new Error(
      `${this.constructor.name} has no world yet. Begin its onCreate with \`await super.onCreate(options)\`.`,
    );
  }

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

  override async onCreate(options: unknown): Promise<void> {
    checkRange("SurefootRoom: reconnectSeconds", this.reconnectSeconds, 0, 86_400);
    checkRange("SurefootRoom: checkpointSeconds", this.checkpointSeconds, 0.1, MAX_CHECKPOINT_SECONDS);
    const host = createHost(await this.createWorld(options), this.hostOptions);
    this.#host = host;
    this.onMessageBytes(MOVEMENT, (client: Client, bytes: Uint8Array) => this.#receive(client, bytes));

    let last = performance.now();
    this.#repeat(1000 / host.world.tickRate, () => {
      const seconds = (performance.now() - last) / 1000;
      last += 1000 * seconds;
      advanceHost(host, seconds);
      this.onStep?.(host.world.events);
    });
    this.#repeat(PATROL, () => this.#patrol());
    if (isClustered()) this.#repeat(1000 * this.checkpointSeconds, () => this.#saveCheckpoints());
  }

  override async onJoin(client: Client, options?: unknown): Promise<void> {
    const luggage = await claimLuggage(this, options);
    client.auth ??= luggage?.auth;
    const player: Player = {
      character: this.spawnPlayer(client, options),
      arrival: luggage ? (luggage.isTravelling ? "travelled" : "recovered") : "new",
      data: luggage?.data,
      client,
      peer: null,
      pass: createPass(this),
      soundAt: 0,
      departure: null,
      giveUpSeat: null,
      isExpelled: false,
    };
    (this.players as Map<string, Player>).set(client.sessionId, player);
    if (luggage) unpackCharacter(this.world, player.character, luggage.character);
    this.#connect(player, client);
    if (isClustered()) saveCheckpoint(this, player, fingerprintLevel(this.world));
  }

  override onDrop(client: Client, code?: number): void {
    const player = this.players.get(client.sessionId);
    if (!player) return;
    this.#disconnect(player);
    cutOff(client);
    if (player.isExpelled || !ACCIDENTS.includes(code ?? CLOSED.noStatus)) return;
    const seat = this.allowReconnection(client, this.reconnectSeconds);
    // A client that had not finished joining gets a plain promise, already rejected.
    player.giveUpSeat = () => seat.reject?.(false);
    seat.catch(() => {});
  }

  override onReconnect(client: Client): void {
    const player = this.players.get(client.sessionId);
    lendWebSocket(client);
    if (player) this.#connect(player, client);
  }

  override async onLeave(client: Client, _code?: number): Promise<void> {
    const player = this.players.get(client.sessionId);
    if (!player) return;
    (this.players as Map<string, Player>).delete(client.sessionId);
    this.#disconnect(player);
    player.departure?.finish(false);
    removeCharacter(this.world, player.character);
    if (!isClustered()) return;
    // When a process is stopped, as for a new release, its players go on in another.
    const isMovingOn = isStopping() && !player.isExpelled;
    await (isMovingOn ? saveCheckpoint(this, player, fingerprintLevel(this.world)) : dropCheckpoint(player));
  }

  override onDispose(): void {
    for (const timer of this.#timers) clearInterval(timer);
  }

  /** @internal Called by the room that a client has shown a pass to. Only a room that it was sent to may differ in kind. */
  handOverPlayer(pass: string, roomName: string, roomId: string): Luggage | null {
    const player = [...this.players.values()].find((it) => it.pass === pass && !it.isExpelled);
    // Those who left a stopping process are in its checkpoints, which the caller reads only if this call fails.
    if (!player && isStopping()) throw new Error("This room is closing.");
    const departure = player?.departure?.roomId === roomId ? player.departure : null;
    if (!player || !(departure || roomName === this.roomName)) return null;
    // A copy, as it would be between processes.
    const luggage = JSON.parse(JSON.stringify(packPlayer(this, player, fingerprintLevel(this.world), departure)));
    departure?.finish(true);
    expel(this, player, "This player has moved to another room.");
    return luggage;
  }

  /** The room's own timestep is left for the game, and its clock is too coarse. */
  #repeat(milliseconds: number, work: () => void): void {
    const run = (): void => {
      try {
        work();
      } catch (cause) {
        if (!this.onUncaughtException) throw cause;
        this.onUncaughtException(new core.TimestepException(cause as Error, (cause as Error).message), "setTimestep");
      }
    };
    this.#timers.push(setInterval(run, milliseconds));
  }

  #connect(player: Player, client: Client): void {
    const send = (bytes: Uint8Array): void => client.sendBytes(MOVEMENT, bytes);
    const peer = addPeer(this.host, { character: player.character, send });
    Object.assign(player, { client, peer, soundAt: performance.now(), giveUpSeat: null });
    client.send(PASS, player.pass);
  }

  #disconnect(player: Player): void {
    if (player.peer) removePeer(this.host, player.peer);
    player.peer = null;
  }

  #receive(client: Client, bytes: Uint8Array): void {
    const player = this.players.get(client.sessionId);
    if (player?.peer) receiveFromPeer(this.host, player.peer, bytes);
    else if (!player) client.leave(CLOSED.consented, "The room's onJoin must await super.onJoin(client, options).");
  }

  #patrol(): void {
    const now = performance.now();
    for (const player of this.players.values()) {
      const fault = findFault(player, this.maxUnreadBytes, now);
      if (fault) expel(this, player, fault);
    }
  }

  #saveCheckpoints(): void {
    const level = fingerprintLevel(this.world);
    for (const player of this.players.values()) saveCheckpoint(this, player, level);
  }
}
