import { ArcRotateCamera } from "@babylonjs/core/Cameras/arcRotateCamera.js";
import { Camera } from "@babylonjs/core/Cameras/camera.js";
import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateGround } from "@babylonjs/core/Meshes/Builders/groundBuilder.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { addLevel, advanceWorld, createWorld, spawnCharacter } from "surefoot";
import { applyControls, createControls, extractLevel, findTapRay, updateCamera } from "surefoot/babylon";
import { bakeNavigation, setClickToMove } from "surefoot/npc";
import { describe, expect, test } from "vitest";
import { createScene, HANDS } from "../../../testing/babylon.ts";

const createFree = (scene, fields = {}) => Object.assign(new FreeCamera("camera", Vector3.Zero(), scene), fields);
const CAMERAS = {
  "a free camera": createFree,
  "a camera with a quaternion": (scene) => createFree(scene, { rotationQuaternion: new Quaternion() }),
  "an orbiting camera": (scene) => new ArcRotateCamera("camera", 1, 1, 9, Vector3.Zero(), scene),
  "an orthographic camera": (scene) => createFree(scene, { mode: Camera.ORTHOGRAPHIC_CAMERA }),
  "a camera with a parent": (scene) => {
    const transform = {
      position: new Vector3(3, 1, 2),
      rotation: new Vector3(0.4, 2, 1),
      scaling: new Vector3(2, 2, 2),
    };
    return createFree(scene, { parent: Object.assign(new TransformNode("rig", scene), transform) });
  },
};

function setUp(hand, createCamera, options = {}, worldOptions = {}) {
  const scene = createScene(hand);
  CreateGround("floor", { width: 24, height: 24 }, scene);
  const world = createWorld(worldOptions);
  addLevel(world, extractLevel(scene));
  const hero = spawnCharacter(world, { yaw: 0.7 });
  const held = {};
  const devices = [{ read: (intent) => Object.assign(intent, held), dispose() {} }];
  const controls = createControls(world, hero, createCamera(scene), { devices, ...options });
  function play(intent, frames = 1) {
    Object.assign(held, { right: 0, lookRight: 0 }, intent);
    for (let frame = 0; frame < frames; frame++) {
      applyControls(controls, 1 / 60);
      advanceWorld(world, 1 / 60);
      updateCamera(controls, 1 / 60);
    }
    const toPicture = controls.camera.getViewMatrix().multiply(controls.camera.getProjectionMatrix());
    return ({ x, y, z }) => Vector3.TransformCoordinates(new Vector3(x, y, z), toPicture);
  }
  return { scene, hero, controls, play };
}

const along = (from, { x, y, z }, metres) =>
  new Vector3(from.x, from.y, from.z).add(new Vector3(x, y, z).scale(metres));

describe.each(HANDS)("in a %s-handed scene", (hand) => {
  describe.each(Object.keys(CAMERAS))("with %s", (kind) => {
    test("right is the picture's right, for the feet and for the mouse", () => {
      const { hero, play } = setUp(hand, CAMERAS[kind]);
      const before = play({});
      play({ right: 1 }, 20);
      const project = play({}, 30);
      const ahead = along(hero.state.position, hero.input.aim, 3);

      expect(before(hero.state.position).x).toBeGreaterThan(0.003);
      expect(project(along(ahead, { x: 0, y: 1, z: 0 }, 1)).y).toBeGreaterThan(project(ahead).y);
      expect(play({ lookRight: 0.3 })(ahead).x).toBeLessThan(project(ahead).x - 0.003);
    });

    test("the aim is the middle of the picture, and a tap's ray goes through what was tapped", () => {
      const { hero, controls, play } = setUp(hand, CAMERAS[kind]);
      const project = play({ lookRight: 0.1 }, 5);
      const middle = project(along(controls.camera.globalPosition, hero.input.aim, 9));
      const tapped = project(along(...findTapRay(controls.camera, { x: 0.5, y: -0.25, aspect: 2 }), 6));

      expect([middle.x, middle.y, tapped.x, tapped.y]).toEqual([0, 0, 0.5, -0.25].map((it) => expect.closeTo(it, 3)));
      expect(Math.abs(tapped.z)).toBeLessThan(1);
    });
  });

  test.each(["a free camera", "an orbiting camera"])("%s stands on the character's up", (kind) => {
    const { hero, controls, play } = setUp(hand, CAMERAS[kind], {}, { up: { x: -1, y: 0, z: 0 } });
    const project = play({});
    const ahead = along(controls.camera.globalPosition, hero.input.aim, 9);
    const above = project(along(ahead, { x: -1, y: 0, z: 0 }, 1));

    expect(above.x).toBeCloseTo(0, 3);
    expect(above.y).toBeGreaterThan(0.1);
  });
});

test.each([Camera.FOVMODE_VERTICAL_FIXED, Camera.FOVMODE_HORIZONTAL_FIXED])(
  "the near plane's corners are at the clearance, in fov mode %i and with reversed depth",
  (fovMode) => {
    const { scene, controls, play } = setUp("left", CAMERAS["a camera with a parent"], { clearance: 0.2 });
    scene.getEngine().useReverseDepthBuffer = true;
    controls.camera.fovMode = fovMode;
    play({});
    const [corner, direction] = findTapRay(controls.camera, { x: 1, y: 1, aspect: 2 });
    const eye = along(corner, direction, -0.2);

    expect(Vector3.Distance(eye, controls.camera.globalPosition)).toBeCloseTo(0, 3);
  },
);

test("another camera can be assigned, and what is not one is refused", () => {
  const { scene, hero, controls, play } = setUp("left", createFree);
  controls.camera = createFree(scene);
  play({});

  expect(controls.camera.position.length()).toBeGreaterThan(5);
  expect(() => createControls(controls.world, hero, scene)).toThrow(/expected a Babylon.js camera/);
});

test.each(HANDS)("in a %s-handed scene, a click sends the character to what was clicked", (hand) => {
  const { hero, controls, play } = setUp(hand, createFree, { pitch: 0.8 });
  setClickToMove(controls, bakeNavigation(controls.world));
  const { x, y } = play({})({ x: 2, y: 0, z: -1 });
  play({ tap: { x, y, aspect: 2 } });
  play({ tap: null }, 120);

  expect(Math.hypot(hero.state.position.x - 2, hero.state.position.z + 1)).toBeLessThan(0.2);
});
