// The default devices on a page with no renderer. Tests run its frames by hand.
import { createWorld, spawnCharacter } from "surefoot";
import { applyControls, createControls } from "surefoot/controls";
import { dash, glide, grapple, slide, sprint } from "surefoot/features";

const world = createWorld();
const hero = spawnCharacter(world, { features: [sprint, dash, slide, glide, grapple] });
const camera = { position: { x: 0, y: 0, z: 0 }, quaternion: { x: 0, y: 0, z: 0, w: 1 } };
const controls = createControls(world, hero, camera);

// As chat boxes and panels do.
for (const type of ["keydown", "keyup", "pointerup"]) {
  for (const it of document.querySelectorAll("textarea, p"))
    it.addEventListener(type, (event) => event.stopPropagation());
}

function runFrame(): object {
  applyControls(controls, 1 / 60);
  return { forward: hero.input.move.z, sprint: hero.input.sprint, yaw: controls.yaw };
}

Object.assign(window, { controls, runFrame });
