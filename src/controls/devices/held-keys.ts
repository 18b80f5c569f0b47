// Which keys the player holds for the game. A key counts as lifted whenever its key-up might never arrive.
import { onPageLeft } from "./focus.ts";

export interface HeldKeys {
  /** Whether it is held, or was tapped since the last frame. */
  isDown(code: string): boolean;
  endFrame(): void;
  dispose(): void;
}

const TEXT_FIELDS =
  "textarea, select, input:not([type=range], [type=checkbox], [type=radio], [type=button], [type=submit], [type=reset])";
const WIDGETS = "input, button, summary";
/** What presses, moves or leaves a widget. Other keys are the game's, though a widget has the focus. */
const WIDGET_KEYS = /^(Space|Enter|NumpadEnter|Tab|Home|End|Page|Arrow)/;

/** Follows the keys on the whole window, and keeps from the browser those that are bound. */
export function watchKeys(isBound: (code: string) => boolean): HeldKeys {
  const held = new Set<string>();
  // A tap can begin and end between two frames.
  const tapped = new Set<string>();
  const listeners = new AbortController();
  const { signal } = listeners;
  /** The browser keeps the keys during a menu or a drag, unless a later listener cancels this. */
  let takeover: Event | null = null;

  function liftAll(): void {
    held.clear();
    tapped.clear();
  }

  function settleTakeover(): void {
    if (takeover && !takeover.defaultPrevented) liftAll();
    takeover = null;
  }

  function press(event: KeyboardEvent): void {
    if (isShortcut(event, isBound) || isForForm(event)) return;
    settleTakeover();
    if (isBound(event.code)) event.preventDefault();
    held.add(event.code);
    if (!event.repeat) tapped.add(event.code);
  }

  function lift({ code, shiftKey }: KeyboardEvent): void {
    held.delete(code);
    // Windows sends one key-up for the two Shift keys.
    if (code?.startsWith("Shift") && !shiftKey) for (const side of ["Left", "Right"]) held.delete(`Shift${side}`);
  }

  // The page's own listeners may keep a press from the game, but never a release, so these are heard first.
  const first = { signal, capture: true };
  window.addEventListener("keydown", press, { signal });
  window.addEventListener("keyup", lift, first);
  // macOS sends no key-up while Command is down.
  window.addEventListener("keydown", (event) => event.metaKey && held.clear(), first);
  window.addEventListener("focusin", (event) => isTextField(findTarget(event)) && held.clear(), first);
  for (const type of ["contextmenu", "dragstart"]) {
    window.addEventListener(
      type,
      (event) => {
        settleTakeover();
        takeover = event;
      },
      first,
    );
  }
  onPageLeft(liftAll, signal);

  return {
    isDown(code) {
      settleTakeover();
      return held.has(code) || tapped.has(code);
    },
    endFrame: () => tapped.clear(),
    dispose() {
      listeners.abort();
      liftAll();
    },
  };
}

/** Control and Alt make no shortcuts in a game that has given them a job. */
function isShortcut({ ctrlKey, altKey, metaKey }: KeyboardEvent, isBound: (code: string) => boolean): boolean {
  const isFree = (modifier: string): boolean => !isBound(`${modifier}Left`) && !isBound(`${modifier}Right`);
  return metaKey || (ctrlKey && isFree("Control")) || (altKey && isFree("Alt"));
}

/** For a field inside a web component, `event.target` is the component. */
function findTarget(event: Event): HTMLElement | null {
  const [target] = event.composedPath();
  return target instanceof HTMLElement ? target : null;
}

function isTextField(element: HTMLElement | null): boolean {
  return element !== null && (element.isContentEditable || element.matches(TEXT_FIELDS));
}

function isForForm(event: KeyboardEvent): boolean {
  const target = findTarget(event);
  return isTextField(target) || (WIDGET_KEYS.test(event.code) && target?.matches(WIDGETS) === true);
}
