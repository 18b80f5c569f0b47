// Joins input devices and a camera to a character.

import { refuseName } from "../animation/table.ts";
import { checkRange, MAX_COORDINATE, show } from "../base/check.ts";
import { oneOf } from "../base/kinds.ts";
import { checkNames, mergeOptions, type OptionTable, SIGNED } from "../base/options.ts";
import { createPose, rotateVec3 } from "../base/pose.ts";
import { copyVec3, isSameVec3, vec3, zeroVec3 } from "../base/vector.ts";
import { checkIsCharacter } from "../character/check-character.ts";
import { getModeTraits } from "../character/features/modes.ts";
import { fromOwnFrame } from "../character/frame.ts";
import { findDriven } from "../character/mounts/reins.ts";
import type { Character, CharacterInput, Vec3, World } from "../index.ts";
import { checkWorld } from "../world/world.ts";
import { offerBindings } from "./bindings.ts";
import { turnCamera } from "./camera.ts";
import { createIntent, type InputDevice, type Intent, readDevices } from "./device.ts";
import { createGamepad, GAMEPAD_OPTIONS, type GamepadOptions } from "./gamepad.ts";
import { ageHeading, carryHeading, createHeading, findCameraFrame, type Heading } from "./heading.ts";
import { createKeyboard, DEFAULT_KEYS, KEYBOARD_OPTIONS, type KeyboardOptions } from "./keyboard.ts";
import type { ControlledCamera } from "./mount.ts";
import { createMouse } from "./mouse.ts";
import { findTapRay } from "./taps.ts";
import { createTouch } from "./touch.ts";

/** How controls behave. Each may be given to `createControls`, and changed on its result at any time. */
export interface ControlsSettings {
  /** Default "thirdPerson". In first person a click captures the pointer. */
  perspective: "thirdPerson" | "firstPerson";
  /** The character faces where the camera looks, not where it goes. In first person it always does. Default false. */
  strafe: boolean;
  /** The way that the camera looks, in radians, measured as its character's yaw is. Default: the character's. */
  yaw: number;
  /** Radians by which the camera looks below the horizon. Default 0.24, or 0 in first person. */
  pitch: number;
  /** Metres from the head to a third-person camera in the open. Default 7. */
  distance: number;
  /** The metres to which the player can zoom in. Default 1.5. */
  minDistance: number;
  /** The metres to which the player can zoom out. Default 30. */
  maxDistance: number;
  /** How fast the camera draws back once a wall has passed, per second. Default 4. */
  recovery: number;
  /** How fast the camera follows a turn of the character's up, per second. Default 8. */
  tiltRate: number;
  /** Metres kept between the lens and any surface, or less where the body leaves no room. Default 0.22. */
  clearance: number;
  /** Metres from the top of the head down to a first-person camera. Default 0.15. */
  eyeDepth: number;
}

/** For `createControls`. `keys` and `padButtons` are passed to the default devices. */
export interface ControlsOptions
  extends Partial<ControlsSettings>,
    Pick<KeyboardOptions, "keys">,
    Pick<GamepadOptions, "padButtons"> {
  /** What the mouse and fingers act on. Default: the page's first canvas. */
  canvas?: HTMLElement;
  /** Default: the keyboard, the mouse, gamepads and a touch screen. With none, only the camera is left. */
  devices?: InputDevice[];
}

/** What walks a character to where the player has tapped. */
export interface Guide {
  /** Takes the ray through the tap. */
  send(character: Character, origin: Readonly<Vec3>, direction: Readonly<Vec3>): void;
  isSteering(character: Character): boolean;
  cancel(character: Character): void;
}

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
  /** @internal Metres by which the camera has followed a crouch down so far. */
  stoop: number;
  /** @internal */
  readonly heading: Heading;
  /** @internal */
  readonly intent: Intent;
  /** @internal Whose input was written last, and the move that it got. */
  readonly steered: { character: Character; readonly move: Vec3 };
}

