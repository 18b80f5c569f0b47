// Projectiles among things that move by themselves, and far from everything.
import * as s from "surefoot";
import { crouch } from "surefoot/features";
import { describe, expect, test } from "vitest";
import { at, block, play, RATES, slab, turn } from "../../../testing/moving.ts";
import { createRandom } from "../../../testing/random.ts";
import { box, floor, profile, toMesh } from "../../../testing/shapes.ts";

const MINE = { gravityScale: 0, removeOnHit: true };
const WALL = box([5, 0, -9], [6, 4, 9]);

function worldOf(tickRate, ...shapes) {
  const world = s.createWorld({ tickRate });
  s.addMesh(world, toMesh(floor({ x: [-60, 60], z: [-60, 60] }), ...shapes));
  return world;
}

function spawnRunner(world, options = {}) {
  const runner = s.spawnCharacter(world, options);
  runner.input.move.x = 1;
  return runner;
}

function playShots(world, seconds, afterTick = undefined) {
  return play(world, seconds, afterTick).filter(({ type }) => type.startsWith("projectile"));
}

/** A mesh that goes from `from` at a steady velocity, for two seconds. */
function addMover(world, triangles, from, { x, y, z }, rotation = turn("z", 0)) {
  const poseAt = (seconds, pose) => {
    const time = Math.min(seconds, 2);
    Object.assign(pose.position, at(from.x + x * time, from.y + y * time, from.z + z * time));
    Object.assign(pose.rotation, rotation);
  };
  return s.addPlatform(world, { ...triangles, poseAt });
}

