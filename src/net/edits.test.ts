import {
  addCells,
  addLadder,
  addMesh,
  addMovingMesh,
  addPlatform,
  addTrigger,
  addWater,
  castRay,
  createShape,
  createWorld,
  findMesh,
  getCells,
  getMeshPose,
  getPortals,
  listTriggers,
  moveMesh,
  removeCells,
  removeMesh,
  removeTrigger,
  setPortalOpen,
  spawnCharacter,
} from "surefoot";
import { addPeer, castRayAsPeer, disposeClient, removePeer } from "surefoot/net";
import { describe, expect, test, vi } from "vitest";
import { at } from "../../testing/moving.ts";
import { addFloor, bumps, createNetwork, eventsOf, POOR_LINK, remoteOf } from "../../testing/network.ts";
import { house } from "../../testing/rooms.ts";
import { fingerprintLevel } from "../world/level/fingerprint.ts";
import { listLevelItems } from "../world/level/items.ts";

const CUBE = createShape({ box: at(1, 1, 1) });
const LAG = { latency: 0.1 };
const TILT = { x: 0.1, y: 0.7, z: 0.02, w: 0.9 };
const wall = (x) => ({ shape: CUBE, position: at(x, 1, 0), scale: at(0.2, 2, 20) });
const zone = (x) => ({ min: at(x - 1, 0, -1), max: at(x + 1, 2, 1) });
const keysOf = ({ edits }, type) => edits.filter((it) => it.type === type).map(({ item }) => item.key);
const expectSameLevel = ({ world }, { client }) =>
  expect([client.status, fingerprintLevel(client.world)]).toEqual(["playing", fingerprintLevel(world)]);

function play(conditions = {}, build = addFloor) {
  const net = createNetwork(build);
  const player = net.join({}, conditions);
  net.run(60);
  return { net, world: net.world, player, client: player.client };
}

function addEverything(world) {
  const keyframes = [
    { time: 0, position: at(20, 0, 20) },
    { time: 2, position: at(20, 3, 25), rotation: TILT },
  ];
  const lift = addPlatform(world, { shape: CUBE, keyframes, loop: "pingPong", rotation: TILT });
  return {
    lift,
    rock: addMesh(world, { ...bumps(8), position: at(9, 0, 9), rotation: TILT, scale: 1.5, surface: { bounce: 2 } }),
    door: addMovingMesh(world, { ...wall(30), key: "door" }),
    trigger: addTrigger(world, { position: at(0, 1, 0), radius: 1, mesh: lift }),
    water: addWater(world, { ...zone(40), current: at(1, 0, 0) }),
    ladder: addLadder(world, zone(50)),
    rooms: addCells(world, house()),
  };
}

/** Gives a player's client to another host, as travelling does. */
function moveTo(net, player) {
  player.body = spawnCharacter(net.world);
  player.peer = addPeer(net.host, { character: player.body, send: player.down.send });
  player.host = net.host;
  net.players.push(player);
  net.run(90);
}

test("all that the host adds, moves and removes reaches a player and a late joiner", () => {
  const { net, world, player } = play(POOR_LINK);
  const made = addEverything(world);
  moveMesh(world, made.door, { position: at(30, 5, 0) });
  setPortalOpen(world, "inner", false);
  net.run(60);
  const late = net.join({ position: at(-9, 0, -9) }, POOR_LINK);
  net.run(120);
  for (const it of [player, late]) {
    const there = it.client.world;
    expectSameLevel(net, it);
    expect(getMeshPose(there, findMesh(there, "door")).position).toEqual(at(30, 5, 0));
    expect(getPortals(there).get("inner").open).toBe(false);
    expect(keysOf(it, "add")).toEqual(expect.arrayContaining([made.rock.key, made.trigger.key, "door", "inner"]));
  }
  removeMesh(world, made.lift);
  removeCells(world, made.rooms);
  net.run(60);
  for (const it of [player, late]) expectSameLevel(net, it);
  expect(keysOf(late, "remove")).toEqual(expect.arrayContaining([made.lift.key, made.trigger.key]));
});

