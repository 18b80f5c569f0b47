// What `createControls` takes.
import { checkVec3, MAX_COORDINATE } from "../base/check.ts";
import { checkFunction, isObject, nullable, oneOf, refuse } from "../base/kinds.ts";
import { checkNames, mergeOptions, type OptionTable, SIGNED } from "../base/options.ts";
import { checkIsCharacter } from "../character/check-character.ts";
import type { Character } from "../index.ts";
import type { ControlledCamera } from "./camera/mount.ts";
import { listOwnSettings, type Perspective, RIGS } from "./camera/rigs.ts";
import type { Target } from "./camera/targets.ts";
import type { InputDevice } from "./devices/device.ts";
import { GAMEPAD_OPTIONS, type GamepadOptions } from "./devices/gamepad.ts";
import { KEYBOARD_OPTIONS, type KeyboardOptions } from "./devices/keyboard.ts";
import { TOUCH_OPTIONS, type TouchOptions } from "./devices/touch/touch.ts";

/** How controls behave. Each may be given to `createControls`, and changed on its result at any time. */
export interface ControlsSettings {
  /** Default "thirdPerson". Some have a `yaw`, `pitch` or `distance` of their own, so set those after it. */
  perspective: Perspective;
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
  /** Seconds that the camera takes from one perspective to another. Default 0.5. */
  glideTime: number;
  /** Metres to the right of the head, or to the left if negative, of an over-the-shoulder camera. Default 0.6. */
  shoulder: number;
  /** What a lock-on camera watches. While it is null, the camera looks for a character, and puts that here. */
  target: Target | null;
  /** Metres within which it looks. Default 20. */
  lockRange: number;
  /** Which characters it may choose. Default: all but the player's own and those that ride with it. */
  canLockOn: ((character: Character) => boolean) | null;
  /**
   * Seconds for which scenery may hide the character from a top-down or side-on camera, before that comes in front.
   * With Infinity it ignores scenery. Default 0.6.
   */
  occlusionTime: number;
}

/** For `createControls`. `keys`, `padButtons` and `touchButtons` are passed to the default devices. */
export interface ControlsOptions
  extends Partial<ControlsSettings>,
    Pick<KeyboardOptions, "keys">,
    Pick<GamepadOptions, "padButtons">,
    Pick<TouchOptions, "touchButtons"> {
  /** What the mouse and fingers act on. Default: the page's first canvas. */
  canvas?: HTMLElement;
  /** Default: the keyboard, the mouse, gamepads and a touch screen. With none, only the camera is left. */
  devices?: InputDevice[];
}

function checkTarget(name: string, value: unknown): void {
  if (!isObject(value)) refuse(name, "a character, a point or null", value);
  if ("state" in value) checkIsCharacter(name, value as unknown as Character);
  else if ("x" in value) checkVec3(name, value);
  else refuse(name, "a character, a point or null", value, "Pass an NPC's character, or an object's position.");
}

export const SETTINGS = {
  perspective: {
    default: "thirdPerson",
    check: oneOf(...Object.keys(RIGS)),
    aka: "(camera|view)Mode|(first|third)Person",
    hint: 'It is a name such as "thirdPerson" or "firstPerson".',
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
  glideTime: { default: 0.5, range: [0, MAX_COORDINATE], aka: "(blend|transition)Time", hint: "It is in seconds." },
  shoulder: { default: 0.6, range: SIGNED, aka: "(shoulder|socket)Offset", hint: "It is in metres to the right." },
  target: { default: null, check: nullable(checkTarget), aka: "lock(On|ed)?Target" },
  lockRange: { default: 20, range: [0, Infinity], aka: "lockOn(Range|Distance)", hint: "It is in metres." },
  canLockOn: { default: null, check: nullable(checkFunction) },
  occlusionTime: { default: 0.6, range: [0, Infinity], hint: "It is in seconds." },
} satisfies OptionTable<ControlsSettings>;

const CONTROLS_OPTIONS: OptionTable<ControlsOptions> = {
  ...SETTINGS,
  canvas: { aka: "(dom)?Element" },
  devices: {},
  keys: KEYBOARD_OPTIONS.keys,
  padButtons: GAMEPAD_OPTIONS.padButtons,
  touchButtons: TOUCH_OPTIONS.touchButtons,
};

/** Fills in the defaults, and checks the result. */
export function resolveSettings(
  caller: string,
  character: Character,
  camera: ControlledCamera,
  options: ControlsOptions,
): ControlsSettings {
  checkNames(caller, options, CONTROLS_OPTIONS);
  const { perspective = "thirdPerson" } = options;
  SETTINGS.perspective.check(`${caller}: perspective`, perspective);
  const start = {
    yaw: character.state.yaw,
    ...(perspective === "firstPerson" && { pitch: 0 }),
    ...listOwnSettings(perspective, camera.leftHanded === true),
  };
  return mergeOptions(caller, start as ControlsSettings, options, SETTINGS);
}