describe.each(RATES)("at %i Hz", (rate) => {
  test.each([1, 6, 60])("a runner at %i m/s sets off a hovering mine, where it first touches it", (speed) => {
    const world = worldOf(rate);
    const runner = spawnRunner(world, { speed, acceleration: Infinity });
    s.spawnProjectile(world, { ...MINE, position: at(2, 1, 0) });
    const [hit, end, ...more] = playShots(world, 2);
    expect(hit.character).toBe(runner);
    expect(hit).toMatchObject({ point: { x: expect.closeTo(1.95), y: 1 }, normal: { x: 1 } });
    expect([end.cause, more]).toEqual(["hit", []]);
  });

  test("so do a faller, a rider, and a runner who overtakes a slow shot", () => {
    const world = worldOf(rate);
    addMover(world, slab(), at(0, 1, 20), at(4, 0, 0));
    const characters = [at(0, 20, 10), at(0, 1, 20)].map((position) => s.spawnCharacter(world, { position }));
    characters.push(spawnRunner(world));
    s.spawnProjectile(world, { ...MINE, position: at(0, 3, 10) });
    s.spawnProjectile(world, { ...MINE, position: at(4, 2, 20) });
    s.spawnProjectile(world, { ...MINE, position: at(2, 1, 0), velocity: at(1, 0, 0) });
    const hits = playShots(world, 2).filter(({ type }) => type === "projectileHit");
    expect(hits.map((hit) => [hit.projectile.id, hit.character?.id]).sort()).toEqual(
      characters.map(({ id }) => [id, id]),
    );
  });

  test("a bullet meets a runner where it is at that moment, and not where it ends the tick", () => {
    const world = worldOf(rate);
    const runner = spawnRunner(world, { speed: 2 * rate, acceleration: Infinity });
    const [early] = [0.2, 2].map((x) =>
      s.spawnProjectile(world, { ...MINE, position: at(x, 1, -1), velocity: at(0, 0, 10 * rate) }),
    );
    const hits = playShots(world, 1 / rate).filter(({ type }) => type === "projectileHit");
    expect(runner.state.position.x).toBeCloseTo(2);
    expect(hits.map(({ projectile }) => projectile)).toEqual([early]);
  });

  test("a teleport, an owner and a near miss set nothing off", () => {
    const world = worldOf(rate);
    const owner = spawnRunner(world);
    const jumper = s.spawnCharacter(world, { position: at(0, 0, 9) });
    s.spawnProjectile(world, { ...MINE, position: at(2, 1, 0), owner });
    s.spawnProjectile(world, { ...MINE, position: at(2, 1, 0.41) });
    s.spawnProjectile(world, { ...MINE, position: at(2, 1, 9) });
    s.stepWorld(world);
    s.teleportCharacter(world, jumper, at(4, 0, 9));
    expect(playShots(world, 2)).toEqual([]);
  });

  test.each([
    ["hovers", { position: at(2, 1, 0.1), gravityScale: 0 }],
    ["lies on the floor", { position: at(2, 0.2, 0.1), radius: 0.2 }],
  ])("a runner knocks aside a ball that %s, with one hit", (_, options) => {
    const world = worldOf(rate);
    const runner = spawnRunner(world);
    const { state, settings } = s.spawnProjectile(world, options);
    const events = playShots(world, 2, () => {
      const overlap = s.overlapSphere(world, state.position, { radius: settings.radius, characters: true });
      expect(overlap?.depth ?? 0).toBeLessThan(1e-3);
    });
    expect(events.filter(({ character }) => character === runner)).toHaveLength(1);
    expect(state.position.z).toBeGreaterThan(0.39);
  });

  test.each([0, 0.8])(
    "a runner who traps a ball of restitution %d at a wall neither destroys nor buries it",
    (restitution) => {
      const world = worldOf(rate, WALL);
      spawnRunner(world);
      const ball = s.spawnProjectile(world, { position: at(4, 1, 0), gravityScale: 0, radius: 0.2, restitution });
      playShots(world, 2);
      expect(playShots(world, 1)).toEqual([]);
      expect(s.listProjectiles(world)).toEqual([ball]);
      expect(ball.state.position.x).toBeLessThan(4.801);
    },
  );

  test.each([0.2, 3, 40].flatMap((speed) => [0, 0.5, 1].map((restitution) => [speed, restitution])))(
    "a press at %d m/s crushes a ball of restitution %d against the floor",
    (speed, restitution) => {
      const world = worldOf(rate);
      addMover(world, slab(), at(0, 0.4 + speed / 2, 0), at(0, -speed, 0));
      s.spawnProjectile(world, { position: at(0, 0.1, 0), radius: 0.1, restitution });
      const end = playShots(world, 2).at(-1);
      expect(end).toMatchObject({ type: "projectileEnd", cause: "hit" });
      expect(Math.abs(end.tick - rate / 2)).toBeLessThan(1 + rate / 20);
    },
  );

  test("a pusher crushes a ball at a wall, and a lift at a ceiling", () => {
    const world = worldOf(rate, WALL, box([-9, 3, 18], [9, 4, 22]));
    addMover(world, block([-1, 0, -1], [0, 2, 1]), at(0, 0, 0), at(4, 0, 0));
    addMover(world, slab(), at(0, 1, 20), at(0, 2, 0));
    for (const position of [at(1, 0.05, 0), at(0, 1.05, 20)]) s.spawnProjectile(world, { position });
    const ends = playShots(world, 2).filter(({ type }) => type === "projectileEnd");
    expect(ends.map(({ projectile }) => projectile.state.position)).toMatchObject([
      { y: expect.closeTo(2.95) },
      { x: expect.closeTo(4.95) },
    ]);
  });

  test("a ball with a way out takes it: up a ramp, or from under a slanted press", () => {
    const world = s.createWorld({ tickRate: rate });
    s.addMesh(
      world,
      toMesh(
        profile([
          [-9, 0],
          [1, 0],
          [11, 5],
        ]),
        floor({ x: [-60, 60], z: [30, 50] }),
      ),
    );
    addMover(world, block([-1, -1, -1], [0, 9, 1]), at(0, 0, 0), at(3, 0, 0));
    addMover(world, slab(), at(0, 1.5, 40), at(0, -1, 0), turn("z", 0.5));
    const balls = [at(0.5, 0.2, 0), at(0, 0.2, 40)].map((position) =>
      s.spawnProjectile(world, { position, radius: 0.2 }),
    );
    playShots(world, 1.9, () => {
      for (const { state } of balls) expect(s.overlapSphere(world, state.position, { radius: 0.199 })).toBeNull();
    });
    expect(s.listProjectiles(world)).toEqual(balls);
    expect(balls[0].state.position.x).toBeGreaterThan(5.89);
    expect(balls[1].state.position.x).toBeGreaterThan(1);
  });

  test("nothing is crushed in a lift that runs in a shaft, or in a box that tumbles", () => {
    const random = createRandom("shaken", rate);
    const world = worldOf(rate, box([-1, 0, -1], [1, 30, 1]));
    addMover(world, slab(), at(0, 1, 0), at(0, 5, 0));
    const poseAt = (seconds, pose) => {
      Object.assign(pose.position, at(20, 9, 0));
      Object.assign(pose.rotation, turn("z", seconds));
    };
    s.addPlatform(world, { ...block([-1, -1, -1], [1, 1, 1]), poseAt });
    for (let i = 0; i < 20; i++) {
      const velocity = at(random(-9, 9), random(-9, 9), random(-9, 9));
      s.spawnProjectile(world, { position: i % 2 ? at(0, 2, 0) : at(20, 9, 0), velocity, restitution: random(0, 0.9) });
    }
    playShots(world, 3);
    expect(s.listProjectiles(world)).toHaveLength(20);
  });
});

