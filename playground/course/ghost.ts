// Draws the runner of a capture, which plays in a world of its own beside the live one.

import { getDrawPose } from "surefoot";
import { findMotion, mannequinMotion } from "surefoot/features";
import { advanceReplay, type Capture, createReplay } from "surefoot/replay";
import { createCharacterView, createMannequin, updateCharacterView } from "surefoot/three";
import { CapsuleGeometry, type Material, Mesh, MeshLambertMaterial, type Object3D } from "three";
import { drawGear } from "../view/gear.ts";

export interface Ghost {
  readonly object: Object3D;
  advance(seconds: number): void;
}

const COLOR = 0x7fd8ff;
const SHEER = { transparent: true, opacity: 0.45 };

export function createGhost(capture: Capture): Ghost {
  const replay = createReplay(capture, { features: [mannequinMotion] });
  const { world } = replay;
  const [runner] = world.characters;
  // A run in another avatar has clips that the mannequin lacks.
  const view =
    findMotion(runner) === mannequinMotion &&
    createCharacterView(world, runner, createMannequin({ color: COLOR }), { shadows: false });
  const { radius, height } = runner.settings;
  const object = view
    ? view.object
    : new Mesh(
        new CapsuleGeometry(radius, height - 2 * radius).translate(0, height / 2, 0),
        new MeshLambertMaterial({ color: COLOR }),
      );
  object.name = "ghost";
  object.traverse((node) => node instanceof Mesh && Object.assign(node.material as Material, SHEER));

  return {
    object,
    advance(seconds) {
      advanceReplay(replay, seconds);
      if (!view) return void object.position.copy(getDrawPose(world, runner).position);
      updateCharacterView(view, seconds);
      drawGear(view);
    },
  };
}
