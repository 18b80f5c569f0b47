// What a game may attach to a world, each of which has to learn of every edit.
import { addCells, spawnCharacter, stepWorld, type World } from "surefoot";
import {
  addPeer,
  createClient,
  createHost,
  receiveFromHost,
  receiveFromPeer,
  stepClient,
  stepHost,
} from "surefoot/net";
import { bakeNavigation, createCrowd, spawnNpc, stepCrowd } from "surefoot/npc";
import { connectRapier } from "surefoot/rapier";
import { startRecording } from "surefoot/replay";
import { measureSide, NEAR_PROPS, SPACING } from "./yard.ts";

export interface Site {
  world: World;
  /** Builds the same level again, as a client would. */
  copyWorld(): World;
  quick: boolean;
}

/** Returns what runs a tick. */
type Attach = (site: Site) => (() => void) | Promise<() => void>;

const NEAR_SIDE = measureSide(NEAR_PROPS);
const LANES = [0, 1, 2, 3].map((i) => ({ x: SPACING * (4 * i + 0.5), y: 0.5, z: SPACING * 7.5 }));

function attachHost({ world, copyWorld }: Site): () => void {
  const host = createHost(world);
  const character = spawnCharacter(world, { position: LANES[0] });
  const peer = addPeer(host, { character, send: (bytes) => receiveFromHost(client, bytes) });
  const client = createClient(copyWorld(), { send: (bytes) => receiveFromPeer(host, peer, bytes) });
  return () => {
    stepClient(client);
    stepHost(host);
    if (client.refusal) throw new Error(client.refusal.message);
  };
}

function attachRecorder({ world }: Site): () => void {
  startRecording(world);
  return () => stepWorld(world);
}

/** The large yard takes a minute to bake, so a quick run bakes only its corner. */
function attachCrowd({ world, quick }: Site): () => void {
  const corner = { min: { x: 0, y: -1, z: 0 }, max: { x: NEAR_SIDE, y: 9, z: NEAR_SIDE } };
  const crowd = createCrowd(
    world,
    bakeNavigation(world, { links: false, cellSize: 0.25, ...(quick && { bounds: corner }) }),
  );
  for (const position of LANES) spawnNpc(crowd, { position, wanderWhenIdle: true });
  return () => {
    stepCrowd(crowd);
    stepWorld(world);
  };
}

function attachRooms({ world }: Site): () => void {
  const cells = [0, 1].map((i) => ({
    name: `hall ${i}`,
    boxes: [{ min: { x: (i * NEAR_SIDE) / 2, y: 0, z: 0 }, max: { x: ((i + 1) * NEAR_SIDE) / 2, y: 4, z: NEAR_SIDE } }],
  }));
  const corners = [0, 1, 3, 2].map((i) => ({ x: NEAR_SIDE / 2, y: 4 * (i & 1), z: NEAR_SIDE * (i >> 1) }));
  addCells(world, { cells, portals: [{ name: "arch", between: ["hall 0", "hall 1"], corners }] });
  return () => stepWorld(world);
}

async function attachRapier({ world }: Site): Promise<() => void> {
  const { default: Rapier } = await import("@dimforge/rapier3d-compat");
  await Rapier.init();
  const physics = new Rapier.World({ x: 0, y: -world.gravity, z: 0 });
  for (const { x, y, z } of LANES) {
    const body = physics.createRigidBody(Rapier.RigidBodyDesc.dynamic().setTranslation(x, y, z).setCanSleep(false));
    physics.createCollider(Rapier.ColliderDesc.cuboid(0.4, 0.4, 0.4), body);
  }
  connectRapier(world, physics);
  return () => {
    physics.step();
    stepWorld(world);
  };
}

export const ATTACHMENTS: Readonly<Record<string, Attach>> = {
  "host and client": attachHost,
  recorder: attachRecorder,
  crowd: attachCrowd,
  rooms: attachRooms,
  "Rapier link": attachRapier,
};
