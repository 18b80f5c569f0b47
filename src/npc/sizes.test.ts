import { configureCharacter, spawnCharacter } from "surefoot";
import {
  bakeNavigation,
  createCrowd,
  getTeam,
  loadNavigation,
  restoreCrowd,
  saveCrowd,
  saveNavigation,
  sendNpcTo,
  setNavigation,
  setTeam,
  spawnNpc,
  stepCrowd,
} from "surefoot/npc";
import { expect, test } from "vitest";
import { at, crowdOn, gapTo, ofType, runCrowd, swapSides, twoRooms } from "../../testing/crowds.ts";
import { worldOf } from "../../testing/navigation.ts";
import { box, floor } from "../../testing/shapes.ts";

const GIANT = { radius: 0.8, height: 3 };
/** A door 1.2 m wide at z = 0, and a gate 3 m wide at z = 6.5. */
const KEEP = [
  floor({ x: [-7, 7], z: [-3, 9] }),
  ...[
    [-3, -0.6],
    [0.6, 5],
    [8, 9],
  ].map(([from, to]) => box([-0.2, 0, from], [0.2, 5, to])),
];

/** The z at which an NPC passes the wall. */
function sendThrough(crowd, npc): number {
  let z = NaN;
  sendNpcTo(crowd, npc, at(4, 0, npc.character.state.position.z), { gait: "run" });
  runCrowd(crowd, 15, () => {
    if (npc.character.state.position.x < 0) z = npc.character.state.position.z;
    return npc.state.result;
  });
  expect(npc.state.result).toBe("arrived");
  return z;
}

test.each(["baked", "loaded", "listed"])("a giant takes the gate and a guard the door, on %s navigation", (how) => {
  const world = worldOf(KEEP);
  const baked = bakeNavigation(world, { links: false });
  const given = how === "loaded" ? loadNavigation(world, saveNavigation(baked)) : baked;
  const crowd = createCrowd(world, how === "listed" ? [bakeNavigation(world, GIANT), baked] : given);
  const giant = spawnNpc(crowd, { ...GIANT, position: at(-5, 0, 1.5) });
  const guard = spawnNpc(crowd, { radius: 0.35, height: 1.8, position: at(-3, 0, -1) });
  expect(sendThrough(crowd, guard)).toBeLessThan(1);
  expect(sendThrough(crowd, giant)).toBeGreaterThan(5);
});

test("one that grows keeps out of the door, and does again after a rewind", () => {
  const crowd = crowdOn(KEEP);
  const npc = spawnNpc(crowd, { position: at(-4, 0, 0) });
  const small = saveCrowd(crowd);
  configureCharacter(crowd.world, npc.character, GIANT);
  runCrowd(crowd, 0.1);
  const large = saveCrowd(crowd);
  restoreCrowd(crowd, small);
  expect(sendThrough(crowd, npc)).toBeLessThan(1);
  restoreCrowd(crowd, large);
  expect(sendThrough(crowd, npc)).toBeGreaterThan(5);
});

test("a giant that has caught someone stops short of shoving", () => {
  const crowd = crowdOn(KEEP);
  const player = spawnCharacter(crowd.world, { position: at(-4, 0, 6) });
  const giant = spawnNpc(crowd, { ...GIANT, position: at(-4, 0, 0), behaviour: "aggressive", aggroOnSight: true });
  expect(ofType(runCrowd(crowd, 5), "npcCaught")).toHaveLength(1);
  expect(giant.character.input.move).toEqual(at(0, 0, 0));
  expect(player.state.position.z).toBeCloseTo(6);
});

test("two crowds make room for each other in a door, and know one set of teams", () => {
  const crowd = crowdOn(twoRooms(1.2));
  const other = createCrowd(crowd.world, crowd.navigation);
  const goals = swapSides(crowd, 1);
  const idler = spawnNpc(other, { position: at(0, 0, 0) });
  runCrowd(crowd, 40, () => stepCrowd(other) ?? crowd.npcs.every(({ state }) => state.result));
  expect(Math.max(...crowd.npcs.map((npc, i) => gapTo(npc, goals[i])))).toBeLessThan(0.1);
  expect(idler.state.result).toBe(null);

  const player = spawnCharacter(crowd.world, { position: at(-8, 0, 8) });
  setTeam(crowd, player, "watch");
  expect(getTeam(other, player)).toBe("watch");
});

test("one that is spawned under the ground waits for navigation on top of it, and is reported then", () => {
  const world = worldOf(KEEP);
  const crowd = createCrowd(world, null);
  const npc = spawnNpc(crowd, { position: at(-4, -3, 0) });
  runCrowd(crowd, 2);
  expect(gapTo(npc, at(-4, 0, 0))).toBeLessThan(0.02);
  setNavigation(crowd, bakeNavigation(world, { links: false }));
  expect(ofType(runCrowd(crowd, 0.1), "npcMisplaced")).toMatchObject([{ reason: "buried" }]);
});
