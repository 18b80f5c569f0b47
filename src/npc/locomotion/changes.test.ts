import * as s from "surefoot";
import {
  bakeNavigation,
  createCrowd,
  loadNavigation,
  saveNavigation,
  sendNpcTo,
  spawnNpc,
  stepCrowd,
} from "surefoot/npc";
import { expect, test } from "vitest";
import { at, crowdOn, gapTo, runCrowd } from "../../../testing/crowds.ts";
import { createNetwork, POOR_LINK } from "../../../testing/network.ts";
import { box, floor, toMesh } from "../../../testing/shapes.ts";

const SIDE = 16;
const GROUND = s.createShape({ heightfield: { heights: [0, 0, 0, 0], columns: 2, rows: 2, spacing: SIDE } });
const regionOf = (i) => ({ min: { x: i * SIDE, z: 0 }, max: { x: (i + 1) * SIDE, z: SIDE } });
const typesOf = (events) => events.map(({ type }) => type).filter((type) => /Rescued|Misplaced|fellOut/.test(type));

function load(world, i) {
  s.addMesh(world, { shape: GROUND, position: at(i * SIDE, 0, 0), key: `chunk ${i}`, streamed: true });
  s.markLoaded(world, regionOf(i));
}

function unload(world, i) {
  s.removeMesh(world, s.findMesh(world, `chunk ${i}`));
  s.markUnloaded(world, regionOf(i));
}

function streamedCrowd(chunks, world = s.createWorld()) {
  s.markUnloaded(world, {});
  for (const i of chunks) load(world, i);
  return createCrowd(world, bakeNavigation(world));
}

test("an NPC crosses a world that is loaded round it, from nothing", () => {
  const crowd = streamedCrowd([]);
  const { world } = crowd;
  const npc = spawnNpc(crowd, { position: at(8, 0, 8) });
  sendNpcTo(crowd, npc, at(88, 0, 8), { gait: "run" });
  const events = runCrowd(crowd, 60, () => {
    for (let i = 0; i < 6; i++) {
      const isNear = Math.abs((i + 0.5) * SIDE - npc.character.state.position.x) < 0.75 * SIDE;
      if (isNear !== Boolean(s.findMesh(world, `chunk ${i}`))) (isNear ? load : unload)(world, i);
    }
    return npc.state.result;
  });
  expect([npc.state.result, typesOf(events)]).toEqual(["arrived", []]);
});

test("it waits at the edge of a missing chunk, without searching, and goes on when that comes", () => {
  const crowd = streamedCrowd([0, 2]);
  const npc = spawnNpc(crowd, { position: at(8, 0, 8) });
  sendNpcTo(crowd, npc, at(40, 0, 8), { gait: "run" });
  runCrowd(crowd, 5);
  expect(gapTo(npc, at(SIDE, 0, 8))).toBeLessThan(1.5);
  runCrowd(crowd, 20, () => npc.state.leg.plan !== "done");
  expect([npc.state.activity, npc.state.leg.plan, crowd.tick]).toEqual(["go", "done", 25 * 60]);
  load(crowd.world, 1);
  runCrowd(crowd, 15, () => npc.state.result);
  expect(npc.state.result).toBe("arrived");
});

test("it gives up once the missing region turns out to be empty", () => {
  const crowd = streamedCrowd([0, 2]);
  const npc = spawnNpc(crowd, { position: at(8, 0, 8) });
  sendNpcTo(crowd, npc, at(40, 0, 8), { gait: "run" });
  runCrowd(crowd, 5);
  s.markLoaded(crowd.world, regionOf(1));
  runCrowd(crowd, 1);
  expect(npc.state.result).toBe("nearest");
});

test("a wanderer whose chunk goes and comes back stays where it was, and wanders on", () => {
  const crowd = streamedCrowd([0, 1]);
  const npc = spawnNpc(crowd, { position: at(24, 0, 8), wanderWhenIdle: true, maxPause: 0, minPause: 0 });
  runCrowd(crowd, 2);
  unload(crowd.world, 1);
  const place = { ...npc.character.state.position };
  const events = runCrowd(crowd, 5);
  load(crowd.world, 1);
  events.push(...runCrowd(crowd, 0.2));
  expect(gapTo(npc, place)).toBeLessThan(0.01);
  events.push(...runCrowd(crowd, 10, () => gapTo(npc, place) > 1));
  expect([gapTo(npc, place) > 1, typesOf(events)]).toEqual([true, []]);
});

test("changes far away do not alter a single step of an NPC", () => {
  const [quiet, busy] = [false, true].map((builds) => {
    const crowd = crowdOn([floor({ x: [-30, 18], z: [0, 9] }), box([9, 0, 0], [10, 3, 7])]);
    const npc = spawnNpc(crowd, { position: at(3, 0, 1) });
    const versions = new Set();
    const track = [];
    sendNpcTo(crowd, npc, at(16, 0, 1));
    runCrowd(crowd, 20, () => {
      const x = -28 + (crowd.tick % 7);
      if (builds && crowd.tick % 90 === 1) s.addMesh(crowd.world, toMesh(box([x, 0, 2], [x + 1, 3, 3])));
      versions.add(crowd.navigation.version);
      track.push({ ...npc.character.state.position });
      return npc.state.result;
    });
    return { track, result: npc.state.result, rebuilds: versions.size - 1 };
  });
  expect(busy.rebuilds).toBeGreaterThan(2);
  expect([busy.result, busy.track]).toEqual(["arrived", quiet.track]);
});

test("the bake is alike whichever chunks are held, and a save opens among others", () => {
  const [few, more] = [[0], [0, 1, 2]].map((chunks) => streamedCrowd(chunks).navigation);
  expect(few.profile).toEqual(more.profile);
  expect(loadNavigation(more.world, saveNavigation(few)).version).toBe(more.version);
});

test("on a host, an NPC goes round a wall that is built in its way, and a client sees it arrive", () => {
  const network = createNetwork((world) => load(world, 0));
  const { world } = network.host;
  const crowd = createCrowd(world, bakeNavigation(world));
  s.onBeforeTick(world, () => stepCrowd(crowd));
  const { client } = network.join({ position: at(1, 0, 1) }, POOR_LINK);
  const npc = spawnNpc(crowd, { position: at(2, 0, 4) });
  sendNpcTo(crowd, npc, at(14, 0, 4), { gait: "run" });
  network.run(20);
  s.addMesh(world, { ...toMesh(box([8, 0, 0], [9, 4, 12])), streamed: true });
  network.run(900);
  expect(npc.state.result).toBe("arrived");
  expect(client.remotes[0].state.position.x).toBeCloseTo(14, 1);
});
