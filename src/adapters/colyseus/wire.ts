// Carries a client's messages over whichever room it is in, through a simulated link if one is wanted.
import type { Room } from "@colyseus/sdk";
import { advanceSimulatedLink, createSimulatedLink, type SimulatedLinkConditions } from "../../net/index.ts";
import { MOVEMENT } from "./protocol.ts";

export interface Wire {
  /** Nothing is sent to this room yet. */
  heldFor: Room | null;
  send(bytes: Uint8Array): void;
  receive(bytes: Uint8Array): void;
  stop(): void;
}

/** Milliseconds between deliveries of a simulated link. */
const LINK_STEP = 4;

export function createWire(
  findRoom: () => Room | null,
  receive: (bytes: Uint8Array) => void,
  conditions?: Partial<SimulatedLinkConditions>,
): Wire {
  function send(bytes: Uint8Array): void {
    const room = findRoom();
    if (room === wire.heldFor) return;
    // Colyseus would queue it, and push the game's own messages out of that queue.
    if (room?.connection.isOpen && !room.reconnection.isReconnecting) room.sendBytes(MOVEMENT, bytes);
  }
  const wire: Wire = { heldFor: null, send, receive, stop() {} };
  if (!conditions) return wire;

  const [up, down] = [send, receive].map((deliver, i) => createSimulatedLink({ ...conditions, deliver, seed: i + 1 }));
  let last = performance.now();
  const timer = setInterval(() => {
    const seconds = (performance.now() - last) / 1000;
    last += 1000 * seconds;
    for (const link of [up, down]) advanceSimulatedLink(Object.assign(link, conditions), Math.max(seconds, 0));
  }, LINK_STEP);
  return Object.assign(wire, { send: up.send, receive: down.send, stop: () => clearInterval(timer) });
}
