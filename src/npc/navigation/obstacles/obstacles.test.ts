import { addMesh, createWorld, hashWorld, type Vec3 } from "surefoot";
import * as n from "surefoot/npc";
import { expect, test } from "vitest";
import { block } from "../../../../testing/crates.ts";
import { at, crowdOn, gapTo, runCrowd, twoDoors, twoRooms } from "../../../../testing/crowds.ts";
import { createRandom } from "../../../../testing/random.ts";
import { box, floor } from "../../../../testing/shapes.ts";

const [WEST, EAST] = [at(-4, 0, 0), at(4, 0, 0)];

/** Metres from a point to the nearest obstacle, in plan. */
function measureGap(obstacles: n.Obstacle[], point: Vec3): number {
  const gaps = obstacles.map(({ position, size, yaw, shape }) => {
    const [x, z] = [point.x - position.x, point.z - position.z];
    if (shape === "cylinder") return Math.hypot(x, z) - size.x / 2;
    const beyond = (along: number, width: number) => Math.max(0, Math.abs(along) - width / 2);
    const [c, s] = [Math.cos(yaw), Math.sin(yaw)];
    return Math.hypot(beyond(x * c - z * s, size.x), beyond(x * s + z * c, size.z));
  });
  return Math.min(...gaps);
}

/** Returns the nearest that the NPC came to an obstacle. */
function walk(crowd: n.Crowd, npc: n.Npc, to: Vec3, each = (): void => {}): number {
  let least = Infinity;
  n.sendNpcTo(crowd, npc, to, { gait: "run" });
  runCrowd(crowd, 40, () => {
    least = Math.min(least, measureGap(n.listObstacles(crowd.world), npc.character.state.position));
    each();
    return npc.state.result;
  });
  return least;
}

test("a path goes tightly round a box or a cylinder, and straight again once that has gone", () => {
  const { world, navigation } = crowdOn([floor()]);
  const { version } = navigation;
  const measure = () => n.findPath(navigation, WEST, EAST).length;
  for (const options of [{ radius: 1 }, { size: at(2, 0.1, 2) }]) {
    const obstacle = n.addObstacle(world, options);
    expect(measure()).toBeGreaterThan(8.4);
    expect(measure()).toBeLessThan(8.9);
    n.moveObstacle(world, obstacle, { position: at(0, 2, 0) });
    expect(measure()).toBeCloseTo(8);
    n.moveObstacle(world, obstacle, { position: at(0, 0, 0) });
    n.removeObstacle(world, obstacle);
    expect(measure()).toBeCloseTo(8);
  }
  expect(navigation.version).toBe(version);
});

test("one that shuts a door sends paths and NPCs to another, however far, and two leave no way", () => {
  const crowd = crowdOn(twoDoors(30));
  const npc = n.spawnNpc(crowd, { position: WEST });
  n.addObstacle(crowd.world, { radius: 0.5 });
  expect(n.findPath(crowd.navigation, WEST, EAST).length).toBeCloseTo(60.5, -0.3);
  expect(walk(crowd, npc, EAST)).toBeGreaterThan(0.3);
  expect(npc.state.result).toBe("arrived");
  n.addObstacle(crowd.world, { position: at(0, 0, 30), size: at(0.1, 2, 2) });
  expect(n.findPath(crowd.navigation, EAST, WEST).status).toBe("partial");
  expect(walk(crowd, npc, WEST)).toBeGreaterThan(0.3);
  expect(npc.state.result).toBe("nearest");
  expect(npc.character.state.position.x).toBeLessThan(1);
});

test("an NPC under way heeds one that is moved into its door, and comes back when it is taken away", () => {
  const crowd = crowdOn(twoDoors(30));
  const npc = n.spawnNpc(crowd, { position: WEST });
  const obstacle = n.addObstacle(crowd.world, { position: at(5, 0, 10) });
  let furthest = 0;
  walk(crowd, npc, EAST, () => {
    furthest = Math.max(furthest, npc.character.state.position.z);
    if (crowd.tick === 20) n.moveObstacle(crowd.world, obstacle, { position: at(0, 0, 0) });
    if (crowd.tick === 90) n.removeObstacle(crowd.world, obstacle);
  });
  expect(npc.state.result).toBe("arrived");
  expect(furthest).toBeGreaterThan(2);
  expect(furthest).toBeLessThan(6);
});

