// A player keeps its seat and state through reloads, silences and faults of the game's, and takes them nowhere else.
import { matchMaker, type Server } from "@colyseus/core";
import { Client as Sdk } from "@colyseus/sdk";
import { configureCharacter, freezeCharacter, spawnCharacter } from "surefoot";
import { leaveRoom } from "surefoot/colyseus";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { createLevel, serveRooms, startBot, Yard } from "../../../testing/rooms-game.ts";
import { PASS_OPTION } from "./protocol.ts";

// As on Node 20, so that the SDK uses `ws`, whose sockets can be paused.
vi.hoisted(() => vi.stubGlobal("WebSocket", undefined));

const SILENT = { debug() {}, info() {}, warn() {}, error() {}, trace() {} };
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const until = (check) => vi.waitFor(check, { timeout: 30_000, interval: 20 });

let url: string;
let server: Server;

beforeAll(async () => {
  for (const level of ["info", "warn", "error"]) vi.spyOn(console, level).mockImplementation(() => {});
  ({ url, server } = await serveRooms({ gracefullyShutdown: false, logger: SILENT }));
});

afterAll(() => server.gracefullyShutdown(false));

const zone = (name = "") => ({ zone: expect.getState().currentTestName + name });
const roomOf = ({ room }) => matchMaker.getLocalRoomById(room.roomId) as Yard;
const playerOf = (connection) => roomOf(connection).players.get(connection.room.sessionId);

async function join(options = {}, name = "yard") {
  const { connection, stop } = await startBot([url], name, { joinOptions: zone(), ...options });
  onTestFinished(stop);
  return connection;
}

/** Joins, and is given something to lose. */
async function joinRich(options = {}, name = "yard") {
  const connection = await join(options, name);
  const player = playerOf(connection);
  configureCharacter(roomOf(connection).world, player.character, { speed: 12 });
  player.data = { coins: 7 };
  return { connection, player, room: roomOf(connection) };
}

async function expectToSteer(connection) {
  const { position } = playerOf(connection).character.state;
  const goal = position.x + 0.5;
  connection.client.input.move.x = 1;
  await until(() => expect(position.x).toBeGreaterThan(goal));
}

/** As a page that is closed does. */
function closePage(connection) {
  connection.status = "closed";
  connection.room.reconnection.enabled = false;
  connection.room.connection.close(1001);
}