test("a platform that was sent is ridden with no correction, and its rider is not seen elsewhere as it goes", () => {
  const net = createNetwork();
  const keyframes = [
    { time: 0, position: at(50, 1, 50) },
    { time: 4, position: at(55, 3, 50), rotation: { x: 0, y: 0.6, z: 0, w: 0.7 } },
  ];
  const raft = addPlatform(net.world, { shape: CUBE, scale: at(9, 0.2, 9), keyframes, loop: "pingPong" });
  const [rider, observer] = [net.join({ position: at(50, 1.2, 50) }, LAG), net.join()];
  net.run(90);
  const { corrections } = rider.client.stats;
  net.run(120);
  expect([rider.body.state.groundMesh, rider.client.stats.corrections]).toEqual([raft.id, corrections]);
  removeMesh(net.world, raft);
  net.run(30, () => expect(remoteOf(observer, rider.body).state.position.x).toBeGreaterThan(45));
});

test.each([0, 1, 2])("a wall that the prediction has passed costs no mismatch once it is known (phase %i)", (phase) => {
  const { net, world, player, client } = play(LAG);
  client.input.move.x = 1;
  net.run(60 + phase);
  const x = player.body.state.position.x + 0.8;
  expect(client.character.state.position.x).toBeGreaterThan(x - 0.45);
  const { corrections } = client.stats;
  const mesh = addMesh(world, wall(x));
  net.run(12);
  expect(client.character.state.position.x).toBeLessThan(x);
  net.run(30);
  removeMesh(world, mesh);
  net.run(60);
  expect(client.stats.corrections - corrections).toBeLessThanOrEqual(1);
});

test("a trigger that comes and goes round a player is entered once and left once", () => {
  const { net, world, player } = play(LAG);
  const trigger = addTrigger(world, zone(0));
  net.run(60);
  removeTrigger(world, trigger);
  net.run(60);
  const types = eventsOf(player.events, player.body).map(({ type }) => type);
  expect(types).toEqual(["enterTrigger", "exitTrigger"]);
});

test("a shot meets the meshes that its player saw", () => {
  const { net, world, player } = play(LAG);
  const shoot = () => castRayAsPeer(net.host, player.peer, at(0, 1, 0), at(1, 0, 0))?.mesh ?? null;
  const mesh = addMesh(world, wall(5));
  net.run(6);
  expect(shoot()).toBe(null);
  net.run(30);
  expect(shoot()).toBe(mesh);
  removeMesh(world, mesh);
  net.run(6);
  expect(shoot()).toBe(mesh);
  net.run(30);
  expect(shoot()).toBe(null);
});

test.each([0, 1, 2])("a shot meets a moving door where its player saw it (phase %i)", (phase) => {
  const { net, world, player, client } = play(LAG);
  const door = addMovingMesh(world, wall(5));
  const ray = [at(0, 1, 0), at(1, 0, 0)];
  const seen = new Map();
  net.run(90 + phase, () => {
    moveMesh(world, door, { position: at(world.tick / 10, 1, 0) });
    // It is the picture on which the input of the next tick is given.
    seen.set(client.world.tick + 1, castRay(client.world, ...ray)?.distance);
  });
  const present = castRay(world, ...ray).distance;
  expect(present - seen.get(world.tick)).toBeGreaterThan(1);
  expect(castRayAsPeer(net.host, player.peer, ...ray).distance).toBeCloseTo(seen.get(world.tick));
  expect(castRay(world, ...ray).distance).toBe(present);
});

