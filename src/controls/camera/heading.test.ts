import * as s from "surefoot";
import { applyControls, createControls, updateCamera } from "surefoot/controls";
import { crouch } from "surefoot/features";
import { PerspectiveCamera, Vector3 } from "three";
import { expect, test } from "vitest";
import { createPlanetWorld, TILT, TILTED_UP, tilt } from "../../../testing/planets.ts";
import { box, floor, toMesh } from "../../../testing/shapes.ts";
import { distance, vec3 } from "../../base/vector.ts";
import { findFacing, findYawTowards } from "../../character/facing.ts";

const HZ = 144;

/** `play` gives the camera and the input in each frame. */
function createPlayer(world, spawn, options = {}) {
  const hero = s.spawnCharacter(world, spawn);
  const held = {};
  const device = { read: (intent) => Object.assign(intent, structuredClone(held)), dispose() {} };
  const camera = new PerspectiveCamera();
  const controls = createControls(world, hero, camera, { devices: [device], ...options });
  function play(seconds, intent = {}) {
    Object.assign(held, intent);
    return Array.from({ length: Math.round(seconds * HZ) }, () => {
      applyControls(controls, 1 / HZ);
      s.advanceWorld(world, 1 / HZ);
      updateCamera(controls, 1 / HZ);
      const [look, top] = [new Vector3(0, 0, -1), new Vector3(0, 1, 0)].map((it) =>
        it.applyQuaternion(camera.quaternion),
      );
      const { position, up } = structuredClone(hero.state);
      return {
        lens: camera.position.clone(),
        turn: camera.quaternion.clone(),
        look,
        top,
        position,
        up,
        ...structuredClone(hero.input),
      };
    });
  }
  return { hero, controls, play };
}

/** Radians per second from each frame to the next. */
const listRates = (frames) => frames.slice(1).map(({ turn }, i) => turn.angleTo(frames[i].turn) * HZ);

test.each(["thirdPerson", "firstPerson"])(
  "in %s, a tilted level looks and steers as it does upright",
  (perspective) => {
    const [upright, tilted] = [false, true].map((isTilted) => {
      const world = s.createWorld({ up: isTilted ? TILTED_UP : undefined });
      s.addMesh(world, { ...toMesh(floor(), box([-9, 0, -3], [9, 5, -2])), rotation: isTilted ? TILT : undefined });
      const { hero, controls, play } = createPlayer(world, { features: [crouch] }, { perspective });
      controls.yaw = hero.state.yaw = findYawTowards(hero, isTilted ? tilt(vec3(0, 0, 1)) : vec3(0, 0, 1));
      const frames = play(1, { forward: 0.6, right: 0.3, lookRight: 0.01, lookDown: 0.002, buttons: { crouch: true } });
      const vectors = frames.flatMap(({ lens, look, top, move, face, aim }) => [lens, look, top, move, face, aim]);
      return isTilted ? vectors.map((it) => tilt(it, -1)) : vectors;
    });
    expect(Math.max(...upright.map((it, i) => distance(it, tilted[i])))).toBeLessThan(1e-4);
  },
);

test.each([0, 0.01, 0.3])(
  "holding forward laps a planet %f radians from its poles, and the camera turns evenly",
  (miss) => {
    const { hero, controls, play } = createPlayer(createPlanetWorld(), { position: vec3(0, 0, 8) });
    const ahead = new Vector3(Math.sin(miss), Math.cos(miss), 0);
    controls.yaw = findYawTowards(hero, ahead);
    const axle = new Vector3(0, 0, 1).cross(ahead);
    const frames = play(11, { forward: 1 }).slice(HZ);

    expect(Math.min(...frames.map(({ up }) => up.y))).toBeLessThan(-0.95);
    expect(Math.max(...frames.map(({ position }) => Math.abs(axle.dot(position))))).toBeLessThan(0.1);
    expect(Math.max(...frames.map(({ top }) => Math.abs(axle.dot(top))))).toBeLessThan(0.02);
    const rates = listRates(frames);
    expect([Math.min(...rates), Math.max(...rates)]).toEqual([expect.closeTo(0.6, 1), expect.closeTo(0.6, 1)]);
  },
);