describe("a pass", () => {
  test.each([
    ["is full", (room) => Object.assign(room, { maxClients: 2 })],
    ["is locked", (room) => room.lock()],
    ["is private", (room) => room.setPrivate()],
    ["keeps no seats", (room) => Object.assign(room, { reconnectSeconds: 0 })],
  ])("gives back the very seat in a room that %s", async (_, change) => {
    const [{ connection, player, room }] = [await joinRich(), await join()];
    await change(room);
    freezeCharacter(room.world, player.character);

    const reloaded = await join({ pass: connection.pass });

    expect(playerOf(reloaded)).toBe(player);
    expect([reloaded.room.sessionId, room.players.size]).toEqual([connection.room.sessionId, 2]);
    expect(reloaded.client.character).toMatchObject({ state: { hold: "frozen" }, settings: { speed: 12 } });
  });

  test("outlasts a dropped socket and a closed page, and its successor does too", async () => {
    let { connection, player } = await joinRich();
    for (let reloads = 0; reloads < 2; reloads++) {
      const { pass } = connection;
      const { peer } = player;
      player.client.ref.terminate();
      await until(() => expect(player.peer !== peer && player.peer?.isJoined).toBe(true));
      closePage(connection);
      await until(() => expect(player.peer).toBeNull());

      connection = await join({ pass });

      expect(playerOf(connection)).toBe(player);
    }
    await expectToSteer(connection);
  });

  test("goes to the second of two calls that one page makes at once", async () => {
    const { connection, player, room } = await joinRich();

    const [first, second] = await Promise.allSettled([0, 1].map(() => join({ pass: connection.pass })));

    expect(first.reason.message).toMatch(/later call/);
    expect([playerOf(second.value), room.players.size]).toEqual([player, 1]);
    await expectToSteer(second.value);
  });

  test.each([
    ["at once", 0, 0],
    ["a moment apart", 20, 0],
    ["during a slow onReconnect", 50, 200],
  ])("goes to one of two pages that use it %s", async (_, gap, delay) => {
    const { connection, player, room } = await joinRich();
    const { pass } = connection;
    const onReconnect = room.onReconnect.bind(room);
    room.onReconnect = (client) => Promise.all([onReconnect(client), delay && pause(delay)]);

    const tries = await Promise.allSettled([join({ pass }), pause(gap).then(() => join({ pass }))]);

    const holders = tries.filter(({ value }) => value?.status === "connected" && playerOf(value) === player);
    expect(holders).toHaveLength(1);
    await expectToSteer(holders[0].value);
  });

  test("is still good after a socket that was lost as it came back", async () => {
    const { connection, player, room } = await joinRich();
    const { pass } = connection;
    room.onReconnect = (client) => {
      delete room.onReconnect;
      room.onReconnect(client);
      setImmediate(() => client.ref.terminate());
    };

    await expectToSteer(await join({ pass }).catch(() => join({ pass })));

    expect([...room.players.values()]).toEqual([player]);
  });

  test("is still good after a page with the wrong level has tried it", async () => {
    const { connection, player } = await joinRich();
    await expect(join({ pass: connection.pass, world: createLevel(1) })).rejects.toThrow(/level/);
    expect(playerOf(await join({ pass: connection.pass }))).toBe(player);
  });

  test("is worth nothing in another match, or once its player has left", async () => {
    const [{ connection, player, room }] = [await joinRich(), await join()];
    const final = roomOf(await join({ joinOptions: zone("final") }));

    const bare = await new Sdk(url).joinById(final.roomId, { [PASS_OPTION]: connection.pass });
    bare.onMessage("*", () => {});
    onTestFinished(() => bare.leave());

    const fresh = { arrival: "new", data: undefined, character: { settings: { speed: 5 } } };
    expect(final.players.get(bare.sessionId)).toMatchObject(fresh);
    expect(room.players.get(connection.room.sessionId)).toBe(player);
    await leaveRoom(connection);
    expect(playerOf(await join({ pass: connection.pass }))).toMatchObject(fresh);
  });

  test("leads to the room that the player has travelled to", async () => {
    const { connection, player, room } = await joinRich();
    await room.travel(player.client, "yard", { joinOptions: zone("north") });
    await until(() => expect(connection.pass).not.toContain(room.roomId));
    const north = roomOf(connection);

    const reloaded = await join({ pass: connection.pass });

    expect([roomOf(reloaded), playerOf(reloaded).data]).toEqual([north, { coins: 7 }]);
  });
});

describe("silence", () => {
  test("a dead path is left for the same seat, a hidden tab stays connected, and leaving does not hang", async () => {
    const [{ connection, player }, leaver] = [await joinRich(), await join()];
    const hidden = await startBot([url], "yard", { joinOptions: zone() });
    onTestFinished(hidden.stop);
    hidden.pause();
    // As it will once it has heard nothing for long enough.
    playerOf(hidden.connection).peer.isJoined = false;
    const [{ peer }, hiddenPeer] = [player, playerOf(hidden.connection).peer];
    for (const it of [connection, leaver]) {
      it.room.connection.transport.ws.pause();
      // The server's own watch is kept out of it.
      const { ref } = playerOf(it).client;
      ref.pause();
      ref.ping = () => ref.emit("pong");
      onTestFinished(() => ref.terminate());
    }

    await leaveRoom(leaver);
    await until(() => expect([player.peer !== peer, connection.status]).toEqual([true, "connected"]));

    expect([playerOf(connection), connection.status]).toEqual([player, "connected"]);
    await expectToSteer(connection);
    await pause(1000);
    expect(playerOf(hidden.connection).peer).toBe(hiddenPeer);
  });
});

