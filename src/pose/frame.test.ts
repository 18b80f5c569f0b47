// A level that is turned as a whole must be drawn as it is upright.
import * as s from "surefoot";
import { climb, mantle } from "surefoot/features";
import { createCharacterView, createMannequin, updateCharacterView } from "surefoot/three";
import { Quaternion, Vector3 } from "three";
import { expect, test } from "vitest";
import { watchSoles } from "../../testing/footing.ts";
import { createPlanetWorld, planet, TILT, walkAhead } from "../../testing/planets.ts";
import { box, floor, stairs, toMesh } from "../../testing/shapes.ts";
import { vec3 } from "../base/vector.ts";
import { findYawTowards } from "../character/facing.ts";

const mannequin = createMannequin();
const HZ = 90;
const TURNS = { tilted: new Quaternion().copy(TILT), "with z up": new Quaternion(1, 0, 0, 1).normalize() };

function show(world, options) {
  const hero = s.spawnCharacter(world, { features: [climb, mantle, mannequin.motion], ...options });
  const view = createCharacterView(world, hero, mannequin);
  /** Gives what `read` gives after each frame. */
  const run = (seconds, read = () => null) =>
    Array.from({ length: seconds * HZ }, (_, frame) => {
      s.advanceWorld(world, 1 / HZ);
      updateCharacterView(view, 1 / HZ);
      return read(frame / HZ);
    });
  return { hero, view, run };
}

const listBones = ({ nodes }) => nodes.map((node) => node.getWorldPosition(new Vector3()));

/** Each builds on a floor with upright values, which `at` and `rotation` turn. It may return the character's move. */
const SCENES = {
  stairs: ({ add }) => add(stairs()) && [1, 0, 0.1],
  "a conveyor": ({ add }) => void add(floor({ y: 0.1 }), { surface: { conveyor: vec3(1, 0, 0.5) } }),
  "a look": ({ view, at }) => void Object.assign(view, { lookAt: at(3, 4, 2) }),
  "a ledge": ({ add, hero }) =>
    add(box([-1, 0, -3], [9, 1.9, 3])) && Object.assign(hero.input, { jump: true }) && [1, 0, 0],
  "a ladder": ({ world, add, at, rotation }) => {
    add(box([0.02, 0, -3], [3, 9, 3]));
    const [middle, half] = [at(0, 4, 0), new Vector3(0.02, 4, 0.3)];
    s.addLadder(world, { min: middle.clone().sub(half), max: middle.add(half), rotation });
    return [1, 0, 0];
  },
};

function film(build, turn: Quaternion) {
  const at = (x, y, z) => new Vector3(x, y, z).applyQuaternion(turn);
  const rotation = { x: turn.x, y: turn.y, z: turn.z, w: turn.w };
  const world = s.createWorld({ up: at(0, 1, 0) });
  const add = (shape, options = {}) => s.addMesh(world, { ...toMesh(shape), rotation, ...options });
  add(floor());
  const { hero, view, run } = show(world, { position: null });
  s.teleportCharacter(world, hero, at(-2.03, 0, 0.1), { yaw: findYawTowards(hero, at(1, 0, 0.5)) });
  Object.assign(hero.input.move, at(...(build({ world, hero, view, add, at, rotation }) ?? [0, 0, 0])));
  const back = turn.clone().invert();
  return run(2, () => listBones(view).map((it) => it.applyQuaternion(back))).flat();
}

for (const [how, turn] of Object.entries(TURNS)) {
  test.each(Object.entries(SCENES))(`${how}, %s is posed as it is upright`, (_, build) => {
    const [upright, turned] = [film(build, new Quaternion()), film(build, turn)];
    expect(Math.max(...upright.map((it, i) => it.distanceTo(turned[i])))).toBeLessThan(0.01);
  });
}

test("round a planet through both poles, soles stay on the ground and do not slide", () => {
  const { hero, view, run } = show(createPlanetWorld({}, planet(8, 0.4)), { position: vec3(0, 8, 0), speed: 1.5 });
  const readSoles = watchSoles(view);
  const frames = run(36, () => {
    walkAhead(hero);
    return readSoles(view);
  }).slice(HZ);
  const gaps = frames.map((soles) => Math.min(...soles.flat().map((it) => it.length() - 8)));
  const slips = frames
    .slice(1)
    .map((soles, i) => Math.min(...soles.flat().map((it, k) => it.distanceTo(frames[i].flat()[k]))));

  expect(Math.min(...frames.map(([[{ y }]]) => y))).toBeLessThan(-7.9);
  expect(Math.max(...gaps.map(Math.abs))).toBeLessThan(0.03);
  expect(slips.toSorted((a, b) => a - b)[Math.floor(0.95 * slips.length)] * HZ).toBeLessThan(0.05);
});

test("through a quick turn on to a wall and back no bone leaps, and rotation.y is then the yaw again", () => {
  const world = s.createWorld();
  s.addMesh(world, toMesh(floor(), box([0.4, 0, -9], [2, 9, 9])));
  const { hero, view, run } = show(world, { yaw: 2.5 });
  const frames = [vec3(-1, 0, 0), vec3(0, 1, 0)].flatMap((up) => {
    s.setCharacterUp(world, hero, up);
    return run(1, () => listBones(view));
  });
  const leaps = frames.slice(1).flatMap((bones, i) => bones.map((it, k) => it.distanceTo(frames[i][k])));

  expect(Math.max(...leaps) * HZ).toBeLessThan(12);
  expect(view.object.rotation.toArray()).toEqual([0, expect.closeTo(2.5), 0, "XYZ"]);
});