describe("shapes", () => {
  const SIZE = 60;
  const bytesDuring = ({ net, player }, edit) => {
    const before = player.peer.stats.bytesSent;
    edit();
    net.run(180);
    expectSameLevel(net, player);
    return player.peer.stats.bytesSent - before;
  };

  test("go once, and only to a client that lacks them", () => {
    const [held, lacked] = [createShape(bumps(SIZE)), createShape(bumps(SIZE + 1))];
    const game = play(LAG, (world) => {
      addFloor(world);
      addMesh(world, { shape: held, position: at(100, 0, 0) });
    });
    const place = (shape, z) => addMesh(game.world, { shape, position: at(100, 0, z) });
    const copies = [];
    expect(bytesDuring(game, () => place(held, 100))).toBeLessThan(2000);
    const first = bytesDuring(game, () => copies.push(...[200, 300, 400].map((z) => place(lacked, z))));
    expect(first / (12 * SIZE * SIZE)).toSatisfy((copies) => copies > 1 && copies < 2.2);
    bytesDuring(game, () => copies.map((mesh) => removeMesh(game.world, mesh)));
    expect(bytesDuring(game, () => place(lacked, 500))).toBeLessThan(2000);
  });

  test("come through loss in small pieces, and hold up neither snapshots nor other edits", () => {
    const { net, world, player, client } = play({ ...POOR_LINK, loss: 0.2 });
    const { deliver } = player.down;
    let longest = 0;
    player.down.deliver = (bytes) => {
      longest = Math.max(longest, bytes.length);
      deliver(bytes);
    };
    addMesh(world, { ...bumps(100), position: at(100, 0, 0), key: "hill" });
    net.run(20);
    addMesh(world, { ...wall(9), key: "wall" });
    net.run(60);
    expect([findMesh(client.world, "hill"), findMesh(client.world, "wall")?.key]).toEqual([null, "wall"]);
    net.run(500, () => expect(world.tick - client.newest).toBeLessThan(30));
    expectSameLevel(net, player);
    expect(longest).toBeLessThan(1200);
  });

  test.each(["chunk", undefined])("leave no hole where a mesh is replaced again and again (key %s)", (key) => {
    const ground = (size) => ({ ...bumps(size), position: at(-10, -0.2, -10), key });
    const { net, world, player, client } = play(LAG, (it) => addMesh(it, ground(20)));
    let [mesh] = world.meshes.values();
    const shed = addMesh(world, { ...wall(5), key: "shed" });
    net.run(30);
    removeMesh(world, shed);
    net.run(150, (tick) => {
      if (tick < 40 && tick % 8 === 0) {
        removeMesh(world, mesh);
        mesh = addMesh(world, ground(21 + tick / 8));
      }
      if (tick > 10) expect(client.world.meshes.size).toBe(1);
      expect(client.character.state.support).toBe("ground");
    });
    expectSameLevel(net, player);
  });

  test("that are too big warn once, and each end holds whichever it likes", () => {
    const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
    const shape = createShape({ heightfield: { heights: new Float32Array(720 * 720), columns: 720, rows: 720 } });
    const { net, world, client } = play();
    for (const y of [-5, -6]) addMesh(world, { shape, position: at(0, y, 0) });
    const late = net.join({ position: at(5, 0, 0) });
    addMesh(late.client.world, { shape, position: at(0, -7, 0) });
    net.run(30);
    expect([client.world.meshes.size, late.client.world.meshes.size, late.client.status]).toEqual([1, 2, "playing"]);
    expect(warn.mock.calls).toEqual([[expect.stringContaining("counts as streamed")]]);
    warn.mockRestore();
  });
});

test("streamed meshes are each end's own, and their poses go by key", () => {
  const net = createNetwork();
  const door = addMovingMesh(net.world, { ...wall(5), key: "door", streamed: true });
  addTrigger(net.world, { ...zone(0), mesh: door });
  const { client } = net.join();
  addMesh(client.world, { ...wall(9), streamed: true });
  moveMesh(net.world, door, { position: at(5, 4, 0) });
  net.run(30);
  expect([client.status, client.world.meshes.size, listTriggers(client.world)]).toEqual(["playing", 2, []]);
  for (let visit = 0; visit < 2; visit++) {
    const own = addMovingMesh(client.world, { ...wall(5), key: "door", streamed: true });
    net.run(1);
    expect(getMeshPose(client.world, own).position).toEqual(at(5, 4, 0));
    removeMesh(client.world, own);
  }
});

