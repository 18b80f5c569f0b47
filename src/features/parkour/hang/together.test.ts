// A hang and a vault where parts meet: another up, a moving mesh, a stun, water and the network.
import * as s from "surefoot";
import { climb, crouch, doubleJump, ledgeHang, mantle, swim, vault } from "surefoot/features";
import { expect, test } from "vitest";
import { at, block, RATES, seenFrom, turn } from "../../../../testing/moving.ts";
import { createNetwork, eventsOf, remoteOf } from "../../../../testing/network.ts";
import { TILTED_UP, tilt, tiltShape } from "../../../../testing/planets.ts";
import { box, toMesh } from "../../../../testing/shapes.ts";
import { distance } from "../../../base/vector.ts";
import { rotateVec3 } from "../../../kit/index.ts";

const features = [crouch, doubleJump, swim, climb, mantle, ledgeHang, vault];
/** A deck with a fence at x = 0 and a tower from x = 5. */
const COURSE = [box([-9, -1, -9], [12, 0, 9]), box([0, 0, -9], [0.3, 1, 9]), box([5, 0, -1], [9, 3.1, 1])].flat();
const START = at(-3, 0, 0);
const MODES = ["vault", "walk", "hang", "walk"];

/** Vaults the fence, catches the tower, shimmies round its corner, and pulls up. */
function readScript(seconds: number) {
  const x = seconds < 2.1 ? 1 : 0;
  const z = seconds > 2.2 && seconds < 4.2 ? 1 : 0;
  const jump = [0.35, 1.5, 4.5].some((time) => seconds >= time && seconds < time + 0.1);
  return { move: at(x, 0, z), jump };
}

function steer({ input }, seconds: number, toWorld = (move) => move) {
  const { move, jump } = readScript(seconds);
  Object.assign(input.move, toWorld(move));
  input.jump = jump;
}

function run(world, hero, seconds: number, toWorld?, beforeTick?) {
  const modes = [];
  for (let tick = 0; tick < seconds * world.tickRate; tick++) {
    beforeTick?.((tick + 1) / world.tickRate);
    steer(hero, tick / world.tickRate, toWorld);
    s.stepWorld(world);
    modes.push(...eventsOf(world.events, hero, "changeMode").map(({ to }) => to));
  }
  return modes;
}

function createUpright(tickRate = 60) {
  const world = s.createWorld({ tickRate });
  s.addMesh(world, toMesh(COURSE));
  return { world, hero: s.spawnCharacter(world, { features, position: START }) };
}

test.each(RATES)("the course plays with another up as it does upright, at %i Hz", (tickRate) => {
  const upright = createUpright(tickRate);
  expect(run(upright.world, upright.hero, 6)).toEqual(MODES);
  expect(upright.hero.state.position).toMatchObject({ y: expect.closeTo(3.1, 1), z: expect.closeTo(0.6, 1) });

  const world = s.createWorld({ tickRate });
  s.addMesh(world, toMesh(tiltShape(COURSE)));
  const hero = s.spawnCharacter(world, { features, position: tilt(START), up: TILTED_UP });
  expect(run(world, hero, 6, tilt)).toEqual(MODES);
  expect(distance(tilt(hero.state.position, -1), upright.hero.state.position)).toBeLessThan(0.05);
});

test.each(RATES)("the course plays on a mesh that travels, rises and turns, at %i Hz", (tickRate) => {
  const world = s.createWorld({ tickRate });
  const mesh = s.addMovingMesh(world, toMesh(COURSE));
  const hero = s.spawnCharacter(world, { features, position: START });
  let rotation = turn("y", 0);
  const sail = (time) => {
    rotation = turn("y", 0.1 * time);
    s.moveMesh(world, mesh, { position: at(4 * time, 0.7 * time, -2 * time), rotation });
  };
  expect(run(world, hero, 6, (move) => rotateVec3(move, move, rotation), sail)).toEqual(MODES);
  expect(seenFrom(world, mesh, hero.state.position)).toMatchObject({
    y: expect.closeTo(3.1, 1),
    z: expect.closeTo(0.6, 1),
  });
});

test.each([
  ["vault", 0.5],
  ["hang", 2.5],
  ["hang", 4.7],
])("a stun ends a %s at %f s, and so does taking the feature away", (mode, seconds) => {
  const upsets = [
    (world, hero) => s.applyImpulse(world, hero, at(-2, 0, 2), { stunTime: 0.5 }),
    (world, hero) => s.removeFeature(world, hero, mode === "hang" ? ledgeHang : vault),
  ];
  for (const upset of upsets) {
    const { world, hero } = createUpright();
    run(world, hero, seconds);
    expect(hero.state.mode).toBe(mode);
    upset(world, hero);
    Object.assign(hero.input, { jump: false });
    Object.assign(hero.input.move, at(0, 0, 0));
    for (let tick = 0; tick < 90; tick++) s.stepWorld(world);
    expect(hero.state).toMatchObject({ mode: "walk", support: "ground" });
  }
});

test("a mesh that sweeps a hanging body aside makes it let go", () => {
  const { world, hero } = createUpright();
  const broom = s.addMovingMesh(world, block([3, 0.5, -3], [4.95, 2.5, -2]));
  run(world, hero, 2.15);
  for (let tick = 0; tick < 180; tick++) {
    s.moveMesh(world, broom, { position: at(0, 0, tick / 30) });
    s.stepWorld(world);
  }
  expect(hero.state).toMatchObject({ mode: "walk", support: "ground" });
});

test("a swimmer does not hang from the bank", () => {
  const { world, hero } = createUpright();
  s.addWater(world, { min: at(1, 0, -9), max: at(5, 2.35, 9) });
  s.teleportCharacter(world, hero, at(4, 1.2, 0));
  s.configureCharacter(world, hero, { climbOutHeight: 0 });
  hero.input.move.x = 1;
  for (let tick = 0; tick < 120; tick++) {
    s.stepWorld(world);
    expect(hero.state.mode).not.toBe("hang");
  }
});

test("online, the player is never corrected, and an onlooker sees each mode once and what is held", () => {
  const network = createNetwork((world) => s.addMesh(world, toMesh(COURSE)), { features });
  const player = network.join({ features, position: START }, { latency: 0.05 });
  const onlooker = network.join({ features, position: at(-6, 0, 6) });
  network.run(90);
  const { corrections } = player.client.stats;
  const remote = remoteOf(onlooker, player.body);
  network.run(380, (tick) => {
    steer(player.client.character, tick / 60);
    if (tick !== 270) return;
    const { edge } = s.getFeatureState(remote, ledgeHang);
    expect(edge.point).toMatchObject({ y: expect.closeTo(3.1), z: expect.closeTo(1) });
  });
  expect(player.client.stats.corrections).toBe(corrections);
  for (const { events } of [network, player, onlooker]) {
    expect(eventsOf(events, player.body, "changeMode").map(({ to }) => to)).toEqual(MODES);
  }
});