describe.each([
  ["stands up", at(0.1, 1.5, 0), (_, hero) => Object.assign(hero.input, { crouch: false })],
  ["grows taller", at(0.1, 1.5, 0), (world, hero) => s.configureCharacter(world, hero, { crouchHeight: 1.7 })],
  ["grows wider", at(0.45, 0.55, 0), (world, hero) => s.configureCharacter(world, hero, { radius: 0.5 })],
  ["is teleported", at(5.1, 0.5, 0), (world, hero) => s.teleportCharacter(world, hero, at(5, 0, 0))],
  ["is spawned", at(5, 0.5, 0), (world) => s.spawnCharacter(world, { position: at(5, 0, 0) })],
])("a character that %s", (_, position, change) => {
  function meet(options) {
    const world = worldOf(60);
    const hero = s.spawnCharacter(world, { features: [crouch] });
    hero.input.crouch = true;
    s.stepWorld(world);
    const { state } = s.spawnProjectile(world, { position, gravityScale: 0, ...options });
    expect(playShots(world, 0.1)).toEqual([]);
    change(world, hero);
    s.restoreWorld(world, s.saveWorld(world));
    return { world, state, events: playShots(world, 1), hit: { character: { id: world.characters.length } } };
  }

  test("sets off a mine that it then holds", () => {
    const { events, hit } = meet(MINE);
    expect(events).toMatchObject([hit, { cause: "hit" }]);
  });

  test("pushes a ball out of itself, with one hit", () => {
    const { world, state, events, hit } = meet({});
    expect(events).toMatchObject([hit]);
    expect(s.overlapSphere(world, state.position, { radius: 0.049, characters: true })).toBeNull();
  });

  test("meets nothing that does not hit characters", () => {
    expect(meet({ ...MINE, hitsCharacters: false }).events).toEqual([]);
  });
});

test("a ball that lies on a head is not left inside the one who stands up", () => {
  const world = worldOf(60);
  const hero = s.spawnCharacter(world, { features: [crouch] });
  hero.input.crouch = true;
  s.stepWorld(world);
  const { state } = s.spawnProjectile(world, { position: at(0.02, 1.2, 0) });
  playShots(world, 0.5);
  hero.input.crouch = false;
  expect(playShots(world, 1)[0].character).toBe(hero);
  expect(s.overlapSphere(world, state.position, { radius: 0.049, characters: true })).toBeNull();
});

