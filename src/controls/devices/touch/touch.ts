import { MAX_COORDINATE } from "../../../base/check.ts";
import { isObject, refuse } from "../../../base/kinds.ts";
import { type OptionTable, readOptions, SIGNED } from "../../../base/options.ts";
import type { InputDevice } from "../device.ts";
import { onPageLeft } from "../focus.ts";
import { watchTaps } from "../taps.ts";
import { createTouchButtons, type TouchLabels } from "./buttons.ts";
import { createWidgets } from "./widgets.ts";

/** For `createTouch`. */
export interface TouchOptions {
  /** Pixels of travel for full speed. Default 52. */
  stickRadius?: number;
  /** Radians per pixel dragged. Default 0.008. */
  sensitivity?: number;
  /** For any button of a character's input, another label, or false to leave it out, as in `{ wave: "Hi", fly: false }`. */
  touchButtons?: TouchLabels;
}

interface Finger {
  readonly role: "move" | "look" | "press";
  /** The button that it holds down. */
  readonly button: string | undefined;
  readonly start: PointerEvent;
  last: PointerEvent;
}

const FORM_FIELDS = "input, select, textarea";

function checkLabels(name: string, labels: unknown): void {
  if (!isObject(labels)) refuse(name, 'an object such as { wave: "Hi", fly: false }', labels);
  for (const [button, label] of Object.entries(labels)) {
    if (label !== false && typeof label !== "string") refuse(`${name}.${button}`, "a label or false", label);
  }
}

export const TOUCH_OPTIONS = {
  stickRadius: {
    default: 52,
    range: [1, MAX_COORDINATE],
    aka: "radius|size|(joy)?stick(Radius|Size)",
    hint: "It is in CSS pixels.",
  },
  sensitivity: {
    default: 0.008,
    range: SIGNED,
    aka: "(look|rotate)Speed|(look|touch)Sensitivity",
    hint: "It is in radians a pixel.",
  },
  touchButtons: { default: {}, check: checkLabels },
} satisfies OptionTable<TouchOptions>;

/**
 * Puts a stick, and a button for each that the character has, in the corners of `element`, or of the page if that is not positioned.
 * They show only on touch screens.
 * A finger on the left half moves, and one on the right half looks around.
 */
export function createTouch(element: HTMLElement, options: TouchOptions = {}): InputDevice {
  const { stickRadius, sensitivity, touchButtons } = readOptions("createTouch", options, TOUCH_OPTIONS);
  const widgets = createWidgets(stickRadius);
  const { layer, knob, findButton } = widgets;
  const buttons = createTouchButtons(widgets, touchButtons);
  const fingers = new Map<number, Finger>();
  const stick = { x: 0, y: 0 };
  const pending = { x: 0, y: 0 };
  const listeners = new AbortController();
  const { signal } = listeners;
  const takeTap = watchTaps(element, true, signal);
  const touchActionBefore = element.style.touchAction;

  function hasFinger(role: Finger["role"]): boolean {
    return [...fingers.values()].some((finger) => finger.role === role);
  }

  function tilt(x: number, y: number): void {
    const reach = Math.max(Math.hypot(x, y), stickRadius);
    stick.x = x / reach;
    stick.y = y / reach;
    knob.style.translate = `${stick.x * stickRadius}px ${stick.y * stickRadius}px`;
  }

  function press(event: PointerEvent): void {
    if (event.pointerType !== "touch" || (event.target as Element).closest(FORM_FIELDS)) return;
    const { left, width } = element.getBoundingClientRect();
    const takesStick = event.clientX < left + width / 2 && !hasFinger("move");
    const button = findButton(event.target);
    const role = button ? "press" : takesStick ? "move" : "look";
    fingers.set(event.pointerId, { role, button, start: event, last: event });
    if (button) buttons.press(button, event.timeStamp);
    layer.hidden = false;
  }

  function drag(event: PointerEvent): void {
    const finger = fingers.get(event.pointerId);
    if (!finger) return;
    if (finger.role === "move") tilt(event.clientX - finger.start.clientX, event.clientY - finger.start.clientY);
    if (finger.role === "look") {
      pending.x += event.clientX - finger.last.clientX;
      pending.y += event.clientY - finger.last.clientY;
    }
    finger.last = event;
  }

  function lift({ pointerId }: PointerEvent): void {
    if (fingers.get(pointerId)?.role === "move") tilt(0, 0);
    fingers.delete(pointerId);
  }

  function liftAll(): void {
    fingers.clear();
    tilt(0, 0);
  }

  element.append(layer);
  element.style.touchAction = "none";
  element.addEventListener("pointerdown", press, { signal });
  element.addEventListener("pointermove", drag, { signal });
  // A finger may end on what keeps its events to itself, or outside `element` if what it touched has been removed.
  window.addEventListener("pointerup", lift, { signal, capture: true });
  window.addEventListener("pointercancel", lift, { signal, capture: true });
  onPageLeft(liftAll, signal);

  return {
    read(intent) {
      intent.tap = takeTap() ?? intent.tap;
      intent.right += stick.x;
      intent.forward -= stick.y;
      buttons.read(
        intent,
        [...fingers.values()].flatMap(({ button }) => button ?? []),
      );
      intent.lookRight += pending.x * sensitivity;
      intent.lookDown += pending.y * sensitivity;
      pending.x = pending.y = 0;
    },
    dispose() {
      listeners.abort();
      widgets.dispose();
      element.style.touchAction = touchActionBefore;
    },
  };
}
