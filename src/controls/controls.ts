// Joins input devices and a camera to a character.

import { checkRange, show } from "../base/check.ts";
import { copyVec3, isSameVec3, vec3, zeroVec3 } from "../base/vector.ts";
import { checkIsCharacter } from "../character/check-character.ts";
import type { Character, CharacterInput, Vec3, World } from "../index.ts";
import { checkWorld } from "../world/world.ts";
import { type Changes, NO_CHANGES } from "./bindings/layout.ts";
import type { Listener } from "./bindings/listen.ts";
import { findOffer } from "./bindings/offer.ts";
import { checkActions } from "./bindings/rebind.ts";
import { type Boom, createBoom } from "./camera/boom.ts";
import { turnCamera } from "./camera/camera.ts";
import { createGlide, type Glide } from "./camera/framing.ts";
import { ageHeading, carryHeading, createHeading, type Heading } from "./camera/heading.ts";
import type { Lock } from "./camera/lock-on.ts";
import { type ControlledCamera, getLens } from "./camera/mount.ts";
import { createShelf, type Perspective, RIGS, swapOrbit } from "./camera/rigs.ts";
import { createSearch, type Search, type Target } from "./camera/targets.ts";
import { createIntent, type InputDevice, type Intent, ignoreDevices, readDevices } from "./devices/device.ts";
import { createGamepad } from "./devices/gamepad.ts";
import { checkKeys, createKeyboard } from "./devices/keyboard.ts";
import { createMouse } from "./devices/mouse.ts";
import { createTouch } from "./devices/touch/touch.ts";
import { followGuide, type Guide } from "./guide.ts";
import { type ControlsOptions, type ControlsSettings, resolveSettings, SETTINGS } from "./settings.ts";
import { steer, takeAim, turnFace } from "./steering.ts";

/** A player's hold on a character and a camera. */
export interface Controls<Camera extends ControlledCamera = ControlledCamera> extends ControlsSettings {
  /** The world whose walls the camera keeps out of. */
  world: World;
  /** Whom it steers and watches. Assign another at any time. */
  character: Character;
  /** What `updateCamera` moves. It is placed in world space, whatever its parents. Assign another at any time. */
  camera: Camera;
  /** What `applyControls` reads. */
  devices: InputDevice[];
  /** Metres from the head to the camera at the last update. */
  reach: number;
  /** At the last update the camera was in or beside the head, so the character's model should not be drawn. */
  hidesCharacter: boolean;
  /** @internal Set by `setClickToMove`. */
  guide: Guide | null;
  /** @internal What the player has rebound. */
  changes: Changes;
  /** @internal Set while `listenForBinding` waits. */
  listener: Listener | null;
  /** @internal Metres by which the camera has followed a crouch down so far. */
  stoop: number;
  /** @internal What stands in for `camera`, where an adapter's camera is not a `ControlledCamera`. */
  lens?: ControlledCamera;
  /** @internal */
  readonly heading: Heading;
  /** @internal */
  readonly glide: Glide;
  /** @internal */
  readonly boom: Boom;
  /** @internal */
  readonly lock: Lock;
  /** @internal */
  readonly search: Search;
  /** @internal */
  readonly intent: Intent;
  /** @internal Whose input was written last, and the move that it got. */
  readonly steered: { character: Character; readonly move: Vec3 };
}

