import RAPIER from "@dimforge/rapier3d-compat";
import { createWorld, findFloor, findMesh } from "surefoot";
import { connectRapier, findColliderMesh } from "surefoot/rapier";
import { expect, test } from "vitest";
import { at, play } from "../../../testing/moving.ts";
import { Body, Collider, connectWorlds, createYard } from "../../../testing/rapier.ts";

const TETRAHEDRON = Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1);

test.each([
  ["box", () => Collider.cuboid(1, 2, 3)],
  ["sphere", () => Collider.ball(1)],
  ["capsule", () => Collider.capsule(1, 0.5)],
  ["cylinder", () => Collider.cylinder(1, 0.5)],
  ["hull", () => Collider.convexHull(TETRAHEDRON)],
  ["heightfield", () => Collider.heightfield(1, 2, new Float32Array(6), at(4, 1, 3))],
  ["triangles", () => Collider.trimesh(TETRAHEDRON, Uint32Array.of(0, 1, 2))],
])("colliders that are alike share one shape: %s", (kind, describe) => {
  const { world, physics, link } = connectWorlds();
  const colliders = [0, 9].map((x) => physics.createCollider(describe().setTranslation(x, 0, 0)));
  play(world, 1 / 60);
  const [first, second] = colliders.map((collider) => findColliderMesh(link, collider).shape);
  expect(first.kind).toBe(kind);
  expect(second).toBe(first);
});

test("a box of no height is still a floor", () => {
  const { world, physics } = connectWorlds();
  physics.createCollider(Collider.cuboid(5, 0, 5).setTranslation(0, 2, 0));
  play(world, 1 / 60);
  expect(findFloor(world, at(0, 9, 1)).point.y).toBe(2);
});

test("keys do not depend on the order of creation, and outlive a snapshot of Rapier", () => {
  const makers = [
    (physics) => physics.createCollider(Collider.cuboid(1, 1, 1).setTranslation(5, 0, 0)),
    (physics) => physics.createCollider(Collider.cuboid(1, 1, 1).setTranslation(9, 0, 0)),
    (physics) => physics.createCollider(Collider.ball(1), physics.createRigidBody(Body.dynamic())),
    (physics) => physics.createCollider(Collider.ball(2), physics.createRigidBody(Body.dynamic())),
  ];
  const keysOf = (link, colliders) => colliders.map((collider) => findColliderMesh(link, collider).key);
  const [ours, theirs] = [connectWorlds(), connectWorlds()];
  const made = makers.map((make) => make(ours.physics));
  const reversed = makers.toReversed().map((make) => make(theirs.physics));
  for (const { world } of [ours, theirs]) play(world, 0.5);
  const keys = keysOf(ours.link, made);
  expect(keysOf(theirs.link, reversed.toReversed())).toEqual(keys);

  const restored = RAPIER.World.restoreSnapshot(ours.physics.takeSnapshot());
  const colliders = made.map(({ handle }) => restored.getCollider(handle));
  expect(keysOf(connectRapier(createWorld(), restored), colliders)).toEqual(keys);
});

test.each([undefined, "gate"])("a collider keeps its key when its mesh is replaced: %s", (given) => {
  const { world, physics, link } = connectWorlds(60, { getMeshOptions: () => ({ key: given }) });
  const gate = physics.createCollider(Collider.cuboid(1, 1, 1));
  play(world, 1 / 60);
  const { key } = findColliderMesh(link, gate);
  gate.setHalfExtents(at(1, 2, 1));
  gate.setTranslation(at(0, 1, 0));
  play(world, 1 / 60);
  expect(findMesh(world, given ?? key)).toBe(findColliderMesh(link, gate));
});

test("equal bodies get a key each", () => {
  const { world, physics } = createYard();
  for (const x of [0, 3, 6]) {
    physics.createCollider(Collider.ball(1), physics.createRigidBody(Body.dynamic().setTranslation(x, 1, 0)));
  }
  play(world, 1 / 60);
  expect(world.meshes.size).toBe(4);
});
