import { addLadder, hashWorld, removeCharacter, spawnCharacter } from "surefoot";
import {
  bakeNavigation,
  createCrowd,
  restoreCrowd,
  saveCrowd,
  sendCharacterTo,
  sendNpcTo,
  spawnNpc,
  stepCrowd,
} from "surefoot/npc";
import { expect, test } from "vitest";
import { gapTo, runCrowd } from "../../../testing/crowds.ts";
import { at, terrace, worldOf } from "../../../testing/navigation.ts";

function createTower() {
  const world = worldOf(terrace(6));
  addLadder(world, { min: at(-0.4, 0, 1.9), max: at(0.4, 6, 2) });
  const crowd = createCrowd(world, bakeNavigation(world, { maxDrop: 1 }));
  const send = (position, to) => {
    const npc = spawnNpc(crowd, { position });
    sendNpcTo(crowd, npc, to);
    return npc;
  };
  return { world, crowd, send };
}

test("those who need a ladder from both ends take turns", () => {
  const { crowd, send } = createTower();
  for (const x of [-1.5, 0, 1.5]) {
    send(at(x, 0, -1), at(x, 6, 5.5));
    send(at(x, 6, 4), at(x, 0, -3));
  }
  let meetings = 0;
  runCrowd(crowd, 40, () => {
    const climbers = crowd.npcs.filter(({ character }) => character.state.mode === "climb");
    if (new Set(climbers.map(({ state }) => state.leg.destination.y)).size > 1) meetings++;
    return crowd.npcs.every(({ state }) => state.result);
  });
  expect(crowd.npcs.map(({ state }) => state.result)).toEqual(Array(6).fill("arrived"));
  expect(meetings).toBe(0);
});

test("one that is held up on a ladder goes down and tries again", () => {
  const { world, crowd, send } = createTower();
  const blocker = spawnCharacter(world, { position: at(0, 4, 1.3), radius: 0.6, gravityScale: 0 });
  const npc = send(at(0, 0, -1), at(0, 6, 5));
  runCrowd(crowd, 20, () => npc.state.corridor.pilot.phase === "failed");
  expect(npc.character.state.mode).toBe("climb");
  removeCharacter(world, blocker);
  runCrowd(crowd, 20, () => npc.state.result);
  expect(npc.state.result).toBe("arrived");
});

test("a throng of two crowds queues at both ends, and neither end waits for ever", () => {
  const { world, crowd } = createTower();
  const other = createCrowd(world, crowd.navigation);
  const npcs = Array.from({ length: 20 }, (_, i) => {
    const [x, row] = [((i >> 1) % 5) - 2, Math.floor(i / 10)];
    const ends = [at(x, 0, -2 - row), at(x, 6, 4.5 + row)];
    const own = i % 3 === 0 ? other : crowd;
    const npc = spawnNpc(own, { position: ends[i % 2] });
    sendNpcTo(own, npc, ends[1 - (i % 2)]);
    return npc;
  });
  let failures = 0;
  runCrowd(crowd, 90, () => {
    stepCrowd(other);
    failures += npcs.filter(({ state }) => state.corridor.pilot.phase === "failed").length;
    return npcs.every(({ state }) => state.result);
  });
  expect(npcs.filter((npc) => gapTo(npc, npc.state.leg.destination) > 1.5)).toHaveLength(0);
  expect(failures).toBe(0);
});

test("characters on trips queue as NPCs do", () => {
  const { world, crowd } = createTower();
  const { navigation } = crowd;
  const send = (position, to) =>
    sendCharacterTo(navigation, spawnCharacter(world, { position, features: navigation.features }), to);
  const trips = [-1.5, 0, 1.5].flatMap((x) => [send(at(x, 0, -1), at(x, 6, 5.5)), send(at(x, 6, 4), at(x, 0, -3))]);
  runCrowd(crowd, 40, () => trips.every(({ result }) => result));
  expect(trips.map(({ result }) => result)).toEqual(Array(6).fill("arrived"));
});

test("a queue that is restored in a new world, which was never told of climbing, goes on exactly", () => {
  const { crowd, send } = createTower();
  for (const x of [-1.5, 1.5]) {
    send(at(x, 0, -1), at(x, 6, 5.5));
    send(at(x, 6, 4), at(x, 0, -3));
  }
  runCrowd(crowd, 3);
  const copy = createTower().crowd;
  restoreCrowd(copy, saveCrowd(crowd));
  for (const it of [crowd, copy]) runCrowd(it, 8);
  expect(hashWorld(copy.world)).toBe(hashWorld(crowd.world));
});
