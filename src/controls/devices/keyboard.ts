import { show } from "../../base/check.ts";
import { checkNames, type OptionTable, readOptions, SIGNED } from "../../base/options.ts";
import { listOffered } from "../bindings/offer.ts";
import type { InputDevice } from "./device.ts";
import { watchKeys } from "./held-keys.ts";

/** For `createKeyboard`. */
export interface KeyboardOptions {
  /**
   * `KeyboardEvent.code` values for `forward`, `back`, `left`, `right`, `walk`, `lookLeft`, `lookRight` and any button
   * of a character's input, as in `{ dash: ["KeyF"] }`. Each list replaces the default one of its name.
   */
  keys?: Readonly<Record<string, readonly string[]>>;
  /** The share of full speed while the walk key is held. Default 0.3. */
  walkShare?: number;
  /** Radians per second. Default 2.2. */
  lookSpeed?: number;
}

/** Codes name places on the keyboard, so WASD is ZQSD on a French one. */
const STEERING_KEYS = {
  forward: ["KeyW", "ArrowUp"],
  back: ["KeyS", "ArrowDown"],
  left: ["KeyA", "ArrowLeft"],
  right: ["KeyD", "ArrowRight"],
  walk: ["KeyZ"],
  lookLeft: ["KeyQ"],
  lookRight: ["KeyE"],
};
export const DEFAULT_KEYS = {
  ...STEERING_KEYS,
  jump: ["Space"],
  crouch: ["KeyC"],
  sprint: ["ShiftLeft", "ShiftRight"],
};
/** Every code is capitalised and longer than a letter, unlike "w" or " ", which are values of `key`. */
const CODE = /^[A-Z]\w+$/;

/** Any other name is a button of the game's own. */
const KEY_NAMES: OptionTable<typeof DEFAULT_KEYS> = {
  jump: {},
  forward: { aka: "moveForward" },
  back: { aka: "backward|moveBack(ward)?" },
  left: { aka: "leftward|moveLeft" },
  right: { aka: "rightward|moveRight" },
  walk: {},
  lookLeft: {},
  lookRight: {},
  crouch: {},
  sprint: {},
};

export const KEYBOARD_OPTIONS = {
  keys: { default: {}, aka: "(key)?(Map|Bindings)" },
  walkShare: {
    default: 0.3,
    range: [0, 1],
    aka: "walk(Speed|Mult.*)",
    hint: "It is a share of full speed, from 0 to 1.",
  },
  lookSpeed: { default: 2.2, range: SIGNED, aka: "(turn|rotate)Speed", hint: "It is in radians a second." },
} satisfies OptionTable<KeyboardOptions>;

/** A key that is given a new job loses its default one. */
function bindKeys(keys: Readonly<Record<string, readonly string[]>>): Record<string, readonly string[]> {
  checkNames("createKeyboard: keys", keys, KEY_NAMES);
  for (const [name, codes] of Object.entries(keys)) {
    if (Array.isArray(codes) && codes.every((code) => CODE.test(code))) continue;
    throw new TypeError(`createKeyboard: keys.${name} must list codes such as ["KeyF", "Space"], got ${show(codes)}.`);
  }
  const taken = Object.values(keys).flat();
  const kept = Object.entries(DEFAULT_KEYS).map(([name, codes]) => [name, codes.filter((it) => !taken.includes(it))]);
  return { ...Object.fromEntries(kept), ...keys };
}

/** Listens to the whole window, but leaves alone shortcuts and the keys meant for a focused form control. */
export function createKeyboard(options: KeyboardOptions = {}): InputDevice {
  const { keys, walkShare, lookSpeed } = readOptions("createKeyboard", options, KEYBOARD_OPTIONS);
  const bindings = bindKeys(keys);
  const buttons = Object.keys(bindings).filter((name) => !(name in STEERING_KEYS));
  const bound = new Set(Object.values(bindings).flat());
  let offered: [name: string, code: string][] = [];
  const { isDown, endFrame, dispose } = watchKeys((code) => bound.has(code) || offered.some(([, it]) => it === code));
  const strength = (name: string): number => (bindings[name].some(isDown) ? 1 : 0);

  return {
    read(intent, seconds) {
      const right = strength("right") - strength("left");
      const forward = strength("forward") - strength("back");
      const scale = (strength("walk") ? walkShare : 1) / (Math.hypot(right, forward) || 1);
      intent.right += right * scale;
      intent.forward += forward * scale;
      intent.lookRight += (strength("lookRight") - strength("lookLeft")) * lookSpeed * seconds;
      for (const name of buttons) intent.buttons[name] ||= strength(name) > 0;
      offered = listOffered(intent.bindings, "key", keys);
      for (const [name, code] of offered) intent.buttons[name] ||= isDown(code);
      endFrame();
    },
    dispose,
  };
}
