// Characters push, bear and weigh on Rapier's bodies along their own up.
import RAPIER from "@dimforge/rapier3d-compat";
import { createWorld, onBeforeTick, spawnCharacter, stepWorld } from "surefoot";
import { connectRapier } from "surefoot/rapier";
import { expect, test } from "vitest";
import { TILT } from "../../../testing/planets.ts";
import { Body, Collider } from "../../../testing/rapier.ts";
import { rotateVec3 } from "../../base/pose.ts";
import { distance, vec3 } from "../../base/vector.ts";

const SCENES = {
  "a crate that is pushed": ({ add, spawn, at }) => {
    Object.assign(spawn([0, 0, 0]).input.move, at(0.5, 0, 0));
    return add([1.5, 0.5, 0], [0.5, 0.5, 0.5]);
  },
  "a crate that falls on a head": ({ add, spawn }) => spawn([0, 0, 0]) && add([0, 2.6, 0], [0.5, 0.5, 0.5], true),
  "a seesaw": ({ add, spawn, physics, rotation, at }) => {
    const plank = add([0, 0.6, 0], [2, 0.05, 0.5]);
    const { x, y, z } = at(0, 0.6, 0);
    const pivot = physics.createRigidBody(Body.fixed().setTranslation(x, y, z).setRotation(rotation));
    physics.createImpulseJoint(RAPIER.JointData.revolute(vec3(), vec3(), vec3(0, 0, 1)), pivot, plank, true);
    spawn([1.5, 0.66, 0]);
    return plank;
  },
};

/** Where a point of the body ends up, as seen upright. */
function play(build, rotation) {
  const at = (x, y, z) => rotateVec3(vec3(), vec3(x, y, z), rotation);
  const world = createWorld();
  const physics = new RAPIER.World(at(0, -20, 0));
  onBeforeTick(world, () => physics.step());
  function add(middle, half, isLocked = false, description = Body.dynamic()) {
    const { x, y, z } = at(...middle);
    const body = physics.createRigidBody(description.setTranslation(x, y, z).setRotation(rotation));
    body.lockRotations(isLocked, true);
    physics.createCollider(Collider.cuboid(...half).setMass(20), body);
    return body;
  }
  add([0, -1, 0], [50, 1, 50], false, Body.fixed());
  connectRapier(world, physics);
  const spawn = (feet) => spawnCharacter(world, { position: at(...feet), up: at(0, 1, 0) });
  const body = build({ add, spawn, at, physics, rotation });
  for (let tick = 0; tick < 60; tick++) stepWorld(world);
  return [body.translation(), rotateVec3(vec3(), vec3(1, 0, 0), body.rotation())].map((it) =>
    rotateVec3(vec3(), it, rotation, -1),
  );
}

test.each(Object.entries(SCENES))("tilted, %s ends as it does upright", (_, build) => {
  const [upright, tilted] = [play(build, { x: 0, y: 0, z: 0, w: 1 }), play(build, TILT)];
  for (const i of [0, 1]) expect(distance(upright[i], tilted[i])).toBeLessThan(0.1);
});
