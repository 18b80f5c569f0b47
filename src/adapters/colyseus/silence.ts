// A socket whose path has died stays open for minutes, and only Colyseus's server pings. So the client keeps watch too.
import type { Room } from "@colyseus/sdk";
import { CLOSED, MOVEMENT, PING } from "./protocol.ts";

/** Milliseconds. */
const PING_INTERVAL = 1000;
/** Pings are counted, and not seconds, as a hidden or busy page runs its timers late. */
const MAX_UNANSWERED = 5;

const left = /* @__PURE__ */ new WeakSet<Room>();

/**
 * Drops the socket of a room that neither speaks nor answers, so that the SDK tries a new one. That comes first, as an
 * HTTP request may be put on a connection that died with it. If that is silent too, the room is abandoned.
 */
export function watchForSilence(room: Room, mayDrop: () => boolean): void {
  let quiet = 0;
  const hear = (): void => {
    quiet = 0;
  };
  function drop(): void {
    hear();
    if (room.reconnection.isReconnecting) abandon(room);
    else room.connection.close(CLOSED.mayReconnect);
  }
  const timer = setInterval(() => {
    if (quiet > MAX_UNANSWERED && mayDrop()) drop();
    else if (quiet++ > 0 && room.connection.isOpen) room.send(PING);
  }, PING_INTERVAL);
  room.onMessage(MOVEMENT, hear);
  room.onMessage(PING, hear);
  room.onLeave(() => {
    left.add(room);
    clearInterval(timer);
  });
}

/** Lets go of a room at once, with no answer from its server. To that it is a dropped socket, and the seat is kept. */
export function abandon(room: Room): void {
  if (left.has(room)) return;
  room.reconnection.enabled = false;
  // The SDK reports this code without waiting for the socket to close.
  room.connection.close(CLOSED.mayReconnect);
  // A retry of the SDK's may be waiting, and must not take the seat.
  room.reconnectionToken = "";
  room.onMessage("*", () => {});
}

/** Rejects if a room is not entered in time. One that is entered later is let go. */
export function enterWithin(seconds: number, entering: Promise<Room>): Promise<Room> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      entering.then(abandon, () => {});
      reject(new Error(`The server did not answer in ${seconds} s.`));
    }, 1000 * seconds);
    entering.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
