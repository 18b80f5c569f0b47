import { expect, test } from "vitest";
import { addMesh, createWorld, spawnCharacter } from "../../index.ts";
import { createResolve } from "../solver/resolve.ts";
import { commit } from "./commit.ts";

const slope = (degrees) => ({ x: Math.sin((degrees * Math.PI) / 180), y: Math.cos((degrees * Math.PI) / 180), z: 0 });
const FLOOR = slope(0);

/** A body in the air, and what commits a made-up resolve to it and returns the events. */
function setUp(settings = {}) {
  const world = createWorld();
  addMesh(world, { positions: [] });
  const character = spawnCharacter(world, settings);
  function resolveOn(normal, { hits = false, isPlacement = false } = {}) {
    const resolve = createResolve();
    resolve.isPlacement = isPlacement;
    resolve.ground.hasPlane = normal !== null;
    if (normal) Object.assign(resolve.ground.normal, normal);
    if (hits) Object.assign(resolve.walls.items[resolve.walls.count++].normal, normal);
    commit(world, character, resolve);
    return world.pending.splice(0);
  }
  const edges = (normals, options) =>
    normals.map((normal) =>
      resolveOn(normal, options)
        .map(({ type }) => type)
        .join(),
    );
  return { state: character.state, resolveOn, edges };
}

test.each([false, true])("C1: edges come from contact alone (as placements: %s)", (isPlacement) => {
  expect(setUp().edges([null, FLOOR, FLOOR, null, null], { isPlacement })).toEqual(["", "land", "", "leaveGround", ""]);
});

test.each([
  [44, "ground", "land"],
  [45, "ground", "land"],
  [46, "steep", ""],
])("C3: a plane of %i° gives %s", (degrees, support, edge) => {
  const { state, edges } = setUp();
  expect(edges([slope(degrees)])).toEqual([edge]);
  expect(state.support).toBe(support);
});

test("C4: steep ground is left at once, and is no landing", () => {
  expect(setUp().edges([FLOOR, slope(60), null, slope(60), FLOOR])).toEqual(["land", "leaveGround", "", "", "land"]);
});

test.each([
  [0, 0],
  [0.5, 4],
])("C5: the landing carries the impact, and restitution %d then acts", (restitution, rebound) => {
  const { state, resolveOn } = setUp({ restitution });
  Object.assign(state.velocity, { x: 3, y: -8, z: 0 });
  expect(resolveOn(FLOOR)).toMatchObject([{ type: "land", velocity: { x: 3, y: -8, z: 0 } }]);
  expect(state.velocity).toStrictEqual({ x: 3, y: rebound, z: 0 });
});

test("C9: a fall on to a 60° roof goes on along it", () => {
  const { state, resolveOn } = setUp();
  state.velocity.y = -8;
  expect(resolveOn(slope(60), { hits: true })).toEqual([]);
  expect(state.velocity.x).toBeCloseTo(3.464, 3);
  expect(state.velocity.y).toBeCloseTo(-6, 3);
});

test("C14: a wedged body stops gathering speed, and stays in the air", () => {
  const { state, edges } = setUp();
  state.velocity.y = -5;
  expect(edges([null, null])).toEqual(["", ""]);
  expect(state.velocity.y).toBe(-5);
  expect(edges([null])).toEqual([""]);
  expect(state).toMatchObject({ velocity: { y: 0 }, support: "air" });
});