test("a platform with poseAt carries a client that lacks it, and costs nothing for one that joins with it", () => {
  const { net, world, player, client } = play(LAG);
  const start = world.tick / 60;
  const options = { shape: CUBE, scale: at(3, 0.2, 3), poseAt: (time) => ({ position: at(0, time - start - 0.1, 0) }) };
  const platform = addPlatform(world, options);
  const [late, lacking] = [3, 5].map((x) => net.join({ position: at(x, 0, 0) }));
  addPlatform(late.client.world, options);
  net.run(120);
  for (const it of [player, late, lacking]) expectSameLevel(net, it);
  expect(client.character.state).toMatchObject({ groundMesh: platform.id, position: { y: expect.closeTo(1.85, 0.5) } });
  const before = [late, lacking].map(({ peer }) => peer.stats.bytesSent);
  net.run(60);
  const [own, sent] = [late, lacking].map(({ peer }, i) => peer.stats.bytesSent - before[i]);
  expect(sent - own).toBeGreaterThan(20 * 16);

  const mesh = addPlatform(client.world, options);
  net.run(30);
  const { corrections } = client.stats;
  net.run(60);
  expect([findMesh(client.world, platform.key), client.stats.corrections]).toEqual([mesh, corrections]);
  removeMesh(world, platform);
  net.run(30);
  for (const it of [player, late, lacking]) expectSameLevel(net, it);
});

test.each([
  [
    "keyframes",
    (top) => ({ keyframes: [0, 1].map((time) => ({ time, position: at(9, top * time, 0) })), loop: false }),
  ],
  ["poseAt", (top) => ({ poseAt: (time) => ({ position: at(9, top * Math.min(time, 1), 0) }) })],
])("a platform that is replaced by one with its key and other %s takes the new route everywhere", (_, route) => {
  const addLift = (world, top) => addPlatform(world, { shape: CUBE, key: "lift", ...route(top) });
  const findTop = (world) => getMeshPose(world, findMesh(world, "lift")).position.y;
  const { net, world, client } = play(LAG, (made) => [addFloor(made), addLift(made, 2)]);
  const own = findMesh(client.world, "lift");
  for (const top of [2, 7]) {
    removeMesh(world, findMesh(world, "lift"));
    addLift(world, top);
    const late = net.join({ position: at(0, 0, top) });
    net.run(90);
    expect([client.world, late.client.world].map(findTop)).toEqual([top, top]);
    expect(findMesh(client.world, "lift") === own).toBe(top === 2);
  }
  disposeClient(client);
  expect(findMesh(client.world, "lift")).toBe(own);
});

test("a level that both ends build after createHost is not sent", () => {
  const net = createNetwork();
  const player = net.join({}, LAG);
  for (const world of [net.world, player.client.world]) for (let x = 5; x < 500; x++) addMesh(world, wall(x));
  net.run(30);
  expectSameLevel(net, player);
  expect(player.peer.stats.bytesSent).toBeLessThan(2000);
});

test("portals with no name are told apart in any order of adding", () => {
  const addDoor = (world, x) => {
    const corners = [at(x, 0, 0), at(x, 2, 0), at(x + 1, 2, 0), at(x + 1, 0, 0)];
    return addCells(world, { portals: [{ between: ["hall", null], corners }] });
  };
  const listOpen = (world) => [...getPortals(world).values()].map(({ key, open }) => [key, open]).sort();
  const places = [1, 5, 5, 1];
  const doors = [];
  const { net, world, player, client } = play(LAG, (made) => {
    addFloor(made);
    addCells(made, { cells: [{ name: "hall", boxes: [{ min: at(0, 0, 0), max: at(9, 3, 5) }] }] });
    for (const x of places.splice(0, 2)) doors.push(addDoor(made, x));
  });
  setPortalOpen(world, "hall-outdoors", false);
  net.run(30);
  expect(listOpen(client.world)).toEqual(listOpen(world));
  removeCells(world, doors[0]);
  addDoor(world, 7);
  setPortalOpen(world, "hall-outdoors", false);
  net.run(30);
  expectSameLevel(net, player);
  expect(listOpen(client.world)).toEqual(listOpen(world));
});

