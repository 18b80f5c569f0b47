// A small Colyseus game with state of its own, and players for it.

import { createServer } from "node:http";
import { type Client, matchMaker, Server, type ServerOptions } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { Client as Sdk } from "@colyseus/sdk";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { addMesh, type Character, configureCharacter, createWorld, spawnCharacter, type World } from "surefoot";
import { type Connection, type ConnectionOptions, joinRoom, leaveRoom, SurefootRoom } from "surefoot/colyseus";
import { crouch, doubleJump } from "surefoot/features";
import { advanceClient, setLabel } from "surefoot/net";
import type { TravelOptions } from "../src/adapters/colyseus/travel.ts";
import { listen } from "../src/cli/listen.ts";
import { createPlanetWorld } from "./planets.ts";
import { floor, toMesh } from "./shapes.ts";

const FEATURES = [crouch, doubleJump];
export const CELLAR_Y = -5;

const State = schema({ arrivals: t.map("string") }, "State");

export function createLevel(y = 0): World {
  const world = createWorld({ features: FEATURES });
  addMesh(world, toMesh(floor({ x: [-200, 200], z: [-200, 200], y })));
  return world;
}

export class Yard extends SurefootRoom<{ state: InstanceType<typeof State> }> {
  override state = new State();
  override checkpointSeconds = 0.2;
  override messages = {
    travel: (client: Client, { name, ...options }: TravelOptions & { name: string }) =>
      this.travel(client, name, options),
    grow: ({ sessionId }: Client, coins: number) => {
      const player = this.players.get(sessionId);
      if (!player) return;
      player.data = { coins };
      configureCharacter(this.world, player.character, { speed: 7, airAcceleration: Infinity });
      setLabel(player.character, { name: "Ada" });
    },
    whoAmI: ({ sessionId }: Client) => {
      const { data, arrival } = this.players.get(sessionId) ?? {};
      return { data, arrival, processId: matchMaker.processId, tick: this.world.tick };
    },
  };

  override createWorld(): World {
    return createLevel();
  }

  override spawnPlayer(): Character {
    const y = this.roomName === "cellar" ? CELLAR_Y : 0;
    return spawnCharacter(this.world, { position: { x: 0, y, z: 3 * this.players.size }, features: FEATURES });
  }

  override async onJoin(client: Client, options?: unknown): Promise<void> {
    await super.onJoin(client, options);
    this.state.arrivals.set(client.sessionId, this.players.get(client.sessionId)?.arrival ?? "");
  }
}

class Cellar extends Yard {
  override createWorld(): World {
    return createLevel(CELLAR_Y);
  }
}

export function createMoon(): World {
  return createPlanetWorld({ features: FEATURES, up: { x: 0, y: 0, z: 1 } });
}

class Moon extends Yard {
  override createWorld(): World {
    return createMoon();
  }

  override spawnPlayer(): Character {
    return spawnCharacter(this.world, { position: { x: 0, y: -8, z: 0 }, features: FEATURES });
  }
}

/** Serves "yard", "garden" with the same level, and "cellar" and "moon" with others. Rooms of one `zone` are shared. */
export async function serveRooms(options: ServerOptions = {}): Promise<{ url: string; server: Server }> {
  const probe = createServer();
  const url = await listen(probe, 0);
  await new Promise((resolve) => probe.close(resolve));
  const { host, hostname, port } = new URL(url);
  const server = new Server({ ...options, transport: new WebSocketTransport(), publicAddress: host, greet: false });
  for (const [name, kind] of Object.entries({ yard: Yard, garden: Yard, cellar: Cellar, moon: Moon })) {
    server.define(name, kind).filterBy(["zone"] as never[]);
  }
  await server.listen(Number(port), hostname);
  return { url, server };
}

export interface Bot {
  readonly connection: Connection<{ crouch: boolean }>;
  /** Ends its game loop and stays in the room, as a hidden tab does. */
  pause(): void;
  stop(): Promise<void>;
}

/** Joins, and runs a game loop until it is stopped. */
export async function startBot(urls: string[], name: string, options: Partial<ConnectionOptions> = {}): Promise<Bot> {
  const servers = urls.map((url) => new Sdk(url));
  const connection = await joinRoom<{ crouch: boolean }>(servers, name, { world: createLevel(), ...options });
  let last = performance.now();
  const timer = setInterval(() => {
    const seconds = (performance.now() - last) / 1000;
    last = performance.now();
    advanceClient(connection.client, seconds);
  }, 8);
  const pause = (): void => clearInterval(timer);
  function stop(): Promise<void> {
    pause();
    return leaveRoom(connection);
  }
  return { connection, pause, stop };
}
