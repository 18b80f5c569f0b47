import { advanceGrid, findTilePath, removeWalker, teleportWalker, walkTo } from "surefoot/grid";
import { expect, test } from "vitest";
import { CAVE, TOWN } from "./plans.ts";
import { createTown } from "./town.ts";

function emptyTown() {
  const scene = createTown();
  for (const walker of scene.grid.walkers) if (!walker.party) removeWalker(scene.grid, walker);
  return scene;
}

function stepsOf(from, to) {
  const { grid, leader } = emptyTown();
  teleportWalker(grid, leader, from);
  walkTo(grid, leader, to);
  const steps = [];
  while (leader.state.order) {
    advanceGrid(grid, 0.2);
    if (leader.state.moving) steps.push(`${leader.state.motion} ${leader.state.layer}`);
  }
  expect(leader.state.tile).toEqual(to);
  return steps;
}

test("plans are rectangles", () => {
  for (const { rows } of [TOWN, CAVE]) expect(new Set(rows.map((row) => row.length)).size).toBe(1);
});

test("every place in town can be reached from every other", () => {
  const { grid, leader, places } = emptyTown();
  const inTown = [...places.values()].filter(({ map }) => map === "town");
  for (const from of inTown) {
    teleportWalker(grid, leader, from);
    for (const to of inTown) expect(findTilePath(grid, leader, to).result).toBe("found");
  }
});

test("the party goes over and under the bridge, hops ledges, rides conveyors and crosses the cave's ice", () => {
  expect(stepsOf({ x: 8, y: 5 }, { x: 16, y: 5 })).toContain("walk bridge");
  expect(stepsOf({ x: 11, y: 8 }, { x: 11, y: 2 })).not.toContain("walk bridge");
  expect(stepsOf({ x: 17, y: 6 }, { x: 17, y: 8 })).toContain("hop ground");
  expect(stepsOf({ x: 17, y: 8 }, { x: 17, y: 6 })).not.toContain("hop ground");
  expect(stepsOf({ x: 28, y: 13 }, { x: 26, y: 16 })).toContain("slide ground");
  expect(stepsOf({ x: 7, y: 8, map: "cave" }, { x: 7, y: 2 })).toContain("slide ground");
  expect(stepsOf({ x: 7, y: 2, map: "cave" }, { x: 7, y: 8 })).toContain("slide ground");
});
