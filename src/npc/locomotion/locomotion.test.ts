import {
  addMesh,
  addPlatform,
  advanceWorld,
  configureCharacter,
  createWorld,
  spawnCharacter,
  teleportCharacter,
} from "surefoot";
import { bakeNavigation, createCrowd, getGait, getSight, sendNpcTo, setNavigation, spawnNpc } from "surefoot/npc";
import { expect, test, vi } from "vitest";
import { at, crowdOn, gapTo, ofType, runCrowd, swapSides, twoRooms } from "../../../testing/crowds.ts";
import { has } from "../../../testing/needs.ts";
import { bakeSharedLevel, runTrips } from "../../../testing/npc-trips.ts";
import { floor, toMesh } from "../../../testing/shapes.ts";

const SMALL = { x: [-5, 5], z: [-5, 5] } as const;
const ROUTE = [at(9, 0, 0), at(0, 0, 9)];

test("N1: the gait follows measured speed, not intent", () => {
  const crowd = crowdOn([floor()], { noProgress: Infinity });
  const npc = spawnNpc(crowd, { acceleration: Infinity });
  const ticksUntil = (isSo) => {
    const start = crowd.tick;
    runCrowd(crowd, 2, isSo);
    return crowd.tick - start;
  };
  sendNpcTo(crowd, npc, at(18, 0, 0));
  ticksUntil(() => npc.character.state.speed > 0);
  expect(1 + ticksUntil(() => getGait(crowd, npc) === "walk")).toBe(2);
  runCrowd(crowd, 5);
  configureCharacter(crowd.world, npc.character, { speed: 0 });
  expect(ticksUntil(() => getGait(crowd, npc) === "idle")).toBe(29);
  expect(npc.state.leg.gait).toBe("walk");
});

test("N2: crawling, riding and teleporting are not walking", () => {
  const crowd = crowdOn([floor()], { noProgress: Infinity });
  const npc = spawnNpc(crowd, { walkSpeed: 0.075, position: at(-10, 0, 0) });
  const gaits = new Set();
  const watch = () => runCrowd(crowd, 2, () => void gaits.add(getGait(crowd, npc)));
  sendNpcTo(crowd, npc, at(18, 0, 0));
  watch();
  addPlatform(crowd.world, {
    ...toMesh(floor({ y: 0.2 })),
    poseAt: (seconds, pose) => {
      pose.position.x = 3 * seconds;
    },
  });
  teleportCharacter(crowd.world, npc.character, at(-10, 0.2, 0));
  watch();
  expect(npc.character.state.position.x).toBeGreaterThan(-5);
  teleportCharacter(crowd.world, npc.character, at(16, 0.2, 0));
  watch();
  expect([...gaits]).toEqual(["idle"]);
});

test.each([20, 60, 144])("N3: speed and decisions are by the second at %i Hz", (hz) => {
  const crowd = crowdOn([floor()], { hz });
  const npc = spawnNpc(crowd);
  sendNpcTo(crowd, npc, at(18, 0, 0));
  runCrowd(crowd, 10);
  expect(Math.abs(npc.character.state.position.x - 15)).toBeLessThan(0.2);
  expect([getGait(crowd, npc), npc.state.decisions]).toEqual(["walk", 100]);
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  for (let frame = 0; frame < 20; frame++) advanceWorld(crowd.world, 1000 / 60);
  expect(warn.mock.calls).toEqual([[expect.stringContaining("milliseconds")]]);
  warn.mockRestore();
});

test("N4: a buried spawn is lifted to the surface, and reported once", () => {
  const crowd = crowdOn([floor({ ...SMALL, y: 12 }), floor({ ...SMALL, y: 10 })]);
  const npc = spawnNpc(crowd, { position: at(0, 10.9, 0) });
  expect(gapTo(npc, at(0, 12.01, 0))).toBeLessThanOrEqual(0.01);
  expect(getSight(crowd, npc, spawnCharacter(crowd.world, { position: at(0, 12, 0.9) }))).toBe("seen");
  sendNpcTo(crowd, npc, at(4, 12, 0));
  expect(ofType(runCrowd(crowd, 1), "npcMisplaced")).toMatchObject([{ reason: "buried", mended: true }]);
  expect(npc.character.state.speed).toBeCloseTo(1.5);
});

test("N5: a body under a roof is never lifted, even as it jumps", () => {
  const crowd = crowdOn([floor(SMALL), floor({ ...SMALL, y: 3 })]);
  const npc = spawnNpc(crowd);
  expect(npc.character.state.position.y).toBeCloseTo(0);
  const events = runCrowd(crowd, 10, () => {
    npc.character.input.jump = crowd.tick % 60 < 30;
  });
  expect(ofType(events, "jump").length).toBeGreaterThan(8);
  expect(ofType(events, "npcRescued")).toEqual([]);
});

test.each([
  [11.1, 0],
  [9, 1],
])("N6: feet put at %f under ground at 12 come back, with %i rescues", (y, rescues) => {
  const crowd = crowdOn([floor({ y: 12 })]);
  const npc = spawnNpc(crowd, { position: at(0, 12, 0) });
  teleportCharacter(crowd.world, npc.character, at(0, y, 0));
  expect(ofType(runCrowd(crowd, 0.1), "npcRescued")).toHaveLength(rescues);
  expect(npc.character.state.position.y).toBeCloseTo(12, 1);
});

