import { CloseCode, matchMaker, type Server } from "@colyseus/core";
import { Client as Sdk } from "@colyseus/sdk";
import { addMesh, createWorld, removeMesh } from "surefoot";
import { joinRoom, leaveRoom } from "surefoot/colyseus";
import { getLabel, stepClient } from "surefoot/net";
import { fingerprintLevel } from "surefoot/replay";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { bumps } from "../../../testing/network.ts";
import { createRandom } from "../../../testing/random.ts";
import { CELLAR_Y, createLevel, createMoon, serveRooms, startBot, Yard } from "../../../testing/rooms-game.ts";
import { beginMessage, createWriter, endMessage, HELLO, writeUint } from "../../net/wire/bytes.ts";
import { CLOSED, MOVEMENT } from "./protocol.ts";

// As on Node 20, so that the SDK uses `ws`, whose sockets can be paused.
vi.hoisted(() => vi.stubGlobal("WebSocket", undefined));

const SILENT = { debug() {}, info() {}, warn() {}, error() {}, trace() {} };
const until = (check) => vi.waitFor(check, { timeout: 30_000, interval: 20 });
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

let url: string;
let server: Server;

beforeAll(async () => {
  for (const level of ["info", "warn", "error"]) vi.spyOn(console, level).mockImplementation(() => {});
  ({ url, server } = await serveRooms({ gracefullyShutdown: false, logger: SILENT }));
});

afterAll(() => server.gracefullyShutdown(false));

const zone = () => ({ zone: expect.getState().currentTestName });
const roomOf = ({ room }) => matchMaker.getLocalRoomById(room.roomId) as Yard;
const playerOf = (connection) => roomOf(connection).players.get(connection.room.sessionId);
const socketOf = (room) => room.connection.transport.ws;

async function join(options = {}, name = "yard") {
  const { connection, stop } = await startBot([url], name, { joinOptions: zone(), ...options });
  onTestFinished(stop);
  return connection;
}

/** Joins with no client of Surefoot's. */
async function joinBare() {
  const room = await new Sdk(url).joinOrCreate("yard", zone());
  room.reconnection.enabled = false;
  room.onMessage("*", () => {});
  onTestFinished(() => socketOf(room).terminate());
  return room;
}

/** Walks along x, stops, and resolves to where both ends agree that it is. */
async function walk(connection, metres = 1) {
  const { input } = connection.client;
  const { state } = playerOf(connection).character;
  const goal = state.position.x + metres;
  input.move.x = 1;
  await until(() => expect(state.position.x).toBeGreaterThan(goal));
  input.move.x = 0;
  await until(() => expect([state.speed, connection.client.character.state.position]).toEqual([0, state.position]));
  return { ...state.position };
}

test("our copy of Colyseus's close codes is true", () => {
  expect(Object.values(CloseCode)).toEqual([CloseCode.NORMAL_CLOSURE, ...Object.values(CLOSED)]);
});

test("a room's edits reach a player, a late joiner and one who was away, and stay behind on a journey", async () => {
  const ada = await join();
  const { world } = roomOf(ada);
  const build = (key, x) => addMesh(world, { ...bumps(20), position: { x, y: 0, z: 50 }, key });
  const expectLevel = (connection, wanted) =>
    until(() => expect(fingerprintLevel(connection.client.world)).toBe(fingerprintLevel(wanted)));
  const first = build("first", 0);
  await expectLevel(ada, world);

  const late = await joinRoom(new Sdk(url), "yard", { world: createLevel(), joinOptions: zone() });
  stepClient(late.client);
  expect(late.client.edits).toMatchObject([{ type: "add", kind: "mesh", item: { key: "first" } }]);
  await leaveRoom(late);
  await expectLevel(late, createLevel());

  for (const [x, maxRetries] of [3, 0].entries()) {
    ada.room.reconnection.maxRetries = maxRetries;
    playerOf(ada).client.ref.terminate();
    removeMesh(world, first);
    build(`while away ${x}`, 30 * x);
    await expectLevel(ada, world);
    await walk(ada);
  }

  ada.room.send("travel", { name: "garden", joinOptions: zone() });
  await expectLevel(ada, createLevel());
  await until(() => expect([ada.room.name, ada.status, ada.client.status]).toEqual(["garden", "connected", "playing"]));
});

