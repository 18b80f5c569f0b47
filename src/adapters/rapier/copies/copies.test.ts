import RAPIER from "@dimforge/rapier3d-compat";
import { addMesh, addMovingMesh, addPlatform, createWorld, moveMesh, removeMesh } from "surefoot";
import { connectRapier, disconnectRapier } from "surefoot/rapier";
import { describe, expect, test } from "vitest";
import { at, play, RATES, turn } from "../../../../testing/moving.ts";
import { Body, Collider, connectWorlds } from "../../../../testing/rapier.ts";

/** A level square from -half to half, cut into cells. */
function square(half, cells = 1) {
  const positions = [];
  const size = (2 * half) / cells;
  for (let cell = 0; cell < cells * cells; cell++) {
    const [x, z] = [(cell % cells) * size - half, Math.floor(cell / cells) * size - half];
    positions.push(x, 0, z, x + size, 0, z, x + size, 0, z + size, x, 0, z, x + size, 0, z + size, x, 0, z + size);
  }
  return { positions };
}

const slab = (half) => Collider.cuboid(half, 1, half).setTranslation(0, -1, 0);
const heightOf = (body) => body.translation().y;

describe.each(RATES)("at %i Hz", (tickRate) => {
  test("a crate lands and sleeps on a mesh that is added later, and falls when it is removed", () => {
    const { world, physics, crate } = connectWorlds(tickRate);
    const body = crate(0, 3, 20);
    play(world, 0.2);
    const floor = addMesh(world, square(20));
    play(world, 5);
    expect([heightOf(body), body.isSleeping(), world.meshes.size]).toEqual([expect.closeTo(0.5, 1), true, 2]);

    removeMesh(world, floor);
    play(world, 1);
    expect([heightOf(body) < -5, physics.colliders.len()]).toEqual([true, 1]);
  });

  test("a platform lifts, carries and turns a crate that slept on it", () => {
    const { world, crate } = connectWorlds(tickRate);
    const poseAt = (seconds) => {
      const share = Math.max(0, seconds - 5) ** 2 / 16;
      return { position: at(4 * share, 3 * share, 0), rotation: turn("y", (share * Math.PI) / 2) };
    };
    addPlatform(world, { ...square(3), poseAt });
    const body = crate(1, 0.5, 20);
    play(world, 5);
    expect(body.isSleeping()).toBe(true);
    play(world, 4);
    const { x, y, z } = body.translation();
    expect(Math.hypot(x - 4, y - 3.5, z + 1)).toBeLessThan(0.2);
  });
});

test("a moving mesh pushes a sleeping crate, and one that is teleported away drops its own", () => {
  const { world, physics, crate } = connectWorlds();
  physics.createCollider(slab(50));
  const wall = addMovingMesh(world, { ...square(2), position: at(-4, 0, 0), rotation: turn("z", Math.PI / 2) });
  const shelf = addMovingMesh(world, { ...square(1), position: at(20, 3, 0) });
  const [pushed, dropped] = [crate(0, 0.5, 20), crate(20, 3.5, 20)];
  play(world, 5);
  expect([pushed.isSleeping(), dropped.isSleeping(), heightOf(dropped)]).toEqual([true, true, expect.closeTo(3.5)]);

  moveMesh(world, shelf, { position: at(40, 3, 0) }, { teleport: true });
  play(world, 3, () => moveMesh(world, wall, { position: at(-4 + (world.tick - 300) / 30, 0, 0) }));
  expect([pushed.translation().x, heightOf(dropped)]).toEqual([expect.closeTo(2.5, 0), expect.closeTo(0.5)]);
});

test("a crate slides over the edges between triangles as over one slab", () => {
  const [onMesh, onSlab] = [true, false].map((isMesh) => {
    const { world, physics, crate } = connectWorlds();
    if (isMesh) addMesh(world, square(10, 20));
    else physics.createCollider(slab(10));
    const body = crate(-4, 0.5, 20);
    play(world, 0.2);
    body.setLinvel(at(12, 0, 1), true);
    play(world, 2, () => expect(heightOf(body)).toBeCloseTo(0.5));
    return body.translation().x;
  });
  expect(onMesh).toBeCloseTo(onSlab, 1);
});

