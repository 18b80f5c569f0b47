import { existsSync } from "node:fs";
import { createServer, type IncomingMessage, type RequestListener, type Server, type ServerResponse } from "node:http";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Room } from "@colyseus/core";
import { importPeers } from "../../adapters/colyseus/peers.ts";
import type { World, WorldOptions } from "../../index.ts";
import { type Game, type GameFlags, loadGame } from "../game-options.ts";
import { listen } from "../listen.ts";
import { createPlaygroundServer, PAGE_FOLDER } from "../playground-server.ts";
import { connectCluster, keepAnnounced, listProcesses } from "./cluster.ts";

export interface ServeOptions extends GameFlags {
  port: number;
  host: string;
  roomSize: number;
  snapshotBudget?: number;
  redis?: string;
  publicAddress?: string;
}

type Core = typeof import("@colyseus/core");
type GameLoader = (options: WorldOptions, addOwnLevel: (world: World) => void) => Promise<Game>;

/** What the playground's build makes of playground/online/room.ts: its level, its hero and its rules. */
interface RoomModule {
  ROOM_NAME: string;
  definePlaygroundRoom(
    load: GameLoader,
    roomSize: number,
    snapshotBudget?: number,
  ): new () => Room & { createWorld(): Promise<World> };
  checkGame(load: GameLoader): Promise<void>;
}

const ROOM_MODULE = join(PAGE_FOLDER, "server", "room.js");
const EVERY_ADDRESS = ["0.0.0.0", "::"];
const MANIFEST_VERSION = 1;

/** Starts the rooms and the page on one port, until the process is told to stop. Resolves to the page's URL. */
export async function serveGame(options: ServeOptions): Promise<string> {
  const { level, scale, up, port, host, roomSize, redis } = options;
  if (redis && !options.publicAddress && EVERY_ADDRESS.includes(host)) {
    throw new Error(
      `--host ${host} is no address to send players to. Add --public-address, such as 192.0.2.7:${port}.`,
    );
  }
  const [core, { WebSocketTransport }] = await importPeers("surefoot serve", ["core", "ws-transport"], () =>
    Promise.all([import("@colyseus/core"), import("@colyseus/ws-transport")]),
  );
  const page = await createPlaygroundServer({ level, scale, up });
  const { ROOM_NAME, definePlaygroundRoom, checkGame } = await importRoom();
  const load: GameLoader = (worldOptions, addOwnLevel) => loadGame(options, worldOptions, addOwnLevel);
  await checkGame(load);
  const cluster = redis ? await connectCluster(redis) : undefined;

  // Colyseus adds routes of its own to the server that it is given, so it gets one that hears only of sockets.
  const sockets = createServer();
  const transport = new WebSocketTransport({ noServer: true }).attachToServer(sockets);
  page.on("upgrade", (...args) => sockets.emit("upgrade", ...args));

  async function start(): Promise<string> {
    const url = await listen(page, port, host);
    const publicAddress = cluster && (options.publicAddress ?? new URL(url).host);
    const server = new core.Server({ ...cluster, transport, publicAddress, greet: false });
    server.define(ROOM_NAME, definePlaygroundRoom(load, roomSize, options.snapshotBudget));
    // Each room has a world of its own, so one is made only when the others are full.
    core.matchMaker.controller.exposedMethods = ["joinOrCreate", "join", "joinById", "reconnect"];
    // Colyseus's way to start without listening.
    await server.serverless();
    if (publicAddress) await keepAnnounced(core, publicAddress);
    return url;
  }
  const started = start();
  setRoutes(core, page, started);
  return started;
}

async function importRoom(): Promise<RoomModule> {
  if (!existsSync(ROOM_MODULE)) throw new Error(`${ROOM_MODULE}: the playground is not built. Run \`npm run build\`.`);
  return import(pathToFileURL(ROOM_MODULE).href);
}

/**
 * Colyseus's own router would open every route to pages of other sites, the level's files too. A request that comes
 * before the rooms have `started` waits for them.
 */
function setRoutes(core: Core, page: Server, started: Promise<unknown>): void {
  const [servePage] = page.listeners("request") as RequestListener[];
  const matchMake = core.createNodeMatchmakingMiddleware();
  page.removeAllListeners("request").on("request", async (request, response) => {
    try {
      await started;
      if (request.url?.startsWith("/matchmake/")) allowOtherSites(core, request, response);
      if (request.url !== "/server.json") return await matchMake(request, response, () => servePage(request, response));
      const manifest = JSON.stringify({ version: MANIFEST_VERSION, addresses: await listProcesses(core) });
      response.writeHead(200, { "Content-Type": "application/json", "Cache-Control": "no-store" }).end(manifest);
    } catch {
      response.destroy();
    }
  });
}

/** A page falls back on other processes, which have other addresses. The middleware answers only the preflight. */
function allowOtherSites({ matchMaker }: Core, { headers }: IncomingMessage, response: ServerResponse): void {
  const allowed = {
    ...matchMaker.controller.DEFAULT_CORS_HEADERS,
    "Access-Control-Allow-Origin": headers.origin ?? "*",
  };
  for (const [name, value] of Object.entries(allowed)) response.setHeader(name, value);
}