describe("a hook that fails", () => {
  const fail = () => {
    throw new Error("The game has a bug.");
  };
  const isFaulty = (options) => options?.isFaulty;
  const JOINS = {
    "spawnPlayer throws after spawning": class extends Yard {
      spawnPlayer(_, options) {
        const character = super.spawnPlayer();
        return isFaulty(options) ? fail(spawnCharacter(this.world)) : character;
      }
    },
    "spawnPlayer returns nothing": class extends Yard {
      spawnPlayer(_, options) {
        const character = super.spawnPlayer();
        return isFaulty(options) ? undefined : character;
      }
    },
    "spawnPlayer is async": class extends Yard {
      spawnPlayer(_, options) {
        return isFaulty(options) ? Promise.resolve().then(() => super.spawnPlayer()) : super.spawnPlayer();
      }
    },
    "onJoin spawns before and after it waits, and throws": class extends Yard {
      async onJoin(client, options) {
        for (const wait of [() => super.onJoin(client, options), () => pause(5), fail]) {
          if (isFaulty(options)) spawnCharacter(this.world);
          else if (wait === fail) return;
          await wait();
        }
      }
    },
    "onJoin throws after super, and then onLeave before it": class extends Yard {
      async onJoin(client, options) {
        await super.onJoin(client, options);
        if (isFaulty(options)) fail();
      }
      onLeave = fail;
    },
  };

  test.each(Object.keys(JOINS))("where %s, no ghost is left, and a traveller stays where it was", async (name) => {
    const kind = `faulty${Object.keys(JOINS).indexOf(name)}`;
    server.define(kind, JOINS[name]);
    const there = roomOf(await join({}, kind));
    const { connection, player, room } = await joinRich();
    const joinOptions = { isFaulty: true };

    await expect(join({ joinOptions }, kind)).rejects.toThrow(/has a bug|spawnPlayer must return/);
    expect(await room.travel(player.client, kind, { joinOptions })).toBe(false);

    await until(() => expect([connection.status, there.world.characters.length]).toEqual(["connected", 1]));
    expect([playerOf(connection), there.players.size]).toEqual([player, 1]);
    await expectToSteer(connection);
    expect(await room.travel(player.client, kind)).toBe(true);
  });

  test("a failed onJoin takes nobody that others spawned while it waited", async () => {
    const waits = [];
    server.define(
      "slow",
      class extends Yard {
        async onJoin(client, options) {
          if (isFaulty(options)) await new Promise((resolve) => waits.push(resolve));
          spawnCharacter(this.world, { userData: "pet" });
          await (isFaulty(options) ? fail() : super.onJoin(client, options));
        }
      },
    );
    const failing = join({ joinOptions: { isFaulty: true } }, "slow");
    await until(() => expect(waits).toHaveLength(1));
    const { world } = roomOf(await join({}, "slow"));
    spawnCharacter(world, { userData: "boss" });
    waits[0]();

    await expect(failing).rejects.toThrow(/has a bug/);
    expect(world.characters.map(({ userData }) => userData)).toEqual(["pet", undefined, "boss"]);
  });

  test("onLeave and onDispose free the seat and stop the world", async () => {
    server.define(
      "clumsy",
      class extends Yard {
        reconnectSeconds = 0.1;
        onLeave = fail;
        onDispose = fail;
      },
    );
    const [leaver, dropper] = [await join({}, "clumsy"), await join({}, "clumsy")];
    const room = roomOf(leaver);

    await leaveRoom(leaver);
    closePage(dropper);

    await until(() => expect(roomOf(leaver)).toBeUndefined());
    const { tick } = room.world;
    await pause(150);
    expect([room.world.characters, room.world.tick]).toEqual([[], tick]);
  });

  test("onRoom does not stop a journey", async () => {
    const { connection, player, room } = await joinRich({ onRoom: ({ name }) => name === "garden" && fail() });
    await room.travel(player.client, "garden", { joinOptions: zone() });
    await until(() => expect([connection.room.name, connection.status]).toEqual(["garden", "connected"]));
    await expectToSteer(connection);
  });
});
