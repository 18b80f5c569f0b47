import type { InputDevice } from "./device.ts";

/** `KeyboardEvent.code` values, which name places on the keyboard, so WASD is ZQSD on a French one. */
const DEFAULT_KEYS = {
  forward: ["KeyW", "ArrowUp"],
  back: ["KeyS", "ArrowDown"],
  left: ["KeyA", "ArrowLeft"],
  right: ["KeyD", "ArrowRight"],
  jump: ["Space"],
  crouch: ["KeyC"],
  sprint: ["ShiftLeft", "ShiftRight"],
  walk: ["KeyZ"],
  lookLeft: ["KeyQ"],
  lookRight: ["KeyE"],
};

type Action = keyof typeof DEFAULT_KEYS;

export interface KeyboardOptions {
  /** `KeyboardEvent.code` values that replace the default ones of an action. */
  keys?: Partial<Record<Action, string[]>>;
  /** The share of full speed while the walk key is held. */
  walkShare?: number;
  /** Radians per second. */
  lookSpeed?: number;
}

const TEXT_FIELDS = "textarea, select, [contenteditable], input:not([type=range], [type=checkbox], [type=radio])";
const WIDGETS = "input, button, summary";

/** Listens to the whole window, but leaves alone the keys meant for a focused form control. */
export function createKeyboard({ keys, walkShare = 0.3, lookSpeed = 2.2 }: KeyboardOptions = {}): InputDevice {
  const bindings = { ...DEFAULT_KEYS, ...keys };
  const bound = new Set(Object.values(bindings).flat());
  const held = new Set<string>();
  // A tap can begin and end between two frames.
  const tapped = new Set<string>();
  const listeners = new AbortController();
  const { signal } = listeners;

  function press(event: KeyboardEvent): void {
    // macOS sends no key-up while Command is down.
    if (event.metaKey) held.clear();
    if (!bound.has(event.code) || isKeyForPage(event)) return;
    event.preventDefault();
    held.add(event.code);
    if (!event.repeat) tapped.add(event.code);
  }

  function strength(action: Action): number {
    return bindings[action].some((code) => held.has(code) || tapped.has(code)) ? 1 : 0;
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
      intent.jump ||= strength("jump") > 0;
      intent.crouch ||= strength("crouch") > 0;
      intent.sprint ||= strength("sprint") > 0;
      intent.lookRight += (strength("lookRight") - strength("lookLeft")) * lookSpeed * seconds;
      tapped.clear();
    },
    dispose: () => listeners.abort(),
  };
}

/** Whether a key press is a shortcut, typing, or the working of a focused control. */
export function isKeyForPage({ target, code, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  if (ctrlKey || metaKey || altKey) return true;
  if (!(target instanceof Element)) return false;
  return target.matches(TEXT_FIELDS) || (target.matches(WIDGETS) && !code.startsWith("Key"));
}
