import { describe, expect, test } from "vitest";
import { at, block, deepestPair, play, RATES, typesOf } from "../../../testing/moving.ts";
import { box, floor, toMesh, wall } from "../../../testing/shapes.ts";
import {
  addMesh,
  addPlatform,
  createWorld,
  hashWorld,
  listHits,
  removeCharacter,
  restoreWorld,
  saveWorld,
  spawnCharacter,
} from "../../index.ts";

describe.each(RATES)("at %i Hz", (tickRate) => {
  function gather(places, settings = {}, level = floor()) {
    const world = createWorld({ tickRate });
    addMesh(world, toMesh(level));
    const people = places.map((position) => spawnCharacter(world, { position, ...settings }));
    return { world, people };
  }
  const keepsApart = (world) => () => expect(deepestPair(world)).toBeLessThan(0.002);

  test.each([
    ["a dead end", 3, true],
    ["an open corridor", 30, false],
  ])("a piston that drives two into %s", (_, end, isCrushed) => {
    const sides = [-0.36, 0.36].flatMap((z) => box([-5, 0, z], [31, 3, 2 * z]));
    const { world } = gather([at(1, 0, 0), at(2, 0, 0)], {}, [
      ...floor(),
      ...sides,
      ...box([end, 0, -1], [end + 1, 3, 1]),
    ]);
    const keyframes = [0, 2].map((time) => ({ time, position: at(1.05 * time, 0, 0) }));
    addPlatform(world, { ...toMesh(box([-1, 0, -2], [0, 3, 2])), keyframes, loop: false });
    expect(typesOf(play(world, 3)).includes("crushed")).toBe(isCrushed);
  });

  test.each([5, 60])("two who meet head on at %i m/s block each other", (speed) => {
    const {
      world,
      people: [a, b],
    } = gather([at(-3, 0, 0), at(3, 0, 0)], { speed, acceleration: Infinity });
    a.input.move.x = 1;
    b.input.move.x = -1;
    play(world, 2, keepsApart(world));
    expect(a.state.position.x).toBeCloseTo(-0.35, 2);
    expect(listHits(world, a)[0].character).toBe(b);
  });

  test("one slides round another, who stays put", () => {
    const {
      world,
      people: [a, b],
    } = gather([at(-3, 0, 0.2), at(0, 0, 0)]);
    a.input.move.x = 1;
    play(world, 2, keepsApart(world));
    expect(a.state.position.x).toBeGreaterThan(3);
    expect(b.state.position).toEqual(at(0, expect.closeTo(0), 0));
  });

  test.each([{ blocksCharacters: false }, { layers: 2, collidesWith: 1 }])(
    "with %o they pass through each other",
    (settings) => {
      const {
        world,
        people: [a],
      } = gather([at(-3, 0, 0), at(0, 0, 0)], settings);
      a.input.move.x = 1;
      play(world, 1);
      expect(a.state.position.x).toBeCloseTo(1.75);
    },
  );

  test("a soft push moves another along, but not through a wall", () => {
    const {
      world,
      people: [a, b],
    } = gather([at(-2, 0, 0), at(0, 0, 0)], { pushesSoftly: true }, box([-9, 0, -9], [3, 5, 9]));
    a.input.move.x = 0.5;
    let farthest = 0;
    play(world, 4, () => {
      farthest = Math.max(farthest, b.state.position.x);
    });
    expect(farthest).toBeCloseTo(2.65, 2);
  });

  test.each([
    [true, 1.8],
    [false, 0],
  ])("with canBeStoodOn %s, one dropped on another ends at %f m", (canBeStoodOn, y) => {
    const {
      world,
      people: [below, above],
    } = gather([at(0, 0, 0), at(0, 4, 0)], { canBeStoodOn });
    expect(typesOf(play(world, 3, keepsApart(world)))).toEqual(["land"]);
    expect(above.state.position.y).toBeCloseTo(y, 2);
    expect(above.state.support).toBe("ground");
    removeCharacter(world, below);
    play(world, 1);
    expect(above.state.position.y).toBeCloseTo(0, 2);
  });

  test.each([2, 30])("%i spawned in one corner separate and stay inside", (count) => {
    const { world, people } = gather(Array(count).fill(at(0.4, 0, 0.4)), {}, box([0, 0, 0], [9, 5, 9]));
    play(world, 600 / tickRate); // Room spreads through a heap by one neighbour a tick.
    expect(deepestPair(world)).toBeLessThan(0.005);
    for (const {
      state: { position },
    } of people)
      expect(Math.min(position.x, position.z)).toBeGreaterThan(0.349);
  });

  test("two who overlap part even as they walk at each other", () => {
    const {
      world,
      people: [a, b],
    } = gather([at(-0.1, 0, 0), at(0.1, 0, 0)]);
    a.input.move.x = 1;
    b.input.move.x = -1;
    play(world, 1);
    keepsApart(world)();
  });

  test("a sweeper shoves a whole row along", () => {
    const { world, people } = gather([0, 1, 2].map((x) => at(x, 0, 0)));
    addPlatform(world, {
      ...toMesh(
        wall([
          [0, -9],
          [0, 9],
        ]),
      ),
      keyframes: [
        { time: 0, position: at(-1, 0, 0) },
        { time: 3, position: at(5, 0, 0) },
      ],
      loop: false,
    });
    expect(typesOf(play(world, 5))).toEqual([]);
    for (const { state } of people) expect(state.position.x).toBeGreaterThan(5.349);
    keepsApart(world)();
  });

  const ring = Array.from({ length: 24 }, (_, i) => at(4 * Math.sin(i * 0.26), 0, (4 + i / 9) * Math.cos(i * 0.26)));
  function converge({ characters }) {
    for (const {
      input,
      state: { position },
    } of characters)
      Object.assign(input.move, at(-position.x, 0, -position.z));
  }

  test("a crowd that presses to one spot never overlaps, whatever the order of spawning", () => {
    const [forward, backward] = [ring, ring.toReversed()].map((places) => {
      const { world, people } = gather(places);
      play(world, 1, () => converge(world));
      const early = people.map(({ state }) => ({ ...state.position }));
      play(world, 3, () => {
        converge(world);
        keepsApart(world)();
      });
      return early;
    });
    for (const [i, { x, z }] of backward.toReversed().entries())
      expect(Math.hypot(x - forward[i].x, z - forward[i].z)).toBeLessThan(1e-3);
  });

  test("resting changes no bit: a world restored every tick has the same hashes", () => {
    const [kept, dropped] = [false, true].map((dropsCaches) => {
      const { world, people } = gather([...ring.slice(0, 8), ring[0], at(0, 0, 0), at(0, 9, 0)]);
      addPlatform(world, {
        ...block([0, 0, 1], [0.2, 2, 5]),
        keyframes: [
          { time: 1, position: at(-3, 0, 0) },
          { time: 2, position: at(1, 0, 0) },
        ],
        loop: false,
      });
      const hashes: string[] = [];
      play(world, 3, () => {
        people[9].input.move.x = world.tick > 1.5 * tickRate ? 1 : 0;
        hashes.push(hashWorld(world));
        if (dropsCaches) restoreWorld(world, saveWorld(world));
      });
      return hashes;
    });
    expect(kept).toEqual(dropped);
  });
});
