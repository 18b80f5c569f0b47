// Run with `npx tsx --conditions=surefoot-source examples/multiplayer/server.ts`, then `npx vite examples/multiplayer`.
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { type Client, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { type Character, spawnCharacter, teleportCharacter, type World, type WorldEvent } from "surefoot";
import { SurefootRoom } from "surefoot/colyseus";
import { setLabel } from "surefoot/net";
import { COIN_PLACES, PLAYER_FEATURES } from "./level.ts";
import { createGame } from "./rules.ts";
import { State } from "./state.ts";

const START = { x: 0, y: 0, z: -2 };
/** Metres from the middle of a body. */
const REACH = 1;

class CoinRoom extends SurefootRoom<{ state: State }> {
  override state = new State();
  override maxClients = 16;
  /** Every snapshot fits one datagram, however busy the scene. */
  override hostOptions = { snapshotBudget: 1200 };
  #joins = 0;

  override createWorld(): World {
    return createGame();
  }

  override spawnPlayer({ sessionId }: Client): Character {
    const suit = this.#joins++;
    const position = { ...START, x: 1.5 * (suit % 4) };
    const character = spawnCharacter(this.world, { position, features: PLAYER_FEATURES });
    setLabel(character, { suit });
    this.state.scores.set(sessionId, 0);
    return character;
  }

  override onStep(events: readonly WorldEvent[]): void {
    for (const event of events) if (event.type === "fellOut") teleportCharacter(this.world, event.character, START);
    for (const [id, { character }] of this.players) {
      const [{ x, y, z }, coin] = [character.state.position, COIN_PLACES[this.state.coin]];
      if (Math.hypot(coin.x - x, coin.y - y - character.state.height / 2, coin.z - z) > REACH) continue;
      this.state.scores.set(id, (this.state.scores.get(id) ?? 0) + 1);
      this.state.coin = (this.state.coin + 1) % COIN_PLACES.length;
    }
  }

  override async onLeave(client: Client): Promise<void> {
    this.state.scores.delete(client.sessionId);
    await super.onLeave(client);
  }
}

const http = createServer();
const server = new Server({ transport: new WebSocketTransport({ server: http }), greet: false });
server.define("coins", CoinRoom);
await server.listen(Number(process.argv[2] ?? 2567), "127.0.0.1");
const { port } = http.address() as AddressInfo;
console.log(`The rooms are at http://127.0.0.1:${port}/`);
