import { addLevel, createWorld, findVisibleCells, spawnCharacter, stepWorld } from "surefoot";
import { expect, test } from "vitest";
import { buildIsland } from "./island.ts";

test("a walk down to the cellar and out again passes each room once each way, and the cellar shows no sky", () => {
  const world = createWorld();
  addLevel(world, buildIsland());
  const { state, input } = spawnCharacter(world, { position: { x: 0, y: 0.02, z: -3 } });
  const entered = [];
  function walk(stops) {
    for (const [x, z] of stops) {
      for (let tick = 0; tick < 150; tick++) {
        Object.assign(input.move, { x: x - state.position.x, z: z - state.position.z });
        stepWorld(world);
        for (const event of world.events) if (event.type === "enterCell") entered.push(event.to);
      }
    }
  }
  const stops = [
    [0, -3],
    [0, -10.8],
    [-2.9, -10.8],
    [-2.9, -17],
    [0, -17],
  ];
  walk(stops);
  expect(findVisibleCells(world, { cell: state.cell, eye: { x: 0, y: -1.2, z: -17 } })).not.toContain(null);
  walk(stops.toReversed());
  expect(entered).toEqual(["porch", "hall", "cellar", "hall", "porch", null]);
});