test("an NPC walks out of one that is put on it, and stops beside one that covers its goal", () => {
  const crowd = crowdOn([floor()]);
  const npc = n.spawnNpc(crowd, { position: WEST });
  n.addObstacle(crowd.world, { position: at(-3.5, 0, 0), size: at(3, 1, 3) });
  n.addObstacle(crowd.world, { position: EAST, radius: 1 });
  walk(crowd, npc, EAST);
  expect(npc.state.result).toBe("nearest");
  expect(gapTo(npc, EAST)).toBeCloseTo(1.4, 0.7);
});

test("among random ones, NPCs arrive wherever a path is complete, and enter none", () => {
  const crowd = crowdOn([...twoRooms(3), box([-6, 0, 2], [-3, 3, 4])]);
  const random = createRandom(Number(process.env.SEED ?? 1));
  const pick = () => at(random(-9, 9), 0, random(-9, 9));
  let arrivals = 0;
  for (let round = 0; round < Number(process.env.ROUNDS ?? 12); round++) {
    const obstacles = Array.from({ length: 14 }, (_, i) => {
      const shape = i % 2 ? { radius: random(0.2, 1.5) } : { size: at(random(0.1, 2), 1, random(1, 6)) };
      return n.addObstacle(crowd.world, { position: pick(), yaw: random(0, 3), ...shape });
    });
    const [from, to] = [0, 1].map(() =>
      n.findRandomPoint(crowd.navigation, WEST, { seed: (round + random(1, 1e6)) | 0 }),
    );
    const npc = n.spawnNpc(crowd, { position: from });
    const { status } = n.findPath(crowd.navigation, from, to);
    expect(walk(crowd, npc, to), `round ${round}`).toBeGreaterThan(0.28);
    expect(npc.state.result === "arrived", `round ${round}: ${status}, ${npc.state.result}`).toBe(
      status === "complete",
    );
    arrivals += Number(status === "complete");
    n.removeNpc(crowd, npc);
    for (const obstacle of obstacles) n.removeObstacle(crowd.world, obstacle);
  }
  expect(arrivals).toBeGreaterThan(6);
});

test("they are saved with the crowd, which goes on exactly in a new world", () => {
  const [crowd, copy] = [0, 1].map(() => crowdOn([floor()]));
  const wall = n.addObstacle(crowd.world, { size: at(1, 1, 6), yaw: 0.3 });
  for (const z of [-1, 0, 1]) n.sendNpcTo(crowd, n.spawnNpc(crowd, { position: at(-4, 0, z) }), at(4, 0, z));
  runCrowd(crowd, 1);
  const bytes = n.saveCrowd(crowd);
  n.removeObstacle(crowd.world, wall);
  for (const each of [crowd, copy]) {
    n.restoreCrowd(each, bytes);
    runCrowd(each, 12);
    expect(n.listObstacles(each.world)).toEqual([wall]);
    expect(each.npcs.map(({ state }) => state.result)).toEqual(Array(3).fill("arrived"));
  }
  expect(hashWorld(copy.world)).toBe(hashWorld(crowd.world));
  n.removeObstacle(crowd.world, wall);
  expect(n.listObstacles(crowd.world)).toEqual([]);
});

test("they stand along another up", () => {
  const world = createWorld({ up: at(0, 0, 1) });
  addMesh(world, block([-8, -8, -1], [8, 8, 0]));
  n.addObstacle(world, { position: at(1, 0, 0), radius: 1 });
  const { points } = n.findPath(n.bakeNavigation(world), WEST, EAST);
  expect(Math.max(...points.map(({ y }) => Math.abs(y)))).toBeGreaterThan(1.3);
});

test("bad input is refused, and changes nothing", () => {
  const world = createWorld();
  const obstacle = n.addObstacle(world, {});
  expect(() => n.addObstacle(world, { radius: 1, size: at(1, 1, 1) })).toThrow("not a mix");
  expect(() => n.addObstacle(world, { size: at(1, -1, 1) })).toThrow("size.y");
  expect(() => n.addObstacle(world, { halfExtents: at(1, 1, 1) } as never)).toThrow("Did you mean size?");
  expect(() => n.moveObstacle(world, obstacle, { position: EAST, yaw: NaN })).toThrow("yaw");
  expect(() => n.moveObstacle(world, obstacle, EAST as never)).toThrow("Did you mean position?");
  expect(() => n.removeObstacle(createWorld(), obstacle)).toThrow("not an obstacle of this world");
  expect(n.listObstacles(world)).toMatchObject([{ position: at(0, 0, 0) }]);
});
