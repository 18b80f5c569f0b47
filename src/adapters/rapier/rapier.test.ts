import RAPIER from "@dimforge/rapier3d-compat";
import { castRay, createWorld, findFloor, hashWorld, listHits, onBeforeTick, spawnCharacter } from "surefoot";
import { connectRapier, disconnectRapier, findCollider, findColliderMesh } from "surefoot/rapier";
import { describe, expect, test } from "vitest";
import { at, play, RATES, turn, typesOf } from "../../../testing/moving.ts";
import { createRandom } from "../../../testing/random.ts";
import { Body, Collider, createYard } from "../../../testing/rapier.ts";

const random = createRandom("rapier");
const noise = (length) => Float32Array.from({ length }, () => random(-1, 1));
const cloud = noise(60);
const corners = [at(-2, 0, -2), at(2, 0, -1), at(0, 1, 2)] as const;

test.each(
  Object.entries({
    ball: Collider.ball(0.5),
    "large ball": Collider.ball(9),
    box: Collider.cuboid(1, 0.5, 2),
    capsule: Collider.capsule(1, 0.7),
    cylinder: Collider.cylinder(1, 2),
    cone: Collider.cone(1, 2),
    convex: Collider.convexHull(cloud),
    trimesh: Collider.trimesh(
      cloud,
      Uint32Array.from({ length: 18 }, (_, i) => i),
    ),
    heightfield: Collider.heightfield(3, 5, noise(24), at(6, 0.5, 4)),
    triangle: Collider.triangle(...corners),
    "round box": Collider.roundCuboid(1, 0.5, 2, 0.3),
    "round cylinder": Collider.roundCylinder(1, 2, 0.3),
    "round cone": Collider.roundCone(1, 2, 0.3),
    "round convex": Collider.roundConvexHull(cloud, 0.2),
    "round triangle": Collider.roundTriangle(...corners, 0.2),
    "half-space": new Collider(new RAPIER.HalfSpace(at(0.6, 0.8, 0))),
    voxels: Collider.voxels(Int32Array.of(0, 0, 0, -1, 0, 0, 0, 1, -1), at(1, 0.5, 1)),
    compound: new Collider(
      new RAPIER.Compound(
        [new RAPIER.Ball(1), new RAPIER.ConvexPolyhedron(cloud)],
        [at(1, 0, 0), at(-1, 0, 0)],
        [turn("x", 0), turn("x", 1)],
      ),
    ),
  }),
)("a %s is mirrored within 1 cm of where Rapier's rays find it", (_, description) => {
  const world = createWorld();
  const physics = new RAPIER.World(at(0, 0, 0));
  const collider = physics.createCollider(description.setTranslation(3, 2, 1).setRotation(turn("z", 0.4)));
  connectRapier(world, physics);
  let hits = 0;
  for (let ray = 0; ray < 300; ray++) {
    const origin = at(3 + random(-12, 12), 14, 1 + random(-12, 12));
    const direction = at(3 + random(-1, 1) - origin.x, -12, 1 + random(-1, 1) - origin.z);
    const theirs = collider.castRayAndGetNormal(new RAPIER.Ray(origin, direction), 9, true);
    const length = Math.hypot(direction.x, direction.y, direction.z);
    const squareness = theirs
      ? Math.abs(theirs.normal.x * direction.x + theirs.normal.y * direction.y + theirs.normal.z * direction.z) / length
      : 0;
    if (squareness < 0.5 || theirs.timeOfImpact === 0) continue;
    hits++;
    expect(
      Math.abs(castRay(world, origin, direction).distance - theirs.timeOfImpact * length) * squareness,
    ).toBeLessThan(0.01);
  }
  expect(hits).toBeGreaterThan(20);
});

test("colliders are followed as they are added, resized, moved, made sensors and removed", () => {
  const { world, physics, link } = createYard();
  const heightAfter = (change) => {
    change();
    play(world, 1 / 60);
    return findFloor(world, at(0, 20, 0))?.point.y;
  };
  const collider = physics.createCollider(Collider.cuboid(1, 1, 1));
  expect(heightAfter(() => {})).toBeCloseTo(1);
  expect(heightAfter(() => collider.setHalfExtents(at(1, 2, 1)))).toBeCloseTo(2);
  expect(heightAfter(() => collider.setShape(new RAPIER.Ball(3)))).toBeCloseTo(3);
  expect(heightAfter(() => collider.setRadius(4))).toBeCloseTo(4);
  expect(heightAfter(() => collider.setTranslation(at(0, 1, 0)))).toBeCloseTo(5);
  expect(heightAfter(() => collider.setSensor(true))).toBeCloseTo(0);
  expect(heightAfter(() => collider.setSensor(false))).toBeCloseTo(5);
  expect(heightAfter(() => collider.setEnabled(false))).toBeCloseTo(0);
  expect(heightAfter(() => collider.setEnabled(true))).toBeCloseTo(5);
  expect(heightAfter(() => physics.removeCollider(collider, true))).toBeCloseTo(0);
  expect(heightAfter(() => disconnectRapier(link))).toBeUndefined();
});

