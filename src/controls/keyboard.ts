import { checkOptions, checkRange, show } from "../math/check.ts";
import type { InputDevice } from "./device.ts";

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
const TEXT_FIELDS = "textarea, select, input:not([type=range], [type=checkbox], [type=radio])";
const WIDGETS = "input, button, summary";

/** A key that is given a new job loses its default one. */
function bindKeys(keys: Readonly<Record<string, readonly string[]>>): Record<string, readonly string[]> {
  checkOptions("createKeyboard: keys", keys, Object.keys(DEFAULT_KEYS));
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
  checkOptions("createKeyboard", options, ["keys", "walkShare", "lookSpeed"]);
  const { keys = {}, walkShare = 0.3, lookSpeed = 2.2 } = options;
  checkRange("createKeyboard: walkShare", walkShare, 0, 1);
  const bindings = bindKeys(keys);
  const buttons = Object.keys(bindings).filter((name) => !(name in STEERING_KEYS));
  const bound = new Set(Object.values(bindings).flat());
  const held = new Set<string>();
  // A tap can begin and end between two frames.
  const tapped = new Set<string>();
  const listeners = new AbortController();
  const { signal } = listeners;

  function press(event: KeyboardEvent): void {
    // macOS sends no key-up while Command is down.
    if (event.metaKey) held.clear();
    if (!bound.has(event.code) || isShortcut(event, bound) || isForForm(event)) return;
    event.preventDefault();
    held.add(event.code);
    if (!event.repeat) tapped.add(event.code);
  }

  function strength(name: string): number {
    return bindings[name].some((code) => held.has(code) || tapped.has(code)) ? 1 : 0;
  }

  window.addEventListener("keydown", press, { signal });
  window.addEventListener("keyup", (event) => held.delete(event.code), { signal });
  window.addEventListener("blur", () => held.clear(), { signal });

  return {
    read(intent, seconds) {
      const right = strength("right") - strength("left");
      const forward = strength("forward") - strength("back");
      const scale = (strength("walk") ? walkShare : 1) / (Math.hypot(right, forward) || 1);
      intent.right += right * scale;
      intent.forward += forward * scale;
      intent.lookRight += (strength("lookRight") - strength("lookLeft")) * lookSpeed * seconds;
      for (const name of buttons) intent.buttons[name] ||= strength(name) > 0;
      tapped.clear();
    },
    dispose: () => listeners.abort(),
  };
}

/** Control and Alt make no shortcuts in a game that has given them a job. */
function isShortcut({ ctrlKey, altKey, metaKey }: KeyboardEvent, bound: ReadonlySet<string>): boolean {
  const isFree = (modifier: string): boolean => !bound.has(`${modifier}Left`) && !bound.has(`${modifier}Right`);
  return metaKey || (ctrlKey && isFree("Control")) || (altKey && isFree("Alt"));
}

function isForForm(event: KeyboardEvent): boolean {
  // For a field inside a web component, `target` is the component.
  const [target] = event.composedPath();
  if (!(target instanceof HTMLElement)) return false;
  if (target.isContentEditable || target.matches(TEXT_FIELDS)) return true;
  return target.matches(WIDGETS) && !event.code.startsWith("Key");
}
