// The server's half of the playground, which `surefoot serve` loads. It needs no DOM.
import type { Client } from "@colyseus/core";
import {
  addLevel,
  type Character,
  spawnCharacter,
  teleportCharacter,
  type World,
  type WorldEvent,
  type WorldOptions,
} from "surefoot";
import { SurefootRoom } from "surefoot/colyseus";
import { getLabel, setLabel } from "surefoot/net";
import { bakeNavigationInWorker, loadNavigation, saveNavigation } from "surefoot/npc";
import { HERO, HERO_FEATURES } from "../hero.ts";
import type { Spawn } from "../level/builder.ts";
import { buildIsland } from "../level/island.ts";
import { startIslandLife } from "../level/life.ts";
import { startTown } from "../npcs/town.ts";
import { GO_TO } from "./messages.ts";

export { ROOM_NAME } from "./messages.ts";

/** Makes a world with the level of the command line, or else with the caller's own, and runs the setup module. */
type GameLoader = (
  options: WorldOptions,
  addOwnLevel: (world: World) => void,
) => Promise<{ world: World; level: { spawns: readonly Spawn[] } | null }>;

/** Metres. The island fits within it, and a large level with many players costs no more than it. */
const INTEREST_RADIUS = 120;

/** Whatever runs only on the server starts here. Pages are sent every character that it spawns. */
async function createGame(load: GameLoader): Promise<{ world: World; spawns: readonly Spawn[] }> {
  const island = buildIsland();
  const { world, level } = await load({ features: HERO_FEATURES }, (it) => startIslandLife(it, addLevel(it, island)));
  return { world, spawns: (level ?? island).spawns };
}

/** The first room bakes, off the main thread, and later rooms load what it baked. */
let baked: Promise<Uint8Array> | undefined;

async function addNpcs(world: World, [{ position }]: readonly Spawn[]): Promise<void> {
  baked ??= bakeNavigationInWorker(world).then(saveNavigation);
  const town = startTown(world, loadNavigation(world, await baked), position);
  for (const { npc, color } of town.cast) setLabel(npc.character, { color });
}

/** Rejects if no room could be made, so that the command can say so at the start. */
export async function checkGame(load: GameLoader): Promise<void> {
  await createGame(load);
}

export function definePlaygroundRoom(load: GameLoader, roomSize: number): new () => SurefootRoom {
  return class PlaygroundRoom extends SurefootRoom {
    override maxClients = roomSize;
    override hostOptions = { interestRadius: INTEREST_RADIUS };
    override messages = { [GO_TO]: (client: Client, index: unknown) => this.#goTo(client, index) };
    #spawns: readonly Spawn[] = [];

    override async createWorld(): Promise<World> {
      const { world, spawns } = await createGame(load);
      this.#spawns = spawns;
      // Players need not wait for the bake.
      addNpcs(world, spawns).catch((error) => console.warn(`This room has no NPCs: ${error.message}`));
      return world;
    }

    override spawnPlayer(): Character {
      const { position, yaw } = this.#spawns[0];
      return spawnCharacter(this.world, { ...HERO, position, yaw });
    }

    /** Numbers the player. One from another room keeps its number if that is free. */
    override async onJoin(client: Client, options?: unknown): Promise<void> {
      await super.onJoin(client, options);
      const character = this.players.get(client.sessionId)?.character;
      if (!character) return;
      const taken = new Set(this.world.characters.map((other) => other !== character && getLabel(other).player));
      let player = Number(getLabel(character).player ?? 1);
      while (taken.has(player)) player++;
      setLabel(character, { player });
    }

    override onStep(events: readonly WorldEvent[]): void {
      for (const event of events) {
        const isLost = event.type === "fellOut" || event.type === "crushed";
        if (isLost && "player" in getLabel(event.character)) this.#place(event.character, this.#spawns[0]);
      }
    }

    #goTo(client: Client, index: unknown): void {
      const player = this.players.get(client.sessionId);
      const spawn = Number.isInteger(index) ? this.#spawns[index as number] : undefined;
      if (player && spawn) this.#place(player.character, spawn);
    }

    #place(character: Character, { position, yaw }: Spawn): void {
      teleportCharacter(this.world, character, position, { yaw });
    }
  };
}
