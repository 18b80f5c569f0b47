import { createWorld, spawnCharacter, stepWorld } from "surefoot";
import { describe, expect, test } from "vitest";
import { mashThrough } from "../../../testing/mash.ts";
import { EVERY_MODE, letGo, MOVES_AND_MODES, mash, shuffle } from "../../../testing/masher.ts";
import { has } from "../../../testing/needs.ts";
import { createNetwork, eventsOf } from "../../../testing/network.ts";
import { addYard, YARD_STARTS } from "../../../testing/parkour-yard.ts";
import { createRandom } from "../../../testing/random.ts";
import { rewindEveryTick } from "../../../testing/rewind.ts";
import { loadSharedLevel, SHARED_LEVELS } from "../../../testing/roam-levels.ts";

// bench/mash.ts runs a million steps in each.
describe.skipIf(!has("shared"))("bots with every move mash buttons with no fault", () => {
  test.each(SHARED_LEVELS)("in $file", async (level) => {
    const { faults, modes } = mashThrough(await loadSharedLevel(level), { steps: 20_000 });
    expect(faults).toEqual([]);
    expect(Object.keys(modes).length).toBeGreaterThan(6);
  });
});

test("they do the same again from any tick", () => {
  expect(rewindEveryTick(600).differsAt).toBe(null);
});

test.each([1, 2, 3, 4, 5, 6])("some of the moves give the same motion and events in any order (seed %i)", (seed) => {
  const random = createRandom("order", seed);
  const some = shuffle(MOVES_AND_MODES, random, 0.7);
  const [first, second] = [some, shuffle(some, random)].map((features) => {
    const world = createWorld();
    const hand = createRandom("hand", seed);
    addYard(world);
    const bot = spawnCharacter(world, { position: YARD_STARTS[seed % YARD_STARTS.length], features });
    return Array.from({ length: 1500 }, () => {
      mash(bot, hand, 1 / 60);
      stepWorld(world);
      return JSON.stringify([bot.state.position, bot.state.mode, world.events.map(({ type }) => type)]);
    });
  });
  expect(second).toEqual(first);
});

test("no move is taken over in the tick in which it began", () => {
  const unseen = [];
  for (let seed = 0; seed < 12; seed++) {
    const world = createWorld({ tickRate: 20 });
    const hand = createRandom("brief", seed);
    addYard(world);
    const bot = spawnCharacter(world, { position: YARD_STARTS[seed % YARD_STARTS.length], features: MOVES_AND_MODES });
    for (let tick = 0; tick < 1500; tick++) {
      mash(bot, hand, 1 / 20);
      stepWorld(world);
      const passed = world.events.flatMap((event) => (event.type === "changeMode" ? [event.to] : [])).slice(0, -1);
      unseen.push(...passed.filter((mode) => mode !== "walk" && mode !== "crouch"));
    }
  }
  expect(unseen).toEqual([]);
});

test("online, a lone player is never corrected in any move, and an onlooker sees each begin and end once", () => {
  const met = new Set();
  for (const [seed, position] of [...YARD_STARTS, ...YARD_STARTS].entries()) {
    const network = createNetwork(addYard, { features: MOVES_AND_MODES });
    const random = createRandom("online", seed);
    const player = network.join({ position, features: MOVES_AND_MODES }, { latency: random(0, 0.15) });
    const onlooker = network.join({ position: { x: 13, y: 12, z: 13 }, blocksCharacters: false }, { latency: 0.03 });
    network.run(90);
    network.run(900, () => mash(player.client, random, 1 / 60));
    letGo(player.client);
    network.run(400);

    // Between two moves a body may walk or crouch for part of a tick, which no onlooker can see.
    const listModes = (events) =>
      eventsOf(events, player.body, "changeMode")
        .filter(({ to, tick }, i, all) => tick !== all[i + 1]?.tick || !["walk", "crouch"].includes(to))
        .map(({ to }) => to);
    const modes = listModes(network.events);
    for (const mode of modes) met.add(mode);
    expect(player.client.mismatch, `seed ${seed}`).toBe(null);
    expect(listModes(player.events), `seed ${seed}`).toEqual(modes);
    expect(listModes(onlooker.events), `seed ${seed}`).toEqual(modes);
  }
  expect([...met].sort()).toEqual(EVERY_MODE);
});
