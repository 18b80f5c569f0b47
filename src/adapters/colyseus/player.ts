import type { Client } from "@colyseus/core";
import type { Character, Vec3 } from "../../index.ts";
import type { Peer } from "../../net/index.ts";

/** Someone in a room. It outlasts a dropped connection. */
export interface Player {
  /** The character that it steers. */
  readonly character: Character;
  /** Whether it was spawned here, sent by `travel`, or taken over from a room that its client had lost. */
  readonly arrival: "new" | "travelled" | "recovered";
  /** Anything that JSON can hold, such as a score. It goes with the player from room to room. */
  data: unknown;
  /** Its latest connection. */
  client: Client;
  /** For `castRayAsPeer` and statistics. Null while it is disconnected. */
  peer: Peer | null;
  /** @internal */
  readonly pass: string;
  /** @internal Milliseconds, by `performance.now`, at which its connection was last in good order. */
  soundAt: number;
  /** @internal */
  departure: Departure | null;
  /** @internal What lets its seat go, while it is disconnected. */
  giveUpSeat: (() => void) | null;
  /** @internal The room has closed its connection for good. */
  isExpelled: boolean;
}

/** A journey that has been ordered, and that the client has yet to make. */
export interface Departure {
  /** Null until a seat is reserved. */
  roomId: string | null;
  readonly position?: Readonly<Vec3>;
  readonly yaw?: number;
  finish(hasArrived: boolean): void;
}
