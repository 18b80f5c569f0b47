import { addMesh, applyImpulse } from "surefoot";
import { guessMotionTable, measureClips, sampleRoot } from "surefoot/animation";
import { createMotion, getMotionPose, ledgeHang, mantle, playAction, vault } from "surefoot/features";
import { describe, expect, test } from "vitest";
import { createActor, createTable } from "../../testing/motion.ts";
import { block } from "../../testing/moving.ts";
import { createNetwork, eventsOf, remoteOf } from "../../testing/network.ts";
import { box, floor } from "../../testing/shapes.ts";

const HOP = { name: "hop", duration: 1, root: [{ time: 0 }, { time: 0.5, y: 1.5, z: 0.5 }, { time: 1, z: 2 }] };
const TOP = { name: "top", time: 1.5 };
const CLIMB_ROOT = [{ time: 0 }, { time: 1.5, y: 1.2 }, { time: 2, y: 1.2, z: 0.8 }];
const VAULT_ROOT = [{ time: 0 }, { time: 1.5, y: 0.7, z: 1 }, { time: 2, z: 3 }];
const CLIPS = [
  { name: "Idle", duration: 1 },
  { name: "Mantle", duration: 2, root: CLIMB_ROOT, markers: [TOP] },
  { name: "Vault", duration: 2, root: VAULT_ROOT, markers: [TOP] },
];

describe("vertical root motion", () => {
  function hop(...shapes) {
    const table = createTable();
    table.clips.push(HOP);
    const actor = createActor({ table, level: [floor(), ...shapes].flat() });
    actor.run(5);
    playAction(actor.world, actor.character, "hop");
    return actor;
  }

  test("carries the body along the clip's path, with no fall", () => {
    const { run, character, events } = hop();
    expect(run(30)).toEqual(["ready"]);
    expect(character.state.position).toMatchObject({ y: expect.closeTo(1.5), z: expect.closeTo(0.5) });
    expect(run(40)).toEqual(["ready"]);
    expect(character.state).toMatchObject({ support: "ground", position: { z: expect.closeTo(2) } });
    expect(events.map(({ type }) => type)).toContain("actionDone");
    expect(events.findLast(({ type }) => type === "land").fallHeight).toBeCloseTo(0);
  });

  test("collides with a ceiling", () => {
    const { run, character } = hop(box([-9, 2.3, -9], [9, 3, 9]));
    run(30);
    expect(character.state.position.y).toBeCloseTo(0.5, 1);
  });

  test("gives way to a stun", () => {
    const { run, world, character } = hop();
    run(20);
    applyImpulse(world, character, { x: 1, y: 0, z: 0 }, { stunTime: 1 });
    expect(run(3)).toEqual(["fall"]);
    expect(character.state.velocity.y).toBeLessThan(0);
  });
});

