import { checkRange } from "../../base/check.ts";
import { checkNames, type OptionTable, readOptions, SIGNED } from "../../base/options.ts";
import { listOffered } from "../bindings/offer.ts";
import type { InputDevice } from "./device.ts";

/** For `createGamepad`. */
export interface GamepadOptions {
  /**
   * For any button of a character's input, its place in the standard gamepad layout, as in `{ dash: 2 }`.
   * They are added to the default `{ jump: 0, crouch: 1, sprint: 10 }`, and to those that features bring.
   */
  padButtons?: Readonly<Record<string, number>>;
  /** The share of a stick's travel that is ignored, because worn sticks rest off centre. Default 0.15. */
  deadZone?: number;
  /** Radians per second at full tilt. Default 2.8. */
  lookSpeed?: number;
}

// Places in the standard gamepad layout.
const LEFT_STICK = 0;
const RIGHT_STICK = 2;
const CROSS = { up: 12, down: 13, left: 14, right: 15 };
const DEFAULT_BUTTONS = { jump: 0, crouch: 1, sprint: 10 };

export const GAMEPAD_OPTIONS = {
  deadZone: { default: 0.15, range: [0, 1], aka: "threshold" },
  lookSpeed: { default: 2.8, range: SIGNED, aka: "(look)?Sensitivity|rotateSpeed", hint: "It is in radians a second." },
  padButtons: { default: {}, aka: "buttons|gamepadButtons|buttonMap" },
} satisfies OptionTable<GamepadOptions>;

/** A place that is given a new job loses its default one. */
function bindButtons(given: Readonly<Record<string, number>>): [name: string, place: number][] {
  checkNames("createGamepad: padButtons", given, { jump: {}, crouch: {}, sprint: {} });
  const places = Object.entries(given).map(([name, at]) => checkRange(`createGamepad: ${name}`, at, 0, Infinity));
  const kept = Object.entries(DEFAULT_BUTTONS).filter(([name, at]) => !(name in given) && !places.includes(at));
  return [...kept, ...Object.entries(given)];
}

/** Reads every connected pad. The left stick or the cross moves, and the right stick looks. */
export function createGamepad(options: GamepadOptions = {}): InputDevice {
  const { padButtons, deadZone, lookSpeed } = readOptions("createGamepad", options, GAMEPAD_OPTIONS);
  const buttons = bindButtons(padButtons);
  let isForbidden = false;

  function listPads(): readonly (Gamepad | null)[] {
    try {
      return isForbidden ? [] : navigator.getGamepads();
    } catch {
      // An insecure page may lack the function, and it throws in a frame that is not allowed gamepads. Neither changes.
      isForbidden = true;
      return [];
    }
  }

  return {
    read(intent, seconds) {
      for (const pad of listPads()) {
        // Wheels, pedals and some mice report axes that rest at full tilt.
        if (pad?.mapping !== "standard") continue;
        const pressed = (place: number): number => (pad.buttons[place]?.pressed ? 1 : 0);
        const move = readStick(pad, LEFT_STICK, deadZone);
        const look = readStick(pad, RIGHT_STICK, deadZone);
        intent.right += move.x + pressed(CROSS.right) - pressed(CROSS.left);
        intent.forward += -move.y + pressed(CROSS.up) - pressed(CROSS.down);
        intent.lookRight += look.x * lookSpeed * seconds;
        intent.lookDown += look.y * lookSpeed * seconds;
        const offered = listOffered(intent.bindings, "padButton", padButtons);
        for (const [name, place] of [...buttons, ...offered]) intent.buttons[name] ||= pressed(place) > 0;
      }
    },
    dispose() {},
  };
}

/** The dead zone is round and the rest is rescaled, so directions stay true and slow walking is possible. */
function readStick({ axes }: Gamepad, firstAxis: number, deadZone: number): { x: number; y: number } {
  const [x = 0, y = 0] = axes.slice(firstAxis);
  const tilt = Math.hypot(x, y);
  const scale = tilt > deadZone ? Math.min((tilt - deadZone) / (1 - deadZone), 1) / tilt : 0;
  return { x: x * scale, y: y * scale };
}
