// How a player gets from room to room. Its client holds only a pass: the state goes between servers, so cannot be forged.
import { randomUUID } from "node:crypto";
import { LocalPresence, logger, matchMaker, type Room } from "@colyseus/core";
import type { Vec3 } from "../../index.ts";
import { checkOptions, checkRange, checkVec3, MAX_COORDINATE } from "../../math/check.ts";
import { wrapAngle } from "../../math/trig.ts";
import { LUGGAGE_VERSION, type Luggage, packCharacter } from "./luggage.ts";
import type { Departure, Player } from "./player.ts";
import { type Journey, PASS_OPTION, TRAVEL } from "./protocol.ts";
import { expel } from "./sockets.ts";

/** Where a room's `travel` sends a player. */
export interface TravelOptions {
  /** One room in particular. By default any of that name with space, or a new one. */
  roomId?: string;
  /** Join options for the other room. The client is told them too. Default: none. */
  joinOptions?: Record<string, unknown>;
  /** Where to arrive, in metres. By default the same place in the same level, and in another, where it is spawned. */
  position?: Readonly<Vec3>;
  /** Radians about y, to go with `position`. By default it keeps its own. */
  yaw?: number;
}

/** What one room asks of another, which may be of another release. Fields may be added, and none changed. */
export interface Claim {
  readonly pass: string;
  /** Of the room that asks. */
  readonly roomName: string;
  readonly roomId: string;
  /** The newest luggage that it can open. */
  readonly version: number;
}

/** Milliseconds that a room has to hand a player over, before its checkpoint is used. */
const HAND_OVER_TIME = 1000;
/** Seconds for which a checkpoint outlives its room. */
const CHECKPOINT_LIFE = 120;
const PASS_FORM = /^(?<roomId>.{1,128}):[0-9a-f-]{36}$/;

const checkpointKey = (pass: string): string => `surefoot:checkpoint:${pass}`;

export function createPass({ roomId }: Room): string {
  return `${roomId}:${randomUUID()}`;
}

/** Whether other processes can read what this one stores. */
export function isClustered(): boolean {
  return !(matchMaker.presence instanceof LocalPresence);
}

function packPlayer(room: Room, player: Player, level: string, departure: Departure | null = null): Luggage {
  const character = packCharacter(player.character, level);
  if (departure?.position) Object.assign(character, { level: null, position: departure.position, cell: undefined });
  if (departure?.yaw !== undefined) character.state.yaw = wrapAngle(departure.yaw);
  const { data, client } = player;
  const isTravelling = departure !== null;
  return { version: LUGGAGE_VERSION, roomName: room.roomName, isTravelling, character, data, auth: client.auth };
}

/** Play goes on if the store is down, or the game's data is not JSON. */
async function tryStoring(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    logger.warn(`surefoot: a checkpoint was not stored: ${(error as Error).message}`);
  }
}

export function saveCheckpoint(room: Room, player: Player, level: string): Promise<void> {
  const { presence } = matchMaker;
  const key = checkpointKey(player.pass);
  return tryStoring(() => presence.setex(key, JSON.stringify(packPlayer(room, player, level)), CHECKPOINT_LIFE));
}

export function dropCheckpoint({ pass }: Player): Promise<void> {
  return tryStoring(() => matchMaker.presence.del(checkpointKey(pass)));
}

async function claimCheckpoint(room: Room, pass: string): Promise<Luggage | null> {
  const { presence } = matchMaker;
  const key = checkpointKey(pass);
  const text = await presence.get(key);
  const luggage: Luggage | null = text ? JSON.parse(text) : null;
  if (luggage && luggage.version > LUGGAGE_VERSION) return luggage;
  if (luggage?.roomName !== room.roomName) return null;
  // Counting is atomic, so two clients with one pass cannot both become the player.
  const claims = await presence.incr(`${key}:claims`);
  await presence.expire(`${key}:claims`, 2 * CHECKPOINT_LIFE);
  return claims === 1 ? luggage : null;
}

/** Gives a player up to the room that its client has shown a pass to. Only one that it was sent to may differ in kind. */
export function handOver(room: Room, player: Player, claim: Claim, level: string): Pick<Luggage, "version"> | null {
  const departure = player.departure?.roomId === claim.roomId ? player.departure : null;
  if (!departure && claim.roomName !== room.roomName) return null;
  // That room will refuse it, so the player must stay here.
  if (claim.version < LUGGAGE_VERSION) return { version: LUGGAGE_VERSION };
  // A copy, as it would be between processes.
  const luggage = JSON.parse(JSON.stringify(packPlayer(room, player, level, departure)));
  departure?.finish(true);
  expel(room, player, "This player has moved to another room.");
  return luggage;
}

/** Takes the player that a pass names from its room or, if that does not answer, from its last checkpoint. */
export async function claimLuggage(room: Room, options: unknown): Promise<Luggage | null> {
  const pass = (options as Record<string, unknown> | null)?.[PASS_OPTION];
  if (typeof pass !== "string") return null;
  const roomId = PASS_FORM.exec(pass)?.groups?.roomId;
  if (!roomId) return null;
  const claim: Claim = { pass, roomName: room.roomName, roomId: room.roomId, version: LUGGAGE_VERSION };
  const luggage: Luggage | null = await matchMaker
    .remoteRoomCall(roomId, "handOverPlayer" as keyof Room, [claim], isClustered() ? HAND_OVER_TIME : 0)
    .catch(() => claimCheckpoint(room, pass));
  if (!luggage || luggage.version <= LUGGAGE_VERSION) return luggage;
  throw new Error(
    `The player was packed in format ${luggage.version}, newer than ${LUGGAGE_VERSION}. Upgrade surefoot.`,
  );
}

/** Reserves a seat and sends the client to it. Resolves to whether it got there before the seat expired. */
export async function sendPlayer(room: Room, player: Player, name: string, options: TravelOptions): Promise<boolean> {
  checkOptions("travel", options, ["roomId", "joinOptions", "position", "yaw"]);
  const { roomId, joinOptions = {}, position, yaw } = options;
  if (position) checkVec3("travel: position", position);
  if (yaw !== undefined) checkRange("travel: yaw", yaw, -MAX_COORDINATE, MAX_COORDINATE);
  // Data that cannot travel should fail here, where the game can see it.
  JSON.stringify(player.data);
  if (player.departure || !player.peer) return false;

  const departure: Departure = { roomId: null, position: position && { ...position }, yaw, finish() {} };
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
    player.departure = null;
  }
}
