import { checkOptions } from "../math/check.ts";
import type { InputDevice } from "./device.ts";

/** For `createMouse`. */
export interface MouseOptions {
  /** Radians per pixel dragged. A captured pointer turns half as far. Default 0.005. */
  sensitivity?: number;
  /**
   * A click captures the pointer until Escape, so that looking needs no dragging. A function is asked at each click.
   * Default false.
   */
  lock?: boolean | (() => boolean);
}

const LOCKED_SHARE = 0.5;
const ZOOM_PER_PIXEL = 0.001;
/** By `WheelEvent.deltaMode`: pixels, lines, pages. */
const PIXELS_PER_WHEEL_UNIT = [1, 30, 300];

/** Dragging on `element` looks around, and the wheel zooms. */
export function createMouse(element: HTMLElement, options: MouseOptions = {}): InputDevice {
  checkOptions("createMouse", options, ["sensitivity", "lock"]);
  const { lock = false, sensitivity = 0.005 } = options;
  const isLocked = (): boolean => document.pointerLockElement === element;
  const moved = { x: 0, y: 0, wheel: 0 };
  const listeners = new AbortController();
  const { signal } = listeners;

  function grab(event: PointerEvent): void {
    if (event.pointerType === "touch" || isLocked()) return;
    element.setPointerCapture(event.pointerId);
    if (!(typeof lock === "function" ? lock() : lock)) return;
    // Browsers refuse for a moment after Escape, and in some frames. Dragging still works then.
    Promise.resolve(element.requestPointerLock()).catch(() => {});
  }

  function drag(event: PointerEvent): void {
    if (event.pointerType === "touch" || !(isLocked() || element.hasPointerCapture(event.pointerId))) return;
    const share = isLocked() ? LOCKED_SHARE : 1;
    moved.x += event.movementX * share;
    moved.y += event.movementY * share;
  }

  function scroll(event: WheelEvent): void {
    event.preventDefault();
    moved.wheel += event.deltaY * PIXELS_PER_WHEEL_UNIT[event.deltaMode];
  }

  element.addEventListener("pointerdown", grab, { signal });
  element.addEventListener("pointermove", drag, { signal });
  element.addEventListener("wheel", scroll, { signal, passive: false });
  element.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });

  return {
    read(intent) {
      intent.lookRight += moved.x * sensitivity;
      intent.lookDown += moved.y * sensitivity;
      intent.zoomOut += moved.wheel * ZOOM_PER_PIXEL;
      moved.x = moved.y = moved.wheel = 0;
    },
    dispose() {
      listeners.abort();
      if (isLocked()) document.exitPointerLock();
    },
  };
}