test.each([6, Infinity])(
  "turned right over at %f radians a second, the camera rolls smoothly, and later comes level",
  (tiltSpeed) => {
    const world = s.createWorld();
    s.addMesh(world, toMesh(floor(), floor({ y: 6 })));
    const { hero, controls, play } = createPlayer(world, { tiltSpeed, yaw: 1 });
    const before = play(0.1);
    s.setCharacterUp(world, hero, vec3(0, -1, 0));
    const frames = [...before, ...play(3)];
    expect(Math.max(...listRates(frames))).toBeLessThan(Math.min(1.2 * tiltSpeed, Math.PI * controls.tiltRate));
    for (const { lens } of frames) expect(s.overlapSphere(world, lens, { radius: 0.2 })).toBeNull();
    expect(frames.at(-1).top.y).toBeLessThan(-0.9);
    expect(frames.at(-1).look.dot(findFacing(vec3(), hero))).toBeGreaterThan(0.9);

    s.setCharacterUp(world, hero, vec3(0, 1, 0));
    expect(play(3).at(-1).turn.angleTo(before[0].turn)).toBeLessThan(1e-6);
  },
);

test("from a floor on to a wall, the camera keeps the character in view and out of arm's reach", () => {
  const world = s.createWorld();
  s.addMesh(world, toMesh(floor({ x: [-20, 20], z: [-20, 20] }), box([-9, 0, 5], [9, 30, 6])));
  s.addGravityField(world, { min: vec3(-9, 0, 3), max: vec3(9, 30, 5), down: vec3(0, 0, 1) });
  const frames = createPlayer(world, {}).play(4, { forward: 1 });
  const rates = listRates(frames);

  expect(Math.min(...frames.map(({ lens, position }) => lens.distanceTo(position)))).toBeGreaterThan(4);
  expect(Math.max(...rates.slice(1).map((rate, i) => Math.abs(rate - rates[i])))).toBeLessThan(1);
  expect(frames.at(-1).top.z).toBeLessThan(-0.95);
});

test("a teleport cuts to the new up, and a yaw that is written after it is in the new frame", () => {
  const world = createPlanetWorld();
  const { hero, controls, play } = createPlayer(world, { position: vec3(8, 0, 0), yaw: 2 }, { pitch: 0 });
  play(0.1);
  s.teleportCharacter(world, hero, vec3(0, -8, 0.01), { yaw: 2 });
  controls.yaw = 2;
  const [{ look, top }] = play(1 / HZ);
  expect([distance(look, findFacing(vec3(), hero)), distance(top, hero.state.up)]).toEqual([
    expect.closeTo(0),
    expect.closeTo(0),
  ]);
});

test("crouch dives along the character's own up", () => {
  const world = s.createWorld({ up: vec3(0, 0, 1) });
  const features = [s.defineFeature({ name: "own", version: 1, modes: { own: { swims: true } } })];
  const { hero, play } = createPlayer(world, { features });
  s.setMode(world, hero, "own");
  expect(distance(play(1 / HZ, { buttons: { crouch: true } })[0].move, vec3(0, 0, -1))).toBeLessThan(1e-9);
});

test.each([0, 1])(
  "with a camera of the game's own, after %i s of ours, the aim keeps to the ground plane",
  (seconds) => {
    const world = createPlanetWorld();
    const { hero, controls, play } = createPlayer(world, { position: vec3(0, 8, 0) }, { pitch: 0, strafe: true });
    play(0, { forward: 1 });
    play(seconds);
    for (let frame = 0; frame < 4 * HZ; frame++) {
      applyControls(controls, 1 / HZ);
      s.advanceWorld(world, 1 / HZ);
    }
    expect(hero.state.up.y).toBeLessThan(0);
    expect(distance(hero.input.aim, hero.input.face)).toBeLessThan(1e-9);
  },
);
