import { addMesh, spawnCharacter, teleportCharacter } from "surefoot";
import {
  beginInteraction,
  canInteract,
  createCrowd,
  explainNpc,
  followCharacter,
  getGait,
  getSight,
  provokeNpc,
  setTeam,
  spawnNpc,
  stepCrowd,
  stopNpc,
} from "surefoot/npc";
import { expect, test } from "vitest";
import { at, crowdOn, gapTo, ofType, runCrowd } from "../../../testing/crowds.ts";
import { floor, toMesh, wall } from "../../../testing/shapes.ts";

const ZOMBIE = { behaviour: "aggressive", aggroOnSight: true } as const;

function meadow(z = 6) {
  const crowd = crowdOn([floor()]);
  return { crowd, world: crowd.world, player: spawnCharacter(crowd.world, { position: at(0, 0, z) }) };
}

test("N9: teammates chase the player and not each other, and halt short of it", () => {
  const { crowd, player } = meadow();
  const pack = [-1, 1].map((x) =>
    spawnNpc(crowd, { ...ZOMBIE, position: at(x, 0, 0), team: "dead", sightDegrees: 360 }),
  );
  runCrowd(crowd, 4);
  for (const npc of pack) {
    expect(npc.state).toMatchObject({ activity: "chase", target: player.id });
    expect(gapTo(npc, player.state.position)).toBeCloseTo(1, 0.5);
    expect(getGait(crowd, npc)).toBe("idle");
  }
  setTeam(crowd, player, "dead");
  stopNpc(crowd, pack[0]);
  runCrowd(crowd, 1);
  expect(pack[0].state.activity).toBe("idle");
});

test.each([2, 60])("%i hunters with no team pass each other over, for a player", (count) => {
  const { crowd, player } = meadow(8);
  const pack = Array.from({ length: count }, (_, i) =>
    spawnNpc(crowd, { ...ZOMBIE, position: at((i % 10) - 5, 0, -Math.floor(i / 10)), sightDegrees: 360 }),
  );
  runCrowd(crowd, 0.2);
  expect(new Set(pack.map(({ state }) => state.target))).toEqual(new Set([player.id]));
});

test.each([
  [ZOMBIE, ZOMBIE, "idle"],
  [{ ...ZOMBIE, team: "dead" }, { ...ZOMBIE, team: "dead" }, "idle"],
  [ZOMBIE, { ...ZOMBIE, team: "watch" }, "chase"],
  [{ ...ZOMBIE, team: "watch" }, ZOMBIE, "chase"],
  [ZOMBIE, {}, "chase"],
  [{ fleeOnSight: true }, ZOMBIE, "flee"],
])("%j, on seeing %j of its own crowd or another, is left to %s", (own, other, activity) => {
  for (const isApart of [false, true]) {
    const crowd = crowdOn([floor()]);
    const theirs = isApart ? createCrowd(crowd.world, crowd.navigation) : crowd;
    const npc = spawnNpc(crowd, own);
    spawnNpc(theirs, { ...other, position: at(0, 0, 6) });
    runCrowd(crowd, 0.2, () => isApart && stepCrowd(theirs));
    expect(npc.state.activity).toBe(activity);
  }
});

test.each([1, 0])("with a stopDistance of %i, a chaser reports each catch once", (stopDistance) => {
  const { crowd, world, player } = meadow();
  const npc = spawnNpc(crowd, { ...ZOMBIE, stopDistance, sightDegrees: 360 });
  for (const z of [6, -3]) {
    teleportCharacter(world, player, at(0, 0, z));
    runCrowd(crowd, 0.2);
    expect(npc.state.hasCaught).toBe(false);
    expect(ofType(runCrowd(crowd, 5), "npcCaught").map(({ target }) => target.id)).toEqual([player.id]);
    expect(npc.state.hasCaught).toBe(true);
  }
});

test.each([3, 60])("among %i strangers, a hunter picks the nearest in sight, and its prey flees", (count) => {
  const crowd = crowdOn([floor()]);
  for (let i = 0; i < count; i++)
    spawnCharacter(crowd.world, { position: at((i % 30) - 15, 0, 9 + Math.floor(i / 30)) });
  const prey = spawnNpc(crowd, { position: at(0, 0, 6), fleeOnSight: true, sightDegrees: 360 });
  const [hunter] = [0, 2].map((z) => spawnNpc(crowd, { ...ZOMBIE, position: at(0, 0, z), team: "dead" }));
  runCrowd(crowd, 0.2);
  expect([hunter.state.target, prey.state.activity]).toEqual([prey.character.id, "flee"]);
});

test("N10: sight says which test failed", () => {
  const { crowd, world, player } = meadow();
  const npc = spawnNpc(crowd);
  const lookAt = (x, z) => {
    teleportCharacter(world, player, at(x, 0, z));
    return getSight(crowd, npc, player);
  };
  expect([lookAt(0, 14), lookAt(0, 16), lookAt(5, 3), lookAt(5, 2)]).toEqual(["seen", "range", "seen", "field"]);
  addMesh(
    world,
    toMesh(
      wall([
        [-3, 7],
        [3, 7],
      ]),
    ),
  );
  expect(lookAt(0, 14)).toBe("blocked");
});

test.each([false, true])(
  "N11: only aggroOnSight chases, then searches for 5 s (wanderWhenIdle %s)",
  (wanderWhenIdle) => {
    const { crowd, world, player } = meadow(10);
    const kinds = [{}, { behaviour: "aggressive" } as const, { ...ZOMBIE, wanderWhenIdle }];
    const npcs = kinds.map((kind, i) => spawnNpc(crowd, { ...kind, position: at(4 - 2 * i, 0, 0), team: "npc" }));
    runCrowd(crowd, 0.5);
    expect(npcs.map(({ state }) => state.activity)).toEqual(["idle", "idle", "chase"]);
    expect(explainNpc(crowd, npcs[1])).toContain("aggroOnSight is off");
    teleportCharacter(world, player, at(19, 0, -19));
    const { state } = npcs[2];
    runCrowd(crowd, 1, () => state.activity === "search");
    const start = world.tick;
    runCrowd(crowd, 9, () => state.activity !== "search");
    expect(Math.abs((world.tick - start) / 60 - 5)).toBeLessThanOrEqual(0.1);
    expect(state.activity).toBe(wanderWhenIdle ? "wander" : "idle");
    runCrowd(crowd, 30);
    expect(gapTo(npcs[2], state.home) <= 8).toBe(wanderWhenIdle);
  },
);

test("N14: the prompt is gone while busy, and returns after", () => {
  const { crowd, player } = meadow(1);
  const npc = spawnNpc(crowd);
  expect(beginInteraction(crowd, npc, player)).toBe(true);
  runCrowd(crowd, 1);
  expect(canInteract(crowd, npc, player)).toBe(false);
  stopNpc(crowd, npc);
  expect(canInteract(crowd, npc, player)).toBe(true);
});

test("a follower keeps up, and a passive NPC that is provoked flees", () => {
  const { crowd, player } = meadow();
  const npc = spawnNpc(crowd, { position: at(0, 0, -12) });
  followCharacter(crowd, npc, player);
  runCrowd(crowd, 8);
  expect(gapTo(npc, player.state.position)).toBeCloseTo(2, 0.5);
  provokeNpc(crowd, npc, player);
  runCrowd(crowd, 10);
  expect(gapTo(npc, player.state.position)).toBeGreaterThanOrEqual(12);
  expect(npc.state.activity).toBe("idle");
});