test("options leave colliders out and give them surfaces, and faulty ones are refused", () => {
  expect(createYard(60, { filter: () => false }).world.meshes.size).toBe(0);
  const { world, physics } = createYard(60, { getMeshOptions: () => ({ surface: { material: "mud" } }) });
  expect(findFloor(world, at(0, 1, 0))?.mesh?.surface.material).toBe("mud");
  expect(() => connectRapier(world, physics)).toThrow(/already connected/);
  expect(() => connectRapier(createWorld(), RAPIER)).toThrow(/must be a Rapier World/);
  expect(() => connectRapier(createWorld(), physics, { mass: -1 })).toThrow(/mass/);
  expect(() => connectRapier(createWorld(), physics, { pushforce: 1 })).toThrow(/Did you mean pushForce/);
});

test("voxels have no faces between them", () => {
  const { world, physics } = createYard();
  physics.createCollider(Collider.voxels(Int32Array.of(0, 0, 0, 1, 0, 0, 2, 0, 0), at(1, 1, 1)));
  play(world, 1 / 60);
  expect(castRay(world, at(0.5, 0.4, 0.5), at(1, 0, 0)).distance).toBeCloseTo(2.5);
});

test("an edit to a single voxel is followed", () => {
  const { world, physics } = createYard();
  const voxels = physics.createCollider(Collider.voxels(Int32Array.of(0, 0, 0), at(1, 1, 1)));
  play(world, 1 / 60);
  voxels.setVoxel(0, 1, 0, true);
  play(world, 1 / 60);
  expect(findFloor(world, at(0.5, 9, 0.5)).point.y).toBeCloseTo(2);
});

test.each([
  [0x0002_0001, undefined, true],
  [0x0002_0000, undefined, false],
  [0x0000_ffff, undefined, false],
  [0x0002_0001, 0x0001_0002, true],
  [0x0002_0001, 0x0001_fffd, false],
  [0x8000_fffe | 0, 0x0001_ffff, false],
])("a collider in the groups %i blocks characters in %s: %s", (groups, collisionGroups, blocks) => {
  const { world, physics } = createYard(60, { collisionGroups });
  const wall = physics.createCollider(Collider.cuboid(0.5, 2, 9).setTranslation(2, 0, 0));
  const hero = spawnCharacter(world);
  play(world, 0.1);
  wall.setCollisionGroups(groups);
  hero.input.move.x = 1;
  play(world, 1);
  expect(hero.state.position.x < 1.5).toBe(blocks);
});

test.each([
  ["stands on", at(0, 1, 0), 0],
  ["pushes", at(-0.9, 0, 0), 1],
  ["is beside", at(-0.9, 0, 0), 0],
])("a body that a character %s may be removed in any callback", (_, position, push) => {
  const { world, physics, link, crate } = createYard();
  const body = crate(0, 0.5, 20);
  const hero = spawnCharacter(world, { position });
  hero.input.move.x = push;
  play(world, 0.3);
  const mesh = findColliderMesh(link, body.collider(0));
  const stop = onBeforeTick(world, () => {
    physics.removeRigidBody(body);
    crate(30, 0.5, 1); // It takes the slot of the other.
    expect(findCollider(link, mesh)).toBeNull();
    stop();
  });
  play(world, 1);
  expect(hero.state.position.y).toBeCloseTo(0);
});

test("a light turnstile takes a walker's pace at the first touch", () => {
  const { world, add } = createYard();
  const hinge = Body.dynamic().setTranslation(1, 1.1, 0.5).lockTranslations().enabledRotations(false, true, false);
  const gate = add(hinge, Collider.cuboid(0.05, 1, 2).setMass(5));
  spawnCharacter(world, { speed: 0.4 }).input.move.x = 1;
  const spins = [];
  play(world, 2, () => spins.push(gate.angvel().y));
  expect(Math.abs(spins.find((spin) => spin !== 0))).toBeCloseTo(0.4 / 0.5, 1);
});

test("a soft body leaves no mesh behind as it falls", () => {
  const { world, physics } = createYard();
  physics.createSoftBody(RAPIER.SoftBodyDesc.cuboid(at(0, 5, 0), at(1, 1, 1), 2, 2, 2));
  play(world, 0.1);
  expect(physics.colliders.len()).toBeGreaterThan(1);
  expect(world.meshes.size).toBe(1);
});

