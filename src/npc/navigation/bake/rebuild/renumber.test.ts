// What a crowd holds of a mesh across its rebuilds.
import { addMesh, stepWorld } from "surefoot";
import * as n from "surefoot/npc";
import { expect, test } from "vitest";
import { at, worldOf } from "../../../../../testing/navigation.ts";
import { box, floor, toMesh } from "../../../../../testing/shapes.ts";

function createYard(options?: n.CrowdOptions): n.Crowd {
  const world = worldOf([floor({ x: [-40, 40], z: [-40, 40] }), box([-1, 0, -36], [1, 3, -10])]);
  return n.createCrowd(world, n.bakeNavigation(world, { links: false }), options);
}

function run(crowd: n.Crowd, ticks: number): void {
  for (let tick = 0; tick < ticks; tick++) {
    n.stepCrowd(crowd);
    stepWorld(crowd.world);
  }
}

function addCrate({ world, navigation }: n.Crowd, x: number): void {
  addMesh(world, toMesh(box([x, 0, 30], [x + 2, 3, 32])));
  n.updateNavigation(navigation);
}

function sendRoundWall(crowd: n.Crowd): n.Npc {
  const npc = n.spawnNpc(crowd, { position: at(-30, 0, -25) });
  n.sendNpcTo(crowd, npc, at(30, 0, -25));
  return npc;
}

test("an NPC walks on as if nothing had happened through several rebuilds far away, all between two ticks", () => {
  const [quiet, busy] = [[], [-30, 0, 30]].map((crates) => {
    const crowd = createYard();
    const npc = sendRoundWall(crowd);
    run(crowd, 60);
    for (const x of crates) addCrate(crowd, x);
    run(crowd, 1);
    const { status } = npc.state.corridor;
    run(crowd, 60);
    return { status, position: npc.character.state.position };
  });
  expect(busy).toEqual(quiet);
});

test("a search that a rebuild has just outdated goes on the same from a save", () => {
  const crowd = createYard({ searchBudget: 1 });
  const npc = sendRoundWall(crowd);
  run(crowd, 12);
  expect(crowd.isSearching).toBe(true);
  addCrate(crowd, 0);
  const bytes = n.saveCrowd(crowd);
  run(crowd, 120);
  const position = { ...npc.character.state.position };
  expect(position.x).toBeGreaterThan(-30);
  n.restoreCrowd(crowd, bytes);
  run(crowd, 120);
  expect(npc.character.state.position).toEqual(position);
});

test("a crowd and a copy that was restored from it go on to save the same bytes", () => {
  const [crowd, copy] = [createYard(), createYard()];
  sendRoundWall(crowd);
  run(crowd, 10);
  n.restoreCrowd(copy, n.saveCrowd(crowd));
  for (const it of [crowd, copy]) run(it, 10);
  expect(n.saveCrowd(copy)).toEqual(n.saveCrowd(crowd));
});
