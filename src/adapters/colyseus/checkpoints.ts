// Copies of each player in a cluster's store, from which it goes on if its room is lost.
import { LocalPresence, logger, matchMaker, type Room } from "@colyseus/core";
import { PACKED_VERSION, type PackedPlayer, packPlayer } from "./packed-player.ts";
import type { Arrival, Player } from "./player.ts";
import type { RoomLevel } from "./room-level.ts";

/** Seconds for which a checkpoint outlives its room. */
const CHECKPOINT_LIFE = 120;

const checkpointKey = (pass: string): string => `surefoot:checkpoint:${pass}`;

/** Whether other processes can read what this one stores. */
export function isClustered(): boolean {
  return !(matchMaker.presence instanceof LocalPresence);
}

/** Play goes on if the store is down, or the game's data is not JSON. */
async function tryStoring(what: string, work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    logger.warn(`surefoot: ${what} was not stored: ${(error as Error).message}`);
  }
}

/** A room's values for the options that its `filterBy` names, which tell one match from another. */
function findFilter({ roomName, metadata }: Room): Record<string, unknown> {
  return matchMaker.getAllHandlers()[roomName]?.getFilterOptions(metadata ?? {}) ?? {};
}

function isOfMatch(room: Room, { roomName, filter }: PackedPlayer): boolean {
  if (roomName !== room.roomName) return false;
  const isShared = ([key, value]: [string, unknown]): boolean =>
    JSON.stringify(value) === JSON.stringify(filter?.[key]);
  return !filter || Object.entries(findFilter(room)).every(isShared);
}

export function saveCheckpoint(room: Room, player: Player, level: RoomLevel): Promise<void> {
  return tryStoring("a checkpoint", () => {
    const packed: PackedPlayer = { ...packPlayer(room.roomName, player, level), filter: findFilter(room) };
    return matchMaker.presence.setex(checkpointKey(player.pass), JSON.stringify(packed), CHECKPOINT_LIFE);
  });
}

export function dropCheckpoint({ pass }: Player): Promise<void> {
  return tryStoring("the end of a checkpoint", () => matchMaker.presence.del(checkpointKey(pass)));
}

/** After the store has been emptied, nobody could find the room, not even to come back to a seat. */
export function keepListed({ roomId }: Room): Promise<void> {
  return tryStoring("a room's listing", async () => {
    if (!(await matchMaker.driver.has(roomId))) await matchMaker.restoreMissingRoomCaches();
  });
}

/** Takes the checkpoint that a pass names, if it is of this room's match and nobody else has taken it. */
export async function claimCheckpoint(room: Room, pass: string): Promise<Arrival | null> {
  const { presence } = matchMaker;
  const key = checkpointKey(pass);
  const claims = `${key}:claims`;
  const text = await presence.get(key);
  const packed: PackedPlayer | null = text ? JSON.parse(text) : null;
  if (!packed) return null;
  if (packed.version > PACKED_VERSION) return { packed };
  if (!isOfMatch(room, packed)) return null;
  // Counting is atomic, so two clients with one pass cannot both become the player.
  const count = await presence.incr(claims);
  await presence.expire(claims, 2 * CHECKPOINT_LIFE);
  if (count > 1) return null;
  async function settle(hasJoined: boolean): Promise<void> {
    if (!hasJoined) await tryStoring("the return of a checkpoint", () => presence.del(claims));
  }
  return { packed, settle };
}
