// A game's own features give links, by the traits of their modes.
import { addLadder, defineFeature, spawnCharacter, stepWorld } from "surefoot";
import { climb, mantle, sprint } from "surefoot/features";
import {
  bakeNavigation,
  bakeNavigationInWorker,
  createCrowd,
  findPath,
  loadNavigation,
  saveNavigation,
  sendNpcTo,
  spawnNpc,
  stepCrowd,
} from "surefoot/npc";
import { expect, test, vi } from "vitest";
import { rungs } from "../../../../examples/abilities/rungs.ts";
import { at, terrace, worldOf } from "../../../../testing/navigation.ts";

// Workers run compiled files. This stands in for one, and passes only what a thread could.
vi.mock("../worker/start-node.ts", async () => {
  const { serveRequests } = await import("../worker/job.ts");
  return {
    countCores: () => 1,
    startWorker(receive) {
      const serve = serveRequests((reply) => receive(structuredClone(reply)));
      return { send: (request) => queueMicrotask(() => serve(structuredClone(request))), stop() {} };
    },
  };
});

const [FOOT, TOP] = [at(0, 0, -2), at(0, 6, 5)];
const kindsOf = ({ links }) => links.map(({ kind }) => kind);

function createTower(options = {}) {
  const world = worldOf(terrace(6), options);
  addLadder(world, { min: at(-0.4, 0, 1.9), max: at(0.4, 6, 2), facing: at(0, 0, 1) });
  return world;
}

function sendUp(navigation) {
  const crowd = createCrowd(navigation.world, navigation);
  const npc = spawnNpc(crowd, { position: FOOT });
  const modes = new Set();
  sendNpcTo(crowd, npc, TOP);
  for (let tick = 0; tick < 900; tick++) {
    stepCrowd(crowd);
    stepWorld(crowd.world);
    modes.add(npc.character.state.mode);
  }
  expect(npc.character.state.position).toEqual({
    x: expect.closeTo(0, 1),
    y: expect.closeTo(6),
    z: expect.closeTo(5, 1),
  });
  return [...modes];
}

test("an NPC goes up a ladder by a game's own mode", () => {
  const navigation = bakeNavigation(createTower(), { features: [sprint, rungs], rungSpeed: 3 } as never);
  expect(navigation).toMatchObject({ features: [rungs], settings: { rungSpeed: 3 } });
  expect(kindsOf(findPath(navigation, FOOT, TOP))).toEqual(["ladder"]);
  expect(sendUp(navigation)).toEqual(["walk", "rungs"]);
});

test("a path takes a ladder for whoever has any mode that climbs", () => {
  const navigation = bakeNavigation(createTower());
  const statuses = [[climb], [rungs], [mantle]].map((features) => {
    const character = spawnCharacter(navigation.world, { features, position: null });
    return findPath(navigation, FOOT, TOP, { character }).status;
  });
  expect(statuses).toEqual(["complete", "complete", "partial"]);
});

test("a mantle of another name gives mantle links", () => {
  const scramble = defineFeature({ ...mantle, name: "scramble" });
  const navigation = bakeNavigation(worldOf(terrace(2.3)), { features: [scramble] });
  expect(kindsOf(findPath(navigation, FOOT, at(0, 2.3, 4)))).toEqual(["mantle"]);
});

test("saved navigation finds the feature in the world, or names it", () => {
  const bytes = saveNavigation(bakeNavigation(createTower(), { features: [rungs] }));
  expect(sendUp(loadNavigation(createTower({ features: [rungs] }), bytes))).toContain("rungs");
  expect(() => loadNavigation(createTower(), bytes)).toThrow(/feature "rungs".*createWorld/);
});

test("a bake in a worker gives the same, with rising progress, and can be stopped while it proves links", async () => {
  const shares = [];
  const features = [rungs];
  const baked = await bakeNavigationInWorker(createTower(), { features, onProgress: (share) => shares.push(share) });
  expect(saveNavigation(baked)).toEqual(saveNavigation(bakeNavigation(createTower(), { features })));
  expect(shares).toEqual(shares.toSorted((a, b) => a - b));

  const stopping = new AbortController();
  const stopped = bakeNavigationInWorker(createTower(), { features, signal: stopping.signal });
  setTimeout(() => stopping.abort());
  await expect(stopped).rejects.toThrow("aborted");
});
