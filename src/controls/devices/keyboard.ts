import { show } from "../../base/check.ts";
import { checkNames, type OptionTable, readOptions, SIGNED } from "../../base/options.ts";
import { createBinder, isKeyCode, type Layout, pressLayout, WALK_SHARE } from "../bindings/layout.ts";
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

/** Any other name is a button of the game's own. */
const KEY_NAMES: OptionTable = {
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
    default: WALK_SHARE,
    range: [0, 1],
    aka: "walk(Speed|Mult.*)",
    hint: "It is a share of full speed, from 0 to 1.",
  },
  lookSpeed: { default: 2.2, range: SIGNED, aka: "(turn|rotate)Speed", hint: "It is in radians a second." },
} satisfies OptionTable<KeyboardOptions>;

export function checkKeys(keys: Layout<string>): void {
  checkNames("createKeyboard: keys", keys, KEY_NAMES);
  for (const [name, codes] of Object.entries(keys)) {
    if (Array.isArray(codes) && codes.every(isKeyCode)) continue;
    throw new TypeError(`createKeyboard: keys.${name} must list codes such as ["KeyF", "Space"], got ${show(codes)}.`);
  }
}

/** Listens to the whole window, but leaves alone shortcuts and the keys meant for a focused form control. */
export function createKeyboard(options: KeyboardOptions = {}): InputDevice {
  const { keys, walkShare, lookSpeed } = readOptions("createKeyboard", options, KEYBOARD_OPTIONS);
  checkKeys(keys);
  const binder = createBinder("keys", keys);
  let layout = binder.resolve(undefined, undefined);
  const { isDown, endFrame, dispose } = watchKeys((code) => Object.values(layout).some((it) => it.includes(code)));

  return {
    binder,
    read(intent, seconds) {
      layout = binder.resolve(intent.offer?.bindings, intent.changes);
      pressLayout(intent, layout, (code) => isDown(code as string), { turn: lookSpeed * seconds, walkShare });
      endFrame();
    },
    dispose,
  };
}
