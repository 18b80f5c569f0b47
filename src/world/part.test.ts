import * as s from "surefoot";
import { expect, test } from "vitest";
import { listSurvivors } from "../../testing/memory.ts";
import { at, meshAt, play, slab } from "../../testing/moving.ts";
import { createNetwork } from "../../testing/network.ts";
import { doorAtX, house, volume } from "../../testing/rooms.ts";
import { startRecording, stopRecording } from "../replay/index.ts";
import { findPart, removePart, usePart } from "./part.ts";

const BOX = volume([3, 0, -1], [4, 2, 1]);
const KEYFRAMES = [
  { time: 0, position: at(20, 0, 0) },
  { time: 2, position: at(20, 2, 0) },
];

/** Each is the first use of one part. */
const USES = [
  (world) => s.addTrigger(world, BOX),
  (world) => s.addWater(world, BOX),
  (world) => s.addLadder(world, BOX),
  (world) => s.addCells(world, house()) && s.setPortalOpen(world, "inner", false),
  (world) => s.addMovingMesh(world, { ...slab(), position: at(30, 0, 0) }),
  (world) => s.spawnProjectile(world, { position: at(-5, 2, 0) }),
  (world) => s.configureProbes(world, { sweep: true, contact: true, transit: true }),
];

function createFloor() {
  const world = s.createWorld();
  s.addMesh(world, slab(50));
  return world;
}

test("the order in which a game first uses parts changes no event, save or hash", () => {
  const run = (uses) => {
    const world = createFloor();
    for (const use of uses) use(world);
    s.spawnCharacter(world, { position: at(-1, 0.5, 0) }).input.move.x = 1;
    const events = play(world, 1.5).map(({ type, tick }) => `${tick} ${type}`);
    return { events, save: s.saveWorld(world), hash: s.hashWorld(world) };
  };
  const forward = run(USES);
  expect(forward.events.join()).toMatch(/enterCell.*enterTrigger.*exitTrigger/);
  expect(run(USES.toReversed())).toEqual(forward);
});

test("a part's hooks run in the order of the tick, and stop once it is removed", () => {
  const world = createFloor();
  const hero = s.spawnCharacter(world, { position: at(0, 0.03, 0) });
  hero.state.velocity.y = -5;
  const calls = [];
  const hooks = Object.keys(world.hooks).map((name) => [name, () => calls.push(`${name} ${hero.state.support}`)]);
  const key = { name: "probes" };
  const use = () => usePart(world, key, () => Object.fromEntries(hooks));
  expect(use()).toBe(use());

  s.stepWorld(world);
  expect(calls.splice(0)).toEqual([
    ...["prepareTick", "moveBodies", "onResolve", "onMove"].map((name) => `${name} air`),
    ...["onEvent", "onCommit", "onFinish", "finishTick"].map((name) => `${name} ground`),
  ]);
  s.freezeCharacter(world, hero);
  s.stepWorld(world);
  s.restoreWorld(world, s.saveWorld(world));
  s.removeCharacter(world, hero);
  const held = ["prepareTick", "moveBodies", "onMove", "onCommit", "finishTick", "onRestore", "onRemove"];
  expect(calls.splice(0)).toEqual(held.map((name) => `${name} ground`));

  removePart(world, key);
  s.spawnCharacter(world);
  s.stepWorld(world);
  expect([calls, findPart(world, key), world.hasCommitHooks]).toEqual([[], undefined, false]);
});

test("one of two recorders can stop while the other goes on", () => {
  const world = createFloor();
  const [first, second] = [startRecording(world), startRecording(world)];
  s.stepWorld(world);
  stopRecording(first);
  s.stepWorld(world);
  expect([first.lastTick, second.lastTick]).toEqual([1, 2]);
});

test("no part keeps anything of a world that is gone, on a host or a client", async () => {
  const survivors = await listSurvivors(() => {
    const position = at(30, 1, 0);
    const held = { position };
    const keep = (name, it) => Object.assign(held, { [`${name} ${Object.keys(held).length}`]: it });
    const { world, host, join, run } = createNetwork((made) => {
      s.addMesh(made, slab(50));
      for (const use of USES) keep("item", use(made) ?? made);
      // A cell with many portals is searched in another way than one with few.
      const portals = Array.from({ length: 9 }, (_, i) => ({ between: ["hall", null], corners: doorAtX(40 + i) }));
      s.addCells(made, { portals });
      for (const portal of s.getPortals(made).values()) keep(portal.name, portal);
      keep("platform", s.addPlatform(made, { ...slab(), keyframes: KEYFRAMES }));
      keep("scripted", s.addPlatform(made, { ...slab(), poseAt: () => ({ position: at(-20, 0, 0) }) }));
      keep("world", made);
    });
    const { body, client } = join({ position: at(-1, 0, 0) });
    startRecording(world);
    client.input.move.x = 1;
    run(90);
    s.moveMesh(world, meshAt(world, 1), { position });
    s.saveWorld(world);
    expect(body.state.position.x).toBeGreaterThan(4);
    return { ...held, host, body, client, own: client.character };
  });
  expect(survivors).toEqual([]);
});
