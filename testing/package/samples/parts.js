// A little of each part that needs no peer, for Node, a page and a worker alike.
import { addMesh, createWorld, spawnCharacter, stepWorld } from "surefoot";
import { advanceGrid, createGrid, spawnWalker, walkTo } from "surefoot/grid";
import { loadLevel } from "surefoot/level";
import * as net from "surefoot/net";
import { bakeNavigationInWorker, createCrowd, sendNpcTo, spawnNpc, stepCrowd } from "surefoot/npc";
import { loadTileMap } from "surefoot/tilemap";

const ORIGIN = { x: 0, y: 0, z: 0 };

function createYard() {
  const world = createWorld();
  addMesh(world, { positions: [-9, 0, -9, -9, 0, 9, 9, 0, 9, 9, 0, -9], indices: [0, 1, 2, 0, 2, 3] });
  return world;
}

function walkOneSecond() {
  const world = createYard();
  const hero = spawnCharacter(world, { position: ORIGIN, speed: 5, acceleration: Infinity });
  hero.input.move.x = 1;
  for (let tick = 0; tick < 60; tick++) stepWorld(world);
  return Math.round(hero.state.position.x);
}

function walkOnline() {
  const world = createYard();
  const host = net.createHost(world);
  const character = spawnCharacter(world, { position: ORIGIN });
  const client = net.createClient(createYard(), { send: (bytes) => net.receiveFromPeer(host, peer, bytes) });
  const peer = net.addPeer(host, { character, send: (bytes) => net.receiveFromHost(client, bytes) });
  for (let tick = 0; tick < 60; tick++) {
    client.input.move.x = 1;
    net.stepClient(client);
    net.stepHost(host);
  }
  return character.state.position.x > 2;
}

async function sendGuard() {
  const world = createYard();
  const crowd = createCrowd(world, await bakeNavigationInWorker(world));
  const guard = spawnNpc(crowd, { position: ORIGIN });
  sendNpcTo(crowd, guard, { x: 4, y: 0, z: 0 });
  for (let tick = 0; tick < 300; tick++) {
    stepCrowd(crowd);
    stepWorld(world);
  }
  return Math.round(guard.character.state.position.x);
}

function walkTiles() {
  const grid = createGrid({ width: 8, height: 8, solid: () => false });
  const leader = spawnWalker(grid, { tile: { x: 0, y: 0 }, tilesPerSecond: 4 });
  walkTo(grid, leader, { x: 3, y: 0 });
  for (let frame = 0; frame < 120; frame++) advanceGrid(grid, 1 / 60);
  return leader.state.tile.x;
}

/** `base` leads to the files of public/. */
export async function playParts(base) {
  const countTriangles = async (path) => (await loadLevel(base + path)).indices.length / 3;
  return {
    core: walkOneSecond(),
    draco: await countTriangles("draco/Box.gltf"),
    meshopt: await countTriangles("meshopt/BoxMeshopt.glb"),
    net: walkOnline(),
    npc: await sendGuard(),
    grid: walkTiles(),
    tilemap: (await loadTileMap(`${base}maps/town.tmx`)).width,
  };
}
