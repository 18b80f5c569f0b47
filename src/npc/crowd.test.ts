import { readFileSync } from "node:fs";
import { hashWorld, saveWorld, stepWorld } from "surefoot";
import {
  bakeNavigation,
  explainNpc,
  getTeam,
  listPathPoints,
  readNpcTrace,
  removeNpc,
  restoreCrowd,
  saveCrowd,
  sendNpcTo,
  setNavigation,
  setNpcTrace,
  setTeam,
  spawnNpc,
  stepCrowd,
  stopNpc,
} from "surefoot/npc";
import { expect, test } from "vitest";
import { at, crowdOn, gapTo, ofType, runCrowd, swapSides, twoRooms } from "../../testing/crowds.ts";
import { terrace } from "../../testing/navigation.ts";
import { floor } from "../../testing/shapes.ts";
import { decodeSnapshot, encodeSnapshot } from "../world/snapshot/format.ts";

test("N13: the trace changes nothing, and leaves out repeats", () => {
  const [plain, traced] = [false, true].map((isOn) => {
    const crowd = crowdOn([floor()]);
    spawnNpc(crowd, { patrol: [at(9, 0, 0), at(0, 0, 9)] });
    spawnNpc(crowd, { position: at(-9, 0, 0) });
    setNpcTrace(crowd, isOn);
    runCrowd(crowd, 10);
    return crowd;
  });
  expect(hashWorld(traced.world)).toBe(hashWorld(plain.world));
  expect(readNpcTrace(plain)).toEqual([]);
  expect(readNpcTrace(traced).map(({ id }) => id)).toEqual([1, 2, 1, 1, 1, 1]);
});

test.each([0.1, 6])(
  "a crowd saved after %f s goes on identically, here or elsewhere",
  { timeout: 30_000 },
  (seconds) => {
    const [crowd, other] = [0, 1].map(() => crowdOn(twoRooms(2), { searchBudget: 3 }));
    swapSides(crowd, 8);
    const zombie = spawnNpc(crowd, {
      position: at(12, 0, 0),
      behaviour: "aggressive",
      aggroOnSight: true,
      wanderWhenIdle: true,
      team: "dead",
    });
    runCrowd(crowd, seconds);
    const bytes = saveCrowd(crowd);
    runCrowd(crowd, 6);
    const wanted = hashWorld(crowd.world);
    removeNpc(crowd, zombie);
    for (const it of [crowd, other]) {
      restoreCrowd(it, bytes);
      runCrowd(it, 6);
      expect(hashWorld(it.world)).toBe(wanted);
    }
    expect(crowd.npcs).toContain(zombie);
  },
);

test("a crowd saved or restored in the middle of a jump goes on identically, and the link is unharmed", () => {
  const crowd = crowdOn(terrace(1));
  const links = structuredClone(crowd.navigation.links);
  const npcs = [-2, 2].map((x) => spawnNpc(crowd, { position: at(x, 0, -2) }));
  for (const [i, npc] of npcs.entries()) sendNpcTo(crowd, npc, at(4 * i - 2, 1, 5));
  const before = saveCrowd(crowd);
  runCrowd(crowd, 5, () => npcs[0].character.state.support === "air");
  const during = saveCrowd(crowd);
  const ticksBetween = crowd.tick;
  runCrowd(crowd, 5);
  const wanted = hashWorld(crowd.world);
  expect(npcs.map(({ state }) => state.result)).toEqual(["arrived", "arrived"]);

  restoreCrowd(crowd, during);
  runCrowd(crowd, 5);
  expect(hashWorld(crowd.world)).toBe(wanted);
  restoreCrowd(crowd, during);
  restoreCrowd(crowd, before);
  runCrowd(crowd, 5 + ticksBetween / 60);
  expect([hashWorld(crowd.world), crowd.navigation.links]).toEqual([wanted, links]);
});

test("restored on other navigation, as after a new bake, NPCs search again and arrive", () => {
  const [crowd, other] = [0, 1].map(() => crowdOn(twoRooms(2)));
  setNavigation(other, bakeNavigation(other.world, { tileSize: 3 }));
  swapSides(crowd, 2);
  runCrowd(crowd, 2);
  restoreCrowd(other, saveCrowd(crowd));
  expect(ofType(runCrowd(other, 20), "npcArrived")).toHaveLength(4);
});

