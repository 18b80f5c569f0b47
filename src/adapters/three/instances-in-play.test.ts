// A level's instances with the rest of the library. Three crates, 1 m high, stand in a row at x = 0, 3 and 6.
import {
  addLevel,
  addPlatform,
  createWorld,
  findFloor,
  findMesh,
  hashWorld,
  removeMesh,
  restoreWorld,
  saveWorld,
  spawnCharacter,
  stepWorld,
} from "surefoot";
import { bakeNavigation, createCrowd, sendNpcTo, spawnNpc, stepCrowd } from "surefoot/npc";
import { saveCapture, startRecording, verifyCapture } from "surefoot/replay";
import { extractLevel } from "surefoot/three";
import { BoxGeometry, Group, InstancedMesh, Matrix4, Mesh } from "three";
import { expect, test } from "vitest";
import { at } from "../../../testing/moving.ts";
import { createNetwork, POOR_LINK } from "../../../testing/network.ts";

function addYard(world) {
  const crates = Object.assign(new InstancedMesh(new BoxGeometry(3, 1, 2), undefined, 3), { name: "Crates" });
  for (let i = 0; i < 3; i++)
    crates.setMatrixAt(i, new Matrix4().makeRotationY(i * Math.PI).setPosition(3 * i, 0.5, 0));
  const floor = new Mesh(new BoxGeometry(9, 1, 12).translate(3, -0.5, 0));
  addLevel(world, extractLevel(new Group().add(floor, crates)));
  return world;
}

const crateAt = (world, x) => findFloor(world, at(x, 9, 0)).mesh;
const heights = (world) => [0, 3, 6].map((x) => Math.round(Math.abs(findFloor(world, at(x, 9, 0)).point.y)));

function run(world, ticks, each) {
  for (let tick = 0; tick < ticks; tick++) {
    each?.();
    stepWorld(world);
  }
}

test("a save goes on alike in a level that has lost another instance, and names the one underfoot if that has gone", () => {
  const [world, other] = [addYard(createWorld()), addYard(createWorld())];
  spawnCharacter(world, { position: at(3, 1, 0) });
  run(world, 5);
  const save = saveWorld(world);
  removeMesh(other, crateAt(other, 0));
  expect(restoreWorld(other, save)).toEqual([]);
  for (const it of [world, other]) run(it, 5);
  expect(hashWorld(other)).toBe(hashWorld(world));

  const { key } = crateAt(world, 3);
  removeMesh(other, findMesh(other, key));
  expect(restoreWorld(other, save)).toMatchObject([{ kind: "mesh", key }]);
  run(other, 60);
  expect(other.characters[0].state.position.y).toBeCloseTo(0);
});

test.each([50_000, 0])("a capture of up to %i triangles replays a removal", async (maxTriangles) => {
  const world = addYard(createWorld());
  const hero = spawnCharacter(world, { position: at(3, 1, 0) });
  const recorder = startRecording(world);
  run(world, 5);
  removeMesh(world, crateAt(world, 3));
  run(world, 40);
  expect(hero.state.position.y).toBeCloseTo(0);
  const level = maxTriangles ? undefined : addYard(createWorld());
  expect(await verifyCapture(saveCapture(recorder, { maxTriangles }), { level })).toMatchObject({ verified: true });
});

test("what the host removes goes for a client and for a late joiner", () => {
  const { world, join, run: play, players } = createNetwork(addYard);
  join({ position: at(3, 1, 0) }, POOR_LINK);
  play(90);
  removeMesh(world, crateAt(world, 3));
  play(90);
  join({ position: at(6, 1, 0) }, POOR_LINK);
  play(120);
  for (const { client, body } of players) {
    expect(heights(client.world)).toEqual([1, 0, 1]);
    expect(client.character.state.position).toEqual(body.state.position);
  }
  expect(players.map(({ body }) => body.state.position.y)).toEqual([expect.closeTo(0), expect.closeTo(1)]);
});

test("a lift that sinks through an instance leaves its rider on it", () => {
  const world = addYard(createWorld());
  const keyframes = [2, 0.2].map((y, time) => ({ time, position: at(3, y, 0) }));
  addPlatform(world, { positions: [-1, 0, -1, 0, 0, 1, 1, 0, -1], keyframes, loop: false });
  const { state } = spawnCharacter(world, { position: at(3, 2, 0) });
  run(world, 90);
  expect([state.position.y, state.groundMesh]).toEqual([expect.closeTo(1), crateAt(world, 3).id]);
});

test("an NPC goes through the gap that a removed instance leaves", () => {
  const world = addYard(createWorld());
  const crowd = createCrowd(world, bakeNavigation(world, { links: false }));
  const npc = spawnNpc(crowd, { position: at(6, 0, -4) });
  const walk = () => {
    sendNpcTo(crowd, npc, at(6, 0, 4));
    run(world, 400, () => stepCrowd(crowd));
    return npc.character.state.position.z;
  };
  expect(walk()).toBeLessThan(0);
  removeMesh(world, crateAt(world, 3));
  expect(walk()).toBeGreaterThan(3.5);
});
