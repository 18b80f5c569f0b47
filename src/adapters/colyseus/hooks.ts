// A game overrides a room's hooks, and may throw before or after it calls `super`. Nothing may be left half done.
import { type Client, ClientState, logger, type Room } from "@colyseus/core";
import type { Character, World } from "../../index.ts";
import { watchSpawns } from "./spawns.ts";

/** What must follow each hook, however that ends. */
export interface Sequels {
  /** `ghosts` are the characters that `onJoin` had spawned, if it threw. */
  afterJoin(client: Client, hasJoined: boolean, ghosts: readonly Character[]): Promise<void>;
  afterLeave(client: Client): Promise<void>;
  afterDispose(): void;
}

/** Wraps the hooks of one room, as Colyseus does for `onUncaughtException`. */
export function guardHooks(room: Room, world: World, { afterJoin, afterLeave, afterDispose }: Sequels): void {
  const { onJoin, onLeave, onDispose } = room;
  room.onJoin = async (client, ...rest): Promise<void> => {
    const spawned: Character[] = [];
    try {
      await watchSpawns(world, spawned, () => onJoin?.call(room, client, ...rest));
    } catch (error) {
      await afterJoin(client, false, spawned);
      throw error;
    }
    await afterJoin(client, client.state !== ClientState.LEAVING, []);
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
