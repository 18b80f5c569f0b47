// What a room and its clients say to each other, beside the game's own messages.
import type { SeatReservation } from "@colyseus/sdk";

/** The type of the byte messages of `surefoot/net`. It is the highest that Colyseus writes in one byte. */
export const MOVEMENT = 127;
/** To a client: its pass. */
export const PASS = "surefoot:pass";
/** To a room: the pass has been used to take the seat over, so the room is to give another. */
export const RENEW = "surefoot:renew";
/** To a room that has gone quiet, and back. */
export const PING = "surefoot:ping";
/** To a client: a `Journey`. */
export const TRAVEL = "surefoot:travel";
/** The join option that holds a pass. */
export const PASS_OPTION = "surefootPass";

/** A kind of room, and the options to join it with. */
export interface RoomDestination {
  /** The name that the server defined it by. */
  readonly name: string;
  /** Colyseus's join options. */
  readonly joinOptions: Readonly<Record<string, unknown>>;
}

export interface Journey extends RoomDestination {
  readonly seat: SeatReservation;
}

/** Colyseus's close codes, which the client must know without importing it. */
export const CLOSED = {
  goingAway: 1001,
  noStatus: 1005,
  abnormal: 1006,
  consented: 4000,
  shutdown: 4001,
  withError: 4002,
  failedToReconnect: 4003,
  mayReconnect: 4010,
};
