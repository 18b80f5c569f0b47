import RAPIER from "@dimforge/rapier3d-compat";
import { castRay, createWorld, stepWorld } from "surefoot";
import { connectRapier, disconnectRapier } from "surefoot/rapier";
import { expect, test, vi } from "vitest";

await RAPIER.init();

const at = (y: number) => ({ x: 0, y, z: 0 });

/** A block on a fixed body, with its top at y = 1, that has been left alone for a while. */
function createYard() {
  const [world, physics] = [createWorld(), new RAPIER.World(at(0))];
  const body = physics.createRigidBody(RAPIER.RigidBodyDesc.fixed());
  const block = physics.createCollider(RAPIER.ColliderDesc.cuboid(1, 1, 2), body);
  const rule = { blocks: true };
  const link = connectRapier(world, physics, { filter: () => rule.blocks });
  const findTop = (): number | undefined => {
    for (let tick = 0; tick < 3; tick++) {
      stepWorld(world);
      physics.step();
    }
    return castRay(world, at(20), at(-1))?.point.y;
  };
  findTop();
  return { world, physics, body, block, rule, link, findTop };
}

type Change = (yard: ReturnType<typeof createYard>) => unknown;

test.each<[string, Change, number | undefined]>([
  ["moved with its body", ({ body }) => body.setTranslation(at(2), false), 3],
  ["turned with its body", ({ body }) => body.setRotation({ x: Math.SQRT1_2, y: 0, z: 0, w: Math.SQRT1_2 }, false), 2],
  ["moved on its body", ({ block }) => block.setTranslationWrtParent(at(3)), 4],
  ["resized", ({ block }) => block.setHalfExtents({ x: 1, y: 5, z: 1 }), 5],
  ["reshaped", ({ block }) => block.setShape(new RAPIER.Cuboid(1, 6, 1)), 6],
  ["made a sensor", ({ block }) => block.setSensor(true), undefined],
  ["put in no group", ({ block }) => block.setCollisionGroups(0), undefined],
  ["disabled", ({ block }) => block.setEnabled(false), undefined],
  ["removed", ({ physics, block }) => physics.removeCollider(block, false), undefined],
  ["removed with its body", ({ physics, body }) => physics.removeRigidBody(body), undefined],
  ["filtered out", ({ rule }) => (rule.blocks = false), undefined],
  [
    "filtered in again",
    ({ rule, findTop }) => {
      rule.blocks = false;
      findTop();
      rule.blocks = true;
    },
    1,
  ],
  ["enabled again with its body", ({ body, findTop }) => [body.setEnabled(false), findTop(), body.setEnabled(true)], 1],
  [
    "replaced in its slot",
    ({ physics, block }) => [
      physics.removeCollider(block, false),
      physics.createCollider(RAPIER.ColliderDesc.cuboid(1, 7, 1)),
    ],
    7,
  ],
  [
    "set loose, and moved later",
    ({ body, findTop }) => {
      body.setBodyType(RAPIER.RigidBodyType.KinematicPositionBased, true);
      findTop();
      body.setNextKinematicTranslation(at(7));
    },
    8,
  ],
])("a fixed collider is followed when it is %s", (_, change, top) => {
  const yard = createYard();
  change(yard);
  expect(yard.findTop()).toEqual(top && expect.closeTo(top, 4));
});

test("a fixed collider that is left alone is not read, and disconnecting gives Rapier its methods back", () => {
  const { physics, block, link, findTop } = createYard();
  const read = vi.spyOn(block, "translation");
  expect(findTop()).toBeCloseTo(1);
  expect(read).not.toHaveBeenCalled();
  disconnectRapier(link);
  const { raw } = physics.bodies;
  expect(raw.rbSetBodyType).toBe(Object.getPrototypeOf(raw).rbSetBodyType);
});

test("two links to one Rapier world both hear of a change, and one goes on when the other has stopped", () => {
  const { physics, body, link, findTop } = createYard();
  const other = createWorld();
  connectRapier(other, physics);
  const findOtherTop = (): number | undefined => {
    stepWorld(other);
    return castRay(other, at(20), at(-1))?.point.y;
  };
  body.setTranslation(at(2), false);
  expect([findTop(), findOtherTop()]).toEqual([3, 3]);
  disconnectRapier(link);
  physics.createCollider(RAPIER.ColliderDesc.cuboid(1, 7, 1));
  expect([findTop(), findOtherTop()]).toEqual([undefined, 7]);
});

test("changes are heard in a Rapier world that was restored from a snapshot", () => {
  const { physics, body } = createYard();
  const [world, restored] = [createWorld(), RAPIER.World.restoreSnapshot(physics.takeSnapshot())];
  connectRapier(world, restored);
  restored.step();
  stepWorld(world);
  restored.getRigidBody(body.handle).setTranslation(at(2), false);
  stepWorld(world);
  expect(castRay(world, at(20), at(-1))?.point.y).toBeCloseTo(3);
});

test.each<[string, (physics: RAPIER.World) => unknown]>([
  ["colliders.map.set", ({ colliders }) => Reflect.deleteProperty(colliders, "map")],
  ["bodies.raw.rbSetTranslation", ({ bodies }) => Reflect.set(bodies.raw, "rbSetTranslation", undefined)],
])("a Rapier that lacks %s is refused, and left as it was", (path, strip) => {
  const physics = new RAPIER.World(at(0));
  strip(physics);
  expect(() => connectRapier(createWorld(), physics)).toThrow(`has no ${path}`);
  expect(Object.hasOwn(physics.colliders.raw, "coSetShape")).toBe(false);
});