/** Starts listening to the player. Each frame call `applyControls`, advance the world, then call `updateCamera`. */
export function createControls<Camera extends ControlledCamera>(
  world: World,
  character: Character,
  camera: Camera,
  options: ControlsOptions = {},
): Controls<Camera> {
  checkWorld("createControls", world);
  checkIsCharacter("createControls", character);
  if (!camera?.position || !camera.quaternion) {
    throw new TypeError(`createControls: expected a three.js camera or { position, quaternion }, got ${show(camera)}.`);
  }
  let { yaw, perspective, target, ...settings } = resolveSettings("createControls", character, camera, options);
  const shelf = createShelf(SETTINGS.pitch.default, SETTINGS.distance.default);
  const heading = createHeading(character, yaw);
  const view = { reach: settings.distance, hidesCharacter: false, stoop: 0 };
  const rig = { heading, glide: createGlide(), boom: createBoom(), lock: { swing: 0, tip: 0 }, search: createSearch() };
  const input = { devices: [], guide: null, intent: createIntent(), steered: { character, move: vec3() } };
  const controls: Controls<Camera> = {
    ...{ world, character, camera, ...settings, ...view, ...rig, ...input },
    ...{ changes: NO_CHANGES, listener: null },
    // A yaw means something only in a frame. These keep it in the character's, whenever a game reads or writes it.
    get yaw(): number {
      return carryHeading(heading, controls.character).yaw;
    },
    set yaw(radians: number) {
      carryHeading(heading, controls.character).yaw = radians;
    },
    get perspective(): Perspective {
      return perspective;
    },
    set perspective(next: Perspective) {
      SETTINGS.perspective.check("controls.perspective", next);
      swapOrbit(controls, shelf, perspective, next, getLens(controls).leftHanded === true);
      perspective = next;
    },
    get target(): Target | null {
      return target;
    },
    set target(next: Target | null) {
      SETTINGS.target.check("controls.target", next ?? null);
      target = next ?? null;
    },
  };
  controls.devices = options.devices ?? createUsualDevices(controls, options);
  return controls;
}

function createUsualDevices(controls: Controls, options: ControlsOptions): InputDevice[] {
  const { canvas = document.querySelector("canvas"), keys, padButtons, touchButtons } = options;
  if (!canvas?.addEventListener) {
    throw new TypeError(`createControls: canvas must be an element, got ${show(canvas)}. Pass renderer.domElement.`);
  }
  checkActions("createControls", controls, Object.keys({ ...keys, ...padButtons }));
  // Those that can refuse their options come first, so that nothing is left listening.
  const gamepad = createGamepad({ padButtons });
  checkKeys(keys ?? {});
  // A canvas cannot show children, so the touch screen's stick goes beside it.
  const touch = createTouch(canvas.parentElement ?? document.body, { touchButtons });
  const mouse = createMouse(canvas, { lock: () => RIGS[controls.perspective].sights });
  return [createKeyboard({ keys }), mouse, gamepad, touch];
}

/** Reads the devices, turns the camera and writes the input. Call it before the world advances by `seconds`. */
export function applyControls(controls: Controls, seconds: number): void {
  checkRange("applyControls: seconds", seconds, 0, Infinity, "Pass the frame's length.");
  const { character, intent, steered } = controls;
  const { input } = character;
  if (steered.character !== character) letGo(controls);
  const wasHeld = controls.guide && { ...intent.buttons };
  readPlayer(controls, seconds);
  ageHeading(carryHeading(controls.heading, character), seconds);
  turnCamera(controls, intent, seconds);
  const isGuided = followGuide(controls);
  if (!isGuided) steer(controls, input.move);
  turnFace(controls, input.face);
  takeAim(controls, input.aim);
  for (const name in intent.buttons) {
    // A guide presses buttons of its own.
    if (!isGuided || intent.buttons[name] !== Boolean(wasHeld?.[name])) setButton(input, name, intent.buttons[name]);
  }
  steered.character = character;
  copyVec3(steered.move, input.move);
}

function readPlayer(controls: Controls, seconds: number): void {
  const { world, character, intent, devices } = controls;
  intent.offer = findOffer(world, character, intent.offer);
  intent.changes = controls.changes;
  intent.needsCursor = RIGS[controls.perspective].standsOff;
  controls.listener?.poll();
  if (controls.listener) ignoreDevices(intent, devices);
  else readDevices(intent, devices, seconds);
}

function setButton(input: CharacterInput, name: string, isHeld: boolean): void {
  if (typeof Reflect.get(input, name) === "boolean") Reflect.set(input, name, isHeld);
}

/** Stops the character that the player has left, unless the game has sent it another way since. */
function letGo({ intent, guide, steered: { character, move } }: Controls): void {
  const { input } = character;
  guide?.cancel(character);
  for (const name in intent.buttons) if (intent.buttons[name]) setButton(input, name, false);
  if (!isSameVec3(input.move, move)) return;
  zeroVec3(input.move);
  zeroVec3(input.face);
}

/** Disposes of its devices, and lets go of whatever the player held. */
export function disposeControls(controls: Controls): void {
  for (const device of controls.devices) device.dispose();
  controls.devices = [];
  controls.listener?.cancel();
  controls.guide?.cancel(controls.character);
  applyControls(controls, 0);
}
