import { checkRange } from "../../base/check.ts";
import { checkNames, type OptionTable, readOptions, SIGNED } from "../../base/options.ts";
import { createBinder, type Layout, type Place, pressLayout, WALK_SHARE } from "../bindings/layout.ts";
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

export const GAMEPAD_OPTIONS = {
  deadZone: { default: 0.15, range: [0, 1], aka: "threshold" },
  lookSpeed: { default: 2.8, range: SIGNED, aka: "(look)?Sensitivity|rotateSpeed", hint: "It is in radians a second." },
  padButtons: { default: {}, aka: "buttons|gamepadButtons|buttonMap" },
} satisfies OptionTable<GamepadOptions>;

function readButtons(given: Readonly<Record<string, number>>): Layout {
  checkNames("createGamepad: padButtons", given, { jump: {}, crouch: {}, sprint: {} });
  const lists = Object.entries(given).map(([name, at]) => [
    name,
    [checkRange(`createGamepad: ${name}`, at, 0, Infinity)],
  ]);
  return Object.fromEntries(lists);
}

/** Returns what lists the connected pads. */
export function createPadList(): () => Gamepad[] {
  let isForbidden = false;
  // Wheels, pedals and some mice report axes that rest at full tilt.
  const isStandard = (pad: Gamepad | null): pad is Gamepad => pad?.mapping === "standard";
  return () => {
    try {
      return isForbidden ? [] : [...navigator.getGamepads()].filter(isStandard);
    } catch {
      // An insecure page may lack the function, and it throws in a frame that is not allowed gamepads. Neither changes.
      isForbidden = true;
      return [];
    }
  };
}

/** Reads every connected pad. The left stick or the cross moves, and the right stick looks. */
export function createGamepad(options: GamepadOptions = {}): InputDevice {
  const { padButtons, deadZone, lookSpeed } = readOptions("createGamepad", options, GAMEPAD_OPTIONS);
  const binder = createBinder("padButtons", readButtons(padButtons));
  const listPads = createPadList();

  return {
    binder,
    read(intent, seconds) {
      const layout = binder.resolve(intent.offer?.bindings, intent.changes);
      const turn = lookSpeed * seconds;
      for (const pad of listPads()) {
        const isDown = (place: Place): boolean => Boolean(pad.buttons[place as number]?.pressed);
        const share = pressLayout(intent, layout, isDown, { turn, walkShare: WALK_SHARE });
        const move = readStick(pad, LEFT_STICK, deadZone);
        const look = readStick(pad, RIGHT_STICK, deadZone);
        intent.right += move.x * share;
        intent.forward -= move.y * share;
        intent.lookRight += look.x * turn;
        intent.lookDown += look.y * turn;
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