const SETTINGS = {
  perspective: {
    default: "thirdPerson",
    check: oneOf("thirdPerson", "firstPerson"),
    aka: "(camera|view)Mode|(first|third)Person",
    hint: 'It is "thirdPerson" or "firstPerson".',
  },
  strafe: { default: false, aka: "lockForward|useControllerRotationYaw" },
  yaw: { range: SIGNED, aka: "azimuth(al)?(Angle)?", hint: "It is in radians." },
  pitch: {
    default: 0.24,
    range: [-Math.PI / 2, Math.PI / 2],
    aka: "polarAngle|elevation",
    hint: "It is in radians down from level.",
  },
  distance: {
    default: 7,
    range: [0, Infinity],
    aka: "camInitDis|cameraDistance|(target|spring)(Arm)?Length",
    hint: "It is in metres.",
  },
  minDistance: { default: 1.5, range: [0, Infinity], aka: "camMinDis|minZoom", hint: "It is in metres." },
  maxDistance: { default: 30, range: [0, Infinity], aka: "camMaxDis|maxZoom", hint: "It is in metres." },
  recovery: { default: 4, range: [0, MAX_COORDINATE] },
  tiltRate: { default: 8, range: [0, MAX_COORDINATE], aka: "tiltSpeed|(up|roll)(Speed|Rate|Smoothing)" },
  clearance: {
    default: 0.22,
    range: [0, Infinity],
    aka: "probeSize|camCollisionOffset|cameraRadius",
    hint: "It is in metres.",
  },
  eyeDepth: {
    default: 0.15,
    range: [0, Infinity],
    aka: "eyeHeight",
    hint: "It is in metres below the top of the head.",
  },
} satisfies OptionTable<ControlsSettings>;

const CONTROLS_OPTIONS: OptionTable<ControlsOptions> = {
  ...SETTINGS,
  canvas: { aka: "(dom)?Element" },
  devices: {},
  keys: KEYBOARD_OPTIONS.keys,
  padButtons: GAMEPAD_OPTIONS.padButtons,
};

const own = /* @__PURE__ */ vec3();
const { rotation: cameraFrame } = /* @__PURE__ */ createPose();

/** Fills in the defaults, and checks the result. */
export function resolveSettings(caller: string, character: Character, options: ControlsOptions): ControlsSettings {
  checkNames(caller, options, CONTROLS_OPTIONS);
  const start = { yaw: character.state.yaw, ...(options.perspective === "firstPerson" && { pitch: 0 }) };
  return mergeOptions(caller, start as ControlsSettings, options, SETTINGS);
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
  const { yaw, ...settings } = resolveSettings("createControls", character, options);
  const heading = createHeading(character, yaw);
  const lens = { reach: settings.distance, hidesCharacter: false, stoop: 0 };
  const input = { devices: [], guide: null, intent: createIntent(), steered: { character, move: vec3() } };
  const controls: Controls<Camera> = {
    ...{ world, character, camera, heading, ...settings, ...lens, ...input },
    // A yaw means something only in a frame. These keep it in the character's, whenever a game reads or writes it.
    get yaw(): number {
      return carryHeading(heading, controls.character).yaw;
    },
    set yaw(radians: number) {
      carryHeading(heading, controls.character).yaw = radians;
    },
  };
  controls.devices = options.devices ?? createUsualDevices(controls, options);
  return controls;
}

function createUsualDevices(controls: Controls, options: ControlsOptions): InputDevice[] {
  const { canvas = document.querySelector("canvas"), keys, padButtons } = options;
  if (!canvas?.addEventListener) {
    throw new TypeError(`createControls: canvas must be an element, got ${show(canvas)}. Pass renderer.domElement.`);
  }
  checkButtons(controls, Object.keys({ ...keys, ...padButtons }));
  // Those that can refuse their options come first, so that nothing is left listening.
  const gamepad = createGamepad({ padButtons });
  const keyboard = createKeyboard({ keys });
  const mouse = createMouse(canvas, { lock: () => controls.perspective === "firstPerson" });
  // A canvas cannot show children, so the touch screen's stick goes beside it.
  return [keyboard, mouse, gamepad, createTouch(canvas.parentElement ?? document.body)];
}