test("a name that UTF-8 cannot hold arrives whole", () => {
  const { net, world, player } = play();
  addMesh(world, { ...wall(5), name: "Ada's 🧱".slice(0, -1), key: "\ufeffwall" });
  net.run(10);
  expectSameLevel(net, player);
});

describe("a game that sends its own edits", () => {
  test.each(["before", "after"])("gets no doubles %s the host's arrive, and its handles work", (when) => {
    const { net, world, player, client } = play(LAG);
    const add = (to) => ({ twins: [addMesh(to, wall(7)), addMesh(to, wall(7))], ...addEverything(to) });
    moveMesh(world, add(world).door, { position: at(30, 5, 0) });
    if (when === "after") net.run(60);
    const own = add(client.world);
    net.run(60);
    expectSameLevel(net, player);
    expect(getMeshPose(client.world, own.door).position).toEqual(at(30, 5, 0));
    expect(keysOf(player, "remove").sort()).toEqual(keysOf(player, "add").sort());
    for (const mesh of [...own.twins, own.lift, own.rock, own.door]) removeMesh(client.world, mesh);
    removeCells(client.world, own.rooms);
    net.run(10);
    expect([client.world.meshes.size, listTriggers(client.world), getCells(client.world).size]).toEqual([1, [], 0]);
  });

  test.each([0, 8, 40])("keeps its own level as things come and go, with messages that take %i ticks", (delay) => {
    const kinds = [
      [(to, x) => addMesh(to, wall(x)), removeMesh],
      [(to, x) => addTrigger(to, zone(x)), removeTrigger],
      [(to, x) => addCells(to, { cells: [{ name: `room ${x}`, boxes: [zone(x)] }] }), removeCells],
    ];
    const handles = new Map();
    const toggle = (to, i) => {
      const [add, remove] = kinds[i % 3];
      const made = handles.get(to) ?? handles.set(to, []).get(to);
      made[i] = made[i] ? remove(to, made[i]) : add(to, 10 + 3 * i);
    };
    const { net, world, player, client } = play(LAG, (to) => [addFloor(to), [0, 1, 2].map((i) => toggle(to, i))]);
    // Each goes and comes back, first slowly and then faster than the host's edits arrive.
    for (const pause of [50, 50, 50, 4, 4, 4, 4]) {
      for (const count of [1, 2]) {
        net.run(count * pause + 60, (tick) => {
          const isDue = (since) => since >= 0 && since < count * pause && since % pause === 0;
          for (let i = 0; i < 6 && isDue(tick); i++) toggle(world, i);
          for (let i = 0; i < 6 && isDue(tick - delay); i++) toggle(client.world, i);
        });
        expectSameLevel(net, player);
        const items = listLevelItems(client.world).map(({ item }) => item);
        for (const it of handles.get(client.world)) if (it) expect(items).toContain(it.cells?.[0] ?? it);
      }
    }
    disposeClient(client);
    expect(fingerprintLevel(client.world)).toBe(fingerprintLevel(world));
  });

  test("may leave removals to the host, and add the same again", () => {
    const addGate = (to) => addMesh(to, { ...wall(9), key: "gate" });
    const { net, world, player, client } = play(LAG, (to) => [addFloor(to), addGate(to)]);
    removeMesh(world, findMesh(world, "gate"));
    net.run(30);
    addGate(world);
    net.run(30);
    expect(addGate(client.world)).toBe(findMesh(client.world, "gate"));
    net.run(1);
    expectSameLevel(net, player);
    expect(player.edits.map(({ type }) => type)).toEqual(["remove", "add", "remove"]);
  });

  test("keeps the host's volumes on a mesh that it adds late", () => {
    const { net, world, player, client } = play();
    addTrigger(world, { ...zone(0), mesh: addMovingMesh(world, wall(9)) });
    net.run(10);
    const own = addMovingMesh(client.world, wall(9));
    net.run(1);
    expectSameLevel(net, player);
    expect(listTriggers(client.world)[0].mesh).toBe(own);
  });

  test("may join with some of them, even one that has just gone, but with nothing that the host never had", () => {
    const net = createNetwork();
    const [gone] = [5, 6, 7].map((x) => addMesh(net.world, wall(x)));
    removeMesh(net.world, gone);
    const [partial, stranger, lacking] = [0, 1, 2].map((z) => net.join({ position: at(0, 0, z) }, LAG));
    for (const x of [5, 6]) addMesh(partial.client.world, wall(x));
    addMesh(stranger.client.world, wall(8));
    removeMesh(lacking.client.world, [...lacking.client.world.meshes.values()][0]);
    net.run(60);
    expectSameLevel(net, partial);
    expect(stranger.client.refusal.message).toContain("mesh count is 2 and the host's 1");
    expect([lacking.client.refusal.reason, lacking.peer.refusal.reason]).toEqual(["level", "level"]);
    expect(stranger.client.world.meshes.size).toBe(2);
  });
});