test("a crowd in a newer format is refused", () => {
  const crowd = crowdOn([floor()]);
  const snapshot = decodeSnapshot("test", saveCrowd(crowd));
  snapshot.parts.at(-1).version = 2;
  expect(() => restoreCrowd(crowd, encodeSnapshot(snapshot))).toThrow(/format 2, newer than 1/);
});

test("an order that is stopped says so, and its path is gone", () => {
  const crowd = crowdOn([floor()]);
  const npc = spawnNpc(crowd);
  sendNpcTo(crowd, npc, at(9, 0, 0));
  runCrowd(crowd, 1);
  expect([npc.state.result, listPathPoints(crowd, npc).at(-1).x]).toEqual([null, expect.closeTo(9)]);
  stopNpc(crowd, npc);
  runCrowd(crowd, 0.1);
  expect([npc.state.result, listPathPoints(crowd, npc), npc.character.state.speed]).toEqual(["cancelled", [], 0]);
});

test("a game may scale the input in every tick", () => {
  const crowd = crowdOn([floor()]);
  const npc = spawnNpc(crowd);
  sendNpcTo(crowd, npc, at(18, 0, 0));
  for (let tick = 0; tick < 240; tick++) {
    stepCrowd(crowd);
    npc.character.input.move.x /= 2;
    stepWorld(crowd.world);
  }
  expect(npc.character.state.position.x).toBeCloseTo(3, 1);
});

test("a newcomer's slips are named", () => {
  const crowd = crowdOn([floor()]);
  const npc = spawnNpc(crowd, { aggroOnSight: true });
  expect(explainNpc(crowd, npc)).toContain('its behaviour is not "aggressive"');
  for (let tick = 0; tick < 9; tick++) stepWorld(crowd.world);
  expect(explainNpc(crowd, npc)).toContain("stepCrowd has not been called for 9 ticks");
  expect(() => setTeam(crowd, npc, "dead")).toThrow("Pass npc.character");
});

test("a crowd saved in format 1 opens and finishes its trip", () => {
  const crowd = crowdOn(terrace(1));
  restoreCrowd(crowd, readFileSync(new URL("samples/crowd-1.snapshot", import.meta.url)));
  const [jumper, guard] = crowd.npcs;
  expect([jumper.state.activity, jumper.character.state.support]).toEqual(["go", "air"]);
  expect([guard.settings.walkSpeed, guard.patrol[1], getTeam(crowd, guard.character)]).toEqual([
    1,
    at(2, 0, -3),
    "watch",
  ]);
  expect(ofType(runCrowd(crowd, 8), "npcArrived")).toHaveLength(1);
  expect(gapTo(jumper, at(0, 1, 5))).toBeLessThan(0.05);
});

test("a spawn off the mesh is mended or reported, once", () => {
  const crowd = crowdOn([floor()]);
  for (const x of [22, 500]) spawnNpc(crowd, { position: at(x, 0, 0), wanderWhenIdle: true });
  const events = runCrowd(crowd, 5);
  expect(ofType(events, "npcMisplaced").map(({ mended }) => mended)).toEqual([true, false]);
  expect(ofType(events, "npcRescued")).toEqual([]);
});

test("a spawn on the very edge of a ledge stays up there", () => {
  const crowd = crowdOn(terrace(3));
  const npc = spawnNpc(crowd, { position: at(0, 3, 1.95) });
  expect(npc.character.state.position.y).toBeCloseTo(3, 1);
});

test("bad input is refused, and adds nobody", () => {
  const crowd = crowdOn([floor()]);
  expect(() => spawnNpc(crowd, { radius: 30, height: 60 })).toThrow("nothing walkable");
  expect(() => spawnNpc(crowd, { walkSpeed: -1 })).toThrow("walkSpeed must be");
  expect(() => spawnNpc(crowd, { behavior: "passive" } as never)).toThrow(
    'no option "behavior". Did you mean behaviour?',
  );
  expect(() => restoreCrowd(crowd, saveWorld(crowd.world))).toThrow("holds no crowd");
  expect(crowd.world.characters).toEqual([]);
  expect(() => sendNpcTo(crowd, spawnNpc(crowd), at(Number.NaN, 0, 0))).toThrow("target.x");
});
