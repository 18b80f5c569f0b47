// Waits for the player to press something, and keeps that press from the game.
import { oneOf } from "../../base/kinds.ts";
import { type OptionTable, readOptions } from "../../base/options.ts";
import type { Controls } from "../controls.ts";
import { createPadList } from "../devices/gamepad.ts";
import { isKeyCode } from "./layout.ts";
import { type Binding, checkControls } from "./rebind.ts";

/** For `listenForBinding`. */
export interface ListenOptions {
  /** Hear only the "keyboard" or the "gamepad". Default: both. */
  device?: "keyboard" | "gamepad";
  /** Stops the wait, as when the menu closes. */
  signal?: AbortSignal;
}

/** While controls have one, what the devices ask for is dropped. */
export interface Listener {
  /** Looks at the pads, which send no events. */
  poll(): void;
  cancel(): void;
}

/** A menu may have stopped the game's frames, so the pads are polled by the clock too. */
const POLL_MILLISECONDS = 16;

const LISTEN_OPTIONS = {
  device: { check: oneOf("keyboard", "gamepad") },
  signal: {},
} satisfies OptionTable<ListenOptions>;

function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** The key's repeats would set off its new action, and Space coming up would click the menu's button again. */
function swallowUntilLifted(code: string): void {
  const listeners = new AbortController();
  const first = { signal: listeners.signal, capture: true };
  function hear(event: KeyboardEvent): void {
    if (event.code !== code) return;
    if (event.type === "keyup") event.preventDefault();
    if (event.repeat) swallow(event);
    else listeners.abort();
  }
  window.addEventListener("keydown", hear, first);
  window.addEventListener("keyup", hear, first);
}

/**
 * Resolves to the next key or pad button that is pressed, to pass to `rebind`. It resolves to null on Escape, when
 * `signal` is aborted, when it is called again, and when the controls are disposed of.
 */
export function listenForBinding(controls: Controls, options: ListenOptions = {}): Promise<Binding | null> {
  checkControls("listenForBinding", controls);
  const { device, signal } = readOptions("listenForBinding", options, LISTEN_OPTIONS);
  controls.listener?.cancel();
  if (signal?.aborted) return Promise.resolve(null);
  const listPads = createPadList();
  const listPressed = (): number[] =>
    listPads().flatMap(({ buttons }) => buttons.flatMap(({ pressed }, place) => (pressed ? place : [])));

  return new Promise((resolve) => {
    const listeners = new AbortController();
    // The button that opened the menu's row is still down.
    let held = listPressed();
    let heard: number | undefined;

    function finish(binding: Binding | null): void {
      resolve(binding);
      listeners.abort();
      clearInterval(timer);
      controls.listener = null;
    }

    function poll(): void {
      const before = held;
      held = listPressed();
      if (heard === undefined && device !== "keyboard") {
        heard = held.find((place) => !before.includes(place));
        if (heard !== undefined) resolve({ padButton: heard });
      }
      // The game goes without input until the button is up, or it would set off its new action.
      if (heard !== undefined && !held.includes(heard)) finish(null);
    }

    function press(event: KeyboardEvent): void {
      const { code, repeat, metaKey } = event;
      const isWanted = code === "Escape" || device !== "gamepad";
      // A keyboard never passes on what is typed with Command.
      if (heard !== undefined || metaKey || !isWanted || !isKeyCode(code)) return;
      swallow(event);
      if (repeat) return;
      finish(code === "Escape" ? null : { key: code });
      swallowUntilLifted(code);
    }

    const cancel = (): void => finish(null);
    window.addEventListener("keydown", press, { signal: listeners.signal, capture: true });
    signal?.addEventListener("abort", cancel, { signal: listeners.signal });
    const timer = setInterval(poll, POLL_MILLISECONDS);
    controls.listener = { poll, cancel };
  });
}