describe("joining and leaving", () => {
  test("a late joiner sees who is there, beside the game's own state, and sees them go", async () => {
    const ada = await startBot([url], "yard", { joinOptions: zone() });
    const place = await walk(ada.connection);

    const bob = await join();

    expect(bob.client.character.state.support).toBe("ground");
    await until(() => expect(bob.client.remotes[0].state.position.x).toBeCloseTo(place.x, 2));
    expect([...bob.room.state.arrivals.values()]).toEqual(["new", "new"]);
    await ada.stop();
    await until(() => expect(bob.client.remotes).toEqual([]));
    expect(roomOf(bob).world.characters).toHaveLength(1);
    expect(ada.connection).toMatchObject({ status: "closed", error: null, client: { world: { characters: [] } } });
  });

  test("a dropped socket comes back to the same character", async () => {
    const ada = await join();
    const [place, { character }, predicted] = [await walk(ada), playerOf(ada), ada.client.character];

    playerOf(ada).client.ref.terminate();
    await until(() => expect(ada.status).toBe("reconnecting"));
    await until(() => expect(ada.status).toBe("connected"));

    expect(playerOf(ada).character).toBe(character);
    expect(character.state.position).toEqual(place);
    await walk(ada);
    expect(ada.client.character).toBe(predicted);
  });

  test("so does one that is away for longer than the SDK retries", async () => {
    const rooms = [];
    const ada = await join({ onRoom: (room) => rooms.push(room) });
    const { character } = playerOf(ada);

    ada.room.reconnection.maxRetries = 0;
    playerOf(ada).client.ref.terminate();
    await until(() => expect(rooms).toHaveLength(2));

    await walk(ada);
    expect(playerOf(ada).character).toBe(character);
  });

  test("a character whose player never comes back is removed", async () => {
    const [ada, ghost] = [await join(), await joinBare()];
    roomOf(ada).reconnectSeconds = 0.3;
    await until(() => expect(ada.client.remotes).toHaveLength(1));

    socketOf(ghost).close();

    await until(() => expect(ada.client.remotes).toEqual([]));
    expect(roomOf(ada).players.size).toBe(1);
  });

  test("a pass takes the character over, once, and a made-up pass gets a new one", async () => {
    const [ada] = [await join(), await join()];
    const place = await walk(ada);

    const reloaded = await join({ pass: ada.pass });
    const copy = await join({ pass: ada.pass });
    const forgers = await Promise.all([`__proto__:${crypto.randomUUID()}`, "x", 7].map((pass) => join({ pass })));

    expect(reloaded.client.character.state.position.x).toBe(place.x);
    expect([reloaded, copy, ...forgers].map((it) => playerOf(it).arrival)).toEqual([
      "recovered",
      "new",
      "new",
      "new",
      "new",
    ]);
    expect(ada.error.message).toMatch(/joined from elsewhere/);
  });

  test("a client that the game kicks stays out", async () => {
    const [ada, bob] = [await join(), await join()];

    roomOf(ada).kickClient(bob.room.sessionId, 4100, "Be kind.");

    await until(() => expect(bob.error?.message).toBe("Be kind."));
    expect(roomOf(ada).players.size).toBe(1);
  });

  test("onStep sees every tick by itself", async () => {
    const room = roomOf(await join());
    const ticks = [];
    room.onStep = () => ticks.push(room.world.tick);

    await until(() => expect(ticks.length).toBeGreaterThan(10));

    expect(ticks).toEqual(ticks.map((_, i) => ticks[0] + i));
  });

  test("a simulated link adds its latency", async () => {
    const ada = await join({ simulate: { latency: 0.1, loss: 0.05 } });

    await walk(ada, 3);

    expect(ada.client.stats.roundTrip).toBeGreaterThan(0.15);
  });
});

