import { advanceWorld, createWorld, defineFeature, overlapSphere, setMode, spawnCharacter } from "surefoot";
import { applyControls, createControls, createKeyboard, disposeControls, updateCamera } from "surefoot/controls";
import { crouch, sprint } from "surefoot/features";
import { Group, PerspectiveCamera, Vector3 } from "three";
import { expect, test, vi } from "vitest";
import { addBox } from "../../testing/characters.ts";

function createPlayer(options, features = [crouch, sprint]) {
  const world = createWorld();
  addBox(world, [99, 1, 99], [0, -0.5, 0]);
  const character = spawnCharacter(world, { features });
  const held = {};
  const device = { read: (intent) => Object.assign(intent, structuredClone(held)), dispose: vi.fn() };
  const controls = createControls(world, character, new PerspectiveCamera(70, 2), { devices: [device], ...options });
  function play(frames, intent, each) {
    Object.assign(held, intent);
    for (let frame = 0; frame < frames; frame++) {
      applyControls(controls, 1 / 60);
      advanceWorld(world, 1 / 60);
      updateCamera(controls, 1 / 60);
      each?.();
    }
  }
  return { ...controls, controls, device, play };
}

test("in first person the body faces and aims where the eyes look, and steps sideways", () => {
  const { character, camera, play } = createPlayer({ perspective: "firstPerson" });
  play(1, { lookRight: -Math.PI / 2, lookDown: 0.3 });
  play(60, { lookRight: 0, lookDown: 0, right: 1 });

  expect(character.state.yaw).toBeCloseTo(Math.PI / 2);
  expect(character.state.position.z).toBeGreaterThan(4);
  expect(camera.position.y).toBeCloseTo(1.65, 1);
  expect(camera.getWorldDirection(new Vector3()).dot(character.input.aim)).toBeCloseTo(1);
});

test("a plain record gets the pose that a three.js camera gets", () => {
  const { world, character, camera, play } = createPlayer({ yaw: 1, pitch: 0.5 });
  const plain = { position: { x: 0, y: 0, z: 0 }, quaternion: { x: 0, y: 0, z: 0, w: 1 } };
  play(1);
  updateCamera(createControls(world, character, plain, { devices: [], yaw: 1, pitch: 0.5 }), 1 / 60);

  expect(plain.position).toEqual({ ...camera.position });
  expect(Object.values(plain.quaternion)).toEqual(camera.quaternion.toArray());
  expect(camera.rotation.toArray()).toEqual([
    expect.closeTo(-0.5),
    expect.closeTo(1 - Math.PI),
    expect.closeTo(0),
    "YXZ",
  ]);
});

test.each([1, 0.01, -3])(
  "a camera sees the same from inside groups that move, turn and have a scale of %f",
  (scale) => {
    const [free, nested] = [createPlayer(), createPlayer()];
    const inner = new Group().add(nested.camera);
    const outer = new Group().add(inner);
    inner.scale.setScalar(scale);
    for (let frame = 0; frame < 10; frame++) {
      outer.position.set(12, frame, 3);
      outer.rotation.set(0.3, frame, 0.2);
      for (const { play } of [free, nested]) play(1, { forward: 1, lookRight: 0.1 });
      outer.updateMatrixWorld();

      expect(nested.camera.matrixWorld.elements).toEqual(
        free.camera.matrixWorld.elements.map((it) => expect.closeTo(it, 6)),
      );
    }
  },
);

test("a character that the player leaves stops, unless the game has sent it elsewhere", () => {
  const { world, controls, character: first, play } = createPlayer({ strafe: true });
  const second = spawnCharacter(world, { position: { x: 5, y: 0, z: 0 } });
  play(5, { forward: 1, buttons: { sprint: true } });
  controls.character = second;
  play(1);
  expect(first.input).toMatchObject({ move: { z: 0 }, face: { z: 0 }, sprint: false });

  controls.character = first;
  second.input.move.x = -1;
  play(1);
  expect(second.input.move.x).toBe(-1);
});

test("the eyes sink smoothly into a crouch, and never enter a low ceiling", () => {
  const { world, camera, play } = createPlayer({ perspective: "firstPerson" });
  addBox(world, [9, 2, 9], [0, 2.15, 4.9]);
  const heights = [];

  play(60, { buttons: { crouch: true }, forward: 1 }, () => {
    heights.push(camera.position.y);
    expect(overlapSphere(world, camera.position, { radius: 0.09 })).toBeNull();
  });

  expect(heights[0]).toBeGreaterThan(1.4);
  expect(heights.at(-1)).toBeCloseTo(0.95, 1);
});

test("only a character with the features gets their buttons", () => {
  const [able, plain] = [createPlayer(), createPlayer({}, [])];
  for (const { play } of [able, plain]) play(60, { forward: 1, buttons: { sprint: true } });

  expect([able, plain].map(({ character }) => Math.round(character.state.speed))).toEqual([8, 5]);
  expect(plain.character.input).not.toHaveProperty("sprint");
});

test("the model is to be hidden in first person, and with a wall close behind", () => {
  const [open, eyes, cornered] = [createPlayer(), createPlayer({ perspective: "firstPerson" }), createPlayer()];
  addBox(cornered.world, [9, 9, 1], [0, 0, -1]);
  for (const { play } of [open, eyes, cornered]) play(1);

  expect([open, eyes, cornered].map(({ controls }) => controls.hidesCharacter)).toEqual([false, true, true]);
});

test("disposing lets go of what was held", () => {
  const { controls, character, device, play } = createPlayer();
  play(5, { forward: 1, buttons: { jump: true } });
  disposeControls(controls);

  expect(character.input).toMatchObject({ move: { x: 0, z: 0 }, jump: false });
  expect(device.dispose).toHaveBeenCalledOnce();
});

test("mistakes are named", () => {
  expect(() => createPlayer({ perspective: "first" })).toThrow(/"thirdPerson", "firstPerson", .* got "first"/);
  expect(() => createPlayer({ devices: undefined, canvas: {} })).toThrow("renderer.domElement");
  expect(() => createPlayer({ devices: undefined, canvas: new EventTarget(), keys: { dash: ["KeyF"] } })).toThrow(
    /no button "dash".*"sprint"/,
  );
  expect(() => createPlayer({ distanse: 3 })).toThrow("Did you mean distance?");
  expect(() => createPlayer({ pitch: 15 })).toThrow("radians");
  expect(() => createKeyboard({ keys: { foward: ["KeyI"] } })).toThrow("Did you mean forward?");
  for (const codes of ["KeyF", ["f"]]) expect(() => createKeyboard({ keys: { dash: codes } })).toThrow('["KeyF"');
});

test.each([
  [{ swims: true }, -1],
  [{ isHeldUp: true }, -1],
  [{ isHeldUp: true, climbs: true }, 0],
  [{ isOnFoot: true }, 0],
])("in a game's own mode with %o, crouch moves it up by %i", (traits, expected) => {
  const { world, character, play } = createPlayer({}, [
    defineFeature({ name: "own", version: 1, modes: { own: traits } }),
  ]);
  setMode(world, character, "own");
  play(1, { buttons: { crouch: true } });
  expect(character.input.move.y).toBe(expected);
});