/** A button of any feature that the world knows will do, as the character may come to drive a mount that has it. */
function checkButtons({ world, character }: Controls, names: readonly string[]): void {
  const input = Object.assign({}, ...Array.from(world.features.values(), (it) => it.input), character.input);
  const buttons = Object.entries(input).flatMap(([name, value]) => (typeof value === "boolean" ? name : []));
  const known = new Set([...Object.keys(DEFAULT_KEYS), ...buttons]);
  const unknown = names.find((name) => !known.has(name));
  if (unknown !== undefined) throw refuseName("createControls", "button", unknown, known);
}

/** Reads the devices, turns the camera and writes the input. Call it before the world advances by `seconds`. */
export function applyControls(controls: Controls, seconds: number): void {
  checkRange("applyControls: seconds", seconds, 0, Infinity, "Pass the frame's length.");
  const { character, intent, devices, steered } = controls;
  const { input } = character;
  if (steered.character !== character) letGo(controls);
  const wasHeld = controls.guide && { ...intent.buttons };
  offerBindings(intent, character.features, findDriven(controls.world, character)?.features);
  readDevices(intent, devices, seconds);
  ageHeading(carryHeading(controls.heading, character), seconds);
  turnCamera(controls, intent);
  const isGuided = followGuide(controls);
  if (!isGuided) steer(controls, input.move);
  look(controls, input);
  for (const name in intent.buttons) {
    // A guide presses buttons of its own.
    if (!isGuided || intent.buttons[name] !== Boolean(wasHeld?.[name])) setButton(input, name, intent.buttons[name]);
  }
  steered.character = character;
  copyVec3(steered.move, input.move);
}

/** Hands a tap to the guide, and takes the character back as soon as the player steers. Returns whether the guide has it. */
function followGuide(controls: Controls): boolean {
  const { guide, character, camera, intent, perspective } = controls;
  if (!guide) return false;
  if (intent.right !== 0 || intent.forward !== 0 || intent.buttons.jump) guide.cancel(character);
  else if (intent.tap && perspective !== "firstPerson") guide.send(character, ...findTapRay(camera, intent.tap));
  return guide.isSteering(character);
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

/** Whether it floats free, in water or in the air. */
function canDive(character: Character): boolean {
  const { swims, isHeldUp, climbs, mantles } = getModeTraits(character);
  return swims || (isHeldUp && !climbs && !mantles);
}

/** Forward is the way that the camera looks. Crouch also dives, when swimming or flying. */
function steer(controls: Controls, move: Vec3): void {
  const { character, intent, yaw } = controls;
  const sin = Math.sin(yaw);
  const cos = Math.cos(yaw);
  own.x = intent.forward * sin - intent.right * cos;
  own.y = intent.buttons.crouch && canDive(findDriven(controls.world, character) ?? character) ? -1 : 0;
  own.z = intent.forward * cos + intent.right * sin;
  fromOwnFrame(move, own, character);
}

function look({ character, heading, yaw, pitch, strafe, perspective }: Controls, { aim, face }: CharacterInput): void {
  const sin = Math.sin(yaw);
  const cos = Math.cos(yaw);
  own.x = sin * Math.cos(pitch);
  own.y = -Math.sin(pitch);
  own.z = cos * Math.cos(pitch);
  // It aims at the middle of the picture, even while the camera trails a turn.
  rotateVec3(aim, own, findCameraFrame(cameraFrame, heading));
  const facesCamera = strafe || perspective === "firstPerson";
  own.x = facesCamera ? sin : 0;
  own.y = 0;
  own.z = facesCamera ? cos : 0;
  fromOwnFrame(face, own, character);
}

/** Disposes of its devices, and lets go of whatever the player held. */
export function disposeControls(controls: Controls): void {
  for (const device of controls.devices) device.dispose();
  controls.devices = [];
  controls.guide?.cancel(controls.character);
  applyControls(controls, 0);
}
