// Devices and a camera put together, for a game that wants the usual thing.
import { show } from "../../../math/check.ts";
import { type InputDevice, readDevices, steerCharacter } from "./device.ts";
import {
  createFirstPersonCamera,
  type FirstPersonCamera,
  turnFirstPersonCamera,
  updateFirstPersonCamera,
} from "./first-person-camera.ts";
import { createFollowCamera, type FollowCamera, turnFollowCamera, updateFollowCamera } from "./follow-camera.ts";
import { createGamepad } from "./gamepad.ts";
import { createKeyboard, type KeyboardOptions } from "./keyboard.ts";
import type { CameraSubject } from "./lens.ts";
import { createMouse } from "./mouse.ts";
import { createTouch } from "./touch.ts";

const VIEWS = ["follow", "firstPerson"] as const;

/** A player's hold on a character and a camera. Any field may be changed at any time. */
export interface Controls extends CameraSubject {
  view: (typeof VIEWS)[number];
  /** The character faces where the camera looks, not where it goes. It always does in first person. */
  strafe: boolean;
  follow: FollowCamera;
  firstPerson: FirstPersonCamera;
  devices: InputDevice[];
}

export interface ControlsOptions extends CameraSubject, Pick<KeyboardOptions, "keys"> {
  /** The renderer's canvas. It may be left out if `devices` is given. */
  canvas?: HTMLElement;
  /** Default "follow". */
  view?: Controls["view"];
  /** Default false. */
  strafe?: boolean;
  follow?: Partial<FollowCamera>;
  firstPerson?: Partial<FirstPersonCamera>;
  /** By default the keyboard, the mouse, gamepads and a touch screen. */
  devices?: InputDevice[];
}

/** Starts listening to the player. Each frame call `applyControls`, advance the world, then call `updateCamera`. */
export function createControls(options: ControlsOptions): Controls {
  const { world, character, camera, view = "follow", strafe = false } = options;
  if (!VIEWS.includes(view)) {
    throw new RangeError(`createControls: view must be "follow" or "firstPerson", got ${show(view)}.`);
  }
  const { yaw } = character.state;
  const follow = createFollowCamera({ yaw, ...options.follow });
  const firstPerson = createFirstPersonCamera({ yaw, ...options.firstPerson });
  const devices = options.devices ?? createUsualDevices(options);
  return { world, character, camera, view, strafe, follow, firstPerson, devices };
}

function createUsualDevices({ canvas, view, keys }: ControlsOptions): InputDevice[] {
  if (!canvas?.addEventListener) {
    throw new TypeError(`createControls: canvas must be an element, got ${show(canvas)}. Pass renderer.domElement.`);
  }
  // A canvas cannot show children, so the touch screen's stick goes beside it.
  const touch = createTouch(canvas.parentElement ?? document.body);
  return [createKeyboard({ keys }), createMouse(canvas, { lock: view === "firstPerson" }), createGamepad(), touch];
}

/** Reads the devices, turns the camera and writes the character's input. Call it before the world advances. */
export function applyControls(controls: Controls, seconds: number): void {
  const { character, follow, firstPerson } = controls;
  const intent = readDevices(controls.devices, seconds);
  const isFollowing = controls.view === "follow";
  if (isFollowing) turnFollowCamera(follow, intent);
  else turnFirstPersonCamera(firstPerson, intent);

  const { yaw, pitch } = isFollowing ? follow : firstPerson;
  // So that a change of view keeps the heading.
  follow.yaw = firstPerson.yaw = yaw;
  steerCharacter(character, intent, follow);
  const { aim, face } = character.input;
  aim.x = Math.sin(yaw) * Math.cos(pitch);
  aim.y = -Math.sin(pitch);
  aim.z = Math.cos(yaw) * Math.cos(pitch);
  const facesCamera = controls.strafe || !isFollowing;
  face.x = facesCamera ? Math.sin(yaw) : 0;
  face.z = facesCamera ? Math.cos(yaw) : 0;
}

/** Moves the three.js camera. Call it after the world has advanced. */
export function updateCamera(controls: Controls, seconds: number): void {
  if (controls.view === "follow") updateFollowCamera(controls.follow, controls, seconds);
  else updateFirstPersonCamera(controls.firstPerson, controls, seconds);
}

/** Stops listening, and lets go of whatever the player held. */
export function disposeControls(controls: Controls): void {
  for (const device of controls.devices.splice(0)) device.dispose();
  applyControls(controls, 0);
}
