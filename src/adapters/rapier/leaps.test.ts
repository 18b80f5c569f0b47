import { restoreWorld, saveWorld, spawnCharacter } from "surefoot";
import { describe, expect, test } from "vitest";
import { at, play, RATES, turn } from "../../../testing/moving.ts";
import { Body, Collider, createYard } from "../../../testing/rapier.ts";

const put = (body, x) => body.setTranslation(at(x, 1, 0), true);

describe.each(RATES)("at %i Hz", (tickRate) => {
  test.each([
    ["kinematicPositionBased", (body, x) => body.setNextKinematicTranslation(at(x, 1, 0))],
    ["kinematicPositionBased", put],
    ["kinematicVelocityBased", put],
    ["dynamic", put],
    ["fixed", put],
  ])("a %s body that leaps over a character and straight back pushes nobody", (kind, move) => {
    const { world, add } = createYard(tickRate);
    const body = add(Body[kind]().setTranslation(3, 1, 0), Collider.cuboid(1, 1, 1));
    const { state } = spawnCharacter(world);
    play(world, 0.2);
    for (const x of [-3, 3, -3]) {
      move(body, x);
      play(world, 1 / tickRate);
    }
    expect(state.position.x).toBe(0);
  });

  test("a fast body that is put back a little way, and keeps its velocity, leaves its rider", () => {
    const { world, add } = createYard(tickRate);
    const belt = add(
      Body.kinematicVelocityBased().setTranslation(0, 1, 0).setLinvel(20, 0, 0),
      Collider.cuboid(30, 0.1, 1),
    );
    const { state } = spawnCharacter(world, { position: at(0, 1.1, 0) });
    play(world, 1);
    const { x } = state.position;
    put(belt, belt.translation().x - 5);
    play(world, 1 / tickRate);
    expect(state.position.x).toBeGreaterThanOrEqual(x);
  });

  test("a beam that is turned in a leap sweeps nobody", () => {
    const { world, add } = createYard(tickRate);
    const beam = add(Body.kinematicPositionBased().setTranslation(0, 1, 0), Collider.cuboid(6, 1, 0.1));
    const { state } = spawnCharacter(world, { position: at(3, 0, -3) });
    play(world, 0.2);
    beam.setNextKinematicRotation(turn("y", Math.PI / 2));
    play(world, 0.2);
    expect([state.position.x, state.position.z]).toEqual([3, -3]);
  });

  test("a train that the game places each tick carries its rider at 90 m/s", () => {
    const { world, add } = createYard(tickRate);
    const train = add(Body.kinematicPositionBased().setTranslation(0, 1, 0), Collider.cuboid(2, 0.1, 2));
    const { state } = spawnCharacter(world, { position: at(0, 1.2, 0) });
    play(world, 0.5);
    let ticks = 0;
    play(world, 3, () => train.setNextKinematicTranslation(at(15 * (++ticks / tickRate) ** 2, 1, 0)));
    expect(state.position.x).toBeCloseTo(train.translation().x, 1);
  });

  test("after a restore, a mesh gets back to its body without sweeping anyone", () => {
    const { world, crate } = createYard(tickRate);
    const body = crate(3, 0.5, 20);
    const { state } = spawnCharacter(world);
    play(world, 0.2);
    const saved = saveWorld(world);
    put(body, -3);
    play(world, 1);
    restoreWorld(world, saved);
    play(world, 0.2);
    expect(state.position.x).toBe(0);
  });
});
