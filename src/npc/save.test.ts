import { readFileSync } from "node:fs";
import * as s from "surefoot";
import { createCrowd, loadNavigation, restoreCrowd, saveCrowd, spawnNpc, stepCrowd } from "surefoot/npc";
import { expect, test } from "vitest";
import { buildHarbour } from "../../testing/harbour.ts";
import { at, slab } from "../../testing/moving.ts";

const readSample = (path) => readFileSync(new URL(path, import.meta.url));

function openHarbour(world = s.createWorld()) {
  const meshes = buildHarbour(s, world);
  const crowd = createCrowd(world, loadNavigation(world, readSample("navigation/samples/harbour-1.nav")));
  return { world, crowd, ...meshes };
}

function listCrossings({ world, crowd }) {
  return Array.from({ length: 480 }, () => {
    stepCrowd(crowd);
    s.stepWorld(world);
    return world.events.flatMap(({ type, trigger }) => (trigger ? `${type} ${trigger.name}` : []));
  }).flat();
}

test("a crowd that was saved with numbers opens whole, and so does its next save in a level with more in it", () => {
  const old = openHarbour();
  expect(restoreCrowd(old.crowd, readSample("samples/harbour-1.snapshot"))).toEqual([]);
  const world = s.createWorld();
  s.addMovingMesh(world, { ...slab(1), position: at(0, 9, 0) });
  s.addTrigger(world, { name: "new", position: at(6, 1, 0), radius: 1 });
  const patched = openHarbour(world);
  expect(restoreCrowd(patched.crowd, saveCrowd(old.crowd))).toEqual([]);
  for (const game of [old, patched]) {
    expect(s.getMeshPose(game.world, game.gate).position).toEqual(at(-3, 3, -6));
    expect(listCrossings(game)).toEqual(["exitTrigger checkpoint", "enterTrigger boss"]);
  }
});

test("restoreCrowd returns what the level lacks, and can keep an NPC's new tuning", () => {
  const { world, crowd, gate } = openHarbour();
  spawnNpc(crowd, { walkSpeed: 1 });
  const bytes = saveCrowd(crowd);
  s.removeMesh(world, gate);
  expect(restoreCrowd(crowd, bytes)).toEqual([{ kind: "mesh", key: gate.key }]);

  const tuned = openHarbour().crowd;
  const npc = spawnNpc(tuned, { walkSpeed: 2 });
  restoreCrowd(tuned, bytes, { keepSettings: ["walkSpeed"] });
  expect(npc.settings.walkSpeed).toBe(2);
  restoreCrowd(tuned, bytes);
  expect(npc.settings.walkSpeed).toBe(1);
});
