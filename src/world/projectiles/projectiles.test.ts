import { describe, expect, test } from "vitest";
import { createRandom } from "../../../testing/random.ts";
import { box, floor, profile, terrain, toMesh } from "../../../testing/shapes.ts";
import { along, pointNear, randomDirection } from "../../../testing/soups.ts";
import { createPose } from "../../base/pose.ts";
import { distance, padBox, vec3 } from "../../base/vector.ts";
import { createMesh } from "../../collision/mesh.ts";
import {
  addMesh,
  advanceWorld,
  createWorld,
  getProjectileDrawPosition,
  listProjectiles,
  overlapSphere,
  removeMesh,
  removeProjectile,
  spawnCharacter,
  spawnProjectile,
  stepWorld,
} from "../../index.ts";
import { insertMesh } from "../moving/motion.ts";

const RATES = [20, 60, 240];
const GROUND = floor({ x: [-40, 40], z: [-6, 6], cell: 1 });

function worldOf(tickRate, ...shapes) {
  const world = createWorld({ tickRate });
  addMesh(world, toMesh(...shapes));
  return world;
}

function run(world, seconds, afterTick = () => {}) {
  const events = [];
  for (let tick = 0; tick < Math.round(seconds * world.tickRate); tick++) {
    stepWorld(world);
    events.push(...world.events);
    afterTick();
  }
  return events;
}

function addMoving(world, shape, poseAt) {
  const mesh = createMesh("addMoving", { ...toMesh(shape), key: `moving ${world.meshes.size}` });
  const motion = { from: createPose(), to: createPose(), tick: -1, radius: 99, lowest: -99 };
  motion.catchUp = (tick) => {
    poseAt((tick - 1) / world.tickRate, motion.from);
    poseAt(tick / world.tickRate, motion.to);
    motion.tick = tick;
  };
  mesh.motion = motion;
  padBox(mesh.reach, mesh.reach, 99);
  insertMesh(world, mesh);
}

function expectRest(world, ball, support = "ground") {
  const before = { ...ball.state.position };
  const events = run(world, 1, () => {
    expect(ball.state.position).toEqual(before);
    expect(ball.state.support).toBe(support);
  });
  expect(distance(ball.state.velocity, vec3())).toBe(0);
  expect(events).toEqual([]);
}

