// What keeps one bad connection from costing the others.
import { type Client, type ClientPrivate, ClientState, logger, type Room } from "@colyseus/core";
import type { Player } from "./player.ts";
import { CLOSED } from "./protocol.ts";

/** What Colyseus's WebSocket transport keeps in `client.ref`. */
interface Socket {
  readonly bufferedAmount?: number;
  terminate?(): void;
  pause?(): void;
  resume?(): void;
}

/** Milliseconds for a last message to get out. A polite close alone would wait 30 s for the other end. */
const LINGER = 1000;
/** Seconds in which a client must acknowledge its join. Until it does, Colyseus queues all that is sent to it. */
const MAX_UNACKNOWLEDGED = 10;

/** Closes a connection for good. The reason must fit in 123 bytes. */
export function expel(room: Room, player: Player, reason: string): void {
  const socket = player.client.ref as Socket;
  player.isExpelled = true;
  player.giveUpSeat?.();
  room.kickClient(player.client.sessionId, CLOSED.consented, reason);
  setTimeout(() => socket.terminate?.(), LINGER).unref();
}

/** Closes a connection that has a fault. One that was only refused keeps what it brought, for a page that reloads. */
export function turnAway(room: Room, player: Player, reason: string): void {
  const refusal = player.peer?.refusal;
  const keepsSeat = refusal && refusal.reason !== "removed" && player.arrival !== "new";
  if (keepsSeat) room.kickClient(player.client.sessionId, CLOSED.withError, reason);
  else expel(room, player, reason);
}

/** Stops reading from a client. Returns what goes on with that. */
export function pauseClient({ ref }: Client): () => void {
  (ref as Socket).pause?.();
  return () => (ref as Socket).resume?.();
}

/** Why a connected player must go, if it must. `now` is in milliseconds. */
export function findFault(player: Player, maxUnreadBytes: number, now: number): string | null {
  const { client, peer } = player;
  if (!peer) return null;
  if (peer.error) {
    logger.error(peer.error);
    return "A feature of this player's character failed on the server.";
  }
  if (((client.ref as Socket).bufferedAmount ?? 0) > maxUnreadBytes) return "This client stopped reading.";
  const waited = now - player.soundAt;
  if (peer.refusal) return waited > LINGER ? `This client was refused: ${peer.refusal.reason}.` : null;
  if (client.state === ClientState.JOINED) player.soundAt = now;
  else if (waited > 1000 * MAX_UNACKNOWLEDGED) return "This client never finished joining.";
  return null;
}

/** Colyseus closes a flooding client politely, and would read all that it sent for 30 s more. */
export function cutOff({ ref }: Client): void {
  setTimeout(() => (ref as Socket).terminate?.(), LINGER).unref();
}

/** Colyseus 0.18 reads the global `WebSocket.OPEN` after a reconnection, and Node 20 has no such global. */
export function lendWebSocket({ ref }: Client): void {
  globalThis.WebSocket ??= ref.constructor as typeof WebSocket;
}

/** Colyseus keeps no seat for a client that has yet to acknowledge its join, even if it only came back to an old one. */
export function countAsJoined(client: Client): void {
  (client as Client & ClientPrivate)._enqueuedMessages = undefined;
}

/** Whether a client is in `onReconnect`. If it were closed now, Colyseus would give its seat up. */
export function isReturning({ state }: Client): boolean {
  return state === ClientState.RECONNECTING;
}