test("a joiner gets the present and not the history, which the host does not keep", () => {
  const { net, world, player } = play();
  player.isStalled = true;
  net.run(300, (tick) => {
    for (let i = 0; i < 10; i++) removeMesh(world, addMesh(world, wall(10 + tick + i / 10)));
  });
  addMesh(world, wall(5));
  const late = net.join({ position: at(2, 0, 0) });
  net.run(150);
  expectSameLevel(net, late);
  expect(keysOf(late, "add")).toHaveLength(1);
  expect(late.peer.stats.bytesSent).toBeLessThan(4000);
  const { added, gone, passed, shapes, changes } = net.host.level;
  const sizes = [added.size, gone.size, passed.size, shapes.size, changes.length, player.peer.feed.owed.size];
  expect(sizes).toEqual([1, 0, 1024, 1, 0, 1]);
});

describe("a client's level", () => {
  const build = (world) => {
    addFloor(world);
    addTrigger(world, { ...zone(0), mesh: addMovingMesh(world, { ...wall(20), key: "gate" }) });
  };
  function playEdited() {
    const game = play(LAG, build);
    const gate = findMesh(game.client.world, "gate");
    const [trigger] = listTriggers(game.client.world);
    removeMesh(game.world, findMesh(game.world, "gate"));
    addMesh(game.world, { ...wall(9), key: "barricade" });
    game.net.run(30);
    expectSameLevel(game.net, game.player);
    return { ...game, gate, trigger };
  }

  test("is as the game made it after leaving, with the same handles", () => {
    const { client, gate, trigger } = playEdited();
    const fresh = createWorld();
    build(fresh);
    disposeClient(client);
    expect(fingerprintLevel(client.world)).toBe(fingerprintLevel(fresh));
    expect(findMesh(client.world, "gate")).toBe(gate);
    expect(listTriggers(client.world)[0]).toBe(trigger);
  });

  test("is so too where it joined with an edit that has gone since", () => {
    const net = createNetwork(build);
    const { client } = net.join();
    const [barricade] = [net.world, client.world].map((world) => addMesh(world, wall(9)));
    net.run(10);
    for (const mesh of [barricade, findMesh(net.world, "gate")]) removeMesh(net.world, mesh);
    net.run(10);
    disposeClient(client);
    expect(fingerprintLevel(client.world)).toBe(fingerprintLevel(createNetwork(build).world));
  });

  test("catches up after a new connection, and keeps what has not changed", () => {
    const { net, world, player, client } = playEdited();
    const kept = findMesh(client.world, "barricade");
    const doomed = addMesh(world, wall(11));
    net.run(30);
    removePeer(net.host, player.peer);
    removeMesh(world, doomed);
    addMesh(world, wall(12));
    net.run(30);
    player.peer = addPeer(net.host, { character: player.body, send: player.down.send });
    net.run(90);
    expectSameLevel(net, player);
    expect(findMesh(client.world, "barricade")).toBe(kept);
  });

  test("is another host's after travelling, whether that began with the first level or with the edited one", () => {
    const rebuild = (world) => {
      addFloor(world);
      addMesh(world, { ...wall(9), key: "barricade" });
    };
    for (const next of [createNetwork(build), createNetwork(rebuild)]) {
      const { player } = playEdited();
      moveTo(next, player);
      expectSameLevel(next, player);
    }
  });
});