describe("travel", () => {
  test("to another level takes settings, mode, label and data, and starts at that room's spawn", async () => {
    const ada = await join({ onTravel: ({ name }) => (name === "cellar" ? createLevel(CELLAR_Y) : undefined) });
    const [yard, before] = [roomOf(ada), ada.client];
    await ada.room.request("grow", 12);
    await walk(ada);
    ada.client.input.crouch = true;
    await until(() => expect(playerOf(ada).character.state.mode).toBe("crouch"));
    const arrivals = [];
    matchMaker
      .getHandler("cellar")
      .once("join", (room) => arrivals.push(structuredClone(room.world.characters[0].state)));

    expect(await yard.travel(playerOf(ada).client, "cellar", { joinOptions: zone() })).toBe(true);

    await until(() => expect(ada.client !== before && ada.client.status).toBe("playing"));
    expect(arrivals[0]).toMatchObject({
      mode: "crouch",
      support: "ground",
      position: { x: 0, y: expect.closeTo(CELLAR_Y) },
    });
    expect(ada.client.character.settings).toMatchObject({ speed: 7, airAcceleration: Infinity });
    expect(getLabel(ada.client.character)).toEqual({ name: "Ada" });
    expect(playerOf(ada)).toMatchObject({ arrival: "travelled", data: { coins: 12 } });
    expect(yard.players.size).toBe(0);
    await walk(ada);
  });

  test("within a level keeps the client, shows the other room's players, and can name a place", async () => {
    const [ada, , host] = [await join(), await join(), await join({}, "garden")];
    const { client } = ada;
    const place = await walk(host);

    await roomOf(ada).travel(playerOf(ada).client, "garden", {
      roomId: host.room.roomId,
      position: { x: -9, y: 0, z: 0 },
      yaw: 1,
    });

    await until(() => expect(client.character.state).toMatchObject({ position: { x: -9 }, yaw: 1 }));
    await until(() =>
      expect(client.remotes.map(({ state }) => state.position.x)).toEqual([expect.closeTo(place.x, 2)]),
    );
    await walk(ada);
  });

  test("to a planet and back stands the player up in each room", async () => {
    const ada = await join({ onTravel: ({ name }) => (name === "moon" ? createMoon() : createLevel()) });
    for (const [name, y, ownUp] of [
      ["moon", -1, { z: 1 }],
      ["yard", 1, { y: 1 }],
    ] as const) {
      const before = ada.client;
      expect(await roomOf(ada).travel(playerOf(ada).client, name, { joinOptions: zone() })).toBe(true);
      await until(() => expect(ada.client !== before && ada.client.status).toBe("playing"));
      await until(() => expect(ada.client.character.state).toMatchObject({ up: { y }, ownUp, support: "ground" }));
    }
  });

  test("that fails leaves the player where it was", async () => {
    const ada = await join({ onTravel: () => Promise.reject(new Error("The level did not download.")) });
    const [yard, { client }] = [roomOf(ada), playerOf(ada)];
    yard.seatReservationTimeout = 0.5;

    await expect(yard.travel(client, "attic")).rejects.toThrow(/"attic" not defined/);
    expect(await yard.travel(client, "cellar", { joinOptions: zone() })).toBe(false);

    expect([ada.status, roomOf(ada)]).toEqual(["connected", yard]);
    await walk(ada);
  });

  test("to a room of an older release leaves the player here", async () => {
    const ada = await join();
    playerOf(ada).departure = { roomId: "elsewhere", finish() {} };
    const claim = { pass: playerOf(ada).pass, roomName: "yard", roomId: "elsewhere", version: 0 };

    expect(await matchMaker.remoteRoomCall(ada.room.roomId, "handOverPlayer", [claim])).toEqual({ version: 1 });

    await walk(ada);
  });

  test("refuses a player packed by a newer release", async () => {
    const ada = await join();
    roomOf(ada).handOverPlayer = () => ({ version: 2 });

    await expect(join({ pass: ada.pass }, "garden")).rejects.toThrow("format 2, newer than 1");
  });

  test("cannot be made to a room of another kind by showing it a pass", async () => {
    const ada = await join();

    const intruder = await join({ pass: ada.pass }, "garden");

    expect([playerOf(intruder).arrival, ada.status]).toEqual(["new", "connected"]);
  });
});

