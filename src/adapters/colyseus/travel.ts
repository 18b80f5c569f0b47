// How a player gets from room to room. Its client holds only a pass: the state goes between servers, so cannot be forged.
import { matchMaker, type Room } from "@colyseus/core";
import { checkVec3 } from "../../base/check.ts";
import { nullable } from "../../base/kinds.ts";
import { type OptionTable, readOptions, YAW } from "../../base/options.ts";
import type { Vec3 } from "../../index.ts";
import { claimCheckpoint, isClustered } from "./checkpoints.ts";
import { PACKED_VERSION, type PackedPlayer, packPlayer } from "./packed-player.ts";
import { readPass } from "./pass.ts";
import type { Arrival, Departure, Player } from "./player.ts";
import { type Journey, PASS_OPTION, TRAVEL } from "./protocol.ts";
import type { RoomLevel } from "./room-level.ts";
import { expel, pauseClient } from "./sockets.ts";

/** Where a room's `travel` sends a player. */
export interface TravelOptions {
  /** One room in particular. By default any of that name with space, or a new one. */
  roomId?: string;
  /** Join options for the other room. The client is told them too. Default: none. */
  joinOptions?: Record<string, unknown>;
  /** Where to arrive, in metres. By default the same place in the same level, and in another, where it is spawned. */
  position?: Readonly<Vec3>;
  /** Radians about its up there, to go with `position`. By default it keeps its own. */
  yaw?: number;
}

/** What one room asks of another, which may be of another release. Fields may be added, and none changed. */
export interface Claim {
  readonly pass: string;
  /** Of the room that asks. */
  readonly roomName: string;
  readonly roomId: string;
  /** The newest format of packed player that it can open. */
  readonly version: number;
  /** It will call `settleHandOver` to say whether the player got in. Otherwise the player is given up at once. */
  readonly willSettle?: boolean;
}

/** A room's answer to a claim. With `isKept`, the player is still in that room, until the claim is settled. */
export type Offer = Pick<PackedPlayer, "version"> & { isKept?: boolean };

/** Milliseconds that a room has to answer, before it is taken to be lost. */
const HAND_OVER_TIME = 1000;

function askRoom<Answer>(roomId: string, method: string, ...args: unknown[]): Promise<Answer> {
  return matchMaker.remoteRoomCall(roomId, method as keyof Room, args, isClustered() ? HAND_OVER_TIME : 0);
}

/** Offers a player to the room that it was sent to. Any other gets nothing for its pass. */
export function handOver(room: Room, player: Player, claim: Claim, level: RoomLevel): Offer | null {
  const { departure } = player;
  if (departure?.roomId !== claim.roomId || departure.resume) return null;
  // That room will refuse it, so the player must stay here.
  if (claim.version < PACKED_VERSION) return { version: PACKED_VERSION };
  // A copy, as it would be between processes.
  const packed = JSON.parse(JSON.stringify(packPlayer(room.roomName, player, level, departure)));
  // Whatever it spent here from now on, it would still have there.
  departure.resume = pauseClient(player.client);
  if (!claim.willSettle) endHandOver(room, player, claim, true);
  return { ...packed, isKept: claim.willSettle };
}

/** Lets a player go, or keeps it. Returns false if its journey was over already. */
export function endHandOver(room: Room, player: Player, claim: Claim, hasJoined: boolean): boolean {
  const { departure } = player;
  if (departure?.roomId !== claim.roomId || !departure.resume) return false;
  departure.finish(hasJoined);
  if (hasJoined) expel(room, player, "This player has moved to another room.");
  return true;
}

async function claimFromRoom(roomId: string, claim: Claim): Promise<Arrival | null> {
  const offer = await askRoom<(PackedPlayer & Offer) | null>(roomId, "handOverPlayer", claim);
  async function settle(hasJoined: boolean): Promise<void> {
    const isAgreed = await askRoom<boolean>(roomId, "settleHandOver", claim, hasJoined).catch(() => true);
    if (hasJoined && !isAgreed) throw new Error("The journey was called off before the player had joined.");
  }
  return offer && { packed: offer, settle: offer.isKept ? settle : undefined };
}

/** Asks for the player that a pass names from its room or, if that does not answer, from its last checkpoint. */
export async function claimPlayer(room: Room, options: unknown): Promise<Arrival | null> {
  const pass = readPass((options as Record<string, unknown> | null)?.[PASS_OPTION]);
  if (!pass) return null;
  const { roomName, roomId } = room;
  const claim: Claim = { pass: pass.token, roomName, roomId, version: PACKED_VERSION, willSettle: true };
  const arrival = await claimFromRoom(pass.roomId, claim).catch(() => claimCheckpoint(room, pass.token));
  if (!arrival || arrival.packed.version <= PACKED_VERSION) return arrival;
  throw new Error(
    `The player was packed in format ${arrival.packed.version}, newer than ${PACKED_VERSION}. Upgrade surefoot.`,
  );
}

const TRAVEL_OPTIONS = {
  position: { check: nullable(checkVec3), aka: "pos|x|translation|spawn" },
  yaw: YAW,
  roomId: {},
  joinOptions: { default: {}, aka: "(room)?Options" },
} satisfies OptionTable<TravelOptions>;

/** Reserves a seat and sends the client to it. Resolves to whether it got there before the seat expired. */
export async function sendPlayer(room: Room, player: Player, name: string, options: TravelOptions): Promise<boolean> {
  const { roomId, joinOptions, position, yaw } = readOptions("travel", options, TRAVEL_OPTIONS);
  // Data that cannot travel should fail here, where the game can see it.
  JSON.stringify(player.data);
  if (player.departure || !player.peer) return false;

  const departure: Departure = { roomId: null, position: position && { ...position }, yaw, resume: null, finish() {} };
  const arrival = new Promise<boolean>((resolve) => {
    departure.finish = resolve;
  });
  player.departure = departure;
  const timer = setTimeout(() => departure.finish(false), 1000 * room.seatReservationTimeout).unref();
  try {
    const { joinById, joinOrCreate } = matchMaker;
    const withPass = { ...joinOptions, [PASS_OPTION]: player.pass };
    const seat = await (roomId === undefined ? joinOrCreate(name, withPass) : joinById(roomId, withPass));
    departure.roomId = seat.roomId;
    player.client.send(TRAVEL, { name: seat.name, joinOptions, seat } satisfies Journey);
    return await arrival;
  } finally {
    clearTimeout(timer);
    departure.resume?.();
    player.departure = null;
  }
}