test("a slow shot with no owner leaves the one that it was launched in, though the world is restored meanwhile", () => {
  const [world, other] = [worldOf(60), worldOf(60)];
  s.spawnCharacter(world);
  s.spawnProjectile(world, { ...MINE, position: at(0, 1, 0), velocity: at(1, 0, 0) });
  expect(playShots(world, 0.1)).toEqual([]);
  s.restoreWorld(other, s.saveWorld(world));
  expect(playShots(other, 1)).toEqual([]);
});

test.each(["owner", "victim"])("a hit and an end are read, in order, though the %s is removed first", (who) => {
  const world = worldOf(60);
  const [owner, victim] = [0, 1].map((x) => s.spawnCharacter(world, { position: at(x, 0, 0) }));
  s.stepWorld(world);
  s.spawnProjectile(world, { ...MINE, position: at(0, 1, 0), velocity: at(99, 0, 0), owner });
  s.onBeforeTick(world, () => world.tick === 2 && s.removeCharacter(world, { owner, victim }[who]));
  s.advanceWorld(world, 3 / 60);
  expect(world.events.map(({ type, character }) => [type, character?.id])).toEqual([
    ["projectileHit", who === "victim" ? undefined : victim.id],
    ["projectileEnd", owner.id],
  ]);
});

test("a world that is restored in the middle of a push goes on as the original does", () => {
  const [world, other] = [worldOf(60, WALL), worldOf(60, WALL)];
  spawnRunner(world);
  s.spawnProjectile(world, { position: at(1, 0.2, 0), radius: 0.2 });
  for (let tick = 0; tick < 90; tick++) {
    s.restoreWorld(other, s.saveWorld(world));
    for (const it of [world, other]) s.stepWorld(it);
    expect(s.hashWorld(other)).toBe(s.hashWorld(world));
  }
});

describe("far from everything", () => {
  test.each([
    ["sideways", { velocity: at(300, 1, 0), gravityScale: 0 }],
    ["straight up", { velocity: at(0, 300, 0), gravityScale: 0 }],
    ["rising like a balloon", { gravityScale: -1 }],
  ])("a shot that leaves the level %s falls out", (_, options) => {
    const world = worldOf(20);
    const { state } = s.spawnProjectile(world, { position: at(0, 1, 0), ...options });
    expect(playShots(world, 30)).toMatchObject([{ type: "projectileEnd", cause: "fellOut" }]);
    expect(Math.hypot(state.position.x, state.position.y)).toBeGreaterThan(1000);
  });

  test("so does one in a world with no meshes, once it has flown far", () => {
    const world = s.createWorld({ tickRate: 20 });
    s.spawnProjectile(world, { position: at(0, 0, 0) });
    expect(playShots(world, 5)).toEqual([]);
    expect(playShots(world, 10)).toMatchObject([{ cause: "fellOut" }]);
  });

  test("a shot goes on to a far island, ship or character, comes back from the sky, and lasts its lifetime", () => {
    const world = worldOf(20, box([5000, 0, -9], [5001, 9, 9]));
    const ship = addMover(world, block([-1, 0, -9], [0, 9, 9]), at(-5000, 0, 0), at(0, 0, 1));
    const pilot = s.spawnCharacter(world, { position: at(0, 0, 5000) });
    s.freezeCharacter(world, pilot);
    const fire = (velocity, options = {}) =>
      s.spawnProjectile(world, { ...MINE, position: at(0, 1, 0), velocity, ...options });
    fire(at(500, 0, 0));
    fire(at(-400, 0, 0));
    fire(at(0, 0, 300));
    fire(at(0, 300, 0), { gravityScale: 1 });
    fire(at(0, 0, -500), { lifetime: 35 });
    const events = playShots(world, 35);
    expect(events.flatMap(({ cause }) => cause ?? [])).toEqual(["hit", "hit", "hit", "hit", "lifetime"]);
    expect(events[2].mesh).toBe(ship);
  });
});
