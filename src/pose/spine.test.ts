import { createCharacterView, createMannequin, updateCharacterView } from "surefoot/three";
import { Vector3 } from "three";
import { expect, test } from "vitest";
import { createPuppet } from "../../testing/characters.ts";
import { addFloor, createNetwork, remoteOf } from "../../testing/network.ts";

const mannequin = createMannequin();

/** Radians that the head is turned left and up, in the world. */
function readGaze({ object }) {
  const { x, y, z } = object.getObjectByName("head").getWorldDirection(new Vector3());
  return [Math.atan2(x, z), Math.asin(y)];
}

function expectGaze(view, [yaw, pitch]) {
  const [left, up] = readGaze(view);
  expect(Math.hypot(left - yaw, up - pitch), `${left}, ${up}`).toBeLessThan(0.2);
}

test.each([
  ["a point ahead and to the left", new Vector3(10, 1.6, 10), [Math.PI / 4, 0]],
  ["a point above", { x: 0, y: 7.4, z: 10 }, [0, Math.PI / 6]],
  ["a point to the right, as far as a neck turns", { x: -10, y: 1.6, z: -3 }, [-1.3, 0]],
  ["nothing that is behind it", { x: 1, y: 1.6, z: -10 }, [0, 0]],
])("it looks at %s", (_, target, gaze) => {
  const { view, run } = createPuppet(mannequin);
  view.lookAt = target;
  run(1);
  expectGaze(view, gaze);
  view.lookAt = null;
  run(1);
  expectGaze(view, [0, 0]);
});

test("it looks along its aim while it strafes", () => {
  const { hero, view, run } = createPuppet(mannequin);
  view.lookAt = "aim";
  Object.assign(hero.input, {
    move: { x: 0.2, y: 0, z: 0.2 },
    face: { x: 0, y: 0, z: 1 },
    aim: { x: -1, y: -1, z: 2 },
  });
  run(1.5);
  expectGaze(view, [-0.46, -0.42]);
});

test("a remote looks along its player's aim", () => {
  const network = createNetwork(addFloor, { features: [mannequin.motion] });
  const [player, watcher] = [0, 3].map((x) =>
    network.join({ features: [mannequin.motion], position: { x, y: 0, z: 0 } }),
  );
  network.run(30);
  const view = createCharacterView(watcher.client.world, remoteOf(watcher, player.body), mannequin, { lookAt: "aim" });
  Object.assign(player.client.character.input.aim, { x: 0.6, z: 0.8 });
  network.run(90, () => updateCharacterView(view, 1 / 60));
  expectGaze(view, [0.64, 0]);
});

test("the trunk leans into a start and a turn, and back from a stop", () => {
  const puppets = [createPuppet(mannequin), createPuppet(mannequin)];
  puppets[1].view.lean = false;
  function measureLean(move, seconds) {
    const [leaning, upright] = puppets.map(({ hero, run, locate }) => {
      Object.assign(hero.input.move, move);
      run(seconds);
      return locate("head");
    });
    return leaning.sub(upright);
  }

  expect(measureLean({ z: 1 }, 0.15).z).toBeGreaterThan(0.04);
  expect(measureLean({ z: 1 }, 1.5).length()).toBeLessThan(0.005);
  expect(measureLean({ x: 0.7, z: 0.7 }, 0.15).x).toBeGreaterThan(0.03);
  measureLean({ x: 0, z: 1 }, 1.5);
  expect(measureLean({ z: 0 }, 0.15).z).toBeLessThan(-0.04);
});