describe("a game that gave Rapier the same floor", () => {
  const trimesh = ({ positions }) =>
    Collider.trimesh(
      Float32Array.from(positions),
      Uint32Array.from({ length: positions.length / 3 }, (_, i) => i),
    );

  function slideAndBounce(floor, mesh, options) {
    const { world, physics, crate, add } = connectWorlds(60, options);
    physics.createCollider(floor.setFriction(0.02).setRestitution(0.9));
    if (mesh) addMesh(world, mesh);
    const bodies = [crate(0, 0.5, 20), add(Body.dynamic().setTranslation(0, 3, 4), Collider.ball(0.3))];
    bodies[0].setLinvel(at(6, 0, 0), true);
    play(world, 2);
    return [physics.colliders.len(), ...bodies.map((body) => ({ ...body.translation() }))];
  }

  test.each([
    ["as a slab", () => slab(20), square(20), {}],
    ["as a smaller slab", () => slab(15), square(90), {}],
    ["as triangles", () => trimesh(square(20, 40)), square(20, 40), {}],
    ["as a half-space", () => new Collider(new RAPIER.HalfSpace(at(0, 1, 0))), square(20), {}],
    ["and hid it from characters", () => slab(20), square(20), { filter: (it) => it.parent() !== null }],
  ])("%s gets the same bits, and no collider more", (_, floor, mesh, options) => {
    expect(slideAndBounce(floor(), mesh, options)).toEqual(slideAndBounce(floor(), null, options));
  });

  test("keeps its own friction while another crate lies on a part of the mesh that Rapier lacks", () => {
    const { world, physics, crate, add } = connectWorlds();
    const shelf = square(2).positions.map((value, i) => value + [-9, 3, 0][i % 3]);
    addMesh(world, { positions: [...square(20).positions, ...shelf] });
    const shelved = crate(-9, 3.5, 20);
    const puck = add(Body.dynamic().setTranslation(0, 0.5, 0), Collider.cuboid(0.5, 0.5, 0.5));
    play(world, 0.5);
    const ice = physics.createCollider(
      slab(20).setFriction(0).setFrictionCombineRule(RAPIER.CoefficientCombineRule.Min),
    );
    play(world, 0.1);
    puck.setLinvel(at(5, 0, 0), true);
    play(world, 1);
    expect([puck.linvel().x, heightOf(shelved)]).toEqual([expect.closeTo(5), expect.closeTo(3.5)]);

    physics.removeCollider(ice, true);
    play(world, 1);
    expect([puck.linvel().x, heightOf(puck)]).toEqual([expect.closeTo(0), expect.closeTo(0.5)]);
  });

  test("has its crates held where that floor ends", () => {
    const { world, physics, crate } = connectWorlds();
    physics.createCollider(slab(3));
    addMesh(world, square(40));
    const body = crate(0, 0.5, 20);
    body.setLinvel(at(12, 0, 0), true);
    play(world, 3, () => expect(heightOf(body)).toBeGreaterThan(0.45));
    expect(body.translation().x).toBeGreaterThan(4);
  });
});

test("a plank that tips over a fixed block stops at the mesh", () => {
  const { world, physics, add } = connectWorlds();
  addMesh(world, square(20));
  physics.createCollider(Collider.cuboid(0.2, 0.2, 2).setTranslation(8, 0.2, 0));
  const plank = add(Body.dynamic().setTranslation(8, 0.45, 0).lockTranslations(), Collider.cuboid(3, 0.04, 0.5));
  plank.addTorque(at(0, 0, 20), true);
  physics.forEachCollider((it) => it.parent() || it.setSolverGroups(0));
  play(world, 3);
  expect(plank.rotation().z).toBeCloseTo(Math.asin(0.41 / 3) / 2, 2);
});

test.each(
  Object.entries({
    ball: Collider.ball(0.5),
    capsule: Collider.capsule(0.2, 0.3),
    hull: Collider.convexHull(Float32Array.of(-2, -0.5, -2, 2, -0.5, -2, 0, -0.5, 2, 0, 1, 0)),
    compound: new Collider(new RAPIER.Compound([new RAPIER.Cuboid(1, 0.25, 1)], [at(0, -0.25, 0)], [turn("x", 0)])),
  }),
)("a %s that characters ignore is held too", (_, shape) => {
  const { world, add } = connectWorlds(60, { filter: () => false });
  addMesh(world, square(20));
  const body = add(Body.dynamic().setTranslation(5, 9, 0).lockRotations(), shape);
  play(world, 3);
  expect(heightOf(body)).toBeCloseTo(0.5, 1);
});

test("a one-way mesh lets a crate up through it, again and again", () => {
  const { world, crate } = connectWorlds();
  addMesh(world, { ...square(9), oneWay: true });
  const body = crate(3, 0, 20);
  for (let round = 0; round < 2; round++) {
    body.setTranslation(at(3, -3, 0), true);
    body.setLinvel(at(0, 14, 0), true);
    play(world, 2);
    expect(heightOf(body)).toBeCloseTo(0.5, 1);
  }
});

test("bodies pass through the layers that the game leaves out", () => {
  const { world, crate } = connectWorlds(60, { bodiesCollideWith: 1 });
  addMesh(world, { ...square(9), layers: 2 });
  const body = crate(0, 1, 20);
  play(world, 1);
  expect(heightOf(body)).toBeLessThan(-5);
});

test("copies outlive a game that clears Rapier, and none stays after a disconnection or in a restored snapshot", () => {
  const { world, physics, link, crate } = connectWorlds();
  addMesh(world, square(9));
  addMovingMesh(world, { ...square(1), position: at(0, 0.1, 0) });
  crate(0, 1, 20);
  play(world, 0.5);
  for (const body of physics.bodies.getAll()) physics.removeRigidBody(body);
  for (const collider of physics.colliders.getAll()) physics.removeCollider(collider, true);
  const body = crate(0, 1, 20);
  play(world, 1);
  expect(heightOf(body)).toBeCloseTo(0.6);

  const restored = RAPIER.World.restoreSnapshot(physics.takeSnapshot());
  connectRapier(createWorld(), restored);
  disconnectRapier(link);
  physics.step();
  for (const it of [physics, restored]) expect([it.colliders.len(), it.bodies.len()]).toEqual([1, 1]);
});
