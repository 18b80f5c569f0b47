// Edits after which a rebuild must still give what a new bake gives.
import * as s from "surefoot";
import { swim } from "surefoot/features";
import { bakeNavigation, findPath, type Navigation, type NavigationOptions, updateNavigation } from "surefoot/npc";
import { describe, expect, test } from "vitest";
import { CROSSINGS } from "../../../../../testing/lifts.ts";
import { at, worldOf } from "../../../../../testing/navigation.ts";
import { box, toMesh } from "../../../../../testing/shapes.ts";

function expectFresh(navigation: Navigation, options: NavigationOptions): void {
  updateNavigation(navigation);
  const { tiles, links, version } = bakeNavigation(navigation.world, options);
  expect(navigation.tiles.map(({ x, z }) => [x, z])).toEqual(tiles.map(({ x, z }) => [x, z]));
  expect(navigation.links).toEqual(links);
  expect(navigation.version).toBe(version);
}

describe("in a sea with no bed", () => {
  const options = { features: [swim], links: false, cellSize: 0.25 };
  function createSea() {
    const world = worldOf([box([-4, -3, -4], [4, 0, 4])]);
    const sea = s.addWater(world, { min: at(-500, -9, -500), max: at(500, -0.3, 500) });
    const addIsland = () => s.addMesh(world, toMesh(box([50, -3, -2], [54, 0, 2])));
    return { world, sea, addIsland, navigation: bakeNavigation(world, options) };
  }

  test("the water round an island is swum once it has come, and not once it has gone", () => {
    const { world, addIsland, navigation } = createSea();
    const island = addIsland();
    expect(findPath(navigation, at(10, -1, 0), at(70, -1, 0)).status).toBe("complete");
    expectFresh(navigation, options);
    s.removeMesh(world, island);
    expectFresh(navigation, options);
  });

  test("an island and the sea may go together", () => {
    const { world, sea, addIsland, navigation } = createSea();
    const island = addIsland();
    updateNavigation(navigation);
    s.removeMesh(world, island);
    s.removeWater(world, sea);
    expectFresh(navigation, options);
  });

  test("a crate on the shore has only its own tile baked again", () => {
    const { world, navigation } = createSea();
    const countPieces = (other: Navigation): number => {
      let pieces = 0;
      while (!updateNavigation(other, { maxSeconds: 0 })) pieces++;
      return pieces;
    };
    const onFoot = bakeNavigation(world, { ...options, features: [] });
    s.addMesh(world, toMesh(box([2, 0, 2], [3, 1, 3])));
    expect(countPieces(navigation)).toBeLessThan(2 * countPieces(onFoot));
  });
});

describe("while a rebuild is under way", () => {
  const { level, platforms } = CROSSINGS["a lift"];
  const lift = { ...platforms[0], key: "lift" };
  function beginRebuild(navigation: Navigation): void {
    s.addMesh(navigation.world, toMesh(box([-4, 0, 2], [-3, 1, 3])));
    updateNavigation(navigation, { maxSeconds: 0 });
  }
  function finishRebuild(navigation: Navigation): void {
    while (navigation.rebuild) updateNavigation(navigation, { maxSeconds: 0 });
  }

  test("a lift that comes and goes leaves no ride", () => {
    const navigation = bakeNavigation(worldOf(level));
    beginRebuild(navigation);
    const platform = s.addPlatform(navigation.world, lift);
    finishRebuild(navigation);
    s.removeMesh(navigation.world, platform);
    expectFresh(navigation, {});
  });

  test("a lift that goes and comes back keeps its rides", () => {
    const world = worldOf(level);
    const platform = s.addPlatform(world, lift);
    const navigation = bakeNavigation(world);
    beginRebuild(navigation);
    s.removeMesh(world, platform);
    finishRebuild(navigation);
    s.addPlatform(world, lift);
    expectFresh(navigation, {});
    expect(navigation.links.some(({ kind }) => kind === "ride")).toBe(true);
  });
});
