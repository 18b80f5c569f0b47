// The default devices on a page with no renderer. Tests run its frames by hand.
import { createWorld, defineFeature, spawnCharacter } from "surefoot";
import { applyControls, createControls, listenForBinding, rebind } from "surefoot/controls";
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

function playAs(buttons: string[]): void {
  const input = Object.fromEntries(buttons.map((name) => [name, false]));
  controls.character = spawnCharacter(world, { features: [defineFeature({ name: "own", version: 1, input })] });
}

async function rebindNext(name: string): Promise<void> {
  const binding = await listenForBinding(controls);
  if (binding) rebind(controls, name, binding);
}

Object.assign(window, { controls, runFrame, playAs, rebindNext });
