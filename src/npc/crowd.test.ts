import { readFileSync } from "node:fs";
import { hashWorld, saveWorld } from "surefoot";
import { readNpcTrace, removeNpc, restoreCrowd, saveCrowd, sendNpcTo, setNpcTrace, spawnNpc } from "surefoot/npc";
import { expect, test } from "vitest";
import { at, crowdOn, ofType, runCrowd, swapSides, twoRooms } from "../../testing/crowds.ts";
import { floor } from "../../testing/shapes.ts";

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

test("a crowd saved in format 1 opens and finishes its trip", () => {
  const crowd = crowdOn([floor()]);
  restoreCrowd(crowd, readFileSync(new URL("samples/crowd-1.snapshot", import.meta.url)));
  expect(ofType(runCrowd(crowd, 8), "npcArrived")).toHaveLength(1);
});

test("a spawn off the mesh is mended or reported, once", () => {
  const crowd = crowdOn([floor()]);
  for (const x of [22, 500]) spawnNpc(crowd, { position: at(x, 0, 0), wanderWhenIdle: true });
  const events = runCrowd(crowd, 5);
  expect(ofType(events, "npcMisplaced").map(({ mended }) => mended)).toEqual([true, false]);
  expect(ofType(events, "npcRescued")).toEqual([]);
});

test("bad input is refused, and adds nobody", () => {
  const crowd = crowdOn([floor()]);
  expect(() => spawnNpc(crowd, { radius: 0.6 })).toThrow("Pass { radius: 0.6 } to bakeNavigation");
  expect(() => spawnNpc(crowd, { walkSpeed: -1 })).toThrow("walkSpeed must be");
  expect(() => spawnNpc(crowd, { behavior: "passive" } as never)).toThrow('no option "behavior"');
  expect(() => restoreCrowd(crowd, saveWorld(crowd.world))).toThrow("holds no crowd");
  expect(crowd.world.characters).toEqual([]);
  expect(() => sendNpcTo(crowd, spawnNpc(crowd), at(Number.NaN, 0, 0))).toThrow("target.x");
});
