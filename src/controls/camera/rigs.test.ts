import * as s from "surefoot";
import { applyControls, createControls, findTapRay, updateCamera } from "surefoot/controls";
import { fly } from "surefoot/features";
import { bakeNavigation, setClickToMove } from "surefoot/npc";
import { Quaternion, Vector3 } from "three";
import { describe, expect, test } from "vitest";
import { addBox } from "../../../testing/characters.ts";
import { TILTED_UP, tilt } from "../../../testing/planets.ts";

const PERSPECTIVES = ["thirdPerson", "firstPerson", "overShoulder", "lockOn", "topDown", "sideOn"];
const vector = (it) => new Vector3().copy(it);

function createPlayer(options = {}, { leftHanded = false, world = createFloor(), up = undefined } = {}) {
  const hero = s.spawnCharacter(world, { features: [fly], up });
  const camera = { position: new Vector3(), quaternion: new Quaternion(), leftHanded };
  let held = {};
  const device = { read: (intent) => Object.assign(intent, held), dispose() {} };
  const controls = createControls(world, hero, camera, { devices: [device], ...options });
  function play(frames, intent = {}, each = undefined) {
    held = intent;
    for (let frame = 0; frame < frames; frame++) {
      applyControls(controls, 1 / 60);
      s.advanceWorld(world, 1 / 60);
      updateCamera(controls, 1 / 60);
      each?.();
    }
  }
  /** Where a point is in the picture, as slopes to the right and up. */
  function project(point) {
    const { x, y, z } = vector(point).sub(camera.position).applyQuaternion(camera.quaternion.clone().invert());
    const depth = leftHanded ? z : -z;
    return { x: x / depth, y: y / depth, depth };
  }
  const spawn = (x, z) => s.spawnCharacter(world, { position: { x, y: 0, z } });
  return { world, hero, camera, controls, play, project, spawn };
}

function createFloor() {
  const world = s.createWorld();
  addBox(world, [199, 1, 199], [0, -0.5, 0]);
  return world;
}

describe.each([false, true])("with leftHanded %s", (leftHanded) => {
  test.each(PERSPECTIVES)("in %s, the stick's right is the picture's", (perspective) => {
    const { hero, camera, play } = createPlayer({ perspective, yaw: 0.7 }, { leftHanded });
    play(10, { right: 1 });
    expect(new Vector3(1, 0, 0).applyQuaternion(camera.quaternion).dot(hero.input.move)).toBeCloseTo(1);
    expect(new Vector3(0, 1, 0).applyQuaternion(camera.quaternion).y).toBeGreaterThan(0);
  });

  test("looking right and down moves the scene left and up, and a tap goes through what is under it", () => {
    const { camera, play, project } = createPlayer({ perspective: "firstPerson" }, { leftHanded });
    const point = new Vector3(0, 1.65, 10);
    play(1, { lookRight: 0.2, lookDown: 0.1 });
    const { x, y, depth } = project(point);
    expect([x < 0, y > 0, depth > 0]).toEqual([true, true, true]);

    const slope = Math.tan((25 * Math.PI) / 180);
    const [origin, direction] = findTapRay(camera, { x: x / slope, y: y / slope, aspect: 1 });
    expect(point.sub(origin).angleTo(vector(direction))).toBeCloseTo(0);
  });

  test("over the right shoulder, it aims at what is in the middle of the picture", () => {
    const { world, hero, play, project } = createPlayer({ perspective: "overShoulder", pitch: 0.1 }, { leftHanded });
    addBox(world, [20, 9, 1], [0, 0, 5]);
    play(5);
    const { point } = s.castRay(world, { x: 0, y: 1.45, z: 0 }, hero.input.aim);
    expect(project(hero.state.position).x).toBeLessThan(-0.15);
    expect(project(point)).toMatchObject({ x: expect.closeTo(0), y: expect.closeTo(0) });
  });

  test("side-on runs along x at full speed, and up on the stick aims or flies but never leaves the lane", () => {
    const { hero, play } = createPlayer({ perspective: "sideOn", strafe: true }, { leftHanded });
    play(60, { right: Math.SQRT1_2, forward: Math.SQRT1_2, lookRight: 0.1, lookDown: 0.1 });
    expect(hero.state.velocity.x).toBeCloseTo(hero.settings.speed);
    expect(hero.input.aim).toMatchObject({ x: expect.closeTo(Math.SQRT1_2), y: expect.closeTo(Math.SQRT1_2) });
    hero.input.fly = true;
    play(60, { forward: 1 });
    expect(hero.state.position.y).toBeGreaterThan(3);
    expect(hero.state.position.z).toBeCloseTo(0);
  });
});