describe.each(RATES)("at %i Hz", (tickRate) => {
  test("a kinematic body carries its rider", () => {
    const { world, add } = createYard(tickRate);
    const lift = add(Body.kinematicVelocityBased().setTranslation(0, 1, 0), Collider.cuboid(2, 0.1, 2));
    const { state } = spawnCharacter(world, { position: at(0, 1.2, 0) });
    play(world, 0.5);
    lift.setLinvel(at(2, 3, 0), true);
    expect(typesOf(play(world, 2))).toEqual([]);
    expect(state.position).toEqual(at(expect.closeTo(4), expect.closeTo(7.1), 0));
  });

  test.each([
    [1, 8, 13],
    [20, 8, 13],
    [500, 1.99, 2.02],
  ])("a crate of %i kg is pushed to between %f and %f m", (mass, least, most) => {
    const { world, link, crate } = createYard(tickRate);
    const body = crate(2, 0.5, mass);
    const hero = spawnCharacter(world, { speed: 3 });
    hero.input.move.x = 1;
    const met = new Set();
    const events = play(world, 3, () => {
      for (const { mesh } of listHits(world, hero)) met.add(findCollider(link, mesh)?.parent());
    });
    expect(typesOf(events)).toEqual([]);
    expect(met.has(body)).toBe(true);
    expect(body.translation().x).toBeGreaterThan(least);
    expect(body.translation().x).toBeLessThan(most);
  });

  test.each([1, 20])("a crate of %i kg is calm to stand on", (mass) => {
    const { world, crate } = createYard(tickRate);
    crate(0, 0.5, mass);
    const { state } = spawnCharacter(world, { position: at(0.3, 1.5, 0.2) });
    expect(typesOf(play(world, 5))).toEqual(["land"]);
    expect(state.position).toEqual(at(expect.closeTo(0.3, 1), expect.closeTo(1, 1), expect.closeTo(0.2, 1)));
  });

  test("a character's weight tips a seesaw", () => {
    const { world, add } = createYard(tickRate);
    const plank = add(
      Body.dynamic().setTranslation(0, 0.6, 0).lockTranslations(),
      Collider.cuboid(3, 0.05, 1).setMass(40),
    );
    const { state } = spawnCharacter(world, { position: at(2, 0.8, 0) });
    play(world, 3);
    expect(plank.rotation().z).toBeLessThan(-0.08);
    expect(state.support).toBe("ground");
  });

  test("a light ball stops at a character", () => {
    const { world, add } = createYard(tickRate);
    const ball = add(Body.dynamic().setTranslation(-3, 0.5, 0).setLinvel(5, 0, 0), Collider.ball(0.5).setMass(1));
    const { state } = spawnCharacter(world);
    expect(typesOf(play(world, 0.8))).toEqual([]);
    expect(ball.translation().x).toBeLessThan(-0.7);
    expect(Math.abs(state.position.x)).toBeLessThan(0.15);
  });

  test.each([0, 0.3, 0.7])("a crate that falls on a head, %f m off centre, does not crush it", (x) => {
    const { world, crate } = createYard(tickRate);
    crate(x, 4, 20);
    spawnCharacter(world);
    expect(typesOf(play(world, 2))).toEqual([]);
  });

  test.each(["resetForces", "resetTorques"])(
    "weight is apart from the game's own forces, with %s each tick",
    (reset) => {
      const bodies = [];
      const { world, add } = createYard(tickRate, {}, () => {
        for (const body of bodies) body[reset](true);
      });
      const pallet = add(Body.dynamic().setTranslation(0, 0.25, 9), Collider.cuboid(1, 0.25, 1).setMass(100));
      const plank = add(
        Body.dynamic().setTranslation(0, 0.6, 0).lockTranslations(),
        Collider.cuboid(3, 0.05, 1).setMass(40),
      );
      bodies.push(pallet, plank);
      pallet.addForce(at(0, -30, 0), true);
      for (const position of [at(0.5, 0.5, 9), at(2, 0.8, 0)]) spawnCharacter(world, { position });
      play(world, 3, () => expect(Math.abs(pallet.angvel().z)).toBeLessThan(0.1));

      expect(plank.rotation().z).toBeLessThan(-0.08);
      expect([pallet.userForce().y, pallet.userTorque().z]).toEqual([reset === "resetForces" ? 0 : -30, 0]);
    },
  );
});

test("the same play gives the same hash", () => {
  const [first, second] = [0, 1].map(() => {
    const { world, crate } = createYard();
    for (const y of [0.5, 1.5, 2.5]) crate(2, y, 5);
    Object.assign(spawnCharacter(world).input.move, at(1, 0, 0.1));
    play(world, 2);
    return hashWorld(world);
  });
  expect(first).toBe(second);
});
