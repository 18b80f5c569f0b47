import { addLevel, castRay, createWorld, overlapCapsule, spawnCharacter, stepWorld } from "surefoot";
import { createFollowCamera, steerCharacter, updateFollowCamera } from "surefoot/three";
import { PerspectiveCamera, Vector3 } from "three";
import { expect, test } from "vitest";
import { buildIsland } from "./island.ts";

const island = buildIsland();

function createView(position) {
  const world = createWorld();
  addLevel(world, island);
  return { world, character: spawnCharacter(world, { position }), camera: new PerspectiveCamera(55, 2.4) };
}

test.each(island.spawns)(
  "the lens stays clear of walls and in sight of a hero roaming from $name",
  ({ position, yaw }) => {
    const view = createView(position);
    const { world, character, camera } = view;
    const follow = createFollowCamera();

    for (let tick = 0; tick < 900; tick++) {
      steerCharacter(
        character,
        { right: 0, forward: 1, jump: tick % 70 === 69 },
        { yaw: yaw + Math.floor(tick / 150) * 2.4 },
      );
      stepWorld(world);
      Object.assign(follow, { yaw: tick * 0.07, pitch: Math.sin(tick * 0.03) });
      updateFollowCamera(follow, view, 1 / 60);

      const corner = new Vector3(1, 1, -1).applyMatrix4(camera.projectionMatrixInverse);
      const radius = corner.length() - 0.005;
      const ballBottom = camera.position.clone().setY(camera.position.y - radius);
      expect(overlapCapsule(world, ballBottom, { radius, height: 2 * radius }), `tick ${tick}`).toBeNull();
      const ahead = camera.getWorldDirection(new Vector3());
      expect(castRay(world, camera.position, ahead, { maxDistance: follow.reach + 0.01 }), `tick ${tick}`).toBeNull();
    }
  },
);

test("in the open the boom has its full length, and right on the stick is right on the screen", () => {
  const view = createView(island.spawns[0].position);
  const follow = createFollowCamera({ yaw: 3, distance: 4 });

  updateFollowCamera(follow, view, 1 / 60);
  steerCharacter(view.character, { right: 1, forward: 0, jump: false }, follow);

  expect(follow.reach).toBe(4);
  expect(new Vector3(1, 0, 0).applyQuaternion(view.camera.quaternion).dot(view.character.input.move)).toBeCloseTo(1);
});