test.each(PERSPECTIVES.slice(2))("%s looks and steers with another up as it does upright", (perspective) => {
  const [upright, tilted] = [undefined, TILTED_UP].map((up) => {
    const world = s.createWorld({ up, gravity: 0 });
    const target = up ? tilt({ x: 3, y: 2, z: 9 }) : { x: 3, y: 2, z: 9 };
    const player = createPlayer({ perspective, target }, { world, up });
    player.play(90, { right: 1 });
    return { ...player, target };
  });
  const describeView = ({ hero, project }) => {
    const { position, up } = hero.state;
    const points = [position, vector(position).add(up), vector(position).add(hero.input.move)];
    return points.flatMap((it) => Object.values(project(it)));
  };
  expect(describeView(tilted)).toEqual(describeView(upright).map((it) => expect.closeTo(it, 2)));
});

test.each(PERSPECTIVES)("from %s the camera glides to each other perspective, and finds its settings again", (from) => {
  const { controls, camera, play, spawn } = createPlayer({ perspective: from });
  spawn(6, 4);
  play(60);
  const { pitch, distance } = controls;
  for (const to of PERSPECTIVES.slice(2).flatMap((it) => [it, from])) {
    controls.perspective = to;
    let last = { position: camera.position.clone(), quaternion: camera.quaternion.clone(), step: 0 };
    play(90, {}, () => {
      const step = camera.position.distanceTo(last.position);
      // A swing right round is fast in its middle, so a jump shows as a sudden change of speed.
      expect(Math.abs(step - last.step)).toBeLessThan(0.7);
      expect(camera.quaternion.angleTo(last.quaternion)).toBeLessThan(0.17);
      last = { position: camera.position.clone(), quaternion: camera.quaternion.clone(), step };
    });
  }
  expect(controls).toMatchObject({ pitch, distance });
});

test.each(PERSPECTIVES)("in %s the lens never touches a wall among pillars and under a roof", (perspective) => {
  const { world, camera, play } = createPlayer({ perspective, target: { x: 30, y: 1, z: 5 } });
  for (let x = -20; x < 20; x += 4) for (const z of [-6, 3, 11]) addBox(world, [1, 30, 1], [x + 1.5, 0, z]);
  addBox(world, [8, 0.5, 30], [-12, 4, 0]);
  const check = () => expect(s.overlapSphere(world, camera.position, { radius: 0.09 })).toBeNull();
  for (const right of [1, -1, -1, 1]) play(120, { right, forward: 0.2, lookRight: 0.004 }, check);
});

test("over the shoulder, a wall at that side takes the offset and leaves the boom", () => {
  const { world, controls, play } = createPlayer({ perspective: "overShoulder" });
  addBox(world, [1, 9, 99], [-0.87, 0, 0]);
  play(30, { forward: 1 });
  expect(controls.reach).toBeCloseTo(2.5);
});

test("a side-on camera lets a pillar pass, and a top-down one comes in under a roof unless told not to", () => {
  const side = createPlayer({ perspective: "sideOn" });
  addBox(side.world, [1, 9, 1], [4, 0, 3]);
  side.play(120, { right: 1 }, () => expect(side.controls.reach).toBe(11));

  const reaches = [0.6, Infinity].map((occlusionTime) => {
    const { world, controls, play } = createPlayer({ perspective: "topDown", occlusionTime });
    addBox(world, [30, 0.5, 30], [0, 6, 15]);
    play(180, { forward: 1 });
    return controls.reach;
  });
  expect(reaches).toEqual([expect.closeTo(4.5, 0), 14]);
});

test("a top-down camera rises to see behind a wall, and sinks again in the open", () => {
  const { world, hero, camera, controls, play } = createPlayer({ perspective: "topDown" });
  addBox(world, [30, 4, 1], [0, 2, -3]);
  play(180, { forward: -1 }, () => expect(controls.reach).toBe(14));
  expect(camera.position.z).toBeCloseTo(hero.state.position.z, 1);
  play(60, { forward: 1 });
  play(90);
  expect(hero.state.position.z - camera.position.z).toBeCloseTo(14 * Math.cos(1.15), 1);
});

