import { getCells, getMeshPose, getPortals, restoreWorld, saveWorld } from "surefoot";
import { addPeer, disposeClient, receiveFromHost, receiveFromPeer, removePeer } from "surefoot/net";
import { expect, test } from "vitest";
import { createEditor } from "../../testing/editor.ts";
import { at } from "../../testing/moving.ts";
import { addFloor, createNetwork } from "../../testing/network.ts";
import { fingerprintLevel } from "../world/level/fingerprint.ts";
import { beginMessage, createWriter, endMessage, PIECE, RECEIPT, writeBytes } from "./wire/bytes.ts";

const BAD_LINK = { latency: 0.08, jitter: 0.05, loss: 0.2, repeats: 0.05 };
const SEEDS = Array.from({ length: Number(process.env.SUREFOOT_SEEDS ?? 3) }, (_, i) => i + 1);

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
  const exits = [...getCells(world)].map(([name, cell]) => [name, cell.portals.map(({ key }) => key).sort()]);
  return [fingerprintLevel(world), Object.fromEntries(exits), Object.fromEntries(poses), Object.fromEntries(portals)];
}

test.each(SEEDS)("after random edits on a bad link, with joins and leaves, all have the host's level (%i)", (seed) => {
  const net = createNetwork(buildLevel);
  const original = fingerprintLevel(net.world);
  const { edit, below, pick } = createEditor(net.world, seed);
  const listPresent = () => net.players.filter(({ client }) => client.status !== "disposed");
  const join = () => net.join({ position: at(below(9), 0, -3 - net.players.length) }, BAD_LINK);
  join();
  let saved = null;
  net.run(600, (tick) => {
    if (tick === 200) saved = saveWorld(net.world);
    const player = pick(listPresent());
    for (let left = below(5) === 0 ? 1 + below(4) : 0; left > 0; left--) edit();
    if (tick === 230) restoreWorld(net.world, saved);
    if (below(100) === 0 && (tick < 200 || tick > 230)) join();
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
