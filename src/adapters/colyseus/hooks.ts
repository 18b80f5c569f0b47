// A game overrides a room's hooks, and may throw before or after it calls `super`. Nothing may be left half done.
import { type Client, ClientState, logger, type Room } from "@colyseus/core";
import { show } from "../../base/check.ts";
import { type Character, removeCharacter, type World } from "../../index.ts";

/** What must follow each hook, however that ends. */
export interface Sequels {
  afterJoin(client: Client, hasJoined: boolean): Promise<void>;
  afterLeave(client: Client): Promise<void>;
  afterDispose(): void;
}

/** Wraps the hooks of one room, as Colyseus does for `onUncaughtException`. */
export function guardHooks(room: Room, { afterJoin, afterLeave, afterDispose }: Sequels): void {
  const { onJoin, onLeave, onDispose } = room;
  room.onJoin = async (client, ...rest): Promise<void> => {
    try {
      await onJoin?.call(room, client, ...rest);
    } catch (error) {
      await afterJoin(client, false);
      throw error;
    }
    await afterJoin(client, client.state !== ClientState.LEAVING);
  };
  room.onLeave = async (client, code): Promise<void> => {
    try {
      await onLeave?.call(room, client, code);
    } catch (error) {
      // After a drop Colyseus would not catch it, and the seat would stay taken.
      logger.error(error);
    }
    await afterLeave(client);
  };
  room.onDispose = async (): Promise<void> => {
    afterDispose();
    await onDispose?.call(room);
  };
}

/** Runs a game's `spawnPlayer`. If that fails, the characters that it had spawned are removed. */
export function spawnOrUndo(world: World, spawn: () => Character): Character {
  const firstId = world.nextCharacterId;
  try {
    const character = spawn();
    if (world.characters.includes(character)) return character;
    // An async one may have yet to spawn.
    Promise.resolve(character)
      .then((late) => removeCharacter(world, late))
      .catch(() => {});
    throw new TypeError(`spawnPlayer must return a character of this.world at once, and it gave ${show(character)}.`);
  } catch (error) {
    for (const ghost of world.characters.filter(({ id }) => id >= firstId)) removeCharacter(world, ghost);
    throw error;
  }
}