describe("bad input", () => {
  async function expectUnharmed(connection, place) {
    expect(connection.status).toBe("connected");
    expect(playerOf(connection).character.state.position).toEqual(place);
    await walk(connection);
  }

  test.each([
    [() => createLevel(1), /level fingerprint/],
    [() => createWorld({ tickRate: 30 }), /tick rate is 30, and the host's is 60/],
  ])("a client with another world is told so, and leaves no body (%#)", async (create, message) => {
    const ada = await join();

    await expect(joinRoom(new Sdk(url), "yard", { world: create(), joinOptions: zone() })).rejects.toThrow(message);

    await until(() => expect(roomOf(ada).world.characters).toHaveLength(1));
  });

  test("a client with another protocol is told so, then disconnected", async () => {
    const room = await joinBare();
    const writer = createWriter();
    beginMessage(writer, HELLO, 0);
    writeUint(writer, 999);
    const heard = [];
    room.onMessage(MOVEMENT, (bytes) => heard.push(Buffer.from(bytes).toString()));
    room.onLeave((_, reason) => heard.push(reason));

    room.sendBytes(MOVEMENT, endMessage(writer));

    await until(() => expect(heard).toHaveLength(2));
    expect(heard).toEqual([expect.stringContaining("protocol version is 999"), "This client was refused: version."]);
  });

  test.each([
    ["an oversized message", (room) => room.sendBytes(MOVEMENT, new Uint8Array(100_000))],
    ["a flood", (room) => Array.from({ length: 20_000 }, () => room.sendBytes(MOVEMENT, new Uint8Array(9)))],
  ])("%s costs its sender its connection, and nobody else anything", async (_, misbehave) => {
    const [ada, room] = [await join(), await joinBare()];
    const place = await walk(ada);

    misbehave(room);

    await until(() => expect(room.connection.isOpen).toBe(false));
    await expectUnharmed(ada, place);
  });

  test("random and truncated frames throw nothing in the room", async () => {
    const ada = await join();
    const place = await walk(ada);
    const random = createRandom(6);
    const byte = () => Math.floor(random(0, 256));

    // Colyseus hangs up on the first bad frame, so they are handed to its listener in bulk.
    for (let code = 0; code < 32; code++) {
      const room = await joinBare();
      const { ref } = roomOf(ada).clients.get(room.sessionId);
      for (let i = 0; i < 300; i++) {
        const type = [MOVEMENT, 0xc0 + (i % 32), byte()][i % 3];
        ref.emit("message", Buffer.from([code, type, ...Array.from({ length: random(0, 12) }, byte)].slice(0, i)));
      }
    }

    await expectUnharmed(ada, place);
  });

  test("a client that stops reading is cut off before much piles up", async () => {
    const [ada, deaf] = [await join(), await join()];
    const place = await walk(ada);
    const { client } = playerOf(deaf);
    const news = new Uint8Array(100_000);
    let most = 0;
    deaf.room.onMessage("news", () => {});

    socketOf(deaf.room).pause();
    // The system's own buffers take the first few megabytes.
    while (roomOf(ada).players.size === 2) {
      client.sendBytes("news", news);
      most = Math.max(most, client.ref.bufferedAmount);
      await pause(10);
    }

    expect(most).toBeLessThan(5 * roomOf(ada).maxUnreadBytes);
    await until(() => expect(client.ref.readyState).toBe(client.ref.CLOSED));
    socketOf(deaf.room).resume();
    await expectUnharmed(ada, place);
  });

  test("a player whose feature has failed loses its seat, and the room plays on", async () => {
    const [ada, broken] = [await join(), await join()];
    playerOf(broken).peer.error = new Error("The jetpack's fuel is NaN.");

    await until(() => expect(roomOf(ada).players.size).toBe(1));
    expect(roomOf(ada).world.characters).toEqual([playerOf(ada).character]);
  });

  test("a room that forgets super.onCreate says so", async () => {
    server.define(
      "careless",
      class Careless extends Yard {
        async onCreate() {}
      },
    );

    await expect(join({}, "careless")).rejects.toThrow(/Careless has no world yet/);
  });
});
