import { MAX_COORDINATE } from "../base/check.ts";
import { type OptionTable, readOptions, SIGNED } from "../base/options.ts";
import type { InputDevice } from "./device.ts";
import { onPageLeft } from "./focus.ts";

/** For `createTouch`. */
export interface TouchOptions {
  /** Pixels of travel for full speed. Default 52. */
  stickRadius?: number;
  /** Radians per pixel dragged. Default 0.008. */
  sensitivity?: number;
}

interface Finger {
  readonly role: "move" | "look" | "jump";
  readonly start: PointerEvent;
  last: PointerEvent;
}

const FORM_FIELDS = "input, select, textarea";
const DISC =
  "position:absolute;display:grid;place-items:center;box-sizing:border-box;border-radius:50%;" +
  "border:2px solid #fffa;background:#1c283855;color:#fff;font:600 14px system-ui,sans-serif;";

const TOUCH_OPTIONS = {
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
} satisfies OptionTable<TouchOptions>;

/**
 * Puts a stick and a jump button in the corners of `element`, or of the page if that is not positioned.
 * They show only on touch screens.
 * A finger on the left half moves, and one on the right half looks around.
 */
export function createTouch(element: HTMLElement, options: TouchOptions = {}): InputDevice {
  const { stickRadius, sensitivity } = readOptions("createTouch", options, TOUCH_OPTIONS);
  const { layer, knob, button } = createWidgets(stickRadius);
  const fingers = new Map<number, Finger>();
  const stick = { x: 0, y: 0 };
  // A tap can begin and end between two frames.
  const pending = { x: 0, y: 0, jump: false };
  const listeners = new AbortController();
  const { signal } = listeners;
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
    const role = event.target === button ? "jump" : takesStick ? "move" : "look";
    fingers.set(event.pointerId, { role, start: event, last: event });
    pending.jump ||= role === "jump";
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
      intent.right += stick.x;
      intent.forward -= stick.y;
      intent.buttons.jump ||= pending.jump || hasFinger("jump");
      intent.lookRight += pending.x * sensitivity;
      intent.lookDown += pending.y * sensitivity;
      pending.x = pending.y = 0;
      pending.jump = false;
    },
    dispose() {
      listeners.abort();
      layer.remove();
      element.style.touchAction = touchActionBefore;
    },
  };
}

function createWidgets(stickRadius: number): Record<"layer" | "knob" | "button", HTMLElement> {
  const layer = document.createElement("div");
  layer.hidden = !matchMedia("(pointer: coarse)").matches;
  const base = addDisc(layer, stickRadius * 2.2, "left:28px;bottom:36px");
  const knob = addDisc(base, stickRadius, "background:#fffc");
  const button = addDisc(layer, stickRadius * 1.6, "right:28px;bottom:50px");
  button.textContent = "Jump";
  return { layer, knob, button };
}

function addDisc(parent: HTMLElement, pixels: number, style: string): HTMLElement {
  const disc = parent.appendChild(document.createElement("div"));
  disc.style.cssText = `${DISC}width:${pixels}px;height:${pixels}px;${style}`;
  return disc;
}
