import { addMesh, addPlatform, hashWorld, removeMesh } from "surefoot";
import {
  bakeNavigation,
  createCrowd,
  findPath,
  loadNavigation,
  restoreCrowd,
  saveCrowd,
  saveNavigation,
  sendNpcTo,
  spawnNpc,
  updateNavigation,
} from "surefoot/npc";
import { expect, test } from "vitest";
import { ofType, runCrowd } from "../../../../testing/crowds.ts";
import { buildCrossing, CROSSINGS, shuttle } from "../../../../testing/lifts.ts";
import { at, worldOf } from "../../../../testing/navigation.ts";
import { box, quad, toMesh } from "../../../../testing/shapes.ts";

const FERRY = CROSSINGS["a ferry"];

/** Every other NPC goes the opposite way. */
function setOff(navigation, { from, to }, count) {
  const crowd = createCrowd(navigation.world, navigation);
  for (let i = 0; i < count; i++) {
    const [start, end] = (i % 2 ? [to, from] : [from, to]).map(({ x, y, z }) =>
      at(x + (i >> 3), y, z + ((i % 8) - 4) / 2),
    );
    sendNpcTo(crowd, spawnNpc(crowd, { position: start }), end);
  }
  return crowd;
}

function expectToArrive(crowd) {
  const events = runCrowd(crowd, 120, () => crowd.npcs.every(({ state }) => state.result));
  expect(events.filter(({ type }) => type === "crushed" || type === "npcRescued").length).toBe(0);
  expect(crowd.npcs.map(({ state }) => state.result)).toEqual(crowd.npcs.map(() => "arrived"));
}

test.each(Object.entries(CROSSINGS))("NPCs get past %s both ways", (_, crossing) => {
  const navigation = bakeNavigation(buildCrossing(crossing));
  const { status, links } = findPath(navigation, crossing.from, crossing.to);
  expect([status, links.length, links[0].kind]).toEqual(["complete", 1, expect.stringMatching(/ride|door/)]);
  expectToArrive(setOff(navigation, crossing, 2));
});

test("more NPCs than a ferry takes queue for it", () => {
  expectToArrive(setOff(bakeNavigation(buildCrossing(FERRY)), FERRY, 16));
});

test.each([
  [0.5, "ride"],
  [30, undefined],
])("beside a long footbridge, a ferry that rests for %f s gives the link %s", (rest, kind) => {
  const round = [
    box([-12, -1, 4], [-9, 0, 40]),
    box([9, -1, 4], [12, 0, 40]),
    quad([-9, 0, 37], [9, 0, 37], [9, 0, 40], [-9, 0, 40]),
  ];
  const platforms = [{ ...FERRY.platforms[0], ...shuttle([at(-5, 0, 0), at(5, 0, 0)], 3, rest) }];
  const navigation = bakeNavigation(buildCrossing({ ...FERRY, level: [...FERRY.level, ...round], platforms }));
  expect(findPath(navigation, FERRY.from, FERRY.to).links[0]?.kind).toBe(kind);
});

test("links follow a platform that comes and goes", () => {
  const world = worldOf(FERRY.level);
  const navigation = bakeNavigation(world);
  const platform = addPlatform(world, FERRY.platforms[0]);
  expect(findPath(navigation, FERRY.from, FERRY.to).status).toBe("complete");
  expect(navigation.links).toEqual(bakeNavigation(world).links);
  removeMesh(world, platform);
  expect(findPath(navigation, FERRY.from, FERRY.to).status).toBe("partial");
});

test("a crowd that is saved in mid-ride goes on exactly, on loaded navigation in another world", () => {
  const crowd = setOff(bakeNavigation(buildCrossing(FERRY)), FERRY, 6);
  runCrowd(crowd, 9);
  expect(crowd.npcs.some(({ state }) => state.corridor.pilot.phase === "ride")).toBe(true);
  const world = buildCrossing(FERRY);
  const copy = createCrowd(world, loadNavigation(world, saveNavigation(crowd.navigation)));
  restoreCrowd(copy, saveCrowd(crowd));
  for (const each of [crowd, copy]) expectToArrive(each);
  expect(hashWorld(world)).toBe(hashWorld(crowd.world));
});

test.each([20, 144])("a lift is taken at %i Hz", (tickRate) => {
  const lift = CROSSINGS["a lift by formula"];
  expectToArrive(setOff(bakeNavigation(buildCrossing(lift, { tickRate })), lift, 1));
});

test("a new order does not wait for the ferry", () => {
  const crowd = setOff(bakeNavigation(buildCrossing(FERRY)), FERRY, 1);
  runCrowd(crowd, 4);
  sendNpcTo(crowd, crowd.npcs[0], at(-9, 0, 0));
  runCrowd(crowd, 2.5);
  expect(crowd.npcs[0].state.result).toBe("arrived");
});

test("one whose destination keeps drifting keeps its turn at a lift", () => {
  const lift = CROSSINGS["a lift"];
  const crowd = setOff(bakeNavigation(buildCrossing(lift)), lift, 1);
  const drift = () => sendNpcTo(crowd, crowd.npcs[0], { ...lift.to, z: Math.sin(crowd.tick / 50) });
  expect(ofType(runCrowd(crowd, 18, drift), "npcGaveUp")).toEqual([]);
  expect(crowd.npcs[0].character.state.position.y).toBeCloseTo(lift.to.y);
});

test("one who is too slow to cross a swing bridge in one go rides it round", () => {
  const bridge = CROSSINGS["a swing bridge"];
  const world = buildCrossing(bridge);
  const crowd = createCrowd(world, bakeNavigation(world));
  sendNpcTo(crowd, spawnNpc(crowd, { position: bridge.from, speed: 2 }), bridge.to);
  expectToArrive(crowd);
});

test.each([
  ["away from its landings", box([-18, 0, 3], [-17.5, 1, 3.5]), true],
  ["that stands in its path", box([-1, 0, -3], [1, 3, 3]), false],
  ["that joins its banks", box([-12, -1, 4], [12, 0, 6]), false],
])("after a change %s, a ferry's links are those of a new bake", (_, shape, isKept) => {
  const world = buildCrossing({ ...FERRY, level: [...FERRY.level, box([-20, -1, -4], [-12, 0, 4])] });
  const navigation = bakeNavigation(world);
  const [before] = navigation.timed;
  addMesh(world, toMesh(shape));
  updateNavigation(navigation);
  expect(navigation.links).toEqual(bakeNavigation(world).links);
  expect(navigation.timed.includes(before)).toBe(isKept);
});