describe.each(RATES)("at %i Hz", (rate) => {
  test("C13: it flies straight without gravity, is in contact at the floor, and has no ground edges", () => {
    const world = worldOf(rate, GROUND);
    const shot = spawnProjectile(world, { position: vec3(0, 1, 0), velocity: vec3(10, -1, 0), gravityScale: 0 });
    expect(run(world, 0.5)).toEqual([]);
    expect(shot.state).toMatchObject({ position: { x: expect.closeTo(5, 9) }, support: "air" });
    const events = run(world, 1);
    expect(events.map(({ type }) => type)).toEqual(["projectileHit"]);
    expect(events[0]).toMatchObject({ point: { x: expect.closeTo(9.5) }, velocity: { x: 10, y: -1 }, character: null });
    expect(shot.state).toMatchObject({
      position: { x: expect.closeTo(15), y: expect.closeTo(0.05) },
      support: "ground",
    });
  });

  test("a grenade bounces, slides and rests where the closed form says", () => {
    const world = worldOf(rate, GROUND);
    const ball = spawnProjectile(world, { position: vec3(0, 2.55, 0), velocity: vec3(4, 0, 0), restitution: 0.5 });
    const hits = run(world, 3);
    // It lands at 10 m/s after 0.5 s, and each of four hops is half as long as the last.
    expect(hits.map(({ point }) => point.x)).toEqual([2, 4, 5, 5.5, 5.75].map((x) => expect.closeTo(x, 1)));
    expect(ball.state.position.x).toBeCloseTo(5.75 + 16 / 20, 1);
    expectRest(world, ball);
  });

  test("a perfect bounce keeps its height", () => {
    const world = worldOf(rate, GROUND);
    const { state } = spawnProjectile(world, { position: vec3(0, 2, 0), restitution: 1 });
    run(world, 20);
    expect(state.position.y + state.velocity.y ** 2 / 40).toBeCloseTo(2, 6);
  });

  test("it rests on a gentle slope, slides down a steep one, and is held by a V", () => {
    const slope = (rise) =>
      profile([
        [-9, 9 * rise],
        [9, -9 * rise],
      ]);
    const gentle = worldOf(rate, slope(0.4));
    const resting = spawnProjectile(gentle, { position: vec3(0, 0.1, 0) });
    run(gentle, 1);
    expectRest(gentle, resting);

    const steep = worldOf(rate, slope(Math.sqrt(3)));
    const sliding = spawnProjectile(steep, { position: vec3(0, 0.1, 0), friction: 0 });
    run(steep, 0.5);
    expect(sliding.state.support).toBe("steep");
    expect(distance(sliding.state.velocity, vec3())).toBeCloseTo(8.66, 2);

    const trough = worldOf(
      rate,
      profile([
        [-1, 3],
        [0, 0],
        [1, 3],
      ]),
    );
    const wedged = spawnProjectile(trough, { position: vec3(0.5, 3, 0), restitution: 0.6, radius: 0.2 });
    run(trough, 4);
    expectRest(trough, wedged);
  });

  test("nothing leaves a closed room or sinks into its clutter, at any speed", () => {
    const random = createRandom("room", rate);
    const world = worldOf(
      rate,
      box([-3, 0, -3], [3, 3, 3], 1),
      box([1, 0, 1], [2, 1, 2]),
      profile([
        [-3, 1],
        [-1, 0],
      ]),
    );
    const shots = Array.from({ length: 30 }, () =>
      spawnProjectile(world, {
        position: pointNear(random, vec3(0, 2, 0), 0.5),
        velocity: along(vec3(), randomDirection(random), 10 ** random(0, 4)),
        radius: 10 ** random(-3, -0.5),
        restitution: random() < 0.3 ? 0 : random(0, 1),
      }),
    );
    const isAstray = ({ state: { position }, settings: { radius } }) =>
      Math.max(Math.abs(position.x), Math.abs(position.z), 2 * Math.abs(position.y - 1.5)) > 3 ||
      overlapSphere(world, position, { radius })?.depth > 1e-4;
    run(world, 1.5, () => expect(shots.filter(isAstray)).toEqual([]));
  });

  test("a fast wall sweeps it along, and a lift and a turntable carry it", () => {
    const world = createWorld({ tickRate: rate });
    addMoving(world, box([-1, -1, -1], [-0.99, 1, 1]), (seconds, pose) =>
      Object.assign(pose.position, { x: 40 * seconds }),
    );
    addMoving(world, floor({ x: [-1, 1], z: [9, 11] }), (seconds, pose) =>
      Object.assign(pose.position, { y: Math.sin(2 * seconds) }),
    );
    addMoving(world, floor({ x: [-3, 3], z: [-3, 3] }), (seconds, { position, rotation }) => {
      position.z = 20;
      Object.assign(rotation, { y: Math.sin(seconds / 2), w: Math.cos(seconds / 2) });
    });
    const swept = spawnProjectile(world, { position: vec3(), gravityScale: 0 });
    const lifted = spawnProjectile(world, { position: vec3(0, 0.05, 10) });
    const turned = spawnProjectile(world, { position: vec3(2, 0.05, 20), velocity: vec3(0, 0, -2) });
    run(world, 2, () => {
      expect(lifted.state.position.y).toBeCloseTo(0.05 + Math.sin((2 * world.tick) / rate), 2);
      expect(turned.state.support).toBe("ground");
    });
    expect(swept.state.position.x).toBeCloseTo(80 - 0.99 + 0.05);
    expect(distance(turned.state.position, vec3(2 * Math.cos(2), 0.05, 20 - 2 * Math.sin(2)))).toBeLessThan(0.02);
  });

  test("it ends with its lifetime, or on falling out", () => {
    const world = worldOf(rate, GROUND);
    spawnProjectile(world, { position: vec3(0, 9, 0), lifetime: 0.1 });
    spawnProjectile(world, { position: vec3(0, -1, 0) });
    expect(run(world, 2)).toMatchObject([
      { type: "projectileEnd", cause: "lifetime", tick: rate / 10 },
      { cause: "fellOut" },
    ]);
    expect(listProjectiles(world)).toEqual([]);
  });
});