function pinPatroller() {
  const crowd = crowdOn([floor()]);
  const npc = spawnNpc(crowd, { patrol: ROUTE });
  configureCharacter(crowd.world, npc.character, { speed: 0 });
  return { crowd, npc, progress: npc.state.progress };
}

test("N7: a pinned patroller drops a leg every 15 decisions, and the third brings a rescue", () => {
  const { crowd, npc, progress } = pinPatroller();
  const rescues = [1, 2, 0].map((count, i) => {
    const events = runCrowd(crowd, 2, () => progress.blockedLegs === count);
    expect(npc.state.decisions - 1).toBe(15 * (i + 1));
    return ofType(events, "npcRescued").map(({ reason }) => reason);
  });
  expect(rescues).toEqual([[], [], ["blocked"]]);
});

test("N8: progress clears the count, and three empty plans bring one rescue", () => {
  const { crowd, npc, progress } = pinPatroller();
  runCrowd(crowd, 4, () => progress.blockedLegs === 2);
  configureCharacter(crowd.world, npc.character, { speed: 0.2 });
  expect(ofType(runCrowd(crowd, 0.6), "npcRescued")).toEqual([]);
  expect(progress.blockedLegs).toBe(0);
  spawnNpc(crowd, { position: at(-9, 0, 0), patrol: [at(500, 0, 0)] });
  expect(ofType(runCrowd(crowd, 3), "npcRescued")).toMatchObject([{ reason: "noPath" }]);
});

test("N12: until navigation is ready NPCs idle, and the wait is measured", () => {
  const world = createWorld();
  addMesh(world, toMesh(floor()));
  const crowd = createCrowd(world, null);
  const npc = spawnNpc(crowd, { position: at(0, -3, 0), patrol: ROUTE });
  const events = runCrowd(crowd, 3);
  expect(npc.state.activity).toBe("idle");
  setNavigation(crowd, bakeNavigation(world));
  events.push(...runCrowd(crowd, 1));
  expect([ofType(events, "npcMisplaced").length, ofType(events, "npcRescued").length]).toEqual([1, 0]);
  expect(crowd.navigationWait).toBeCloseTo(3);
  expect(getGait(crowd, npc)).toBe("walk");
});

test("P20: sent to an unconnected floor above, it stays below and says so", () => {
  const crowd = crowdOn([0, 4].map((y) => floor({ x: [0, 10], z: [0, 10], y })));
  const npc = spawnNpc(crowd, { position: at(1, 0, 1) });
  sendNpcTo(crowd, npc, at(5, 4, 5));
  expect(ofType(runCrowd(crowd, 8), "npcGaveUp")).toMatchObject([{ reason: "nearest" }]);
  expect(npc.state.result).toBe("nearest");
  expect(gapTo(npc, at(5, 0, 5))).toBeLessThan(0.05);
});

test.each([10, 60, 240])("P21: it takes a corner at 6 m/s and stops on the goal at %i Hz", (hz) => {
  const legs = [floor({ x: [-0.75, 5.75], z: [-0.75, 0.75] }), floor({ x: [4.25, 5.75], z: [0.75, 5.75] })];
  const crowd = crowdOn(legs, { hz });
  const npc = spawnNpc(crowd, { speed: 6 });
  const { state } = npc.character;
  sendNpcTo(crowd, npc, at(5, 0, 5));
  const events = runCrowd(
    crowd,
    5,
    () => void expect([state.support, state.position.z < 5.005]).toEqual(["ground", true]),
  );
  expect(gapTo(npc, at(5, 0, 5))).toBeLessThan(0.05);
  expect(ofType(events, "npcArrived")).toHaveLength(1);
});

test.each([20, 60])("fifty who meet fifty at a 2 m door all arrive at %i Hz", { timeout: 120_000 }, (hz) => {
  const crowd = crowdOn(twoRooms(2), { hz });
  swapSides(crowd, 50);
  const events = runCrowd(crowd, 200, () => crowd.npcs.every(({ state }) => state.activity === "idle"));
  expect(ofType(events, "npcArrived")).toHaveLength(100);
  expect(ofType(events, "npcRescued")).toEqual([]);
});

test("it walks round a player, and many sent to one point gather round it", () => {
  const crowd = crowdOn([floor()]);
  spawnCharacter(crowd.world, { position: at(-5, 0, 0) });
  for (let i = 0; i < 8; i++) sendNpcTo(crowd, spawnNpc(crowd, { position: at(-10, 0, i) }), at(0, 0, 0));
  expect(ofType(runCrowd(crowd, 25), "npcArrived")).toHaveLength(8);
  for (const npc of crowd.npcs) expect(gapTo(npc, at(0, 0, 0))).toBeLessThan(2.5);
});

test.skipIf(!has("shared"))("trips on a real level arrive", { timeout: 60_000 }, async () => {
  const { navigation, spawn } = await bakeSharedLevel("recast-nav-test.obj");
  expect(runTrips(navigation, spawn, 30).failures).toEqual([]);
});
