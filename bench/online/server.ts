// A real Colyseus server in this process, and its players on real sockets in another.
import { fork } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo, Socket } from "node:net";
import { type Client, Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { type Character, spawnCharacter, type World } from "surefoot";
import { SurefootRoom } from "surefoot/colyseus";
import { TICK_RATE } from "../drivers/driver.ts";
import { createField, createGround, findStart, ROOM_SIZE, SNAPSHOT_RATE } from "./field.ts";
import { USUAL_INPUT } from "./usual-input.ts";

/**
 * The `usual` stack's players send an input each tick, and the `thinned` one's only as often as Surefoot's send a batch.
 * An `empty` room only passes as many messages as Surefoot's, so it shows what Colyseus and the sockets cost alone.
 */
export type Stack = "surefoot" | "usual" | "thinned" | "empty";

/** Totals so far. Bytes are those of the sockets, so they include WebSocket frames but not TCP's. */
export interface Reading {
  seconds: number;
  cpuMicros: number;
  bytesDown: number;
  bytesUp: number;
  /** Those whose first socket is still open. */
  players: number;
}

class FieldRoom extends SurefootRoom {
  override maxClients = ROOM_SIZE;
  override hostOptions = { snapshotRate: SNAPSHOT_RATE };

  override createWorld(): World {
    return createField(createGround(ROOM_SIZE));
  }

  override spawnPlayer(): Character {
    return spawnCharacter(this.world, { position: findStart(this.players.size, ROOM_SIZE) });
  }
}

/** Bytes: about as many as a snapshot of Surefoot's. */
const FILLER = new Uint8Array(160);

class EmptyRoom extends Room {
  override maxClients = ROOM_SIZE;

  override onCreate(): void {
    this.onMessageBytes(USUAL_INPUT, () => {});
    this.setTimestep(() => {
      for (const client of this.clients) client.sendBytes(0, FILLER);
    }, 1000 / SNAPSHOT_RATE);
  }
}

async function defineUsualRoom(): Promise<new () => Room> {
  const { createUsualGame } = await import("./usual.ts");
  return class extends Room {
    readonly game = createUsualGame(createGround(ROOM_SIZE));
    override maxClients = ROOM_SIZE;
    override patchRate = 1000 / SNAPSHOT_RATE;
    override state = this.game.state;

    override onCreate(): void {
      this.onMessageBytes(USUAL_INPUT, (client: Client, bytes: Uint8Array) =>
        this.game.receive(client.sessionId, bytes),
      );
      this.setFixedTimestep(this.game.step, TICK_RATE);
    }

    override onJoin({ sessionId }: Client): void {
      this.game.join(sessionId);
    }
  };
}

/** Resolves, once everyone is playing, to the server's meter. The players end when this process does. */
export async function startPlaying(stack: Stack, count: number): Promise<() => Reading> {
  const http = createServer();
  const sockets: Socket[] = [];
  http.on("upgrade", (_, socket) => sockets.push(socket as Socket));
  const server = new Server({
    transport: new WebSocketTransport({ server: http }),
    greet: false,
    gracefullyShutdown: false,
  });
  server.define(
    "field",
    stack === "usual" || stack === "thinned"
      ? await defineUsualRoom()
      : { surefoot: FieldRoom, empty: EmptyRoom }[stack],
  );
  await server.listen(0, "127.0.0.1");

  const url = `http://127.0.0.1:${(http.address() as AddressInfo).port}`;
  const players = fork(new URL("players.ts", import.meta.url), [url, stack, `${count}`]);
  players.on("exit", () => process.exit(1));
  await once(players, "message");

  const sum = (key: "bytesWritten" | "bytesRead"): number => sockets.reduce((total, socket) => total + socket[key], 0);
  return () => {
    const { user, system } = process.cpuUsage();
    return {
      seconds: performance.now() / 1000,
      cpuMicros: user + system,
      bytesDown: sum("bytesWritten"),
      bytesUp: sum("bytesRead"),
      players: sockets.slice(0, count).filter((socket) => !socket.destroyed).length,
    };
  };
}

/** What one player cost in each second between two readings. */
export function findRates(from: Reading, to: Reading): Pick<Reading, "cpuMicros" | "bytesDown" | "bytesUp"> {
  const rate = (key: keyof Reading): number => (to[key] - from[key]) / (to.seconds - from.seconds) / to.players;
  return { cpuMicros: rate("cpuMicros"), bytesDown: rate("bytesDown"), bytesUp: rate("bytesUp") };
}