test("throws over rough ground come to rest in the same places at every rate", () => {
  const hills = terrain((x, z) => 0.3 * Math.sin(1.7 * x + z), { cell: 1, x: [-20, 20], z: [-20, 20] });
  const [slow, ...others] = RATES.map((rate) => {
    const random = createRandom("throws");
    const world = worldOf(rate, hills);
    const balls = Array.from({ length: 10 }, () =>
      spawnProjectile(world, { position: vec3(0, 3, 0), velocity: pointNear(random, vec3(), 4), restitution: 0.5 }),
    );
    run(world, 6);
    expect(balls.map(({ state }) => distance(state.velocity, vec3()))).toEqual(Array(10).fill(0));
    return balls.map(({ state }) => state.position);
  });
  for (const places of others) expect(Math.max(...places.map((at, i) => distance(at, slow[i])))).toBeLessThan(1e-6);
});

test("a bullet passes its owner and stops at the first character", () => {
  const world = worldOf(60, GROUND);
  const [owner, target] = [-1, 5, 6].map((x) => spawnCharacter(world, { position: vec3(x, 0, 0) }));
  stepWorld(world);
  const options = { position: vec3(-2, 1, 0), velocity: vec3(900, 0, 0), gravityScale: 0, removeOnHit: true, owner };
  const bullet = spawnProjectile(world, options);
  const ghost = spawnProjectile(world, { ...options, hitsCharacters: false });
  stepWorld(world);
  expect(world.events.map(({ type }) => type)).toEqual(["projectileHit", "projectileEnd"]);
  expect(world.events[0].character).toBe(target);
  expect(bullet.state.position.x).toBeCloseTo(4.6);
  expect(listProjectiles(world)).toEqual([ghost]);
});

test("dropped at floor level it comes to lie on the floor, rides a conveyor, and falls when that goes", () => {
  const world = createWorld();
  const belt = addMesh(world, { ...toMesh(GROUND), surface: { conveyor: vec3(2, 0, 0) } });
  const { state } = spawnProjectile(world, { position: vec3(), radius: 0.25 });
  run(world, 1);
  expect(state).toMatchObject({ position: { y: expect.closeTo(0.25) }, velocity: { x: expect.closeTo(2) } });
  removeMesh(world, belt);
  stepWorld(world);
  expect(state.support).toBe("air");
});

test("it is drawn between its last two ticks, and removing it twice is harmless", () => {
  const world = createWorld({ tickRate: 20 });
  const shot = spawnProjectile(world, { position: vec3(), velocity: vec3(20, 0, 0), gravityScale: 0 });
  advanceWorld(world, 0.125);
  expect(getProjectileDrawPosition(world, shot).x).toBeCloseTo(1.5);
  removeProjectile(world, shot);
  removeProjectile(world, shot);
  stepWorld(world);
  expect(shot.state.position.x).toBeCloseTo(2);
});

test.each([
  [{ position: undefined }, /spawnProjectile: position must be an object/],
  [{ velocity: vec3(Number.NaN) }, /velocity.x .* NaN/],
  [{ radius: 0 }, /radius .* use castRay/],
  [{ restitution: 2 }, /restitution .* from 0 to 1/],
  [{ lifetime: -1 }, /lifetime .* -1/],
  [{ removeOnHit: "yes" }, /removeOnHit must be true or false/],
  [{ owner: spawnCharacter(createWorld(), { position: vec3() }) }, /owner: .* not in this world/],
])("bad options are named, and spawn nothing: %#", (options, message) => {
  const world = createWorld();
  expect(() => spawnProjectile(world, { position: vec3(), ...options })).toThrow(message);
  expect(spawnProjectile(world, { position: vec3() }).id).toBe(1);
});

test("a NaN written into its state stops the tick before anything moves", () => {
  const world = createWorld();
  spawnProjectile(world, { position: vec3() }).state.velocity.y = Number.NaN;
  expect(() => stepWorld(world)).toThrow(/projectile 1's state.velocity.y/);
  expect(world.tick).toBe(0);
});
