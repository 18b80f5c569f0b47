import { describe, expect, test } from "vitest";
import { at, block, deepestPair, play, poseTriangles, RATES, seenFrom, slab, turn } from "../../../testing/moving.ts";
import { createRandom } from "../../../testing/random.ts";
import { createReferee, crossesSurface, penetration } from "../../../testing/referee.ts";
import { box, place, stairs, toMesh, wall } from "../../../testing/shapes.ts";
import { addMesh, addPlatform, castRay, createWorld, overlapCapsule, removeMesh, spawnCharacter } from "../../index.ts";

// SUREFOOT_SOAK_SECONDS=120 runs longer, and SUREFOOT_SEEDS=20 tries more layouts.
const SECONDS = Number(process.env.SUREFOOT_SOAK_SECONDS ?? 4);
const SEEDS = Array.from({ length: Number(process.env.SUREFOOT_SEEDS ?? 1) }, (_, index) => index + 1);
const TOLERANCE = 0.01;
const LEVEL = toMesh(
  box([-16, 0, -16], [16, 6, 16]),
  wall([
    [-16, 4],
    [-6, 4],
  ]),
  place(stairs({ landing: 2, width: 3 }), { at: [9, 0, -13] }),
);

function listMachines(random) {
  const wave =
    (rate, phase = random(0, 6)) =>
    (seconds) =>
      (1 - Math.cos(seconds * rate + phase)) / 2;
  const machine = (shape, positionAt, rotationAt = (_) => turn("y", 0)) => ({
    shape,
    poseAt: (seconds, pose) => Object.assign(pose, { position: positionAt(seconds), rotation: rotationAt(seconds) }),
  });
  const [lift, press, ram, ferry, rock] = Array.from({ length: 5 }, () => wave(random(1, 2.5)));
  const spin = random(0.5, 2);
  return [
    machine(slab(), (t) => at(-10, 5.5 * lift(t) - 0.2, -10)),
    machine(block([-2, 0, -2], [2, 2.5, 2]), (t) => at(0, 3 * press(t), -10)),
    machine(block([-2, 0, -1], [2, 2.5, 1]), (t) => at(-11, 0, 5 + 5 * ram(t))),
    machine(slab(), (t) => at(4 + 11 * ferry(t), 0.6, 11)),
    machine(
      slab(3),
      () => at(10, 0.25, 0),
      (t) => turn("y", spin * t),
    ),
    machine(
      block([-4, 0.1, -0.05], [4, 2, 0.05]),
      () => at(0, 0, 0),
      (t) => turn("y", -spin * t),
    ),
    machine(
      slab(),
      () => at(-2, 0.8, 10),
      (t) => turn("z", rock(t) - 0.5),
    ),
  ];
}

function createSoak(tickRate, random, hasMachines) {
  const world = createWorld({ tickRate });
  const level = addMesh(world, LEVEL);
  const machines = (hasMachines ? listMachines(random) : []).map(({ shape, poseAt }) => ({
    shape,
    mesh: addPlatform(world, { ...shape, poseAt }),
  }));
  while (world.characters.length < 200) {
    const position = at(random(-15, 15), random(0, 2), random(-15, 15));
    if (overlapCapsule(world, position, { radius: 0.4, characters: true })) continue;
    // Wholly within a press or a ram, nothing overlaps it.
    if (castRay(world, position, at(0, 1, 0))?.mesh === level) spawnCharacter(world, { position });
  }
  const steer = () => {
    for (const { input } of world.characters) {
      if (random() < 1 / tickRate)
        Object.assign(input.move, random() < 0.2 ? at(0, 0, 0) : at(random(-1, 1), 0, random(-1, 1)));
      input.jump = random() < 0.5 / tickRate;
    }
  };
  return { world, machines, steer };
}

const middleOf = ({ state: { position } }) => at(position.x, position.y + 0.9, position.z);

describe.each(RATES.flatMap((hz) => SEEDS.map((seed) => [hz, seed])))(
  "200 characters at %i Hz, seed %i",
  { timeout: 600_000 },
  (hz, seed) => {
    test("never tunnel, and are never over 1 cm in a machine unless crushed", () => {
      const { world, machines, steer } = createSoak(hz, createRandom("soak", hz, seed), true);
      const level = createReferee(LEVEL);
      const ownFrames = machines.map(({ shape }) => createReferee(shape));
      const look = (character) => [
        middleOf(character),
        ...machines.map(({ mesh }) => seenFrom(world, mesh, middleOf(character))),
      ];
      const before = world.characters.map(look);
      const faults: string[] = [];
      let crushes = 0;

      play(world, SECONDS, () => {
        const crushed = new Set(world.events.flatMap((event) => (event.type === "crushed" ? event.character : [])));
        const posed = machines.map(({ mesh, shape }) => createReferee(poseTriangles(world, mesh, shape)));
        for (const [i, character] of world.characters.entries()) {
          const { position } = character.state;
          const now = look(character);
          for (let k = 0; k < (crushed.has(character) ? 1 : now.length); k++) {
            if (k > 0 && Math.hypot(now[k].x, now[k].z) > 6) continue;
            const depth = penetration(k > 0 ? posed[k - 1] : level, position, character.settings);
            const crosses = crossesSurface(k > 0 ? ownFrames[k - 1] : level, before[i][k], now[k]);
            if (depth > TOLERANCE || crosses)
              faults.push(
                `tick ${world.tick}, character ${character.id}, mesh ${k + 1}: ${crosses ? "crossed" : depth}`,
              );
          }
          before[i] = now;
        }
        crushes += crushed.size;
        steer();
      });
      expect(faults.slice(0, 5)).toEqual([]);
      expect(crushes).toBeGreaterThan(0);

      // Machines do drive characters into each other, but that must not outlast them.
      for (const { mesh } of machines) removeMesh(world, mesh);
      play(world, 1, steer);
      expect(deepestPair(world)).toBeLessThan(TOLERANCE);
    });

    test("never overlap each other by 1 cm where no machine drives them together", () => {
      const { world, steer } = createSoak(hz, createRandom("still", hz, seed), false);
      play(world, SECONDS, () => {
        expect(deepestPair(world)).toBeLessThan(TOLERANCE);
        steer();
      });
    });
  },
);
