import { addLadder, spawnCharacter } from "surefoot";
import { mantle } from "surefoot/features";
import { bakeNavigation, findPath } from "surefoot/npc";
import { expect, test } from "vitest";
import { at, terrace, worldOf } from "../../../../testing/navigation.ts";
import { box, floor } from "../../../../testing/shapes.ts";
import { takeTrip } from "../../../../testing/trips.ts";

const gap = (width) => [floor({ x: [-3, 3], z: [-6, 0] }), floor({ x: [-3, 3], z: [width, width + 6] })];

/** The kinds of link on the way, if there is one. Trips from several sides and at several speeds must all arrive. */
function travel(navigation, from, to) {
  const { status, links } = findPath(navigation, from, to);
  if (status !== "complete") return null;
  for (const x of [-2, 0, 2]) {
    for (const speed of [1, 5]) expect(takeTrip(navigation, { ...from, x }, to, speed).outcome).toBe("arrived");
  }
  return links.map(({ kind }) => kind);
}

test.each([20, 60, 144])("at %i Hz it jumps up what it can, and drops from what it cannot", (tickRate) => {
  const [low, high] = [1, 3].map((height) => bakeNavigation(worldOf(terrace(height), { tickRate })));
  expect(travel(low, at(0, 0, -2), at(0, 1, 4))).toEqual(["jump"]);
  expect(travel(high, at(0, 0, -2), at(0, 3, 4))).toBeNull();
  expect(travel(high, at(0, 3, 4), at(0, 0, -2))).toEqual(["drop"]);
});

test.each([
  [1.5, {}, ["jump"]],
  [2.8, {}, ["jump"]],
  [2, { acceleration: Infinity, airAcceleration: Infinity }, ["jump"]],
  [2, { jumpCut: 0.8 }, ["jump"]],
  [2, { airAcceleration: 0 }, ["jump"]],
  [1.5, { acceleration: 3 }, ["jump"]],
  [5, {}, null],
  [2.8, { speed: 2 }, null],
  [2, { jumpSpeed: 0 }, null],
  [2, { links: false }, null],
])("a gap of %f m with %o is crossed by %o", (width, options, kinds) => {
  expect(travel(bakeNavigation(worldOf(gap(width)), options), at(0, 0, -4), at(0, 0, width + 4))).toEqual(kinds);
});

test("a gap that a walk would only just skim is jumped", () => {
  const skimmed = (width) => worldOf([box([-3, -3, -6], [3, 0, 0]), box([-3, -3, width], [3, 0, 6])]);
  expect(travel(bakeNavigation(skimmed(0.8)), at(0, 0, -4), at(0, 0, 4))).toEqual(["jump"]);
  expect(travel(bakeNavigation(skimmed(1.04)), at(0, 0, -4), at(0, 0, 4))).toEqual(["jump"]);
});

test("a jump that a low ceiling spoils is not a link", () => {
  const world = worldOf([...gap(2.8), floor({ x: [-9, 9], z: [-9, 12], y: 1.9 })]);
  expect(travel(bakeNavigation(world), at(0, 0, -4), at(0, 0, 6))).toBeNull();
});

test("a fence is jumped, and a beam is walked", () => {
  const fenced = worldOf([floor({ x: [-3, 3], z: [-6, 6] }), box([-4, 0, 0], [4, 0.8, 0.1])]);
  expect(travel(bakeNavigation(fenced), at(0, 0, -4), at(0, 0, 4))).toEqual(["jump"]);
  const bridged = worldOf([...gap(12), box([-0.35, -0.2, 0], [0.35, 0, 12])]);
  expect(travel(bakeNavigation(bridged), at(0, 0, -4), at(0, 0, 16))).toEqual([]);
});

test("with no gravity the bake still ends, and nothing jumps", () => {
  const { links } = bakeNavigation(worldOf(terrace(1), { gravity: 0 }));
  expect(links.filter(({ kind }) => kind === "jump")).toEqual([]);
});

test("`maxDrop` limits falls", () => {
  expect(travel(bakeNavigation(worldOf(terrace(5)), { maxDrop: 4 }), at(0, 5, 4), at(0, 0, -2))).toBeNull();
});

test("a wall too high to jump is mantled, by those who can", () => {
  const world = worldOf(terrace(2.3));
  const navigation = bakeNavigation(world, { features: [mantle] });
  expect(travel(navigation, at(0, 0, -2), at(0, 2.3, 4))).toEqual(["mantle"]);
  const character = spawnCharacter(world, { position: null });
  expect(findPath(navigation, at(0, 0, -2), at(0, 2.3, 4), { character }).status).toBe("partial");
});

test.each([
  ["flush with the top", { min: at(-0.4, 0, 1.9), max: at(0.4, 6, 2) }],
  ["with rails above it", { min: at(-0.4, 0, 1.9), max: at(0.4, 7, 2) }],
  ["given as a deep box", { min: at(-0.4, 0, 1), max: at(0.4, 6.2, 2) }],
])("a ladder %s is climbed both ways", (_, ladder) => {
  const world = worldOf(terrace(6));
  addLadder(world, ladder);
  const navigation = bakeNavigation(world, { maxDrop: 2 });
  expect(travel(navigation, at(0, 0, -2), at(0, 6, 5))).toEqual(["ladder"]);
  expect(travel(navigation, at(0, 6, 5), at(0, 0, -2))).toEqual(["ladder"]);
});

test("a search leaves out links when asked, or when the character is too slow", () => {
  const world = worldOf(gap(2.8));
  const navigation = bakeNavigation(world);
  const character = spawnCharacter(world, { position: null, speed: 2 });
  for (const options of [{ links: false }, { character }]) {
    expect(findPath(navigation, at(0, 0, -4), at(0, 0, 6), options).status).toBe("partial");
  }
});
