import type { Client } from "@colyseus/core";
import type { Character, Vec3 } from "../../index.ts";
import type { Peer } from "../../net/index.ts";
import type { FeatureHistory } from "./feature-changes.ts";
import type { PackedPlayer } from "./packed-player.ts";

/** Someone in a room. It outlasts a dropped connection. */
export interface Player {
  /** The character that it steers. */
  readonly character: Character;
  /** Whether it was spawned here, sent by `travel`, or got back by a pass or from a room that was lost. */
  readonly arrival: "new" | "travelled" | "recovered";
  /** Anything that JSON can hold, such as a score. It goes with the player from room to room. */
  data: unknown;
  /** Its latest connection. */
  client: Client;
  /** For `castRayAsPeer` and statistics. Null while it is disconnected. */
  peer: Peer | null;
  /** @internal `roomId:secret`. */
  readonly pass: string;
  /** @internal Its client has asked for the seat back, or has had it back and may yet ask for another pass. */
  comeback: "asked" | "made" | null;
  /** @internal Milliseconds, by `performance.now`, at which its connection was last in good order. */
  soundAt: number;
  /** @internal */
  featureHistory: FeatureHistory;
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
  /** Set once the other room has read the player, and is letting it in. It lets the client be heard here again. */
  resume: (() => void) | null;
  finish(hasArrived: boolean): void;
}

/** A player from elsewhere, which stays there as well until its join has succeeded. */
export interface Arrival {
  readonly packed: PackedPlayer;
  /** Says how the join ended. It rejects if the player is not to be had after all. */
  settle?(hasJoined: boolean): Promise<void>;
}
