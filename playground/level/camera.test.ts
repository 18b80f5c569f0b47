import { addLevel, castRay, createWorld, overlapCapsule, spawnCharacter, stepWorld } from "surefoot";
import { applyControls, createControls, updateCamera } from "surefoot/three";
import { PerspectiveCamera, Vector3 } from "three";
import { expect, test } from "vitest";
import { buildIsland } from "./island.ts";

const island = buildIsland();

function createPlayer(position, options) {
  const world = createWorld();
  addLevel(world, island);
  return createControls(world, spawnCharacter(world, { position }), new PerspectiveCamera(55, 2.4), options);
}

test.each(island.spawns)(
  "the lens stays clear of walls and in sight of a hero roaming from $name",
  ({ position, yaw }) => {
    const controls = createPlayer(position, { devices: [] });
    const { world, character, camera } = controls;

    for (let tick = 0; tick < 900; tick++) {
      const heading = yaw + Math.floor(tick / 150) * 2.4;
      Object.assign(character.input.move, { x: Math.sin(heading), z: Math.cos(heading) });
      character.input.jump = tick % 70 === 69;
      stepWorld(world);
      Object.assign(controls, { yaw: tick * 0.07, pitch: Math.sin(tick * 0.03) });
      updateCamera(controls, 1 / 60);

      const corner = new Vector3(1, 1, -1).applyMatrix4(camera.projectionMatrixInverse);
      const radius = corner.length() - 0.005;
      const ballBottom = camera.position.clone().setY(camera.position.y - radius);
      expect(overlapCapsule(world, ballBottom, { radius, height: 2 * radius }), `tick ${tick}`).toBeNull();
      const ahead = camera.getWorldDirection(new Vector3());
      expect(castRay(world, camera.position, ahead, { maxDistance: controls.reach + 0.01 }), `tick ${tick}`).toBeNull();
    }
  },
);

test("in the open the boom has its full length, and right on the stick is right on the screen", () => {
  const stick = { read: (intent) => Object.assign(intent, { right: 1 }) };
  const controls = createPlayer(island.spawns[0].position, { yaw: 3, distance: 4, devices: [stick] });
  const { camera, character } = controls;

  updateCamera(controls, 1 / 60);
  applyControls(controls, 1 / 60);

  expect(controls.reach).toBe(4);
  expect(new Vector3(1, 0, 0).applyQuaternion(camera.quaternion).dot(character.input.move)).toBeCloseTo(1);
});
