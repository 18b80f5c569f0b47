import { findFloor, findMesh, spawnCharacter, stepWorld } from "surefoot";
import { expect, test } from "vitest";
import { at, worldOf } from "../../testing/navigation.ts";
import { floor } from "../../testing/shapes.ts";
import { createSite } from "./site.ts";

const KEY = "built piece 1";
const place = (x, z = 0) => ({ act: "place", kind: "Block", position: at(x, 0.5, z), turns: 0 });

function openSite(limits = {}) {
  const world = worldOf([floor({ x: [-50, 50], z: [-50, 50] })]);
  const [ada, bob, far] = [2, -2, 40].map((z) => spawnCharacter(world, { position: at(0, 0, z) }));
  const site = createSite(world, at(-5, 0, 0), { maxPieces: 9, maxEach: 9, rate: 99, ...limits });
  return { world, site, ada, bob, far, heightAt: (x) => findFloor(world, at(x, 9, 0)).point.y };
}

test("one player places a block, and another moves and removes it", () => {
  const { world, site, ada, bob, heightAt } = openSite();
  expect([site.handle(ada, place(3)), heightAt(3)]).toEqual([null, 1]);
  expect(site.handle(bob, { ...place(6), act: "move", key: KEY })).toBe(null);
  expect([heightAt(3), heightAt(6)]).toEqual([0, 1]);
  expect([site.handle(bob, { act: "remove", key: KEY }), world.meshes.size]).toEqual([null, 1]);
});

test.each([
  [null, /no sense/],
  ["place", /no sense/],
  [{ ...place(6), act: "explode" }, /no sense/],
  [{ ...place(6), kind: "constructor" }, /no sense/],
  [{ ...place(6), turns: 0.5 }, /no sense/],
  [{ ...place(6), position: [6, 0, 0] }, /no sense/],
  [place(Number.NaN), /no sense/],
  [place("6"), /no sense/],
  [place(1e300), /too far/],
  [place(0, -2), /in the way/],
  [place(-5), /start/],
  [{ ...place(0, -2), act: "move", key: KEY }, /in the way/],
  [{ act: "move", key: KEY }, /no sense/],
  [{ act: "remove", key: {} }, /gone/],
])("%j is refused, and changes nothing", (request, reason) => {
  const { world, site, ada } = openSite();
  site.handle(ada, place(3));
  const before = [...world.meshes.values()];
  expect(site.handle(ada, request)).toMatch(reason);
  expect([...world.meshes.values()]).toEqual(before);
});

test("neither the level nor a piece that is out of reach can be removed", () => {
  const { world, site, ada, far } = openSite();
  const [ground] = world.meshes.values();
  site.handle(ada, place(3));
  expect(site.handle(ada, { act: "remove", key: ground.key })).toMatch(/gone/);
  expect(site.handle(far, { act: "remove", key: KEY })).toMatch(/too far/);
  expect(findMesh(world, KEY)).not.toBe(null);
});

test("each player and the room have only so many pieces", () => {
  const { site, ada, bob } = openSite({ maxPieces: 3, maxEach: 2 });
  const answers = [ada, ada, ada, bob, bob].map((builder, i) => site.handle(builder, place(3 + i)));
  expect(answers).toEqual([null, null, expect.stringMatching(/only 2/), null, expect.stringMatching(/only 3/)]);
});

test("a flood of requests is cut to the rate", () => {
  const { world, site, ada } = openSite({ maxPieces: 999, maxEach: 999, rate: 10 });
  for (let tick = 0; tick <= 2 * world.tickRate; tick++) {
    for (let i = 0; i < 10; i++) site.handle(ada, place(3));
    stepWorld(world);
  }
  expect(world.meshes.size - 1).toBeGreaterThanOrEqual(29);
  expect(world.meshes.size - 1).toBeLessThanOrEqual(30);
});