describe("warping", () => {
  /** Runs at a wall with jump held, and notes each tick that shows a clip with a root. */
  function cross(feature, height, thickness, table = guessMotionTable({ clips: CLIPS })) {
    const level = [...floor(), ...box([-9, 0, 1], [9, height, 1 + thickness])];
    const { world, character, run } = createActor({ table, level, features: [feature] });
    run(5);
    character.input.move.z = 1;
    character.input.jump = true;
    return Array.from({ length: 150 }, () => {
      run(1);
      const { clip, time } = getMotionPose(world, character);
      const isTop = world.events.some(({ name }) => name === TOP.name);
      return { ...character.state.position, mode: character.state.mode, clip, time, isTop };
    });
  }

  const asCycle = guessMotionTable({ clips: CLIPS });
  asCycle.stances.relaxed.links = [];
  asCycle.stances.relaxed.cycles.mantle = { clip: "Mantle", rootMotion: true };

  test.each([
    ["a low mantle", mantle, 1.4, 30],
    ["a high mantle", mantle, 2.6, 30],
    ["a mantle that is a cycle with root motion", mantle, 1.4, 30, asCycle],
    ["a pull up", ledgeHang, 3, 30],
    ["a low vault", vault, 0.6, 0.1],
    ["a high vault", vault, 1.3, 0.7],
  ])("one clip fits %s, and changes nothing of the body's path", (_, feature, height, thickness, table) => {
    const ticks = cross(feature, height, thickness, table);
    const tops = ticks.filter(({ isTop }) => isTop);
    expect(tops).toHaveLength(1);
    expect(Math.abs(tops[0].y - height)).toBeLessThan(0.07);
    const shown = ticks.filter(({ clip, mode }) => clip?.root && mode !== "walk");
    expect(shown.at(-1).time).toBeGreaterThan(1.85);
    expect(shown.map(({ time }) => time)).toEqual(shown.map(({ time }) => time).sort((a, b) => a - b));
    const pathOf = (all) => all.map(({ y, z }) => [y, z]);
    expect(pathOf(ticks)).toEqual(pathOf(cross(feature, height, thickness, createTable())));
  });

  test("a clip on the spot keeps its own time, unless its link asks", () => {
    const table = guessMotionTable({ clips: [CLIPS[0], { name: "Mantle", duration: 2 }] });
    const findEnd = () => cross(mantle, 1.4, 30, table).findLast(({ mode }) => mode === "mantle").time;
    expect(findEnd()).toBeLessThan(0.7);
    table.stances.relaxed.links.find(({ to }) => to === "mantle").warp = true;
    expect(findEnd()).toBeGreaterThan(1.85);
  });

  test("it is predicted, and an onlooker's clip gets to the top with the body", () => {
    const features = [mantle, createMotion(guessMotionTable({ clips: CLIPS }))];
    const build = (world) => {
      addMesh(world, block([-20, -1, -20], [20, 0, 20]));
      addMesh(world, block([-2, 0, 1], [2, 1.4, 19]));
    };
    const network = createNetwork(build, { features });
    const [player, onlooker] = [0, 8].map((x) => network.join({ features, position: { x, y: 0, z: 0.6 } }));
    network.run(60);
    const { corrections } = player.client.stats;
    Object.assign(player.client.character.input, { jump: true }).move.z = 1;
    const remote = remoteOf(onlooker, player.body);
    const heights = [];
    network.run(70, () => {
      if (eventsOf(onlooker.client.events, remote, "marker").length > 0) heights.push(remote.state.position.y);
    });
    expect(heights).toHaveLength(1);
    expect(Math.abs(heights[0] - 1.4)).toBeLessThan(0.15);
    expect(player.client.stats.corrections).toBe(corrections);
  });
});

describe("measuring a rise", () => {
  const TIMES = [0, 0.5, 1];
  function measure(name, node, places) {
    const nodes = [
      { name: "Root", parent: -1 },
      { name: "Hips", parent: 0, translation: [0, 1, 0] },
      { name: "LeftFoot", parent: 1, translation: [0.1, -1, 0] },
      { name: "RightFoot", parent: 1, translation: [-0.1, -1, 0] },
    ];
    const values = places.flatMap(([y, z]) => [0, node + y, z]);
    const animations = [{ name, tracks: [{ node, path: "translation", times: TIMES, values }] }];
    const [clip] = measureClips({ nodes, animations }).clips;
    return TIMES.map((time) => sampleRoot(clip, time).y);
  }
  // biome-ignore format: a path reads best on one line.
  const [OVER, ON, UP] = [[[0, 0], [1, 1], [0, 2]], [[0, 0], [1, 0], [1, 1]], [[0, 0], [1, 0], [2, 0]]];

  test.each([
    ["a root bone that leaps", "Leap", 0, OVER, [0, 1, 0]],
    ["a root bone that only rises", "Ladder", 0, UP, [0, 1, 2]],
    ["hips that get on to something", "Clamber", 1, ON, [0, 1, 1]],
    ["hips that vault", "SpeedVault", 1, OVER, [0, 1, 0]],
    ["hips that leap", "Leap", 1, OVER, [0, 0, 0]],
    ["hips that only rise", "Jump Up", 1, UP, [0, 0, 0]],
  ])("%s", (_, name, node, places, heights) => {
    expect(measure(name, node, places)).toEqual(heights.map((height) => expect.closeTo(height)));
  });
});