test.each([3, -3])("side-on, a click on the floor at a depth of %i m keeps the character in its plane", (z) => {
  const world = s.createWorld();
  addBox(world, [16, 1, 10], [0, -0.5, 0]);
  const { hero, controls, play, project } = createPlayer({ perspective: "sideOn" }, { world });
  setClickToMove(controls, bakeNavigation(world, { character: hero }));
  play(1);
  const { x, y } = project({ x: 3, y: 0, z });
  const slope = Math.tan((25 * Math.PI) / 180);
  play(1, { tap: { x: x / slope, y: y / slope, aspect: 1 } });
  play(120);
  expect(hero.state.position.x).toBeGreaterThan(2);
  expect(hero.state.position.z).toBeCloseTo(0);
});

describe("lock-on", () => {
  test("stops under a target that is overhead, with both in the picture", () => {
    const target = { x: 0, y: 6, z: 5 };
    const { hero, play, project } = createPlayer({ perspective: "lockOn", target });
    play(240, { forward: 1 }, () => expect(hero.state.yaw).toBeCloseTo(0));
    expect(hero.state.position.z).toBeGreaterThan(4.5);
    for (const it of [target, vector(hero.state.position).setY(1.5)]) expect(Math.abs(project(it).y)).toBeLessThan(0.4);
  });

  test("finds and loses targets for a game that writes its own input", () => {
    const { world, controls, spawn } = createPlayer({ perspective: "lockOn" });
    const foe = spawn(1, 4);
    updateCamera(controls, 1 / 60);
    expect(controls.target).toBe(foe);
    s.removeCharacter(world, foe);
    updateCamera(controls, 1 / 60);
    expect(controls.target).toBeNull();
  });

  test("keeps the target in the middle and the hero in view, while sideways circles it", () => {
    const { hero, controls, play, project, spawn } = createPlayer({ perspective: "lockOn" });
    const foe = spawn(2, 5);
    play(240, { right: 1, lookDown: 0.1 });
    const chest = vector(foe.state.position).setY(1.26);
    expect(controls.target).toBe(foe);
    expect(Math.hypot(project(chest).x, project(chest).y)).toBeLessThan(0.06);
    expect(Math.abs(project(hero.state.position).y)).toBeLessThan(0.4);
    expect(vector(hero.state.position).distanceTo(foe.state.position)).toBeLessThan(7);
    expect(chest.sub(hero.state.position).setY(0).angleTo(vector(hero.input.face))).toBeLessThan(0.05);
  });

  test("chooses among those in sight, moves on at a flick, and lets go of one that is removed", () => {
    const { world, controls, play, spawn } = createPlayer({ perspective: "lockOn" });
    const [friend, , ahead, right] = [spawn(0, 3), spawn(0, 12), spawn(2, 7), spawn(-5, 6), spawn(0, -2)];
    addBox(world, [3, 9, 1], [0, 0, 10]);
    controls.canLockOn = (it) => it !== friend;
    play(60);
    expect(controls.target).toBe(ahead);
    play(3, { lookRight: 0.1 });
    expect(controls.target).toBe(right);

    for (const it of [right, ahead]) s.removeCharacter(world, it);
    play(1);
    const { yaw } = controls;
    play(1, { lookRight: 0.5 });
    expect([controls.target, controls.yaw]).toEqual([null, yaw - 0.5]);
  });

  test("keeps a target that the game chose, however far, and holds still under one that is overhead", () => {
    const { controls, play, spawn } = createPlayer({ perspective: "lockOn" });
    spawn(1, 4);
    const far = spawn(0, 80);
    controls.target = far;
    play(60, { lookRight: 0.1 });
    expect(controls.target).toBe(far);
    controls.target = { x: 0.001, y: 5, z: 0 };
    play(60);
    expect(controls.yaw).toBeCloseTo(0, 1);
  });
});

test("a wrong perspective or target is refused as it is set", () => {
  const { controls } = createPlayer();
  expect(() => Object.assign(controls, { perspective: "top" })).toThrow(/"topDown".*got "top"/);
  expect(() => Object.assign(controls, { target: { position: {} } })).toThrow("an object's position");
  expect(controls).toMatchObject({ perspective: "thirdPerson", target: null });
});
