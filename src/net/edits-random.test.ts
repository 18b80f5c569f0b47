import {
  addCells,
  addLadder,
  addMesh,
  addMovingMesh,
  addPlatform,
  addTrigger,
  addWater,
  createShape,
  getMeshPose,
  getPortals,
  moveMesh,
  setPortalOpen,
} from "surefoot";
import { addPeer, disposeClient, receiveFromHost, receiveFromPeer, removePeer } from "surefoot/net";
import { expect, test } from "vitest";
import { at } from "../../testing/moving.ts";
import { addFloor, bumps, createNetwork } from "../../testing/network.ts";
import { nextRandom } from "../base/random.ts";
import { removeItem } from "../world/level/edits.ts";
import { fingerprintLevel } from "../world/level/fingerprint.ts";
import { listLevelItems } from "../world/level/items.ts";
import { findMovedMeshes } from "../world/moving/moved.ts";
import { beginMessage, createWriter, endMessage, PIECE, RECEIPT, writeBytes } from "./wire/bytes.ts";

const BAD_LINK = { latency: 0.08, jitter: 0.05, loss: 0.2, repeats: 0.05 };
const SEEDS = Array.from({ length: Number(process.env.SUREFOOT_SEEDS ?? 3) }, (_, i) => i + 1);
const SHAPES = [{ box: at(1, 2, 3) }, { sphere: { radius: 0.5 } }, bumps(3), bumps(20)].map(createShape);

/** Each call makes one edit. Keys and places are few, so that things often come back, alike or not. */
function createEditor(world, seed) {
  const random = { seed };
  const below = (count) => Math.floor(count * nextRandom(random));
  const pick = (list) => list[below(list.length)];
  const place = () => at(2 * below(4), below(2), 2 * below(3));
  const solid = () => ({ shape: pick(SHAPES), position: place(), key: below(2) ? undefined : `thing ${below(4)}` });
  const volume = () => ({ min: at(-1, 0, -1), max: place(), mesh: pick([null, ...world.meshes.values()]) });
  const addRoom = (x) => {
    const corners = [at(x, 0, 0), at(x, 2, 0), at(x, 2, 1), at(x, 0, 1)];
    const cells = [{ name: `room ${x}`, boxes: [{ min: at(x, 0, -2), max: at(x + 2, 3, 2) }] }];
    addCells(world, { cells, portals: [{ between: [`room ${x}`, null], corners, open: below(2) === 0 }] });
  };
  const remove = () => {
    const it = pick(listLevelItems(world).filter(({ item }) => item !== world.meshes.values().next().value));
    if (it) removeItem(world, it);
  };
  const edits = [
    () => addMesh(world, solid()),
    () => addMovingMesh(world, solid()),
    () => addPlatform(world, { ...solid(), keyframes: [0, 1 + below(2)].map((time) => ({ time, position: place() })) }),
    () => pick([addTrigger, addWater, addLadder])(world, volume()),
    () => addRoom(3 * below(3)),
    () =>
      [...findMovedMeshes(world).values()].map(({ mesh }) => below(2) && moveMesh(world, mesh, { position: place() })),
    () => [...getPortals(world).keys()].map((name) => setPortalOpen(world, name, below(2) === 0)),
    ...Array(4).fill(remove),
  ];
  function edit() {
    try {
      pick(edits)();
    } catch (error) {
      if (!/is taken|already a cell/.test(error.message)) throw error;
    }
  }
  return { edit, below, pick };
}

function buildLevel(world) {
  addFloor(world);
  const { edit } = createEditor(world, 99);
  for (let i = 0; i < 30; i++) edit();
}

function describeLevel(world, tick) {
  const poses = [...world.meshes.values()].map((mesh) => {
    mesh.motion?.catchUp(tick);
    return [mesh.key, structuredClone(mesh.motion?.to ?? getMeshPose(world, mesh))];
  });
  const portals = [...getPortals(world)].map(([name, { open }]) => [name, open]);
  return [fingerprintLevel(world), Object.fromEntries(poses), Object.fromEntries(portals)];
}

test.each(SEEDS)("after random edits on a bad link, with joins and leaves, all have the host's level (%i)", (seed) => {
  const net = createNetwork(buildLevel);
  const original = fingerprintLevel(net.world);
  const { edit, below, pick } = createEditor(net.world, seed);
  const listPresent = () => net.players.filter(({ client }) => client.status !== "disposed");
  const join = () => net.join({ position: at(below(9), 0, -3 - net.players.length) }, BAD_LINK);
  join();
  net.run(600, () => {
    const player = pick(listPresent());
    for (let left = below(5) === 0 ? 1 + below(4) : 0; left > 0; left--) edit();
    if (below(100) === 0) join();
    if (below(60) === 0) player.isStalled = !player.isStalled;
    if (below(100) === 0) {
      removePeer(net.host, player.peer);
      player.peer = addPeer(net.host, { character: player.body, send: player.down.send });
    } else if (below(200) === 0 && listPresent().length > 1) {
      removePeer(net.host, player.peer);
      disposeClient(player.client);
      expect(fingerprintLevel(player.client.world)).toBe(original);
    }
  });
  for (const player of net.players) player.isStalled = false;
  net.run(400);
  const tick = net.world.tick + 100;
  for (const { client } of listPresent()) {
    expect([client.status, client.refusal]).toEqual(["playing", null]);
    expect(describeLevel(client.world, tick)).toEqual(describeLevel(net.world, tick));
  }
});

test.each(SEEDS)("pieces and receipts that are changed at random, under a good checksum, never throw (%i)", (seed) => {
  const net = createNetwork();
  const { edit, below } = createEditor(net.world, seed);
  const player = net.join({ position: at(0, 0, -9) });
  const writer = createWriter();
  const spoil = (receive) => (bytes) => {
    if ((bytes[0] !== PIECE && bytes[0] !== RECEIPT) || below(3) === 0) return receive(bytes);
    const body = bytes.slice(2, -4 - (below(8) === 0 ? below(9) : 0));
    for (let left = 1 + below(2); left > 0; left--) body[below(body.length)] = below(2) ? below(256) : below(20);
    beginMessage(writer, bytes[0], bytes[1]);
    writeBytes(writer, body);
    receive(endMessage(writer));
    if (bytes[0] === RECEIPT) receive(bytes);
  };
  net.run(10);
  player.down.deliver = spoil((bytes) => receiveFromHost(player.client, bytes));
  player.up.deliver = spoil((bytes) => receiveFromPeer(net.host, player.peer, bytes));
  net.run(900, edit);
  const { stats, status, character } = player.client;
  expect(stats.rejected).toBeGreaterThan(20);
  expect(player.peer.stats.rejected).toBeGreaterThan(20);
  expect([status, Number.isFinite(character.state.position.y)]).toEqual(["playing", true]);
});
