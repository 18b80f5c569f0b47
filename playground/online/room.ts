// The server's half of the playground, which `surefoot serve` loads. It needs no DOM.
import type { Client } from "@colyseus/core";
import {
  addLevel,
  type Box,
  type Character,
  spawnCharacter,
  teleportCharacter,
  type World,
  type WorldEvent,
  type WorldOptions,
} from "surefoot";
import { SurefootRoom } from "surefoot/colyseus";
import { getLabel, setLabel } from "surefoot/net";
import { createSite, SHARED_LIMITS, type Site } from "../build/site.ts";
import { FEATURES, HERO } from "../hero.ts";
import type { Spawn } from "../level/builder.ts";
import { buildIsland } from "../level/island.ts";
import { startIslandLife } from "../level/life.ts";
import { addSky } from "../sky/level.ts";
import { switchWallWalking } from "../sky/loop.ts";
import { ASK_NPCS, BUILD, BUILD_REFUSED, GO_TO, SEND_NPCS, SET_WANDERERS } from "./messages.ts";
import { type HostedTown, hostTown } from "./town-host.ts";

export { ROOM_NAME } from "./messages.ts";

/** Makes a world with the level of the command line, or else with the caller's own, and runs the setup module. */
type GameLoader = (
  options: WorldOptions,
  addOwnLevel: (world: World) => void,
) => Promise<{ world: World; level: { spawns: readonly Spawn[] } | null }>;

/** Metres. The island fits within it, and a large level with many players costs no more than it. */
const INTEREST_RADIUS = 120;

/** Whatever runs only on the server starts here. Pages are sent every character that it spawns. */
async function createGame(load: GameLoader): Promise<{ world: World; spawns: readonly Spawn[]; npcBounds?: Box }> {
  const island = addSky(buildIsland());
  const { world, level } = await load({ features: FEATURES }, (it) => startIslandLife(it, addLevel(it, island)));
  return { world, spawns: (level ?? island).spawns, npcBounds: level ? undefined : island.npcBounds };
}

/** Rejects if no room could be made, so that the command can say so at the start. */
export async function checkGame(load: GameLoader): Promise<void> {
  await createGame(load);
}

export function definePlaygroundRoom(
  load: GameLoader,
  roomSize: number,
  snapshotBudget?: number,
): new () => SurefootRoom {
  return class PlaygroundRoom extends SurefootRoom {
    override maxClients = roomSize;
    override hostOptions = { interestRadius: INTEREST_RADIUS, snapshotBudget };
    override messages = {
      [GO_TO]: (client: Client, index: unknown) => this.#goTo(client, index),
      [BUILD]: (client: Client, request: unknown) => this.#build(client, request),
      [SEND_NPCS]: (_: Client, point: unknown) => this.#town?.send(point),
      [SET_WANDERERS]: (_: Client, count: unknown) => this.#town?.setExtras(count),
      [ASK_NPCS]: (client: Client, wantsOverlay: unknown) => this.#town?.report(client, wantsOverlay === true),
    };
    #town: HostedTown | null = null;
    #site: Site | null = null;
    #spawns: readonly Spawn[] = [];

    override async createWorld(): Promise<World> {
      const { world, spawns, npcBounds } = await createGame(load);
      this.#spawns = spawns;
      this.#site = createSite(world, spawns[0].position, SHARED_LIMITS);
      // Players need not wait for the bake.
      hostTown(world, spawns[0].position, npcBounds)
        .then((town) => {
          this.#town = town;
        })
        .catch((error) => console.warn(`This room has no NPCs: ${error.message}`));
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
        switchWallWalking(this.world, event);
        const isLost = event.type === "fellOut" || event.type === "crushed";
        if (isLost && "player" in getLabel(event.character)) this.#place(event.character, this.#spawns[0]);
      }
    }

    #goTo(client: Client, index: unknown): void {
      const player = this.players.get(client.sessionId);
      const spawn = Number.isInteger(index) ? this.#spawns[index as number] : undefined;
      if (player && spawn) this.#place(player.character, spawn);
    }

    #build(client: Client, request: unknown): void {
      const player = this.players.get(client.sessionId);
      const refusal = player && this.#site?.handle(player.character, request);
      if (refusal) client.send(BUILD_REFUSED, refusal);
    }

    #place(character: Character, { position, yaw }: Spawn): void {
      teleportCharacter(this.world, character, position, { yaw });
    }
  };
}
